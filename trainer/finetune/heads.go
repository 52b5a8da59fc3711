package finetune

import (
	"maps"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// startingStudent gives base's student. Of the shipped one it keeps only the heads that a team has labels for: a scan
// leaves the other rules to its own shipped student, so they gain from each release.
func startingStudent(base *weights.File, examples []dataset.Example) weights.Student {
	shipped := weights.Shipped()
	if len(base.Heads) > 0 && !slices.Equal(base.Tensors[weights.DenseWeight].Data, shipped.Tensors[weights.DenseWeight].Data) {
		return base.Student
	}
	return withHeads(&shipped.Student, func(rule string) bool {
		return base != shipped && slices.Contains(ruleNames(base.Heads), rule) ||
			slices.ContainsFunc(examples, func(e dataset.Example) bool { return e.Rule == rule })
	})
}

// withHeads gives a student with only the heads, and the statistics, of the rules that keep accepts.
func withHeads(base *weights.Student, keep func(rule string) bool) weights.Student {
	student := *base
	student.Heads, student.Tensors = nil, maps.Clone(base.Tensors)
	var weight, bias []float32
	for i, head := range base.Heads {
		if keep(head.Rule) {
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
	return student
}
