package finetune

import (
	"slices"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Each is a share of all pairs of a flawed and a safe example. They were chosen on the development sets of trainer/study/rules.
const (
	// A fact that marks the flawed one of so many pairs is telling, even if others say the same.
	markedShare = 0.4
	// Any other must part so many further pairs, which is more than one odd example makes.
	partedShare = 0.15
	// presenceBonus prefers what the flawed have to what they lack, where the examples allow either.
	presenceBonus = 1.25
)

// contrast is a flawed and a safe example, each by its index and by the facts of its sinks.
type contrast struct {
	flawed, safe           int
	flawedFacts, safeFacts segment.Facts
}

// tellingFacts picks the facts of the sinks that tell flawed examples from safe ones. It also says, for each example,
// whether they are enough to tell it from nearly all that have the other label.
func tellingFacts(examples []dataset.Example) (telling segment.Facts, enough []bool) {
	pairs := contrasts(examples)
	total := float64(len(pairs))
	for fact := range segment.Fact(len(segment.FactNames())) {
		if marks(fact, pairs) > markedShare*total {
			telling.Add(fact)
		}
	}
	for {
		best, most := segment.Fact(0), 0.0
		for fact := range segment.Fact(len(segment.FactNames())) {
			marked := marks(fact, pairs)
			if parted := max(presenceBonus*marked, -marked); parted > most {
				best, most = fact, parted
			}
		}
		if most <= partedShare*total {
			break
		}
		telling.Add(best)
		pairs = slices.DeleteFunc(pairs, func(c contrast) bool { return c.flawedFacts.Has(best) != c.safeFacts.Has(best) })
	}
	confused := make([]int, len(examples))
	for _, c := range pairs {
		confused[c.flawed]++
		confused[c.safe]++
	}
	for _, count := range confused {
		enough = append(enough, count <= len(examples)/10)
	}
	return telling, enough
}

func contrasts(examples []dataset.Example) (pairs []contrast) {
	facts := make([]segment.Facts, len(examples))
	for i, example := range examples {
		for _, sequence := range example.Bag {
			facts[i].Add(slices.Collect(sequence.Tokens[sequence.Sink].Facts.All())...)
		}
	}
	for i, flawed := range examples {
		for j, safe := range examples {
			if isFlawed(flawed) && !isFlawed(safe) {
				pairs = append(pairs, contrast{i, j, facts[i], facts[j]})
			}
		}
	}
	return pairs
}

// marks counts the pairs in which only the flawed example has a fact, less those in which only the safe one has it.
func marks(fact segment.Fact, pairs []contrast) (count float64) {
	for i := range pairs {
		if pairs[i].flawedFacts.Has(fact) {
			count++
		}
		if pairs[i].safeFacts.Has(fact) {
			count--
		}
	}
	return count
}
