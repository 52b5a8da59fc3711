package evaluate

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Count is a confusion matrix.
type Count struct{ TP, FP, FN, TN int }

// Add counts one verdict.
func (c *Count) Add(flawed, flagged bool) {
	switch {
	case flawed && flagged:
		c.TP++
	case flagged:
		c.FP++
	case flawed:
		c.FN++
	default:
		c.TN++
	}
}

func percent(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * float64(part) / float64(whole)
}

// Precision is in percent, like the other figures, and 0 where there is nothing to divide by.
func (c Count) Precision() float64 { return percent(c.TP, c.TP+c.FP) }

// Recall is the part of the flaws that were flagged.
func (c Count) Recall() float64 { return percent(c.TP, c.TP+c.FN) }

// F1 is the harmonic mean of precision and recall.
func (c Count) F1() float64 { return percent(2*c.TP, 2*c.TP+c.FP+c.FN) }

// Table holds a Count for each rule, or for each of any other kind of thing.
type Table map[string]Count

// Add counts one verdict under name.
func (t Table) Add(name string, flawed, flagged bool) {
	count := t[name]
	count.Add(flawed, flagged)
	t[name] = count
}

// All sums the table.
func (t Table) All() (all Count) {
	for _, c := range t {
		all = Count{all.TP + c.TP, all.FP + c.FP, all.FN + c.FN, all.TN + c.TN}
	}
	return all
}

// Write prints the table under a title.
func (t Table) Write(w io.Writer, title string) error {
	names, width := slices.Sorted(maps.Keys(t)), max(len(title), 22)
	for _, name := range names {
		width = max(width, len(name))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%-*s%7s%7s%7s%7s%11s%8s%8s\n", width, title, "tp", "fp", "fn", "tn", "precision", "recall", "f1")
	line := func(name string, c Count) {
		fmt.Fprintf(&text, "%-*s%7d%7d%7d%7d%11.1f%8.1f%8.1f\n", width, name, c.TP, c.FP, c.FN, c.TN, c.Precision(), c.Recall(), c.F1())
	}
	for _, name := range names {
		line(name, t[name])
	}
	line("all", t.All())
	_, err := io.WriteString(w, text.String()+"\n")
	return err
}

// hasGrade reports whether a rule has a grade at all.
func hasGrade(rule string, grade dataset.Grade) bool {
	return dataset.Exactly(grade).For(rule).Max == grade
}

// Tally counts, by rule, whether grades reach grade. Examples whose label leaves that open are left out.
func Tally(examples []dataset.Example, grades []dataset.Grade, grade dataset.Grade) Table {
	return tally(examples, grades, grade, func(e dataset.Example) string { return e.Rule })
}

// TallyBySet counts the findings of all rules, by the set that their examples came from.
func TallyBySet(examples []dataset.Example, grades []dataset.Grade) Table {
	return tally(examples, grades, dataset.Finding, func(e dataset.Example) string { return e.Origin.Set })
}

func tally(examples []dataset.Example, grades []dataset.Grade, grade dataset.Grade, nameOf func(dataset.Example) string) Table {
	table := Table{}
	for i, example := range examples {
		if flawed, known := example.Label.Reaches(grade); known && hasGrade(example.Rule, grade) {
			table.Add(nameOf(example), flawed, grades[i] >= grade)
		}
	}
	return table
}
