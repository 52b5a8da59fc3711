package segment

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts about arithmetic that can wrap.
var (
	wraps          = fact("wraps")
	covered        = fact("covered-by-check")
	coveredReverse = fact("check-is-reversed")
	fits           = fact("fits")
	wrapTested     = fact("wrap-tested")
	narrowType     = fact("narrow-type")
	tinyType       = fact("tiny-type")
	signedType     = fact("signed")
	changesSign    = fact("changes-sign")
	truncates      = fact("truncates")
	optedOut       = fact("in-unchecked")
	hasFreeInput   = fact("has-free-input")
	inputSpent     = fact("input-is-spent-elsewhere")
	withinTotal    = fact("balance-within-total")
	inSharedMaths  = fact("in-pure-function")
)

// consequences are the uses that make a wrong number matter.
const consequences = flow.Stored | flow.Paid | flow.Passed | flow.Checked | flow.Decides | flow.AsKey | flow.AsIndex

// repeatedOperation is one operator of the source, reached with operands of the same origins.
type repeatedOperation struct {
	place       Place
	left, right flow.Origin
}

// mostRepeats limits how often one entry point's use of such an operator is sliced. They would all be one finding.
const mostRepeats = 16

func (s *slicer) overflow() {
	entry := s.trace.Entry
	if entry.ReadOnly() || entry.Contract.Decl.Kind == solparser.Library && !entry.Exposed() {
		return
	}
	var ledger *ledger
	var seen map[repeatedOperation]int
	for _, event := range s.trace.Events {
		if event.Kind != flow.Wrap || event.Doomed || inDependency(event.Where) || !userSized(event.Value) {
			continue
		}
		if s.trace.FindUses(); event.Value.Uses&consequences == 0 {
			continue
		}
		if ledger == nil {
			ledger, seen = newLedger(s.trace), map[repeatedOperation]int{}
		}
		v := event.Value
		use := repeatedOperation{placeOf(event.Where), v.Args[0].Origin, v.Args[len(v.Args)-1].Origin}
		if seen[use]++; seen[use] <= mostRepeats {
			s.sliceWrap(event, ledger)
		}
	}
}

// userSized reports whether an operand could be as large as someone likes. Counters, times and hashes are not.
func userSized(v *flow.Value) bool {
	const amounts = flow.FromState | flow.FromResult | flow.FromMsgValue | flow.FromBalance
	switch {
	case v.Origin&flow.FromHash != 0:
		return false
	case v.Origin&flow.FromInput != 0:
		return true
	case v.Op == flow.Add:
		return v.Origin&amounts != 0 && min(v.Args[0].Bits, v.Args[1].Bits) >= v.Width()/2
	}
	return v.Origin&amounts != 0
}

func (s *slicer) sliceWrap(event *flow.Event, ledger *ledger) {
	v := event.Value
	tested := ledger.tested[v.Key] || len(v.Args) == 2 && ledger.tested[v.Args[0].Key+v.Args[1].Key]
	known := s.boundsAround(event)
	facts := s.begin(event).With(wrapFacts(v, known))
	facts.addIf(tested, wrapTested)
	bounded := tested || facts.Has(covered) || facts.Has(fits)
	facts.addIf(event.InAssembly, inAssembly)
	facts.addIf(!event.InAssembly && !s.contract.Version.Wraps() && v.Op != flow.Narrow && v.Op != flow.ShiftLeft, optedOut)
	facts.addIf(event.Region.Loop != nil, inLoop)
	facts.addIf(event.Frame.Function.Decl.Mutability == solparser.Pure, inSharedMaths)
	facts.addIf(s.tokens[0].Facts.Has(entryInternal), entryInternal)

	operands := [2]*flow.Value{v.Args[0], v.Args[len(v.Args)-1]}
	var described [2]Facts
	for i, operand := range operands {
		if described[i] = s.control(operand); !bounded && !described[i].Has(isConstant) {
			described[i] = described[i].With(sizeFacts(operand, v, known, ledger))
		}
		facts.addIf(described[i].Has(freeInput), hasFreeInput)
	}
	facts.addIf(!bounded && v.Op == flow.Sub && ledger.withinTotal(v), withinTotal)
	facts.addIf(facts.Has(hasFreeInput) && v.Uses&flow.Charged == 0 && v.Params&^ledger.spent == 0, inputSpent)
	facts.addIf(!bounded && facts.Has(openToUsers) && s.contract.RunsOnce(s.trace), runsOnce)
	// `a + b` and `b + a` are one thing: the part that the caller gives goes last.
	if (v.Op == flow.Add || v.Op == flow.Mul) && operands[0].Origin&flow.FromInput != 0 && operands[1].Origin&flow.FromInput == 0 {
		operands[0], operands[1], described[0], described[1] = operands[1], operands[0], described[1], described[0]
	}
	if len(v.Args) == 2 {
		s.push(opWords[operands[0].Bare().Op], described[0], operands[0].Where)
	}
	s.pushSink(opWords[v.Op], facts, event.Where)
	s.push(opWords[operands[1].Bare().Op], described[1], operands[1].Where)
	s.pushUses(v, flow.Stored|flow.Paid|flow.Passed|flow.Checked|flow.Decides|flow.Charged)
	s.finish(event.Where, func(told *story) { tellOverflow(told, event) })
}

