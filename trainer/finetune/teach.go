package finetune

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// leastOfEach is how many flawed and how many safe examples a new rule needs before its figures mean anything.
const leastOfEach = 4

const (
	teachingSteps = 200
	// teachingRate is low because batch norm is frozen with small variances, which magnifies each step.
	// At 1e-3, some seeds end with a network that gives one verdict for everything.
	teachingRate = 3e-4
	// freshDeviation is about that of a trained vector's values.
	freshDeviation = 0.1
)

// teach gives a network for a new rule: a copy of base with a fresh head, trained on the rule's examples.
func (t *Tuner) teach(ctx context.Context, base *weights.Student, rule string, examples []dataset.Example) (weights.Student, error) {
	student, err := Transfer(t.Session, base, []string{rule}, t.random(rule+" head"))
	if err != nil {
		return weights.Student{}, err
	}
	samples := augmented(examples, t.random(rule+" variants"))
	plan := fit.Plan{Samples: samples, Rate: teachingRate, Smoothing: 0.01, Dropout: 0.1, Positions: 1024}
	if err := t.fit(ctx, rule, student, plan, teachingSteps); err != nil {
		return weights.Student{}, err
	}
	return student.Export(), nil
}

// Transfer loads all of base but its heads, and starts one for each name.
func Transfer(s *torch.Session, base *weights.Student, heads []string, random *rand.Rand) (*network.Student, error) {
	trunk, err := network.Renumber(base.Tensors, base.Words, base.Facts)
	if err != nil {
		return nil, err
	}
	delete(trunk, weights.HeadsWeight)
	delete(trunk, weights.HeadsBias)
	// A word or fact that no slice of the built-in rules holds has never been trained, and all such are equally zero.
	for _, name := range []string{weights.WordVectors, weights.FactVectors} {
		for vector := range slices.Chunk(trunk[name].Data, weights.Embedding) {
			if !slices.ContainsFunc(vector, func(value float32) bool { return value != 0 }) {
				for i := range vector {
					vector[i] = float32(freshDeviation * random.NormFloat64())
				}
			}
		}
	}
	return network.NewStudent(s, heads, trunk, random)
}

func checkEnough(rule string, examples []dataset.Example) error {
	if flawed := countFlawed(examples); min(flawed, len(examples)-flawed) < leastOfEach {
		return fmt.Errorf("%s has %d flawed and %d safe examples that it looks at, and needs at least %d of each; "+
			"about 20 of each work well",
			rule, flawed, len(examples)-flawed, leastOfEach)
	}
	return nil
}

func isFlawed(example dataset.Example) bool { return example.Label.Min > dataset.Silence }

func countFlawed(examples []dataset.Example) int {
	return len(filter.Where(examples, isFlawed))
}

// folds is how many further networks estimate how a new rule will do on code that it has not seen.
const folds = 4

func (t *Tuner) teachAndMeasure(
	ctx context.Context, base *weights.Student, rule string, examples []dataset.Example,
) (weights.Student, []Comparison, error) {
	if err := checkEnough(rule, examples); err != nil {
		return weights.Student{}, nil, err
	}
	// Before it is taught a rule is silent, which is right for its safe examples.
	silent := len(examples) - countFlawed(examples)
	report := []Comparison{
		{Name: "Your labels for " + rule, Total: len(examples), Before: silent},
		{Name: "The same, each held out of training", Total: len(examples), Before: silent},
	}
	student, err := t.teach(ctx, base, rule, examples)
	if err != nil {
		return student, nil, err
	}
	if report[0].After, err = countTaught(student, examples); err != nil {
		return student, nil, err
	}
	if report[0].After <= max(silent, len(examples)-silent) {
		return student, nil, fmt.Errorf("%s cannot be learned from these labels: %d of %d come out right, "+
			"no more than one verdict for all would give. "+
			"Look at them with `stip-ci tokens --outlines FILE`: the model may not see what tells them apart",
			rule, report[0].After, len(examples))
	}
	examples = slices.Clone(examples)
	slices.SortStableFunc(examples, func(a, b dataset.Example) int { return int(a.Label.Min) - int(b.Label.Min) })
	for fold := range folds {
		var seen, unseen []dataset.Example
		for i, example := range examples {
			if i%folds == fold {
				unseen = append(unseen, example)
			} else {
				seen = append(seen, example)
			}
		}
		other, err := t.teach(ctx, base, rule, seen)
		if err != nil {
			return student, nil, err
		}
		right, err := countTaught(other, unseen)
		if err != nil {
			return student, nil, err
		}
		report[1].After += right
	}
	return student, report, nil
}

func countTaught(student weights.Student, examples []dataset.Example) (int, error) {
	file, err := (&weights.File{Student: student}).Ready()
	if err != nil {
		return 0, err
	}
	return CountRight(file, examples)
}
