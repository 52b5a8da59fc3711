package reentrancy

import (
	"iter"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// readingsLike gives the readings, among w.stale or w.fresh, of all that has the key of a state.
func (w *window) readingsLike(all *readings, s state) []reading {
	if s.readSet()&w.gathered == 0 {
		w.gatherReadings(s.readSet())
	}
	like := all.like(s)
	w.Spend(len(like) / 4)
	return like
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
	w.walk = w.shared.cover(w, sought)
	w.gatherStale(sought)
	if !w.isShut() {
		w.gatherFresh(sought)
	}
}

// addShared adds the readings, for one purpose, of the events on either side of the call.
func (w *window) addShared(to *collector, wantedFor purpose) {
	w.addUses(to, &w.shared.uses[wantedFor], wantedFor)
}

// addUses adds those of the shared uses that the window's walk has found.
func (w *window) addUses(to *collector, uses *useList, wantedFor purpose) {
	steps := 0
	for found := range uses.of(to.sought) {
		if steps++; found.walks&w.walk != 0 {
			to.addSought(&found.use, &found.state, wantedFor)
		}
	}
	w.Spend(steps)
}

func (w *window) gatherStale(sought flow.ReadSet) {
	stale := collector{w.Contract, w.stale, sought, func(v *flow.Value) bool { return v.ReadBefore(w.call) }, w.changes}
	w.addShared(&stale, forCheck)
	stale.collect(forBranch, (*reader).readAssumptions, w.call)
	w.addShared(&stale, forPayout)
	// The call gets a walk of its own, since change that is returned falls as what is bought rises.
	if w.relayed && !w.call.Known.CallsPayee {
		stale.collect(forPayout, (*reader).readRelayedGain, w.call)
	} else {
		stale.collect(forPayout, (*reader).readGain, w.call)
	}
	stale.collect(forCall, (*reader).readArguments, w.call)
	w.addShared(&stale, forEffect)
	w.addShared(&stale, forID)
}

func (w *window) gatherFresh(sought flow.ReadSet) {
	fresh := collector{w.Contract, w.fresh, sought, w.isFresh, w.changes}
	w.addShared(&fresh, forCheck)
	if w.call.Region.Loop != nil {
		w.addUses(&fresh, &w.shared.nextRound, forCheck)
	}
}

// isFresh reports whether v is worked out again after the call, if only in the next round of a loop.
func (w *window) isFresh(v *flow.Value) bool { return v.At >= freshFrom(w.call) }

// freshFrom is the least At of a value that is fresh after a call.
func freshFrom(call *flow.Event) int32 {
	if loop := call.Region.Loop; loop != nil {
		return loop.Start + 1
	}
	return call.Index + 1
}

// readingsOf yields the readings of the very place that a change makes.
func (w *window) readingsOf(all *readings, made change) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		like := w.readingsLike(all, made.state)
		for i := range like {
			if made.home == inStorage && !like[i].slot.Overlaps(made.slot) {
				continue
			}
			if w.isOfPlace(like[i].value, made.home, made.event) && !yield(like[i]) {
				return
			}
		}
	}
}

// isOfPlace reports whether a reading of the slot, or other state, that an event changes is of the very place that it changes.
func (w *window) isOfPlace(read *flow.Value, kept home, event *flow.Event) bool {
	switch kept {
	case inStorage:
		return w.namesSameRecord(read.Args, keysOfWrite(event))
	case elsewhere:
		return w.changesAnswer(event, read.Event)
	}
	return true
}

// namesSameRecord is sameKeys, but also takes for one the caller and an address that was required to be the caller.
func (w *window) namesSameRecord(a, b []*flow.Value) bool {
	for i := range min(len(a), len(b)) {
		if !sameKey(a[i], b[i]) && !w.isCallerAndAlias(a[i], b[i]) && !w.isCallerAndAlias(b[i], a[i]) {
			return false
		}
	}
	return true
}

func (w *window) isCallerAndAlias(caller, alias *flow.Value) bool {
	if !caller.IsCaller() {
		return false
	}
	w.Spend(10)
	for side, other := range w.call.Given.Equalities {
		if side.IsCaller() && other.Bare().Key == alias.Bare().Key {
			return true
		}
	}
	return false
}
