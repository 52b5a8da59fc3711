package forest

import (
	"math/rand/v2"
	"reflect"
	"testing"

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
	model := Train(bags(random), random)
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
		return Train(bags(random), random)
	}
	if first, second := train(), train(); !reflect.DeepEqual(first, second) {
		t.Error("two forests of one seed differ")
	}
}

func TestAHeadWithNoExamplesIsSilent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	logits := Train(bags(random), random).Score(fit.Items(1, []dataset.Sequence{synthetic.Graded(dataset.Finding, random)}))[0]
	if logits.Grade() != dataset.Silence {
		t.Errorf("its logits are %v", logits)
	}
}
