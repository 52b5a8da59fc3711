package deployment

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a test of code size.
var (
	demandsNoCode        = segment.NewFact("demands-no-code", "The check passes only for an address with no code.")
	demandsCode          = segment.NewFact("demands-code", "The check passes only for an address with code.")
	favoursNoCode        = segment.NewFact("acts-only-without-code", "The branch changes state or pays only for an address with no code.")
	cutsBothWays         = segment.NewFact("cuts-both-ways", "The condition can hold, and can fail, both with code and without.")
	txOriginTested       = segment.NewFact("tx.origin-tested", "The function also compares tx.origin with the caller or a parameter.")
	subjectIsCalled      = segment.NewFact("subject-is-called", "The test decides whether the address is called.")
	subjectIsDerived     = segment.NewFact("subject-is-derived", "The address is worked out by a hash, as that of a future contract is.")
	followsInquiry       = segment.NewFact("follows-an-inquiry", "The test depends on the answer to a call of the address, or about it.")
	refusesNamedContract = segment.NewFact("refuses-a-named-contract",
		"In every call, an address that the caller names for someone else must have no code, as a recipient's or a signer's may.")
	callerIsVouchedFor = segment.NewFact("caller-is-vouched-for",
		"The address is the caller's, and a trusted party must have listed it, signed for it or put it in a proof.")
	getsCodeLater = segment.NewFact("gets-code-later",
		"The address is later called or required to have code, so the test only asks whether it is deployed yet.")
	onlyEnrols            = segment.NewFact("only-enrols", "The branch only records an address with no code, and changes no amount.")
	onlyApproves          = segment.NewFact("only-approves", "The function is a token's standard approval, which moves nothing by itself.")
	sameIsOpenToContracts = segment.NewFact("same-is-open-to-contracts",
		"Another function that anyone can call has the same effects with no test of code size, so getting past the test gains nothing.")
)

// deepestTest is how far into a condition a test of code size is looked for.
const deepestTest = 8

// codeTest is how a condition depends on an address having code.
type codeTest struct {
	size *flow.Value // nil if it does not
	// forCode and againstCode say whether having code can make the condition hold, and whether it can make it fail.
	forCode, againstCode bool
}

// search takes a part of the condition, and whether that part holding speaks for the whole condition holding.
func (t *codeTest) search(cond *flow.Value, holds bool, depth int) {
	cond = cond.Bare()
	if cond.Op == flow.CodeSize {
		if t.size == nil {
			t.size = cond
		}
		t.forCode, t.againstCode = t.forCode || holds, t.againstCode || !holds
		return
	}
	// A hash that must equal another asks for particular code, not whether there is any.
	asksWhichCode := cond.Op == flow.Equal && !cond.Args[1].Constant()
	if depth == 0 || cond.Origin&flow.FromCodeSize == 0 || asksWhichCode {
		return
	}
	for i, arg := range cond.Content() {
		flips := cond.Op == flow.Not || cond.Op == flow.Equal || cond.Op == flow.Less && i == 0
		t.search(arg, holds != flips, depth-1)
	}
}

