// Package forest is a teacher of randomised decision trees on the words and facts of a sequence. On a few hundred
// labels it generalises better than a network does, and it errs elsewhere.
package forest

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// Model has a forest for each head and each of the two logits.
type Model map[int][2]forest

type forest []*node

// Train grows the forests. The unlabelled sinks teach them what is no finding, and nothing of notes, which are common.
func Train(labelled, unlabelled []fit.Sample, random *rand.Rand) Model {
	labelledOf, unlabelledOf := byHead(labelled), byHead(unlabelled)
	model := Model{}
	for _, head := range slices.Sorted(maps.Keys(labelledOf)) {
		own := labelledOf[head]
		model[head] = [2]forest{learn(own, nil, dataset.Note, random), learn(own, unlabelledOf[head], dataset.Finding, random)}
	}
	return model
}

func byHead(samples []fit.Sample) map[int][]fit.Sample {
	grouped := map[int][]fit.Sample{}
	for _, sample := range samples {
		head := sample.Bag[0].Head
		grouped[head] = append(grouped[head], sample)
	}
	return grouped
}

// Score implements fit.Scorer.
func (m Model) Score(items []network.Item) []network.Logits {
	// Trees can all agree, and a logit must stay finite.
	const margin = 0.005
	logits := make([]network.Logits, len(items))
	for i, item := range items {
		f := featuresOf(item.Sequence)
		for output, trees := range m[item.Head] {
			share := trees.predict(f)
			logits[i][output] = float32(math.Log((share + margin) / (1 - share + margin)))
		}
	}
	return logits
}

func (f forest) predict(set features) (share float64) {
	for _, tree := range f {
		share += tree.predict(set) / float64(len(f))
	}
	return share
}

// learn grows a forest that tells which sequences reach a grade. Every sequence of a safe bag is safe, but a flawed bag may
// hold only one flaw. A small first forest, which takes them all for flaws, picks the one that the second learns from.
func learn(samples, unlabelled []fit.Sample, grade dataset.Grade, random *rand.Rand) forest {
	const firstTrees, trees = 10, 50
	var safe, safeInFull []row
	var flawedBags [][]row
	for _, sample := range samples {
		flawed, known := sample.Label.Reaches(grade)
		if !known {
			continue
		}
		bag := make([]row, len(sample.Bag))
		for i, item := range sample.Bag {
			bag[i] = row{featuresOf(item.Sequence), flawed, float64(sample.Weight) / float64(len(bag))}
		}
		if flawed {
			flawedBags = append(flawedBags, bag)
			continue
		}
		safe = append(safe, bag...)
		for _, r := range bag {
			safeInFull = append(safeInFull, row{r.features, false, float64(sample.Weight)})
		}
	}
	// Each safe row counts in full here. Harmless rows that crowd large bags would otherwise weigh so little that they get picked.
	first := growForest(slices.Concat(safeInFull, slices.Concat(flawedBags...)), firstTrees, random)
	rows := safe
	for _, bag := range flawedBags {
		likeliest, highest := bag[0], -1.0
		for _, r := range bag {
			if share := first.predict(r.features); share > highest {
				likeliest, highest = r, share
			}
		}
		likeliest.weight *= float64(len(bag))
		rows = append(rows, likeliest)
	}
	return growForest(append(rows, presumedSafe(unlabelled, first)...), trees, random)
}

// presumedSafe gives light rows for the unlabelled sinks, but for those that look like the labelled flaws. Flaws were sought out
// for labelling, and are rare in real code. Without these rows, a sink that is unlike any example would get the flaws' share of the labels.
func presumedSafe(unlabelled []fit.Sample, first forest) (rows []row) {
	const weight, likelyFlaw = 0.3, 0.7
	for _, sample := range unlabelled {
		if set := featuresOf(sample.Bag[0].Sequence); first.predict(set) < likelyFlaw {
			rows = append(rows, row{set, false, weight})
		}
	}
	return rows
}

func growForest(rows []row, count int, random *rand.Rand) forest {
	if len(rows) == 0 {
		return nil
	}
	const triedShare = 0.15 // of the features, at each node
	tries := int(math.Ceil(triedShare * float64(len(varying(rows)))))
	trees := make(forest, count)
	for i := range trees {
		trees[i] = growTree(rows, 0, tries, random)
	}
	return trees
}
