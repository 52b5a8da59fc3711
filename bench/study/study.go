// Package study measures how well retraining works. docs/retraining.md gives the results.
package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

// Study repeats each measurement with other random examples.
type Study struct {
	finetune.Tuner
	Repeats int
}

// repeat gives the tuner and the random stream of one repeat.
func (s *Study) repeat(index int) (*finetune.Tuner, *rand.Rand) {
	tuner := s.Tuner
	tuner.Seed += uint64(index)
	return &tuner, rand.New(rand.NewPCG(tuner.Seed, 0))
}

// series is one figure from each repeat.
type series []float64

// addRight adds the percentage of the examples that the weights get right.
func (s *series) addRight(file *weights.File, examples []dataset.Example) error {
	right, err := finetune.CountRight(file, examples)
	*s = append(*s, 100*float64(right)/float64(len(examples)))
	return err
}

func (s series) mean() (mean float64) {
	for _, value := range s {
		mean += value / float64(len(s))
	}
	return mean
}

// meanText gives the mean, or "n/a" if a repeat had no examples to take a percentage of.
func (s series) meanText() string {
	if math.IsNaN(s.mean()) {
		return "n/a"
	}
	return fmt.Sprintf("%.1f", s.mean())
}

func (s series) String() string {
	return fmt.Sprintf("%.1f (%.1f to %.1f)", s.mean(), slices.Min(s), slices.Max(s))
}

func shuffled[T any](items []T, random *rand.Rand) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
