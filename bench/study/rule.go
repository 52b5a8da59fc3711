package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

const exampleCount = 40

// Task is a rule to teach, with labelled functions that each come from another project than those of the other parts.
type Task struct {
	Rule weights.TaughtRule
	// Written, if there are any, are taught as they are. Develop and Test are real functions.
	Written, Develop, Test []dataset.Example
}

// Rules teaches each rule from its written examples, and from 40 of its development set. It scores them on the
// test set, or else on what is left of the development set, which then keeps half of its flaws.
func (s *Study) Rules(ctx context.Context, base *weights.File, tasks []Task, onTest bool) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "| Rule, mean of %d runs | Taught from | Scored on | Precision | Recall | F1 | Seconds |\n", s.Repeats)
	text.WriteString("|---|---|---|--:|--:|--:|--:|\n")
	for _, task := range tasks {
		flawed, safe := filter.Where(task.Develop, isFlawed), filter.Where(task.Develop, func(e dataset.Example) bool { return !isFlawed(e) })
		taken := min(len(flawed), exampleCount) / 2
		if onTest {
			taken = min(len(flawed), exampleCount/2)
		}
		if len(safe) <= exampleCount-taken {
			return "", fmt.Errorf("%s has too few real examples: %d flawed and %d safe", task.Rule.ID, len(flawed), len(safe))
		}
		fromWritten, fromReal := ruleOutcome{source: "written"}, ruleOutcome{source: "real"}
		for repeat := range s.Repeats {
			tuner, random := s.repeat(repeat)
			flawed, safe := shuffled(flawed, random), shuffled(safe, random)
			seen := slices.Concat(flawed[:taken], safe[:exampleCount-taken])
			unseen, all := slices.Concat(flawed[taken:], safe[exampleCount-taken:]), task.Develop
			if onTest {
				unseen, all = task.Test, task.Test
			}
			if err := fromReal.add(ctx, tuner, base, task.Rule, seen, unseen); err != nil {
				return "", err
			}
			if len(task.Written) > 0 {
				if err := fromWritten.add(ctx, tuner, base, task.Rule, task.Written, all); err != nil {
					return "", err
				}
			}
		}
		for _, outcome := range []ruleOutcome{fromWritten, fromReal} {
			if len(outcome.f1) > 0 {
				fmt.Fprintf(&text, "| `%s` | %v |\n", task.Rule.ID, outcome)
			}
		}
	}
	return text.String(), nil
}

func isFlawed(e dataset.Example) bool { return e.Label.Min == dataset.Finding }

type ruleOutcome struct {
	source                         string
	seen, unseen                   []dataset.Example // of the latest run; every run has as many
	precision, recall, f1, seconds series
}

func (o ruleOutcome) String() string {
	return fmt.Sprintf("%d %s, %d flawed | %d, %d flawed | %.1f | %.1f | %v | %.0f",
		len(o.seen), o.source, len(filter.Where(o.seen, isFlawed)),
		len(o.unseen), len(filter.Where(o.unseen, isFlawed)), o.precision.mean(), o.recall.mean(), o.f1, o.seconds.mean())
}

func (o *ruleOutcome) add(
	ctx context.Context, tuner *finetune.Tuner, base *weights.File, rule weights.TaughtRule, seen, unseen []dataset.Example,
) error {
	began := time.Now()
	labels := &finetune.Labels{Examples: filter.Where(seen, func(e dataset.Example) bool { return len(e.Bag) > 0 })}
	file, _, err := tuner.Run(ctx, base, []weights.TaughtRule{rule}, labels)
	if err != nil {
		return err
	}
	o.seen, o.unseen, o.seconds = seen, unseen, append(o.seconds, time.Since(began).Seconds())
	grades, err := evaluate.Grades(file, unseen)
	if err != nil {
		return err
	}
	count := evaluate.Tally(unseen, grades, dataset.Finding).All()
	o.precision, o.recall, o.f1 = append(o.precision, count.Precision()), append(o.recall, count.Recall()), append(o.f1, count.F1())
	return nil
}
