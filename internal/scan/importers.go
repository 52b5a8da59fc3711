package scan

import (
	"context"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/project"
)

// addImporters adds the findings of the project's files that import a scanned one, since a flaw in a library or a
// base contract often shows only in how it is called. Those files do not count as scanned, and cannot fail.
func (a *analysis) addImporters(ctx context.Context, scope project.Scope) error {
	if len(a.problems) == 0 {
		return nil
	}
	whole, err := project.Open(project.Options{Dir: a.workspace.Root})
	if err != nil {
		return err
	}
	files := whole.Select(scope).Files
	graph, err := readGraph(ctx, whole, files, nil, nil)
	if err != nil {
		return err
	}
	reaching, importers := graph.reaching(a.files()), newAnalysis(whole, a.classifier)
	if err := importers.add(ctx, filter.Where(files, func(name string) bool { return reaching[name] && !a.scanned(name) })); err != nil {
		return err
	}
	clear(importers.problems)
	a.absorb(importers)
	return nil
}
