package scan

import (
	"context"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// comparison scans as little of the work tree and of the base as it takes to tell which findings are new.
// Both sides are scanned under the same settings and weights.
type comparison struct {
	base      *diff.Base
	now, then *Session // of the work tree and of the base

	changed map[string]bool // files that the work tree adds or alters
	gone    map[string]bool // tracked Solidity files that it no longer has
	// affected are the files whose findings can differ: they, or something that they depend on, changed.
	affected map[string]bool
	// rebuilt are those of them whose own contracts can differ: they, or something that they import, changed.
	rebuilt map[string]bool

	// bumps and problems tell of what could not be compared.
	bumps    []Change
	problems []finding.Problem

	head, before *analysis
	opened       []finding.Finding // by the comparison of guards
	exposures    []guardremoved.Exposure
	oldEntries   []guardremoved.EntryPoint
}

func compare(ctx context.Context, base *diff.Base, now *Session) (*comparison, error) {
	c := &comparison{base: base, now: now, changed: map[string]bool{}, gone: map[string]bool{}}
	for _, step := range []func(context.Context) error{c.findChanged, c.findAffected, c.compareGuards, c.scan} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// findChanged reads the work tree. If every file is to be scanned anyway, that is done in the same pass.
func (c *comparison) findChanged(ctx context.Context) error {
	var mu sync.Mutex
	c.now.observe = func(source *project.Source) {
		if c.base.Changed(source) {
			mu.Lock()
			defer mu.Unlock()
			c.changed[source.Path] = true
		}
	}
	if c.now.options.Everything {
		c.now.keepBatch(c.now.Files)
		if _, err := c.now.analyse(ctx, c.now.Files); err != nil {
			return err
		}
	} else {
		c.now.keepBatch(nil)
	}
	if err := c.now.readGraph(ctx); err != nil {
		return err
	}
	for name, n := range c.now.graph.nodes {
		if n.unreadable && c.base.Differs(name) {
			c.changed[name] = true
		}
	}
	return nil
}

func (c *comparison) findAffected(ctx context.Context) error {
	w, graph := c.now.Workspace, c.now.graph
	absent, err := c.base.Absent(graph.has)
	if err != nil {
		return err
	}
	if err := c.reportAbsent(absent); err != nil {
		return err
	}
	paths := w.Paths
	for _, name := range absent.Gone {
		c.gone[name] = true
		paths = append(slices.Clip(w.Paths), w.Root) // code may have moved here from anywhere
	}
	added := c.added()
	bumped, importers := c.findBumps()
	if c.then, err = c.now.over(c.base.View(slices.Concat(added, absent.Sparse, bumped)), paths, false); err != nil {
		return err
	}

	isOwn := func(name string) bool { return c.base.Tracks(name) && !graph.nodes[name].dependency }
	edited := slices.Concat(filter.Where(slices.Collect(maps.Keys(c.changed)), isOwn), filter.Where(absent.Gone, c.then.Selects))
	slices.Sort(edited)
	if err := c.then.readGraphFrom(ctx, edited); err != nil {
		return err
	}
	c.then.sparesDoubles = c.now.sparesDoubles
	var former links
	for _, name := range edited {
		former.add(c.then.graph.linksOf(name))
	}
	causes := slices.Concat(importers, graph.redirected(c.then.Workspace), slices.Collect(maps.Keys(c.changed)))
	c.rebuilt = graph.importers(causes)
	isChanged := func(name string) bool {
		return c.base.Tracks(name) && c.base.Differs(name) || slices.Contains(added, name)
	}
	if slices.ContainsFunc(slices.Concat(w.Configs(), c.then.Workspace.Configs()), isChanged) {
		c.affected = graph.importers(c.now.Files) // the compiler's version, or what is a dependency, may differ
	} else {
		c.affected = graph.dependents(causes, former, c.now.outline)
		for _, name := range c.resized(slices.Concat(edited, added), former.builtOn) {
			c.affected[name] = true
		}
	}
	c.shareParsing()
	return nil
}

// added lists the user's files and projects that the base does not have.
func (c *comparison) added() []string {
	folders := c.base.Folders()
	added := slices.Collect(maps.Keys(c.changed))
	for _, name := range c.now.Workspace.Configs() {
		if folders[path.Dir(name)] && path.Base(name) != project.RemappingsFile {
			added = append(added, name)
		}
	}
	return slices.DeleteFunc(added, c.base.Tracks)
}

// scan fills in both analyses.
func (c *comparison) scan(ctx context.Context) (err error) {
	if c.head, err = c.now.analyse(ctx, c.now.among(c.affected)); err != nil {
		return err
	}
	c.head.findings = finding.Merge(append(c.head.findings, c.opened...))
	var files []string
	if c.needsBase() {
		files = filter.Where(c.then.Files, c.vacated)
	}
	if c.before, err = c.then.analyse(ctx, files); err != nil {
		return err
	}
	if len(files) > 0 && slices.ContainsFunc(c.head.files(), c.mayHideOldFinding) {
		return c.scanWithDoubles(ctx)
	}

	// A finding that seems new may be old through a file that is not affected.
	var doubtful []string
	for i, known := range c.known(c.head.findings) {
		if found := &c.head.findings[i]; !known && found.Level >= c.now.options.Level {
			doubtful = append(doubtful, found.Location.Path)
		}
	}
	needed := c.now.graph.importers(doubtful)
	same, err := c.now.analyse(ctx, filter.Where(c.now.Files, func(name string) bool {
		return !c.affected[name] && (c.now.options.Everything || needed[name])
	}))
	if err != nil {
		return err
	}
	c.before.absorb(same)
	c.head.absorb(same)
	maps.Copy(c.head.results, same.results)
	return nil
}

// mayHideOldFinding matches a test double that was spared, and whose notes may be findings of the base.
// Unless they are matched, those would be left to answer for a copy.
func (c *comparison) mayHideOldFinding(name string) bool {
	wasSpared := c.before.scanned(name) && c.before.results[name].spared
	return c.head.results[name].spared && (c.changed[name] || !wasSpared)
}

// scanWithDoubles is scan with no file spared. It repeats nothing for the others.
func (c *comparison) scanWithDoubles(ctx context.Context) error {
	c.now.stopSparingDoubles()
	c.then.stopSparingDoubles()
	return c.scan(ctx)
}

// shareParsing has each side parse and resolve its files once, for both its guards and its findings.
// The base parses only what the change alters.
func (c *comparison) shareParsing() {
	if c.now.kept == nil {
		return
	}
	if !c.now.options.Everything {
		c.now.keepBatch(c.now.among(c.affected))
	}
	// The graph may grow while the base is read.
	unchanged := make(map[string]bool, len(c.now.graph.nodes))
	for name := range c.now.graph.nodes {
		unchanged[name] = !c.changed[name]
	}
	c.then.lender = project.Lender{Loader: c.now.kept.Loader, Same: func(name string) bool {
		same, known := unchanged[name]
		return same || !known && !c.base.Differs(name)
	}}
	c.then.keepBatch(filter.Where(c.then.Files, c.vacated))
}

// needsBase is false for the usual change, which leaves nothing to compare.
func (c *comparison) needsBase() bool {
	return slices.ContainsFunc(c.head.findings, func(f finding.Finding) bool { return f.Level >= c.now.options.Level }) ||
		slices.ContainsFunc(c.head.files(), func(name string) bool {
			return c.head.failed(name) || c.changed[name] && len(c.head.comments[name]) > 0
		})
}

func (c *comparison) vacated(name string) bool { return c.affected[name] || c.gone[name] }

func (c *comparison) matcher() baseline.Matcher { return c.now.matcher(c.vacated) }

// known reports for each of the work tree's findings whether the base has it.
func (c *comparison) known(findings []finding.Finding) []bool {
	old, _, _ := c.before.unsuppressed()
	known, _ := c.matcher().Match(c.before.sites.Entries(old), c.head.sites.Entries(findings))
	return known
}

// leftAlone reports whether a file that cannot be fully scanned is as the base had it, under this name or another.
func (c *comparison) leftAlone(name string) bool {
	if c.base.Tracks(name) {
		// A change to what it imports can take a file over a limit.
		return !c.base.Differs(name) && (!c.affected[name] || c.before.failed(name))
	}
	for old := range c.gone {
		if c.before.failed(old) && c.base.Renamed(old, name) {
			return true
		}
	}
	return false
}

// deletes reports whether the change removes Solidity at or below an absolute path.
func (c *comparison) deletes(absolute string) bool {
	for name := range c.gone {
		if project.Within(absolute, c.now.Workspace.Abs(name)) {
			return true
		}
	}
	return false
}
