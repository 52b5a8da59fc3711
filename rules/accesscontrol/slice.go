package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	*entry
}

func slice(p *segment.Pass) {
	c, trace := p.Contract, p.Trace
	isTransaction := trace.Entry.Exposed() && !trace.Entry.ReadOnly() && !trace.IsConstructor()
	if !isTransaction || trace.FirstOwn == nil || !c.Resolved.HoldsState() || !slices.ContainsFunc(trace.Events, hasEffect) {
		return
	}
	if c.AuthorityAt(trace, nil).Privileged() {
		sliceOriginGuard(p)
		return
	}
	kind := analysis.CallbackOf(trace.Entry)
	if kind == analysis.NoCallback && (isGuarded(c, trace, nil) || c.UsedUpAtDeployment(trace)) {
		return
	}
	s := &slicer{p, entryOf(c, trace)}
	if c.Resolved.OnlyForTests() && !s.contractFacts().Has(hasAdmin) { // a stand-in that guards nothing has forgotten no guard
		return
	}
	if kind != analysis.NoCallback {
		s.sliceCallback(kind)
		return
	}
	s.sliceIdleGuard()
	s.sliceSinks()
}

// sliceSinks makes a sequence of each sink that no guard stands before. All point at the entry point, since a missing
// guard is one flaw however much it exposes.
func (s *slicer) sliceSinks() {
	open := slices.DeleteFunc(slices.Concat(s.roleGrants(), s.sinks(), s.forwardedCalls()), func(found sink) bool {
		isPartOfTransfer := found.word != wordTake && found.word != wordMint && s.inTransfer(found.event.Frame)
		return isPartOfTransfer || isGuarded(s.Contract, s.Trace, found.event.Given) || s.choosesCode(found.event)
	})
	if len(open) == 0 {
		return
	}
	context := s.facts()
	for _, found := range open {
		facts := context.With(s.pathFacts(found.event.Given)).With(s.sinkFacts(found))
		isHarmful := showsHarm(found.word, facts)
		facts = facts.Among(bearing[found.word].With(aboutUnseenGuards))
		facts.AddIf(isHarmful, harmIsShown)
		if isHarmful && found.word != segment.WordSelfdestruct { // which destroys the logic that a front relies on
			facts.AddIf(s.runsBehindFront(), runsBehindFront)
		}
		mayBeGuarded := s.makesDemands(found, facts) || s.Trace.MissingGuardBefore(found.event.Index) || s.presentsMessage(found.event)
		facts.AddIf(!mayBeGuarded, asksNothing)
		s.emit(found.word, facts, found.event, func(e *segment.Explanation) { s.explain(e, found) })
	}
}

// isGuarded reports whether getting to given takes a privilege or a role. If anyone can get that role, the flaw is
// in the function that hands it out, and not in each one that asks for it.
func isGuarded(c *analysis.Contract, trace *flow.Trace, given *flow.Assumption) bool {
	return c.AuthorityAt(trace, given).Privileged() || asksForRole(c, given) || asksForRole(c, trace.Final)
}

var rolesAsked analysis.Cache[*flow.Assumption, bool]

func asksForRole(c *analysis.Contract, given *flow.Assumption) bool {
	return c.Granted(given) >= analysis.Holder && rolesAsked.Get(c, given, func() bool {
		admitsHolders := c.Grants(given.Cond, given.Holds) == analysis.Holder
		return admitsHolders && slices.ContainsFunc(c.GuardsIn(given.Cond, given.Holds), c.IsRole) || asksForRole(c, given.Prev)
	})
}

// emit makes a sequence of the entry point and one sink, which points at the entry point.
func (s *slicer) emit(word segment.Word, facts segment.Facts, event *flow.Event, explain func(*segment.Explanation)) {
	facts.AddIf(facts.Has(harmIsShown) && facts.Has(asksNothing) && !facts.HasAny(mayNotRunAsItIs), harmIsUnhindered)
	s.PushSink(word, facts.With(s.Begin(event)), event.Where)
	s.Finish(s.EntryWhere(), explain)
}
