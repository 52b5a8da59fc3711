package shareinflation

import (
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// slicer cuts the sequences of one trace, one for each issue of shares.
type slicer struct {
	*segment.Pass
}

func slice(p *segment.Pass) {
	if p.Trace.Entry.ReadOnly() || p.Trace.IsConstructor() {
		return
	}
	s := slicer{p}
	for _, issued := range issues(p.Contract, p.Trace) {
		access := s.Begin(issued.event)
		facts := s.protections(issued)
		facts.AddIf(facts == (segment.Facts{}), unprotected)
		assets, witness := s.assetFacts(issued)
		facts.AddIf(access.Has(segment.OpenToUsers), segment.OpenToUsers)
		s.PushSink(wordShares, facts.With(assets).With(s.depositFacts(issued)), issued.division.Where)
		site := segment.OutsideLibraries(issued.division.Where)
		s.Finish(site, func(e *segment.Explanation) { explain(e, issued, site, witness) })
	}
}

func (s slicer) depositFacts(issued issue) (facts segment.Facts) {
	facts.AddIf(isPaid(s.Contract, s.Trace), takesPayment)
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		facts.AddIf(transfer.Effect == protocol.Moves && transfer.FromContract() && transfer.To != nil && s.Control(transfer.To).Has(segment.ByCaller), paysOut)
	}
	facts.AddIf(issued.hasEmptyCase(s), emptyCase)
	for _, trace := range s.Contract.Changers() {
		_, shrinks := s.changesSupply(issued, trace)
		facts.AddIf(shrinks, redeemable)
	}
	return facts
}
