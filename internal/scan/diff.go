package scan

import (
	"context"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/suppress"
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
	// rebuilt are those of them whose own contracts can differ: they run code that changed, or import a reshaped file.
	rebuilt map[string]bool
	// reshaped are the files that differ in more than their functions' bodies, or whose imports lead elsewhere.
	reshaped []string
	// consulted are further files to scan, which may have a finding that the affected ones seem to bring or to lack.
	consulted map[string]bool
	// compared are the files that are scanned in the base too. What only other files report is as the base had it.
	compared map[string]bool
	// oldComments are the base's suppressions in the files that are changed or gone.
	oldComments []suppress.Comment

	// bumps and problems tell of what could not be compared.
	bumps    []Change
	problems []finding.Problem

	head, before *analysis
	opened       []finding.Finding // by the comparison of guards
	exposures    []guardremoved.Exposure
	oldEntries   []guardremoved.EntryPoint
}

func compare(ctx context.Context, base *diff.Base, now *Session) (*comparison, error) {
	c := &comparison{
		base: base, now: now,
		changed: map[string]bool{}, gone: map[string]bool{}, consulted: map[string]bool{}, compared: map[string]bool{},
	}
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
	hidden := slices.Concat(added, absent.Sparse, bumped)
	if c.then, err = c.now.over(c.base.View(hidden), paths, false); err != nil {
		return err
	}

	c.then.sparesDoubles = c.now.sparesDoubles
	c.lendTrees(nil)

	if len(hidden)+len(absent.Gone) > 0 || c.base.AltersConfiguration() {
		importers = append(importers, graph.redirected(c.then.Workspace)...)
	}
	if err := c.readBaseGraph(ctx, importers, absent.Gone); err != nil {
		return err
	}
	e := c.readEdits(importers)
	c.reshaped = e.reshaped
	binder := c.newBinder()
	mayDiffer := slices.AppendSeq(slices.Clone(absent.Gone), maps.Keys(binder.mayDiffer))
	e.noteFormer(c.then, mayDiffer, func(name string) links { return binder.linksOf(c.then, name) })
	c.rebuilt, c.affected = c.now.dependents(e, func(name string) links { return binder.linksOf(c.now, name) })

	isChanged := func(name string) bool {
		return c.base.Tracks(name) && c.base.Differs(name) || slices.Contains(added, name)
	}
	if slices.ContainsFunc(slices.Concat(w.Configs(), c.then.Workspace.Configs()), isChanged) {
		// The compiler's version, or what is a dependency, may differ.
		c.reshaped, c.affected = c.now.Files, graph.importers(c.now.Files)
	} else {
		for _, name := range slices.Concat(c.resized(e.recast, e.former.builtOn), c.usedOtherwise(e.rewired)) {
			c.affected[name] = true
		}
	}
	if c.now.kept != nil && !c.now.options.Everything {
		c.now.keepBatch(c.now.among(c.affected))
	}
	c.lendTrees(filter.Where(c.then.Files, c.vacated))
	return nil
}

// readBaseGraph reads the files that differ in their text or in where their imports lead, and takes the rest from the work tree.
func (c *comparison) readBaseGraph(ctx context.Context, redirected, gone []string) error {
	files := filter.Where(slices.AppendSeq(slices.Clone(redirected), maps.Keys(c.changed)), c.base.Tracks)
	files = append(files, filter.Where(gone, c.then.Selects)...)
	slices.Sort(files)
	if err := c.then.readGraphFrom(ctx, slices.Compact(files)); err != nil {
		return err
	}
	c.then.graph.borrow(c.now.graph, c.changed)
	return nil
}

// lendTrees has the base parse only what the change alters. Its later work shares one batch, which parses whole the given files.
func (c *comparison) lendTrees(whole []string) {
	if c.now.kept == nil {
		return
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
	c.then.keepBatch(whole)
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
