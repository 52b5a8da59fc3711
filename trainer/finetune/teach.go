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
	// freshDeviation is about that of a trained vector's values.
	freshDeviation = 0.1
)

// teach gives a network for a new rule: a copy of base with a fresh head, trained on the rule's examples.
func (t *Tuner) teach(ctx context.Context, base *weights.Student, rule string, examples []dataset.Example) (weights.Student, error) {
	student, err := Transfer(t.Session, base, []string{rule}, t.random(rule+" head"))
	if err != nil {
		return weights.Student{}, err
	}
	plan := fit.Plan{Samples: augmented(examples, t.random(rule+" variants")), Rate: 1e-3, Smoothing: 0.01, Dropout: 0.1, Positions: 1024}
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
