package pseudo

import (
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// Blend gives, for each item, a copy in which some facts are those of another item with the same head and sink word.
// Such copies lie between real sequences, where labels say nothing and a teacher can.
func Blend(items []network.Item, random *rand.Rand) []network.Item {
	type kind struct {
		head int
		sink segment.Word
	}
	kindOf := func(item network.Item) kind { return kind{item.Head, item.Tokens[item.Sink].Word} }
	alike := map[kind][]network.Item{}
	for _, item := range items {
		alike[kindOf(item)] = append(alike[kindOf(item)], item)
	}
	blends := make([]network.Item, len(items))
	for i, item := range items {
		donors := alike[kindOf(item)]
		blends[i] = blend(item, donors[random.IntN(len(donors))], random)
	}
	return blends
}

// blend changes the sink by the donor's sink, and each other token by the donor's first token of the same word.
func blend(item, donor network.Item, random *rand.Rand) network.Item {
	const mostTaken = 0.5
	taken := mostTaken * random.Float64()
	item.Tokens = slices.Clone(item.Tokens)
	for t, token := range item.Tokens {
		from := donor.Sink
		if t != item.Sink {
			from = slices.IndexFunc(donor.Tokens, func(other dataset.Token) bool { return other.Word == token.Word })
		}
		if from < 0 {
			continue
		}
		var mask segment.Facts
		for fact := range token.Facts.With(donor.Tokens[from].Facts).All() {
			mask.AddIf(random.Float64() < taken, fact)
		}
		item.Tokens[t].Facts = token.Facts.Replaced(mask, donor.Tokens[from].Facts)
	}
	return item
}
