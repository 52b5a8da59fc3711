package forest

import (
	"math"
	"math/rand/v2"
)

// row is one sequence with its label.
type row struct {
	features features
	flawed   bool
	weight   float64
}

// node is a decision tree. A leaf has no children.
type node struct {
	feature       int
	with, without *node
	share         float64 // of flaws among a leaf's rows, by weight
}

func (n *node) predict(f features) float64 {
	for n.with != nil {
		if f.has(n.feature) {
			n = n.with
		} else {
			n = n.without
		}
	}
	return n.share
}

// tally sums the weights of some rows.
type tally struct{ flawed, safe float64 }

func (t *tally) add(r *row) {
	if r.flawed {
		t.flawed += r.weight
	} else {
		t.safe += r.weight
	}
}

// impurity is Gini's, times the weight.
func (t tally) impurity() float64 { return t.flawed * t.safe / (t.flawed + t.safe) }

// growTree splits the rows by the best of a few random features, until their labels agree or no feature tells them apart.
// A node's share leans towards its parent's, as if it had one more row, so that a leaf of one row is not certain.
func growTree(rows []row, parentShare float64, tries int, random *rand.Rand) *node {
	var all tally
	for i := range rows {
		all.add(&rows[i])
	}
	count := float64(len(rows))
	n := &node{share: (count*all.flawed/(all.flawed+all.safe) + parentShare) / (count + 1)}
	if all.flawed == 0 || all.safe == 0 {
		return n
	}
	candidates := varying(rows)
	if len(candidates) == 0 {
		return n
	}
	random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	n.feature = bestSplit(rows, all, candidates[:min(tries, len(candidates))])
	with, without := partition(rows, n.feature)
	n.with, n.without = growTree(with, n.share, tries, random), growTree(without, n.share, tries, random)
	return n
}

func bestSplit(rows []row, all tally, candidates []int) (best int) {
	least := math.Inf(1)
	for _, feature := range candidates {
		var with tally
		for i := range rows {
			if rows[i].features.has(feature) {
				with.add(&rows[i])
			}
		}
		without := tally{all.flawed - with.flawed, all.safe - with.safe}
		if impurity := with.impurity() + without.impurity(); impurity < least {
			best, least = feature, impurity
		}
	}
	return best
}

// partition moves the rows that have a feature to the front.
func partition(rows []row, feature int) (with, without []row) {
	count := 0
	for i := range rows {
		if rows[i].features.has(feature) {
			rows[i], rows[count] = rows[count], rows[i]
			count++
		}
	}
	return rows[:count], rows[count:]
}
