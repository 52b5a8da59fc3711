package evaluate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

var (
	silence = dataset.Exactly(dataset.Silence)
	found   = dataset.Exactly(dataset.Finding)
)

// scored is some real validation examples of the rule "r", with their scores.
type scored struct {
	examples []dataset.Example
	scores   []detector.Scores
}

func (s scored) with(count int, label dataset.Range, score float32) scored {
	for range count {
		s.examples = append(s.examples, dataset.Example{Rule: "r", Label: label, Split: dataset.Validation, Bag: make([]dataset.Sequence, 1)})
		s.scores = append(s.scores, detector.Scores{Note: score, Finding: score})
	}
	return s
}

func TestTallyAndMisses(t *testing.T) {
	s := scored{}.with(3, found, 0.9).with(1, found, 0.3).with(2, dataset.NotFinding,
		0.6).with(1, silence, 0.99).with(4, dataset.AtLeastNote, 0.9)
	var grades []dataset.Grade
	for _, scores := range s.scores {
		grades = append(grades, scores.Grade(weights.Head{Note: 0.5, Finding: 0.8}))
	}
	if got := Tally(s.examples, grades, dataset.Finding).All(); got != (Count{TP: 3, FP: 1, FN: 1, TN: 2}) || got.F1() != 75 {
		t.Errorf("findings: %+v", got)
	}
	if got := Tally(s.examples, grades, dataset.Note).All(); got != (Count{TP: 7, FP: 1, FN: 1}) {
		t.Errorf("notes: %+v", got)
	}
	if misses := Misses(s.examples, s.scores, grades); len(misses) != 2 || misses[0].Example.Label != silence {
		t.Errorf("misses: %v", misses)
	}
}

func TestFlagged(t *testing.T) {
	at := func(line int) finding.Location { return finding.Location{Path: "set/a.sol", Line: line} }
	findings := []finding.Finding{
		{Rule: "r", Level: finding.Warning, Location: at(5), Flows: []finding.Flow{{Steps: []finding.Step{{Location: at(20)}}}}},
		{Rule: "r", Level: finding.Note, Location: at(30)},
		{Rule: "timestamp-dependence", Level: finding.Note, Location: at(40)},
	}
	rows := []dataset.Row{
		{Path: "a.sol", Rule: "r", Start: 1, End: 5},
		{Path: "a.sol", Rule: "r", Start: 20, End: 25},
		{Path: "a.sol", Rule: "r", Start: 20, End: 25, Line: 20, Sink: true},
		{Path: "a.sol", Rule: "r", Start: 30, End: 40},
		{Path: "a.sol", Rule: "timestamp-dependence"},
		{Path: "b.sol", Rule: "r"},
	}
	rel := func(path string) string { return strings.TrimPrefix(path, "set/") }
	for _, notes := range []bool{false, true} {
		if got := Flagged(rows, findings, notes, rel); !slices.Equal(got, []bool{true, true, false, notes, true, false}) {
			t.Errorf("notes %v: got %v", notes, got)
		}
	}
}

func TestCurves(t *testing.T) {
	s := scored{}.with(2, found, 0.9).with(1, found, 0.5).with(1, silence, 0.5).with(1, found, 0)
	s.examples[4].Bag = nil
	curves := Curves(s.examples, s.scores, dataset.Finding)
	if want := (plotter.XYs{{X: 50, Y: 100}, {X: 75, Y: 75}}); !slices.Equal(curves["r"], want) {
		t.Errorf("got %v", curves)
	}
	path := filepath.Join(t.TempDir(), "curve.svg")
	if err := Plot(path, "Findings", curves); err != nil {
		t.Fatal(err)
	}
	if image, _ := os.ReadFile(path); !strings.Contains(string(image), ">precision<") {
		t.Error("the plot has no axis")
	}
	if err := Plot(path+".doc", "Findings", curves); err == nil {
		t.Error("an unknown format was accepted")
	}
}
