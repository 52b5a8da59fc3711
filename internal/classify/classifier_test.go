package classify

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func builtInIDs() (ids []string) {
	for _, rule := range rules.All {
		ids = append(ids, rule.ID)
	}
	return ids
}

func newClassifier(t *testing.T, file weights.File, overrides map[string]finding.Override) *Classifier {
	t.Helper()
	d, err := New(ready(t, file), overrides)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestThresholdsAndOverridesSetTheLevel(t *testing.T) {
	// The sigmoids of 2, 1 and -1 are 0.881, 0.731 and 0.269, and the student's thresholds are 0.5.
	flaw, note, silence := detector.Logits{Note: 2, Finding: 1}, detector.Logits{Note: 2, Finding: -1}, detector.Logits{Note: -1, Finding: -1}
	for name, c := range map[string]struct {
		rule       string
		logits     detector.Logits
		override   finding.Override
		level      finding.Level
		confidence float64
	}{
		"finding":                   {"reentrancy", flaw, finding.Override{}, finding.Error, 0.731},
		"finding of a lesser rule":  {"integer-overflow", flaw, finding.Override{}, finding.Warning, 0.731},
		"note":                      {"reentrancy", note, finding.Override{}, finding.Note, 0.881},
		"silence":                   {"reentrancy", silence, finding.Override{}, finding.Silent, 0},
		"lowered level":             {"reentrancy", flaw, finding.Override{Level: new(finding.Warning)}, finding.Warning, 0.731},
		"raised level leaves notes": {"integer-overflow", note, finding.Override{Level: new(finding.Error)}, finding.Note, 0.881},
		"off":                       {"reentrancy", note, finding.Override{Level: new(finding.Silent)}, finding.Silent, 0},
		"higher threshold":          {"reentrancy", flaw, finding.Override{Threshold: 0.8}, finding.Note, 0.881},
		"lower threshold":           {"reentrancy", note, finding.Override{Threshold: 0.2}, finding.Error, 0.269},
		"timestamp is a note":       {"timestamp-dependence", flaw, finding.Override{}, finding.Note, 0.731},
		"timestamp raised":          {"timestamp-dependence", note, finding.Override{Level: new(finding.Warning)}, finding.Warning, 0.881},
		"timestamp threshold":       {"timestamp-dependence", flaw, finding.Override{Threshold: 0.9}, finding.Silent, 0},
	} {
		student := weightstest.Constant(c.logits.Note, c.logits.Finding, builtInIDs()...)
		d := newClassifier(t, weights.File{Student: student}, map[string]finding.Override{c.rule: c.override})
		got := d.Judge(&segment.Sequence{Rule: c.rule, Tokens: make([]segment.Token, 3)})
		if got.Level != c.level || got.Confidence != c.confidence {
			t.Errorf("%s: got %+v, want %v at %v", name, got, c.level, c.confidence)
		}
	}
}

func TestTheShippedStudentDecidesARuleThatTheFileLacks(t *testing.T) {
	d := newClassifier(t, weights.File{Student: weightstest.Constant(7, 7, "reentrancy")}, nil)
	shipped, err := New(weights.Shipped(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for rule, same := range map[string]bool{"reentrancy": false, "delegatecall": true} {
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
		overrides map[string]finding.Override
	}{
		`no rule "reentrance": the rules are reentrancy,`: {teach("mine", word), map[string]finding.Override{"reentrance": {}}},
		"between 0 and 1":          {teach("mine", word), map[string]finding.Override{"mine": {Threshold: 90}}},
		`word "nope" is not known`: {teach("mine", "nope"), nil},
	} {
		if _, err := New(ready(t, c.file), c.overrides); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got error %v, want one with %q", err, cause)
		}
	}
}

// teach makes a file whose taught rule flags every token with the word.
func teach(id, word string) weights.File {
	return weights.File{
		Student: weightstest.Constant(-9, -9, "reentrancy"),
		Taught: []weights.Taught{{
			Rule:    weights.TaughtRule{ID: id, Message: "Flawed", Remedy: "Mend it", Help: "Help", Level: "warning", Words: []string{word}},
			Student: weightstest.Constant(2, 1, id),
		}},
	}
}

func ready(t *testing.T, file weights.File) *weights.File {
	t.Helper()
	ready, err := file.Ready()
	if err != nil {
		t.Fatal(err)
	}
	return ready
}

func TestATaughtRuleOutlivesABuiltInRuleOfItsID(t *testing.T) {
	c := newClassifier(t, teach("delegatecall", "require"), nil)
	if rule, _ := finding.FindRule(c.Rules(), "delegatecall"); !rule.Taught || len(c.Rules()) != len(rules.All) {
		t.Errorf("got %+v among %d rules, want the taught one in the built-in one's place", rule, len(c.Rules()))
	}
	if found := findingsOf(t, c, parse("a.sol", wallet)); len(found) != 1 || found[0].Message != "Flawed" {
		t.Errorf("got %+v, want the taught rule's finding", found)
	}
}
