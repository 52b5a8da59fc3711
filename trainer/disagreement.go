package trainer

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// Disagreement gives, for each example, the variance among the teacher's networks of the score for a finding.
// It is 0 for an example of a rule that the teacher lacks.
func (t *Teacher) Disagreement(examples []dataset.Example) []float64 {
	var samples []fit.Sample
	var places []int
	rules := t.Rules()
	for i, example := range examples {
		if head := slices.Index(rules, example.Rule); head >= 0 {
			samples, places = append(samples, fit.Sample{Bag: fit.Items(head, example.Bag)}), append(places, i)
		}
	}
	scores := make([][]float64, len(examples))
	for _, model := range t.networks() {
		for i, bag := range fit.Score(fit.Network(model), samples) {
			logits := t.centred(samples[i].Bag[0].Head, network.Highest(bag))
			scores[places[i]] = append(scores[places[i]], float64(detector.Sigmoid(logits[1])))
		}
	}
	variances := make([]float64, len(examples))
	for _, place := range places {
		variances[place] = stat.PopVariance(scores[place], nil)
	}
	return variances
}
