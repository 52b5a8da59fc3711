package reentrancy

import (
	"iter"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// readingsLike gives the readings, among w.stale or w.fresh, of all that has the key of a state.
func (w *window) readingsLike(all readings, s state) []reading {
	if s.readSet()&w.gathered == 0 {
		// The questions about the changes before the call come together, if they come at all.
		w.gatherReadings(s.readSet() | readSetOf(w.made))
	}
	return all[s.key()]
}

func readSetOf(changes []change) (set flow.ReadSet) {
	for _, made := range changes {
		set |= made.readSet()
	}
	return set
}

// gatherReadings adds to stale and fresh the readings of some state, unless they are there. No other walk may run meanwhile.
func (w *window) gatherReadings(sought flow.ReadSet) {
	sought &^= w.gathered
	if sought == 0 {
		return
	}
	w.gathered |= sought
	if old := sought & readUpTo(w.Contract, w.trace, w.call); old != 0 {
		w.gatherStale(old)
	}
	w.gatherFresh(sought)
}

var readSetsOfTrace analysis.Cache[*flow.Trace, []flow.ReadSet]

// readUpTo gives the state that a trace has read by the time of an event.
func readUpTo(c *analysis.Contract, trace *flow.Trace, event *flow.Event) flow.ReadSet {
	return readSetsOfTrace.Get(c, trace, func() []flow.ReadSet {
		c.Spend(len(trace.Values) / 2)
		sets := make([]flow.ReadSet, len(trace.Events)+1)
		for _, v := range trace.Values {
			if v.Op == flow.Load || v.Op == flow.Balance || v.Op == flow.Result {
				sets[v.At] |= v.Reads
			}
		}
		for i := 1; i < len(sets); i++ {
			sets[i] |= sets[i-1]
		}
		return sets
	})[event.Index]
}

func (w *window) gatherStale(sought flow.ReadSet) {
	stale, call := collector{Contract: w.Contract, into: w.stale, sought: sought}, []*flow.Event{w.call}
	isStale := func(v *flow.Value) bool { return v.ReadBefore(w.call) }

	checks := stale.reader(forCheck, isStale)
	stale.each(func(event *flow.Event) {
		if event.Kind == flow.Check {
			checks.read(event.Value, more)
		}
	}, w.before, w.after)
	stale.reader(forBranch, isStale).readAssumptions(w.call.Given, nil)
	gains := stale.reader(forPayout, isStale)
	stale.each(gains.readGain, w.before, w.after)
	// The call gets a walk of its own, since change that is returned falls as what is bought rises.
	gains = stale.reader(forPayout, isStale)
	stale.each(gains.readGain, call)
	if w.relayed && !w.call.Known.CallsPayee {
		stale.each(gains.readAmounts, call)
	}
	stale.each(stale.reader(forCall, isStale).readArguments, call)

	feedsAnother := func(v *flow.Value) bool {
		event := stale.event
		updatesItself := event.Kind == flow.Write && v.Op == flow.Load && v.Slot.Variable() == event.Target.Slot.Variable() &&
			sameKeys(v.Args, event.Target.Args)
		return isStale(v) && !updatesItself
	}
	stale.each(stale.reader(forEffect, feedsAnother).readEffect, w.before, w.after)
	stale.each(stale.reader(forID, isStale).readKeys, w.before, w.after)
}

func (w *window) gatherFresh(sought flow.ReadSet) {
	fresh := collector{Contract: w.Contract, into: w.fresh, sought: sought}
	tests := fresh.reader(forCheck, w.isFresh)
	tests.since = w.freshFrom()
	fresh.each(func(event *flow.Event) {
		if event.Kind == flow.Check || event.Kind == flow.Branch && event.Index < w.call.Index {
			tests.read(event.Value, more)
		}
	}, w.after)
}

// isFresh reports whether v is worked out again after the call, if only in the next round of a loop.
func (w *window) isFresh(v *flow.Value) bool { return v.At >= w.freshFrom() }

// freshFrom is the least At of a fresh value.
func (w *window) freshFrom() int32 {
	if loop := w.call.Region.Loop; loop != nil {
		return loop.Start + 1
	}
	return w.call.Index + 1
}

// readingsOf yields the readings of the very place that a change makes.
func (w *window) readingsOf(all readings, made change) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		for _, read := range w.readingsLike(all, made.state) {
			if read.overlaps(made.state) && w.samePlace(read, made) && !yield(read) {
				return
			}
		}
	}
}

func (w *window) samePlace(read reading, made change) bool {
	switch made.home {
	case inStorage:
		return sameKeys(read.value.Args, made.keys())
	case elsewhere:
		return w.changesAnswer(made.event, read.value.Event)
	}
	return true
}
