package finetune

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/pseudo"
	"github.com/stip-ci/stip-ci/weights"
)

// These were chosen with `stip-ci trainer study corrections --split validation`.
const (
	pseudoCount     = 24000
	probeEvery      = 8 // one pseudo-sample in so many is kept back, to measure forgetting
	crossedShare    = 0.6
	correctionSteps = 400
)

// correct teaches base the examples, while pseudo-samples with base's own scores keep it from forgetting the rest.
// The probes are pseudo-samples that lie near no correction and were not trained on, labelled with base's verdict.
func (t *Tuner) correct(ctx context.Context, base *weights.Student, examples []dataset.Example) (corrected weights.Student, probes []dataset.Example, err error) {
	statistics, err := pseudo.OfStudent(base)
	if err != nil {
		return corrected, nil, err
	}
	if len(statistics) == 0 {
		return corrected, nil, errors.New("these weights hold no statistics of their training data, so retraining would make them forget it")
	}
	student, err := network.LoadStudent(t.Session, base)
	if err != nil {
		return corrected, nil, err
	}
	rules := ruleNames(base.Heads)
	lessons := make([]fit.Lesson, len(examples))
	for i, example := range examples {
		head := slices.Index(rules, example.Rule)
		if head < 0 {
			return corrected, nil, fmt.Errorf("the weights to start from have no head for %s: start from the shipped student", example.Rule)
		}
		lessons[i] = fit.Lesson{Bag: fit.Items(head, example.Bag), Label: example.Label, Weight: 1}
	}

	old := judge{student, base.Heads}
	samples := old.look(draw(statistics, lessons, t.random("pseudo")))
	kinds := old.kinds(lessons, samples)
	var alike, rehearsal []fit.Lesson
	for i, s := range samples {
		switch k, odds := nearest(kinds, s); {
		case odds > alikeOdds:
			alike = append(alike, softLesson(s.item, old.moved(s, k.label)))
		case odds > nearOdds: // its old verdict would argue against a correction, and the new one is not sure
		case i%probeEvery == 0:
			probes = append(probes, dataset.Example{Rule: rules[s.item.Head], Bag: []dataset.Sequence{s.item.Sequence}, Label: dataset.Exactly(s.grade)})
		default:
			rehearsal = append(rehearsal, softLesson(s.item, s.logits))
		}
	}
	// The team's own rows make up at least a quarter of what is new.
	lessons = append(slices.Repeat(lessons, 1+len(alike)/len(lessons)/3), alike...)
	plan := fit.Plan{Lessons: lessons, Pseudo: rehearsal, PseudoShare: 0.8, Positions: 2048, Rate: 1.5e-3, Alpha: 1, Temperature: 2, Smoothing: 0.01}
	if err := t.fit(ctx, "corrections", student, plan, correctionSteps); err != nil {
		return corrected, nil, err
	}
	corrected = student.Export()
	statistics.Store(corrected.Tensors, rules)
	corrected, err = ready(corrected)
	return corrected, probes, err
}

// draw gives pseudo-samples. Some are crossed with a lesson, each giving its start, its sink or its end, so that
// there are many on both sides of the boundaries that will move.
func draw(statistics pseudo.Statistics, lessons []fit.Lesson, random *rand.Rand) []network.Item {
	items := statistics.Draw(pseudoCount, random)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	for i, item := range items {
		bag := lessons[random.IntN(len(lessons))].Bag
		if own := bag[random.IntN(len(bag))]; own.Head == item.Head && random.Float64() < crossedShare {
			pick := func() network.Item { return [...]network.Item{own, item}[random.IntN(2)] }
			start, sink, end := pick(), pick(), pick()
			items[i].Tokens = slices.Concat(start.Tokens[:start.Sink], sink.Tokens[sink.Sink:][:1], end.Tokens[end.Sink+1:])
			items[i].Sink = start.Sink
			if random.IntN(2) == 0 {
				items[i].Tokens[start.Sink].Facts = mixFacts(own, item, random)
			}
		}
	}
	return items
}

// mixFacts gives the facts that two sinks share, and by chance each of their others. It shows which of them a verdict hangs on.
func mixFacts(a, b network.Item, random *rand.Rand) (mixed segment.Facts) {
	for i := range mixed {
		mask := random.Uint64()
		mixed[i] = a.Tokens[a.Sink].Facts[i]&mask | b.Tokens[b.Sink].Facts[i]&^mask
	}
	return mixed
}

func softLesson(item network.Item, target network.Logits) fit.Lesson {
	return fit.Lesson{Bag: []network.Item{item}, Label: fit.Unlabelled, Weight: 1, Soft: []network.Logits{target}}
}

func ruleNames(heads []weights.Head) (names []string) {
	for _, head := range heads {
		names = append(names, head.Rule)
	}
	return names
}
