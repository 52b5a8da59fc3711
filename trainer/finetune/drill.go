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
	// A pseudo-sample with a vote's sink must differ from it in more traits than this to be given another label.
	nearTraits = 2
)

// drill makes the lessons of one head of a reviser.
type drill struct {
	class
	votes      []vote
	kinds      []*kind
	statistics pseudo.Statistics // of the rule
	scorer     *detector.Scorer
	random     *rand.Rand
}

// lessons gives the votes, and pseudo-samples that take a kind's label or keep their grade. Some of the latter are kept back as probes.
func (d *drill) lessons(head int) (lessons []fit.Lesson, probes []dataset.Example) {
	for i := range pseudoCount {
		drawn := d.draw()
		if len(drawn.Tokens) == 0 {
			continue
		}
		p, label := profileOf(drawn), dataset.Exactly(d.grade)
		at := slices.IndexFunc(d.kinds, func(k *kind) bool { return k.covers(p) })
		if at >= 0 {
			label = d.kinds[at].label
		}
		switch bag := []dataset.Sequence{drawn}; {
		case d.arguesWithAVote(p, label):
		case at < 0 && i%probeEvery == 0 && gradeOf(drawn, d.scorer) == d.grade:
			probes = append(probes, dataset.Example{Rule: d.rule, Bag: bag, Label: label})
		default:
			lessons = append(lessons, fit.Lesson{Bag: fit.Items(head, bag), Label: label, Weight: 1})
		}
	}
	// Corrections make up a tenth of the lessons, however few they are, and the other votes a further tenth.
	for _, corrects := range []bool{true, false} {
		votes := filter.Where(d.votes, func(v vote) bool { return v.corrects() == corrects })
		for _, v := range votes {
			own := fit.Lesson{Bag: fit.Items(head, v.bag), Label: v.label, Weight: 1}
			lessons = append(lessons, slices.Repeat([]fit.Lesson{own}, 1+pseudoCount/10/len(votes))...)
		}
	}
	return lessons, probes
}

func (d *drill) arguesWithAVote(p profile, label dataset.Range) bool {
	reach := nearTraits
	if d.grade == dataset.Finding && label.Min == dataset.Finding {
		reach = 0 // a finding that goes with a dismissed one is never seen again
	}
	return slices.ContainsFunc(d.votes, func(v vote) bool {
		return v.label.Contradicts(label) && slices.ContainsFunc(v.profiles, func(own profile) bool { return own.near(p, reach) })
	})
}

// draw gives a pseudo-sample of the rule, most often of this class and crossed with a vote. Damaged statistics give an empty one.
func (d *drill) draw() dataset.Sequence {
	source := d.statistics[d.random.IntN(len(d.statistics))]
	for source.Grade != d.grade && d.random.Float64() >= otherGradeShare {
		source = d.statistics[d.random.IntN(len(d.statistics))]
	}
	drawn := source.Draw(d.random).Sequence
	if len(drawn.Tokens) == 0 || d.random.Float64() >= crossedShare {
		return drawn
	}
	bag := d.votes[d.random.IntN(len(d.votes))].bag
	return cross(bag[d.random.IntN(len(bag))], drawn, d.random)
}

// cross takes its start, its sink and its end each from one of two sequences, so that many samples lie on both sides of a kind's border.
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
