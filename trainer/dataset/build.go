package dataset

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/rules"
)

// findingWeight makes up for how few of the real examples are findings: about one in twenty.
const findingWeight = 3

// Gathered is the labelled part of a corpus.
type Gathered struct {
	Splits   Splits
	Examples []Example
	// Problems are the training and validation rows that gave no example. TestProblems counts those of the test split,
	// whose projects need not be at hand.
	Problems     []error
	TestProblems int
	// Copies counts the training rows that were dropped as near copies of held-out ones.
	Copies int

	heldOut ShapeIndex
}

// HeldOut reports whether code is a near copy of a labelled validation or test function, and so must not train.
func (g *Gathered) HeldOut(shape Shape) bool { return len(g.heldOut.NearCopies(shape)) > 0 }

// Gather turns every label of the selected rules in the manifest's sets into an example.
func (m *Manifest) Gather(ctx context.Context, selection Selection) (*Gathered, error) {
	splits, err := m.ReadSplits()
	if err != nil {
		return nil, err
	}
	g := &Gathered{Splits: splits}
	var all []Labelled
	for _, set := range m.Sets {
		labelled, err := set.labelled(selection, selection.Segmenter(ctx))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("set %s: %w", set.Name, err)
		}
		for _, l := range labelled {
			if l.Problem != nil && splits.Of(set, l.Row.Path) == Test {
				g.TestProblems++
				continue
			} else if l.Problem != nil {
				g.Problems = append(g.Problems, l.Problem)
				continue
			}
			l.Example.Origin.Set, l.Example.Origin.Written = set.Name, set.IsWritten(l.Row.Path)
			l.Example.Weight, l.Example.Split = l.Example.Weight*set.Weight, splits.Of(set, l.Row.Path)
			if l.Example.Origin.Real() && l.Example.Label.Min == Finding {
				l.Example.Weight *= findingWeight
			}
			if l.Example.Origin.Written && set.WrittenWeight > 0 {
				l.Example.Weight = set.WrittenWeight
			}
			if l.Example.Split != Train {
				g.heldOut.Add(l.shape)
			}
			all = append(all, l)
		}
	}
	for _, l := range all {
		if l.Example.Split == Train && l.shape != nil && g.HeldOut(l.shape) {
			g.Copies++
		} else {
			g.Examples = append(g.Examples, l.Example)
		}
	}
	return g, nil
}

func (s *Set) labelled(selection Selection, segmenter Segmenter) ([]Labelled, error) {
	if s.Inline {
		paths, err := s.Files()
		if err != nil {
			return nil, err
		}
		// A file in a folder that is named after a rule is there for that rule.
		paths = slices.DeleteFunc(paths, func(path string) bool { return folderRule(path) != "" && !selection.Has(folderRule(path)) })
		labelled, err := Inline(s.Folder, paths, segmenter)
		return slices.DeleteFunc(labelled, func(l Labelled) bool { return !selection.Has(l.Row.Rule) }), err
	}
	rows, published, err := s.Rows(selection)
	if err != nil {
		return nil, err
	}
	labelled, err := Folder(s.Folder, rows, Exact, segmenter)
	for i := range labelled {
		labelled[i].Example.Weight = 1
		if row := rows[i]; i < published {
			labelled[i].Example.Weight = cmp.Or(s.PublishedWeight, 1)
			labelled[i].Example.Label = s.meaning.Of(row.Label).For(row.Rule)
		}
	}
	return labelled, err
}

// Rows gives the set's published rows of the selected rules, with their count, and after them ours.
func (s *Set) Rows(selection Selection) (rows []Row, published int, err error) {
	for _, name := range [...]string{s.Labels, s.LaterLabels} {
		more, err := s.publishedRows(name)
		if err != nil {
			return nil, 0, err
		}
		rows = append(rows, more...)
	}
	// A published set may label flaws that no rule looks for. They teach nothing.
	rows = slices.DeleteFunc(rows, func(row Row) bool { return rules.Find(row.Rule) == nil || !selection.Has(row.Rule) })
	ours, err := s.ourRows()
	if err != nil {
		return nil, 0, err
	}
	ours = slices.DeleteFunc(ours, func(row Row) bool { return !selection.Has(row.Rule) })
	for _, row := range ours {
		if rules.Find(row.Rule) == nil {
			return nil, 0, fmt.Errorf("%s: there is no rule %q", row.From, row.Rule)
		}
	}
	return slices.Concat(rows, ours), len(rows), nil
}
