package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/settings"
	"github.com/stip-ci/stip-ci/internal/suppress"
)

// changes lists what the diff does to the scan itself.
func (c *comparison) changes() (changes []Change) {
	w, config, options := c.now.Workspace, c.now.config, c.now.options
	note := func(kind ChangeKind, absolute string) {
		if absolute == "" || !project.Within(w.Root, absolute) || !c.base.Differs(w.Rel(absolute)) {
			return
		}
		verb := "changed"
		if !c.base.Tracks(w.Rel(absolute)) {
			verb = "added"
		} else if !diff.Exists(absolute) {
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

	for _, name := range c.then.Files {
		if !c.now.Selects(name) && c.base.Tracks(name) && !c.gone[name] && c.now.covers(name) {
			const text = "This file was scanned, and the project's layout now leaves it out."
			changes = append(changes, Change{FileLeftOut, finding.Location{Path: name}, text})
		}
	}
	return slices.Concat(changes, c.bumps, c.addedSuppressions())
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
	for _, comment := range c.oldComments {
		old[identify(comment)]++
	}
	for _, name := range filter.Where(c.head.files(), func(name string) bool { return c.changed[name] }) {
		for _, comment := range c.head.comments[name] {
			id := identify(comment)
			old[id]--
			// A comment that can silence only notes is not worth a reviewer's time.
			if old[id] < 0 && len(comment.Rules) > 0 {
				text := fmt.Sprintf("A new comment suppresses %s: %s", id.rules, cmp.Or(comment.Reason, "no reason is given"))
				changes = append(changes, Change{SuppressionAdded, comment.Location, text})
			}
		}
	}
	return changes
}

// newlySilenced tells of the new findings that a comment silences, unless that comment is itself among the changes.
func (c *comparison) newlySilenced(silenced []finding.Finding, changes []Change) (more []Change) {
	kept, _, _ := c.head.unsuppressed()
	known := c.areAmong(c.before.findings, slices.Concat(silenced, kept))
	others := map[string][]suppress.Comment{}
	for name, comments := range c.head.comments {
		others[name] = filter.Where(comments, func(comment suppress.Comment) bool {
			return !slices.ContainsFunc(changes, func(change Change) bool { return change.Location == comment.Location })
		})
	}
	oldComments := suppress.NewSet(others)
	for i, found := range silenced {
		if !known[i] && found.Level >= c.now.options.Level && oldComments.Silences(&silenced[i]) {
			text := fmt.Sprintf("A comment that was already there suppresses a new finding of %s: %s", found.Rule, found.Message)
			more = append(more, Change{FindingSuppressed, found.Location, text})
		}
	}
	return more
}

// brokenSettings checks the settings that a scan under the base's did not read, and that would stop every scan once merged.
func (c *comparison) brokenSettings() []finding.Problem {
	w := c.now.Workspace
	for _, path := range settingsFiles(w, c.now.options) {
		if mode, err := (project.Disk{}).Type(path); err != nil || !mode.IsRegular() || !c.base.Differs(w.Rel(path)) {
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
