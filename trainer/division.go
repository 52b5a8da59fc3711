package trainer

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
)

// division is the part of a corpus that a model trains on, and the part that measures it. Neither holds the test split.
type division struct {
	rules      []string // those with training examples
	sets       []dataset.Source
	training   []dataset.Example
	unlabelled []dataset.Example
	heldOut    []dataset.Example // real ones only, with or without a sink
}

// whole trains on the training and validation splits.
func whole(corpus *dataset.Corpus) (*division, error) {
	outsideTest := func(e dataset.Example) bool { return e.Split != dataset.Test }
	d := &division{sets: corpus.Sources, training: filter.Where(corpus.Examples, outsideTest)}
	for _, example := range filter.Where(d.training, canTrain) {
		d.rules = append(d.rules, example.Rule)
	}
	if len(d.rules) == 0 {
		return nil, errors.New("nothing to learn from: no training example has a sink")
	}
	slices.Sort(d.rules)
	d.rules = slices.Compact(d.rules)
	trained := dataset.Selection(d.rules)
	d.training, d.unlabelled = trained.Of(d.training), trained.Of(filter.Where(corpus.Unlabelled, outsideTest))
	return d, nil
}

func canTrain(example dataset.Example) bool { return len(example.Bag) > 0 && example.Weight > 0 }

// groupOf gives each file a group of its own in a corpus that names none.
func groupOf(example dataset.Example) string {
	return cmp.Or(example.Origin.Group, example.Origin.Set+"/"+example.Origin.Path)
}

// withoutValidation holds out the validation split. Its near copies in other projects neither train nor count.
func (d *division) withoutValidation() *division {
	isValidation := func(e dataset.Example) bool { return e.Split == dataset.Validation }
	groups := map[string]bool{}
	for _, example := range filter.Where(d.training, isValidation) {
		groups[example.Origin.Group] = example.Origin.Group != ""
	}
	part := d.holdOut(func(e dataset.Example) bool { return isValidation(e) || groups[e.Origin.Group] })
	part.heldOut = filter.Where(part.heldOut, isValidation)
	return part
}

// folds deals the groups out at random, and gives the division that holds out each share. Written examples always train,
// and so do those of a rule that one share would otherwise take whole.
func (d *division) folds(count int, random *rand.Rand) []*division {
	foldOf := map[string]int{}
	for _, example := range slices.Concat(d.training, d.unlabelled) {
		foldOf[groupOf(example)] = 0
	}
	groups := slices.Sorted(maps.Keys(foldOf))
	for i, place := range random.Perm(len(groups)) {
		foldOf[groups[i]] = place % count
	}
	folds := make([]*division, count)
	for fold := range folds {
		inFold := func(e dataset.Example) bool { return !e.Origin.Written && foldOf[groupOf(e)] == fold }
		learnable := map[string]bool{}
		for _, example := range d.training {
			learnable[example.Rule] = learnable[example.Rule] || canTrain(example) && !inFold(example)
		}
		folds[fold] = d.holdOut(func(e dataset.Example) bool { return learnable[e.Rule] && inFold(e) })
	}
	return folds
}

func (d *division) holdOut(held func(dataset.Example) bool) *division {
	return &division{
		rules:      d.rules,
		sets:       d.sets,
		training:   slices.DeleteFunc(slices.Clone(d.training), held),
		unlabelled: slices.DeleteFunc(slices.Clone(d.unlabelled), held),
		heldOut:    filter.Where(d.training, func(e dataset.Example) bool { return held(e) && e.Origin.Real() }),
	}
}

func (d *division) samplesOf(examples []dataset.Example) []fit.Sample {
	samples := make([]fit.Sample, len(examples))
	for i, example := range examples {
		bag := fit.Items(slices.Index(d.rules, example.Rule), example.Bag)
		samples[i] = fit.Sample{Bag: bag, Label: example.Label, Weight: example.Weight}
	}
	return samples
}

// samples merges equal training examples, and weighs a rule's edits no more than its other examples.
func (d *division) samples() []fit.Sample {
	examples := dataset.Merge(filter.Where(d.training, canTrain))
	edited, others := map[string]float32{}, map[string]float32{}
	for _, example := range examples {
		if example.Origin.Edit != "" {
			edited[example.Rule] += example.Weight
		} else {
			others[example.Rule] += example.Weight
		}
	}
	for i, example := range examples {
		if rule := example.Rule; example.Origin.Edit != "" && others[rule] > 0 {
			examples[i].Weight *= min(1, others[rule]/edited[rule])
		}
	}
	return d.samplesOf(examples)
}

// balanced gives each head a share of the weight that grows with the square root of its number of samples.
// A rule with few examples would otherwise be learned far less well beside the others than alone.
func balanced(samples []fit.Sample) []fit.Sample {
	counts, totals := map[int]float64{}, map[int]float64{}
	for _, sample := range samples {
		counts[sample.Bag[0].Head]++
		totals[sample.Bag[0].Head] += float64(sample.Weight)
	}
	samples = slices.Clone(samples)
	for i, sample := range samples {
		head := sample.Bag[0].Head
		samples[i].Weight *= float32(math.Sqrt(counts[head]) / totals[head])
	}
	return samples
}

// scored is some examples, each with the highest logits in its bag.
type scored struct {
	examples []dataset.Example
	logits   []network.Logits
}

func (d *division) written() []dataset.Example {
	return filter.Where(d.training, func(e dataset.Example) bool { return e.Origin.Written })
}

func (d *division) score(scorer fit.Scorer, examples []dataset.Example) scored {
	s := scored{examples: examples}
	for _, bag := range fit.Score(scorer, d.samplesOf(examples)) {
		s.logits = append(s.logits, network.Highest(bag))
	}
	return s
}

func joinScored(parts ...scored) (all scored) {
	for _, part := range parts {
		all.examples, all.logits = append(all.examples, part.examples...), append(all.logits, part.logits...)
	}
	return all
}
