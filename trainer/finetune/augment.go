package finetune

import (
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
)

// These were chosen on the development sets of bench/study/rules.
const (
	variantCount = 4000
	// How many tokens a variant keeps on each side of its sink.
	leastReach, meanReachBeyond = 3, 2
	factDropout                 = 0.1
	// looseShare of the variants are loose, for an example whose discriminative facts are enough.
	looseShare = 0.9
	// mostDonors is how many other tokens may lend facts to a loose sink.
	mostDonors = 2
)

// augmented gives each example many times over, in changed surroundings. A few dozen functions are easy to tell apart by
// any chance token; this leaves only the discriminative facts, and what stays close to the sink, to go by.
// Flawed and safe ones weigh the same in all.
func augmented(examples []dataset.Example, random *rand.Rand) (samples []fit.Sample) {
	flawed := countFlawed(examples)
	discriminative, enough := discriminativeFacts(examples)
	for range max(variantCount/len(examples), 1) {
		for e, example := range examples {
			bag := make([]dataset.Sequence, len(example.Bag))
			for i, sequence := range example.Bag {
				others := examples[random.IntN(len(examples))].Bag
				other := others[random.IntN(len(others))]
				bag[i] = augment(sequence, other, discriminative, enough[e] && random.Float64() < looseShare, random)
			}
			alike := flawed
			if !isFlawed(example) {
				alike = len(examples) - flawed
			}
			samples = append(samples, fit.Sample{Bag: fit.Items(0, bag), Label: example.Label, Weight: 1 / float32(alike)})
		}
	}
	return samples
}

// augment keeps a random stretch of a sequence around its sink, and lets another sequence go on from both ends.
// A loose variant may keep no more than the sink's word and its discriminative facts.
func augment(sequence, other dataset.Sequence, discriminative segment.Facts, loose bool, random *rand.Rand) dataset.Sequence {
	reach := func() int {
		if loose {
			return int(random.ExpFloat64())
		}
		return leastReach + int(meanReachBeyond*random.ExpFloat64())
	}
	before, after := reach(), reach()
	from, to := max(sequence.Sink-before, 0), min(sequence.Sink+after+1, len(sequence.Tokens))
	head := other.Tokens[:max(other.Sink-before, 0)]
	tail := other.Tokens[min(other.Sink+after+1, len(other.Tokens)):]
	augmented := dataset.Sequence{Tokens: slices.Concat(head, sequence.Tokens[from:to], tail), Sink: len(head) + sequence.Sink - from}
	own, sink := sequence.Tokens[sequence.Sink].Facts, &augmented.Tokens[augmented.Sink]
	if loose {
		sink.Facts = mixFacts(own, other.Tokens[other.Sink].Facts, random)
		// Facts that no example has at its sink would otherwise do there what they did for the built-in rules.
		for range random.IntN(mostDonors + 1) {
			donor := other.Tokens[random.IntN(len(other.Tokens))].Facts
			sink.Facts = sink.Facts.With(mixFacts(donor, segment.Facts{}, random))
		}
	}
	for i, token := range augmented.Tokens {
		augmented.Tokens[i] = fit.DropFacts(token, factDropout, random)
	}
	sink.Facts = sink.Facts.Replaced(discriminative, own)
	return augmented
}
