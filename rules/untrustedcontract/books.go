package untrustedcontract

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about what keeps a fake contract from costing anyone else anything.
var (
	addressRecorded   = segment.NewFact("address-is-recorded", "The trace stores the address, or keeps some record by it.")
	creditSpendable   = segment.NewFact("credit-is-spendable", "Some function pays out by the record that is credited, or takes from it.")
	etherPayment      = segment.NewFact("amount-from-ether-sent", "The amount is worked out from msg.value.")
	assetIsFixed      = segment.NewFact("asset-is-fixed", "What is paid or minted is ether, or a token that outsiders do not choose.")
	paysOutsider      = segment.NewFact("pays-an-outsider", "The caller, or an account that an outsider names, is paid or credited.")
	followsExchange   = segment.NewFact("follows-an-exchange", "Another contract is called first, which may deliver what is given.")
	nothingElseCameIn = segment.NewFact("nothing-else-came-in", "No ether or other call can have brought in what is given.")
	fromProceeds      = segment.NewFact("amount-is-proceeds", "The amount is what another contract says it has just delivered.")
)

// keptApart reports whether an effect draws on, or adds to, books that are kept for the named address alone.
func (s *slicer) keptApart(contract *named, effect effect) bool {
	token := effect.transfer.Token
	if effect.amount.Has(contract.isOwnRecord) || token != nil && contract.isOwnRecord(supplied.Whole(token)) {
		return true
	}
	switch effect.word {
	case wordCredits:
		return contract.isRecordedBy(effect.event)
	case wordMints, wordOrders:
		return supplied.AnyHolds(effect.event.Arguments, contract.Value)
	}
	for write := range s.Beside(effect.event) {
		if s.KeepsBooks(write) && contract.isRecordedBy(write) && s.spends(write, effect) {
			return true
		}
	}
	return false
}

// isRecordedBy reports whether a write stores the named address, or goes to a record that is kept for it.
func (n *named) isRecordedBy(write *flow.Event) bool {
	return n.names(write.Target.Args...) || n.isStoredWith(write.Target) || supplied.Holds(write.Value, n.Value)
}

// paidFor reports whether an effect gives only what has just come in, in an asset that is real or is the one that it gives.
func (s *slicer) paidFor(contract *named, effect effect) bool {
	if contract.isMeasured(effect) {
		return true
	}
	return slices.ContainsFunc(s.TransfersBeside(effect.event), func(payment analysis.Transfer) bool {
		if !payment.Pulls() || !payment.From.IsCaller() || supplied.Holds(payment.Token, contract.Value) {
			return false
		}
		isReal := !contract.names(payment.Token) && !effect.amount.Has(contract.answers)
		return (isReal || supplied.Same(payment.Token, effect.transfer.Token)) && s.Ingredients(payment.Amount).Meet(effect.amount)
	})
}

// spends reports whether a write lowers a record by the effect's amount, or clears the record that the amount comes from.
func (s *slicer) spends(write *flow.Event, effect effect) bool {
	if debit, adjusts := analysis.AdjustmentOf(write); adjusts {
		return !debit.Increase && s.Ingredients(debit.Amount).Meet(effect.amount)
	}
	return effect.amount.Has(func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) })
}

func (s *slicer) spendable(slot *flow.Slot) bool {
	for write := range s.Contract.Writes(slot) {
		if debit, adjusts := analysis.AdjustmentOf(write.Event); adjusts && !debit.Increase {
			return true
		}
	}
	return s.Contract.UsageOf(slot).Changers&flow.Paid != 0
}

// worth says what an effect gives, to whom, and what else may have backed it.
func (s *slicer) worth(contract *named, effect effect) (facts segment.Facts) {
	given, payee := effect.transfer, effect.transfer.To
	if effect.word == wordCredits {
		keys := effect.event.Target.Args
		payee = keys[slices.IndexFunc(keys, func(key *flow.Value) bool { return key.Type.IsAddress() })]
		facts.AddIf(s.spendable(effect.event.Target.Slot), creditSpendable)
	}
	facts.AddIf(effect.word == wordPays && s.Holdings().Has(supplied.HoldsFunds), supplied.HoldsFunds)
	facts.AddIf(given.Event != nil && !s.Find(effect.event, given.Token).Picked(), assetIsFixed)
	facts.AddIf(s.Find(effect.event, payee).Source >= supplied.Caller, paysOutsider)
	facts.AddIf(effect.amount.HasOp(flow.MsgValue), etherPayment)
	facts.AddIf(effect.amount.Has(func(v *flow.Value) bool { return supplied.IsProceeds(v) && !contract.answers(v) }), fromProceeds)
	for event := range s.Beside(effect.event) {
		switch {
		case s.KeepsBooks(event):
			facts.AddIf(contract.isRecordedBy(event), addressRecorded)
		case event.Kind == flow.Call && event.Precedes(effect.event) && !slices.Contains(contract.calls, event):
			wrapsEther := event.Value != nil && supplied.Same(event.Target, given.Token)
			isOther := supplied.Changes(event) && !event.Pays() && event.Known.Effect != protocol.Approves
			facts.AddIf(wrapsEther || isOther, followsExchange)
		}
	}
	facts.AddIf(!facts.Has(etherPayment) && !facts.Has(fromProceeds) && !facts.Has(followsExchange), nothingElseCameIn)
	return facts
}