func (s *slicer) sliceCodeSize(test *flow.Event) {
	var found codeTest
	found.search(test.Value, true, deepestTest)
	size := found.size
	if size == nil || size.Args[0].Origin&(flow.FromSender|flow.FromInput) == 0 || segment.InDependency(test.Where) {
		return
	}
	if test.Kind == flow.Check && found.forCode && !found.againstCode {
		s.BeginAnyCaller() // no more detail can make a demand for code one that a contract under construction passes
		s.finishCodeSize(test, size, segment.FactsOf(demandsCode))
		return
	}
	subject := size.Args[0]
	facts := s.Begin(test).With(s.Control(subject))
	switch {
	case found.forCode && found.againstCode:
		facts.Add(cutsBothWays)
	case test.Kind == flow.Branch:
		facts.AddIf(s.actsOnlyWithoutCode(test, found.forCode), favoursNoCode)
	default:
		facts.Add(demandsNoCode)
	}
	facts.AddIf(facts.Has(favoursNoCode) && s.onlyRecords(test), onlyEnrols)
	facts.AddIf(facts.Has(demandsNoCode) && subject.IsCaller() && s.needsVouching(s.Trace), callerIsVouchedFor)
	facts.AddIf(facts.Has(demandsNoCode) && subject.Origin&flow.FromSender == 0 && s.getsCodeLater(test, subject), getsCodeLater)
	facts.AddIf(facts.Has(demandsNoCode) && s.isApproval(), onlyApproves)
	facts.AddIf(s.decidesCallback(test, subject), subjectIsCalled)
	facts.AddIf(subject.Origin&flow.FromHash != 0, subjectIsDerived)
	facts.AddIf(facts.Has(demandsNoCode) && subject.Origin&flow.FromSender == 0 && s.alwaysApplies(test), refusesNamedContract)
	facts.AddIf(s.followsInquiry(test, subject), followsInquiry)
	facts.AddIf(s.testsOrigin(test), txOriginTested)
	facts.AddIf(facts.Has(demandsNoCode) && s.sameEffectsAreOpen(test), sameIsOpenToContracts)
	facts.AddIf(facts.Has(segment.OpenToUsers) && s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
	s.finishCodeSize(test, size, facts)
}

func (s *slicer) finishCodeSize(test *flow.Event, size *flow.Value, facts segment.Facts) {
	word := segment.WordIf
	if test.Kind == flow.Check {
		word = segment.WordRequire
	}
	s.Push(segment.OpWords[flow.CodeSize], segment.Facts{}, size.Where)
	s.PushSink(word, facts, test.Where)
	if test.Kind == flow.Branch {
		s.Trace.FindUses()
		s.PushUses(test.Value, segment.AnyUse)
	}
	s.Finish(test.Where, func(e *segment.Explanation) { explainCodeSize(e, test, size, facts) })
}

// isApproval goes by the entry point's name, which the token standards fix.
func (s *slicer) isApproval() bool {
	entry := s.Trace.Entry.Decl
	name := strings.TrimPrefix(entry.Name, "_")
	return name == "permit" || protocol.Lookup(name, len(entry.Params)).Effect == protocol.Approves
}

// onlyRecords reports whether a branch decides some writes, but no call that changes state and no amount.
func (s *slicer) onlyRecords(branch *flow.Event) (writes bool) {
	for _, event := range s.events(branch.Index, branch.Reach()) {
		acts := event.Kind == flow.Create || event.Kind == flow.Call && !analysis.OnlyReads(event)
		if acts || event.Kind == flow.Write && storesAmount(event) {
			return false
		}
		writes = writes || event.Kind == flow.Write
	}
	return writes
}

// storesAmount is false for a write of an address, a flag, a time, a place in a list or a count.
func storesAmount(write *flow.Event) bool {
	if change, adjusts := analysis.AdjustmentOf(write); adjusts {
		return !change.Amount.Is(1)
	}
	stored := write.Value
	isSum := stored.Constant() && !stored.Is(0) && !stored.Is(1)
	return !stored.Type.IsAddress() && (isSum || stored.Origin&flow.FromCaller != 0)
}

// needsVouching reports whether only callers who are privileged, or whose address is in a proof, can complete a trace.
func (s *slicer) needsVouching(trace *flow.Trace) bool {
	const hashOfCaller = flow.FromHash | flow.FromSender
	for assumption := range trace.Final.Recent {
		cond := assumption.Cond
		isProof := cond.Origin&hashOfCaller == hashOfCaller && cond.Origin&(flow.FromState|flow.FromImmutable) != 0
		if isProof && assumption.Holds && !assumption.Joined && cond.Op != flow.Less {
			return true
		}
	}
	return s.Contract.AuthorityAt(trace, nil).Privileged()
}

// getsCodeLater reports whether the way on from a test calls its subject, or requires it to have code.
func (s *slicer) getsCodeLater(test *flow.Event, subject *flow.Value) bool {
	return slices.ContainsFunc(s.events(test.Index+1, int32(len(s.Trace.Events))), func(later *flow.Event) bool {
		var found codeTest
		if later.Kind == flow.Check {
			found.search(later.Value, true, deepestTest)
		}
		needsCode := found.forCode && !found.againstCode && isSameAccount(found.size.Args[0], subject, later.Given)
		isCalled := later.Kind == flow.Call && later.How == flow.Method && isSameAccount(later.Target, subject, later.Given)
		return (needsCode || isCalled) && (later.Region == test.Region || analysis.Always(later, s.Trace.Final))
	})
}

// isSameAccount reports whether two addresses are computed alike, or have been required to be equal.
func isSameAccount(a, b *flow.Value, given *flow.Assumption) bool {
	for side, other := range given.Equalities {
		if side.Bare().Key == a.Bare().Key && other.Bare().Key == b.Bare().Key {
			return true
		}
	}
	return a.Key == b.Key
}

// alwaysApplies tells a test that prevents a mistake from one that keeps bots out of a launch or of some trades.
func (s *slicer) alwaysApplies(test *flow.Event) bool {
	decidesTest := func(event *flow.Event) bool { return event.Kind == flow.Branch && test.Index < event.Else.End }
	before := s.events(max(test.Index-segment.LookAhead, 0), test.Index)
	return test.Value.Influence&(flow.FromTime|flow.FromBlockNumber) == 0 && !slices.ContainsFunc(before, decidesTest)
}

// testsOrigin reports whether tx.origin is compared in the test itself, on the way to it, or on every way on from it.
// A comparison in another branch guards something else.
func (s *slicer) testsOrigin(test *flow.Event) (found bool) {
	walk := s.Contract.NewWalk()
	search := func(cond *flow.Value) {
		walk.From(cond, func(v *flow.Value) bool {
			found = found || comparesOrigin(v)
			return v.Influence&flow.FromSender != 0
		})
	}
	search(test.Value)
	for _, given := range [...]*flow.Assumption{test.Given, s.Trace.Final} {
		for assumption := range given.Recent {
			if !assumption.Joined {
				search(assumption.Cond)
			}
		}
	}
	for _, later := range s.events(test.Index, test.Region.End) {
		if later.Kind == flow.Check && later.Region == test.Region {
			search(later.Value)
		}
	}
	return found
}

func comparesOrigin(v *flow.Value) bool {
	if v.Op != flow.Equal {
		return false
	}
	x, y := v.Args[0].Bare(), v.Args[1].Bare()
	return x.Op == flow.TxOrigin && y.Origin&flow.FromCaller != 0 || y.Op == flow.TxOrigin && x.Origin&flow.FromCaller != 0
}

// events gives a run of the trace's events, cut to what one search may read.
func (s *slicer) events(from, to int32) []*flow.Event {
	return s.Trace.Events[from:min(to, from+segment.LookAhead)]
}

// decidesCallback reports whether subject is called as part of the test, or in what the test decides.
func (s *slicer) decidesCallback(test *flow.Event, subject *flow.Value) bool {
	from, to := test.Index, test.Index
	if test.Kind == flow.Branch {
		to = test.Reach()
	} else if test.Value.Origin&flow.FromResult != 0 {
		from = max(test.Index-segment.LookAhead, 0)
	}
	return slices.ContainsFunc(s.events(from, to), func(event *flow.Event) bool {
		return event.Kind == flow.Call && event.Target.Key == subject.Key && event.How != flow.Stipend
	})
}

// actsOnlyWithoutCode takes whether the branch's condition holds for an address with code.
func (s *slicer) actsOnlyWithoutCode(branch *flow.Event, holdsWithCode bool) bool {
	withCode, without := branch.Then, branch.Else
	if !holdsWithCode {
		withCode, without = without, withCode
	}
	acts := func(from, to int32) bool {
		return slices.ContainsFunc(s.events(from, to), func(e *flow.Event) bool { return e.Kind == flow.Write || e.Pays() })
	}
	skipsEffects := withCode.Leaves != nil && acts(branch.Else.End, branch.Reach())
	return !acts(withCode.Start, withCode.End) && (acts(without.Start, without.End) || skipsEffects)
}

// followsInquiry matches a test that stands in for a missing answer: that of a token which returns nothing,
// or of a registry which knows no hook for the address.
func (s *slicer) followsInquiry(test *flow.Event, subject *flow.Value) (found bool) {
	walk := s.Contract.NewWalk()
	isSubject := func(arg *flow.Value) bool { return arg.Key == subject.Key }
	search := func(cond *flow.Value) {
		walk.From(cond, func(v *flow.Value) bool {
			switch v.Op {
			case flow.Result:
				found = found || isSubject(v.Event.Target) || answersWithAddress(v.Event) && slices.ContainsFunc(v.Event.Args, isSubject)
			case flow.Convert: // the answer of code that is missing
				found = found || v.Type.IsAddress() && v.Bare().Op == flow.Unknown && slices.ContainsFunc(v.Bare().Args, isSubject)
			}
			return v.Influence&(flow.FromResult|flow.FromUnknown) != 0
		})
	}
	search(test.Value)
	for assumption := range test.Given.Recent {
		search(assumption.Cond)
	}
	return found
}

// answersWithAddress also matches a call whose declaration is missing, if it is no well-known one.
func answersWithAddress(call *flow.Event) bool {
	if call.Callee == nil {
		return call.Known == protocol.Unknown && call.Result != nil && len(call.Args) > 1
	}
	return len(call.Callee.Returns()) == 1 && call.Callee.Returns()[0].IsAddress()
}
