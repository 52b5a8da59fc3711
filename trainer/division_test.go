package trainer

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/synthetic"
)

// projects gives a corpus in which each project has a real, an edited and an unlabelled example. One project of each ten is
// for validation and one for the test.
func projects(t *testing.T, count int) *division {
	t.Helper()
	random, corpus := rand.New(rand.NewPCG(1, 1)), &dataset.Corpus{}
	add := func(to *[]dataset.Example, origin dataset.Origin, split dataset.Split) {
		bag := []dataset.Sequence{synthetic.Sequence(5, random)}
		*to = append(*to, dataset.Example{Rule: "r", Bag: bag, Weight: 1, Origin: origin, Split: split})
	}
	for i := range count {
		group, split := strconv.Itoa(i), map[int]dataset.Split{0: dataset.Validation, 1: dataset.Test}[i%10]
		add(&corpus.Examples, dataset.Origin{Group: group}, split)
		add(&corpus.Examples, dataset.Origin{Group: group, Edit: "r/e"}, split)
		add(&corpus.Unlabelled, dataset.Origin{Group: group}, split)
	}
	add(&corpus.Examples, dataset.Origin{Group: "written", Written: true}, dataset.Train)
	add(&corpus.Examples, dataset.Origin{Group: "0", Path: "a near copy"}, dataset.Train)
	d, err := whole(corpus)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func wantNoLeak(t *testing.T, d *division) {
	t.Helper()
	for _, seen := range slices.Concat(d.training, d.unlabelled) {
		if seen.Split == dataset.Test {
			t.Fatalf("a test example trains: %+v", seen.Origin)
		}
		if slices.ContainsFunc(d.heldOut, func(e dataset.Example) bool { return e.Origin.Group == seen.Origin.Group }) {
			t.Fatalf("the group of %+v both trains and is held out", seen.Origin)
		}
	}
	if !slices.ContainsFunc(d.training, func(e dataset.Example) bool { return e.Origin.Written }) {
		t.Error("the written example does not train")
	}
}

func TestFoldsHoldOutEachRealExampleOnceWithItsWholeGroup(t *testing.T) {
	held := 0
	for _, fold := range projects(t, 40).folds(4, rand.New(rand.NewPCG(2, 2))) {
		wantNoLeak(t, fold)
		held += len(fold.heldOut)
	}
	if held != 37 {
		t.Errorf("%d examples were held out, want 36 and the near copy", held)
	}
}

func TestTheOnlyProjectOfARuleIsNotHeldOut(t *testing.T) {
	only := dataset.Example{Rule: "r", Bag: make([]dataset.Sequence, 1), Weight: 1}
	for _, fold := range (&division{training: []dataset.Example{only}}).folds(2, rand.New(rand.NewPCG(1, 1))) {
		if len(fold.training) != 1 || len(fold.heldOut) != 0 {
			t.Errorf("got %+v", fold)
		}
	}
}

func TestValidationIsHeldOutWithItsNearCopies(t *testing.T) {
	d := projects(t, 40).withoutValidation()
	wantNoLeak(t, d)
	if len(d.heldOut) != 4 {
		t.Errorf("%d examples validate, want 4", len(d.heldOut))
	}
}

func TestARuleWithAHundredthOfTheExamplesGetsATenthOfTheDraws(t *testing.T) {
	sample := func(head int, weight float32) []fit.Sample {
		return []fit.Sample{{Bag: []network.Item{{Head: head}}, Weight: weight}}
	}
	samples := slices.Concat(slices.Repeat(sample(0, 5), 400), slices.Repeat(sample(1, 1), 4))
	drawn := fit.Resample(balanced(samples), 1100, rand.New(rand.NewPCG(1, 1)))
	rare := len(filter.Where(drawn, func(s fit.Sample) bool { return s.Bag[0].Head == 1 }))
	if rare < 96 || rare > 104 {
		t.Errorf("the rare rule has %d of %d draws", rare, len(drawn))
	}
}
