package finetune

import (
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
)

// These were chosen on the training and validation projects.
const (
	backgroundCount = 12000
	pseudoCount     = 16000
	probeEvery      = 16 // one pseudo-sample in so many is kept back, to measure forgetting
	crossedShare    = 0.6
	// otherGradeShare is how often another grade's statistics are drawn from, against those of the class.
	otherGradeShare = 0.3
	// A pseudo-sample with a verdict's sink must differ from it in more features than this to be given another label.
	nearFeatures = 2
)

// rehearsal makes the samples of one head of a reviser.
type rehearsal struct {
	class
	verdicts   []verdict
	patterns   []*pattern
	statistics pseudo.Statistics // of the rule
	scorer     *detector.Scorer
	random     *rand.Rand
}

// samples gives the verdicts, and pseudo-samples that take a pattern's label or keep their grade.
// Some of the latter are kept back as probes.
func (r *rehearsal) samples(head int) (samples []fit.Sample, probes []dataset.Example) {
	for i := range pseudoCount {
		drawn := r.draw()
		if len(drawn.Tokens) == 0 {
			continue
		}
		p, label := profileOf(drawn), dataset.Exactly(r.grade)
		at := slices.IndexFunc(r.patterns, func(k *pattern) bool { return k.covers(p) })
		if at >= 0 {
			label = r.patterns[at].label
		}
		switch bag := []dataset.Sequence{drawn}; {
		case r.contradictsAVerdict(p, label):
		case at < 0 && i%probeEvery == 0 && gradeOf(drawn, r.scorer) == r.grade:
			probes = append(probes, dataset.Example{Rule: r.rule, Bag: bag, Label: label})
		default:
			samples = append(samples, fit.Sample{Bag: fit.Items(head, bag), Label: label, Weight: 1})
		}
	}
	// Corrections make up a tenth of the samples, however few they are, and the other verdicts a further tenth.
	for _, corrects := range []bool{true, false} {
		verdicts := filter.Where(r.verdicts, func(v verdict) bool { return v.corrects() == corrects })
		for _, v := range verdicts {
			own := fit.Sample{Bag: fit.Items(head, v.bag), Label: v.label, Weight: 1}
			samples = append(samples, slices.Repeat([]fit.Sample{own}, 1+pseudoCount/10/len(verdicts))...)
		}
	}
	return samples, probes
}

func (r *rehearsal) contradictsAVerdict(p profile, label dataset.Range) bool {
	reach := nearFeatures
	if r.grade == dataset.Finding && label.Min == dataset.Finding {
		reach = 0 // a finding that goes with a dismissed one is never seen again
	}
	return slices.ContainsFunc(r.verdicts, func(v verdict) bool {
		return v.label.Contradicts(label) && slices.ContainsFunc(v.profiles, func(own profile) bool { return own.near(p, reach) })
	})
}

// draw gives a pseudo-sample of the rule, most often of this class and crossed with a verdict. Damaged statistics give an empty one.
func (r *rehearsal) draw() dataset.Sequence {
	source := r.statistics[r.random.IntN(len(r.statistics))]
	for source.Grade != r.grade && r.random.Float64() >= otherGradeShare {
		source = r.statistics[r.random.IntN(len(r.statistics))]
	}
	drawn := source.Draw(r.random).Sequence
	if len(drawn.Tokens) == 0 || r.random.Float64() >= crossedShare {
		return drawn
	}
	bag := r.verdicts[r.random.IntN(len(r.verdicts))].bag
	return cross(bag[r.random.IntN(len(bag))], drawn, r.random)
}

// cross takes its start, its sink and its end each from one of two sequences, so that many samples lie on both sides of a
// pattern's border.
func cross(a, b dataset.Sequence, random *rand.Rand) dataset.Sequence {
	pick := func() dataset.Sequence { return [...]dataset.Sequence{a, b}[random.IntN(2)] }
	start, sink, end := pick(), pick(), pick()
	tokens := slices.Concat(start.Tokens[:start.Sink], sink.Tokens[sink.Sink:][:1], end.Tokens[end.Sink+1:])
	if random.IntN(2) == 0 {
		tokens[start.Sink].Facts = mixFacts(a.Tokens[a.Sink].Facts, b.Tokens[b.Sink].Facts, random)
	}
	return dataset.Sequence{Tokens: tokens, Sink: start.Sink}
}

// mixFacts gives the facts that two sinks share, and by chance each of their others. It shows which of them a verdict hangs on.
func mixFacts(a, b segment.Facts, random *rand.Rand) segment.Facts {
	var fromA segment.Facts
	for i := range fromA {
		fromA[i] = random.Uint64()
	}
	return b.Replaced(fromA, a)
}
