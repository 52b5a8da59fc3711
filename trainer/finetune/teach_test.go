package finetune

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
)

// With this seed, a learning rate that is too high for the shipped student gives one verdict for all 40 functions.
func TestATaughtRuleLearnsItsRealExamples(t *testing.T) {
	const seed, id = 4, "zero-signer"
	examples, random := developmentSet(t, id), rand.New(rand.NewPCG(seed, 0))
	var taught []dataset.Example
	for _, flawed := range []bool{true, false} {
		alike := filter.Where(examples, func(e dataset.Example) bool { return isFlawed(e) == flawed })
		random.Shuffle(len(alike), func(i, j int) { alike[i], alike[j] = alike[j], alike[i] })
		taught = slices.Concat(taught, alike[:20])
	}
	torchtest.Run(t, func(session *torch.Session) {
		student, err := (&Tuner{Session: session, Seed: seed}).teach(t.Context(), &weights.Shipped().Student, id, taught)
		if err != nil {
			t.Fatal(err)
		}
		if right, err := countTaught(student, taught); err != nil || right < 38 {
			t.Errorf("%d of %d examples are right, error %v", right, len(taught), err)
		}
	})
}

// developmentSet gives the flawed and the safe real functions that bench/study labels for a rule.
func developmentSet(t *testing.T, id string) (examples []dataset.Example) {
	t.Helper()
	data, stem := os.Getenv("STIP_CI_DATA"), "../../bench/study/rules/"+id
	if data == "" {
		t.Skip("set STIP_CI_DATA to the folder that holds the sets of docs/data.md")
	}
	definition, err := ReadRule(stem + ".toml")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := dataset.ReadRows(stem + ".develop.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	labelled, err := Locate(t.Context(), data, rows, []weights.TaughtRule{definition})
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range labelled {
		if l.Row.Label != dataset.Grey && len(l.Example.Bag) > 0 {
			examples = append(examples, l.Example)
		}
	}
	return examples
}
