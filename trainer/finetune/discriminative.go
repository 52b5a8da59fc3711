package finetune

import (
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Each is a share of all pairs of a flawed and a safe example. They were chosen on the development sets of bench/study/rules.
const (
	// A fact that marks the flawed one of so many pairs is discriminative, even if others say the same.
	markedShare = 0.4
	// Any other must part so many further pairs, which is more than one odd example makes.
	partedShare = 0.15
	// presenceBonus prefers what the flawed have to what they lack, where the examples allow either.
	presenceBonus = 1.25
)

// marked is an example's label, and the facts of its sinks.
type marked struct {
	flawed bool
	facts  segment.Facts
}

// discriminativeFacts picks the facts of the sinks that tell flawed examples from safe ones. It also says, for each example,
// whether they are enough to tell it from nearly all that have the other label.
func discriminativeFacts(examples []dataset.Example) (discriminative segment.Facts, enough []bool) {
	all := make([]marked, len(examples))
	for i, example := range examples {
		all[i].flawed = isFlawed(example)
		for _, sequence := range example.Bag {
			all[i].facts = all[i].facts.With(sequence.Tokens[sequence.Sink].Facts)
		}
	}
	flawed := countFlawed(examples)
	pairs := float64(flawed * (len(all) - flawed))
	var parting segment.Facts
	for fact, count := range marks(all, parting) {
		if count > markedShare*pairs {
			discriminative.Add(segment.Fact(fact))
		}
	}
	for {
		best, most := segment.Fact(0), 0.0
		for fact, count := range marks(all, parting) {
			if parted := max(presenceBonus*count, -count); parted > most {
				best, most = segment.Fact(fact), parted
			}
		}
		if most <= partedShare*pairs {
			break
		}
		parting.Add(best)
		discriminative.Add(best)
	}
	groups := groupSizes(all, parting)
	for _, m := range all {
		enough = append(enough, groups[m.rivals(parting)] <= len(all)/10)
	}
	return discriminative, enough
}

// groupSizes counts the examples by their label and by which of some facts they have.
func groupSizes(all []marked, among segment.Facts) map[marked]int {
	sizes := map[marked]int{}
	for _, m := range all {
		sizes[marked{m.flawed, m.facts.Among(among)}]++
	}
	return sizes
}

// rivals names the group that has the other label, and that some facts do not tell from m.
func (m marked) rivals(among segment.Facts) marked { return marked{!m.flawed, m.facts.Among(among)} }

// marks counts, for each fact, the pairs in which only the flawed example has it, less those in which only the safe one has it.
// Pairs that the parting facts already tell apart do not count.
func marks(all []marked, parting segment.Facts) []float64 {
	counts, groups := make([]float64, len(segment.FactNames())), groupSizes(all, parting)
	for _, m := range all {
		pairs := float64(groups[m.rivals(parting)])
		if !m.flawed {
			pairs = -pairs
		}
		for fact := range m.facts.All() {
			counts[fact] += pairs
		}
	}
	return counts
}
