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

	isOwn := func(name string) bool { return c.base.Tracks(name) && !graph.nodes[name].dependency }
	edited := slices.Concat(filter.Where(slices.Collect(maps.Keys(c.changed)), isOwn), filter.Where(absent.Gone, c.then.Selects))
	slices.Sort(edited)
	if err := c.then.readGraphFrom(ctx, edited); err != nil {
		return err
	}
	if len(hidden)+len(absent.Gone) > 0 || c.base.AltersConfiguration() {
		importers = append(importers, graph.redirected(c.then.Workspace)...)
	}
	e := c.readEdits(importers)
	c.reshaped = e.reshaped
	binder := c.newBinder()
	for _, name := range edited {
		e.former.add(binder.linksOf(c.then, name))
	}
	c.rebuilt, c.affected = c.now.dependents(e, func(name string) links { return binder.linksOf(c.now, name) })

	isChanged := func(name string) bool {
		return c.base.Tracks(name) && c.base.Differs(name) || slices.Contains(added, name)
	}
	if slices.ContainsFunc(slices.Concat(w.Configs(), c.then.Workspace.Configs()), isChanged) {
		// The compiler's version, or what is a dependency, may differ.
		c.reshaped, c.affected = c.now.Files, graph.importers(c.now.Files)
	} else {
		for _, name := range c.resized(slices.Concat(edited, added), e.former.builtOn) {
			c.affected[name] = true
		}
	}
	if c.now.kept != nil && !c.now.options.Everything {
		c.now.keepBatch(c.now.among(c.affected))
	}
	c.lendTrees(filter.Where(c.then.Files, c.vacated))
	return nil
}

