// Package chart draws line charts.
package chart

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
)

// Lines gives a chart with a line for each curve, named in the legend.
func Lines(title, x, y string, curves map[string]plotter.XYs) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Add(plotter.NewGrid())
	for i, name := range slices.Sorted(maps.Keys(curves)) {
		line, err := plotter.NewLine(curves[name])
		if err != nil {
			return nil, err
		}
		line.Color, line.Width = plotutil.Color(i), vg.Points(1.5)
		p.Add(line)
		p.Legend.Add(name, line)
	}
	return p, nil
}

// Save writes a chart in the format that the path's extension names, such as .svg or .png.
func Save(path string, p *plot.Plot) error {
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
