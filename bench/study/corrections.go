package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

const correctionCount = 20

// Corrections plays each scenario: it corrects functions of training projects, and scores those of another split.
// functions holds the result of Functions for each set that a scenario names.
func (s *Study) Corrections(
	ctx context.Context, base *weights.File, functions map[string][]dataset.Example, labelled []dataset.Example, split dataset.Split,
) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "| %d corrections, %s projects, mean of %d runs | Of the kind | Follow, %% | Unlike any correction, %% | "+
		"Safe twins silent, %% | Other reports unchanged, %% | Change in F1 | With notes | Runs refused | Seconds |\n"+
		"|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n", correctionCount, split, s.Repeats)
	labelled = filter.Where(labelled, func(e dataset.Example) bool { return e.Split == split && e.Origin.Real() })
	// A scenario that lacks data ends the study before any training.
	trials := make([]*trial, len(Scenarios))
	for i, scenario := range Scenarios {
		var err error
		if trials[i], err = newTrial(scenario, base, functions[scenario.Set], labelled, split); err != nil {
			return "", fmt.Errorf("%s: %w", scenario.wish, err)
		}
	}
	for i, scenario := range Scenarios {
		t := trials[i]
		for repeat := range s.Repeats {
			if err := t.run(ctx, s, repeat); err != nil {
				return "", fmt.Errorf("%s: %w", scenario.wish, err)
			}
		}
		fmt.Fprintf(&text, "| %s | %d | %v | %s | %.1f of %d | %.1f of %d | %v | %.1f | %d | %.0f |\n",
			scenario.wish, len(t.kind), t.follow, t.novel.meanText(),
			t.silent.mean(), len(t.twins), t.unchanged.mean(), len(t.reported), t.findingF1, t.noteF1.mean(), t.refused, t.seconds.mean())
	}
	return text.String(), nil
}

// trial is one scenario's data, and its figures so far.
type trial struct {
	base *weights.File
	// pool is of the kind and from training projects. The rest are from the split that is scored.
	pool, kind []dataset.Example
	// twins are the rule's other functions that are silent, and reported those that are not. Each has its old verdict as label.
	twins, reported []dataset.Example
	// others are the labelled examples of all rules, but for those whose label the team would disagree with.
	others []dataset.Example

	follow, novel, silent, unchanged, findingF1, noteF1, seconds series

	// refused counts the runs whose weights finetune would not write. Their figures count too.
	refused int
}

func newTrial(scenario Scenario, base *weights.File, functions, labelled []dataset.Example, split dataset.Split) (*trial, error) {
	t, scorer := &trial{base: base}, detector.Scorers(base)[scenario.rule]
	functions = filter.Where(functions, func(e dataset.Example) bool { return e.Rule == scenario.rule })
	grades, err := evaluate.Grades(base, functions)
	if err != nil {
		return nil, err
	}
	for i, function := range functions {
		function.Label = dataset.Exactly(grades[i])
		correction := scenario.correction(function, scorer)
		switch ofKind := len(correction.Bag) > 0; {
		case ofKind && function.Split == split:
			t.kind = append(t.kind, correction)
		case ofKind && function.Split == dataset.Train:
			t.pool = append(t.pool, correction)
		case function.Split != split:
		case grades[i] == dataset.Silence:
			t.twins = append(t.twins, function)
		default:
			t.reported = append(t.reported, function)
		}
	}
	if len(t.pool) < correctionCount || len(t.kind) == 0 {
		return nil, fmt.Errorf("too few such functions: %d to correct, and %d to test", len(t.pool), len(t.kind))
	}
	t.others = filter.Where(labelled, func(e dataset.Example) bool { return len(scenario.correction(e, scorer).Bag) == 0 })
	return t, nil
}

func (t *trial) run(ctx context.Context, s *Study, repeat int) error {
	tuner, random := s.repeat(repeat)
	corrections, began := shuffled(t.pool, random)[:correctionCount], time.Now()
	file, report, err := tuner.Run(ctx, t.base, nil, &finetune.Labels{Examples: corrections})
	if err != nil {
		return err
	}
	t.seconds = append(t.seconds, time.Since(began).Seconds())
	s.Progress.Say("%s", report)
	if report.Refusal() != nil {
		t.refused++
	}
	novel := filter.Where(t.kind, func(e dataset.Example) bool { return !sharesInput(e, corrections) })
	err = errors.Join(t.follow.addRight(file, t.kind), t.novel.addRight(file, novel),
		t.silent.addRight(file, t.twins), t.unchanged.addRight(file, t.reported))
	if err != nil {
		return err
	}
	before, err := evaluate.Grades(t.base, t.others)
	if err != nil {
		return err
	}
	after, err := evaluate.Grades(file, t.others)
	if err != nil {
		return err
	}
	change := func(least dataset.Grade) float64 {
		return evaluate.Tally(t.others, after, least).All().F1() - evaluate.Tally(t.others, before, least).All().F1()
	}
	t.findingF1, t.noteF1 = append(t.findingF1, change(dataset.Finding)), append(t.noteF1, change(dataset.Note))
	return nil
}

func sharesInput(example dataset.Example, others []dataset.Example) bool {
	return slices.ContainsFunc(others, func(other dataset.Example) bool {
		merged := dataset.Example{Bag: slices.Clone(other.Bag)}
		for _, sequence := range example.Bag {
			merged.Add(sequence)
		}
		return len(merged.Bag) < len(other.Bag)+len(example.Bag)
	})
}
