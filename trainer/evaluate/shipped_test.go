package evaluate

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// shippedGrades gives the shipped student's verdict on each labelled row.
func shippedGrades(t *testing.T, labelled []dataset.Labelled) ([]dataset.Example, []dataset.Grade) {
	t.Helper()
	var examples []dataset.Example
	for _, l := range labelled {
		if l.Problem != nil {
			t.Fatal(l.Problem)
		}
		examples = append(examples, l.Example)
	}
	grades, err := Grades(weights.Shipped(), examples)
	if err != nil {
		t.Fatal(err)
	}
	return examples, grades
}

// The floors lie a little under today's figures, so that a change to facts or weights that loses accuracy fails.
func TestShippedStudentKeepsItsAccuracy(t *testing.T) {
	for folder, floor := range map[string]float64{"../data/examples": 90, "../finetune/checks": 85} {
		paths, err := doublestar.Glob(os.DirFS(folder), "**/*.sol")
		if err != nil {
			t.Fatal(err)
		}
		absolute, _ := filepath.Abs(folder)
		labelled, err := dataset.Inline(absolute, paths, rules.Cut)
		if err != nil {
			t.Fatal(err)
		}
		examples, grades := shippedGrades(t, labelled)
		for _, grade := range []dataset.Grade{dataset.Note, dataset.Finding} {
			f1 := Tally(examples, grades, grade).All().F1()
			if t.Logf("%s: F1 %.1f for at least a %s", folder, f1, grade); f1 < floor {
				t.Errorf("that is below %v", floor)
			}
		}
	}
}

func TestShippedStudentIsRightOnEverySharedCase(t *testing.T) {
	folder, _ := filepath.Abs(filepath.Join(cmp.Or(os.Getenv("STIP_CI_SHARED"), "../../../shared"), "cases"))
	if _, err := os.Stat(folder); err != nil {
		t.Skip("set STIP_CI_SHARED to the folder that holds the shared cases")
	}
	rows, err := dataset.ReadRows(filepath.Join(folder, "labels.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	labelled, err := dataset.Folder(folder, rows, dataset.Exact, rules.Cut)
	if err != nil || len(labelled) == 0 {
		t.Fatalf("%d rows: %v", len(labelled), err)
	}
	examples, grades := shippedGrades(t, labelled)
	for i, example := range examples {
		if flawed := example.Label.Min == dataset.Finding; flawed != (grades[i] == dataset.Finding) {
			t.Errorf("%s is %s", example.Origin, grades[i])
		}
	}
}
