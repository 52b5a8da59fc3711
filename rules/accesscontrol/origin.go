package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// originSubject marks the findings about tx.origin, for which other scanners have checks of their own.
const originSubject = "tx.origin"

// sliceOriginGuard shows a privileged function whose every guard is also passed by tx.origin.
func sliceOriginGuard(p *segment.Pass) {
	c := p.Contract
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
		const deepest = 6
		if needsMoreThanOrigin(c, cond, assumption.Holds, deepest) || slices.ContainsFunc(c.GuardsIn(cond, assumption.Holds), admitsSimulation) {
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
	guarded := entryOf(c, p.Trace)
	facts.AddIf(guarded.gives, callerGives)
	facts.AddIf(!slices.ContainsFunc(p.Trace.Events, guarded.isWorthAbusing), onlyConsults)
	p.PushSink(wordOrigin, facts, check.Where)
	p.Finish(check.Where, func(e *segment.Explanation) { explainOrigin(e, p, check) })
}

// isWorthAbusing matches any effect but a lock, and a plain call of a contract that the caller does not name.
func (e *entry) isWorthAbusing(event *flow.Event) bool {
	if event.Kind == flow.Write && e.isScratch(event.Target) {
		return false
	}
	isPlainCall := event.Kind == flow.Call && !event.Pays() && !delegates(event) && event.Known.Effect == protocol.OtherEffect
	return (hasEffect(event) || creates(event)) && (!isPlainCall || isDictated(event.Target))
}

func isPrivilegedOrigin(guard analysis.Guard) bool {
	return guard.ByOrigin() && guard.Authority.Privileged()
}

// needsMoreThanOrigin reports whether some caller cannot make cond come out as holds, though a trusted account began the transaction.
func needsMoreThanOrigin(c *analysis.Contract, cond *flow.Value, holds bool, depth int) bool {
	switch cond = cond.Bare(); {
	case depth == 0:
		return true
	case cond.Op == flow.Not:
		return needsMoreThanOrigin(c, cond.Args[0], !holds, depth)
	case cond.Op == flow.And, cond.Op == flow.Or:
		first, second := needsMoreThanOrigin(c, cond.Args[0], holds, depth-1), needsMoreThanOrigin(c, cond.Args[1], holds, depth-1)
		return analysis.FollowsFromParts(cond, holds, first, second)
	}
	return c.Grants(cond, holds).Privileged() && !slices.ContainsFunc(c.GuardsIn(cond, holds), isPrivilegedOrigin)
}

// admitsSimulation matches a test for a small number as an address. No transaction comes from one, so the check is there
// to keep a function for simulations.
func admitsSimulation(guard analysis.Guard) bool {
	const largest = 1 << 32
	return guard.Against.Op == flow.Number && guard.Against.Number < largest
}
