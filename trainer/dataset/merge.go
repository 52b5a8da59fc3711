package dataset

import (
	"cmp"
	"math"
	"slices"
)

// maxRepeatGain keeps code that is copied everywhere from drowning the rest.
const maxRepeatGain = 3

// bagDigest is equal for equal bags of one rule, in any order.
func (e *Example) bagDigest() uint64 {
	sum := tokenHash(e.Rule)
	for _, sequence := range e.Bag {
		sum += sequence.Digest()
	}
	return sum
}

// Merge makes one of the training examples that have the same input and label, and are all real or all not. Its weight
// grows with the logarithm of their number. Held-out examples stay as they are, since figures count rows.
func Merge(examples []Example) []Example {
	type key struct {
		bag   uint64
		label Range
		real  bool
	}
	var merged []Example
	first, repeats := map[key]int{}, map[int]int{}
	for _, example := range examples {
		if example.Split == Train && len(example.Bag) > 0 {
			k := key{example.bagDigest(), example.Label, example.Origin.Real()}
			if at, seen := first[k]; seen {
				repeats[at]++
				merged[at].Weight = max(merged[at].Weight, example.Weight)
				continue
			}
			first[k] = len(merged)
		}
		merged = append(merged, example)
	}
	for at, count := range repeats {
		merged[at].Weight *= float32(min(1+math.Log1p(float64(count))/2, maxRepeatGain))
	}
	return merged
}

// Contradiction is an example that no student can get right together with others: each of its sequences also stands in
// an example that is labelled lower. Either a label is wrong, or a fact is missing.
type Contradiction struct {
	Higher, Lower *Example // Lower is one of the others
}

// Contradictions lists them outside the test split, those between real examples first.
func Contradictions(examples []Example) []Contradiction {
	type key struct {
		rule     string
		sequence uint64
	}
	lowest := map[key]*Example{}
	for i := range examples {
		example := &examples[i]
		for _, sequence := range example.Bag {
			k := key{example.Rule, sequence.Digest()}
			if example.Split != Test && (lowest[k] == nil || example.Label.Max < lowest[k].Label.Max) {
				lowest[k] = example
			}
		}
	}
	var found []Contradiction
	for i := range examples {
		example := &examples[i]
		if example.Split == Test || len(example.Bag) == 0 {
			continue
		}
		lower := func(s Sequence) *Example { return lowest[key{example.Rule, s.Digest()}] }
		if !slices.ContainsFunc(example.Bag, func(s Sequence) bool { return !lower(s).Label.Contradicts(example.Label) }) {
			found = append(found, Contradiction{example, lower(example.Bag[0])})
		}
	}
	slices.SortStableFunc(found, func(a, b Contradiction) int { return cmp.Compare(b.realSides(), a.realSides()) })
	return found
}

func (c Contradiction) realSides() (count int) {
	for _, side := range []*Example{c.Higher, c.Lower} {
		if side.Origin.Real() {
			count++
		}
	}
	return count
}
