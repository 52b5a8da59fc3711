package market

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Operations holds the few values of a trace from which the rules start their searches.
type Operations struct {
	// Divisions are those by something that varies.
	Divisions []*flow.Value
	// Unfollowed are the results of code that was given arguments and not followed, such as a library whose source is missing.
	Unfollowed []*flow.Value
}

var operations analysis.Cache[*flow.Trace, Operations]

// OperationsOf sorts out the values of a trace, once for all the rules.
func OperationsOf(c *analysis.Contract, trace *flow.Trace) Operations {
	return operations.Get(c, trace, func() (found Operations) {
		c.Spend(len(trace.Values) / 4)
		for _, v := range trace.Values {
			switch {
			case v.Op == flow.Div && !v.Args[1].Constant():
				found.Divisions = append(found.Divisions, v)
			case v.Op == flow.Unknown && len(v.Args) > 0:
				found.Unfollowed = append(found.Unfollowed, v)
			}
		}
		return found
	})
}
