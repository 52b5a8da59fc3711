package doublecredit

import (
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// valueSubject marks the findings that other scanners' checks for msg.value in a loop are about.
const valueSubject = "msg.value"

var wordValueInLoop = segment.NewWord("msg.value-in-loop")

// Facts about a use of all of msg.value in each turn of a loop.
var (
	valueProvesPayment = segment.NewFact("value-proves-payment", "Each turn checks its own price against msg.value.")
	valueCredited      = segment.NewFact("value-credited", "Each turn adds msg.value to a record.")
	valueForwarded     = segment.NewFact("value-forwarded", "Each turn sends msg.value on.")
	totalCompared      = segment.NewFact("total-compared", "Another test or subtraction sets msg.value against a sum or a count.")
	holdsForUsers      = segment.NewFact("keeps-records-for-users",
		"Users can change the contract's state, so it is more than a relay that holds nothing.")
	holdsEther  = segment.NewFact("keeps-ether", "Some function takes ether and sends none on, so the contract holds ether between calls.")
	leavesLoop  = segment.NewFact("leaves-loop", "It happens in one given turn only, or the loop ends in that turn.")
	turnsChosen = segment.NewFact("turns-chosen", "The caller chooses how often the loop turns.")
)

func (s slicer) sliceValueInLoops() {
	if !s.Trace.Entry.Payable() {
		return
	}
	comparisons := sync.OnceValue(func() (facts segment.Facts) {
		for _, op := range [...]flow.Op{flow.Equal, flow.Less, flow.Sub} {
			for _, v := range s.ValuesOf(op) {
				facts.AddIf(comparesTotal(v), totalCompared)
				facts.AddIf(comparesEntries(v), listRechecked)
			}
		}
		return facts
	})
	for _, event := range s.Trace.Events {
		if event.Value == nil || event.Value.Origin&flow.FromMsgValue == 0 || event.Region.Loop == nil || event.Reverts || event.Replayed {
			continue
		}
		facts := valueUse(event)
		if facts.Empty() || facts.Has(valueCredited) && !s.isSpendable(event) {
			continue
		}
		facts = facts.With(comparisons())
		facts.AddIf(endsLoop(event) || needsOneTurn(event), leavesLoop)
		turns := s.loopCondition(event.Region.Loop)
		facts.AddIf(turns.Origin&flow.FromInput != 0, turnsChosen)
		facts.AddIf(facts.Has(valueProvesPayment) && s.pricesAllTurns(event.Value, turns), totalCompared)
		facts.AddIf(facts.Has(valueProvesPayment) && isForOneEntry(event) && s.marksEachEntry(event.Region.Loop), listRechecked)
		facts.AddIf(s.Contract.KeepsAccounts(), holdsForUsers)
		facts.AddIf(s.keepsEther(), holdsEther)
		s.pushOnlySink(wordValueInLoop, facts, event)
		site := segment.OutsideLibraries(event.Where)
		s.Finish(site, func(e *segment.Explanation) { s.explainValueInLoop(e, site) })
	}
}

// pricesAllTurns matches a check whose price is a multiple of the number that ends the loop.
func (s slicer) pricesAllTurns(check, loopCondition *flow.Value) bool {
	test := analysis.Unnegated(loopCondition)
	if test.Op != flow.Less {
		return false
	}
	isBound := func(v *flow.Value) bool {
		return v.Op == flow.Param && (sameKey(v, test.Args[0]) || sameKey(v, test.Args[1]))
	}
	return s.dependsOn(check, func(v *flow.Value) bool { return v.Op == flow.Mul && market.HasFactor(v, isBound) })
}

// isForOneEntry matches an event that happens only for one given entry of a list, such as the address that stands for ether.
func isForOneEntry(event *flow.Event) bool {
	for side, other := range event.Given.Equalities {
		if isEntry(side.Bare()) && other.Influence&flow.FromLoop == 0 {
			return true
		}
	}
	return false
}

var keepersOfEther analysis.Cache[struct{}, bool]

// keepsEther leaves out a bare receive function, which routers have only for unwrapping and refunds.
func (s slicer) keepsEther() bool {
	sendsOn := func(event *flow.Event) bool {
		return event.Kind == flow.Call && event.Value != nil && event.Value.Origin&(flow.FromMsgValue|flow.FromInput|flow.FromBalance) != 0
	}
	return keepersOfEther.Get(s.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
			if !trace.Entry.Payable() {
				return false
			}
			s.Contract.Spend(len(trace.Events))
			if slices.ContainsFunc(trace.Events, sendsOn) {
				return false
			}
			s.Contract.Spend(len(trace.Values))
			trace.FindUses()
			return slices.ContainsFunc(trace.Values, usesEther)
		})
	})
}

// takesEther reports whether the ether that is sent is stored, passed on or required. A branch that only logs it takes nothing.
func (s slicer) takesEther() bool {
	const idle = flow.Logged | flow.Compared | flow.Decides
	isTaken := func(v *flow.Value) bool { return v.Op == flow.MsgValue && v.Uses&^idle != 0 }
	return s.Trace.Entry.Payable() && slices.ContainsFunc(s.Values(), isTaken)
}

// usesEther matches msg.value where it is more than logged.
func usesEther(v *flow.Value) bool { return v.Op == flow.MsgValue && v.Uses&^flow.Logged != 0 }

