package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
)

var callsOfNewContracts analysis.Summary[[]market.ClientCall]

// isSeededByFactory reports whether another contract of the project calls the entry point on a contract that it has just deployed.
func (s slicer) isSeededByFactory() bool {
	return len(market.CallsByClients(s.Contract, s.Trace.Entry, &callsOfNewContracts, callsAfterDeploying)) > 0
}

// callsAfterDeploying lists the calls of new contracts that name a fixed account. Shares that go to the creator can be redeemed again.
func callsAfterDeploying(c *analysis.Contract) (calls []market.ClientCall) {
	isNoUser := func(account *flow.Value) bool {
		return account.Type.IsAddress() && (account.Constant() || account.IsThis() || c.ControlOf(account) == analysis.ByAdmin)
	}
	for _, trace := range c.Changers() {
		c.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if call.Kind != flow.Call || call.Reverts || !slices.ContainsFunc(call.Arguments, isNoUser) || !market.IsNewContract(c, call.Target) {
				continue
			}
			if made := market.ClientCallOf(call); !slices.Contains(calls, made) {
				calls = append(calls, made)
			}
		}
	}
	return calls
}
