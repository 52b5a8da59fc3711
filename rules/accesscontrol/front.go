package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// delegation is a delegatecall of a named function, which a front makes to its logic.
type delegation struct {
	method    string
	arguments int
	// isConfined says that only the privileged get to make it, or that the logic is told who the caller is.
	isConfined bool
}

var (
	fronts      analysis.Cache[struct{}, []*resolve.Contract]
	delegations analysis.Summary[[]delegation]
)

// runsBehindFront reports whether the entry point is logic that other contracts run on their own storage and funds, and that
// all of them confine. To call such logic directly changes nothing that is in use.
func (e *entry) runsBehindFront() bool {
	c, function := e.contract, e.trace.Entry.Decl
	var found []delegation
	for _, front := range fronts.Get(c, struct{}{}, func() []*resolve.Contract { return possibleFronts(c) }) {
		if !c.CanAsk() || !strings.Contains(front.Text(), function.Name) {
			continue
		}
		for _, call := range delegations.OfContract(c, front, delegationsOf) {
			if call.method == function.Name && call.arguments == len(function.Params) {
				found = append(found, call)
			}
		}
	}
	return len(found) > 0 && !slices.ContainsFunc(found, func(call delegation) bool { return !call.isConfined })
}

// possibleFronts lists the first few contracts of the project whose code, or whose bases' code, speaks of delegating.
func possibleFronts(c *analysis.Contract) (found []*resolve.Contract) {
	const most = 16
	contracts := c.Resolved.Unit.Index().Contracts
	c.Spend(10 * len(contracts))
	for _, other := range contracts {
		isRelated := slices.Contains(c.Resolved.Lineage().Order, other) || slices.Contains(other.Lineage().Order, c.Resolved)
		if !isRelated && len(found) < most && knows(other, c.Resolved) && slices.ContainsFunc(other.Lineage().Order, speaksOfDelegating) {
			found = append(found, other)
		}
	}
	return found
}

// knows reports whether front can name logic or its interface, or shares with it a base that lays out storage.
func knows(front, logic *resolve.Contract) bool {
	return slices.ContainsFunc(logic.Lineage().Order, func(base *resolve.Contract) bool {
		if base.Unit.Source.Dependency {
			return false
		}
		if base == logic || !base.HoldsState() {
			return front.Unit.Lookup(base.Decl.Name) == resolve.Symbol(base)
		}
		return len(base.Decl.Variables) > 0 && slices.Contains(front.Lineage().Order, base)
	})
}

func speaksOfDelegating(contract *resolve.Contract) bool {
	text := contract.Text()
	return strings.Contains(text, "delegatecall") || strings.Contains(text, "DelegateCall")
}

func delegationsOf(front *analysis.Contract) (found []delegation) {
	for _, trace := range front.Changers() {
		front.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if delegates(call) && call.Method != "" {
				isConfined := isGuarded(front, trace, call.Given) || slices.ContainsFunc(call.Arguments, (*flow.Value).IsCaller)
				found = append(found, delegation{call.Method, len(call.Arguments), isConfined})
			}
		}
	}
	return found
}
