package finetune

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/weights"
)

// What retraining may lose before its weights count as clearly worse. One check may be a close call, or one that the team
// means to change. Pseudo-samples include many odd inputs, of which a harmless run may move a few.
const (
	checkSlack        = 1
	probeSlackDivisor = 10
)

// Report compares the weights before and after.
type Report struct {
	Comparisons []Comparison
	// Patterns describes each pattern of code that the corrections spread to.
	Patterns []string
	// Withheld lists the dismissals that were not learned. The first comparison is then that of the labels.
	Withheld []dataset.Origin
}

// Comparison counts the right verdicts on one set of examples.
type Comparison struct {
	Name                 string
	Total, Before, After int
	Slack                int // how far After may fall below Before
	// Wrong names the labelled examples that the new weights get wrong.
	Wrong []string
}

func (c *Comparison) compare(before, after *weights.File, examples []dataset.Example) error {
	was, errBefore := evaluate.Grades(before, examples)
	is, errAfter := evaluate.Grades(after, examples)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return err
	}
	c.Total, c.Before, c.After = len(examples), countAllowed(examples, was), countAllowed(examples, is)
	for i, example := range examples {
		if origin := example.Origin; origin.Path != "" && !allows(example, is[i]) {
			c.Wrong = append(c.Wrong, fmt.Sprintf("%s:%d: %s should be %v; it was %v and is %v", origin.Path, origin.Line, example.Rule, example.Label, was[i], is[i]))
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

// String gives the report as Markdown.
func (r Report) String() string {
	var text, wrong strings.Builder
	text.WriteString("| Right verdicts                           |     of | before |  after |\n|------------------------------------------|-------:|-------:|-------:|\n")
	for _, c := range r.Comparisons {
		fmt.Fprintf(&text, "| %-40s | %6d | %6d | %6d |\n", c.Name, c.Total, c.Before, c.After)
		for _, line := range c.Wrong {
			fmt.Fprintf(&wrong, "    %s\n", escape.Line(line))
		}
	}
	if len(r.Patterns) > 0 {
		text.WriteString("\nThe corrections spread to:\n\n- " + strings.Join(r.Patterns, "\n- ") + "\n")
	}
	if len(r.Withheld) > 0 {
		text.WriteString("\nLeft out, since each looks the same to the model as a plain flaw. Suppress these findings instead:\n\n")
		for _, origin := range r.Withheld {
			fmt.Fprintf(&text, "    %s:%d\n", escape.Line(origin.Path), origin.Line)
		}
	}
	if wrong.Len() > 0 {
		text.WriteString("\nWrong with the new weights:\n\n" + wrong.String())
	}
	return text.String()
}

// Refusal says why the new weights are clearly worse, or is nil.
func (r Report) Refusal() error {
	if withheld := len(r.Withheld); withheld > 0 && 2*withheld > r.Comparisons[0].Total-r.Comparisons[0].Before {
		return errors.New("most of the corrections would hide plain flaws, and weights that learned them would be clearly worse, so none were written")
	}
	for _, c := range r.Comparisons {
		if c.After < c.Before-c.Slack {
			return fmt.Errorf("the new weights are clearly worse, so none were written. %s: %d right, down from %d. "+
				"Look for labels that call a real flaw safe or safe code a flaw; to quieten a whole rule, use stip-ci.toml", c.Name, c.After, c.Before)
		}
	}
	return nil
}
