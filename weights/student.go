// Package weights defines the student's shape and its file format, and embeds the shipped student.
// docs/weights.md gives the forward pass that these tensors belong to.
package weights

import (
	"fmt"
	"math"
	"strings"
)

// The student's sizes.
const (
	Embedding = 300 // values in a word's, fact's or position's vector
	Reach     = 32  // distances from the sink are clipped to this
	Positions = 2*Reach + 1
	Taps      = 3 // width of both convolutions
	Filters1  = 64
	Filters2  = 128
	Branches  = 4 // of PSA
	Branch    = Filters1 / Branches
	Squeezed  = 4 // hidden units of PSA's squeeze-and-excitation block
	Hidden    = 64

	NormEpsilon = 1e-5
)

// The names of a student's tensors. Shapes are PyTorch's: see Student.Layout.
const (
	WordVectors     = "embed.words"
	FactVectors     = "embed.facts"
	PositionVectors = "embed.positions"
	Conv1           = "conv1.weight"
	Norm1           = "norm1"
	SqueezeWeight   = "psa.squeeze.weight"
	SqueezeBias     = "psa.squeeze.bias"
	ExciteWeight    = "psa.excite.weight"
	ExciteBias      = "psa.excite.bias"
	Conv2           = "conv2.weight"
	Norm2           = "norm2"
	DenseWeight     = "dense.weight"
	DenseBias       = "dense.bias"
	HeadsWeight     = "heads.weight"
	HeadsBias       = "heads.bias"

	// A batch norm is four tensors: its name followed by each of these.
	NormWeight   = ".weight"
	NormBias     = ".bias"
	NormMean     = ".running_mean"
	NormVariance = ".running_var"

	// StatisticsPrefix starts the name of any further tensor. The scanner reads none of them.
	StatisticsPrefix = "stats."
)

// BranchWeight names the convolution of one PSA branch.
func BranchWeight(branch int) string { return fmt.Sprintf("psa.branch%d.weight", branch) }

// BranchTaps gives the kernel width of one PSA branch.
func BranchTaps(branch int) int { return 3 + 2*branch }

// Tensor is a row-major array. One that comes from Shipped is read-only memory: copy it before changing it.
type Tensor struct {
	Shape []int
	Data  []float32
}

// NewTensor makes a tensor of zeros.
func NewTensor(shape ...int) Tensor {
	size := 1
	for _, n := range shape {
		size *= n
	}
	return Tensor{shape, make([]float32, size)}
}

// Head is one rule's pair of outputs. Head i owns logits 2i (at least a note) and 2i+1 (a finding),
// and each threshold is the least sigmoid of its logit that counts.
type Head struct {
	Rule          string
	Note, Finding float32
	// Calibration turns each of the two scores into the confidence that reports show. It plays no part in grading.
	Calibration [2]Line
}

// Line maps the logit of a score to the log-odds of being right. The zero value leaves the score as it is.
type Line struct{ Slope, Intercept float32 }

// Confidence gives the share of sequences with a score that are expected to reach grade, which is Note or Finding.
func (h Head) Confidence(grade Grade, score float32) float64 {
	line := h.Calibration[grade-Note]
	if line == (Line{}) {
		return float64(score)
	}
	const nearlyOne = 1 - 1e-7 // a score of 1 has no logit
	odds := min(float64(score), nearlyOne) / (1 - min(float64(score), nearlyOne))
	return 1 / (1 + math.Exp(-float64(line.Intercept))*math.Pow(odds, -float64(line.Slope)))
}

// Student is one network.
type Student struct {
	// Words and Facts name the rows of WordVectors and FactVectors. One that is not listed adds zero.
	Words, Facts []string
	Heads        []Head
	// Tensors holds everything in Layout, and any statistics.
	Tensors map[string]Tensor
	// Folded is set in a student that was read from a file. Writing a file makes it afresh.
	Folded Folded
}

// Spec is the name and shape of a tensor.
type Spec struct {
	Name  string
	Shape []int
}

// Layout lists the tensors that the student must have, in the order in which the forward pass uses them.
func (s *Student) Layout() []Spec {
	specs := []Spec{
		{WordVectors, []int{len(s.Words), Embedding}},
		{FactVectors, []int{len(s.Facts), Embedding}},
		{PositionVectors, []int{Positions, Embedding}},
		{Conv1, []int{Filters1, Embedding, Taps}},
	}
	specs = append(specs, normLayout(Norm1, Filters1)...)
	for branch := range Branches {
		specs = append(specs, Spec{BranchWeight(branch), []int{Branch, Branch, BranchTaps(branch)}})
	}
	specs = append(specs,
		Spec{SqueezeWeight, []int{Squeezed, Branch}}, Spec{SqueezeBias, []int{Squeezed}},
		Spec{ExciteWeight, []int{Branch, Squeezed}}, Spec{ExciteBias, []int{Branch}},
		Spec{Conv2, []int{Filters2, Filters1, Taps}})
	specs = append(specs, normLayout(Norm2, Filters2)...)
	return append(specs,
		Spec{DenseWeight, []int{Hidden, Filters2}}, Spec{DenseBias, []int{Hidden}},
		Spec{HeadsWeight, []int{2 * len(s.Heads), Hidden}}, Spec{HeadsBias, []int{2 * len(s.Heads)}})
}

func normLayout(name string, channels int) []Spec {
	shape := []int{channels}
	return []Spec{{name + NormWeight, shape}, {name + NormBias, shape}, {name + NormMean, shape}, {name + NormVariance, shape}}
}

// PositionRow gives the row of PositionVectors for the token at index in a sequence.
func PositionRow(index, sink int) int { return min(max(index-sink, -Reach), Reach) + Reach }

// PositionalEncoding is the sinusoidal table for PositionVectors, with values up to amplitude.
func PositionalEncoding(amplitude float64) Tensor {
	table := NewTensor(Positions, Embedding)
	for row := range Positions {
		for i := 0; i < Embedding; i += 2 {
			sin, cos := math.Sincos(float64(row-Reach) / math.Pow(10000, float64(i)/Embedding))
			table.Data[row*Embedding+i] = float32(amplitude * sin)
			table.Data[row*Embedding+i+1] = float32(amplitude * cos)
		}
	}
	return table
}

// Rows maps each of a build's names, such as segment.Words(), to its row among a student's, or to -1.
func Rows(names, listed []string) []int {
	rows := make([]int, len(names))
	var byName map[string]int
	for i, name := range names {
		if i < len(listed) && listed[i] == name {
			rows[i] = i
			continue
		}
		if byName == nil {
			byName = make(map[string]int, len(listed))
			for row, name := range listed {
				byName[name] = row + 1
			}
		}
		rows[i] = byName[name] - 1
	}
	return rows
}

func isStatistic(name string) bool { return strings.HasPrefix(name, StatisticsPrefix) }
