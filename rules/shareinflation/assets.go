package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// assetFacts says whether anyone can add to the divisor, and gives the term that shows it. The plainest way to add stands for all.
func (s slicer) assetFacts(issued issue) (facts segment.Facts, witness *flow.Value) {
	if issued.gift != nil {
		return segment.FactsOf(inflatable, storedRate), issued.gift
	}
	if issued.remotePrice {
		return segment.FactsOf(inflatable, liveBalance), issued.assets[0]
	}
	if at := slices.IndexFunc(issued.assets, (*flow.Value).IsBalance); at >= 0 {
		return segment.FactsOf(inflatable, liveBalance), issued.assets[at]
	}
	for _, asset := range issued.assets {
		var found segment.Facts
		switch asset.Op {
		case flow.Load:
			found = s.totalFacts(issued, asset.Slot)
		case flow.Result:
			answers := answersWithBalance.Of(s.Contract, asset.Event, returnsBalance)
			facts.AddIf(len(answers) == 0 && analysis.OnlyReads(asset.Event), assetsElsewhere)
			// Another vault or an oracle may be asked what the balance is worth.
			found.AddIf(slices.Contains(answers, true) || market.MadeOfOwnBalance(s.Contract, asset), liveBalance)
		default:
			facts.Add(assetsUnknown)
		}
		if !found.Empty() {
			return found.With(segment.FactsOf(inflatable)), asset
		}
	}
	return facts, nil
}

var answersWithBalance analysis.Summary[bool]

func returnsBalance(c *analysis.Contract, trace *flow.Trace) bool {
	hasBalance := func(result *flow.Value) bool { return market.MadeOfOwnBalance(c, result) }
	return slices.ContainsFunc(trace.Events, func(event *flow.Event) bool {
		return event.Kind == flow.Return && trace.Entry.ReadOnly() && slices.ContainsFunc(event.Args, hasBalance)
	})
}

// mostSummands is how deep a sum is taken apart.
const mostSummands = 6

// addsUpBalance reports whether the contract's whole balance is a term of a sum, and not, say, a factor in a rate of interest.
func addsUpBalance(v *flow.Value, depth int) bool {
	v = v.Bare()
	switch {
	case analysis.IsOwnBalance(v):
		return true
	case depth == 0 || market.IsGain(v):
		return false
	case v.Op == flow.Sub:
		return addsUpBalance(v.Args[0], depth-1)
	case v.Op == flow.Add, v.Op == flow.Choice, v.Op == flow.Narrow, v.Op == flow.Load:
		return slices.ContainsFunc(market.Parts(v), func(term *flow.Value) bool { return addsUpBalance(term, depth-1) })
	}
	return false
}

// totalFacts says how outsiders can raise a stored total without getting shares.
func (s slicer) totalFacts(issued issue, total *flow.Slot) (facts segment.Facts) {
	for write := range s.Contract.Writes(total) {
		if s.Contract.AuthorityAt(write.Trace, write.Event.Given).Privileged() {
			continue
		}
		adjustment, adjusts := analysis.AdjustmentOf(write.Event)
		if adjusts && !adjustment.Increase {
			continue
		}
		grows, shrinks := changesSupply(s.Contract, issued, write.Trace)
		isCallersOwn := grows && write.Event.Value.Origin&flow.FromCaller != 0
		takesBalance := !isCallersOwn && !shrinks && addsUpBalance(write.Event.Value, mostSummands)
		facts.AddIf(takesBalance && !s.offsetsGift(issued, write.Trace), refreshed)
		addsNoShares := adjusts && !grows && !shrinks
		if addsNoShares && isPaidIn(s.Contract, write.Trace, adjustment.Amount) && !s.addsNoAssets(issued, write.Trace) {
			facts.Add(paidIn)
			facts.AddIf(market.IsCallersAmount(adjustment.Amount.Bare()), paidInWhole)
		}
	}
	return facts
}

// offsetsGift reports whether a function takes what it finds in the balance from another of the totals that make up the assets,
// or adds it to one that is deducted from them.
func (s slicer) offsetsGift(issued issue, trace *flow.Trace) bool {
	return slices.ContainsFunc(s.Contract.Adjustments(trace), func(adjustment analysis.Adjustment) bool {
		total := adjustment.Write.Target.Slot
		lowersAssets := adjustment.Increase && issued.isLiability(total) || !adjustment.Increase && issued.isAsset(total)
		return lowersAssets && addsUpBalance(adjustment.Amount, mostSummands)
	})
}

// isPaidIn reports whether an amount is one that the caller gives, in a function that takes payment.
func isPaidIn(c *analysis.Contract, trace *flow.Trace, amount *flow.Value) bool {
	return isGiven(amount) && market.TakesPayment(c, trace)
}

// addsNoAssets reports whether a function that is paid also reduces some other amount, such as a debt, or raises one that is
// deducted from the assets.
func (s slicer) addsNoAssets(issued issue, trace *flow.Trace) bool {
	return slices.ContainsFunc(s.Contract.Adjustments(trace), func(adjustment analysis.Adjustment) bool {
		return !adjustment.Increase || isGiven(adjustment.Amount) && issued.isLiability(adjustment.Write.Target.Slot)
	})
}

// changesSupply reports whether a function creates shares, and whether it destroys some.
func changesSupply(c *analysis.Contract, issued issue, trace *flow.Trace) (grows, shrinks bool) {
	c.Spend(len(trace.Events) / 4)
	if issued.slot != nil {
		for _, adjustment := range c.Adjustments(trace) {
			if adjustment.Write.Target.Slot == issued.slot {
				grows, shrinks = grows || adjustment.Increase, shrinks || !adjustment.Increase
			}
		}
		return grows, shrinks
	}
	for _, transfer := range c.Transfers(trace) {
		if transfer.Token != nil && transfer.Token.Bare().Slot == issued.token.Bare().Slot {
			grows, shrinks = grows || transfer.Effect == protocol.Mints, shrinks || transfer.Effect == protocol.Burns
		}
	}
	return grows, shrinks
}
