package finetune

import (
	"maps"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// withHeadsFor gives a student with only the heads, and the statistics, of the rules that the examples name.
// A scan leaves the others to the shipped student, so they can forget nothing, and gain from each release.
func withHeadsFor(base *weights.Student, examples []dataset.Example) *weights.Student {
	student := *base
	student.Heads, student.Tensors = nil, maps.Clone(base.Tensors)
	var weight, bias []float32
	for i, head := range base.Heads {
		if slices.ContainsFunc(examples, func(e dataset.Example) bool { return e.Rule == head.Rule }) {
			student.Heads = append(student.Heads, head)
			weight = append(weight, base.Tensors[weights.HeadsWeight].Data[2*i*weights.Hidden:][:2*weights.Hidden]...)
			bias = append(bias, base.Tensors[weights.HeadsBias].Data[2*i:][:2]...)
		} else {
			maps.DeleteFunc(student.Tensors, func(name string, _ weights.Tensor) bool {
				return strings.HasPrefix(name, weights.StatisticsPrefix+head.Rule+".")
			})
		}
	}
	student.Tensors[weights.HeadsWeight] = weights.Tensor{Shape: []int{len(bias), weights.Hidden}, Data: weight}
	student.Tensors[weights.HeadsBias] = weights.Tensor{Shape: []int{len(bias)}, Data: bias}
	return &student
}
