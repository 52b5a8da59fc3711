package finetune

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Site is a line of the team's code at which a rule has a sink.
type Site struct {
	Rule, Function string
	Origin         dataset.Origin
	ways           []way
	settings       teamSettings
}

// way is one of a site's sequences.
type way struct {
	dataset.Sequence
	// dismissed says that a label calls it less than a finding.
	dismissed bool
	highest   dataset.Grade // that a scan would report
}

func (s *Site) gradeOfWay(w way, scorer *detector.Scorer) dataset.Grade {
	if scorer == nil {
		return dataset.Silence
	}
	return min(s.settings.grade(w.ScoreBy(scorer), scorer.Head), w.highest)
}

func (s *Site) gradeBy(scorer *detector.Scorer) (grade dataset.Grade) {
	for _, w := range s.ways {
		grade = max(grade, s.gradeOfWay(w, scorer))
	}
	return grade
}

// protected gives the site's findings that no label dismisses and no pattern covers. Retraining must not hide them.
func (s *Site) protected(scorer *detector.Scorer, patterns []*pattern) (bag []dataset.Sequence) {
	for _, w := range s.ways {
		if w.dismissed || s.gradeOfWay(w, scorer) != dataset.Finding {
			continue
		}
		profile, own := profileOf(w.Sequence), class{s.Rule, gradeOf(w.Sequence, scorer)}
		if !slices.ContainsFunc(patterns, func(p *pattern) bool { return p.class == own && p.covers(profile) }) {
			bag = append(bag, w.Sequence)
		}
	}
	return bag
}

// findSites fills in Sites and Unscanned, from the files that a scan of folder selects and those that the rows name.
func (l *Labels) findSites(ctx context.Context, folder string, selected []string, rows []dataset.Row, named []*segment.Rule) error {
	for _, row := range rows {
		selected = append(selected, row.Path)
	}
	workspace, err := dataset.OpenWorkspace(folder, selected)
	if err != nil {
		return err
	}
	type key struct {
		rule   string
		origin dataset.Origin
	}
	known := map[key]*Site{}
	dismissals := filter.Where(rows, func(row dataset.Row) bool { return row.Label != dataset.Flawed && !lacksSpan(row) })
	l.Unscanned = workspace.EachSequence(workspace.Files, segmenterOf(ctx, named), func(_ dataset.File, sequence *segment.Sequence) {
		source := sequence.Site.Source
		k := key{sequence.Rule, dataset.Origin{Path: workspace.Rel(source.Path), Line: source.Tree.Line(sequence.Site.Start)}}
		if known[k] == nil {
			known[k] = &Site{Rule: k.rule, Function: strings.Clone(sequence.Function.String()), Origin: k.origin, settings: l.settings}
			l.Sites = append(l.Sites, known[k])
		}
		w := way{Sequence: dataset.Strip(sequence), highest: ruleOf(sequence, named).MaxGrade()}
		if sequence.OnlyForTests {
			w.highest = dataset.Note
		}
		w.dismissed = slices.ContainsFunc(dismissals, func(row dataset.Row) bool { return names(row, sequence, workspace) })
		known[k].ways = append(known[k].ways, w)
	})
	slices.SortStableFunc(l.Sites, func(a, b *Site) int {
		return cmp.Or(cmp.Compare(a.Origin.Path, b.Origin.Path), cmp.Compare(a.Origin.Line, b.Origin.Line))
	})
	return ctx.Err()
}

// names reports whether a row speaks of a sequence in the code as it is now.
func names(row dataset.Row, sequence *segment.Sequence, workspace *dataset.Workspace) bool {
	if row.Rule != sequence.Rule {
		return false
	}
	for i, place := range dataset.Places(sequence) {
		path := workspace.Rel(place.Source.Path)
		if path != row.Path {
			continue
		}
		if now, err := row.Locate(place.Source.Tree); err == nil && now.Means(path, place.Source.Tree.Line(place.Start), i == 0) {
			return true
		}
	}
	return false
}

// Change is a site whose verdict retraining changes.
type Change struct {
	*Site
	Before, After dataset.Grade
	// Hidden marks a finding that goes although no label dismisses it and no pattern covers it.
	Hidden bool
}

func (c Change) String() string {
	return fmt.Sprintf("%s:%d: %s in %s: from %v to %v", c.Origin.Path, c.Origin.Line, c.Rule, c.Function, c.Before, c.After)
}

func changesAt(sites []*Site, before, after map[string]*detector.Scorer, patterns []*pattern) (changes []Change) {
	for _, site := range sites {
		change := Change{Site: site, Before: site.gradeBy(before[site.Rule]), After: site.gradeBy(after[site.Rule])}
		if change.Before != change.After {
			change.Hidden = change.After < dataset.Finding && len(site.protected(before[site.Rule], patterns)) > 0
			changes = append(changes, change)
		}
	}
	return changes
}
