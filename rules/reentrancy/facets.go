package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// spender is an open function of a facet that holds no lock, and that changes a slot of shared storage against its own check.
type spender struct {
	reentry
	slot flow.Address
}

var spendersOfFacet analysis.Summary[[]spender]

// otherFacet finds a function of another facet that can spend what a pending write then overwrites.
func (w *window) otherFacet(found witness) (way reentry, ok bool) {
	needsSecondFunction := found.facts.Has(wouldStopIt) && !found.facts.Has(repeatable)
	if !w.foreign || !found.isShared() || !needsSecondFunction || !found.erasesChanges() {
		return way, false
	}
	address := found.slot.Address()
	for _, facet := range w.Facets() {
		spenders := spendersOfFacet.OfContract(w.Contract, facet, spendersOf)
		if at := slices.IndexFunc(spenders, func(function spender) bool { return function.slot == address }); at >= 0 {
			return spenders[at].reentry, true
		}
	}
	return way, false
}

func spendersOf(facet *analysis.Contract) (spenders []spender) {
	facts := segment.FactsOf(unlockedSibling, checksOldValue, costIsErased)
	for _, trace := range facet.Changers() {
		if facet.AuthorityAt(trace, nil).Privileged() || trace.MissingModifier {
			continue
		}
		function := profileOf(facet, trace)
		for _, made := range function.changes {
			if made.isShared() && function.isHinderedBy(made, forCheck) && len(facet.LocksAround(trace, made.event)) == 0 {
				way := reentryInto(trace, facts.With(function.dealings))
				way.trace = nil // a summary outlives its traces
				spenders = append(spenders, spender{way, made.slot.Address()})
			}
		}
	}
	return spenders
}

// isShared matches storage that is reached by its address and has no variable, as that which facets share is.
func (s state) isShared() bool { return s.home == inStorage && s.slot.Variable().Declared == nil }
