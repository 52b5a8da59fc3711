package uncheckedcall

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Words for the ways in which a failure can go unnoticed.
var (
	wordEther    = segment.NewWord("unchecked.ether")
	wordCall     = segment.NewWord("unchecked.call")
	wordToken    = segment.NewWord("unchecked.token")
	wordCodeless = segment.NewWord("unchecked.code")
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

const heeded = flow.Checked | flow.Decides | flow.Logged | flow.Returned | flow.Stored | flow.Passed

func (s *slicer) slice() {
	if !s.StartsTransactions() {
		return
	}
	var moves map[*flow.Event]analysis.Transfer
	for _, call := range s.Trace.Events {
		if call.Kind != flow.Call || call.Doomed || !canFailSilently(call) {
			continue
		}
		if moves == nil {
			s.Trace.FindUses()
			moves = map[*flow.Event]analysis.Transfer{}
			for _, transfer := range s.Contract.Transfers(s.Trace) {
				moves[transfer.Event] = transfer
			}
		}
		if word, unnoticed := s.classify(call, moves[call]); unnoticed {
			s.sliceCall(word, call, moves[call])
		}
	}
}

// canFailSilently matches the calls that can return false.
func canFailSilently(call *flow.Event) bool {
	if call.MayFail {
		return call.How != flow.Static && call.Known.Effect != protocol.Permits
	}
	if call.How != flow.Method || !isTokenTransfer(call) || call.Target.IsThis() || segment.InDependency(call.Where) {
		return false
	}
	if call.Callee != nil {
		returns := call.Callee.Returns()
		return len(returns) == 1 && returns[0].Kind == resolve.Bool
	}
	return strings.Contains(call.Target.Type.Name, "20") // an interface whose source is missing, such as IERC20
}

func isTokenTransfer(call *flow.Event) bool {
	if call.How == flow.Method {
		return call.Method == "transfer" && len(call.Args) == 2 || call.Method == "transferFrom" && len(call.Args) == 3
	}
	return call.How == flow.LowLevel && (call.Method == "transfer" || call.Method == "transferFrom")
}

// classify says in which way a call's failure goes unnoticed, if it does.
func (s *slicer) classify(call *flow.Event, move analysis.Transfer) (word segment.Word, unnoticed bool) {
	dropped := call.Result.Uses&heeded == 0 && !s.heededIndirectly(call)
	switch {
	case !isTokenTransfer(call) && call.Value != nil:
		return wordEther, dropped
	case !isTokenTransfer(call):
		return wordCall, dropped
	case dropped || call.How == flow.LowLevel && !call.InAssembly && !s.readsAnswer(call):
		return wordToken, true
	case call.How == flow.LowLevel && move.Pulls() && call.Target.Origin&(flow.FromInput|flow.FromState) != 0:
		return wordCodeless, s.Find(call, call.Target).Free() && !s.needsCode(call)
	}
	return word, false
}

// heededIndirectly reports whether the result goes to a helper whose source is missing or into a struct in memory,
// or shares a variable that is heeded with the result of an equal call in another branch.
func (s *slicer) heededIndirectly(call *flow.Event) bool {
	isResult := func(v *flow.Value) bool { return v.Bare() == call.Result }
	for _, v := range s.Values() {
		isTwin := v.Op == flow.Result && v.Key == call.Result.Key && !supplied.Together(v.Event, call)
		escapes := (v.Op == flow.Unknown || v.Op == flow.Update) && slices.ContainsFunc(v.Args, isResult)
		if escapes || isTwin && v.Uses&heeded != 0 {
			return true
		}
	}
	return false
}

// readsAnswer reports whether the bytes that a low-level call returns are looked at, by name or in assembly.
func (s *slicer) readsAnswer(call *flow.Event) bool {
	for event := range s.Beside(call) {
		if event.InAssembly && event.Frame == call.Frame {
			return true
		}
	}
	for _, v := range s.Values() {
		if v.Op == flow.Part && v.Args[0] == call.Result && v.Uses != 0 {
			return true
		}
	}
	return false
}

func (s *slicer) sliceCall(word segment.Word, call *flow.Event, move analysis.Transfer) {
	facts := s.Begin(call).With(s.consequences(call, move))
	facts.AddIf(s.Trace.Entry.Decl.Name == "validateUserOp", validatesUserOp)
	if word == wordToken || word == wordCodeless {
		facts = facts.With(s.tokenFacts(call))
	}
	if move.Event != nil {
		facts = facts.With(s.paymentFacts(move))
	}
	s.PushSink(word, facts, call.Where)
	site := call.Where
	if word == wordCodeless {
		site = segment.OutsideLibraries(site)
	}
	s.Finish(site, func(e *segment.Explanation) { s.explain(e, word, call, site) })
}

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
	facts.AddIf(amount.Has(supplied.IsOwnBalance), isSweep)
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
	if call.How == flow.Delegate {
		facts.Add(isDelegated)
	}
	for event := range s.Beside(call) {
		switch {
		case s.KeepsBooks(event):
			facts.Add(writesState)
			facts.AddIf(event.Value.Type.Kind == resolve.Bool && event.Value.Is(1) && len(event.Target.Args) > 0, marksDone)
			isSource := func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(event.Target.Slot) }
			facts.AddIf(amount.Has(isSource) || s.Ingredients(event.Value).Meet(amount), amountIsBooked)
		case event.Kind == flow.Missing:
			facts.AddIf(s.Ingredients(event.Args...).Meet(amount), amountIsBooked)
		case event.Kind == flow.Call && event.Result.IsBalance() && call.Precedes(event):
			facts.AddIf(s.measures(event, call, move), balanceMeasured)
		case event.Kind == flow.Call && supplied.Changes(event) && !event.Pays() && event.Method != "approve":
			facts.AddIf(s.Ingredients(event.Args...).Meet(amount), movesMore)
		}
	}
	for _, other := range s.TransfersBeside(call) {
		sameAsset := other.Token == nil && move.Token == nil || supplied.Same(other.Token, move.Token)
		facts.AddIf(other.Effect != protocol.Approves && (!sameAsset || other.Pulls() != move.Pulls()), movesMore)
	}
	return facts
}

// measures reports whether a later balanceOf tells what the call has done.
func (s *slicer) measures(balanceOf, call *flow.Event, move analysis.Transfer) bool {
	if !isTokenTransfer(call) {
		return call.Value == nil && balanceOf.Result.Uses&flow.Checked != 0
	}
	ofPayee := len(balanceOf.Arguments) > 0 && supplied.Same(balanceOf.Arguments[0], move.To)
	if !ofPayee || !supplied.Same(balanceOf.Target, call.Target) {
		return false
	}
	for earlier := range s.Beside(call) {
		if earlier.Kind == flow.Call && earlier.Precedes(call) && earlier.Result.Key == balanceOf.Result.Key {
			return true
		}
	}
	return balanceOf.Result.Uses&(flow.Checked|flow.Paid|flow.Passed) != 0
}

// needsCode reports whether the transaction fails if the token has no code.
func (s *slicer) needsCode(call *flow.Event) bool {
	for other := range s.Beside(call) {
		if other.Kind == flow.Call && !other.MayFail && other.How != flow.Stipend && supplied.Same(other.Target, call.Target) {
			return true
		}
	}
	for _, v := range s.Values() {
		if v.Op == flow.CodeSize && supplied.Same(v.Args[0], call.Target) {
			return true
		}
	}
	return false
}
