package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// elsewhere adds what the contract's other functions could do while a late effect is pending.
func (s *slicer) elsewhere(w *window, late *effect) {
	if late.facts.Has(balanceDifference) {
		s.findSibling(w, late, s.Contract.Depositors())
	}
	if late.event.Kind != flow.Write {
		return
	}
	usage := s.Contract.UsageOf(late.event.Target.Slot)
	const deciding = flow.Checked | flow.Decides | flow.Paid | flow.Passed | flow.Called | flow.DecidesPayment
	late.facts.AddIf(usage.Changers&deciding == 0 && !late.facts.Has(readBeforeCall), decidesNothing)
	for _, view := range usage.PriceViews {
		if s.unlocked(w, view) && s.seesHalf(w, view) {
			late.facts.Add(pricedByView)
			late.view = view.Entry.Decl.Name
			break
		}
	}
	if late.facts.Has(readBeforeCall) {
		s.findSibling(w, late, usage.OpenWriters)
	}
}

// findSibling looks among rivals for one that ignores a lock which is held.
func (s *slicer) findSibling(w *window, late *effect, rivals []*flow.Trace) {
	if !slices.ContainsFunc(w.locks, func(lock analysis.Lock) bool { return lock.Checked }) {
		return
	}
	for _, rival := range rivals {
		if rival != s.Trace && s.unlocked(w, rival) {
			late.facts.Add(unlockedSibling)
			late.sibling = rival.Entry.Decl.Name
			return
		}
	}
}

// unlocked reports whether trace can run while the window's locks are held.
func (s *slicer) unlocked(w *window, trace *flow.Trace) bool {
	s.Contract.Spend(3 + len(w.locks))
	return !slices.ContainsFunc(w.locks, func(lock analysis.Lock) bool { return lock.Checked && s.Contract.Tests(trace, lock.Slot) })
}

// seesHalf reports whether a view's ratio also rests on something that has changed by the time of the call.
func (s *slicer) seesHalf(w *window, view *flow.Trace) bool {
	s.Contract.Spend(len(s.Contract.Ratio(view)) * len(w.changed))
	return slices.ContainsFunc(s.Contract.Ratio(view), func(v *flow.Value) bool {
		if v.Op != flow.Load {
			return w.call.Pays()
		}
		return slices.ContainsFunc(w.changed, v.Slot.Overlaps)
	})
}

// anyoneResets reports whether some open function writes a lock's slot without minding it.
func (s *slicer) anyoneResets(lock analysis.Lock) bool {
	writers := s.Contract.UsageOf(lock.Slot).OpenWriters
	s.Contract.Spend(len(writers))
	return slices.ContainsFunc(writers, func(writer *flow.Trace) bool {
		return !s.Contract.Tests(writer, lock.Slot) && !s.Contract.IsLock(writer, lock.Slot) && !s.Contract.RunsOnce(writer) && !writer.MissingModifier
	})
}
