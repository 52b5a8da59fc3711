package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var poolCreations = []string{"createPair", "createPool", "createAndInitializePoolIfNecessary", "initializePool"}

// launchFacts says whether the function makes the market in which it then trades.
func (s slicer) launchFacts(call *flow.Event) (facts segment.Facts) {
	var isOptional, makesToken bool
	for _, event := range s.Trace.Events[:call.Index] {
		switch {
		case event.Method == "" && event.Kind != flow.Create:
		case slices.Contains(poolCreations, event.Method), setsFirstPrice(event):
			facts.Add(newPool)
			isOptional = isOptional || s.acceptsExistingPool(event, call)
		case event.Kind == flow.Create:
			facts.Add(newPool)
			makesToken = true
		case market.Deploying.In(event.Method):
			makesToken = true
		}
	}
	isDeployed := func(token *flow.Value) bool { return market.IsNewContract(s.Contract, token) }
	facts.AddIf(slices.ContainsFunc(market.Trade{Call: call}.Tokens(), isDeployed), newPool)
	isNewToken := func(v *flow.Value) bool { return v.Op == flow.Unknown && market.Deploying.In(v.Name) }
	facts.AddIf(isOptional && !makesToken && !slices.ContainsFunc(s.Trace.Values, isNewToken), poolMayExist)
	return facts
}

// setsFirstPrice matches the `initialize` of a concentrated pool or of its manager, which fails if the pool has a price already.
func setsFirstPrice(call *flow.Event) bool {
	const priceBits = 160
	if call.Kind != flow.Call || call.Method != "initialize" || len(call.Arguments) == 0 {
		return false
	}
	price := call.Arguments[len(call.Arguments)-1].Type
	return price.Kind == resolve.Integer && price.Bits == priceBits
}

// acceptsExistingPool reports whether a trade is made even where a pool's creation finds one there already.
func (s slicer) acceptsExistingPool(creation, trade *flow.Event) bool {
	if creation.Method == "createAndInitializePoolIfNecessary" {
		return true
	}
	isLookUp := func(v *flow.Value) bool {
		return v.Op == flow.Result && (v.Event.Known.Answer == protocol.PoolAddress || v.Event.Method == "getPool")
	}
	return slices.ContainsFunc(s.Trace.Events[:creation.Index], func(branch *flow.Event) bool {
		if branch.Kind != flow.Branch || creation.Index >= branch.Else.End || trade.Index < branch.Else.End {
			return false
		}
		return market.MadeOf(s.Contract, branch.Value, isLookUp)
	})
}
