package embedding

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
)

func TestSharedContextsAndSharedSubwordsBringWordsTogether(t *testing.T) {
	const call, send, add, sub, callcode, unseen = 0, 1, 2, 3, 4, 5
	vocabulary := Vocabulary{Words: []string{"delegatecall", "send", "add", "sub", "delegatecallcode", "unseen", "pay", "sum", "other"}, Facts: []string{"fact"}}
	var sequences []dataset.Sequence
	for range 20 {
		for _, pair := range [][2]segment.Word{{call, 6}, {send, 6}, {add, 7}, {sub, 7}, {callcode, 8}} {
			sequences = append(sequences, dataset.Sequence{Tokens: []dataset.Token{{Word: pair[0]}, {Word: pair[1]}}})
		}
	}
	torchtest.Run(t, func(s *torch.Session) {
		cosines := func(subwords bool) func(a, b int) float32 {
			vectors := Learn(s, sequences, vocabulary, subwords, rand.New(rand.NewPCG(1, 1)))[weights.WordVectors].Data
			rows := slices.Collect(slices.Chunk(vectors, weights.Embedding))
			return func(a, b int) (sum float32) {
				for i := range rows[a] {
					sum += rows[a][i] * rows[b][i] / (spread * spread * weights.Embedding)
				}
				return sum
			}
		}
		plain, fast := cosines(false), cosines(true)
		if plain(call, send) < plain(call, add)+0.3 || plain(add, sub) < plain(send, sub)+0.3 {
			t.Errorf("like words have cosines %v and %v, unlike ones %v and %v",
				plain(call, send), plain(add, sub), plain(call, add), plain(send, sub))
		}
		if fast(call, callcode) < plain(call, callcode)+0.2 {
			t.Errorf("subwords took a cosine from %v to %v", plain(call, callcode), fast(call, callcode))
		}
		if plain(unseen, unseen) != 0 || fast(unseen, unseen) != 0 {
			t.Error("a word that never occurs has a vector")
		}
	})
}
