package detector

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/weights"
)

// Override is what the settings change about one rule.
type Override struct {
	// Level replaces that of the rule's findings, unless it is nil. Silent turns the rule off.
	Level *Level
	// Threshold replaces the least score of a finding, unless it is zero.
	Threshold float64
}

// Detector applies one weights file under one set of overrides. It is safe for concurrent use.
type Detector struct {
	judges []*judge
}

// judge decides one rule.
type judge struct {
	rule       Rule // with the level in force
	scorer     *Scorer
	thresholds weights.Head // those in force
	// singleGrade marks a rule whose findings are notes by default, so that the student's two grades mean the same.
	singleGrade bool
	taught      *taughtRule // nil for a built-in rule
}

// New makes a detector. A built-in rule that is newer than the file is decided by the shipped student.
func New(file *weights.File, overrides map[string]Override) (*Detector, error) {
	d, scorers := &Detector{}, Scorers(file)
	for _, rule := range Rules() {
		if scorers[rule.ID] == nil {
			return nil, fmt.Errorf("the weights have no head for the rule %s", rule.ID)
		}
		d.judges = append(d.judges, newJudge(rule, scorers[rule.ID]))
	}
	for _, taught := range file.Taught {
		j, err := taughtJudge(taught.Rule, scorers[taught.Rule.ID])
		if err != nil {
			return nil, err
		}
		d.judges = append(d.judges, j)
	}
	for _, id := range slices.Sorted(maps.Keys(overrides)) {
		if err := d.override(id, overrides[id]); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func newJudge(rule Rule, scorer *Scorer) *judge {
	return &judge{rule: rule, scorer: scorer, thresholds: scorer.Head, singleGrade: rule.Level == Note}
}

func (d *Detector) override(id string, override Override) error {
	j := d.judge(id)
	if j == nil {
		var ids []string
		for _, j := range d.judges {
			ids = append(ids, j.rule.ID)
		}
		return fmt.Errorf("there is no rule %q: the rules are %s", id, strings.Join(ids, ", "))
	}
	if !(override.Threshold >= 0 && override.Threshold <= 1) {
		return fmt.Errorf("the threshold of %s is %v, and must lie between 0 and 1", id, override.Threshold)
	}
	if override.Level != nil {
		j.rule.Level = *override.Level
	}
	if override.Threshold != 0 {
		j.thresholds.Finding = float32(override.Threshold)
		if j.singleGrade {
			j.thresholds.Note = j.thresholds.Finding
		}
	}
	return nil
}

func (d *Detector) judge(id string) *judge {
	for _, j := range d.judges {
		if j.rule.ID == id {
			return j
		}
	}
	return nil
}

// Rules gives the built-in and then the taught rules, each with the level in force, which is Silent for one that is off.
func (d *Detector) Rules() []Rule {
	rules := make([]Rule, len(d.judges))
	for i, j := range d.judges {
		rules[i] = j.rule
	}
	return rules
}

// Verdict is what the student says of one sequence.
type Verdict struct {
	Level Level
	// Confidence is the score that decided a Level other than Silent, to three places.
	Confidence float64
	Scores
}

// Judge scores one sequence. One of a rule that is off or unknown gets the zero Verdict.
func (d *Detector) Judge(sequence *segment.Sequence) Verdict {
	j := d.judge(sequence.Rule)
	if j == nil || j.rule.Level == Silent {
		return Verdict{}
	}
	verdict := Verdict{Scores: j.scorer.Score(sequence.Tokens, sequence.Sink)}
	switch {
	case verdict.Finding >= j.thresholds.Finding:
		verdict.Level, verdict.Confidence = j.rule.Level, confidence(verdict.Finding)
	case verdict.Note >= j.thresholds.Note && j.singleGrade:
		verdict.Level, verdict.Confidence = j.rule.Level, confidence(verdict.Note)
	case verdict.Note >= j.thresholds.Note:
		verdict.Level, verdict.Confidence = Note, confidence(verdict.Note)
	}
	return verdict
}

func confidence(score float32) float64 { return math.Round(float64(score)*1000) / 1000 }

// strength orders verdicts.
type strength struct {
	level      Level
	confidence float64
}

// before is negative when s is the stronger.
func (s strength) before(other strength) int {
	return cmp.Or(cmp.Compare(other.level, s.level), cmp.Compare(other.confidence, s.confidence))
}