// readEdits compares the two versions of each changed file, and notes the old suppressions. It is given the files that are
// reshaped whatever their text.
func (c *comparison) readEdits(reshaped []string) edits {
	e := edits{reshaped: reshaped, inBodies: map[string][]string{}}
	now, then := c.now.batchFor(nil), c.then.batchFor(nil)
	for name := range c.changed {
		old, existed := c.then.versionOf(then, name)
		if c.then.Selects(name) {
			c.oldComments = append(c.oldComments, old.comments...)
		}
		if existed && !slices.Contains(reshaped, name) {
			if current, exists := c.now.versionOf(now, name); exists {
				if functions, inBodies := current.editedFunctions(old); inBodies {
					e.inBodies[name] = functions
					continue
				}
			}
		}
		e.reshaped = append(e.reshaped, name)
	}
	for name := range c.gone {
		if c.then.Selects(name) {
			old, _ := c.then.versionOf(then, name)
			c.oldComments = append(c.oldComments, old.comments...)
		}
	}
	return e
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

// scan fills in both analyses.
func (c *comparison) scan(ctx context.Context) (err error) {
	isWanted := func(name string) bool { return c.now.options.Everything || c.affected[name] || c.consulted[name] }
	for more := true; more; more = c.consultMore() {
		if c.head, err = c.now.analyse(ctx, filter.Where(c.now.Files, isWanted)); err != nil {
			return err
		}
		c.head.findings = finding.Merge(append(c.head.findings, c.opened...))
		for name := range c.affected {
			if c.needsBase(name) {
				c.compared[name] = true
			}
		}
		files := filter.Where(c.then.Files, func(name string) bool { return c.compared[name] || c.gone[name] && len(c.compared) > 0 })
		c.then.restrict(c.rulesToCompare())
		if c.before, err = c.then.analyse(ctx, files); err != nil {
			return err
		}
		if len(files) > 0 && slices.ContainsFunc(c.head.files(), c.mayHideOldFinding) {
			return c.scanWithDoubles(ctx)
		}
	}
	return nil
}

// needsBase is false for the usual file, which has nothing to compare.
func (c *comparison) needsBase(name string) bool {
	return c.head.failed(name) || c.head.scanned(name) && slices.ContainsFunc(c.head.results[name].findings, c.isShown)
}

// rulesToCompare gives those of which a compared file has a finding to show. It is nil for all, which a file that fails needs.
func (c *comparison) rulesToCompare() []string {
	for name := range c.compared {
		if c.head.failed(name) {
			return nil
		}
	}
	rules, isCompared := map[string]bool{}, c.comparedFlaws()
	for _, found := range c.head.findings {
		if c.isShown(found) && isCompared[flawOf(found)] {
			rules[found.Rule] = true
		}
	}
	return slices.Sorted(maps.Keys(rules))
}

// comparedFlaws gives those that are reported by a file which is affected or compared.
func (c *comparison) comparedFlaws() map[flaw]bool {
	flaws := map[flaw]bool{}
	for name, scanned := range c.head.results {
		if c.compared[name] || c.affected[name] {
			for _, found := range scanned.findings {
				flaws[flawOf(found)] = true
			}
		}
	}
	return flaws
}

func (c *comparison) isShown(found finding.Finding) bool { return found.Level >= c.now.options.Level }

// consultMore widens the scan where its answer is in doubt, and reports whether it did. A finding that seems new may be old
// through another file, or may have moved. A suppression that seems unused may serve a finding that another file reports.
func (c *comparison) consultMore() bool {
	var seemNew, seemUnused []string
	for i, known := range c.known(c.head.findings) {
		if found := c.head.findings[i]; !known && c.isShown(found) && !c.now.isComparison(found.Rule) {
			seemNew = append(seemNew, found.Location.Path, found.Flaw().Path)
			for _, way := range found.Flows {
				seemNew = append(seemNew, way.Declared.Path)
			}
		}
	}
	_, _, comments := c.head.unsuppressed()
	for name := range c.head.results {
		for i, comment := range c.head.comments[name] {
			if len(idleRules(comment, comments.Silenced(name, i))) > 0 {
				seemUnused = append(seemUnused, name)
			}
		}
	}

	size := len(c.consulted) + len(c.compared)
	if len(seemNew) > 0 {
		maps.Copy(c.compared, c.now.runners(seemNew))
		maps.Copy(c.compared, c.now.graph.importers(c.reshaped))
		maps.Copy(c.consulted, c.compared)
	}
	maps.Copy(c.consulted, c.now.runners(seemUnused))
	return len(c.consulted)+len(c.compared) > size
}

// mayHideOldFinding matches a test double that was spared, and whose notes may be findings of the base.
// Unless they are matched, those would be left to answer for a copy.
func (c *comparison) mayHideOldFinding(name string) bool {
	wasScanned := c.before.scanned(name) && !c.before.results[name].spared
	return c.head.results[name].spared && (c.changed[name] || wasScanned)
}

// scanWithDoubles is scan with no file spared. It repeats nothing for the others.
func (c *comparison) scanWithDoubles(ctx context.Context) error {
	c.now.stopSparingDoubles()
	c.then.stopSparingDoubles()
	return c.scan(ctx)
}

func (c *comparison) vacated(name string) bool { return c.affected[name] || c.gone[name] }

func (c *comparison) matcher() baseline.Matcher { return c.now.matcher(c.vacated) }

// known reports for each of the work tree's findings whether the base has it.
func (c *comparison) known(findings []finding.Finding) []bool {
	old, _, _ := c.before.unsuppressed()
	return c.among(old, findings)
}

// among reports for each of the work tree's findings whether it is one of some old ones, or had no need to be compared.
func (c *comparison) among(old, findings []finding.Finding) []bool {
	isCompared := c.comparedFlaws()
	needsMatch := func(found finding.Finding) bool { return isCompared[flawOf(found)] || c.now.isComparison(found.Rule) }
	matched, _ := c.matcher().Match(c.before.sites.Entries(old), c.head.sites.Entries(filter.Where(findings, needsMatch)))
	known := make([]bool, len(findings))
	for i, found := range findings {
		known[i] = true
		if needsMatch(found) {
			known[i], matched = matched[0], matched[1:]
		}
	}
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
