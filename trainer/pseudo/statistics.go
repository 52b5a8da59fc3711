// Package pseudo makes pseudo-samples: inputs that stand in for training data which is not at hand.
//
// They come from statistics of each class, which is a rule and a grade. No statistic is kept for one sample.
package pseudo

import (
	"math"
	"math/rand/v2"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// Class is the sequences that a model gives one grade under one head.
type Class struct {
	Head  int
	Grade dataset.Grade

	chain *chain
	// mean and deviation are of the model's pooled features.
	mean, deviation []float32
}

// Draw gives a sequence that looks like the class from close up. The model need not give it the class's grade.
func (c *Class) Draw(random *rand.Rand) network.Item {
	return network.Item{Head: c.Head, Sequence: c.chain.walk(random)}
}

// Statistics has the classes that were large enough to describe, by head and then by grade.
type Statistics []*Class

// Gather sorts distinct real sequences into classes by the model's verdict, and sums each class up.
func Gather(model network.Model, items []network.Item) Statistics {
	type sums struct {
		sequences       []dataset.Sequence
		values, squares []float64
	}
	const grades = int(dataset.Finding) + 1
	var classes []sums
	features, i := model.Format().Features, 0
	network.Inspect(model, items, func(logits network.Logits, pooled []float32) {
		index := items[i].Head*grades + int(logits.Grade())
		for len(classes) <= index {
			classes = append(classes, sums{values: make([]float64, features), squares: make([]float64, features)})
		}
		class := &classes[index]
		class.sequences = append(class.sequences, items[i].Sequence)
		for j, value := range pooled {
			class.values[j] += float64(value)
			class.squares[j] += float64(value) * float64(value)
		}
		i++
	})
	var statistics Statistics
	for index, sums := range classes {
		if len(sums.sequences) < leastSupport {
			continue
		}
		class := &Class{Head: index / grades, Grade: dataset.Grade(index % grades), chain: newChain(sums.sequences)}
		for j, sum := range sums.values {
			n := float64(len(sums.sequences))
			class.mean = append(class.mean, float32(sum/n))
			class.deviation = append(class.deviation, float32(math.Sqrt(max(sums.squares[j]/n-sum*sum/(n*n), 0))))
		}
		statistics = append(statistics, class)
	}
	return statistics
}

// Draw gives count sequences, the same number for each class.
func (s Statistics) Draw(count int, random *rand.Rand) []network.Item {
	var items []network.Item
	for i := 0; i < count && len(s) > 0; i++ {
		if item := s[i%len(s)].Draw(random); len(item.Tokens) > 0 {
			items = append(items, item)
		}
	}
	return items
}
