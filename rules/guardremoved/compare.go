package guardremoved

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// Exposure is an entry point that changes state, and that is new or less guarded than it was.
type Exposure struct {
	Entry    string           `json:"entry"` // Contract.function
	New      bool             `json:"new"`
	Open     bool             `json:"open"` // to callers with no privilege
	Text     string           `json:"message"`
	Location finding.Location `json:"location"`
}

// Compare gives a finding for each entry point that a change opens, at level, and all that it exposes, the gravest first.
func Compare(old, current []EntryPoint, level finding.Level) (findings []finding.Finding, exposures []Exposure) {
	existed, builtOn := map[key]bool{}, map[string]bool{}
	for _, entry := range old {
		existed[key{contract: entry.declarer, function: entry.signature}] = true
	}
	for _, entry := range current {
		for _, base := range entry.owner.bases {
			builtOn[base] = builtOn[base] || !entry.owner.isTest
		}
	}
	for i, before := range pair(old, current) {
		now := &current[i]
		if now.owner.abstract && builtOn[now.owner.name] {
			continue // its heirs say how it is guarded
		}
		exposure := Exposure{Entry: now.declarer + "." + now.name, Open: !now.authority.Privileged(), Location: now.site.at}
		switch c := (change{before, now}); {
		case before == nil && !now.inherited && !now.isHook && !existed[key{contract: now.declarer, function: now.signature}]:
			exposure.New, exposure.Text = true, "It is new, and "+now.whoCanCall()+"."
		case before == nil:
		case c.losesAuthorisation():
			findings, exposure.Text = append(findings, c.finding(level, c.guard(), c.lostAuthorisation())), c.summary(c.guard())
		case c.losesOnce():
			findings, exposure.Text = append(findings, c.finding(level, c.onceCheck(), c.lostOnce())), c.summary(c.onceCheck())
		case c.weakens():
			exposure.Text = c.summary(c.guard())
		}
		if exposure.Text != "" && !now.owner.isTest {
			exposures = append(exposures, exposure)
		}
	}
	return finding.Merge(findings), ranked(exposures)
}

// ranked keeps one exposure of a function that several contracts inherit.
func ranked(exposures []Exposure) []Exposure {
	first := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return -1
		}
		return 1
	}
	slices.SortStableFunc(exposures, func(a, b Exposure) int {
		return cmp.Or(first(a.Open, b.Open), first(!a.New, !b.New),
			cmp.Compare(a.Location.Path, b.Location.Path), a.Location.Line-b.Location.Line)
	})
	seen := map[Exposure]bool{}
	return slices.DeleteFunc(exposures, func(e Exposure) bool {
		id := Exposure{Entry: e.Entry, Location: e.Location}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}
