package evaluate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Run is one model's verdicts on examples that it did not train on.
type Run struct {
	Model    string
	Examples []dataset.Example
	Scores   []detector.Scores
	Grades   []dataset.Grade
}

// repeats holds one model's figures for one rule, from each of its runs.
type repeats struct {
	flaws                                   int
	precision, recall, f1, averagePrecision []float64
}

func (r *repeats) add(flaws int, precision, recall, f1, averagePrecision float64) {
	r.flaws, r.precision, r.recall = flaws, append(r.precision, precision), append(r.recall, recall)
	r.f1, r.averagePrecision = append(r.f1, f1), append(r.averagePrecision, averagePrecision)
}

// meanOfRules names the last rows of a comparison.
const meanOfRules = "mean of the rules"

// Compare gives a Markdown table of each model's figures for the findings of each rule that has a flaw,
// with the standard deviation over the model's runs.
func Compare(runs []Run) string {
	type key struct{ rule, model string }
	figures := map[key]*repeats{}
	of := func(rule, model string) *repeats {
		if figures[key{rule, model}] == nil {
			figures[key{rule, model}] = &repeats{}
		}
		return figures[key{rule, model}]
	}
	var models, rules []string
	for _, run := range runs {
		table, curves := Tally(run.Examples, run.Grades, dataset.Finding), Curves(run.Examples, run.Scores, dataset.Finding)
		maps.DeleteFunc(table, func(_ string, c Count) bool { return c.TP+c.FN == 0 })
		models, rules = append(models, run.Model), slices.Sorted(maps.Keys(table))
		var all repeats
		for _, rule := range rules {
			c := table[rule]
			for _, r := range []*repeats{&all, of(rule, run.Model)} {
				r.add(c.TP+c.FN, c.Precision(), c.Recall(), c.F1(), averagePrecision(curves[rule]))
			}
		}
		total := table.All()
		of(meanOfRules, run.Model).add(total.TP+total.FN, mean(all.precision), mean(all.recall), mean(all.f1), mean(all.averagePrecision))
	}
	var text strings.Builder
	text.WriteString("| Rule | Flaws | Model | Precision | Recall | F1 | Average precision |\n|---|--:|---|--:|--:|--:|--:|\n")
	models = slices.Compact(models)
	for _, rule := range append(rules, meanOfRules) {
		for _, model := range models {
			r := of(rule, model)
			fmt.Fprintf(&text, "| %s | %d | %s | %.1f | %.1f | %s | %s |\n",
				rule, r.flaws, model, mean(r.precision), mean(r.recall), withSpread(r.f1), withSpread(r.averagePrecision))
		}
	}
	return text.String()
}

// averagePrecision is the area under a curve of precision against recall, which no threshold affects.
func averagePrecision(curve plotter.XYs) (area float64) {
	recall := 0.0
	for _, point := range curve {
		area += (point.X - recall) * point.Y / 100
		recall = point.X
	}
	return area
}

func mean(values []float64) float64 { return stat.Mean(values, nil) }

func withSpread(values []float64) string {
	if len(values) < 2 {
		return fmt.Sprintf("%.1f", mean(values))
	}
	return fmt.Sprintf("%.1f ± %.1f", mean(values), stat.StdDev(values, nil))
}
