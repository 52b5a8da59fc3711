package fit

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// Sample is a bag of sequences for one head, scored by the highest of them.
type Sample struct {
	Bag    []network.Item
	Label  dataset.Range // with dataset.Unlabelled only the soft targets count
	Weight float32
	// Soft, if set, holds a teacher's logits for each sequence of the bag.
	Soft []network.Logits
}

// Items gives a bag's sequences to one head.
func Items(head int, bag []dataset.Sequence) []network.Item {
	items := make([]network.Item, len(bag))
	for i, sequence := range bag {
		items[i] = network.Item{Head: head, Sequence: sequence}
	}
	return items
}

// Resample draws count samples in proportion to their weights, and gives each the weight 1. Drawing at even steps
// keeps every sample within one of its due.
func Resample(samples []Sample, count int, random *rand.Rand) (drawn []Sample) {
	total := 0.0
	for _, sample := range samples {
		total += float64(sample.Weight)
	}
	due := random.Float64()
	for _, i := range random.Perm(len(samples)) {
		sample := samples[i]
		due += float64(count) * float64(sample.Weight) / total
		for sample.Weight = 1; due >= 1; due-- {
			drawn = append(drawn, sample)
		}
	}
	return drawn
}

// Scorer is anything that gives logits: a network, an ensemble or a baseline.
type Scorer interface {
	Score(items []network.Item) []network.Logits
}

// Network makes a Scorer of a network.
func Network(model network.Model) Scorer { return networkScorer{model} }

type networkScorer struct{ model network.Model }

func (n networkScorer) Score(items []network.Item) []network.Logits {
	return network.Score(n.model, items)
}

// Mean is a Scorer whose logits are the mean of those of its members.
type Mean[S Scorer] []S

// Score implements Scorer.
func (members Mean[S]) Score(items []network.Item) []network.Logits {
	means := make([]network.Logits, len(items))
	for _, member := range members {
		for i, logits := range member.Score(items) {
			for output, logit := range logits {
				means[i][output] += logit / float32(len(members))
			}
		}
	}
	return means
}

// Score gives the logits of each sequence of each sample.
func Score(scorer Scorer, samples []Sample) [][]network.Logits {
	var items []network.Item
	for _, sample := range samples {
		items = append(items, sample.Bag...)
	}
	logits := scorer.Score(items)
	scores := make([][]network.Logits, len(samples))
	for i, sample := range samples {
		scores[i], logits = logits[:len(sample.Bag):len(sample.Bag)], logits[len(sample.Bag):]
	}
	return scores
}

// WithSoftTargets gives the samples with a teacher's soft targets.
func WithSoftTargets(teacher Scorer, samples []Sample) []Sample {
	samples = slices.Clone(samples)
	for i, soft := range Score(teacher, samples) {
		samples[i].Soft = soft
	}
	return samples
}

// thin leaves out tokens and facts at random.
func (p *Plan) thin(bag []network.Item, random *rand.Rand) []network.Item {
	if p.TokenDropout == 0 && p.FactDropout == 0 || bag[0].Vectors != nil {
		return bag
	}
	thinned := make([]network.Item, len(bag))
	for i, item := range bag {
		thinned[i].Head, thinned[i].Tokens = item.Head, make([]dataset.Token, 0, len(item.Tokens))
		for t, token := range item.Tokens {
			if t == item.Sink {
				thinned[i].Sink = len(thinned[i].Tokens)
			} else if random.Float64() < p.TokenDropout {
				continue
			}
			thinned[i].Tokens = append(thinned[i].Tokens, DropFacts(token, p.FactDropout, random))
		}
	}
	return thinned
}

// DropFacts leaves out a share of a token's facts, at random.
func DropFacts(token dataset.Token, share float64, random *rand.Rand) dataset.Token {
	kept := dataset.Token{Word: token.Word}
	for fact := range token.Facts.All() {
		if random.Float64() >= share {
			kept.Facts.Add(fact)
		}
	}
	return kept
}

// mostInBag bounds the sequences of one sample in one step.
const mostInBag = 4

// trim keeps, of each large bag, the sequences that now score highest, since only a maximum
// gets a gradient, and one other at random.
func trim(model network.Model, samples []Sample, random *rand.Rand) []Sample {
	var small, large []Sample
	for _, sample := range samples {
		if len(sample.Bag) > mostInBag {
			large = append(large, sample)
		} else if len(sample.Bag) > 0 {
			small = append(small, sample)
		}
	}
	for i, scores := range Score(Network(model), large) {
		order := random.Perm(len(scores))
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b][0]+scores[b][1], scores[a][0]+scores[a][1]) })
		order[mostInBag-1] = order[mostInBag-1+random.IntN(len(order)-mostInBag+1)]
		trimmed := Sample{Label: large[i].Label, Weight: large[i].Weight}
		for _, index := range order[:mostInBag] {
			trimmed.Bag = append(trimmed.Bag, large[i].Bag[index])
			if large[i].Soft != nil {
				trimmed.Soft = append(trimmed.Soft, large[i].Soft[index])
			}
		}
		small = append(small, trimmed)
	}
	return small
}
