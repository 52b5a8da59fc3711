// Package evaluate measures a student on labelled examples, and sets its thresholds.
package evaluate

import (
	"fmt"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// Score runs weights, read from a file or made ready, over examples as a scan does. An example has the highest
// scores in its bag, and zeros if that is empty.
func Score(file *weights.File, examples []dataset.Example) ([]detector.Scores, []dataset.Grade, error) {
	scorers := detector.Scorers(file)
	scores, err := dataset.Parallel(examples, func(example dataset.Example) (highest detector.Scores, err error) {
		scorer := scorers[example.Rule]
		if scorer == nil {
			return highest, fmt.Errorf("%s: the weights have no head for the rule %q", example.Origin, example.Rule)
		}
		for _, sequence := range example.Bag {
			scores := sequence.ScoreBy(scorer)
			highest = detector.Scores{Note: max(highest.Note, scores.Note), Finding: max(highest.Finding, scores.Finding)}
		}
		return highest, nil
	})
	if err != nil {
		return nil, nil, err
	}
	grades := make([]dataset.Grade, len(examples))
	for i, example := range examples {
		grades[i] = scores[i].Grade(scorers[example.Rule].Head)
	}
	return scores, grades, nil
}

// Grades is Score for the verdicts alone.
func Grades(file *weights.File, examples []dataset.Example) ([]dataset.Grade, error) {
	_, grades, err := Score(file, examples)
	return grades, err
}
