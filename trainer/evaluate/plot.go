package evaluate

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/chart"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Curves gives for each rule its recall (X) and precision (Y), in percent, at every threshold on the score for grade.
// A flaw with no sink is never recalled.
func Curves(examples []dataset.Example, scores []detector.Scores, grade dataset.Grade) map[string]plotter.XYs {
	type scored struct {
		score  float32
		flawed bool
	}
	byRule, flaws := map[string][]scored{}, map[string]int{}
	for i, example := range examples {
		grade := dataset.Exactly(grade).For(example.Rule).Max
		flawed, known := example.Label.Reaches(grade)
		if flawed {
			flaws[example.Rule]++
		}
		if known && len(example.Bag) > 0 {
			byRule[example.Rule] = append(byRule[example.Rule], scored{scores[i].For(grade), flawed})
		}
	}
	curves := map[string]plotter.XYs{}
	for rule, all := range byRule {
		slices.SortFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		hits := 0
		for i, s := range all {
			if s.flawed {
				hits++
			}
			if flaws[rule] > 0 && (i+1 == len(all) || all[i+1].score < s.score) {
				curves[rule] = append(curves[rule], plotter.XY{X: percent(hits, flaws[rule]), Y: percent(hits, i+1)})
			}
		}
	}
	return curves
}

// Plot draws curves in the format that the path's extension names, such as .svg or .png.
func Plot(path, title string, curves map[string]plotter.XYs) error {
	p, err := chart.Lines(title, "recall", "precision", curves)
	if err != nil {
		return err
	}
	p.Legend.Left = true
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 100, 0, 100
	return chart.Save(path, p)
}
