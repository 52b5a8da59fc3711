package reproduce

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/chart"
)

func (s *study) writeImage(name string, canvas *vgimg.Canvas) error {
	var image bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: canvas}).WriteTo(&image); err != nil {
		return err
	}
	return s.write(name, image.Bytes())
}

// curve averages a student's points over the repeats. Its epochs differ in number, so X is the share of training done.
func (s *study) curve(rule string, stage trainer.Stage, of func(point) float64) plotter.XYs {
	const points = 20
	curve := make(plotter.XYs, points)
	for _, t := range s.trials {
		if epochs := t.Curves[stage]; t.rule == rule && len(epochs) > 0 {
			for i := range curve {
				curve[i].X = 100 * float64(i+1) / points
				curve[i].Y += of(epochs[((i+1)*len(epochs)-1)/points]) / float64(s.Repeats)
			}
		}
	}
	return curve
}

// plotCurves draws the paper's figures 5 and 6, without its rescaling of one of the two losses.
func (s *study) plotCurves() error {
	measures := []struct {
		name string
		of   func(point) float64
	}{{"test loss", func(p point) float64 { return p.Loss }}, {"test accuracy, %", func(p point) float64 { return p.Accuracy }}}
	plots := make([][]*plot.Plot, len(measures))
	for row, measure := range measures {
		for _, rule := range s.rules {
			p, err := chart.Lines(rule, "training done, %", measure.name, map[string]plotter.XYs{
				"pre": s.curve(rule, trainer.Pre, measure.of), "post": s.curve(rule, trainer.Post, measure.of),
			})
			if err != nil {
				return err
			}
			p.Legend.Top = row == 0
			plots[row] = append(plots[row], p)
		}
	}
	const gap = 4 * vg.Millimeter
	canvas := vgimg.New(vg.Length(len(s.rules))*2.8*vg.Inch, 4.6*vg.Inch)
	tiles := plot.Align(plots, draw.Tiles{Rows: len(plots), Cols: len(s.rules), PadX: gap, PadY: gap, PadRight: gap}, draw.New(canvas))
	for row := range plots {
		for column, p := range plots[row] {
			p.Draw(tiles[row][column])
		}
	}
	return s.writeImage("curves.png", canvas)
}

// plotCloud draws the paper's figure 2: the words of the flawed files, the commonest largest and nearest the middle.
func (s *study) plotCloud() error {
	counts := map[string]int{}
	for _, files := range s.files {
		flawed, _ := byLabel(files)
		for _, f := range flawed {
			for _, sequence := range slices.Concat(f.source, f.slices) {
				for _, token := range sequence.Tokens {
					if word := strings.Trim(strings.TrimPrefix(s.vocabulary.Words[token.Word], sourcePrefix), "<>"); len(word) > 2 {
						counts[word]++
					}
				}
			}
		}
	}
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	const width, height = 7 * vg.Inch, 3 * vg.Inch
	image := vgimg.New(width, height)
	canvas := draw.New(image)
	var taken []vg.Rectangle
	for rank, word := range words {
		size := vg.Length(8 + 34*math.Sqrt(float64(counts[word])/float64(counts[words[0]])))
		style := text.Style{Font: font.From(plot.DefaultFont, size), Handler: plot.DefaultTextHandler}
		style.Color = plotutil.DarkColors[rank%len(plotutil.DarkColors)]
		if box, ok := freeBox(taken, vg.Point{X: style.Width(word) + 3, Y: style.Height(word)}, vg.Point{X: width, Y: height}); ok {
			taken = append(taken, box)
			canvas.FillText(style, box.Min, word)
		}
	}
	return s.writeImage("words.png", image)
}

// freeBox spirals out from the middle of the page.
func freeBox(taken []vg.Rectangle, size, page vg.Point) (vg.Rectangle, bool) {
	for angle := 0.0; angle < 300; angle += 0.05 {
		sin, cos := math.Sincos(angle)
		corner := page.Sub(size).Scale(0.5).Add(vg.Point{X: vg.Length(angle * cos), Y: vg.Length(0.45 * angle * sin)})
		box := vg.Rectangle{Min: corner, Max: corner.Add(size)}
		overlaps := func(o vg.Rectangle) bool {
			return box.Min.X < o.Max.X && o.Min.X < box.Max.X && box.Min.Y < o.Max.Y && o.Min.Y < box.Max.Y
		}
		if min(box.Min.X, box.Min.Y, page.X-box.Max.X, page.Y-box.Max.Y) >= 0 && !slices.ContainsFunc(taken, overlaps) {
			return box, true
		}
	}
	return vg.Rectangle{}, false
}
