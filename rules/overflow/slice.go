package overflow

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// consequences are the uses that make a wrong number matter, and shownUses those that a sequence lists.
const (
	consequences = flow.Stored | flow.Paid | flow.Passed | flow.Checked | flow.Decides | flow.AsKey | flow.AsIndex
	shownUses    = flow.Stored | flow.Paid | flow.Passed | flow.Checked | flow.Decides | flow.Charged
)

// repeatedOperation is one operator of the source, reached with operands of the same origins.
type repeatedOperation struct {
	place       segment.Place
	left, right flow.Origin
}

// mostRepeats limits how often one entry point's use of such an operator is sliced. They would all be one finding.
const mostRepeats = 16

// operation is a sum, difference, product, shift or cast that nothing checks by itself.
type operation struct {
	*flow.Value
	event  *flow.Event
	known  *bounds // what the checks around it say
	doubts doubts
}

// operands gives the left and the right operand. A cast has one, which is given twice.
func operands(v *flow.Value) [2]*flow.Value { return [2]*flow.Value{v.Args[0], v.Args[len(v.Args)-1]} }

func (s *slicer) slice() {
	entry := s.Trace.Entry
	if entry.ReadOnly() || entry.Contract.Decl.Kind == solparser.Library && !entry.Exposed() {
		return
	}
	var seen map[repeatedOperation]int
	for _, event := range s.Trace.Events {
		if event.Kind != flow.Wrap || event.Reverts || !s.userSized(event.Value) || !isUsersOwn(event) {
			continue
		}
		s.Trace.FindUses()
		if event.Value.Uses&consequences == 0 {
			continue
		}
		if s.tests == nil {
			s.tests, seen = wrapTestsOf(s.Contract, s.Trace), map[repeatedOperation]int{}
			s.bounded = map[segment.Token]bool{}
		}
		sides := operands(event.Value)
		use := repeatedOperation{segment.PlaceOf(segment.InOwnCode(event.Where)), sides[0].Origin, sides[1].Origin}
		seen[use]++
		if seen[use] <= mostRepeats {
			s.sliceOperation(operation{Value: event.Value, event: event})
		}
	}
}

// userSized reports whether a user has a say in the size of an operand: by an argument, by what they pay in,
// by what their account holds, or by the shares that a reward is divided by. Counters, times and hashes are left out.
// So are the contract's own totals, unless the compiler is too old to check them: where it would, their wrapping was a decision.
func (s *slicer) userSized(v *flow.Value) bool {
	const amounts = flow.FromState | flow.FromResult | flow.FromMsgValue | flow.FromBalance
	first := v.Args[0].Bare()
	nothingChecks := s.Contract.Version.Wraps() && v.Op != flow.Narrow && v.Op != flow.ShiftLeft && v.Origin&amounts != 0
	switch {
	case v.Origin&flow.FromHash != 0:
		return false
	case v.Origin&flow.FromInput != 0:
		return true
	case v.Op == flow.Add: // a word that only ever grows by ether or by small steps does not fill up
		isWide := min(v.Args[0].Bits, v.Args[1].Bits) >= v.Width()/2
		return isWide && (nothingChecks || v.Origin&flow.FromMsgValue != 0)
	case nothingChecks, v.Origin&flow.FromMsgValue != 0:
		return true
	case v.Op == flow.Narrow:
		isMeasured := first.Op == flow.Sub && first.Args[0].Bare().IsBalance() && first.Args[1].Bare().IsBalance()
		return isMeasured || sharesIn(v) != nil
	}
	return v.Op == flow.Sub && first.Op == flow.Load && first.KeyedByAccount()
}

// isUsersOwn reports whether the user wrote the operation, or hands its operands straight to a dependency's helper.
// What a dependency works out for itself is its authors' business.
func isUsersOwn(event *flow.Event) bool {
	if !segment.InDependency(event.Where) {
		return true
	}
	call := event.Frame.Caller
	return call.Frame != nil && !segment.InDependency(call) && !event.InAssembly && isBareHelper(event.Value)
}

