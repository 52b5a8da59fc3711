package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
)

// limitsShares reports whether a trace holds the shares of its issue to a limit that the caller gives.
func limitsShares(c *analysis.Contract, trace *flow.Trace, issued issue) bool {
	return slices.ContainsFunc(market.CallersLimits(c, trace), func(limit market.Comparison) bool {
		return market.MadeOf(c, limit.X, issued.isSupply) || market.MadeOf(c, limit.X, issued.isRounded)
	})
}

func (s slicer) hasLimitedVariant(issued issue) bool {
	return slices.ContainsFunc(market.Variants(s.Contract, s.Trace), func(variant *flow.Trace) bool {
		return slices.ContainsFunc(issues(s.Contract, variant), func(other issue) bool {
			return market.SameCode(other.site(), issued.site()) && limitsShares(s.Contract, variant, other)
		})
	})
}

// holdsSharesToFloor matches a check that the shares reach a setting, or that what they are worth reaches about what is paid.
func (s slicer) holdsSharesToFloor(issued issue) bool {
	isWorth := func(v *flow.Value) bool {
		isShares := func(factor *flow.Value) bool { return factor.Key == issued.shares.Key }
		return v.Op == flow.Div && market.HasFactor(v.Args[0], isShares) && market.MadeOf(s.Contract, v.Args[1], issued.isSupply)
	}
	return slices.ContainsFunc(market.Comparisons(s.Contract, s.Trace), func(comparison market.Comparison) bool {
		floor, held := comparison.Lesser(), comparison.Greater()
		if comparison.Event.Kind != flow.Check || floor.Constant() || market.MadeOf(s.Contract, floor, issued.isRounded) {
			return false
		}
		return held.Key == issued.shares.Key && isSetting(s.Contract, floor) || isGiven(floor) && market.MadeOf(s.Contract, held, isWorth)
	})
}

// chargesForRoundedShares matches a deposit that works out its payment from the shares, so that the rest stays with the depositor.
func (s slicer) chargesForRoundedShares(issued issue) (charges bool) {
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if !transfer.Pulls() {
			continue
		}
		if !market.MadeOf(s.Contract, transfer.Amount, issued.isRounded) {
			return false
		}
		charges = true
	}
	return charges
}

// handsLimitToMissingCode matches a call that is given both the shares and the caller's minimum, and whose code is not known.
func (s slicer) handsLimitToMissingCode(issued issue) bool {
	isShares := func(v *flow.Value) bool { return market.MadeOf(s.Contract, v, issued.isRounded) }
	isMinimum := func(v *flow.Value) bool { return v.Origin == flow.FromParam && market.NamesMinimum(v.Bare().Name) }
	hasBoth := func(values []*flow.Value) bool {
		return slices.ContainsFunc(values, isMinimum) && slices.ContainsFunc(values, isShares)
	}
	isUnseenCheck := func(call *flow.Event) bool {
		return (call.Kind == flow.Missing || call.Kind == flow.Call && analysis.OnlyReads(call)) && hasBoth(call.Arguments)
	}
	return slices.ContainsFunc(s.Trace.Events, isUnseenCheck) ||
		slices.ContainsFunc(market.UnseenComparisons(s.Contract, s.Trace), func(pair [2]*flow.Value) bool { return hasBoth(pair[:]) })
}

// roundsUp matches shares to which one is added after the division.
func roundsUp(issued issue) bool {
	return isOrChooses(issued.shares, func(v *flow.Value) bool {
		return v.Op == flow.Add && issued.isRounded(v.Args[0].Bare()) && v.Args[1].Is(1)
	})
}
