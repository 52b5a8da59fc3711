package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var (
	poolCreations = []string{"createPair", "createPool", "createAndInitializePoolIfNecessary", "initializePool"}
	// deploying marks a function of another contract, or one whose source is missing, that may make a token.
	deploying = market.TermsOf("clone deploy create")
)

// launchFacts says whether the function makes the market in which it then trades.
func (s slicer) launchFacts(call *flow.Event) (facts segment.Facts) {
	var isOptional, makesToken bool
	for _, event := range s.Trace.Events[:call.Index] {
		switch {
		case slices.Contains(poolCreations, event.Method):
			facts.Add(newPool)
			isOptional = isOptional || s.acceptsExistingPool(event, call)
		case event.Kind == flow.Create:
			facts.Add(newPool)
			makesToken = true
		case deploying.In(event.Method):
			makesToken = true
		}
	}
	isNewToken := func(v *flow.Value) bool { return v.Op == flow.Unknown && deploying.In(v.Name) }
	facts.AddIf(isOptional && !makesToken && !slices.ContainsFunc(s.Trace.Values, isNewToken), poolMayExist)
	return facts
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
