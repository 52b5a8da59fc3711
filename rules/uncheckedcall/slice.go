package uncheckedcall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
	"github.com/stip-ci/stip-ci/solparser"
)

// Words for the ways in which a failure can go unnoticed.
var (
	wordEther    = segment.NewWord("unchecked.ether")
	wordCall     = segment.NewWord("unchecked.call")
	wordToken    = segment.NewWord("unchecked.token")
	wordCodeless = segment.NewWord("unchecked.code")
)

// heeded are the uses by which code takes notice of a result.
const heeded = flow.Checked | flow.Decides | flow.Logged | flow.Returned | flow.Stored | flow.Passed

func (s *slicer) slice() {
	if !s.StartsTransactions() {
		return
	}
	for _, call := range s.Trace.Events {
		if call.Kind != flow.Call || call.Reverts || call.Replayed || !canFailSilently(call) {
			continue
		}
		if word, unnoticed := s.classify(call); unnoticed {
			s.sliceCall(word, call, s.transferBy(call))
		}
	}
}

// transferBy gives what a call moves, or the zero Transfer.
func (s *slicer) transferBy(call *flow.Event) analysis.Transfer {
	transfers := s.Contract.Transfers(s.Trace)
	at, found := slices.BinarySearchFunc(transfers, call.Index, func(transfer analysis.Transfer, index int32) int {
		return cmp.Compare(transfer.Event.Index, index)
	})
	if !found {
		return analysis.Transfer{}
	}
	return transfers[at]
}

// canFailSilently matches the calls that can return false.
func canFailSilently(call *flow.Event) bool {
	if call.MayFail {
		isOptional := call.Known.Effect == protocol.Permits || call.Known.Effect == protocol.Approves // the transfer that follows tells
		return call.How != flow.Static && !isOptional
	}
	if call.How != flow.Method || !isTokenTransfer(call) || call.Target.IsThis() {
		return false
	}
	if segment.InDependency(call.Where) {
		return standsForSolmate(call)
	}
	if call.Callee != nil {
		return analysis.ReturnsBool(call.Callee)
	}
	return strings.Contains(call.Target.Type.Name, "20") // an interface whose source is missing, such as IERC20
}

// standsForSolmate matches the call that takes the place of one in Solmate's SafeTransferLib, where that library's source is missing.
// It is documented not to test for code.
func standsForSolmate(call *flow.Event) bool {
	user := call.Frame.Caller.Frame
	if user == nil || !flow.IsStub(resolve.Scope{Unit: call.Frame.Function.Unit}) {
		return false
	}
	isSolmate := false
	for _, imported := range user.Function.Unit.Source.Tree.Imports {
		if strings.HasSuffix(imported.Path, "/SafeERC20.sol") {
			return false
		}
		isSolmate = isSolmate || strings.Contains(imported.Path, "solmate") && strings.HasSuffix(imported.Path, "/SafeTransferLib.sol")
	}
	return isSolmate
}

// isTokenTransfer matches ERC-20's two ways to move tokens. In assembly their arguments may not all be known.
func isTokenTransfer(call *flow.Event) bool {
	arguments := len(call.Arguments)
	switch {
	case call.How == flow.Delegate:
		return false
	case call.Method == "transfer":
		return arguments == 2 || call.InAssembly
	}
	return call.Method == "transferFrom" && (arguments == 3 || call.InAssembly)
}

// classify says in which way a call's failure goes unnoticed, if it does.
func (s *slicer) classify(call *flow.Event) (word segment.Word, unnoticed bool) {
	s.Trace.FindUses()
	dropped := call.Result.Uses&heeded == 0 && !s.heededIndirectly(call)
	switch {
	case !isTokenTransfer(call) && call.Value != nil:
		return wordEther, dropped
	case !isTokenTransfer(call):
		return wordCall, dropped
	case call.How == flow.Method && !standsForSolmate(call):
		return wordToken, dropped && !s.assemblyFollows(call)
	case call.How != flow.Method && (dropped || !call.InAssembly && !s.assemblyFollows(call) && !s.readsAnswer(call)):
		return wordToken, true
	case call.Target.Influence&flow.FromInput != 0 && s.transferBy(call).ToContract():
		return wordCodeless, s.takesAnyToken(call)
	}
	return word, false
}

