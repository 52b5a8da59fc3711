// Package embedding learns the vectors that a network starts on: Word2Vec's CBOW, with or without FastText's subwords.
package embedding

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

const (
	reach = 3 // tokens of context on each side
	batch = 256
	steps = 100
	rate  = 0.01
	// spread is the root mean square of a vector's values. Positions are a little fainter than words.
	spread            = 0.1
	positionAmplitude = 0.05
)

// Vocabulary names the words and the facts, by their numbers.
type Vocabulary struct{ Words, Facts []string }

// Built is this build's vocabulary.
func Built() Vocabulary { return Vocabulary{segment.Words(), segment.FactNames()} }

// Learn predicts each token's word and facts from those around it. The vocabulary is small and closed,
// so every entry is scored and no negative sampling is needed. An entry that never occurs gets zeros.
func Learn(s *torch.Session, sequences []dataset.Sequence, vocabulary Vocabulary, subwords bool, random *rand.Rand) network.Tensors {
	words, names := vocabulary.Words, slices.Concat(vocabulary.Words, vocabulary.Facts)
	var centres []centre
	seen := make([]bool, len(names))
	for i := range sequences {
		for t, token := range sequences[i].Tokens {
			centres = append(centres, centre{&sequences[i], t})
			eachEntry(token, len(words), func(entry int) { seen[entry] = true })
		}
	}
	var vectors []float32
	s.Scope(func() {
		parts := wholeNames(names)
		if subwords {
			parts = withSubwords(names)
		}
		vectors = train(s, centres, len(words), parts, random)
	})
	for entry := range names {
		normalise(vectors[entry*weights.Embedding:(entry+1)*weights.Embedding], seen[entry])
	}
	return network.Tensors{
		weights.WordVectors:     {Shape: []int{len(words), weights.Embedding}, Data: vectors[:len(words)*weights.Embedding]},
		weights.FactVectors:     {Shape: []int{len(names) - len(words), weights.Embedding}, Data: vectors[len(words)*weights.Embedding:]},
		weights.PositionVectors: weights.PositionalEncoding(positionAmplitude),
	}
}

// centre is a token to predict.
type centre struct {
	sequence *dataset.Sequence
	index    int
}

func eachEntry(token dataset.Token, words int, visit func(entry int)) {
	visit(int(token.Word))
	for fact := range token.Facts.All() {
		visit(words + int(fact))
	}
}

func train(s *torch.Session, centres []centre, words int, parts composition, random *rand.Rand) []float32 {
	entries := len(parts.offsets)
	start := make([]float32, parts.count*weights.Embedding)
	for i := range start {
		start[i] = float32(spread * random.NormFloat64())
	}
	table := s.Floats(start, parts.count, weights.Embedding).Trainable()
	output, bias := s.Zeros(entries, weights.Embedding).Trainable(), s.Floats(slices.Repeat([]float32{-4}, entries)).Trainable()
	rows, offsets := s.Ints(parts.rows), s.Ints(parts.offsets)
	optimiser, stepSize := torch.Adam([]torch.Tensor{table, output, bias}, 0), s.Scalar(rate)
	step := s.NewStep(func(in torch.Inputs) {
		context := in.Floats[0].Reshape(batch, entries).MatMul(table.SumRows(rows, offsets))
		optimiser.Minimise(context.Linear(output, bias).CrossEntropy(in.Floats[1].Reshape(batch, entries), torch.Tensor{}), stepSize)
	})
	for range min(steps, len(centres)) {
		contexts, targets := make([]float32, batch*entries), make([]float32, batch*entries)
		for row := range batch {
			c := centres[random.IntN(len(centres))]
			tokens := c.sequence.Tokens
			eachEntry(tokens[c.index], words, func(entry int) { targets[row*entries+entry] = 1 })
			for t := max(c.index-reach, 0); t < min(c.index+reach+1, len(tokens)); t++ {
				if t != c.index {
					eachEntry(tokens[t], words, func(entry int) { contexts[row*entries+entry] += 1.0 / (2 * reach) })
				}
			}
		}
		step.Run(torch.Feed{Floats: [][]float32{contexts, targets}})
	}
	return table.SumRows(rows, offsets).Values()
}

func normalise(vector []float32, seen bool) {
	if !seen {
		clear(vector)
		return
	}
	squares := 0.0
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	for i := range vector {
		vector[i] *= float32(spread / math.Sqrt(squares/float64(len(vector))))
	}
}
