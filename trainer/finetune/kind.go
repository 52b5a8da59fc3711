package finetune

import (
	"cmp"
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
)

// A pseudo-sample whose log-odds of being of a kind pass nearOdds loses its old verdict, and past alikeOdds it takes the new one.
const (
	nearOdds  = -3
	alikeOdds = 0
)

const (
	// Corrections start at even odds when there are evenCount of them, and gain no more past fullCount. So one
	// or two move little but themselves, and twenty that agree move all that is like them.
	evenCount, fullCount = 8, 20
	// loweringPenalty asks more of a kind that hides findings, since a flaw that it takes along is never seen again.
	loweringPenalty = 6
	// shrinkage is how many ordinary samples each kind counts as members, so that a chance trait of few does not define it.
	shrinkage = 4
	// rarest bounds what one trait can prove.
	rarest = 0.005
)

// kind is the corrections that move one class to one label, and what sets them apart from the rest of that class.
type kind struct {
	class
	label   dataset.Range
	members tally
	// profiles holds the traits of each member. A sample with the very same is of the kind, whatever the odds.
	profiles [][]int
	sinks    []dataset.Token
	// standIns pairs each two facts that alone tell two members' sinks apart.
	standIns [][2]segment.Fact
	// The log-odds that a sample of the class is of this kind are base, plus the gain of each trait that it has.
	base  float64
	gains []float64
}

// kinds sorts the lessons that the judge gets wrong, and weighs each kind against the samples of its class.
func (j judge) kinds(lessons []fit.Lesson, samples []sample) []*kind {
	var kinds []*kind
	for _, lesson := range lessons {
		bag := j.look(lesson.Bag)
		top := slices.MaxFunc(bag, func(a, b sample) int { return cmp.Compare(a.grade, b.grade) }).class
		if !lesson.Label.Contradicts(dataset.Exactly(top.grade)) {
			continue
		}
		at := slices.IndexFunc(kinds, func(k *kind) bool { return k.class == top && k.label == lesson.Label })
		if at < 0 {
			at, kinds = len(kinds), append(kinds, &kind{class: top, label: lesson.Label})
		}
		bag = slices.DeleteFunc(bag, func(s sample) bool { return s.class != top })
		for _, s := range bag {
			kinds[at].add(s.item.Sequence, 1/float64(len(bag)))
		}
	}
	for _, k := range kinds {
		var all tally
		for _, s := range samples {
			if s.class == k.class {
				all.add(s.item.Sequence, 1)
			}
		}
		k.weigh(all)
	}
	return kinds
}

func (k *kind) add(sequence dataset.Sequence, weight float64) {
	k.members.add(sequence, weight)
	k.profiles = append(k.profiles, traits(sequence))
	if sink := sequence.Tokens[sequence.Sink]; !slices.Contains(k.sinks, sink) {
		for _, other := range k.sinks {
			if own, others := lacking(sink.Facts, other.Facts), lacking(other.Facts, sink.Facts); len(own) == 1 && len(others) == 1 {
				k.standIns = append(k.standIns, [2]segment.Fact{own[0], others[0]}, [2]segment.Fact{others[0], own[0]})
			}
		}
		k.sinks = append(k.sinks, sink)
	}
}

// hasSinkOf reports whether a sequence's sink has a word that some member's has, and each fact of some member's or a
// stand-in for it. The odds alone would let corrections to calls of transfer and of transferFrom spread to calls that are neither.
func (k *kind) hasSinkOf(sequence dataset.Sequence) bool {
	sink := sequence.Tokens[sequence.Sink]
	covered := sink.Facts
	for _, pair := range k.standIns {
		if sink.Facts.Has(pair[0]) {
			covered.Add(pair[1])
		}
	}
	return slices.ContainsFunc(k.sinks, func(member dataset.Token) bool { return member.Word == sink.Word }) &&
		slices.ContainsFunc(k.sinks, func(member dataset.Token) bool { return len(lacking(member.Facts, covered)) == 0 })
}

// lacking lists the facts of wanted that are not in present.
func lacking(wanted, present segment.Facts) []segment.Fact {
	return slices.DeleteFunc(slices.Collect(wanted.All()), present.Has)
}

// weigh is naive Bayes. Traits go together, which it takes for more evidence than there is, so its prior is steep.
func (k *kind) weigh(all tally) {
	k.base, k.gains = 3*math.Log(min(k.members.total, fullCount)/evenCount), make([]float64, len(k.members.counts))
	if k.label.Max < k.grade {
		k.base -= loweringPenalty
	}
	for trait, count := range all.counts {
		usual := (count/all.total + rarest) / (1 + 2*rarest)
		own := (k.members.counts[trait] + shrinkage*usual) / (k.members.total + shrinkage)
		absent := math.Log((1 - own) / (1 - usual))
		k.base, k.gains[trait] = k.base+absent, math.Log(own/usual)-absent
	}
}

// nearest gives the kind that a sample is likeliest to be of, and the log-odds of that. A kind takes only its own class and sinks.
func nearest(kinds []*kind, s sample) (best *kind, bestOdds float64) {
	bestOdds = math.Inf(-1)
	for _, k := range kinds {
		if k.class != s.class || !k.hasSinkOf(s.item.Sequence) {
			continue
		}
		odds, own := k.base, traits(s.item.Sequence)
		if slices.ContainsFunc(k.profiles, func(profile []int) bool { return slices.Equal(profile, own) }) {
			return k, math.Inf(1)
		}
		for _, trait := range own {
			odds += k.gains[trait]
		}
		if odds > bestOdds {
			best, bestOdds = k, odds
		}
	}
	return best, bestOdds
}

// tally counts the sequences that have each trait.
type tally struct {
	total  float64
	counts []float64
}

func (t *tally) add(sequence dataset.Sequence, weight float64) {
	if t.counts == nil {
		t.counts = make([]float64, sides*vocabularySize())
	}
	t.total += weight
	for _, trait := range traits(sequence) {
		t.counts[trait] += weight
	}
}

const sides = 3 // before the sink, at it, and after it

func vocabularySize() int { return len(segment.Words()) + len(segment.FactNames()) }

// traits numbers the words and facts that a sequence has on each side, each once.
func traits(sequence dataset.Sequence) []int {
	var found []int
	for t, token := range sequence.Tokens {
		first := (1 + cmp.Compare(t, sequence.Sink)) * vocabularySize()
		found = append(found, first+int(token.Word))
		for fact := range token.Facts.All() {
			found = append(found, first+len(segment.Words())+int(fact))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
