package scan

import (
	"context"
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
)

// addDependents adds the findings of the project's files that depend on a scanned one, since a flaw in a library, a base contract
// or an implementation often shows only in its callers. Those files do not count as scanned, and cannot fail.
// It then drops the findings that a hook is not about: one that a scanned contract merely inherits, or that a dependent has anyway.
func (s *Session) addDependents(ctx context.Context, head *analysis) error {
	if len(s.Files) == 0 {
		return nil
	}
	whole, err := s.over(s.files, nil, false)
	if err != nil {
		return err
	}
	if err := whole.readGraph(ctx); err != nil {
		return err
	}
	_, affected := whole.dependents(edits{reshaped: s.Files}, whole.linksOf)
	// That a contract is imported can show that it is no stand-in for tests.
	for _, path := range filter.Where(s.Files, whole.graph.has) {
		for _, target := range whole.graph.nodes[path].targets {
			affected[target] = affected[target] || len(whole.graph.stateful(target)) > 0
		}
	}
	others := slices.DeleteFunc(whole.among(affected), s.Selects)
	dependents, err := whole.analyse(ctx, others)
	if err != nil {
		return err
	}
	caused, err := s.causedIn(ctx, dependents)
	if err != nil {
		return err
	}
	head.absorb(dependents)
	head.findings = filter.Where(head.findings, func(found finding.Finding) bool {
		return s.passesThrough(found) || caused[flawOf(found)]
	})
	return nil
}

func (s *Session) passesThrough(found finding.Finding) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(pathsOf(&found))), s.Selects)
}

// flaw identifies a finding within one version of the code.
type flaw struct {
	rule string
	at   finding.Location
}

func flawOf(found finding.Finding) flaw { return flaw{found.Rule, found.Flaw()} }

// causedIn gives the findings of other files that the session's files cause, though no step of theirs lies in them.
// Those are the ones that go, or drop to a lower level, once the session's files are taken away.
func (s *Session) causedIn(ctx context.Context, dependents *analysis) (map[flaw]bool, error) {
	levels, rescan := map[flaw]finding.Level{}, map[string]bool{}
	for path, result := range dependents.results {
		for _, found := range result.findings {
			if found.Level >= s.options.Level && !s.passesThrough(found) {
				levels[flawOf(found)] = max(levels[flawOf(found)], found.Level)
				rescan[path], rescan[found.Location.Path] = true, true
			}
		}
	}
	if len(levels) == 0 {
		return nil, nil
	}
	files := project.NewOverlay(s.files)
	for _, path := range s.Files {
		files.Remove(s.Workspace.Abs(path))
	}
	without, err := s.over(files, nil, false)
	if err != nil {
		return nil, err
	}
	rest, err := without.analyse(ctx, without.among(rescan))
	if err != nil {
		return nil, err
	}
	caused := map[flaw]bool{}
	for id := range levels {
		caused[id] = true
	}
	for _, found := range rest.findings {
		caused[flawOf(found)] = found.Level < levels[flawOf(found)]
	}
	return caused, nil
}
