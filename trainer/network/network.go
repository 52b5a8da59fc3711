// Package network defines the paper's student and teacher on libtorch.
//
// Words and facts are numbered as in this build. Files list them by name, and are renumbered as they load.
package network

import (
	"math"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Model is a student or a teacher.
type Model interface {
	// Forward scores a batch. In training, batch norm uses the batch's statistics and updates its own.
	Forward(b *Batch, training bool) Output
	Parameters() *Parameters
	// Format says how the model's batches are laid out.
	Format() Format
}

// Output has a row for each sequence of a batch.
type Output struct {
	Features torch.Tensor // the last convolution's, pooled
	Logits   torch.Tensor // two columns: see Logits
}

// Logits are the log-odds that a sequence is at least a note, and that it is a finding.
type Logits [2]float32

// Grade is the verdict at even odds.
func (l Logits) Grade() dataset.Grade {
	switch {
	case l[1] > 0:
		return dataset.Finding
	case l[0] > 0:
		return dataset.Note
	}
	return dataset.Silence
}

// Probabilities gives those of the two logits, softened by a temperature.
func (l Logits) Probabilities(temperature float64) (probabilities [2]float32) {
	for i, logit := range l {
		probabilities[i] = float32(1 / (1 + math.Exp(-float64(logit)/temperature)))
	}
	return probabilities
}

// Highest is the score of a bag. An empty bag is silence for certain.
func Highest(bag []Logits) Logits {
	highest := Logits{-math.MaxFloat32, -math.MaxFloat32}
	for _, logits := range bag {
		highest = Logits{max(highest[0], logits[0]), max(highest[1], logits[1])}
	}
	return highest
}
