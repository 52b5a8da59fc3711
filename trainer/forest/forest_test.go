package forest

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
)

// bags hides one sequence of each grade among silent ones.
func bags(random *rand.Rand) (samples []fit.Sample) {
	for i := range 90 {
		grade := dataset.Grade(i % 3)
		bag := []dataset.Sequence{synthetic.Graded(dataset.Silence, random), synthetic.Graded(grade, random)}
		samples = append(samples, fit.Sample{Bag: fit.Items(0, bag), Label: dataset.Exactly(grade), Weight: 1})
	}
	return samples
}

func TestTheFlawOfABagIsLearnedAndItsNeighboursAreNot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	model := Train(bags(random), nil, random)
	for i := range 60 {
		grade := dataset.Grade(i % 3)
		logits := model.Score(fit.Items(0, []dataset.Sequence{synthetic.Graded(grade, random)}))[0]
		if logits.Grade() != grade {
			t.Errorf("a new sequence of grade %s has the logits %v", grade, logits)
		}
	}
}

func TestASeedDecidesTheForest(t *testing.T) {
	train := func() Model {
		random := rand.New(rand.NewPCG(1, 1))
		return Train(bags(random), nil, random)
	}
	if first, second := train(), train(); !reflect.DeepEqual(first, second) {
		t.Error("two forests of one seed differ")
	}
}

func TestAHeadWithNoExamplesIsSilent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	logits := Train(bags(random), nil, random).Score(fit.Items(1, []dataset.Sequence{synthetic.Graded(dataset.Finding, random)}))[0]
	if logits.Grade() != dataset.Silence {
		t.Errorf("its logits are %v", logits)
	}
}

// sinksWith gives count samples, each of one sink with some facts.
func sinksWith(count int, label dataset.Range, facts ...segment.Fact) []fit.Sample {
	sink := dataset.Sequence{Tokens: []dataset.Token{{Word: segment.WordWrite, Facts: segment.FactsOf(facts...)}}}
	return slices.Repeat([]fit.Sample{{Bag: fit.Items(0, []dataset.Sequence{sink}), Label: label, Weight: 1}}, count)
}

func TestUnlabelledSinksLowerWhatIsUnlikeTheFlawsAndNotTheFlaws(t *testing.T) {
	flaws := sinksWith(20, dataset.Exactly(dataset.Finding), segment.OpenToUsers, segment.UserChosen, segment.InLoop, segment.Payable)
	labelled := slices.Concat(flaws, sinksWith(20, dataset.Exactly(dataset.Silence)))
	common := sinksWith(200, dataset.Unlabelled, segment.OpenToUsers)
	unlabelled := slices.Concat(common, sinksWith(200, dataset.Unlabelled, segment.OpenToUsers, segment.UserChosen, segment.InLoop, segment.Payable))
	without, with := Train(labelled, nil, rand.New(rand.NewPCG(1, 1))), Train(labelled, unlabelled, rand.New(rand.NewPCG(1, 1)))

	before, after := without.Score(common[0].Bag)[0], with.Score(common[0].Bag)[0]
	if after[1] > before[1]-2 || after[0] != before[0] {
		t.Errorf("the common sink's logits went from %v to %v, want only that of a finding to fall", before, after)
	}
	if logits := with.Score(flaws[0].Bag)[0]; logits.Grade() != dataset.Finding {
		t.Errorf("the flaw has the logits %v", logits)
	}
}
