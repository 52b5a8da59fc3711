package finetune

import (
	"math"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/weights"
)

// judge is the student before it is retrained.
type judge struct {
	model network.Model
	heads []weights.Head
}

// class is the sequences to which one head gives one grade.
type class struct {
	head  int
	grade dataset.Grade
}

// sample is a sequence with the judge's verdict.
type sample struct {
	class
	item   network.Item
	logits network.Logits
}

func (j judge) look(items []network.Item) []sample {
	samples := make([]sample, len(items))
	for i, logits := range network.Score(j.model, items) {
		head, scores := items[i].Head, evaluate.Scores{Note: detector.Sigmoid(logits[0]), Finding: detector.Sigmoid(logits[1])}
		samples[i] = sample{class{head, scores.Grade(j.heads[head])}, items[i], logits}
	}
	return samples
}

// moved gives a sample's logits under another label. One that already agrees stays as it is: raising notes to
// findings must not draw their silent twins up to notes.
func (j judge) moved(s sample, label dataset.Range) network.Logits {
	const margin = 3
	logits, head := s.logits, j.heads[s.head]
	for column, threshold := range []float64{float64(head.Note), float64(head.Finding)} {
		border := float32(math.Log(threshold / (1 - threshold)))
		switch reaches, known := label.Reaches(dataset.Note + dataset.Grade(column)); {
		case reaches && logits[column] < border:
			logits[column] = border + margin
		case known && !reaches && logits[column] >= border:
			logits[column] = border - margin
		}
	}
	return logits
}
