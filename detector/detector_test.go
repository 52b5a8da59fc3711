package detector

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func builtInIDs() (ids []string) {
	for _, rule := range Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

func newDetector(t *testing.T, file weights.File, overrides map[string]Override) *Detector {
	t.Helper()
	d, err := New(ready(t, file), overrides)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestThresholdsAndOverridesSetTheLevel(t *testing.T) {
	// The sigmoids of 2, 1 and -1 are 0.881, 0.731 and 0.269, and the student's thresholds are 0.5.
	finding, note, silence := Logits{2, 1}, Logits{2, -1}, Logits{-1, -1}
	for name, c := range map[string]struct {
		rule       string
		logits     Logits
		override   Override
		level      Level
		confidence float64
	}{
		"finding":                   {segment.Reentrancy, finding, Override{}, Error, 0.731},
		"finding of a lesser rule":  {segment.IntegerOverflow, finding, Override{}, Warning, 0.731},
		"note":                      {segment.Reentrancy, note, Override{}, Note, 0.881},
		"silence":                   {segment.Reentrancy, silence, Override{}, Silent, 0},
		"lowered level":             {segment.Reentrancy, finding, Override{Level: new(Warning)}, Warning, 0.731},
		"raised level leaves notes": {segment.IntegerOverflow, note, Override{Level: new(Error)}, Note, 0.881},
		"off":                       {segment.Reentrancy, note, Override{Level: new(Silent)}, Silent, 0},
		"higher threshold":          {segment.Reentrancy, finding, Override{Threshold: 0.8}, Note, 0.881},
		"lower threshold":           {segment.Reentrancy, note, Override{Threshold: 0.2}, Error, 0.269},
		"timestamp is a note":       {segment.TimestampDependence, finding, Override{}, Note, 0.731},
		"timestamp raised":          {segment.TimestampDependence, note, Override{Level: new(Warning)}, Warning, 0.881},
		"timestamp threshold":       {segment.TimestampDependence, finding, Override{Threshold: 0.9}, Silent, 0},
	} {
		student := weightstest.Constant(c.logits.Note, c.logits.Finding, builtInIDs()...)
		d := newDetector(t, weights.File{Student: student}, map[string]Override{c.rule: c.override})
		got := d.Judge(&segment.Sequence{Rule: c.rule, Tokens: make([]segment.Token, 3)})
		if got.Level != c.level || got.Confidence != c.confidence {
			t.Errorf("%s: got %+v, want %v at %v", name, got, c.level, c.confidence)
		}
	}
}

func TestTheShippedStudentDecidesARuleThatTheFileLacks(t *testing.T) {
	d := newDetector(t, weights.File{Student: weightstest.Constant(7, 7, segment.Reentrancy)}, nil)
	shipped, err := New(weights.Shipped(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for rule, same := range map[string]bool{segment.Reentrancy: false, segment.Delegatecall: true} {
		sequence := &segment.Sequence{Rule: rule, Tokens: make([]segment.Token, 3)}
		if got, want := d.Judge(sequence), shipped.Judge(sequence); got == want != same || got.Note == 0 {
			t.Errorf("%s: got %+v, and %+v from the shipped student", rule, got, want)
		}
	}
}

func TestNewRefusesWhatItCannotApply(t *testing.T) {
	word := segment.Words()[0]
	for cause, c := range map[string]struct {
		file      weights.File
		overrides map[string]Override
	}{
		`no rule "reentrance": the rules are reentrancy,`: {teach("mine", word), map[string]Override{"reentrance": {}}},
		"between 0 and 1":          {teach("mine", word), map[string]Override{"mine": {Threshold: 90}}},
		`word "nope" is not known`: {teach("mine", "nope"), nil},
		"a built-in rule":          {teach(segment.Delegatecall, word), nil},
	} {
		if _, err := New(ready(t, c.file), c.overrides); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one with %q", err, cause)
		}
	}
}

// teach makes a file whose taught rule flags every token with the word.
func teach(id, word string) weights.File {
	return weights.File{
		Student: weightstest.Constant(-9, -9, segment.Reentrancy),
		Taught: []weights.Taught{{
			Rule:    weights.TaughtRule{ID: id, Message: "Flawed", Remedy: "Mend it", Help: "Help", Level: "warning", Words: []string{word}},
			Student: weightstest.Constant(2, 1, id),
		}},
	}
}
