package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// manyOpenPeers is more open setters than an author overlooks.
const manyOpenPeers = 5

// peerFacts holds the function against the others that do what their caller says. One that is open among guarded ones was
// probably overlooked. Where most are open, that is the design, as in a stand-in for tests or in a registry for everyone.
func (e *entry) peerFacts() (facts segment.Facts) {
	guarded, open := 0, 0
	for _, other := range e.contract.Changers() {
		if other == e.trace || other.Entry.Contract != e.trace.Entry.Contract {
			continue
		}
		isRestricted := isGuarded(e.contract, other, nil) || other.MissingGuardBefore(0)
		switch peer := entryOf(e.contract, other); {
		case isRestricted && len(peer.sinks()) > 0:
			guarded++
		case !isRestricted && peer.onlyAssigns() && len(peer.ties) == 0 && !e.contract.RunsOnce(other) && !peer.screensCaller() &&
			len(peer.sinks()) > 0:
			open++
		}
	}
	facts.AddIf(guarded > 0 && guarded >= open, peersAreGuarded)
	facts.AddIf(open > guarded, peersAreOpen)
	guardsNothing := open >= manyOpenPeers && guarded == 0 && !e.contractFacts().Has(hasAdmin)
	facts.AddIf(guardsNothing && slices.ContainsFunc(e.contract.Changers(), e.contract.RunsOnce), nothingIsGuarded)
	facts.AddIf(open > 0 && e.guardsNothingItself() && isUnusedAmongMany(e.contract), mayBeHarness)
	facts.AddIf(e.isHelper(), isHelper)
	return facts
}

// guardsNothingItself reports whether the contract itself declares the entry point, and no function that is guarded.
func (e *entry) guardsNothingItself() bool {
	c := e.contract
	isOwnGuarded := func(other *flow.Trace) bool {
		return other.Entry.Contract == c.Resolved && (isGuarded(c, other, nil) || other.MissingGuardBefore(0) || entryOf(c, other).screensCaller())
	}
	return e.trace.Entry.Contract == c.Resolved && !slices.ContainsFunc(c.Changers(), isOwnGuarded)
}

var helperSets analysis.Cache[struct{}, map[*resolve.Function]bool]

// isHelper reports whether the function seems meant to be internal: its name starts with an underscore, or it is a step of
// an entry point that is guarded or that charges its caller.
func (e *entry) isHelper() bool {
	c := e.contract
	helpers := helperSets.Get(c, struct{}{}, func() map[*resolve.Function]bool {
		steps := map[*resolve.Function]bool{}
		for _, trace := range c.Changers() {
			if isGuarded(c, trace, nil) || entryOf(c, trace).gives {
				c.Spend(len(trace.Events))
				noteSteps(trace, steps)
			}
		}
		return steps
	})
	return helpers[e.trace.Entry] || strings.HasPrefix(e.trace.Entry.Decl.Name, "_")
}

// noteSteps adds the exposed functions through which a trace has its effects.
func noteSteps(trace *flow.Trace, steps map[*resolve.Function]bool) {
	for _, event := range trace.Events {
		if !hasEffect(event) {
			continue
		}
		for frame := event.Frame; frame != nil && frame != trace.Root; frame = frame.Caller.Frame {
			if frame.Function.Exposed() {
				steps[frame.Function] = true
			}
		}
	}
}
