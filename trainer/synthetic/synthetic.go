// Package synthetic makes up sequences, for tests and checks that must run without data.
package synthetic

import (
	"math/rand/v2"
	"strconv"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Sequence gives random tokens with a few facts each.
func Sequence(length int, random *rand.Rand) dataset.Sequence {
	tokens := make([]dataset.Token, length)
	for i := range tokens {
		tokens[i].Word = segment.Word(random.IntN(len(segment.Words())))
		for range random.IntN(5) {
			tokens[i].Facts.Add(segment.Fact(random.IntN(len(segment.FactNames()))))
		}
	}
	return dataset.Sequence{Tokens: tokens, Sink: random.IntN(length)}
}

// Graded gives a sequence of a few common words. Only its sink tells its grade: a note has fact 0 there, and a finding fact 1.
func Graded(grade dataset.Grade, random *rand.Rand) dataset.Sequence {
	tokens := make([]dataset.Token, 8+random.IntN(24))
	for i := range tokens {
		tokens[i].Word = segment.Word(random.IntN(4))
	}
	sink := random.IntN(len(tokens))
	if grade != dataset.Silence {
		tokens[sink].Facts.Add(segment.Fact(grade - dataset.Note))
	}
	return dataset.Sequence{Tokens: tokens, Sink: sink}
}

// Examples gives bags of which at most one sequence is not silence. Every fourth is for validation.
func Examples(rule string, count int, random *rand.Rand) []dataset.Example {
	examples := make([]dataset.Example, count)
	for i := range examples {
		grade := dataset.Grade(i % 3)
		bag := []dataset.Sequence{Graded(grade, random)}
		for range i % 7 {
			bag = append(bag, Graded(dataset.Silence, random))
		}
		origin := dataset.Origin{Set: "synthetic", Line: i, Group: strconv.Itoa(i)}
		examples[i] = dataset.Example{Rule: rule, Bag: bag, Label: dataset.Exactly(grade), Weight: 1, Origin: origin}
		if i%4 == 0 {
			examples[i].Split = dataset.Validation
		}
	}
	return examples
}
