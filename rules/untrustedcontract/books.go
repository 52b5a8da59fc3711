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
	assetIsFixed    = segment.NewFact("asset-is-fixed", "What is paid or minted is ether, or a token that outsiders do not choose.")
	paysOutsider    = segment.NewFact("pays-an-outsider", "The caller, or an account that an outsider names, is paid or credited.")
	givesForNothing = segment.NewFact("gives-for-nothing",
		"Nothing might vet the contract or pay for what an outsider is given, and that has value.")
	nothingElseCameIn = segment.NewFact("nothing-else-came-in", "No ether or other call can have brought in what is given.")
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
	if contract.isMeasured(effect) || s.wrapsEtherFor(effect) && !effect.amount.Has(contract.answers) {
		return true
	}
	return slices.ContainsFunc(s.TransfersBeside(effect.event), func(payment analysis.Transfer) bool {
		if !payment.Pulls() || !payment.From.IsCaller() || supplied.Holds(payment.Token, contract.Value) {
			return false
		}
		paid := s.Ingredients(payment.Amount)
		isUnpaidAnswer := func(v *flow.Value) bool { return contract.answers(v) && !slices.Contains(paid, v) }
		isReal := !contract.names(payment.Token) && !effect.amount.Has(isUnpaidAnswer)
		return (isReal || supplied.Same(payment.Token, effect.transfer.Token)) && paid.Meet(effect.amount)
	})
}

// wrapsEtherFor reports whether a payable function buys the token that it pays out with ether, as a router wraps it.
func (s *slicer) wrapsEtherFor(effect effect) bool {
	return s.Trace.Entry.Payable() && slices.ContainsFunc(s.TransfersBeside(effect.event), func(payment analysis.Transfer) bool {
		return payment.Token == nil && supplied.Same(payment.To, effect.transfer.Token) && payment.Event.Precedes(effect.event)
	})
}

// spends reports whether a write lowers a record by the effect's amount, or clears the record that the amount comes from.
func (s *slicer) spends(write *flow.Event, effect effect) bool {
	if debit, adjusts := analysis.AdjustmentOf(write); adjusts {
		return !debit.Increase && s.Ingredients(debit.Amount).Meet(effect.amount)
	}
	return effect.amount.Has(func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) })
}

// spendable reports whether some function pays out by a record, or takes from it.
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
	}
	facts.AddIf(effect.word == wordPays && s.Holdings().Has(supplied.HoldsFunds), supplied.HoldsFunds)
	facts.AddIf(s.Holdings().Has(supplied.MayBeModule), supplied.MayBeModule)
	facts.AddIf(given.Event != nil && !s.Find(effect.event, given.Token).Picked(), assetIsFixed)
	facts.AddIf(s.Find(effect.event, payee).Source >= supplied.Caller, paysOutsider)
	facts.AddIf(!s.mayBeBacked(contract, effect), nothingElseCameIn)
	return facts
}

// mayBeBacked reports whether ether, or a call of some other contract, may have brought in what an effect gives.
func (s *slicer) mayBeBacked(contract *named, effect effect) bool {
	passesEtherOn := effect.amount.HasOp(flow.MsgValue) && (effect.word == wordPays || !effect.amount.Has(contract.answers))
	if passesEtherOn || effect.amount.Has(func(v *flow.Value) bool { return analysis.IsProceeds(v) && !contract.answers(v) }) {
		return true
	}
	for call := range s.Beside(effect.event) {
		if call.Kind != flow.Call || !call.Precedes(effect.event) || slices.Contains(contract.calls, call) {
			continue
		}
		acts := !analysis.OnlyReads(call) && !call.Pays() && call.Known.Effect != protocol.Approves
		if acts && s.mayDeliver(call, effect) {
			return true
		}
	}
	return false
}

// mayDeliver is false for a call that takes nothing from the caller, such as a harvest.
func (s *slicer) mayDeliver(call *flow.Event, effect effect) bool {
	takesInput := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Origin&(flow.FromInput|flow.FromResult) != 0 })
	return takesInput || call.Value != nil || s.Find(call, call.Target).Picked() || effect.amount.Has(analysis.IsOwnBalance)
}

// isGivenForNothing reports whether a sink's facts leave nothing that might vet the named contract or make up for the loss.
func isGivenForNothing(contract *named, effect effect, facts segment.Facts) bool {
	unvetted := facts.Has(supplied.NoSignOfGuard) && contract.Limits&supplied.Rated == 0 && !facts.Has(supplied.MayBeModule)
	isReal := effect.word != wordMints || facts.Has(assetIsFixed)
	return unvetted && isReal && facts.Has(nothingElseCameIn) && facts.Has(paysOutsider)
}
