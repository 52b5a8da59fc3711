package guardremoved

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
)

func (e *EntryPoint) whoCanCall() string {
	switch guards := e.guards(); {
	case len(guards) > 0 && e.authority > analysis.Anyone:
		return fmt.Sprintf("`%s` guards it", guards[0].label)
	case e.authority.Privileged():
		return "only a permitted caller can call it"
	case len(e.unread) > 0:
		return fmt.Sprintf("anyone can call it unless `%s`, whose source is missing, guards it", e.unread[0])
	case e.runsOnce:
		return "anyone can call it, once"
	}
	return "anyone can call it"
}

func (e *EntryPoint) guards() []check {
	return filter.Where(e.checks, func(c check) bool { return c.authorises })
}

// lacks gives those of some checks that the entry point does not make.
func (e *EntryPoint) lacks(checks []check) []check {
	return filter.Where(checks, func(c check) bool {
		return !slices.ContainsFunc(e.checks, func(own check) bool { return own.code == c.code })
	})
}

// change is two versions of one entry point.
type change struct{ before, now *EntryPoint }

func (c change) lostGuards() []check   { return c.now.lacks(c.before.guards()) }
func (c change) gainedGuards() []check { return c.before.lacks(c.now.guards()) }

// lostNamedGuards gives the checks that are gone of a modifier that is named as a guard.
func (c change) lostNamedGuards() []check {
	return c.now.lacks(filter.Where(c.before.checks, func(old check) bool { return old.namedAsGuard }))
}

// isEdited is false where the entry point tests and does what it did, and so is weakened only by what another function now allows.
func (c change) isEdited() bool {
	dropsWrite := slices.ContainsFunc(c.before.writes, func(name string) bool { return !slices.Contains(c.now.writes, name) })
	return !slices.Equal(c.before.tests, c.now.tests) || dropsWrite || c.before.body != c.now.body
}

func (c change) losesAuthorisation() bool {
	before, now := c.before, c.now
	replaced := slices.ContainsFunc(c.gainedGuards(), func(guard check) bool { return !guard.bypassable })
	switch {
	case now.authority.Privileged() || !c.isEdited():
		return false
	case before.authority.Privileged():
		return now.authority == analysis.Anyone || len(now.guards()) == 0 || len(c.lostGuards()) > 0 && !replaced
	case before.authority == analysis.Holder && len(before.guards()) > 0:
		return !replaced && (now.authority == analysis.Anyone || len(now.guards()) == 0)
	}
	// The analysis saw no guard, so it cannot tell one that replaces it either: any new check may.
	stillNamed := slices.ContainsFunc(now.checks, func(kept check) bool { return kept.namedAsGuard })
	gained := before.lacks(now.checks[:min(len(now.checks), maxChecks/2)]) // later ones may have been cut from the old list
	return len(c.lostNamedGuards()) > 0 && !stillNamed && len(gained) == 0
}

// losesOnce is false where authorisation takes the place of running once.
func (c change) losesOnce() bool {
	replaced := c.now.authority.Privileged() && !c.before.authority.Privileged()
	// The helpers of an initialiser seem to run once by themselves, but only check that their caller does.
	dropsInitializer := c.now.initializers < c.before.initializers && c.before.isInitializer && !c.now.isInitializer
	return c.before.runsOnce && !replaced && (dropsInitializer || !c.now.runsOnce && c.isEdited())
}

func (c change) weakens() bool {
	losesPrivilege := c.before.authority.Privileged() && !c.now.authority.Privileged()
	return losesPrivilege || len(c.lostGuards()) > 0 && len(c.gainedGuards()) == 0
}

// guard names what kept callers out, as well as it is known.
func (c change) guard() string {
	return firstLabel(c.lostGuards(), c.lostNamedGuards(), c.before.guards(), c.now.lacks(c.before.checks), c.before.checks)
}

// onceCheck names what kept the entry point from running twice, as well as it is known.
func (c change) onceCheck() string {
	others := filter.Where(c.before.checks, func(other check) bool {
		return other.readsState && !slices.ContainsFunc(c.before.guards(), func(guard check) bool { return guard.code == other.code })
	})
	return firstLabel(c.now.lacks(others), others)
}

func firstLabel(lists ...[]check) string {
	if checks := slices.Concat(lists...); len(checks) > 0 {
		return "`" + checks[0].label + "`"
	}
	return "a check"
}

func (c change) summary(guard string) string {
	if !c.isEdited() {
		return fmt.Sprintf("It is unchanged, but a change elsewhere lets anyone get past %s.", guard)
	}
	return fmt.Sprintf("It was guarded by %s, and now %s.", guard, c.now.whoCanCall())
}

func (c change) lostAuthorisation() string {
	return fmt.Sprintf("`%s` was guarded by %s before this change, and no longer needs that authorisation.", c.now.name, c.guard())
}

func (c change) lostOnce() string {
	return fmt.Sprintf("`%s` was limited to one run by %s before this change, and no longer is.", c.now.name, c.onceCheck())
}

// finding points at the entry point. If that still uses the modifier which guarded it, the finding points at the modifier,
// so that one broken modifier is one finding.
func (c change) finding(level finding.Level, guard, message string) finding.Finding {
	now := c.now
	hasUnreadGuard := slices.ContainsFunc(now.unread, func(name string) bool { return !slices.Contains(c.before.unread, name) })
	if now.owner.isTest || hasUnreadGuard {
		level = min(level, finding.Note)
	}
	site, steps := now.site, []finding.Step{{Location: now.site.at, Text: "anyone can call " + now.name}}
	if now.authority.Privileged() {
		steps[0].Text = "a permitted caller calls " + now.name
	}
	for label, modifier := range now.modifiers {
		if "`"+label+"`" == guard {
			site, steps = modifier, append(steps, finding.Step{Location: modifier.at, Text: "gets past " + modifier.function})
		}
	}
	if now.effect.Text != "" {
		steps = append(steps, now.effect)
	}
	way := finding.Flow{
		Entry: now.declarer + "." + now.name, Steps: steps, Level: level, Confidence: 1,
		Declared: finding.Declaration{Path: now.site.at.Path, Offset: int32(now.site.at.Line)},
	}
	return finding.Finding{
		Rule: Rule.ID, Level: level, Confidence: 1, Message: message, Flows: []finding.Flow{way}, InTest: now.owner.isTest,
		Remedy:   "Put the guard back, or suppress this finding and say why the function needs none.",
		Location: site.at, Contract: site.contract, Function: site.function, FunctionLine: site.functionLine, LineHash: site.lineHash,
		Fingerprint: finding.Fingerprint(Rule.ID, site.contract, site.function, guard), Drafts: c.restore(guard),
	}
}
