package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// mostSinks is how many sinks of one entry point are shown. A missing guard is one flaw, however many it exposes.
const mostSinks = 24

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	*entry
}

func slice(p *segment.Pass) {
	c, trace := p.Contract, p.Trace
	if !trace.Entry.Exposed() || trace.Entry.ReadOnly() || trace.IsConstructor() || trace.FirstOwn == nil || !c.Resolved.HoldsState() {
		return
	}
	if !slices.ContainsFunc(trace.Events, hasEffect) {
		return
	}
	if c.AuthorityAt(trace, nil).Privileged() {
		sliceOriginGuard(p)
		return
	}
	s := &slicer{p, entryOf(c, trace)}
	if kind := analysis.CallbackOf(trace.Entry); kind != analysis.NoCallback {
		s.sliceCallback(kind)
		return
	}
	if isGuarded(c, trace, nil) || c.UsedUpAtDeployment(trace) {
		return
	}
	s.sliceIdleGuard()
	open := slices.DeleteFunc(slices.Concat(s.roleGrants(), s.sinks(), s.forwardedCalls()), func(found sink) bool {
		return isGuarded(c, trace, found.event.Given)
	})
	if len(open) == 0 {
		return
	}
	context := s.facts()
	for _, found := range open[:min(len(open), mostSinks)] {
		facts := context.With(s.pathFacts(found.event)).With(s.sinkFacts(found))
		facts.AddIf(facts.Among(demands) == segment.Facts{} && !trace.MissingGuardBefore(found.event.Index), asksNothing)
		s.emit(found.word, facts.Among(bearing[found.word].With(aboutUnseenGuards)), found.event, func(e *segment.Explanation) { s.explain(e, found) })
	}
}

func hasEffect(event *flow.Event) bool {
	return changesState(event) || !event.Doomed && (event.Kind == flow.Write || event.Kind == flow.Destroy)
}

// isGuarded reports whether getting to given takes a privilege or a role. If anyone can get that role, the flaw is
// in the function that hands it out, and not in each one that asks for it.
func isGuarded(c *analysis.Contract, trace *flow.Trace, given *flow.Assumption) bool {
	if c.AuthorityAt(trace, given).Privileged() {
		return true
	}
	for _, list := range [...]*flow.Assumption{given, trace.Final} {
		for assumption := range list.Recent {
			if c.Grants(assumption.Cond, assumption.Holds) == analysis.Holder &&
				slices.ContainsFunc(c.GuardsIn(assumption.Cond, assumption.Holds), c.IsRole) {
				return true
			}
		}
	}
	return false
}

// emit makes a sequence of the entry point and one sink, which points at the entry point.
func (s *slicer) emit(word segment.Word, facts segment.Facts, event *flow.Event, explain func(*segment.Explanation)) {
	s.PushSink(word, facts.With(s.Begin(event)), event.Where)
	s.Finish(s.EntryWhere(), explain)
}

// roleGrants lists the writes that put an account of the caller's choice in a role.
func (s *slicer) roleGrants() (found []sink) {
	if s.proves {
		return nil
	}
	for _, write := range s.Trace.Events {
		if write.Kind != flow.Write || write.Doomed || s.isScratch(write.Target) {
			continue
		}
		names := write.Target.Type.IsAddress() && len(write.Target.Args) == 0 && s.isSwitch(write) ||
			reachesOutsider(write.Value) && write.Value.Type.IsAddress()
		lists := !write.Value.Is(0) && (write.Target.Type.Kind == resolve.Bool || write.Value.Origin&flow.FromCaller == 0) &&
			slices.ContainsFunc(write.Target.Args, func(key *flow.Value) bool { return key.Type.Kind != resolve.Integer && reachesOutsider(key) })
		if (names || lists) && s.replaces(write) && powerOf(s.Contract, write.Target.Slot, s.Trace).trace != nil {
			found = append(found, sink{word: wordRole, event: write, value: write.Value})
		}
	}
	return found
}
