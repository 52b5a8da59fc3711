package reentrancy

import (
	"iter"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// readingsLike gives the readings, among w.stale or w.fresh, of all that has the key of a state.
func (w *window) readingsLike(all *readings, s state) []reading {
	if s.readSet()&w.gathered == 0 {
		// The questions about the changes before the call come together, if they come at all.
		w.gatherReadings(s.readSet() | readSetOf(w.made))
	}
	return all.like(s)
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
	w.gatherStale(sought)
	w.gatherFresh(sought)
}

func (w *window) gatherStale(sought flow.ReadSet) {
	stale := collector{w.Contract, w.stale, sought, func(v *flow.Value) bool { return v.ReadBefore(w.call) }}
	walk := w.shared.cover(w, sought)
	addShared := func(wantedFor purpose) {
		w.Spend(len(w.shared.uses[wantedFor]))
		for _, found := range w.shared.uses[wantedFor] {
			if found.walks&walk != 0 {
				stale.add(found, wantedFor)
			}
		}
	}
	addShared(forCheck)
	stale.collect(forBranch, (*reader).readAssumptions, w.call)
	addShared(forPayout)
	// The call gets a walk of its own, since change that is returned falls as what is bought rises.
	if w.relayed && !w.call.Known.CallsPayee {
		stale.collect(forPayout, (*reader).readRelayedGain, w.call)
	} else {
		stale.collect(forPayout, (*reader).readGain, w.call)
	}
	stale.collect(forCall, (*reader).readArguments, w.call)
	addShared(forEffect)
	addShared(forID)
}

func (w *window) gatherFresh(sought flow.ReadSet) {
	fresh := collector{w.Contract, w.fresh, sought, w.isFresh}
	tests := newReader(w.Contract, sought, func(found use) { fresh.add(found, forCheck) })
	tests.since = w.freshFrom()
	tests.readEach(func(r *reader, event *flow.Event) {
		if event.Kind == flow.Check || event.Kind == flow.Branch && event.Index < w.call.Index {
			r.read(event.Value, more)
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
func (w *window) readingsOf(all *readings, made change) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		like := w.readingsLike(all, made.state)
		for i := range like {
			if w.samePlace(&like[i], &made) && !yield(like[i]) {
				return
			}
		}
	}
}

func (w *window) samePlace(read *reading, made *change) bool {
	switch made.home {
	case inStorage:
		return read.slot.Overlaps(made.slot) && sameKeys(read.value.Args, made.event.Target.Args)
	case elsewhere:
		return w.changesAnswer(made.event, read.value.Event)
	}
	return true
}
