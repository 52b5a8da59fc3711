package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Lock is a slot that a trace sets and then puts back. It is known by what it does, not by its name.
type Lock struct {
	Slot *flow.Slot
	// Set and Release bound the events that it covers.
	Set, Release *flow.Event
	// Checked says that the trace refuses to run while the slot is set.
	Checked bool
	// Skips says that the slot only decides a branch, as a token's "in swap" flag does.
	Skips bool
}

// LocksAround lists the locks that are set while event runs.
func (c *Contract) LocksAround(trace *flow.Trace, event *flow.Event) []Lock {
	locks := c.flagsOf(trace).locks
	c.Spend(len(locks))
	var held []Lock
	for _, lock := range locks {
		if lock.Set.Precedes(event) && event.Precedes(lock.Release) {
			held = append(held, lock)
		}
	}
	return held
}

// IsLock reports whether the trace uses slot as a lock.
func (c *Contract) IsLock(trace *flow.Trace, slot *flow.Slot) bool {
	return c.flagsOf(trace).lockSlots[slot]
}

// Tests reports whether a check of the trace depends on slot.
func (c *Contract) Tests(trace *flow.Trace, slot *flow.Slot) bool {
	return c.flagsOf(trace).tested[slot]
}

// Heeds reports whether the trace tests slot, or branches on it before it does anything and then does nothing in one arm.
func (c *Contract) Heeds(trace *flow.Trace, slot *flow.Slot) bool {
	flags := c.flagsOf(trace)
	return flags.tested[slot] || slices.Contains(flags.gates, slot)
}

// flag is what findFlags has seen of one slot so far.
type flag struct {
	checked, branched, zeroChecked bool
	set                            *flow.Event
	count                          *flow.Event // the increment of a counting lock
}

// traceFlags is what one trace does with the slots that serve it as flags.
type traceFlags struct {
	tested    map[*flow.Slot]bool
	lockSlots map[*flow.Slot]bool
	locks     []Lock
	gates     []*flow.Slot // without whose leave the trace does nothing
}

func (c *Contract) flagsOf(trace *flow.Trace) *traceFlags {
	if c.flags[trace] == nil {
		c.flags[trace] = c.findFlags(trace)
	}
	return c.flags[trace]
}

func (c *Contract) findFlags(trace *flow.Trace) *traceFlags {
	found := &traceFlags{tested: map[*flow.Slot]bool{}}
	flags := map[*flow.Slot]flag{}
	checks, branches := []*flow.Value{}, []*flow.Value{}
	walk := c.NewWalk()
	for _, event := range trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Check:
			checks = checks[:0]
			walk.Loads(event.Value, func(load *flow.Value) { checks = append(checks, load) })
			for _, load := range checks {
				flags[load.Slot] = found.noteCheck(flags[load.Slot], event, load)
			}
		case event.Kind == flow.Branch:
			branches = shallowLoads(branches[:0], event.Value, 6)
			for _, load := range branches {
				state := flags[load.Slot]
				state.branched = true
				if state.set == nil && gatesEverything(trace, event) {
					state.checked, found.gates = true, append(found.gates, load.Slot)
				}
				flags[load.Slot] = state
			}
		case event.Kind == flow.Write && (!event.Target.KeyedBy(flow.FromInput) || isKeyedLock(flags[event.Target.Slot], event)):
			flags[event.Target.Slot] = found.noteWrite(flags[event.Target.Slot], event)
		}
	}
	if len(found.locks) > 0 {
		found.lockSlots = map[*flow.Slot]bool{}
	}
	for _, lock := range found.locks {
		found.lockSlots[lock.Slot] = true
	}
	return found
}

// gatesEverything reports whether one arm of a branch near the start holds all that the trace changes, or leads to it.
func gatesEverything(trace *flow.Trace, branch *flow.Event) bool {
	const nearStart = 16
	acts := func(from, to int32) bool { return slices.ContainsFunc(trace.Events[from:to], changesState) }
	if branch.Index > nearStart || acts(0, branch.Index) {
		return false
	}
	idle := func(arm *flow.Region) bool {
		resume := branch.Else.End
		if arm.Leaves != nil {
			resume = arm.Leaves.End
		}
		return !acts(arm.Start, arm.End) && !acts(resume, int32(len(trace.Events)))
	}
	return idle(branch.Then) || idle(branch.Else)
}

func changesState(event *flow.Event) bool {
	return !event.Reverts && (event.Kind == flow.Write || event.Kind == flow.Call && event.How != flow.Static)
}

// isKeyedLock matches the writes of a lock for one pool or one token: a checked flag is set, and then cleared.
func isKeyedLock(state flag, write *flow.Event) bool {
	if state.set == nil {
		return state.checked && write.Value.Is(1)
	}
	return write.Value.Is(0) && write.Target.Key == state.set.Target.Key
}

// shallowLoads lists the slots that a condition tests directly.
func shallowLoads(found []*flow.Value, cond *flow.Value, depth int) []*flow.Value {
	cond = cond.Bare()
	isLogic := cond.Op == flow.Not || cond.Op == flow.And || cond.Op == flow.Or || cond.Op == flow.Equal
	switch {
	case cond.Op == flow.Load:
		return append(found, cond)
	case isLogic && depth > 0:
		for _, arg := range cond.Args {
			found = shallowLoads(found, arg, depth-1)
		}
	}
	return found
}

func (t *traceFlags) noteCheck(state flag, check *flow.Event, load *flow.Value) flag {
	t.tested[load.Slot] = true
	cond := check.Value.Bare()
	if state.count != nil && comparesWithCount(cond, state.count) {
		t.locks = append(t.locks, Lock{Slot: load.Slot, Set: state.count, Release: check, Checked: true})
	}
	if state.set == nil {
		state.checked = true
		state.zeroChecked = state.zeroChecked || cond.Op == flow.Equal && cond.Args[0].Key == load.Key && cond.Args[1].Is(0)
	}
	return state
}

// comparesWithCount matches the test that a counter still holds what an increment stored in it.
func comparesWithCount(cond *flow.Value, increment *flow.Event) bool {
	isCount := func(v *flow.Value) bool { return v.Key == increment.Target.Key || v.Key == increment.Value.Key }
	return cond.Op == flow.Equal && isCount(cond.Args[0]) && isCount(cond.Args[1])
}

func (t *traceFlags) noteWrite(state flag, write *flow.Event) flag {
	value := write.Value.Bare()
	isFixed := value.Origin&^(flow.FromThis|flow.FromHash) == 0
	marks := isFixed || value.Op == flow.Sender || value.Op == flow.CodeSize || value.Origin == flow.FromUnknown
	stepsBy := func(op flow.Op) bool {
		return value.Op == op && value.Args[0].Key == write.Target.Key && value.Args[1].Is(1)
	}
	switch {
	case stepsBy(flow.Add):
		state.count = write
	case stepsBy(flow.Sub) && state.count != nil && state.zeroChecked && state.count.Precedes(write):
		t.locks = append(t.locks, Lock{Slot: write.Target.Slot, Set: state.count, Release: write, Checked: true})
		state.count = nil
	case state.set != nil && marks && value.Key != state.set.Value.Key && state.set.Precedes(write):
		t.locks = append(t.locks, Lock{
			Slot: write.Target.Slot, Set: state.set, Release: write, Checked: state.checked, Skips: state.branched && !state.checked,
		})
		state.set = nil
	case marks || state.zeroChecked:
		state.set = write
	}
	return state
}
