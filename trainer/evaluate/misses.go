package evaluate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Miss is an example whose grade lies outside its label.
type Miss struct {
	Example *dataset.Example
	Grade   dataset.Grade
	Scores  detector.Scores
}

// Misses lists the errors, those of which the student is surest first.
func Misses(examples []dataset.Example, scores []detector.Scores, grades []dataset.Grade) []Miss {
	var misses []Miss
	for i := range examples {
		if examples[i].Label.Contradicts(dataset.Exactly(grades[i])) {
			misses = append(misses, Miss{&examples[i], grades[i], scores[i]})
		}
	}
	slices.SortStableFunc(misses, func(a, b Miss) int { return cmp.Compare(b.sureness(), a.sureness()) })
	return misses
}

func (m Miss) sureness() float32 {
	label := m.Example.Label
	if m.Grade > label.Max {
		return m.Scores.For(label.Max + 1)
	}
	return 1 - m.Scores.For(label.Min)
}

func (m Miss) String() string {
	verdict := fmt.Sprintf("%s (%.2f, %.2f)", m.Grade, m.Scores.Note, m.Scores.Finding)
	if len(m.Example.Bag) == 0 {
		verdict = "no sink"
	}
	return fmt.Sprintf("%s: %s, labelled %s: %s", m.Example.Rule, verdict, m.Example.Label, m.Example.Origin)
}

// ByKind tells for each kind of edit, and each written set, how many of its examples came out right.
func ByKind(examples []dataset.Example, misses []Miss) string {
	kind := func(e *dataset.Example) string { return cmp.Or(e.Origin.Edit, e.Rule+" in "+e.Origin.Set) }
	right, all := map[string]int{}, map[string]int{}
	for i := range examples {
		right[kind(&examples[i])]++
		all[kind(&examples[i])]++
	}
	for _, miss := range misses {
		right[kind(miss.Example)]--
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%-48s%9s%8s\n", "kind", "examples", "right")
	for _, name := range slices.Sorted(maps.Keys(all)) {
		fmt.Fprintf(&text, "%-48s%9d%8.1f\n", name, all[name], percent(right[name], all[name]))
	}
	return text.String() + "\n"
}
