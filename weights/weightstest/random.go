// Package weightstest makes students for tests.
package weightstest

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/stip-ci/stip-ci/weights"
)

// Random makes an untrained student in which every tensor bears on the scores. Its thresholds are one half.
func Random(seed uint64, words, facts, rules []string) weights.Student {
	random := rand.New(rand.NewPCG(seed, 0))
	student := weights.Student{Words: words, Facts: facts, Tensors: map[string]weights.Tensor{}}
	for _, rule := range rules {
		student.Heads = append(student.Heads, weights.Head{Rule: rule, Note: 0.5, Finding: 0.5})
	}
	for _, spec := range student.Layout() {
		tensor := weights.NewTensor(spec.Shape...)
		isScale := strings.HasSuffix(spec.Name, weights.NormWeight) || strings.HasSuffix(spec.Name, weights.NormVariance)
		for i := range tensor.Data {
			switch {
			case strings.HasPrefix(spec.Name, "norm") && isScale:
				tensor.Data[i] = 0.5 + random.Float32()
			case len(spec.Shape) == 1 || strings.HasPrefix(spec.Name, "embed"):
				tensor.Data[i] = float32(0.3 * random.NormFloat64())
			default:
				tensor.Data[i] = float32(random.NormFloat64() * math.Sqrt(2*float64(spec.Shape[0])/float64(len(tensor.Data))))
			}
		}
		student.Tensors[spec.Name] = tensor
	}
	return student
}

// Constant makes a student that gives every sequence the same two logits, for every rule.
func Constant(note, finding float32, rules ...string) weights.Student {
	student := Random(1, nil, nil, rules)
	clear(student.Tensors[weights.HeadsWeight].Data)
	for i := range rules {
		copy(student.Tensors[weights.HeadsBias].Data[2*i:], []float32{note, finding})
	}
	return student
}
