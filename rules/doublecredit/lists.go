package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// readLateCall matches ids that another contract vouches for one by one, and is told to mark only after the loop.
func (s slicer) readLateCall(c *claim) {
	if c.record.Op != flow.Result || listIndex(c.record) == nil || c.event.Region.Loop != nil {
		return
	}
	isList := func(arg *flow.Value) bool { return arg.Type.Kind == resolve.Array && arg.Params&c.record.Params != 0 }
	marks := filter.Where(s.Trace.Events, maySpend)
	if len(marks) != 1 || marks[0].Region.Loop != nil || !slices.ContainsFunc(marks[0].Arguments, isList) {
		return
	}
	if answers := refusals.Of(s.Contract, marks[0], checksInLoop); len(answers) > 0 {
		c.lateMark = marks[0]
		c.facts.AddIf(slices.Contains(answers, true) || slices.ContainsFunc(s.Values(), comparesEntries), listRechecked)
	}
}

var refusals analysis.Summary[bool]

// checksInLoop reports whether a function tests what it holds under each entry of a list.
func checksInLoop(_ *analysis.Contract, trace *flow.Trace) bool {
	trace.FindUses()
	return slices.ContainsFunc(trace.Values, func(v *flow.Value) bool {
		return v.Op == flow.Load && v.Uses&flow.Checked != 0 && listIndex(v) != nil
	})
}

// listIndex gives the loop counter by which a key or an argument of place is picked from a list of the caller's, or nil.
func listIndex(place *flow.Value) *flow.Value {
	for _, key := range place.Args {
		if key = key.Bare(); isEntry(key) {
			return key.Args[1].Bare()
		}
	}
	return nil
}

// isEntry matches `list[i]`, where the caller gives the list and a loop counts i.
func isEntry(v *flow.Value) bool {
	return v.Op == flow.Part && len(v.Args) == 2 && v.Origin&flow.FromInput != 0 && isCounter(v.Args[1])
}

func isListed(place *flow.Value) bool { return listIndex(place) != nil }

func inLaterLoop(write *flow.Event, read *flow.Value) bool {
	marked, summed := listIndex(write.Target), listIndex(read)
	return marked != nil && summed != nil && marked != summed && read.ReadBefore(write)
}

func (s slicer) rechecksList(mark *flow.Event) bool {
	return slices.ContainsFunc(s.Values(), func(v *flow.Value) bool {
		isMark := v.Op == flow.Load && v.Slot.Overlaps(mark.Target.Slot) && listIndex(v) == listIndex(mark.Target)
		return isMark && v.Uses&(flow.Checked|flow.Decides) != 0 || comparesEntries(v)
	})
}

// comparesEntries matches a check of one entry of the caller's list against another.
func comparesEntries(v *flow.Value) bool {
	if v.Op != flow.Less && v.Op != flow.Equal || v.Uses&flow.Checked == 0 || v.Origin&flow.FromState != 0 {
		return false
	}
	x, y := v.Args[0].Bare(), v.Args[1].Bare()
	keepsPrevious := v.Op == flow.Less && (isEntry(x) && y.Op == flow.Varying || isEntry(y) && x.Op == flow.Varying)
	return keepsPrevious || x.Params&y.Params != 0 && x.Influence&y.Influence&flow.FromLoop != 0
}

// marksEachEntry reports whether a loop refuses an entry of the caller's list that it has met before.
func (s slicer) marksEachEntry(loop *flow.Region) bool {
	events := s.Trace.Events[loop.Start:loop.End]
	s.Contract.Spend(len(events))
	return slices.ContainsFunc(events, func(write *flow.Event) bool {
		if write.Kind != flow.Write || !isListed(write.Target) || !write.Value.Is(1) {
			return false
		}
		for assumption := range write.Given.Recent {
			if mark := analysis.UnsetMark(assumption); mark != nil && mark.Key == write.Target.Key && mark.Uses&flow.Checked != 0 {
				return true
			}
		}
		return false
	})
}
