package scan

import (
	"context"
	"maps"
	"slices"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// This file scans the two sides of a comparison, and tells old findings from new ones.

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
	var seemNew, calledFlaws, seemUnused []string
	for i, known := range c.known(c.head.findings) {
		if found := c.head.findings[i]; !known && c.isShown(found) && !c.now.isComparison(found.Rule) {
			seemNew = append(seemNew, found.Location.Path, found.Flaw().Path)
			if found.Flaw().Path != found.Location.Path {
				calledFlaws = append(calledFlaws, found.Flaw().Path)
			}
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
		// A flaw in a callee is one finding for all its callers.
		_, callers := c.now.dependents(edits{reshaped: calledFlaws}, c.now.linksOf)
		maps.Copy(c.compared, callers)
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
	return c.areAmong(old, findings)
}

// areAmong reports for each of the work tree's findings whether it is one of some old ones, or had no need to be compared.
func (c *comparison) areAmong(old, findings []finding.Finding) []bool {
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
