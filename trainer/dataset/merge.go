package dataset

import (
	"math"
	"slices"
)

const (
	// maxRepeatGain keeps code that is copied everywhere from drowning the rest.
	maxRepeatGain = 3
	// An edited example is dropped if its input has a contradicting label overruledBy times as often.
	// Merging flattens counts, so one false label among hundreds would otherwise get a third of the true one's weight.
	overruledBy = 5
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
		overrules := func(other *group) bool { return other.Label.Contradicts(g.Label) && other.count >= overruledBy*g.count }
		if g.Origin.Edit == "" || !slices.ContainsFunc(byBag[g.bagDigest()], overrules) {
			g.Weight *= float32(min(1+math.Log(float64(g.count))/2, maxRepeatGain))
			merged = append(merged, g.Example)
		}
	}
	return merged
}
