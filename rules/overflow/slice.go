package overflow

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts about arithmetic that can wrap.
var (
	coveredByCheck        = segment.NewFact("covered-by-check", "A check shows that the subtraction cannot go below zero.")
	checkIsReversed       = segment.NewFact("check-is-reversed", "A check orders the operands of the subtraction the wrong way round.")
	fits                  = segment.NewFact("fits", "The bounds on the operands keep the result within its type.")
	wrapTested            = segment.NewFact("wrap-tested", "The result is tested for wrapping, before or after.")
	narrowType            = segment.NewFact("narrow-type", "The result has fewer than 256 bits.")
	tinyType              = segment.NewFact("tiny-type", "The result has fewer than 64 bits.")
	signed                = segment.NewFact("signed", "The result is a signed integer.")
	changesSign           = segment.NewFact("changes-sign", "The cast is between a signed and an unsigned type.")
	truncates             = segment.NewFact("truncates", "The cast is to a type with fewer bits.")
	inUnchecked           = segment.NewFact("in-unchecked", "The operation is in an unchecked block.")
	hasFreeInput          = segment.NewFact("has-free-input", "The caller can make an operand as large as they like.")
	inputIsSpentElsewhere = segment.NewFact("input-is-spent-elsewhere", "Every parameter in the operation also goes into an amount that is safely debited or transferred.")
	balanceWithinTotal    = segment.NewFact("balance-within-total", "The same amount was safely taken from a part of this total.")
	inPureFunction        = segment.NewFact("in-pure-function", "The operation is in a pure function.")
)

// consequences are the uses that make a wrong number matter.
const consequences = flow.Stored | flow.Paid | flow.Passed | flow.Checked | flow.Decides | flow.AsKey | flow.AsIndex

// repeatedOperation is one operator of the source, reached with operands of the same origins.
type repeatedOperation struct {
	place       segment.Place
	left, right flow.Origin
}

// mostRepeats limits how often one entry point's use of such an operator is sliced. They would all be one finding.
const mostRepeats = 16

func (s *slicer) slice() {
	entry := s.Trace.Entry
	if entry.ReadOnly() || entry.Contract.Decl.Kind == solparser.Library && !entry.Exposed() {
		return
	}
	var amounts *amountTable
	var seen map[repeatedOperation]int
	for _, event := range s.Trace.Events {
		if event.Kind != flow.Wrap || event.Doomed || segment.InDependency(event.Where) || !userSized(event.Value) {
			continue
		}
		if s.Trace.FindUses(); event.Value.Uses&consequences == 0 {
			continue
		}
		if amounts == nil {
			amounts, seen = findAmounts(s.Trace), map[repeatedOperation]int{}
		}
		v := event.Value
		use := repeatedOperation{segment.PlaceOf(event.Where), v.Args[0].Origin, v.Args[len(v.Args)-1].Origin}
		if seen[use]++; seen[use] <= mostRepeats {
			s.sliceWrap(event, amounts)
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

func (s *slicer) sliceWrap(event *flow.Event, amounts *amountTable) {
	v := event.Value
	tested := amounts.tested[v.Key] || len(v.Args) == 2 && amounts.tested[v.Args[0].Key+v.Args[1].Key]
	known := s.boundsAround(event)
	facts := s.Begin(event).With(wrapFacts(v, known))
	facts.AddIf(tested, wrapTested)
	bounded := tested || facts.Has(coveredByCheck) || facts.Has(fits)
	facts.AddIf(event.InAssembly, segment.InAssembly)
	facts.AddIf(!event.InAssembly && !s.Contract.Version.Wraps() && v.Op != flow.Narrow && v.Op != flow.ShiftLeft, inUnchecked)
	facts.AddIf(event.Region.Loop != nil, segment.InLoop)
	facts.AddIf(event.Frame.Function.Decl.Mutability == solparser.Pure, inPureFunction)
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)

	operands := [2]*flow.Value{v.Args[0], v.Args[len(v.Args)-1]}
	var described [2]segment.Facts
	for i, operand := range operands {
		if described[i] = s.Control(operand); !bounded && !described[i].Has(segment.IsConstant) {
			described[i] = described[i].With(sizeFacts(operand, v, known, amounts))
		}
		facts.AddIf(described[i].Has(freeInput), hasFreeInput)
	}
	facts.AddIf(!bounded && v.Op == flow.Sub && amounts.withinTotal(v), balanceWithinTotal)
	facts.AddIf(facts.Has(hasFreeInput) && v.Uses&flow.Charged == 0 && v.Params&^amounts.spent == 0, inputIsSpentElsewhere)
	facts.AddIf(!bounded && facts.Has(segment.OpenToUsers) && s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
	// `a + b` and `b + a` are one thing: the part that the caller gives goes last.
	if (v.Op == flow.Add || v.Op == flow.Mul) && operands[0].Origin&flow.FromInput != 0 && operands[1].Origin&flow.FromInput == 0 {
		operands[0], operands[1], described[0], described[1] = operands[1], operands[0], described[1], described[0]
	}
	if len(v.Args) == 2 {
		s.Push(segment.OpWords[operands[0].Bare().Op], described[0], operands[0].Where)
	}
	s.PushSink(segment.OpWords[v.Op], facts, event.Where)
	s.Push(segment.OpWords[operands[1].Bare().Op], described[1], operands[1].Where)
	s.PushUses(v, flow.Stored|flow.Paid|flow.Passed|flow.Checked|flow.Decides|flow.Charged)
	s.Finish(event.Where, func(e *segment.Explanation) { explain(e, event) })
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
	following := s.Trace.Events[event.Index+1:]
	for _, later := range following[:min(len(following), segment.LookAhead)] {
		if later.Kind == flow.Check && event.Precedes(later) {
			known.learn(later.Value, true, 4)
		}
	}
	return known
}

func wrapFacts(v *flow.Value, known *bounds) (facts segment.Facts) {
	facts.AddIf(v.Width() < 256, narrowType)
	facts.AddIf(v.Width() < 64, tinyType)
	facts.AddIf(v.Type.Signed, signed)
	switch operand := v.Args[0]; {
	case v.Op == flow.Sub && !v.Type.Signed:
		holds := known.proves(operand, v.Args[1])
		facts.AddIf(holds, coveredByCheck)
		facts.AddIf(!holds && known.proves(v.Args[1], operand), checkIsReversed)
	case v.Op == flow.Narrow:
		facts.AddIf(operand.Type.Signed != v.Type.Signed, changesSign)
		facts.AddIf(operand.Width() > v.Width(), truncates)
		room := v.Width()
		if v.Type.Signed {
			room--
		}
		fitting := known.ceiling(operand) <= room
		if operand.Type.Signed && !v.Type.Signed {
			fitting = operand.Width() <= v.Width() && known.notNegative(operand)
		}
		facts.AddIf(fitting, fits)
	default:
		facts.AddIf(flow.ResultBits(v, known.ceiling) <= v.Width(), fits)
	}
	return facts
}
