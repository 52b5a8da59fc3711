package shareinflation

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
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
	for _, issued := range issues(p.Contract, p.Trace) {
		assets, witness := s.assetFacts(issued)
		if assets.Empty() {
			continue // they are kept only in the contract's own books
		}
		s.BeginAnyCaller()
		facts := s.protections(issued)
		facts.AddIf(facts.Empty(), unprotected)
		facts = facts.With(market.Access(s.Pass, issued.event))
		s.PushSink(wordShares, facts.With(assets).With(s.depositFacts(issued)), issued.division.Where)
		site := outsideMaths(issued.division.Where)
		s.Finish(site, func(e *segment.Explanation) { s.explain(e, issued, site, witness) })
	}
}

func (s slicer) depositFacts(issued issue) (facts segment.Facts) {
	facts.AddIf(market.TakesPayment(s.Contract, s.Trace), takesPayment)
	facts.AddIf(isOrChooses(issued.shares, scalesUp), firstScaled)
	facts.AddIf(!s.Contract.Resolved.Deployable(), notDeployable)
	facts.AddIf(s.hasEmptyCase(issued), emptyCase)
	for _, trace := range s.Contract.Changers() {
		_, shrinks := s.changesSupply(issued, trace)
		facts.AddIf(shrinks, redeemable)
	}
	return facts
}

// outsideMaths climbs out of libraries, and out of the pure helpers that some projects inherit in their place.
func outsideMaths(where flow.Where) flow.Where {
	where = segment.OutsideLibraries(where)
	for where.Frame.Caller.Frame != nil && where.Frame.Function.Decl.Mutability == solparser.Pure {
		where = segment.OutsideLibraries(where.Frame.Caller)
	}
	return where
}
