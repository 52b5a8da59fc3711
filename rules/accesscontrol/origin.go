package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// originSubject marks the findings about tx.origin, for which other scanners have checks of their own.
const originSubject = "tx.origin"

// sliceOriginGuard shows a privileged function whose every guard is also passed by tx.origin.
func sliceOriginGuard(p *segment.Pass) {
	c := p.Contract
	isPrivilegedOrigin := func(guard analysis.Guard) bool { return guard.ByOrigin() && guard.Authority.Privileged() }
	trustsOrigin := false
	for assumption := range p.Trace.Final.Recent {
		cond := assumption.Cond
		if cond.Influence&flow.FromSender == 0 {
			continue
		}
		if cond.Op == flow.Equal && assumption.Holds && cond.Args[0].IsCaller() && cond.Args[1].IsCaller() {
			return // no contract can stand between the two
		}
		if !c.Grants(cond, assumption.Holds).Privileged() {
			continue
		}
		if !slices.ContainsFunc(c.GuardsIn(cond, assumption.Holds), isPrivilegedOrigin) {
			return
		}
		trustsOrigin = true
	}
	if !trustsOrigin {
		return
	}
	guards := c.Guards(p.Trace)
	at := slices.IndexFunc(guards, isPrivilegedOrigin)
	if at < 0 {
		return
	}
	check := guards[at].Check
	p.BeginAnyCaller()
	var facts segment.Facts
	facts.AddIf(!analysis.Always(check, p.Trace.Final), onOnePath)
	facts.AddIf(c.RunsOnce(p.Trace), segment.RunsOnce)
	facts.AddIf(entryOf(c, p.Trace).gives, callerGives)
	p.PushSink(wordOrigin, facts, check.Where)
	p.Finish(check.Where, func(e *segment.Explanation) { explainOrigin(e, p, check) })
}
