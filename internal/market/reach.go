package market

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

var fixedAnswers analysis.Summary[bool]

// isOutOfReach reports whether a method only has the name of a pool's, and no trade can move its answer: it is maths on the
// caller's own numbers, or the project's code for it reads only what admins set.
func isOutOfReach(c *analysis.Contract, call *flow.Event) bool {
	mayBeReserve := func(v *flow.Value) bool {
		return v.Type.Kind != resolve.Integer || v.Origin&(flow.FromResult|flow.FromUnknown|flow.FromBalance) != 0
	}
	if call.Callee != nil && call.Callee.Decl.Mutability == solparser.Pure {
		return !slices.ContainsFunc(call.Arguments, mayBeReserve)
	}
	answers := fixedAnswers.Of(c, call, answersFromSettings)
	return len(answers) > 0 && !slices.Contains(answers, false)
}

// answersFromSettings reports whether a view's results are made only of its arguments, the time, and state that admins set.
func answersFromSettings(c *analysis.Contract, trace *flow.Trace) bool {
	const outside = flow.FromResult | flow.FromUnknown | flow.FromBalance
	return !slices.ContainsFunc(trace.Values, func(v *flow.Value) bool {
		return v.Origin&outside != 0 || v.Op == flow.Load && (c.Open(v.Slot) || isRunningTotal(c, v.Slot))
	})
}

// isRunningTotal reports whether a slot is added to, or set from a balance, as reserves are even in a pool that only a router calls.
func isRunningTotal(c *analysis.Contract, slot *flow.Slot) bool {
	for write := range c.Writes(slot) {
		if write.Event.Value.Origin&(flow.FromState|flow.FromResult|flow.FromBalance|flow.FromUnknown) != 0 {
			return true
		}
	}
	return false
}
