package finetune

import (
	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// background is what a class's corrections are held against.
type background struct {
	// usual holds pseudo-samples of the class.
	usual []profile
	// tendency says, for each feature, how many grades above the rule's mean the sequences that have it lie.
	tendency []float64
}

// newBackground takes pseudo-samples of all of a rule's grades.
func newBackground(samples []network.Item, scorer *detector.Scorer, of dataset.Grade) *background {
	const shrinkage = 50 // ordinary samples counted for each feature, so that a rare one counts for little
	b := &background{tendency: make([]float64, featureCount)}
	counts, mean := make([]float64, featureCount), 0.0
	for _, sample := range samples {
		p, grade := profileOf(sample.Sequence), gradeOf(sample.Sequence, scorer)
		if grade == of {
			b.usual = append(b.usual, p)
		}
		mean += float64(grade) / float64(len(samples))
		for t, has := range p {
			if has {
				b.tendency[t] += float64(grade)
				counts[t]++
			}
		}
	}
	for t, count := range counts {
		b.tendency[t] = (b.tendency[t] - mean*count) / (count + shrinkage)
	}
	return b
}
