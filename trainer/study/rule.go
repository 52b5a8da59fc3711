package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

const exampleCount = 40

// Rule teaches a rule and scores it on real functions, each from another project. It is taught once from the written
// examples, and once from 40 of the real ones that hold half of their flaws, and is then scored on the rest.
func (s *Study) Rule(ctx context.Context, base *weights.Student, rule weights.TaughtRule, written, found []dataset.Example) (string, error) {
	isFlawed := func(e dataset.Example) bool { return e.Label.Min == dataset.Finding }
	hasSink := func(e dataset.Example) bool { return len(e.Bag) > 0 }
	flawed, safe := where(found, isFlawed), where(found, func(e dataset.Example) bool { return !isFlawed(e) })
	taken := min(len(flawed), exampleCount) / 2
	if len(safe) <= exampleCount-taken {
		return "", fmt.Errorf("too few real examples: %d flawed and %d safe", len(flawed), len(safe))
	}

	var fromWritten, fromReal ruleOutcome
	for repeat := range s.Repeats {
		tuner, random := s.repeat(repeat)
		flawed, safe := shuffled(flawed, random), shuffled(safe, random)
		seen, unseen := slices.Concat(flawed[:taken], safe[:exampleCount-taken]), slices.Concat(flawed[taken:], safe[exampleCount-taken:])
		if err := fromWritten.add(ctx, tuner, base, rule, where(written, hasSink), found); err != nil {
			return "", err
		}
		if err := fromReal.add(ctx, tuner, base, rule, where(seen, hasSink), unseen); err != nil {
			return "", err
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "| Taught from, mean of %d runs | Scored on | Precision | Recall | F1 | Seconds |\n|---|---|--:|--:|--:|--:|\n", s.Repeats)
	fmt.Fprintf(&text, "| %d written examples | %d projects, %d flawed | %v |\n", len(written), len(found), len(flawed), fromWritten)
	fmt.Fprintf(&text, "| %d real functions, %d flawed | %d other projects, %d flawed | %v |\n", exampleCount, taken, len(found)-exampleCount, len(flawed)-taken, fromReal)
	return text.String(), nil
}

type ruleOutcome struct{ precision, recall, f1, seconds series }

func (o ruleOutcome) String() string {
	return fmt.Sprintf("%.1f | %.1f | %v | %.0f", o.precision.mean(), o.recall.mean(), o.f1, o.seconds.mean())
}

func (o *ruleOutcome) add(ctx context.Context, tuner *finetune.Tuner, base *weights.Student, rule weights.TaughtRule, seen, unseen []dataset.Example) error {
	began := time.Now()
	file, _, err := tuner.Run(ctx, &weights.File{Student: *base}, []weights.TaughtRule{rule}, seen)
	if err != nil {
		return err
	}
	o.seconds = append(o.seconds, time.Since(began).Seconds())
	grades, err := finetune.Grades(&file.Taught[0].Student, unseen)
	if err != nil {
		return err
	}
	count := evaluate.Tally(unseen, grades, dataset.Finding).All()
	o.precision, o.recall, o.f1 = append(o.precision, count.Precision()), append(o.recall, count.Recall()), append(o.f1, count.F1())
	return nil
}
