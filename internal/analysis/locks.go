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
	locks := c.locksOf(trace)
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
	locks := c.locksOf(trace)
	c.Spend(len(locks))
	return slices.ContainsFunc(locks, func(lock Lock) bool { return lock.Slot == slot })
}

var testedSlots Cache[slotInTrace, bool]

type slotInTrace struct {
	trace *flow.Trace
	slot  *flow.Slot
}

// Tests reports whether a check of the trace depends on slot, which may be nil.
func (c *Contract) Tests(trace *flow.Trace, slot *flow.Slot) bool {
	return slot != nil && testedSlots.Get(c, slotInTrace{trace, slot}, func() (isTested bool) {
		c.Spend(len(trace.Events))
		walk, wanted := c.NewWalk(), slot.ReadSet()
		return slices.ContainsFunc(trace.Events, func(event *flow.Event) bool {
			if event.Kind == flow.Check && !event.Reverts {
				loadsAmong(walk, event.Value, wanted, func(load *flow.Value) { isTested = isTested || load.Slot == slot })
			}
			return isTested
		})
	})
}

// loadsAmong visits the reads of storage that influence v, but for those that are sure to lie outside wanted.
func loadsAmong(walk flow.Walk, v *flow.Value, wanted flow.ReadSet, visit func(*flow.Value)) {
	walk.From(v, func(v *flow.Value) bool {
		if v.Op == flow.Load {
			visit(v)
		}
		return v.Reads&wanted != 0 && v.Influence&flow.FromState != 0
	})
}

// Heeds reports whether the trace tests slot, or branches on it before it does anything and then does nothing in one arm.
func (c *Contract) Heeds(trace *flow.Trace, slot *flow.Slot) bool {
	isGate := func(event *flow.Event) bool {
		isOfSlot := func(load *flow.Value) bool { return load.Slot == slot }
		return slices.ContainsFunc(branchLoads(nil, event, slot.ReadSet()), isOfSlot) && gatesEverything(trace, event)
	}
	return c.Tests(trace, slot) || slot != nil && slices.ContainsFunc(trace.Events[:min(len(trace.Events), nearStart+1)], isGate)
}

// flag is what findLocks has seen of one slot so far.
type flag struct {
	checked, branched, zeroChecked bool
	set                            *flow.Event
	count                          *flow.Event // the increment of a counting lock
}

// lockList holds the locks that were found in one trace.
type lockList []Lock

var lockLists Cache[*flow.Trace, lockList]

func (c *Contract) locksOf(trace *flow.Trace) lockList {
	return lockLists.Get(c, trace, func() lockList {
		if candidates := possibleLocks(trace); candidates != 0 {
			return c.findLocks(trace, candidates)
		}
		return nil
	})
}

// possibleLocks gives the variables in which a trace marks a slot that it has written before, or counts up and then compares
// the count or takes it back. Most traces have none.
func possibleLocks(trace *flow.Trace) (candidates flow.ReadSet) {
	var counted flow.ReadSet
	written := map[*flow.Slot]bool{}
	for _, event := range trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Check && counted != 0 && event.Value.Bare().Op == flow.Equal:
			sides := event.Value.Bare().Args
			candidates |= counted & sides[0].Reads & sides[1].Reads
		case event.Kind == flow.Write && (!event.Target.KeyedBy(flow.FromInput) || event.Value.Is(0) || event.Value.Is(1)):
			slot := event.Target.Slot
			if stepsByOne(event, flow.Add) {
				counted |= slot.ReadSet()
			}
			if (isMark(event.Value) || stepsByOne(event, flow.Sub)) && written[slot] {
				candidates |= slot.ReadSet()
			}
			written[slot] = true
		}
	}
	return candidates
}

func (c *Contract) findLocks(trace *flow.Trace, candidates flow.ReadSet) (found lockList) {
	flags := map[*flow.Slot]flag{}
	var tested []*flow.Value
	walk := c.NewWalk()
	for _, event := range trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Check:
			loadsAmong(walk, event.Value, candidates, func(load *flow.Value) {
				if load.Slot.ReadSet()&candidates != 0 {
					flags[load.Slot] = found.noteCheck(flags[load.Slot], event, load)
				}
			})
		case event.Kind == flow.Branch:
			tested = branchLoads(tested[:0], event, candidates)
			for _, load := range tested {
				state := flags[load.Slot]
				state.branched, state.checked = true, state.checked || gatesEverything(trace, event)
				flags[load.Slot] = state
			}
		case event.Kind != flow.Write, event.Target.Slot.ReadSet()&candidates == 0:
		case !event.Target.KeyedBy(flow.FromInput) || isKeyedLock(flags[event.Target.Slot], event):
			flags[event.Target.Slot] = found.noteWrite(flags[event.Target.Slot], event)
		}
	}
	return found
}

// nearStart is how many events may come before a branch that counts as a gate.
const nearStart = 16

// gatesEverything reports whether one arm of a branch near the start holds all that the trace changes, or leads to it.
func gatesEverything(trace *flow.Trace, branch *flow.Event) bool {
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

// branchLoads appends the slots that an event tests directly, if it is a branch that may read any of wanted.
func branchLoads(found []*flow.Value, event *flow.Event, wanted flow.ReadSet) []*flow.Value {
	const deepest = 6
	if event.Kind != flow.Branch || event.Reverts || event.Value.Reads&wanted == 0 {
		return found
	}
	return shallowLoads(found, event.Value, deepest)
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

func (locks *lockList) noteCheck(state flag, check *flow.Event, load *flow.Value) flag {
	cond := check.Value.Bare()
	if state.count != nil && comparesWithCount(cond, state.count) {
		*locks = append(*locks, Lock{Slot: load.Slot, Set: state.count, Release: check, Checked: true})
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

func (locks *lockList) noteWrite(state flag, write *flow.Event) flag {
	value, marks := write.Value.Bare(), isMark(write.Value)
	switch {
	case stepsByOne(write, flow.Add):
		state.count = write
	case stepsByOne(write, flow.Sub) && state.count != nil && state.zeroChecked && state.count.Precedes(write):
		*locks = append(*locks, Lock{Slot: write.Target.Slot, Set: state.count, Release: write, Checked: true})
		state.count = nil
	case state.set != nil && marks && value.Key != state.set.Value.Key && state.set.Precedes(write):
		*locks = append(*locks, Lock{
			Slot: write.Target.Slot, Set: state.set, Release: write, Checked: state.checked, Skips: state.branched && !state.checked,
		})
		state.set = nil
	case marks || state.zeroChecked:
		state.set = write
	}
	return state
}

// isMark matches what a lock is set to or put back to.
func isMark(v *flow.Value) bool {
	v = v.Bare()
	isFixed := v.Origin&^(flow.FromThis|flow.FromHash) == 0
	return isFixed || v.Op == flow.Sender || v.Op == flow.CodeSize || v.Origin == flow.FromUnknown
}

// stepsByOne matches `place += 1` or `place -= 1`, as op says.
func stepsByOne(write *flow.Event, op flow.Op) bool {
	value := write.Value.Bare()
	return value.Op == op && value.Args[0].Key == write.Target.Key && value.Args[1].Is(1)
}
