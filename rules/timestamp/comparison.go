package timestamp

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// How far searches go into a condition, and into a sum.
const (
	deepestCondition = 4
	deepestSum       = 3
)

// comparisonOf finds the part of cond that compares one reading of the time, or a sum of it, with something else.
func comparisonOf(now, cond *flow.Value, depth int) *flow.Value {
	cond = analysis.Unnegated(cond)
	switch {
	case cond.Origin&flow.FromTime == 0 || depth == 0:
	case cond.Op == flow.Less, cond.Op == flow.Equal:
		if hasTerm(cond, deepestSum, func(term *flow.Value) bool { return term == now }) {
			return cond
		}
	case cond.Op == flow.And, cond.Op == flow.Or:
		for _, part := range cond.Args {
			if found := comparisonOf(now, part, depth-1); found != nil {
				return found
			}
		}
	}
	return nil
}

func holdsShortSpan(comparison *flow.Value) bool {
	return hasTerm(comparison, deepestSum, func(term *flow.Value) bool {
		return term.Op == flow.Number && term.Number > 1 && term.Number <= longestWindow
	})
}

// hasTerm searches the operands of v, and the terms of those that are sums or differences.
func hasTerm(v *flow.Value, depth int, matches func(*flow.Value) bool) bool {
	return slices.ContainsFunc(v.Args, func(term *flow.Value) bool {
		term = term.Bare()
		isSum := term.Op == flow.Add || term.Op == flow.Sub
		return matches(term) || isSum && depth > 0 && hasTerm(term, depth-1, matches)
	})
}
