// Package classify joins the rules to the student: it grades their sequences under the settings in force,
// and makes findings of those that the student flags.
package classify

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/rules/taught"
	"github.com/stip-ci/stip-ci/weights"
)

// Classifier applies one weights file under one set of overrides. It is safe for concurrent use.
type Classifier struct {
	rules []*gradedRule
}

// gradedRule is a rule with the student's head for it.
type gradedRule struct {
	*segment.Rule
	level      finding.Level    // in force
	scorer     *detector.Scorer // nil until a head has been trained
	thresholds weights.Head     // in force
	// corrections holds the revisers of a file whose own student has given way to the shipped one.
	corrections *detector.Scorer
}

// New makes a classifier. A built-in rule that is newer than the file is decided by the shipped student.
// A taught rule takes the place of a built-in rule with its id, so a team's rule outlives a release that adds one.
// If the file's student is one that an earlier release shipped, today's takes its place, and the file's corrections still apply.
func New(file *weights.File, overrides map[string]finding.Override) (*Classifier, error) {
	inForce := slices.Clone(rules.All)
	for _, stored := range file.Taught {
		rule, err := taught.New(stored.Rule)
		if err != nil {
			return nil, fmt.Errorf("the weights' %w", err)
		}
		inForce = append(slices.DeleteFunc(inForce, func(other *segment.Rule) bool { return other.ID == rule.ID }), rule)
	}
	c, scorers := &Classifier{}, detector.Scorers(file)
	var newer map[string]*detector.Scorer
	if file.Superseded() {
		newer = detector.Scorers(weights.Shipped())
	}
	for _, rule := range inForce {
		graded := &gradedRule{Rule: rule, level: rule.Level, scorer: scorers[rule.ID]}
		if newer[rule.ID] != nil && !rule.Taught {
			graded.scorer, graded.corrections = newer[rule.ID], graded.scorer
		}
		if graded.scorer != nil {
			graded.thresholds = graded.scorer.Head
		}
		c.rules = append(c.rules, graded)
	}
	for _, id := range slices.Sorted(maps.Keys(overrides)) {
		if err := c.override(id, overrides[id]); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Classifier) override(id string, override finding.Override) error {
	rule := c.find(id)
	if rule == nil {
		var ids []string
		for _, known := range c.rules {
			ids = append(ids, known.ID)
		}
		return fmt.Errorf("there is no rule %q: the rules are %s", id, strings.Join(ids, ", "))
	}
	if !(override.Threshold >= 0 && override.Threshold <= 1) {
		return fmt.Errorf("the threshold of %s is %v, and must lie between 0 and 1", id, override.Threshold)
	}
	if override.Level != nil {
		rule.level = *override.Level
	}
	rule.thresholds = Thresholds(rule.Rule, rule.thresholds, override)
	return nil
}

// Thresholds gives those that are in force for a rule's head under an override.
func Thresholds(rule *segment.Rule, head weights.Head, override finding.Override) weights.Head {
	if override.Threshold != 0 {
		head.Finding = float32(override.Threshold)
		if rule.OnlyNotes {
			head.Note = head.Finding
		}
	}
	return head
}

func (c *Classifier) find(id string) *gradedRule {
	for _, rule := range c.rules {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}

// Only gives a classifier that applies some of the rules, and shares this one's scores.
func (c *Classifier) Only(ids []string) *Classifier {
	return &Classifier{slices.DeleteFunc(slices.Clone(c.rules), func(rule *gradedRule) bool { return !slices.Contains(ids, rule.ID) })}
}

// Rules describes the built-in and then the taught rules, each with the level in force, which is Silent for one that is off.
func (c *Classifier) Rules() []finding.Rule {
	described := make([]finding.Rule, len(c.rules))
	for i, rule := range c.rules {
		described[i] = rule.Rule.Rule
		described[i].Level = rule.level
	}
	return described
}

// Sequences gives all of a file's sequences, even those of rules that are off or have no trained head.
func (c *Classifier) Sequences(program *resolve.Program, source *project.Source) ([]segment.Sequence, error) {
	var options segment.Options
	for _, rule := range c.rules {
		options.Rules = append(options.Rules, rule.Rule)
	}
	return segment.Cut(program, source, options)
}

// Flags is what the student flags in one file.
type Flags struct {
	Sequences []segment.Sequence
	Steps     int // what the analysis took, as a flow.Budget counts it
}

// Flagged gives the sequences of a file that the student grades as at least a note. After an error it gives what there is.
// Those of draftsFrom or a higher level come with drafts of fixes; with Silent, none does.
func (c *Classifier) Flagged(program *resolve.Program, source *project.Source, draftsFrom finding.Level) (Flags, error) {
	options := segment.Options{Budget: &flow.Budget{}, Keep: func(sequence *segment.Sequence) bool {
		level := c.Judge(sequence).Level
		sequence.WantsFixes = draftsFrom != finding.Silent && level >= draftsFrom
		return level != finding.Silent
	}}
	for _, rule := range c.rules {
		if rule.reports() {
			options.Rules = append(options.Rules, rule.Rule)
		}
	}
	sequences, err := segment.Cut(program, source, options)
	return Flags{sequences, options.Budget.Steps()}, err
}

func (r *gradedRule) reports() bool { return r.level != finding.Silent && r.scorer != nil }

// Verdict is what the student says of one sequence.
type Verdict struct {
	Level finding.Level
	// Confidence is the calibrated form of the score that decided a Level other than Silent, to three places.
	Confidence float64
	detector.Scores
}

// Judge scores one sequence. One of a rule that is off, unknown or untrained gets the zero Verdict.
func (c *Classifier) Judge(sequence *segment.Sequence) Verdict {
	rule := c.find(sequence.Rule)
	if rule == nil || !rule.reports() {
		return Verdict{}
	}
	verdict := Verdict{Scores: rule.scorer.Score(sequence.Tokens, sequence.Sink)}
	head := rule.thresholds
	grade := verdict.Grade(head)
	if rule.corrections != nil {
		if scores, corrected := rule.corrections.Correction(sequence.Tokens, sequence.Sink, grade); corrected {
			head = rule.corrections.Head
			verdict.Scores, grade = scores, scores.Grade(head)
		}
	}
	if grade == weights.Silence {
		return verdict
	}
	verdict.Level, verdict.Confidence = finding.Note, math.Round(head.Confidence(grade, verdict.For(grade))*1000)/1000
	if grade >= rule.MaxGrade() && !sequence.OnlyForTests {
		verdict.Level = rule.level
	}
	return verdict
}
