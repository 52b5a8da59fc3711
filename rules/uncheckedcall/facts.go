package uncheckedcall

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about a call whose failure goes unnoticed.
var (
	oneOfManyTokens = segment.NewFact("one-of-many-tokens", "Users or a list supply the token.")
	takesIn         = segment.NewFact("pulls-in", "The call takes tokens from another account.")
	paysUser        = segment.NewFact("pays-a-user", "The payee is the caller, or comes from an argument or a user's record.")
	paysFixed       = segment.NewFact("pays-a-fixed-account", "The payee is one account for the whole deployment.")
	isRefund        = segment.NewFact("amount-is-change", "The amount is what is left of msg.value.")
	isSweep         = segment.NewFact("amount-is-own-balance", "The amount comes from the contract's own balance.")
	amountIsBooked  = segment.NewFact("amount-is-booked", "The trace also stores the amount, or changes the record that it comes from.")
	writesState     = segment.NewFact("changes-books", "The trace writes storage other than a lock.")
	marksDone       = segment.NewFact("marks-as-done", "The trace sets a flag in a mapping.")
	isDelegated     = segment.NewFact("is-delegatecall", "The call is a delegatecall.")
	movesMore       = segment.NewFact("moves-other-value", "The trace also mints, burns or moves another asset.")
	balanceMeasured = segment.NewFact("balance-is-measured", "A balance that the call changes is read afterwards, and is checked or used.")
	validatesUserOp = segment.NewFact("validates-user-operation", "The entry point is an ERC-4337 account's validateUserOp.")
	ownToken        = segment.NewFact("token-code-is-known", "The token is one of the project's own contracts, or a trading pool's share.")
)

func (s *slicer) tokenFacts(call *flow.Event) (facts segment.Facts) {
	token := s.Find(call, call.Target)
	facts.AddIf(token.Source == supplied.Entry || token.Source >= supplied.Caller && token.Limits&supplied.Matched == 0, oneOfManyTokens)
	facts.AddIf(token.Free(), supplied.FreelyNamed)
	facts.AddIf(token.Source == supplied.Unknown, segment.ByUnknown)
	declared := call.Target.Type.Contract
	isPool := declared != nil && declared.Member("token0") != nil || strings.HasSuffix(call.Target.Type.Name, "Pair")
	facts.AddIf(token.Source == supplied.Derived || isPool || len(s.Contract.Callees(call)) > 0, ownToken)
	return facts
}

func (s *slicer) paymentFacts(move analysis.Transfer) (facts segment.Facts) {
	amount := s.Ingredients(move.Amount)
	facts.AddIf(amount.Has(analysis.IsOwnBalance), isSweep)
	if move.Pulls() {
		facts.Add(takesIn)
		return facts
	}
	payee := s.Find(move.Event, move.To)
	fixed := payee.Source < supplied.Entry
	facts.AddIf(fixed, paysFixed)
	facts.AddIf(!fixed, paysUser)
	facts.AddIf(move.Token == nil && !fixed && amount.HasOp(flow.MsgValue), isRefund)
	return facts
}

// consequences says what the trace does as if the call had worked.
func (s *slicer) consequences(call *flow.Event, move analysis.Transfer) (facts segment.Facts) {
	amount := s.Ingredients(move.Amount)
	facts.AddIf(call.How == flow.Delegate, isDelegated)
	for event := range s.Beside(call) {
		switch {
		case s.KeepsBooks(event):
			facts.Add(writesState)
			facts.AddIf(event.Value.Type.Kind == resolve.Bool && event.Value.Is(1) && len(event.Target.Args) > 0, marksDone)
			facts.AddIf(s.books(event, amount), amountIsBooked)
		case event.Kind == flow.Missing:
			facts.AddIf(s.Ingredients(event.Args...).Meet(amount), amountIsBooked)
		case event.Kind == flow.Call && event.Result.IsBalance() && call.Precedes(event):
			facts.AddIf(s.measures(event, call, move), balanceMeasured)
		case event.Kind == flow.Call && !analysis.OnlyReads(event) && !event.Pays() && event.Method != "approve":
			facts.AddIf(s.Ingredients(event.Args...).Meet(amount), movesMore)
		}
	}
	for _, other := range s.TransfersBeside(call) {
		sameAsset := other.Token == nil && move.Token == nil || supplied.Same(other.Token, move.Token)
		facts.AddIf(other.Effect != protocol.Approves && (!sameAsset || other.Pulls() != move.Pulls()), movesMore)
	}
	return facts
}

// books reports whether a write stores an amount, or changes the record that it comes from.
func (s *slicer) books(write *flow.Event, amount supplied.Ingredients) bool {
	isSource := func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(write.Target.Slot) }
	return amount.Has(isSource) || s.Ingredients(write.Value).Meet(amount)
}

// measures reports whether a later balanceOf tells what the call has done.
func (s *slicer) measures(balanceOf, call *flow.Event, move analysis.Transfer) bool {
	if !isTokenTransfer(call) {
		return call.Value == nil && balanceOf.Result.Uses&flow.Checked != 0
	}
	holder := analysis.BalanceHolder(balanceOf.Result)
	if holder == nil || !supplied.Same(balanceOf.Target, call.Target) {
		return false
	}
	for earlier := range s.Beside(call) {
		if earlier.Kind == flow.Call && earlier.Precedes(call) && earlier.Result.Key == balanceOf.Result.Key {
			return supplied.Same(holder, move.To) || balanceOf.Result.Uses&flow.Checked != 0
		}
	}
	return supplied.Same(holder, move.To) && balanceOf.Result.Uses&(flow.Checked|flow.Paid|flow.Passed) != 0
}
