package dataset

import (
	"cmp"
	"fmt"
	"slices"
)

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
