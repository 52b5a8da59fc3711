package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// lockFacts finds the locks that are set during the call, and says whether one of them holds.
func (s *slicer) lockFacts(w *window) (facts segment.Facts) {
	w.locks = s.Contract.LocksAround(s.Trace, w.call)
	for i := range w.locks {
		lock := &w.locks[i]
		lock.Checked = lock.Checked && !s.anyoneResets(lock.Slot)
		if lock.Checked && w.sidesteps(*lock) {
			lock.Checked, w.recordLocks = false, append(w.recordLocks, writeChange(lock.Set))
		}
		facts.AddIf(lock.Checked, lockHeld)
		facts.AddIf(lock.Skips, flagSkipsCall)
		facts.AddIf(!lock.Checked && !lock.Skips, flagSetUnchecked)
	}
	if !facts.Has(lockHeld) {
		w.remoteLock = w.bracketingModifier()
		facts.AddIf(w.remoteLock != nil, lockedElsewhere)
	}
	return facts
}

// bracketingModifier finds a modifier that tells one fixed contract something on each side of the call, and the same whoever
// calls. That is how the contracts of a protocol share a lock.
func (w *window) bracketingModifier() *resolve.Function {
	for _, closing := range w.after {
		modifier := modifierOfSignal(closing)
		if modifier == nil {
			continue
		}
		opens := func(event *flow.Event) bool {
			return event.Index < closing.Index && modifierOfSignal(event) == modifier && event.Target.Key == closing.Target.Key
		}
		if slices.ContainsFunc(w.before, opens) {
			return modifier.Function
		}
	}
	return nil
}

// modifierOfSignal gives the modifier, if any, in which event calls a fixed contract with fixed arguments to change its state.
func modifierOfSignal(event *flow.Event) *flow.Frame {
	if event.Kind != flow.Call || !changesItsTarget(event) || !isSetting(event.Target) || !hasFixedArguments(event) {
		return nil
	}
	frame := event.Frame
	for frame != nil && frame.Function.Decl.Kind != solparser.Modifier {
		frame = frame.Caller.Frame
	}
	return frame
}

// sidesteps reports whether a nested call can take a lock under another key, and still name the record that is pending.
func (w *window) sidesteps(lock analysis.Lock) bool {
	return slices.ContainsFunc(w.pending, func(pending change) bool {
		isNamed := pending.home == inStorage && pending.event.Target.KeyedBy(flow.FromInput)
		return isNamed && !w.bindsTo(writeChange(lock.Set), pending)
	})
}

// anyoneResets reports whether some open function writes a lock's slot without checking the lock.
func (s *slicer) anyoneResets(lock *flow.Slot) bool {
	c := s.Contract
	return resetLocks.Get(c, lock, func() bool {
		for write := range c.Writes(lock) {
			setsUpWholeStruct := write.Value.Slot != lock
			guarded := c.RunsOnce(write.Trace) || write.Trace.MissingModifier || c.AuthorityAt(write.Trace, write.Event.Given).Privileged()
			if !setsUpWholeStruct && !guarded && !c.Heeds(write.Trace, lock) && !c.IsLock(write.Trace, lock) {
				return true
			}
		}
		return false
	})
}

var resetLocks analysis.Cache[*flow.Slot, bool]

// lockedOut reports whether trace refuses to run while the window's locks are held.
func (w *window) lockedOut(trace *flow.Trace) bool {
	w.Spend(3 + len(w.locks))
	if w.remoteLock != nil {
		w.Spend(len(trace.Events))
		takesIt := func(event *flow.Event) bool {
			modifier := modifierOfSignal(event)
			return modifier != nil && modifier.Function == w.remoteLock
		}
		if slices.ContainsFunc(trace.Events, takesIt) {
			return true
		}
	}
	return slices.ContainsFunc(w.locks, func(lock analysis.Lock) bool { return lock.Checked && w.Heeds(trace, lock.Slot) })
}
