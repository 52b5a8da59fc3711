package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// window is what a trace does on either side of an external call.
type window struct {
	call        *flow.Event
	locks       []analysis.Lock
	early, late []effect

	checked, decided, funded, fed, checkedAfter reads
	written                                     map[*flow.Slot]bool // whole variables, anywhere in the trace
	writtenBefore                               map[uint64]bool
	changed                                     []*flow.Slot // before the call
	// askedBefore holds the contracts whose answers were checked before the call.
	askedBefore map[uint64]bool
}

// sharesLoop reports whether event can run again, in a later round, after call.
func sharesLoop(call, event *flow.Event) bool {
	for loop := call.Region.Loop; loop != nil; loop = loop.Parent.Loop {
		if event.Index >= loop.Start && event.Index < loop.End {
			return true
		}
	}
	return false
}

// windowAround returns nil if nothing that bears on the contract's state follows the call.
func (s *slicer) windowAround(call *flow.Event) *window {
	before, after := s.before[:0], s.after[:0]
	acts := false
	for event := range s.Trace.Around(call) {
		switch {
		case call.Precedes(event):
			after, acts = append(after, event), acts || event.Kind != flow.Branch && event.Kind != flow.Return
		case event.Precedes(call):
			if before = append(before, event); sharesLoop(call, event) {
				after, acts = append(after, event), true
			}
		}
	}
	s.Contract.Spend(len(before) + len(after))
	if s.before, s.after = before, after; !acts {
		return nil
	}
	s.Contract.Spend(20 * (len(before) + len(after)))
	s.Contract.Survey()
	w := &window{
		call: call, locks: s.Contract.LocksAround(s.Trace, call),
		written: map[*flow.Slot]bool{}, writtenBefore: map[uint64]bool{}, askedBefore: map[uint64]bool{},
	}
	s.gatherReads(w, before, after)
	for _, event := range before {
		if event.Kind != flow.Write || s.Contract.IsLock(s.Trace, event.Target.Slot) {
			continue
		}
		w.writtenBefore[event.Target.Key] = true
		w.changed = append(w.changed, event.Target.Slot)
		if early := w.relate(event); early.facts.Has(checkedBefore) || early.facts.Has(decidedTheCall) || early.facts.Has(fundedTheCall) {
			early.word, early.facts = wordEarlyWrite, segment.KeyFacts(event.Target)
			w.early = append(w.early, early)
		}
	}
	for _, event := range after {
		if late, matters := s.lateEffect(w, event); matters {
			s.elsewhere(w, &late)
			w.late = append(w.late, late)
		}
	}
	if len(w.late) == 0 {
		return nil
	}
	return w
}

func (s *slicer) gatherReads(w *window, before, after []*flow.Event) {
	call := w.call
	walk := s.Contract.NewWalk()
	for _, event := range before {
		switch {
		case event.Kind == flow.Write:
			w.written[event.Target.Slot.Variable()] = true
		case event.Kind == flow.Check, event.Kind == flow.Branch && event.Exits():
			walk.From(event.Value, func(v *flow.Value) bool {
				switch v.Op {
				case flow.Load:
					w.checked.add(v, event)
				case flow.Result:
					w.askedBefore[v.Event.Target.Key] = w.askedBefore[v.Event.Target.Key] || v.Event.DeclaredView
				}
				return true
			})
		}
	}
	walk = s.Contract.NewWalk()
	for assumption := range call.Given.Recent {
		if !assumption.Joined {
			walk.Loads(assumption.Cond, func(load *flow.Value) { w.decided.add(load, nil) })
		}
	}
	walk = s.Contract.NewWalk()
	fund := func(load *flow.Value) { w.funded.add(load, nil) }
	walk.Loads(call.Value, fund)
	for _, arg := range call.Args {
		walk.Loads(arg, fund)
	}
	walk = s.Contract.NewWalk()
	for _, events := range [...][]*flow.Event{before, after} {
		for _, event := range events {
			feed := func(load *flow.Value) {
				if !w.fresh(load) && (event.Kind != flow.Write || load.Slot.Variable() != event.Target.Slot.Variable()) {
					w.fed.add(load, nil)
				}
			}
			if event.Kind == flow.Write || event.Pays() {
				walk.Loads(event.Value, feed)
				for _, arg := range event.Args {
					walk.Loads(arg, feed)
				}
			}
		}
	}
	walk = s.Contract.NewWalk()
	for _, event := range after {
		switch event.Kind {
		case flow.Write:
			w.written[event.Target.Slot.Variable()] = true
		case flow.Check:
			walk.Loads(event.Value, func(load *flow.Value) {
				if w.fresh(load) {
					w.checkedAfter.add(load, event)
				}
			})
		}
	}
}

// fresh reports whether v is worked out again after the call.
func (w *window) fresh(v *flow.Value) bool {
	loop := w.call.Region.Loop
	return v.At > w.call.Index || loop != nil && v.At > loop.Start
}