func (s *slicer) sliceOperation(op operation) {
	var bound segment.Facts
	switch { // one proof is enough, and the checks around the operation cost most to read
	case fitsByType(op.Value):
		bound.Add(fits)
	case s.tests.testsForWrapping(op.Value):
		bound.Add(wrapTested)
	default:
		op.known = s.boundsAround(op.event)
		bound = op.boundFacts()
	}
	if bound.HasAny(provenSafe) {
		s.sliceBounded(op, bound)
		return
	}
	if s.amounts == nil {
		s.amounts, s.shapes = amountsOf(s.Contract, s.Trace), findShapes(s.Contract, s.Trace)
	}
	op.doubts = s.doubtsAbout(op)
	purpose := s.purposeFacts(op)
	size := s.magnitudeFacts(op, purpose)
	cast := s.castFacts(op, purpose)
	if size.Has(fitsInPractice) && cast.Empty() && !s.wrapsByDefault(op) {
		s.sliceBounded(op, size)
		return
	}
	facts := s.Begin(op.event).With(s.formFacts(op, size)).With(bound)
	sides := operands(op.Value)
	var described [2]segment.Facts
	for i, side := range sides {
		described[i] = s.Control(side)
		if !described[i].Has(segment.IsConstant) {
			described[i] = described[i].With(s.sizeFacts(side, op, size))
		}
		facts.AddIf(described[i].Has(freeInput), hasFreeInput)
	}
	outletFacts, gain := s.outletFacts(op, size)
	facts = facts.With(size).With(outletFacts).With(purpose).With(s.ledgerFacts(op)).With(cast)
	facts = facts.With(s.inputFacts(op, facts))
	facts.AddIf(s.unbalancesBooks(op, facts), booksDisagree)
	facts.AddIf(facts.Has(segment.OpenToUsers) && s.Contract.RunsOnce(s.Trace), segment.RunsOnce)

	// `a + b` and `b + a` are one thing: the part that the caller gives goes last.
	commutes := op.Op == flow.Add || op.Op == flow.Mul
	if commutes && sides[0].Origin&flow.FromInput != 0 && sides[1].Origin&flow.FromInput == 0 {
		sides[0], sides[1] = sides[1], sides[0]
		described[0], described[1] = described[1], described[0]
	}
	if len(op.Args) == 2 {
		s.Push(segment.OpWords[sides[0].Bare().Op], described[0], sides[0].Where)
	}
	s.PushSink(segment.OpWords[op.Op], facts, op.event.Where)
	s.Push(segment.OpWords[sides[1].Bare().Op], described[1], sides[1].Where)
	s.PushUses(op.Value, shownUses)
	s.Finish(op.event.Where, func(e *segment.Explanation) {
		explain(e, op.event, gain)
		e.Offer(func() []finding.Fix { return s.fixes(op.event) })
	})
}

// sliceBounded shows an operation with its bound and nothing else. Who can reach it makes no difference, and with more
// detail the student would learn to blame it for a flaw elsewhere in a labelled function.
func (s *slicer) sliceBounded(op operation, bound segment.Facts) {
	// A helper that is inlined many times makes the same sequence again and again.
	sink := segment.Token{Word: segment.OpWords[op.Op], Facts: bound}
	if site := segment.InOwnCode(op.event.Where); site.Frame != nil {
		sink.Place = segment.PlaceOf(site)
	}
	s.Contract.Spend(10)
	if s.bounded[sink] {
		return
	}
	s.bounded[sink] = true
	s.BeginAnyCaller()
	s.PushSink(sink.Word, bound, op.event.Where)
	s.Finish(op.event.Where, func(e *segment.Explanation) { explain(e, op.event, nil) })
}

// boundsAround takes what holds at an operation, and the checks that soon follow it.
func (s *slicer) boundsAround(event *flow.Event) *bounds {
	// A check made before a loop says nothing of a balance that each round takes from.
	v, loop := event.Value, event.Region.Loop
	debitsStorage := v.Op == flow.Sub && v.Uses&flow.Stored != 0 && v.Args[0].Op == flow.Load
	var since int32
	if loop != nil && debitsStorage && !v.Args[0].KeyedBy(flow.FromLoop) {
		since = loop.Start
	}
	s.bounds.learnAround(s.Trace, event, since)
	return &s.bounds
}
