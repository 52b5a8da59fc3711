package scan

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
)

// comparison scans as little of the work tree and of the base as it takes to tell which findings are new.
// Both sides are scanned under the same settings and weights.
type comparison struct {
	base  *base
	graph *importGraph
	// affected are the files whose findings can differ: something that they import, or they themselves, changed.
	affected map[string]bool
	gone     map[string]bool // tracked Solidity files that the work tree no longer has

	headFiles, baseFiles []string
	head, before         *analysis
}

func newComparison(ctx context.Context, b *base, head *analysis, files []string, scope project.Scope, everything bool) (*comparison, error) {
	w := head.workspace
	var ahead *analysis
	if everything {
		ahead = head
	}
	graph, err := readGraph(ctx, w, files, b, ahead)
	if err != nil {
		return nil, err
	}
	c := &comparison{base: b, graph: graph, gone: map[string]bool{}, headFiles: files, head: head}
	for name := range b.files {
		if _, read := graph.imports[name]; !read && project.IsSolidity(name) && !exists(w.Abs(name)) {
			c.gone[name] = true
		}
	}

	paths := w.Paths
	if len(c.gone) > 0 {
		paths = append(slices.Clip(paths), w.Root) // code may have moved here from anywhere
	}
	added := c.added()
	before, err := project.Open(project.Options{Dir: w.Root, Paths: paths, FS: b.view(added)})
	if err != nil {
		return nil, err
	}
	c.baseFiles, c.before = before.Select(scope).Files, newAnalysis(before, head.classifier)

	causes := append(graph.redirected(before), slices.Collect(maps.Keys(graph.changed))...)
	if slices.ContainsFunc(slices.Concat(w.Configs(), before.Configs()), func(name string) bool {
		_, tracked := b.lookup(name)
		return tracked && b.differs(name) || slices.Contains(added, name)
	}) {
		causes = slices.Clone(files) // the compiler's version, or what is a dependency, may differ
	}
	c.affected = graph.reaching(causes)
	return c, nil
}

// added lists the user's files and projects that the base does not have.
func (c *comparison) added() []string {
	folders := map[string]bool{}
	for name := range c.base.files {
		for folder := path.Dir(name); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	added := slices.Collect(maps.Keys(c.graph.changed))
	for _, name := range c.head.workspace.Configs() {
		if folders[path.Dir(name)] && path.Base(name) != project.RemappingsFile {
			added = append(added, name)
		}
	}
	return filter.Where(added, func(name string) bool {
		_, tracked := c.base.lookup(name)
		return !tracked
	})
}

// scan fills in both analyses. With everything, it covers the files that are not affected too.
func (c *comparison) scan(ctx context.Context, least finding.Level, everything bool) error {
	if err := c.head.add(ctx, filter.Where(c.headFiles, func(name string) bool { return c.affected[name] })); err != nil {
		return err
	}
	if c.needsBase(least) {
		files := filter.Where(c.baseFiles, func(name string) bool { return c.affected[name] || c.gone[name] })
		if err := c.before.add(ctx, files); err != nil {
			return err
		}
	}

	// A finding that seems new, in a file that is not affected, may be old through another file that is not.
	var doubtful []string
	for i, known := range c.known(c.head.findings) {
		if found := &c.head.findings[i]; !known && found.Level >= least && !c.affected[found.Location.Path] {
			doubtful = append(doubtful, found.Location.Path)
		}
	}
	needed := c.graph.reaching(doubtful)
	same := newAnalysis(c.head.workspace, c.head.classifier)
	same.progress, same.ahead = c.head.progress, c.head.ahead
	if err := same.add(ctx, filter.Where(c.headFiles, func(name string) bool { return !c.affected[name] && (everything || needed[name]) })); err != nil {
		return err
	}
	c.head.absorb(same)
	c.before.absorb(same)
	return nil
}

// needsBase is false for the usual change, which leaves nothing to compare.
func (c *comparison) needsBase(least finding.Level) bool {
	return slices.ContainsFunc(c.head.findings, func(f finding.Finding) bool { return f.Level >= least }) ||
		slices.ContainsFunc(c.head.files(), func(name string) bool {
			return c.head.failed(name) || c.graph.changed[name] && len(c.head.comments[name]) > 0
		})
}

// known reports for each of the work tree's findings whether the base has it.
func (c *comparison) known(findings []finding.Finding) []bool {
	old, _, _ := c.before.unsuppressed()
	return baseline.Known(c.before.entries(old), c.head.entries(findings), func(name string) bool { return c.affected[name] || c.gone[name] })
}

// leftAlone reports whether a file that cannot be fully scanned is as the base had it, under this name or another.
func (c *comparison) leftAlone(name string) bool {
	if _, tracked := c.base.lookup(name); tracked {
		// A change to what it imports can take a file over a limit.
		return !c.base.differs(name) && (!c.affected[name] || c.before.failed(name))
	}
	for old := range c.gone {
		if c.before.failed(old) && holdsFile(c.base.files[old], c.head.workspace.Abs(name)) {
			return true
		}
	}
	return false
}
