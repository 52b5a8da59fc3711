package shareinflation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// slicer cuts the sequences of one trace, one for each issue of shares.
type slicer struct {
	*segment.Pass
}

func slice(p *segment.Pass) {
	if p.Trace.Entry.ReadOnly() || !market.IsTransaction(p.Trace) {
		return
	}
	s := slicer{p}
	found := issues(p.Contract, p.Trace)
	if len(found) == 0 && market.TakesPayment(p.Contract, p.Trace) {
		all := candidates(p.Contract, p.Trace)
		found = append(issuesAtStoredRate(p.Contract, p.Trace, all), issuesAtRemotePrice(p.Contract, p.Trace, all)...)
	}
	for _, issued := range found {
		assets, witness := s.assetFacts(issued)
		if assets.Empty() {
			continue // they are kept only in the contract's own books
		}
		s.BeginAnyCaller()
		facts := s.protections(issued)
		facts.AddIf(facts.Empty() && s.hasLimitedVariant(issued), market.LimitedVariant)
		facts.AddIf(facts.Empty() && s.isSeededByFactory(), factorySeeds)
		facts.AddIf(facts.Empty(), unprotected)
		facts = facts.With(market.Access(s.Pass, issued.event))
		s.PushSink(wordShares, facts.With(assets).With(s.depositFacts(issued)), issued.rounding())
		site := finalIssue(found, issued).site()
		s.Finish(site, func(e *segment.Explanation) { s.explain(e, issued, site, witness) })
	}
}

// finalIssue gives the last issue of the same shares. Earlier ones only price a holding again, and one change mends them all.
func finalIssue(all []issue, issued issue) issue {
	for _, other := range slices.Backward(all) {
		if other.slot != nil && other.slot == issued.slot && issued.event.Precedes(other.event) {
			return other
		}
	}
	return issued
}

func (s slicer) depositFacts(issued issue) (facts segment.Facts) {
	facts.AddIf(market.TakesPayment(s.Contract, s.Trace), takesPayment)
	facts.AddIf(isOrChooses(issued.shares, scalesUp), firstScaled)
	facts.AddIf(!s.Contract.Resolved.Deployable(), notDeployable)
	facts.AddIf(issued.slot == nil, outsideToken)
	facts.AddIf(s.hasEmptyCase(issued), emptyCase)
	for _, trace := range s.Contract.Changers() {
		_, shrinks := changesSupply(s.Contract, issued, trace)
		facts.AddIf(shrinks, redeemable)
	}
	return facts
}

// site gives the place where the contract itself works out the shares.
func (i issue) site() flow.Where { return outsideMaths(i.rounding()) }

// outsideMaths climbs out of the libraries that only compute, and out of the pure helpers that some projects inherit in their place.
// It stays in a library that changes state, which holds the logic of every entry point that calls it.
func outsideMaths(where flow.Where) flow.Where {
	for where.Frame.Caller.Frame != nil && onlyComputes(where.Frame.Function) {
		where = where.Frame.Caller
	}
	return where
}

func onlyComputes(function *resolve.Function) bool {
	inLibrary := function.Contract == nil || function.Contract.Decl.Kind == solparser.Library
	return function.Decl.Mutability == solparser.Pure || inLibrary && function.ReadOnly()
}
