package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// sharedUses holds what the events around several calls of one trace rely on. Their windows have most events in common,
// so each call gets one of a reader's walks, and the values are read once for all of them.
type sharedUses struct {
	calls  []*flow.Event
	sought flow.ReadSet
	uses   [purposeCount][]use
	// walksAt gives, by the index of an event, the walks of the calls that share a path with it.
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
		s.read(w, flow.ReadsAnything)
	}
	return 1 << slices.Index(s.calls, w.call)
}

// beginAt gives out the walks, to the window's call and to those that follow it.
func (s *sharedUses) beginAt(w *window) {
	s.calls, s.events, s.sought = s.calls[:0], s.events[:0], 0
	s.walksAt = append(s.walksAt[:0], make([]flow.WalkSet, len(w.trace.Events))...)
	for _, call := range w.trace.Events[w.call.Index:] {
		if len(s.calls) == flow.MostWalks {
			break
		}
		if !leavesContract(call) {
			continue
		}
		for event := range w.trace.Around(call) {
			if event.Kind != flow.Branch && analysis.Together(event, call) {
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

func (s *sharedUses) read(w *window, sought flow.ReadSet) {
	s.sought = sought
	readFor := func(wantedFor purpose, read func(*reader, *flow.Event)) {
		uses := &s.uses[wantedFor]
		*uses = (*uses)[:0]
		all := newReader(w.Contract, sought, func(found use) {
			if wantedFor != forEffect || !found.updatesItself() {
				*uses = append(*uses, found)
			}
		})
		all.changes = w.changes
		all.readEach(func(r *reader, event *flow.Event) {
			r.current = s.walksAt[event.Index]
			read(r, event)
		}, s.events)
	}
	readFor(forCheck, (*reader).readCheck)
	readFor(forPayout, (*reader).readGain)
	readFor(forEffect, (*reader).readEffect)
	readFor(forID, (*reader).readKeys)
}

// updatesItself matches a reading of a place that goes into a write of the same record.
func (u use) updatesItself() bool {
	written := u.event.Target
	return u.event.Kind == flow.Write && u.value.Op == flow.Load && u.value.Slot.Variable() == written.Slot.Variable() &&
		sameKeys(u.value.Args, written.Args)
}
