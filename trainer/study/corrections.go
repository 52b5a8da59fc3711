package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

const correctionCount = 20

// Corrections plays a team that wants late writes after calls to listed tokens reported as findings. It raises some of
// the base's notes among calls from training projects, and scores the calls and the labelled examples of another split.
func (s *Study) Corrections(ctx context.Context, from *weights.File, calls, labelled []dataset.Example, split dataset.Split) (string, error) {
	base := &from.Student
	grades, err := finetune.Grades(base, calls)
	if err != nil {
		return "", err
	}
	var pool, kind, twins []dataset.Example
	for i, call := range calls {
		wanted := isOfTheKind(call, grades[i])
		if wanted {
			call.Label = dataset.Exactly(dataset.Finding)
		}
		switch {
		case wanted && call.Split == dataset.Train:
			pool = append(pool, call)
		case wanted && call.Split == split:
			kind = append(kind, call)
		case grades[i] == dataset.Silence && call.Split == split:
			twins = append(twins, call)
		}
	}
	if len(pool) < correctionCount || len(kind) == 0 || len(twins) == 0 {
		return "", fmt.Errorf("too few calls to listed tokens: %d notes to correct, and %d notes and %d silent ones to test", len(pool), len(kind), len(twins))
	}
	others, err := otherData(base, labelled, split)
	if err != nil {
		return "", err
	}

	var before, after outcome
	var seconds series
	for repeat := range s.Repeats {
		tuner, random := s.repeat(repeat)
		corrections, began := shuffled(pool, random)[:correctionCount], time.Now()
		file, report, err := tuner.Run(ctx, from, nil, corrections)
		if err != nil {
			return "", err
		}
		seconds = append(seconds, time.Since(began).Seconds())
		if err := report.Refusal(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, report)
		}
		s.Progress.Say("%s", report)
		novel := where(kind, func(e dataset.Example) bool { return !sharesInput(e, corrections) })
		if err := errors.Join(before.add(base, kind, novel, twins, others), after.add(&file.Student, kind, novel, twins, others)); err != nil {
			return "", err
		}
	}

	var text strings.Builder
	fmt.Fprintf(&text, "| %d corrections, %s projects, mean of %d runs | Before | After |\n|---|--:|--:|\n", correctionCount, split, s.Repeats)
	for i, name := range []string{
		fmt.Sprintf("Functions of that kind that are findings, %% of %d", len(kind)),
		"The same, without those that look like a correction to the model",
		fmt.Sprintf("Safe twins that are silent, %% of %d", len(twins)),
		fmt.Sprintf("F1 of findings on %d other labelled functions", len(others)),
		"The same, with notes counted",
	} {
		fmt.Fprintf(&text, "| %s | %.1f | %v |\n", name, before[i].mean(), after[i])
	}
	fmt.Fprintf(&text, "| Seconds | | %v |\n", seconds)
	return text.String(), nil
}

// otherData gives a split's real examples, but for those whose label the team would disagree with.
func otherData(base *weights.Student, labelled []dataset.Example, split dataset.Split) ([]dataset.Example, error) {
	var others []dataset.Example
	for _, example := range where(labelled, func(e dataset.Example) bool { return e.Split == split && e.Origin.Real() }) {
		if example.Rule == segment.Reentrancy {
			calls := dataset.Example{Rule: example.Rule, Bag: where(example.Bag, callsListedToken)}
			grades, err := finetune.Grades(base, []dataset.Example{calls})
			if err != nil {
				return nil, err
			}
			if isOfTheKind(calls, grades[0]) {
				continue
			}
		}
		others = append(others, example)
	}
	return others, nil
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

// outcome has a series for each row of the table.
type outcome [5]series

func (o *outcome) add(student *weights.Student, kind, novel, twins, others []dataset.Example) error {
	for i, examples := range [][]dataset.Example{kind, novel, twins} {
		right, err := finetune.CountRight(student, examples)
		if err != nil {
			return err
		}
		o[i] = append(o[i], 100*float64(right)/float64(len(examples)))
	}
	grades, err := finetune.Grades(student, others)
	if err != nil {
		return err
	}
	o[3] = append(o[3], evaluate.Tally(others, grades, dataset.Finding).All().F1())
	o[4] = append(o[4], evaluate.Tally(others, grades, dataset.Note).All().F1())
	return nil
}
