package reproduce

import (
	"math"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
)

// gram is a run of up to three words, or a word with one of its facts.
type gram struct {
	words [3]segment.Word
	size  int // 0 for a word with a fact
	fact  segment.Fact
}

// ngram is logistic regression on the presence of grams. It sees the same tokens as the networks do.
type ngram struct {
	index   map[gram]int
	weights []float64 // the first is the bias
}

// features lists the indices of a bag's grams, each once. While learning, a new gram gets an index.
func (n *ngram) features(sample fit.Sample, learning bool) []int {
	found, seen := []int{0}, map[gram]bool{}
	add := func(g gram) {
		if learning && n.index[g] == 0 {
			n.index[g] = len(n.index) + 1
		}
		if n.index[g] > 0 && !seen[g] {
			seen[g], found = true, append(found, n.index[g])
		}
	}
	for _, item := range sample.Bag {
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
	}
	return found
}

func (n *ngram) logit(features []int) (sum float64) {
	for _, feature := range features {
		sum += n.weights[feature]
	}
	return sum
}

func (n *ngram) flags(sample fit.Sample) bool { return n.logit(n.features(sample, false)) > 0 }

// trainNgram minimises the summed log loss plus half the weights' squares, by gradient descent with momentum.
func trainNgram(samples []fit.Sample) *ngram {
	const steps, momentum = 1000, 0.95
	n := &ngram{index: map[gram]int{}}
	rows, total := make([][]int, len(samples)), 0
	for i, sample := range samples {
		rows[i] = n.features(sample, true)
		total += len(rows[i])
	}
	rate := 4 / float64(total+4) // one over a bound on the loss's curvature
	n.weights = make([]float64, len(n.index)+1)
	velocity := make([]float64, len(n.weights))
	for range steps {
		for j, weight := range n.weights {
			velocity[j] = momentum*velocity[j] + weight
		}
		for i, row := range rows {
			miss := 1 / (1 + math.Exp(-n.logit(row)))
			if samples[i].Label.Min == dataset.Finding {
				miss--
			}
			for _, feature := range row {
				velocity[feature] += miss
			}
		}
		for j := range n.weights {
			n.weights[j] -= rate * velocity[j]
		}
	}
	return n
}
