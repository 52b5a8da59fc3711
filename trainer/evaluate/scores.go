// Package evaluate measures a student on labelled examples, and sets its thresholds.
package evaluate

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// Scores are the highest sigmoids that a head's two outputs reach in a bag. An empty bag has zeros.
type Scores struct{ Note, Finding float32 }

// For gives the score that decides whether a bag reaches grade, which is Note or Finding.
func (s Scores) For(grade dataset.Grade) float32 {
	if grade == dataset.Finding {
		return s.Finding
	}
	return s.Note
}

// Grade applies a head's thresholds, as a scan does.
func (s Scores) Grade(head weights.Head) dataset.Grade {
	switch {
	case s == Scores{}:
		return dataset.Silence
	case s.Finding >= head.Finding:
		return dataset.Exactly(dataset.Finding).For(head.Rule).Max
	case s.Note >= head.Note:
		return dataset.Note
	}
	return dataset.Silence
}

// Score runs a student, read from a file or made ready, over examples with the scanner's own forward pass.
// As in a scan, the shipped student decides a rule for which it has no head.
func Score(student *weights.Student, examples []dataset.Example) ([]Scores, error) {
	shipped := &weights.Shipped().Student
	own, fallback := detector.NewNetwork(student), detector.NewNetwork(shipped)
	return dataset.Parallel(examples, func(example dataset.Example) (scores Scores, err error) {
		network, head := own, headIndex(student.Heads, example.Rule)
		if head < 0 {
			network, head = fallback, headIndex(shipped.Heads, example.Rule)
		}
		if head < 0 {
			return scores, fmt.Errorf("%s: the weights have no head for the rule %q", example.Origin, example.Rule)
		}
		for _, sequence := range example.Bag {
			tokens := make([]segment.Token, len(sequence.Tokens))
			for i, token := range sequence.Tokens {
				tokens[i] = segment.Token{Word: token.Word, Facts: token.Facts}
			}
			logits := network.Logits(tokens, sequence.Sink, head)
			scores = Scores{max(scores.Note, detector.Sigmoid(logits.Note)), max(scores.Finding, detector.Sigmoid(logits.Finding))}
		}
		return scores, nil
	})
}

func headIndex(heads []weights.Head, rule string) int {
	return slices.IndexFunc(heads, func(head weights.Head) bool { return head.Rule == rule })
}

// Grades applies each example's head to its scores. Every rule must have one, here or in the shipped student.
func Grades(heads []weights.Head, examples []dataset.Example, scores []Scores) []dataset.Grade {
	heads = slices.Concat(heads, weights.Shipped().Heads)
	grades := make([]dataset.Grade, len(examples))
	for i, example := range examples {
		grades[i] = scores[i].Grade(heads[headIndex(heads, example.Rule)])
	}
	return grades
}
