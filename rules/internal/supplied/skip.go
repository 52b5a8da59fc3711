package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// CheckIsSkippable is the fact of an input for which CanSkipCheck holds.
var CheckIsSkippable = segment.NewFact("check-can-be-skipped",
	"The one check that confines the value is in a branch that the caller's other arguments can avoid.")

// CanSkipCheck reports whether the caller can reach event and leave out the only check that confines an input.
func (p Pass) CanSkipCheck(event *flow.Event, in Input) bool {
	if in.Source != Argument || in.Limits&^(Denied|Rated) != Sometimes {
		return false
	}
	checks := filter.Where(finderOf(p.Contract).mentionsOf(p.Trace, in.Value), func(m mention) bool {
		return m.limits&Sometimes != 0 && m.bearsOn(event)
	})
	if len(checks) != 1 {
		return false
	}
	branch := optionalBranchAround(p.Trace, checks[0].event, in.Value)
	// A call with no data, or a transfer of nothing, needs no check.
	turnsOn := func(operand *flow.Value) bool { return operand != nil && operand.Params&branch.Value.Params != 0 }
	if branch == nil || slices.ContainsFunc(event.Args, turnsOn) || event.Kind == flow.Write && turnsOn(event.Value) {
		return false
	}
	// The event may be under a test of the same arguments, and so run only when the check has.
	for assumption := range event.Given.Recent {
		if !assumption.Joined && assumption.Cond.Params&branch.Value.Params != 0 && isBranchedOn(p.Trace, assumption.Cond) {
			return false
		}
	}
	return true
}

// optionalBranchAround gives the branch that has a check directly in one of its arms, if it turns on nothing but arguments other than v.
func optionalBranchAround(trace *flow.Trace, check *flow.Event, v *flow.Value) *flow.Event {
	for _, branch := range slices.Backward(trace.Events[max(check.Index-segment.LookAhead, 0):check.Index]) {
		if branch.Kind != flow.Branch || branch.Then != check.Region && branch.Else != check.Region {
			continue
		}
		test := branch.Value
		if test.Influence&^flow.FromLoop == flow.FromParam && test.Params&v.Params == 0 && check.Region.Loop != check.Region {
			return branch
		}
		break
	}
	return nil
}

func isBranchedOn(trace *flow.Trace, cond *flow.Value) bool {
	return slices.ContainsFunc(trace.Events, func(branch *flow.Event) bool {
		return branch.Kind == flow.Branch && analysis.Unnegated(branch.Value).Key == cond.Key
	})
}
