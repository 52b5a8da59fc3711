package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// roleGrants lists the writes that change who holds a role.
func (e *entry) roleGrants() (found []sink) {
	if e.proves {
		return nil
	}
	for _, write := range e.trace.Events {
		if write.Kind != flow.Write || write.Reverts {
			continue
		}
		appoints := (e.namesAccount(write) || listsAccount(write)) && !e.isScratch(write.Target) && e.replaces(write)
		if appoints && powerOf(e.contract, write, e.trace).trace != nil {
			found = append(found, sink{word: wordRole, event: write, value: write.Value})
		}
	}
	return found
}

// namesAccount matches storing an account of the caller's choice, or putting a fixed one back.
func (e *entry) namesAccount(write *flow.Event) bool {
	isOneAccount := write.Target.Type.IsAddress() && len(write.Target.Args) == 0
	return isOneAccount && e.isSwitch(write) || write.Value.Type.IsAddress() && reachesOutsider(write.Value)
}

// listsAccount matches setting a mark under an account of the caller's choice.
func listsAccount(write *flow.Event) bool {
	isMark := write.Target.Type.Kind == resolve.Bool || write.Value.Origin&flow.FromCaller == 0
	isAccount := func(key *flow.Value) bool { return key.Type.Kind != resolve.Integer && reachesOutsider(key) }
	return isMark && !write.Value.Is(0) && slices.ContainsFunc(write.Target.Args, isAccount)
}

// power is an entry point that a role unlocks, with the guard that asks for the role.
type power struct {
	guard analysis.Guard
	trace *flow.Trace
}

var roleGuards analysis.Cache[*flow.Slot, []power]

// powerOf finds an entry point other than setter that trusts its caller because of a write. Its trace is nil if there is none.
func powerOf(c *analysis.Contract, write *flow.Event, setter *flow.Trace) power {
	slot := write.Target.Slot
	powers := roleGuards.Get(c, slot, func() []power { return powersRestingOn(c, slot) })
	c.Spend(len(powers))
	for _, candidate := range powers {
		if candidate.trace != setter && !candidate.refuses(write.Value) && candidate.isWorthHaving(c) {
			return candidate
		}
	}
	return power{}
}

// powersRestingOn lists the guards that ask for a role and read a slot.
func powersRestingOn(c *analysis.Contract, slot *flow.Slot) (found []power) {
	var searched *flow.Trace
	for read := range c.ReadsByChangers(slot) {
		isForOneItem := read.Value.KeyedBy(flow.FromParam) && !c.IsRole(analysis.Guard{Against: read.Value})
		if read.Trace == searched || isForOneItem {
			continue
		}
		searched = read.Trace
		for _, guard := range c.Guards(searched) {
			if guard.Slot() != nil && guard.Slot().Overlaps(slot) && c.IsRole(guard) {
				found = append(found, power{guard, searched})
			}
		}
	}
	return found
}

// refuses reports whether the guard asks for a rank other than the fixed one that is granted.
func (p power) refuses(rank *flow.Value) bool {
	if !rank.Constant() {
		return false
	}
	withRank := func(side *flow.Value) *flow.Value {
		if side.Bare().Key == p.guard.Against.Key {
			return rank.Bare()
		}
		return side.Bare()
	}
	for assumption := range p.trace.Final.Recent {
		cond := assumption.Cond
		if cond.Op != flow.Less && cond.Op != flow.Equal {
			continue
		}
		left, right := withRank(cond.Args[0]), withRank(cond.Args[1])
		areAlikeConstants := left.Constant() && right.Constant() && left.Op == right.Op
		switch {
		case !areAlikeConstants:
		case cond.Op == flow.Equal && (left.Key == right.Key) != assumption.Holds,
			cond.Op == flow.Less && left.Op == flow.Number && (left.Number < right.Number) != assumption.Holds:
			return true
		}
	}
	return false
}

// isWorthHaving reports whether the guard stands before something that a user could not be trusted with.
func (p power) isWorthHaving(c *analysis.Contract) bool {
	guarded := entryOf(c, p.trace)
	if !p.guard.Subject.IsCaller() {
		return true // a trusted signer
	}
	if analysis.CallbackOf(p.trace.Entry) != analysis.NoCallback || guarded.gives {
		return false
	}
	decides := func(event *flow.Event) bool {
		return p.guard.Check.Kind == flow.Check || p.guard.Check.Precedes(event)
	}
	handsOver := func(event *flow.Event) bool { // as in accepting ownership
		return event.Kind == flow.Write && len(event.Target.Args) == 0 && event.Value.Key == p.guard.Against.Key
	}
	c.Spend(len(p.trace.Events))
	demandsOneAccount := len(p.guard.Against.Args) == 0 && p.guard.Check.Kind == flow.Check
	return slices.ContainsFunc(guarded.sinks(), func(s sink) bool { return decides(s.event) }) ||
		slices.ContainsFunc(p.trace.Events, handsOver) ||
		demandsOneAccount && slices.ContainsFunc(p.trace.Events, changesState)
}