// boundsAround takes what holds at the event, and the checks that soon follow it.
func (s *slicer) boundsAround(event *flow.Event) *bounds {
	known := &s.bounds
	known.orders, known.nonZero, known.zeroes = known.orders[:0], known.nonZero[:0], known.zeroes[:0]
	// A check made before a loop says nothing of a balance that each round takes from.
	v, loop := event.Value, event.Region.Loop
	drains := loop != nil && v.Op == flow.Sub && v.Uses&flow.Stored != 0 && v.Args[0].Op == flow.Load && !v.Args[0].KeyedBy(flow.FromLoop)
	for assumption := range event.Given.Recent {
		if drains && assumption.Cond.At < loop.Start {
			break
		}
		known.learn(assumption.Cond, assumption.Holds, 4)
	}
	following := s.trace.Events[event.Index+1:]
	for _, later := range following[:min(len(following), lookAhead)] {
		if later.Kind == flow.Check && event.Precedes(later) {
			known.learn(later.Value, true, 4)
		}
	}
	return known
}

func wrapFacts(v *flow.Value, known *bounds) (facts Facts) {
	facts.addIf(v.Width() < 256, narrowType)
	facts.addIf(v.Width() < 64, tinyType)
	facts.addIf(v.Type.Signed, signedType)
	switch operand := v.Args[0]; {
	case v.Op == flow.Sub && !v.Type.Signed:
		holds := known.proves(operand, v.Args[1])
		facts.addIf(holds, covered)
		facts.addIf(!holds && known.proves(v.Args[1], operand), coveredReverse)
	case v.Op == flow.Narrow:
		facts.addIf(operand.Type.Signed != v.Type.Signed, changesSign)
		facts.addIf(operand.Width() > v.Width(), truncates)
		room := v.Width()
		if v.Type.Signed {
			room--
		}
		fitting := known.ceiling(operand) <= room
		if operand.Type.Signed && !v.Type.Signed {
			fitting = operand.Width() <= v.Width() && known.notNegative(operand)
		}
		facts.addIf(fitting, fits)
	default:
		facts.addIf(flow.ResultBits(v, known.ceiling) <= v.Width(), fits)
	}
	return facts
}

func tellOverflow(told *story, event *flow.Event) {
	v, at := event.Value, quote(event.Where)
	told.path(event.Where, "has no bound or overflow check")
	consequence := "decides what happens next"
	switch v.Use.Kind {
	case flow.Write:
		consequence = "is stored in `" + written(v.Use) + "`"
	case flow.Check:
		consequence = "is used in a check"
	case flow.Call:
		consequence = "reaches a transfer or another call"
	}
	told.step(v.Use.Where, "uses the result")
	switch v.Op {
	case flow.Narrow:
		told.conclude("Check the range before the cast, or use SafeCast.", "Truncation: `%s` can change the number, and the result %s.", at, name(consequence))
	case flow.Sub:
		told.conclude("Require that the amount is covered first, or use checked arithmetic.", "Underflow: `%s` can wrap below zero, and the result %s.", at, name(consequence))
	default:
		told.conclude("Bound the operands first, or use checked arithmetic.", "Overflow: `%s` can wrap round, and the result %s.", at, name(consequence))
	}
}
