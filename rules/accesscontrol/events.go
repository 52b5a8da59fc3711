package accesscontrol

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// delegates matches a call whose code may hold the guard. Who may choose that code is the business of delegatecall.
func delegates(event *flow.Event) bool { return event.Kind == flow.Call && event.How == flow.Delegate }

func creates(event *flow.Event) bool { return event.Kind == flow.Create }

func changesState(event *flow.Event) bool {
	return event.Kind == flow.Call && !event.Reverts && !analysis.OnlyReads(event)
}

func isTest(event *flow.Event) bool { return event.Kind == flow.Check || event.Kind == flow.Branch }

// encloses reports whether event lies in an arm of branch.
func encloses(branch, event *flow.Event) bool {
	return branch.Kind == flow.Branch && branch.Index < event.Index && event.Index < branch.Reach()
}

// hasOneArm matches an `if` that does something or nothing, and goes on either way.
func hasOneArm(branch *flow.Event) bool {
	isEmpty := func(arm *flow.Region) bool { return arm.Start == arm.End }
	return !branch.Exits() && !branch.Then.Reverts && !branch.Else.Reverts && (isEmpty(branch.Then) || isEmpty(branch.Else))
}

func hasEffect(event *flow.Event) bool {
	return changesState(event) || !event.Reverts && (event.Kind == flow.Write || event.Kind == flow.Destroy)
}

func toggles(write *flow.Event) bool {
	return write.Value.Bare().Op == flow.Not && write.Value.Bare().Args[0].Key == write.Target.Key
}

// lowers matches a write that subtracts from a record or clears it.
func lowers(write *flow.Event) bool {
	const deepest = 4
	return write.Value.Is(0) || subtracts(write.Value, deepest)
}

// subtracts reports whether v is a stored number less something. It looks through casts, and through helpers that choose
// between a difference and an error.
func subtracts(v *flow.Value, depth int) bool {
	v = v.Bare()
	switch {
	case depth == 0:
		return false
	case v.Op == flow.Narrow:
		return subtracts(v.Args[0], depth-1)
	case v.Op == flow.Choice:
		return subtracts(v.Args[1], depth-1) || subtracts(v.Args[2], depth-1)
	}
	if v.Op != flow.Sub {
		return false
	}
	old := v.Args[0].Bare()
	return old.Op != flow.Add && old.Origin&flow.FromState != 0 && (old.Op != flow.Sub || subtracts(old, depth-1))
}

func isLastingWrite(event *flow.Event) bool { return event.Kind == flow.Write && !event.Reverts }
