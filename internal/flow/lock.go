package flow

// Lock is a slot that a trace sets and then puts back. It is known by what it does, not by its name.
type Lock struct {
	Slot *Slot
	// Set and Release bound the events that it covers.
	Set, Release *Event
	// Checked says that the trace refuses to run while the slot is set.
	Checked bool
	// Skips says that the slot only decides a branch, as a token's "in swap" flag does.
	Skips bool
}

// LocksAround lists the locks that are set while event runs.
func (c *Contract) LocksAround(trace *Trace, event *Event) []Lock {
	c.findLocks(trace)
	c.Spend(len(trace.locks))
	var held []Lock
	for _, lock := range trace.locks {
		if lock.Set.Precedes(event) && event.Precedes(lock.Release) {
			held = append(held, lock)
		}
	}
	return held
}

// IsLock reports whether the trace uses slot as a lock.
func (t *Trace) IsLock(slot *Slot) bool { return t.lockSlots[slot] }

// RunsOnce reports whether the entry point uses up a flag of the whole contract, as an initialiser does.
func (c *Contract) RunsOnce(trace *Trace) bool {
	c.findLocks(trace)
	return trace.once
}

// Tests reports whether a check of the trace depends on slot.
func (c *Contract) Tests(trace *Trace, slot *Slot) bool {
	c.findLocks(trace)
	return trace.tested[slot]
}

// flag is what findLocks has seen of one slot so far.
type flag struct {
	checked, branched, zeroChecked bool
	set                            *Event
	count                          *Event // the increment of a counting lock
}

func (c *Contract) findLocks(trace *Trace) {
	if trace.tested != nil {
		return
	}
	trace.tested = map[*Slot]bool{}
	flags := map[*Slot]flag{}
	checks, branches := []*Value{}, []*Value{}
	walk := c.NewWalk()
	for _, event := range trace.Events {
		switch {
		case event.Doomed:
		case event.Kind == Check:
			checks = checks[:0]
			walk.Loads(event.Value, func(load *Value) { checks = append(checks, load) })
			for _, load := range checks {
				flags[load.Slot] = trace.noteCheck(flags[load.Slot], event, load)
			}
		case event.Kind == Branch:
			branches = shallowLoads(branches[:0], event.Value, 6)
			for _, load := range branches {
				state := flags[load.Slot]
				state.branched = true
				flags[load.Slot] = state
			}
		case event.Kind == Write && !event.Target.KeyedBy(FromInput):
			flags[event.Target.Slot] = trace.noteWrite(flags[event.Target.Slot], event)
		}
	}
	if len(trace.locks) > 0 {
		trace.lockSlots = map[*Slot]bool{}
	}
	for _, lock := range trace.locks {
		trace.lockSlots[lock.Slot] = true
	}
	for _, state := range flags {
		if state.set != nil && len(state.set.Target.Args) == 0 && state.checked && (state.zeroChecked || !state.set.Value.Is(0)) {
			trace.once = true
		}
	}
}

// shallowLoads lists the slots that a condition tests directly.
func shallowLoads(found []*Value, cond *Value, depth int) []*Value {
	switch cond = cond.Bare(); {
	case cond.Op == Load:
		return append(found, cond)
	case depth > 0 && (cond.Op == Not || cond.Op == And || cond.Op == Or || cond.Op == Equal):
		for _, arg := range cond.Args {
			found = shallowLoads(found, arg, depth-1)
		}
	}
	return found
}

func (t *Trace) noteCheck(state flag, check *Event, load *Value) flag {
	t.tested[load.Slot] = true
	cond := check.Value.Bare()
	if state.count != nil && cond.Op == Equal && cond.Args[0].Key == cond.Args[1].Key {
		t.locks = append(t.locks, Lock{Slot: load.Slot, Set: state.count, Release: check, Checked: true})
	}
	if state.set == nil {
		state.checked = true
		state.zeroChecked = state.zeroChecked || cond.Op == Equal && cond.Args[0].Key == load.Key && cond.Args[1].Is(0)
	}
	return state
}

func (t *Trace) noteWrite(state flag, write *Event) flag {
	value := write.Value.Bare()
	marks := value.Origin&^(FromThis|FromHash) == 0 || value.Op == Sender || value.Op == CodeSize || value.Origin == FromUnknown
	switch {
	case value.Op == Add && value.Args[0].Key == write.Target.Key && value.Args[1].Is(1):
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
