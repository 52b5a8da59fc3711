package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/flow"
)

// elsewhere adds what the contract's other functions could do while a late effect is pending.
func (s *slicer) elsewhere(w *window, late *effect) {
	var rivals []*flow.Trace
	if late.facts.Has(balanceDifference) {
		rivals = s.contract.Depositors()
	}
	if late.event.Kind == flow.Write {
		usage := s.contract.UsageOf(late.event.Target.Slot)
		late.facts.addIf(usage.Changers&(flow.Checked|flow.Decides|flow.Paid|flow.Passed|flow.Called|flow.DecidesPayment) == 0 && !late.facts.Has(readBefore), statistic)
		for _, view := range usage.PriceViews {
			if s.unlocked(w, view) && s.seesHalf(w, view) {
				late.facts.Add(pricedByView)
				late.view = view.Entry.Decl.Name
				break
			}
		}
		if late.facts.Has(readBefore) {
			rivals = append(rivals[:len(rivals):len(rivals)], usage.OpenWriters...)
		}
	}
	if !slices.ContainsFunc(w.locks, func(lock flow.Lock) bool { return lock.Checked }) {
		return
	}
	for _, rival := range rivals {
		if rival != s.trace && s.unlocked(w, rival) {
			late.facts.Add(unlockedSibling)
			late.sibling = rival.Entry.Decl.Name
			return
		}
	}
}

// unlocked reports whether trace can run while the window's locks are held.
func (s *slicer) unlocked(w *window, trace *flow.Trace) bool {
	return !slices.ContainsFunc(w.locks, func(lock flow.Lock) bool { return lock.Checked && s.contract.Tests(trace, lock.Slot) })
}

// seesHalf reports whether a view's ratio also rests on something that has changed by the time of the call.
func (s *slicer) seesHalf(w *window, view *flow.Trace) bool {
	return slices.ContainsFunc(view.Ratio(), func(v *flow.Value) bool {
		if v.Op != flow.Load {
			return w.call.Pays()
		}
		return slices.ContainsFunc(w.changed, v.Slot.Overlaps)
	})
}
