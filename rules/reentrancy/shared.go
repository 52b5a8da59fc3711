package reentrancy

import (
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// sharedUses holds what the events around several calls of one trace rely on. Their windows have most events in common,
// so each call gets one of a reader's walks, and the values are read once for all of them.
type sharedUses struct {
	calls  []*flow.Event
	sought flow.ReadSet
	uses   [purposeCount]useList
	// nextRound holds the uses by the branches that lead to a call in a loop, which its next round must get past.
	nextRound useList
	// walksAt gives, by the index of an event, the walks of the calls that share a path with it.
	// For a branch they are those to which it leads in a loop.
	walksAt []flow.WalkSet
	// events are those for which walksAt is not empty.
	events []*flow.Event
}

// cover sees to it that the uses of some state around a window's call are held, and gives the walk of that call.
func (s *sharedUses) cover(w *window, sought flow.ReadSet) flow.WalkSet {
	if !slices.Contains(s.calls, w.call) {
		s.beginAt(w)
	}
	switch {
	case s.sought == 0:
		s.read(w, sought|readSetOf(w.changes))
	case sought&^s.sought != 0:
		s.read(w, flow.ReadsAnything&^s.sought)
	}
	return 1 << slices.Index(s.calls, w.call)
}

// beginAt gives out the walks, to the window's call and to those that follow it.
func (s *sharedUses) beginAt(w *window) {
	s.calls, s.events, s.sought = s.calls[:0], s.events[:0], 0
	s.nextRound.reset()
	for i := range s.uses {
		s.uses[i].reset()
	}
	s.walksAt = append(s.walksAt[:0], make([]flow.WalkSet, len(w.trace.Events))...)
	for _, call := range w.trace.Events[w.call.Index:] {
		if len(s.calls) == flow.MostWalks {
			break
		}
		if !leavesContract(call) {
			continue
		}
		for event := range w.trace.Around(call) {
			if bearsOnCall(event, call) {
				s.walksAt[event.Index] |= 1 << len(s.calls)
			}
		}
		s.calls = append(s.calls, call)
	}
	for index, walks := range s.walksAt {
		if walks != 0 {
			s.events = append(s.events, w.trace.Events[index])
		}
	}
	w.Spend(len(s.walksAt)/8 + len(s.calls)*min(len(s.events), len(w.before)+len(w.after)))
}

func bearsOnCall(event, call *flow.Event) bool {
	if event.Kind == flow.Branch {
		return sharesLoop(call, event) && event.Precedes(call)
	}
	return analysis.Together(event, call)
}

// read adds the uses of state that has not been sought yet.
func (s *sharedUses) read(w *window, sought flow.ReadSet) {
	s.sought |= sought
	readInto := func(uses *useList, since int32, read func(*reader, *flow.Event)) {
		isForEffect := uses == &s.uses[forEffect]
		all := newSharedReader(w.Contract, sought, func(found use) {
			if kept, ok := stateRead(found.value); ok && kept.readSet()&sought != 0 && (!isForEffect || !found.updatesItself()) {
				uses.add(found, kept)
			}
		})
		all.since, all.changes = since, w.changes
		all.readEach(func(r *reader, event *flow.Event) {
			r.current = s.walksAt[event.Index]
			read(r, event)
		}, s.events)
	}
	readInto(&s.uses[forCheck], 0, (*reader).readCheck)
	readInto(&s.uses[forPayout], 0, (*reader).readGain)
	readInto(&s.uses[forEffect], 0, (*reader).readEffect)
	readInto(&s.uses[forID], 0, (*reader).readKeys)
	if since, inLoop := s.freshInLoopsFrom(); inLoop {
		readInto(&s.nextRound, since, (*reader).readBranch)
	}
}

// freshInLoopsFrom is the least freshFrom of the calls that are made in a loop.
func (s *sharedUses) freshInLoopsFrom() (since int32, inLoop bool) {
	since = math.MaxInt32
	for _, call := range s.calls {
		if call.Region.Loop != nil {
			since, inLoop = min(since, freshFrom(call)), true
		}
	}
	return since, inLoop
}

// updatesItself matches a reading of a place that goes into a write of the same record.
func (u use) updatesItself() bool {
	written := u.event.Target
	return u.event.Kind == flow.Write && u.value.Op == flow.Load && u.value.Slot.Variable() == written.Slot.Variable() &&
		sameKeys(u.value.Args, written.Args)
}
