// Package linear is the baseline that the networks are measured against: logistic regression on the same tokens.
package linear

import (
	"cmp"
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// gram is a run of up to three words, or a word with one of its facts.
type gram struct {
	head  int
	words [3]segment.Word
	size  int // 0 for a word with a fact, and -1 for the head's bias
	fact  segment.Fact
}

// Model weighs the presence of each gram, for each head and each of the two logits.
type Model struct {
	index   map[gram]int
	weights [2][]float64
}

// features lists the indices of an item's grams, each once. While learning, a new gram gets an index.
func (m *Model) features(item network.Item, learning bool) (found []int) {
	add := func(g gram) {
		g.head = item.Head
		if _, known := m.index[g]; learning && !known {
			m.index[g] = len(m.index)
		}
		if index, known := m.index[g]; known {
			found = append(found, index)
		}
	}
	add(gram{size: -1})
	for t, token := range item.Tokens {
		for fact := range token.Facts.All() {
			add(gram{words: [3]segment.Word{token.Word}, fact: fact})
		}
		for g := (gram{}); g.size < len(g.words) && t+g.size < len(item.Tokens); {
			g.words[g.size] = item.Tokens[t+g.size].Word
			g.size++
			add(g)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func logit(weights []float64, features []int) (sum float64) {
	for _, feature := range features {
		sum += weights[feature]
	}
	return sum
}

// Score gives each item's logits.
func (m *Model) Score(items []network.Item) []network.Logits {
	logits := make([]network.Logits, len(items))
	for i, item := range items {
		features := m.features(item, false)
		logits[i] = network.Logits{float32(logit(m.weights[0], features)), float32(logit(m.weights[1], features))}
	}
	return logits
}

// Train minimises the weighted log loss plus half the weights' squares, by Adagrad. A bag counts by its highest item.
func Train(samples []fit.Sample) *Model {
	m := &Model{index: map[gram]int{}}
	bags := make([][][]int, len(samples))
	for i, sample := range samples {
		for _, item := range sample.Bag {
			bags[i] = append(bags[i], m.features(item, true))
		}
	}
	for output, grade := range []dataset.Grade{dataset.Note, dataset.Finding} {
		m.weights[output] = descend(samples, bags, grade, len(m.index))
	}
	return m
}

func descend(samples []fit.Sample, bags [][][]int, grade dataset.Grade, size int) []float64 {
	const steps, rate = 300, 0.3
	weights, squares := make([]float64, size), make([]float64, size)
	for range steps {
		gradient := slices.Clone(weights)
		for i, sample := range samples {
			flawed, known := sample.Label.Reaches(grade)
			if !known || len(sample.Bag) == 0 {
				continue
			}
			highest := slices.MaxFunc(bags[i], func(a, b []int) int { return cmp.Compare(logit(weights, a), logit(weights, b)) })
			miss := 1 / (1 + math.Exp(-logit(weights, highest)))
			if flawed {
				miss--
			}
			for _, feature := range highest {
				gradient[feature] += float64(sample.Weight) * miss
			}
		}
		for j, slope := range gradient {
			squares[j] += slope * slope
			weights[j] -= rate * slope / math.Sqrt(squares[j]+1)
		}
	}
	return weights
}
