package analysis

import "github.com/stip-ci/stip-ci/internal/flow"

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
		case event.Doomed:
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
				flags[load.Slot] = state
			}
		case event.Kind == flow.Write && !event.Target.KeyedBy(flow.FromInput):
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

// shallowLoads lists the slots that a condition tests directly.
func shallowLoads(found []*flow.Value, cond *flow.Value, depth int) []*flow.Value {
	switch cond = cond.Bare(); {
	case cond.Op == flow.Load:
		return append(found, cond)
	case depth > 0 && (cond.Op == flow.Not || cond.Op == flow.And || cond.Op == flow.Or || cond.Op == flow.Equal):
		for _, arg := range cond.Args {
			found = shallowLoads(found, arg, depth-1)
		}
	}
	return found
}

func (t *traceFlags) noteCheck(state flag, check *flow.Event, load *flow.Value) flag {
	t.tested[load.Slot] = true
	cond := check.Value.Bare()
	if state.count != nil && cond.Op == flow.Equal && cond.Args[0].Key == cond.Args[1].Key {
		t.locks = append(t.locks, Lock{Slot: load.Slot, Set: state.count, Release: check, Checked: true})
	}
	if state.set == nil {
		state.checked = true
		state.zeroChecked = state.zeroChecked || cond.Op == flow.Equal && cond.Args[0].Key == load.Key && cond.Args[1].Is(0)
	}
	return state
}

func (t *traceFlags) noteWrite(state flag, write *flow.Event) flag {
	value := write.Value.Bare()
	marks := value.Origin&^(flow.FromThis|flow.FromHash) == 0 || value.Op == flow.Sender || value.Op == flow.CodeSize || value.Origin == flow.FromUnknown
	switch {
	case value.Op == flow.Add && value.Args[0].Key == write.Target.Key && value.Args[1].Is(1):
		state.count = write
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
