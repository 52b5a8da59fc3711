package uncheckedcall

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about what the trace does as if the call had worked.
var (
	amountIsBooked  = segment.NewFact("amount-is-booked", "The trace also stores the amount, or changes the record that it comes from.")
	writesState     = segment.NewFact("changes-books", "The trace writes storage other than a lock.")
	marksDone       = segment.NewFact("marks-as-done", "The trace sets an entry of a mapping to a constant or to the time.")
	movesMore       = segment.NewFact("moves-other-value", "The trace also mints, burns or moves another asset.")
	toldAmount      = segment.NewFact("amount-is-passed-on", "Another contract is given the amount in a call that changes state.")
	toldUser        = segment.NewFact("user-is-passed-on", "Another contract is given the payer or payee in a call that changes state.")
	isAnnounced     = segment.NewFact("amount-is-announced", "The amount is logged or returned, so others may act as if it had moved.")
	pullsForOther   = segment.NewFact("pulls-for-another", "A privileged caller has an account that it names pay a third party.")
	collectsForSelf = segment.NewFact("collects-from-another", "A privileged caller has an account that it names pay this contract.")
	givesForIt      = segment.NewFact("gives-for-what-is-pulled",
		"In return for the tokens that it pulls, the trace books their amount, or mints or pays another asset.")
	takesForIt = segment.NewFact("takes-for-what-is-paid",
		"In return for the payment, the trace changes the record behind it, marks it as made, or takes or burns another asset.")
)

func (s *slicer) consequences(call *flow.Event, move analysis.Transfer) (facts segment.Facts) {
	amount := s.Ingredients(move.Amount)
	var changesRecord, takes, gives bool
	for event := range s.Beside(call) {
		switch {
		case s.KeepsBooks(event):
			isBooked := s.books(event, amount)
			facts.Add(writesState)
			facts.AddIf(!facts.Has(marksDone) && isMark(event) && s.settles(event), marksDone)
			facts.AddIf(isBooked, amountIsBooked)
			gives = gives || move.Pulls() && s.MintsNFT(event)
			changesRecord = changesRecord || isBooked && len(event.Target.Args) > 0 && s.settles(event)
		case event.Kind == flow.Missing && s.Ingredients(event.Args...).Meet(amount):
			facts.Add(amountIsBooked)
			changesRecord = true
		case event.Kind == flow.Call && !analysis.OnlyReads(event) && event.Known.Effect == protocol.OtherEffect:
			facts.AddIf(s.Ingredients(event.Args...).Meet(amount), toldAmount)
			facts.AddIf(event.Method != "" && supplied.AnyHolds(event.Arguments, userOf(move)), toldUser)
		}
	}
	for _, other := range s.TransfersBeside(call) {
		fundsACall := other.Token == nil && other.Event.Method != "" && other.Event.How != flow.Stipend
		if other.Effect != protocol.Approves && !sameAsset(other, move) && !fundsACall {
			facts.Add(movesMore)
			takes = takes || other.Effect == protocol.Burns || other.Pulls() && other.From.IsCaller()
			gives = gives || other.Effect != protocol.Burns && !other.ToContract() && !supplied.Same(other.From, move.From)
		}
	}
	if move.Event != nil {
		facts.AddIf(move.Amount != nil && move.Amount.Uses&(flow.Logged|flow.Returned) != 0, isAnnounced)
		facts.AddIf(move.Pulls() && !move.ToContract() && supplied.Whole(move.From).Op == flow.Param && !s.OpenAt(call), pullsForOther)
		facts.AddIf(move.Pulls() && move.ToContract() && isNamedAccount(move.From) && !s.OpenAt(call), collectsForSelf)
		facts.AddIf(move.Pulls() && (facts.Has(amountIsBooked) || gives), givesForIt)
		facts.AddIf(!move.Pulls() && (changesRecord || facts.Has(marksDone) || takes), takesForIt)
	}
	return facts
}

// isNamedAccount matches an argument, or an account in a record that an argument picks.
func isNamedAccount(v *flow.Value) bool {
	return !v.IsCaller() && (supplied.Whole(v).Op == flow.Param || supplied.Whole(v).Op == flow.Load && v.Influence&flow.FromParam != 0)
}

// userOf gives the party to a transfer that is not the contract.
func userOf(move analysis.Transfer) *flow.Value {
	if move.Pulls() {
		return move.From
	}
	return move.To
}

// isMark matches a record that is set to a constant or to the present time, such as `done[id] = true` or `delete orders[id]`.
func isMark(write *flow.Event) bool {
	return len(write.Target.Args) > 0 && (write.Value.Constant() || segment.WriteWord(write) == segment.WordWriteTime)
}

// settles reports whether a write can cost someone a claim: it clears a record, or changes one that is lowered or acted on somewhere.
// A running total that is only shown does not.
func (s *slicer) settles(write *flow.Event) bool {
	const actedOn = flow.Checked | flow.Decides | flow.Passed | flow.Paid
	return write.Value.Is(0) || s.IsLowered(write.Target.Slot) || s.Contract.UsesByChangers(write.Target.Slot)&actedOn != 0
}

// books reports whether a write stores an amount or the struct that holds it, or changes the record that it comes from.
func (s *slicer) books(write *flow.Event, amount supplied.Ingredients) bool {
	isSource := func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) }
	isField := func(v *flow.Value) bool {
		return v.Op == flow.Part && write.Value.Type.Reference() && supplied.Holds(write.Value, v)
	}
	return amount.Has(isSource) || amount.Has(isField) || s.Ingredients(write.Value).Meet(amount)
}
