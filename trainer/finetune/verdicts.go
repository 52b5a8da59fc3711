package finetune

import (
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// class is the sequences to which one rule gives one grade.
type class struct {
	rule  string
	grade dataset.Grade
}

// verdict is what a label says of sequences of one class: the highest of them should have a grade that the label allows.
type verdict struct {
	class
	bag      []dataset.Sequence
	profiles []profile // of the bag, or of those in it that a pattern covers
	label    dataset.Range
	// weight shares one label among the sequences that it lowers.
	weight float64
	origin dataset.Origin
}

func newVerdict(of class, bag []dataset.Sequence, label dataset.Range, weight float64) verdict {
	v := verdict{class: of, bag: bag, label: label, weight: weight}
	for _, sequence := range bag {
		v.profiles = append(v.profiles, profileOf(sequence))
	}
	return v
}

func (v verdict) corrects() bool { return v.label.Contradicts(dataset.Exactly(v.grade)) }

// has reports whether one of the verdict's sequences looks the same to the model as p.
func (v verdict) has(p profile) bool {
	return slices.ContainsFunc(v.profiles, func(own profile) bool { return slices.Equal(own, p) })
}

func gradeOf(sequence dataset.Sequence, scorer *detector.Scorer) dataset.Grade {
	return sequence.ScoreBy(scorer).Grade(scorer.Head)
}

// verdictsOf splits an example by class. A label lowers every sequence above it, but raises or confirms only one of the highest.
func verdictsOf(example dataset.Example, scorer *detector.Scorer) (verdicts []verdict) {
	var bags [dataset.Finding + 1][]dataset.Sequence
	highest := dataset.Silence
	for _, sequence := range example.Bag {
		grade := gradeOf(sequence, scorer)
		bags[grade], highest = append(bags[grade], sequence), max(highest, grade)
	}
	for grade := range highest + 1 {
		bag, of := bags[grade], class{example.Rule, grade}
		switch {
		case grade > example.Label.Max:
			for one := range slices.Chunk(bag, 1) {
				verdicts = append(verdicts, newVerdict(of, one, example.Label, 1/float64(len(bag))))
			}
		case len(bag) > 0 && (grade == highest || grade == example.Label.Max):
			verdicts = append(verdicts, newVerdict(of, bag, example.Label, 1))
		}
	}
	for i := range verdicts {
		verdicts[i].origin = example.Origin
	}
	return verdicts
}

func weightOf(verdicts []verdict) (weight float64) {
	for _, v := range verdicts {
		weight += v.weight
	}
	return math.Round(weight*1e6) / 1e6 // so that the shares of a label add up to one
}

// meeting keeps the verdicts that have a sequence which meets the conditions, with the profiles of those alone.
func meeting(verdicts []verdict, conditions ...condition) (kept []verdict) {
	k := pattern{conditions: conditions}
	for _, v := range verdicts {
		if slices.ContainsFunc(v.profiles, k.covers) {
			v.profiles = filter.Where(v.profiles, k.covers)
			kept = append(kept, v)
		}
	}
	return kept
}
