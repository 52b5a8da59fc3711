package evaluate

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"github.com/stip-ci/stip-ci/atomicfile"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Curves gives for each rule its recall (X) and precision (Y), in percent, at every threshold on the score for grade.
// A flaw with no sink is never recalled.
func Curves(examples []dataset.Example, scores []Scores, grade dataset.Grade) map[string]plotter.XYs {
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
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, "recall", "precision"
	p.Legend.Left = true
	p.Add(plotter.NewGrid())
	for i, rule := range slices.Sorted(maps.Keys(curves)) {
		line, err := plotter.NewLine(curves[rule])
		if err != nil {
			return err
		}
		line.Color, line.Width = plotutil.Color(i), vg.Points(1.5)
		p.Add(line)
		p.Legend.Add(rule, line)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 100, 0, 100
	drawn, err := p.WriterTo(6*vg.Inch, 4*vg.Inch, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if err != nil {
		return fmt.Errorf("%s: %w: use .svg or .png", path, err)
	}
	var image bytes.Buffer
	if _, err := drawn.WriteTo(&image); err != nil {
		return err
	}
	return atomicfile.Write(path, image.Bytes())
}
