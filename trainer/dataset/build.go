package dataset

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
)

// findingWeight makes up for how few of the real examples are findings.
const findingWeight = 3

// Gathered is the labelled part of a corpus.
type Gathered struct {
	Splits   Splits
	Examples []Example
	// Problems are the training and validation rows that gave no example. TestProblems counts those of the test split,
	// whose projects need not be at hand.
	Problems     []error
	TestProblems int
	// Copies counts the rows that were dropped as near copies of test rows.
	Copies int

	heldOut ShapesByRule
}

// HeldOut reports whether code is a near copy of a validation or test function that is labelled for a rule.
func (g *Gathered) HeldOut(rule string, shape Shape) bool {
	return len(g.heldOut.NearCopies(rule, shape)) > 0
}

// Gather turns every label of the selected rules in the manifest's sets into an example.
func (m *Manifest) Gather(ctx context.Context, selection Selection) (*Gathered, error) {
	for _, set := range m.Sets {
		if _, err := os.Stat(set.Folder); err != nil {
			return nil, fmt.Errorf("set %s is not unpacked (docs/data.md says where each set comes from): %w", set.Name, err)
		}
	}
	splits, err := m.ReadSplits()
	if err != nil {
		return nil, err
	}
	g := &Gathered{Splits: splits, heldOut: ShapesByRule{}}
	var all []Labelled
	for _, set := range m.Sets {
		labelled, err := set.labelled(selection, selection.Segmenter(ctx))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, fmt.Errorf("set %s: %w", set.Name, err)
		}
		for _, l := range labelled {
			l.Example.Split = splits.Of(set, l.Row.Path)
			switch {
			case l.onlyForTests && l.Example.Label.Min < Finding && !set.IsWritten(l.Row.Path):
				// The label may rest on the code being a mock, which the scan knows and the model does not see.
			case l.Problem == nil:
				set.adopt(&l.Example)
				all = append(all, l)
			case l.Example.Split == Test:
				g.TestProblems++
			default:
				g.Problems = append(g.Problems, l.Problem)
			}
		}
	}
	g.groupCopies(all)
	return g, nil
}

// adopt gives an example its place and its weight in the set.
func (s *Set) adopt(example *Example) {
	origin := &example.Origin
	origin.Set, origin.Group, origin.Written = s.Name, s.Group(origin.Path), s.IsWritten(origin.Path)
	example.Weight *= s.Weight
	if origin.Real() && example.Label.Min == Finding {
		example.Weight *= findingWeight
	}
	if origin.Written && s.WrittenWeight > 0 {
		example.Weight = s.WrittenWeight
	}
}

// groupCopies keeps the examples, and puts near copies of one function into one group so that they are held out together.
// It goes from the test split to the training split, and drops every copy of a test function that lies outside that split.
func (g *Gathered) groupCopies(all []Labelled) {
	slices.SortStableFunc(all, func(a, b Labelled) int { return cmp.Compare(b.Example.Split, a.Example.Split) })
	shapes, earlier := ShapesByRule{}, map[string][]Example{}
	for _, l := range all {
		example := l.Example
		if near := shapes.NearCopies(example.Rule, l.shape); len(near) > 0 {
			original := earlier[example.Rule][near[0]]
			if original.Split == Test && example.Split != Test {
				g.Copies++
				continue
			}
			example.Origin.Group = original.Origin.Group
		}
		if l.shape != nil && example.Origin.Real() {
			shapes.Add(example.Rule, l.shape)
			earlier[example.Rule] = append(earlier[example.Rule], example)
		}
		if example.Split != Train {
			g.heldOut.Add(example.Rule, l.shape)
		}
		g.Examples = append(g.Examples, example)
	}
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