// heededIndirectly reports whether the result goes to a helper whose source is missing or into a struct in memory,
// or shares a variable that is heeded with the result of an equal call in another branch.
func (s *slicer) heededIndirectly(call *flow.Event) bool {
	isResult := func(v *flow.Value) bool { return v.Bare() == call.Result }
	takesResult := func(v *flow.Value) bool { return slices.ContainsFunc(v.Args, isResult) }
	isHeededTwin := func(v *flow.Value) bool {
		return v.Key == call.Result.Key && v.Uses&heeded != 0 && !analysis.Together(v.Event, call)
	}
	return slices.ContainsFunc(s.ValuesOf(flow.Unknown), takesResult) || slices.ContainsFunc(s.ValuesOf(flow.Update), takesResult) ||
		slices.ContainsFunc(s.ValuesOf(flow.Result), isHeededTwin) && !standsAlone(call)
}

// standsAlone reports whether a call is a statement by itself, so that its result goes into no variable.
func standsAlone(call *flow.Event) bool {
	return fix.Holds(call.Frame.Function.Decl, func(node solparser.Node) bool {
		stmt, isExpression := node.(*solparser.ExprStmt)
		return isExpression && stmt.X.Range() == call.Span
	})
}

// assemblyFollows reports whether a test in assembly, which can read what call returned, comes before the next call.
func (s *slicer) assemblyFollows(call *flow.Event) bool {
	const near = 8
	later := s.Trace.Events[call.Index+1:]
	for _, event := range later[:min(len(later), near)] {
		switch {
		case event.Kind == flow.Call:
			return false
		case event.InAssembly && (event.Kind == flow.Check || event.Kind == flow.Branch):
			return true
		}
	}
	return false
}

// readsAnswer reports whether the bytes that a low-level call returns are used.
func (s *slicer) readsAnswer(call *flow.Event) bool {
	for _, v := range s.ValuesOf(flow.Part) {
		if v.Args[0] == call.Result && v.Uses != 0 {
			return true
		}
	}
	return false
}

func (s *slicer) sliceCall(word segment.Word, call *flow.Event, move analysis.Transfer) {
	consequences := s.consequences(call, move)
	if word == wordCodeless && !consequences.Has(amountIsBooked) {
		return // nothing is owed for the tokens that never came
	}
	facts := s.Begin(call).With(consequences).With(s.safeguards(call, move, consequences.Has(amountIsBooked)))
	facts.AddIf(call.How == flow.Delegate, isDelegated)
	facts.AddIf(limitsGas(call), segment.GasLimited)
	facts.AddIf(s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
	facts.AddIf(s.Trace.Entry.Decl.Name == "validateUserOp", validatesUserOp)
	if word == wordToken || word == wordCodeless {
		facts = facts.With(s.tokenFacts(call))
	}
	if word == wordCodeless {
		facts.AddIf(s.mayBeVetted(call), tokenMayBeVetted)
	}
	if !facts.Has(writesState) || facts.Has(spentNext) { // then it matters whether there are funds of others to draw on
		facts = facts.With(s.Holdings().Among(segment.FactsOf(supplied.HoldsFunds, supplied.UsersWriteState)))
	}
	if move.Event != nil {
		facts = facts.With(s.paymentFacts(move))
	}
	facts.AddIf(leavesLoss(word, facts), lossStands)
	s.PushSink(word, facts, call.Where)
	site := call.Where
	// A library that returns the flag is sound, and its caller drops the result.
	if word == wordCodeless || call.MayFail && analysis.ReturnsBool(call.Frame.Function) {
		site = segment.OutsideLibraries(site)
	}
	s.Finish(site, func(e *segment.Explanation) { s.explain(e, word, call, site) })
}

// takesAnyToken reports whether a user can name an address with no code as the token of a call, now or when it is stored.
func (s *slicer) takesAnyToken(call *flow.Event) bool {
	token := s.WithCalleesRead(call, s.Find(call, call.Target))
	if !token.Free() || token.Source == supplied.Answer || s.needsCode(call, call.Target) {
		return false
	}
	if token.Source != supplied.Stored {
		return true
	}
	setter := slicer{s.On(token.Setter.Trace)}
	return !setter.needsCode(token.Setter.Event, supplied.WrittenTo(placeOf(token.Value), token.Setter))
}

// needsCode reports whether the transaction that holds event fails if a token has no code.
func (s *slicer) needsCode(event *flow.Event, token *flow.Value) bool {
	for other := range s.Beside(event) {
		if other.Kind == flow.Call && !other.MayFail && other.How != flow.Stipend && supplied.Same(other.Target, token) &&
			!standsForSolmate(other) {
			return true
		}
	}
	return slices.ContainsFunc(s.ValuesOf(flow.CodeSize), func(size *flow.Value) bool { return supplied.Same(size.Args[0], token) })
}
