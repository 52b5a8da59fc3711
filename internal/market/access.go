package market

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var usersAlike = segment.FactsOf(segment.CallerFacts[analysis.Anyone], segment.CallerFacts[analysis.Holder])

// Access says who can reach an event. It does not tell anyone from a user who is on record, since an attacker can become one.
func Access(p *segment.Pass, event *flow.Event) segment.Facts {
	return p.Access(event).Replaced(usersAlike, segment.Facts{})
}

// IsTransaction reports whether a trace is one that can run after deployment with funds of its own.
// A library's function has none, and is judged as part of each contract that calls it.
func IsTransaction(trace *flow.Trace) bool {
	return !trace.IsConstructor() && trace.Entry.Contract.HoldsState()
}

// TakesPayment reports whether a function accepts ether or pulls tokens.
func TakesPayment(c *analysis.Contract, trace *flow.Trace) bool {
	return trace.Entry.Payable() || slices.ContainsFunc(c.Transfers(trace), analysis.Transfer.Pulls)
}