func valueUse(event *flow.Event) (facts segment.Facts) {
	switch event.Kind {
	case flow.Call:
		facts.AddIf(event.Value.Bare().Op != flow.Div && isWholeValue(event.Value, 4), valueForwarded)
	case flow.Write:
		adjustment, adjusts := analysis.AdjustmentOf(event)
		facts.AddIf(adjusts && adjustment.Increase && isWholeValue(adjustment.Amount, 4), valueCredited)
	case flow.Check:
		facts.AddIf(provesPayment(event.Value), valueProvesPayment)
	}
	return facts
}

// isWholeValue matches msg.value, perhaps less a fee or at a rate, so long as it is the same in every turn and is not shared out.
func isWholeValue(v *flow.Value, depth int) bool {
	v = v.Bare()
	switch {
	case v.Op == flow.MsgValue:
		return true
	case depth == 0 || v.Origin&flow.FromMsgValue == 0:
		return false
	case v.Op == flow.Choice && picksOneTurn(v.Args[0].Bare()): // only the arm of all the other turns is repeated
		return isWholeValue(v.Args[2], depth-1)
	case v.Op == flow.Choice && picksOneTurn(analysis.Unnegated(v.Args[0])):
		return isWholeValue(v.Args[1], depth-1)
	case v.Op == flow.Choice:
		return isWholeValue(v.Args[1], depth-1) || isWholeValue(v.Args[2], depth-1)
	case v.Op == flow.Sub, v.Op == flow.Mul, v.Op == flow.Div:
		return v.Args[1].Influence&(flow.FromLoop|flow.FromInput) == 0 && !isCount(v.Args[1]) && isWholeValue(v.Args[0], depth-1)
	}
	return false
}

func isCount(v *flow.Value) bool {
	v = v.Bare()
	return v.Op == flow.Length || v.Op == flow.Load && v.Slot.Name == "length"
}

// provesPayment matches `msg.value == price` and `msg.value >= price`.
func provesPayment(cond *flow.Value) bool {
	cond = cond.Bare()
	isPrice := func(v *flow.Value) bool { return !v.Is(0) && v.Origin&flow.FromMsgValue == 0 }
	if cond.Op == flow.Equal {
		x, y := cond.Args[0], cond.Args[1]
		return isWholeValue(x, 2) && isPrice(y) || isWholeValue(y, 2) && isPrice(x)
	}
	if cond.Op == flow.Not && cond.Args[0].Bare().Op == flow.Less {
		sides := cond.Args[0].Bare().Args
		return isWholeValue(sides[0], 2) && isPrice(sides[1])
	}
	return false
}

func comparesTotal(v *flow.Value) bool {
	setsAgainst := v.Op == flow.Equal || v.Op == flow.Less || v.Op == flow.Sub
	return setsAgainst && v.Origin&flow.FromMsgValue != 0 && (isTotal(v.Args[0], 4) || isTotal(v.Args[1], 4) || checksWhatIsLeft(v))
}

// checksWhatIsLeft matches a check of the contract's ether against what it held before the call, which bounds what all the turns spend.
func checksWhatIsLeft(v *flow.Value) bool {
	return v.Uses&flow.Checked != 0 && v.Op != flow.Sub && v.Args[0].Origin&v.Args[1].Origin&flow.FromBalance != 0
}

// isTotal matches what a loop adds up, or a multiple of a count.
func isTotal(v *flow.Value, depth int) bool {
	v = v.Bare()
	if v.Op == flow.Varying || isCount(v) {
		return true
	}
	return depth > 0 && slices.ContainsFunc(v.Content(), func(part *flow.Value) bool { return isTotal(part, depth-1) })
}

func endsLoop(event *flow.Event) bool {
	loop := event.Region.Loop
	for region := event.Region; region != loop; region = region.Parent {
		if region.Leaves != nil && region.Leaves.Loop != loop {
			return true
		}
	}
	return false
}

func isCounter(v *flow.Value) bool { return v.Bare().Op == flow.Counter }

// picksOneTurn matches a test such as `i == 0`.
func picksOneTurn(cond *flow.Value) bool {
	return cond.Op == flow.Equal && slices.ContainsFunc(cond.Args, isCounter)
}

// needsOneTurn matches an event under a test such as `i == 0`, or of a local flag that an earlier turn sets.
func needsOneTurn(event *flow.Event) bool {
	for assumption := range event.Given.Recent {
		cond := assumption.Cond
		isZero := !assumption.Holds && isCounter(cond)
		isUnsetFlag := !assumption.Holds && cond.Op == flow.Varying && cond.Type.Kind == resolve.Bool
		if isZero || isUnsetFlag || assumption.Holds && picksOneTurn(cond) {
			return true
		}
	}
	return false
}

// loopCondition gives the test that the loop makes before each turn.
func (s slicer) loopCondition(loop *flow.Region) *flow.Value {
	events := s.Trace.Events[loop.Start:loop.End]
	s.Contract.Spend(len(events))
	if at := slices.IndexFunc(events, func(event *flow.Event) bool { return event.Region == loop && event.Then != nil }); at >= 0 {
		return events[at].Value
	}
	return &flow.Value{}
}
