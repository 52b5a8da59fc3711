package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
)

// keepsHoldingsLarge reports whether nobody can come to hold only a few shares, by depositing little or by withdrawing nearly all.
func (s slicer) keepsHoldingsLarge(issued issue) bool {
	isPayment := func(v *flow.Value) bool {
		return market.IsCallersAmount(v) && issued.shares.Params&v.Params == v.Params
	}
	if issued.slot == nil || !isOrChooses(issued.shares, scalesUp) && !s.hasFloor(s.Trace, isPayment) || s.sharesCanBeSplit(issued) {
		return false
	}
	isRest := func(v *flow.Value) bool {
		return market.IsRecord(v) && v.Stored != nil || v.Op == flow.Sub && market.IsRecord(v.Args[0].Bare())
	}
	for _, trace := range s.Contract.Changers() {
		for _, burn := range s.Contract.Adjustments(trace) {
			if burn.Increase || burn.Write.Target.Slot != issued.slot || s.Contract.AuthorityAt(trace, burn.Write.Given).Privileged() {
				continue
			}
			if !market.IsRecord(burn.Amount.Bare()) && !s.hasFloor(trace, isRest) {
				return false
			}
		}
	}
	return true
}

// sharesCanBeSplit reports whether the shares are a token, of which a holder can send a few to another account.
func (s slicer) sharesCanBeSplit(issued issue) bool {
	isOfMissingBase := flow.IsStub(issued.event.Frame.Function.Scope)
	return isOfMissingBase || slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool { return trace.Entry.Decl.Name == "transfer" })
}

// hasFloor reports whether a trace checks that a matching amount reaches a setting, or a number that is more than dust.
func (s slicer) hasFloor(trace *flow.Trace, matches func(*flow.Value) bool) bool {
	return slices.ContainsFunc(market.Comparisons(s.Contract, trace), func(comparison market.Comparison) bool {
		floor := comparison.Lesser().Bare()
		isLarge := isSetting(s.Contract, floor) && (floor.Op != flow.Number || floor.Number >= fewestShares)
		return comparison.Event.Kind == flow.Check && isLarge && matches(comparison.Greater().Bare())
	})
}
