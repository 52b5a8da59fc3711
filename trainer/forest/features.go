package forest

import (
	"math/bits"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// features is a set of bits. Each word and fact has two: one for anywhere in the sequence, and one for the sink.
type features []uint64

func noFeatures() features {
	return make(features, 2*(len(segment.Words())+len(segment.FactNames()))/64+1)
}

func featuresOf(sequence dataset.Sequence) features {
	set := noFeatures()
	for t, token := range sequence.Tokens {
		add := func(entry int) {
			set.add(2 * entry)
			if t == sequence.Sink {
				set.add(2*entry + 1)
			}
		}
		add(int(token.Word))
		for fact := range token.Facts.All() {
			add(len(segment.Words()) + int(fact))
		}
	}
	return set
}

func (f features) add(feature int)      { f[feature/64] |= 1 << (feature % 64) }
func (f features) has(feature int) bool { return f[feature/64]&(1<<(feature%64)) != 0 }

// varying lists the features that some rows have and others lack.
func varying(rows []row) (list []int) {
	for word, first := range rows[0].features {
		var differs uint64
		for _, r := range rows {
			differs |= r.features[word] ^ first
		}
		for ; differs != 0; differs &= differs - 1 {
			list = append(list, 64*word+bits.TrailingZeros64(differs))
		}
	}
	return list
}
