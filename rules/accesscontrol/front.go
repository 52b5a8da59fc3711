package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// delegation is a delegatecall that a front makes to its logic.
type delegation struct {
	// method is the function that is run. It is empty where a fallback passes on any call.
	method    string
	arguments int
	// isForwarded says that the front passes on its own calldata, and so runs the function that has its own signature.
	isForwarded bool
	// isConfined says that only the privileged get to make it, or that the logic is told who the caller is.
	isConfined bool
}

var delegations analysis.Summary[[]delegation]

var logicBehindFronts analysis.Cache[*flow.Trace, bool]

// runsBehindFront reports whether the entry point is logic that other contracts run on their own storage and funds, and that
// all of them confine. To call such logic directly changes nothing that is in use.
func (e *entry) runsBehindFront() bool {
	c := e.contract
	return c.CanAsk() && logicBehindFronts.Get(c, e.trace, func() bool {
		var found []delegation
		for _, front := range possibleFronts(c, e.trace.Entry) {
			found = append(found, delegationsTo(c, e.trace.Entry, front)...)
		}
		return len(found) > 0 && !slices.ContainsFunc(found, func(call delegation) bool { return !call.isConfined })
	})
}

// delegationsTo lists the calls by which a front runs a function of the contract. A fallback says nothing of whose logic it runs,
// so it counts only if it is guarded and the two are laid out alike.
func delegationsTo(c *analysis.Contract, function *resolve.Function, front *resolve.Contract) []delegation {
	calls, isKnown := delegations.OfContract(c, front, delegationsOf), knows(front, c.Resolved)
	named := filter.Where(calls, func(call delegation) bool {
		return call.method == function.Decl.Name && call.arguments == len(function.Decl.Params) && (isKnown || call.isForwarded)
	})
	fallbacks := filter.Where(calls, func(call delegation) bool { return call.method == "" })
	isOpen := func(call delegation) bool { return !call.isConfined }
	if len(named) > 0 || slices.ContainsFunc(fallbacks, isOpen) || !sharesAllStorage(front, c.Resolved) {
		return named
	}
	return fallbacks
}

// possibleFronts lists the first few contracts of the project that speak of delegating, and that know the contract or
// have a function of the same name.
func possibleFronts(c *analysis.Contract, function *resolve.Function) (found []*resolve.Contract) {
	const most = 16
	logic, contracts := c.Resolved, c.Resolved.Unit.Index().Contracts
	c.Spend(10 * len(contracts))
	for _, other := range contracts {
		bases := other.Lineage().Order
		isRelated := slices.Contains(logic.Lineage().Order, other) || slices.Contains(bases, logic)
		if isRelated || len(found) == most {
			continue
		}
		if (other.Member(function.Decl.Name) != nil || knows(other, logic)) && slices.ContainsFunc(bases, speaksOfDelegating) {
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

// sharesAllStorage reports whether logic has storage, and declares all of it in bases that front has too.
func sharesAllStorage(front, logic *resolve.Contract) bool {
	layout := filter.Where(logic.Lineage().Order, func(base *resolve.Contract) bool { return base.Decl.DeclaresStorage() })
	isForeign := func(base *resolve.Contract) bool { return !slices.Contains(front.Lineage().Order, base) }
	return len(layout) > 0 && !slices.ContainsFunc(layout, isForeign)
}

type delegatingKey struct{ contract *resolve.Contract }

// speaksOfDelegating reads each contract once, since a common base is asked about for each of its heirs.
func speaksOfDelegating(contract *resolve.Contract) bool {
	summaries, key := &contract.Unit.Program().Summaries, delegatingKey{contract}
	speaks, known := summaries.Load(key)
	if !known {
		text := contract.Text()
		speaks = strings.Contains(text, "delegatecall") || strings.Contains(text, "DelegateCall")
		summaries.Store(key, speaks)
	}
	return speaks.(bool)
}

func delegationsOf(front *analysis.Contract) (found []delegation) {
	for _, trace := range front.Changers() {
		front.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if !delegates(call) || call.Reverts {
				continue
			}
			made := delegation{method: call.Method, arguments: len(call.Arguments), isForwarded: forwardsCalldata(call)}
			if entry := trace.Entry.Decl; made.isForwarded && entry.Kind == solparser.PlainFunction {
				made.method, made.arguments = entry.Name, len(entry.Params)
			}
			if made.method != "" || made.isForwarded && trace.Entry.Decl.Kind == solparser.Fallback {
				made.isConfined = isGuarded(front, trace, call.Given) || slices.ContainsFunc(call.Arguments, (*flow.Value).IsCaller)
				found = append(found, made)
			}
		}
	}
	return found
}

// forwardsCalldata matches a call whose input is msg.data.
func forwardsCalldata(call *flow.Event) bool {
	return call.Method == "" && slices.ContainsFunc(call.Args, analysis.IsWholeCalldata)
}
