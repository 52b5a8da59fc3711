package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

const (
	// maxRepeatGain keeps code that is copied everywhere from drowning the rest.
	maxRepeatGain = 3
	// outvoted is by how many to one other examples must contradict an edited one for it to be dropped.
	// Merging flattens counts, and would otherwise give one false label in hundreds a third of the true one's weight.
	outvoted = 5
)

// bagDigest is equal for equal bags of one rule, in any order.
func (e *Example) bagDigest() uint64 {
	sum := tokenHash(e.Rule)
	for _, sequence := range e.Bag {
		sum += sequence.Digest()
	}
	return sum
}

// Merge makes one of the examples that have the same input and label, and are all edited or all not. Its weight
// grows with the logarithm of their number.
func Merge(examples []Example) []Example {
	type group struct {
		Example
		count int
	}
	var groups []*group
	byBag := map[uint64][]*group{}
	for _, example := range examples {
		bag := example.bagDigest()
		at := slices.IndexFunc(byBag[bag], func(g *group) bool {
			return g.Label == example.Label && (g.Origin.Edit == "") == (example.Origin.Edit == "")
		})
		if at < 0 {
			at = len(byBag[bag])
			groups = append(groups, &group{Example: example})
			byBag[bag] = append(byBag[bag], groups[len(groups)-1])
		}
		g := byBag[bag][at]
		g.count, g.Weight = g.count+1, max(g.Weight, example.Weight)
	}
	var merged []Example
	for _, g := range groups {
		if g.Origin.Edit == "" || !slices.ContainsFunc(byBag[g.bagDigest()], func(other *group) bool {
			return other.Label.Contradicts(g.Label) && other.count >= outvoted*g.count
		}) {
			g.Weight *= float32(min(1+math.Log(float64(g.count))/2, maxRepeatGain))
			merged = append(merged, g.Example)
		}
	}
	return merged
}

// Contradiction is an example that no student can get right together with others: each of its sequences also stands in
// an example that is labelled lower. Either a label is wrong, or a fact is missing.
type Contradiction struct {
	Higher, Lower *Example // Lower is one of the others
}

func (c Contradiction) String() string {
	return fmt.Sprintf("%s: %s at %s, but %s at %s", c.Higher.Rule, c.Higher.Label, c.Higher.Origin, c.Lower.Label, c.Lower.Origin)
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
