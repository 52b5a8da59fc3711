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
	booksApart      = segment.NewFact("books-kept-for-each", "The credit, or the record that the amount comes from, is kept for that address.")
	debitedApart    = segment.NewFact("debited-for-each", "The amount is taken off a record that is kept for that address.")
	addressRecorded = segment.NewFact("address-is-recorded", "The trace stores the address, or keeps some record by it.")
	addressPassed   = segment.NewFact("address-goes-along", "The call that pays or mints is given the address too.")
	creditSpendable = segment.NewFact("credit-is-spendable", "Some function pays out by the record that is credited, or takes from it.")
	realPayment     = segment.NewFact("real-asset-paid-in", "The caller also pays in that amount of, or the token of, a real asset.")
	etherPayment    = segment.NewFact("amount-from-ether-sent", "The amount is worked out from msg.value.")
	gainMeasured    = segment.NewFact("amount-is-measured", "The amount comes from the contract's own balance of the asset that it gives.")
	assetIsFixed    = segment.NewFact("asset-is-fixed", "What is paid or minted is ether, or a token that outsiders do not choose.")
	paysNamed       = segment.NewFact("pays-the-named-contract", "The named contract is itself the payee.")
	paysOutsider    = segment.NewFact("pays-an-outsider", "The caller, or an account that an outsider names, is paid or credited.")
	followsExchange = segment.NewFact("follows-an-exchange", "Another contract is called first, which may deliver what is given.")
	fromProceeds    = segment.NewFact("amount-is-proceeds", "The amount is what another contract says it has just delivered.")
	ownRecordSpent  = segment.NewFact("callers-record-is-spent", "The amount is taken off the caller's own record.")
)

// booksFor says how the contract's books tell the named address from others.
func (s *slicer) booksFor(contract *named, effect effect) (facts segment.Facts) {
	facts.AddIf(effect.amount.Has(contract.isOwnRecord), booksApart)
	if token := effect.transfer.Token; token != nil {
		facts.AddIf(contract.isOwnRecord(supplied.Whole(token)), booksApart)
	}
	if effect.word == wordCredits {
		place := effect.event.Target
		facts.AddIf(contract.names(place.Args...) || contract.isStoredWith(place), booksApart)
		facts.AddIf(supplied.Holds(effect.event.Value, contract.Value), booksApart)
		facts.AddIf(s.spendable(place.Slot), creditSpendable)
	} else if effect.word != wordPays {
		facts.AddIf(supplied.AnyHolds(effect.event.Arguments, contract.Value), addressPassed)
	}
	for write := range s.Beside(effect.event) {
		if !s.KeepsBooks(write) {
			continue
		}
		keyed := contract.names(write.Target.Args...) || contract.isStoredWith(write.Target)
		facts.AddIf(keyed || supplied.Holds(write.Value, contract.Value), addressRecorded)
		if effect.word != wordCredits && s.spends(write, effect) {
			facts.AddIf(keyed, debitedApart)
			facts.AddIf(!keyed && write.Target.KeyedBy(flow.FromSender), ownRecordSpent)
		}
	}
	return facts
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

// backing says what the effect gives, to whom, and what real value came in for it.
func (s *slicer) backing(contract *named, effect effect) (facts segment.Facts) {
	given := effect.transfer
	facts.AddIf(effect.amount.HasOp(flow.MsgValue), etherPayment)
	facts.AddIf(effect.amount.Has(func(v *flow.Value) bool {
		return v.Op == flow.Result && supplied.Changes(v.Event) && !contract.answers(v)
	}), fromProceeds)
	facts.AddIf(contract.isMeasured(effect), gainMeasured)
	facts.AddIf(effect.word == wordPays && given.Token == nil, segment.SendsEther)
	for call := range s.Beside(effect.event) {
		if call.Kind == flow.Call && call.Precedes(effect.event) && supplied.Changes(call) && !slices.Contains(contract.calls, call) {
			facts.AddIf(!call.Pays() && call.Known.Effect != protocol.Approves, followsExchange)
		}
	}
	for _, payment := range s.TransfersBeside(effect.event) {
		if payment.Pulls() && payment.From.IsCaller() && !supplied.Holds(payment.Token, contract.Value) {
			isReal := !contract.names(payment.Token) && s.Ingredients(payment.Amount).Meet(effect.amount)
			facts.AddIf(isReal || supplied.Same(payment.Token, given.Token), realPayment)
		}
	}
	payee := given.To
	if effect.word == wordCredits {
		keys := effect.event.Target.Args
		payee = keys[slices.IndexFunc(keys, func(key *flow.Value) bool { return key.Type.IsAddress() })]
	}
	facts.AddIf(given.Event != nil && !s.Find(effect.event, given.Token).Picked(), assetIsFixed)
	facts.AddIf(supplied.Same(payee, contract.Value), paysNamed)
	facts.AddIf(s.Find(effect.event, payee).Source >= supplied.Caller, paysOutsider)
	return facts
}
