package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/settings"
	"github.com/stip-ci/stip-ci/internal/suppress"
)

// changes lists what the diff does to the scan itself.
func (c *comparison) changes(config *config, options Options) (changes []Change) {
	w := c.head.workspace
	note := func(kind ChangeKind, absolute string) {
		if absolute == "" || !project.Within(w.Root, absolute) || !c.base.differs(w.Rel(absolute)) {
			return
		}
		verb := "changed"
		if _, tracked := c.base.lookup(w.Rel(absolute)); !tracked {
			verb = "added"
		} else if !exists(absolute) {
			verb = "removed"
		}
		text := fmt.Sprintf("This %s file is %s.", kind, verb)
		if options.TrustBase {
			text += " That takes effect once it is merged."
		}
		changes = append(changes, Change{kind, finding.Location{Path: w.Rel(absolute)}, text})
	}
	for _, path := range settingsFiles(w, options) {
		note(SettingsChanged, path)
	}
	note(BaselineChanged, config.baselinePath)
	note(WeightsChanged, config.weightsPath)

	for _, name := range c.baseFiles {
		_, selected := slices.BinarySearch(c.headFiles, name)
		_, tracked := c.base.lookup(name)
		if !selected && tracked && !c.gone[name] && slices.ContainsFunc(w.Paths, func(named string) bool { return project.Within(named, w.Abs(name)) }) {
			changes = append(changes, Change{FileLeftOut, finding.Location{Path: name}, "This file was scanned, and the project's layout now leaves it out."})
		}
	}
	return append(changes, c.addedSuppressions()...)
}

// addedSuppressions gives the comments of changed files that no comment of the base answers for, wherever it stood.
func (c *comparison) addedSuppressions() (changes []Change) {
	type identity struct {
		rules, target string
		span          int // of a region, which can be widened
	}
	identify := func(comment suppress.Comment) identity {
		id := identity{rules: strings.Join(comment.Rules, ", "), target: comment.Target}
		if comment.Target == "" {
			id.span = comment.Last - comment.First
		}
		return id
	}
	old := map[identity]int{}
	for name, comments := range c.before.comments {
		if c.graph.changed[name] || c.gone[name] {
			for _, comment := range comments {
				old[identify(comment)]++
			}
		}
	}
	for _, name := range filter.Where(c.head.files(), func(name string) bool { return c.graph.changed[name] }) {
		for _, comment := range c.head.comments[name] {
			id := identify(comment)
			if old[id]--; old[id] < 0 {
				text := fmt.Sprintf("A new comment suppresses %s: %s", id.rules, cmp.Or(comment.Reason, "no reason is given"))
				changes = append(changes, Change{SuppressionAdded, comment.Location, text})
			}
		}
	}
	return changes
}

// brokenSettings checks the settings that a scan under the base's did not read, and that would stop every scan once merged.
func (c *comparison) brokenSettings(options Options) []finding.Problem {
	w := c.head.workspace
	for _, path := range settingsFiles(w, options) {
		if mode, err := (project.Disk{}).Type(path); err != nil || !mode.IsRegular() || !c.base.differs(w.Rel(path)) {
			continue
		}
		text, err := project.ReadText(project.Disk{}, path, project.MaxConfigSize)
		if err == nil {
			_, err = settings.Parse(text)
		}
		if err != nil {
			return []finding.Problem{fileProblem(finding.Error, w.Rel(path), "would stop every scan once merged: "+err.Error())}
		}
	}
	return nil
}
