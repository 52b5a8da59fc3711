package slippage

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// surroundings says how other functions and contracts bound a trade that is open to anyone, and that nothing of its own bounds.
func (s slicer) surroundings(found trade, funds segment.Facts) (facts segment.Facts) {
	if found.bound <= quoteBound {
		facts.AddIf((funds.Has(callerGets) || funds.Has(paysAfter)) && s.isBoundedByClients(), clientsBound)
		facts.AddIf((funds.Has(callerPays) || funds.Has(callerSpends)) && s.hasLimitedVariant(found), market.LimitedVariant)
	}
	if funds.Has(protocolFunds) {
		facts.AddIf(len(market.CallsByClients(s.Contract, s.Trace.Entry, &delegations, delegatecalls)) > 0, delegated)
	}
	return facts
}

func (s slicer) hasLimitedVariant(found trade) bool {
	return slices.ContainsFunc(market.Variants(s.Contract, s.Trace), func(variant *flow.Trace) bool {
		return slices.ContainsFunc(variant.Events, func(call *flow.Event) bool {
			isSame := call.Kind == flow.Call && market.SameCode(call.Where, found.call.Where)
			return isSame && bounder{s.Contract, variant}.protections(call, market.Limit{}).HasAny(outcomeLimits)
		})
	})
}

var callsOfAdapters, delegations analysis.Summary[[]market.ClientCall]

func delegatecalls(c *analysis.Contract) (calls []market.ClientCall) {
	for _, trace := range c.Changers() {
		for _, call := range trace.Events {
			if call.Kind == flow.Call && call.How == flow.Delegate && call.Method != "" {
				calls = append(calls, market.ClientCall{Method: strings.Clone(call.Method)})
			}
		}
	}
	return calls
}

// isBoundedByClients reports whether the project calls the entry point, and always holds the outcome to a limit, as a router does
// with its adapters.
func (s slicer) isBoundedByClients() bool {
	calls := market.CallsByClients(s.Contract, s.Trace.Entry, &callsOfAdapters, callsThatMayTrade)
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call market.ClientCall) bool { return !call.Bounded })
}

// outcomeLimits are the protections that bound a trade from outside the contract that makes it.
var outcomeLimits = segment.FactsOf(resultHeld, callerChecks, laterBound, takesLimit)

func callsThatMayTrade(c *analysis.Contract) (calls []market.ClientCall) {
	for _, trace := range c.Changers() {
		for _, call := range trace.Events {
			mayTrade := call.Known == protocol.Unknown || call.Known.Trades()
			if call.Kind != flow.Call || call.Reverts || call.Replayed || call.Method == "" || !mayTrade || analysis.OnlyReads(call) {
				continue
			}
			made := market.ClientCallOf(call)
			if slices.Contains(calls, made) {
				continue // one call with no limit settles it
			}
			made.Bounded = bounder{c, trace}.protections(call, market.Limit{}).HasAny(outcomeLimits)
			calls = append(calls, made)
		}
	}
	return calls
}
