package detector

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/segment"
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
	network    *Network
	head       int
	thresholds weights.Head
	// singleGrade marks a rule whose findings are notes by default, so that the student's two grades mean the same.
	singleGrade bool
	taught      *taughtRule // nil for a built-in rule
}

// New makes a detector. A built-in rule that is newer than the file is decided by the shipped student.
func New(file *weights.File, overrides map[string]Override) (*Detector, error) {
	d := &Detector{}
	network := NewNetwork(&file.Student)
	for _, rule := range Rules() {
		j := newJudge(rule, network)
		if j == nil {
			j = newJudge(rule, NewNetwork(&weights.Shipped().Student))
		}
		if j == nil {
			return nil, fmt.Errorf("the weights have no head for the rule %s", rule.ID)
		}
		d.judges = append(d.judges, j)
	}
	for i := range file.Taught {
		j, err := taughtJudge(&file.Taught[i])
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

// newJudge gives nil if the network has no head for the rule.
func newJudge(rule Rule, network *Network) *judge {
	head := slices.IndexFunc(network.student.Heads, func(h weights.Head) bool { return h.Rule == rule.ID })
	if head < 0 {
		return nil
	}
	return &judge{rule: rule, network: network, head: head, thresholds: network.student.Heads[head], singleGrade: rule.Level == Note}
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
	// Note and Finding are the head's two scores.
	Note, Finding float32
}

// Judge scores one sequence. One of a rule that is off or unknown gets the zero Verdict.
func (d *Detector) Judge(sequence *segment.Sequence) Verdict {
	j := d.judge(sequence.Rule)
	if j == nil || j.rule.Level == Silent {
		return Verdict{}
	}
	logits := j.network.Logits(sequence.Tokens, sequence.Sink, j.head)
	verdict := Verdict{Note: Sigmoid(logits.Note), Finding: Sigmoid(logits.Finding)}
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
