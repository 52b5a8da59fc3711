package weights

import (
	"fmt"
	"math"
)

// Panel is how many output channels of a folded layer lie side by side.
const Panel = 16

// Folded is the part of a student that is rearranged for scoring. Files store it, so that a scan starts at once.
// Layers are laid out as [outputs/Panel, taps, inputs, Panel].
type Folded struct {
	// Table holds what each word, then each fact, then each position adds to the first convolution's normalised
	// output, through each of its taps: [rows, Taps, Filters1]. Its last row holds the bias, at the middle tap.
	Table    []float32
	Branches [Branches][]float32
	Conv2    []float32 // scaled by the second batch norm
	Bias2    []float32
	Dense    []float32
}

// foldedPart ties a field of Folded to its tensor in a file.
type foldedPart struct {
	Spec
	values *[]float32
}

func (s *Student) foldedParts(f *Folded) []foldedPart {
	parts := []foldedPart{
		{Spec{"folded.table", []int{len(s.Words) + len(s.Facts) + Positions + 1, Taps, Filters1}}, &f.Table},
		{Spec{"folded.conv2", []int{Filters2 / Panel, Taps, Filters1, Panel}}, &f.Conv2},
		{Spec{"folded.bias2", []int{Filters2}}, &f.Bias2},
		{Spec{"folded.dense", []int{Hidden / Panel, 1, Filters2, Panel}}, &f.Dense},
	}
	for branch := range Branches {
		spec := Spec{fmt.Sprintf("folded.branch%d", branch), []int{1, BranchTaps(branch), Branch, Panel}}
		parts = append(parts, foldedPart{spec, &f.Branches[branch]})
	}
	return parts
}

// fold needs a student whose shapes have been checked.
func (s *Student) fold() Folded {
	scale2, bias2 := s.affine(Norm2)
	folded := Folded{
		Table: s.foldTable(),
		Conv2: panels(s.Tensors[Conv2], scale2),
		Bias2: bias2,
		Dense: panels(s.Tensors[DenseWeight], nil),
	}
	for branch := range Branches {
		folded.Branches[branch] = panels(s.Tensors[BranchWeight(branch)], nil)
	}
	return folded
}

func (s *Student) foldTable() []float32 {
	scale, bias := s.affine(Norm1)
	conv := s.Tensors[Conv1].Data
	var table []float32
	for _, name := range []string{WordVectors, FactVectors, PositionVectors} {
		for vectors := s.Tensors[name].Data; len(vectors) > 0; vectors = vectors[Embedding:] {
			for tap := range Taps {
				for filter := range Filters1 {
					sum := 0.0
					for i, value := range vectors[:Embedding] {
						sum += float64(value) * float64(conv[(filter*Embedding+i)*Taps+tap])
					}
					table = append(table, float32(sum)*scale[filter])
				}
			}
		}
	}
	last := make([]float32, Taps*Filters1)
	copy(last[Filters1:], bias)
	return append(table, last...)
}

// affine turns a batch norm into y = scale*x + bias.
func (s *Student) affine(norm string) (scale, bias []float32) {
	for i, weight := range s.Tensors[norm+NormWeight].Data {
		factor := weight / float32(math.Sqrt(float64(s.Tensors[norm+NormVariance].Data[i])+NormEpsilon))
		scale = append(scale, factor)
		bias = append(bias, s.Tensors[norm+NormBias].Data[i]-float32(factor*s.Tensors[norm+NormMean].Data[i]))
	}
	return scale, bias
}

// panels rearranges a layer of shape [outputs, inputs] or [outputs, inputs, taps], and scales each output unless scale is nil.
func panels(layer Tensor, scale []float32) []float32 {
	outputs, inputs := layer.Shape[0], layer.Shape[1]
	taps := len(layer.Data) / (outputs * inputs)
	arranged := make([]float32, len(layer.Data))
	for i, value := range layer.Data {
		output, input, tap := i/(inputs*taps), i/taps%inputs, i%taps
		if scale != nil {
			value *= scale[output]
		}
		arranged[((output/Panel*taps+tap)*inputs+input)*Panel+output%Panel] = value
	}
	return arranged
}
