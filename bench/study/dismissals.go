package study

import (
	"context"
	"errors"
	"fmt"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

// Dismissals plays a team whose corrections are of no one kind: it dismisses false findings of any rule in training projects.
// Findings are few, so the test split is scored together with the validation split.
func (s *Study) Dismissals(ctx context.Context, base *weights.File, labelled []dataset.Example, split dataset.Split) (string, error) {
	labelled = filter.Where(labelled, func(e dataset.Example) bool { return e.Origin.Real() && e.Split <= split })
	grades, err := evaluate.Grades(base, labelled)
	if err != nil {
		return "", err
	}
	var pool, right, wrong []dataset.Example
	for i, example := range labelled {
		switch isFalse := example.Label.Max < dataset.Finding; {
		case grades[i] != dataset.Finding:
		case example.Split == dataset.Train && isFalse:
			example.Label = dataset.Exactly(dataset.Silence)
			pool = append(pool, example)
		case example.Split != dataset.Train && isFalse:
			example.Label = dataset.NotFinding
			wrong = append(wrong, example)
		case example.Split != dataset.Train && isFlawed(example):
			right = append(right, example)
		}
	}
	if len(pool) < correctionCount {
		return "", fmt.Errorf("only %d false findings to dismiss", len(pool))
	}
	var withheld, gone, kept series
	refused := 0
	for repeat := range s.Repeats {
		tuner, random := s.repeat(repeat)
		file, report, err := tuner.Run(ctx, base, nil, &finetune.Labels{Examples: shuffled(pool, random)[:correctionCount]})
		if err != nil {
			return "", err
		}
		if report.Refusal() != nil {
			refused++
		}
		withheld = append(withheld, float64(len(report.Withheld)))
		if err := errors.Join(gone.addRight(file, wrong), kept.addRight(file, right)); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("| %d unrelated dismissals, mean of %d runs | |\n|---|--:|\n| Runs refused | %d |\n"+
		"| Left out, as they look like a plain flaw | %v |\n"+
		"| Other false findings that go, %% of %d | %v |\n| True findings that stay, %% of %d | %v |\n",
		correctionCount, s.Repeats, refused, withheld, len(wrong), gone, len(right), kept), nil
}
