package evaluate

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

var update = flag.Bool("update", false, "rewrite "+knownMisses)

const knownMisses = "testdata/known-misses.txt"

// usualFloor is the least F1 of each rule on its written examples. Unlike the known misses, -update cannot lower it.
const usualFloor = 85

// lowerFloors lists the rules whose written examples are known to be harder.
var lowerFloors = map[string]float64{}

func examplesOf(t *testing.T, labelled []dataset.Labelled, err error) (examples []dataset.Example) {
	t.Helper()
	if err != nil || len(labelled) == 0 {
		t.Fatalf("%d examples: %v", len(labelled), err)
	}
	for _, l := range labelled {
		if l.Problem != nil {
			t.Fatal(l.Problem)
		}
		examples = append(examples, l.Example)
	}
	return examples
}

func TestShippedStudentKeepsItsAccuracyOnTheWrittenExamples(t *testing.T) {
	set := dataset.Set{Folder: "../data/examples"}
	paths, err := set.Files()
	if err != nil {
		t.Fatal(err)
	}
	labelled, err := dataset.Inline(set.Folder, paths, rules.Cut)
	examples := examplesOf(t, labelled, err)
	scores, grades, err := Score(weights.Shipped(), examples)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules.All {
		f1, floor := Tally(examples, grades, rule.MaxGrade())[rule.ID].F1(), cmp.Or(lowerFloors[rule.ID], usualFloor)
		if f1 < floor {
			t.Errorf("%s has F1 %.1f, below its floor of %v", rule.ID, f1, floor)
		}
	}
	var misses []string
	for _, miss := range Misses(examples, scores, grades) {
		origin := miss.Example.Origin
		misses = append(misses, fmt.Sprintf("%s:%d: %s is %s, labelled %s\n",
			origin.Path, origin.Line, miss.Example.Rule, miss.Grade, miss.Example.Label))
	}
	slices.Sort(misses)
	wantKnown(t, misses)
}

func wantKnown(t *testing.T, misses []string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(knownMisses, []byte(strings.Join(misses, "")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(knownMisses)
	if err != nil {
		t.Fatal(err)
	}
	known := slices.Collect(strings.Lines(strings.ReplaceAll(string(text), "\r", "")))
	onlyIn := func(these, others []string) string {
		return strings.Join(filter.Where(these, func(miss string) bool { return !slices.Contains(others, miss) }), "")
	}
	if unlisted := onlyIn(misses, known); unlisted != "" {
		t.Errorf("these are wrong and not listed in %s. Mend them, or accept them with -update:\n%s", knownMisses, unlisted)
	}
	if mended := onlyIn(known, misses); mended != "" {
		t.Errorf("these no longer fail in this way, so run the test with -update:\n%s", mended)
	}
}

func TestShippedStudentIsRightOnEverySharedCase(t *testing.T) {
	folder := filepath.Join(cmp.Or(os.Getenv("STIP_CI_SHARED"), "../../../shared"), "cases")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("set STIP_CI_SHARED to the folder that holds the shared cases")
	}
	rows, err := dataset.ReadRows(filepath.Join(folder, "labels.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	labelled, err := dataset.Folder(folder, rows, dataset.Exact, rules.Cut)
	examples := examplesOf(t, labelled, err)
	grades, err := Grades(weights.Shipped(), examples)
	if err != nil {
		t.Fatal(err)
	}
	for i, example := range examples {
		if flawed := example.Label.Min == dataset.Finding; flawed != (grades[i] == dataset.Finding) {
			t.Errorf("%s is %s", example.Origin, grades[i])
		}
	}
}
