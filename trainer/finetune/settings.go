package finetune

import (
	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/weights"
)

// setting is what a team's stip-ci.toml says of one rule.
type setting struct {
	rule *segment.Rule
	finding.Override
}

// teamSettings holds the setting of each rule that has one.
type teamSettings map[string]setting

// grade is the verdict that the team's scans give for some scores. Training goes by the head's own thresholds, as a reviser does.
func (t teamSettings) grade(scores detector.Scores, head weights.Head) dataset.Grade {
	if own, ok := t[head.Rule]; ok {
		head = classify.Thresholds(own.rule, head, own.Override)
	}
	return scores.Grade(head)
}

func (t teamSettings) grades(file *weights.File, examples []dataset.Example) ([]dataset.Grade, error) {
	scores, grades, err := evaluate.Score(file, examples)
	scorers := detector.Scorers(file)
	for i := range scores {
		grades[i] = t.grade(scores[i], scorers[examples[i].Rule].Head)
	}
	return grades, err
}
