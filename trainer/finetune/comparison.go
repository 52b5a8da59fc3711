package finetune

import (
	"errors"
	"fmt"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/weights"
)

// Comparison counts the right verdicts on one set of examples.
type Comparison struct {
	Name                 string
	Total, Before, After int
	Slack                int // how far After may fall below Before
	// Wrong names the labelled examples that the new weights get wrong.
	Wrong []string
}

func (c *Comparison) compare(before, after *weights.File, examples []dataset.Example, settings teamSettings) error {
	was, errBefore := settings.grades(before, examples)
	is, errAfter := settings.grades(after, examples)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return err
	}
	c.Total, c.Before, c.After = len(examples), countAllowed(examples, was), countAllowed(examples, is)
	for i, example := range examples {
		origin := example.Origin
		unchangedCheck := origin.Set == checkSet && was[i] == is[i]
		if origin.Path != "" && !unchangedCheck && !allows(example, is[i]) {
			c.Wrong = append(c.Wrong, fmt.Sprintf("%s:%d: %s should be %v; it was %v and is %v",
				origin.Path, origin.Line, example.Rule, example.Label, was[i], is[i]))
		}
	}
	return nil
}

func allows(example dataset.Example, grade dataset.Grade) bool {
	return !example.Label.Contradicts(dataset.Exactly(grade))
}

func countAllowed(examples []dataset.Example, grades []dataset.Grade) (count int) {
	for i, grade := range grades {
		if allows(examples[i], grade) {
			count++
		}
	}
	return count
}

// CountRight counts the examples whose label allows the verdict of weights that are ready.
func CountRight(file *weights.File, examples []dataset.Example) (int, error) {
	grades, err := evaluate.Grades(file, examples)
	return countAllowed(examples, grades), err
}
