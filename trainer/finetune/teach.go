package finetune

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/fit"
	"github.com/stip-ci/stip-ci/trainer/network"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// leastOfEach is how many flawed and how many safe examples a new rule needs before its figures mean anything.
const leastOfEach = 4

// These were chosen by cross-validation on the examples in docs/tx-origin.
const (
	teachingSteps = 200
	// A variant keeps so many tokens on each side of its sink.
	leastKept, meanKeptBeyond = 2, 2
	// freshDeviation is about that of a trained vector's values.
	freshDeviation = 0.1
	factDropout    = 0.1
)

// teach gives a network for a new rule: a copy of base with a fresh head, trained on the rule's examples.
func (t *Tuner) teach(ctx context.Context, base *weights.Student, rule string, examples []dataset.Example) (weights.Student, error) {
	student, err := Transfer(t.Session, base, rule, t.random(rule+" head"))
	if err != nil {
		return weights.Student{}, err
	}
	plan := fit.Plan{Lessons: varied(examples, t.random(rule+" variants")), Rate: 2e-3, Smoothing: 0.01, Dropout: 0.1, Positions: 1024}
	if err := t.fit(ctx, rule, student, plan, teachingSteps); err != nil {
		return weights.Student{}, err
	}
	return ready(student.Export())
}

// Transfer loads all of base but its heads, and starts one for rule.
func Transfer(s *torch.Session, base *weights.Student, rule string, random *rand.Rand) (*network.Student, error) {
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
	return network.NewStudent(s, []string{rule}, trunk, random)
}

func checkEnough(rule string, examples []dataset.Example) error {
	if flawed := countFlawed(examples); min(flawed, len(examples)-flawed) < leastOfEach {
		return fmt.Errorf("%s has %d flawed and %d safe examples that it looks at, and needs at least %d of each; about 20 of each work well",
			rule, flawed, len(examples)-flawed, leastOfEach)
	}
	return nil
}

func isFlawed(example dataset.Example) bool { return example.Label.Min > dataset.Silence }

func countFlawed(examples []dataset.Example) int {
	return len(examples) - len(slices.DeleteFunc(slices.Clone(examples), isFlawed))
}

// varied gives each example many times over, in changed surroundings. A few dozen functions are easy to tell apart by
// any chance token; this leaves only what stays close to the sink to go by. Flawed and safe ones weigh the same in all.
func varied(examples []dataset.Example, random *rand.Rand) []fit.Lesson {
	const wanted = 4000
	flawed := countFlawed(examples)
	var lessons []fit.Lesson
	for range max(wanted/len(examples), 1) {
		for _, example := range examples {
			bag := make([]dataset.Sequence, len(example.Bag))
			for i, sequence := range example.Bag {
				other := examples[random.IntN(len(examples))].Bag
				bag[i] = vary(sequence, other[random.IntN(len(other))], random)
			}
			alike := flawed
			if !isFlawed(example) {
				alike = len(examples) - flawed
			}
			lessons = append(lessons, fit.Lesson{Bag: fit.Items(0, bag), Label: example.Label, Weight: 1 / float32(alike)})
		}
	}
	return lessons
}

// vary keeps a random stretch of a sequence around its sink, and lets another sequence go on from both ends.
func vary(sequence, other dataset.Sequence, random *rand.Rand) dataset.Sequence {
	reach := func() int { return leastKept + int(meanKeptBeyond*random.ExpFloat64()) }
	before, after := reach(), reach()
	from, to := max(sequence.Sink-before, 0), min(sequence.Sink+after+1, len(sequence.Tokens))
	head := other.Tokens[:max(other.Sink-before, 0)]
	tail := other.Tokens[min(other.Sink+after+1, len(other.Tokens)):]
	tokens := slices.Concat(head, sequence.Tokens[from:to], tail)
	for i, token := range tokens {
		tokens[i].Facts = segment.Facts{}
		for fact := range token.Facts.All() {
			if random.Float64() >= factDropout {
				tokens[i].Facts.Add(fact)
			}
		}
	}
	return dataset.Sequence{Tokens: tokens, Sink: len(head) + sequence.Sink - from}
}
