package network

import (
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// Student is the network of docs/weights.md.
type Student struct {
	heads []weights.Head
	p     *Parameters
}

// NewStudent starts a student with a head for each rule. An experiment's embedding may have words and facts
// after this build's; such a student cannot be exported.
func NewStudent(s *torch.Session, rules []string, embedding Tensors, random *rand.Rand) (*Student, error) {
	return LoadStudent(s, rules, initialise(studentLayout(rules, embedding), embedding, random))
}

// LoadStudent copies a student's values, numbered as in this build, to the device.
func LoadStudent(s *torch.Session, rules []string, values Tensors) (*Student, error) {
	p, err := newParameters(s, studentLayout(rules, values), values)
	return &Student{EvenHeads(rules), p}, err
}

func studentLayout(rules []string, embedding Tensors) []weights.Spec {
	words, facts := vocabularyOf(embedding)
	return (&weights.Student{Words: make([]string, words), Facts: make([]string, facts), Heads: EvenHeads(rules)}).Layout()
}

// EvenHeads gives each rule thresholds of one half.
func EvenHeads(rules []string) (all []weights.Head) {
	for _, rule := range rules {
		all = append(all, weights.Head{Rule: rule, Note: 0.5, Finding: 0.5})
	}
	return all
}

// Export gives the student as a file stores it, with thresholds of one half and no statistics.
func (n *Student) Export() weights.Student {
	return weights.Student{Words: segment.Words(), Facts: segment.FactNames(), Heads: slices.Clone(n.heads), Tensors: n.p.Values()}
}

// Parameters implements Model.
func (n *Student) Parameters() *Parameters { return n.p }

// Format implements Model.
func (n *Student) Format() Format {
	return n.p.format(Format{Repeat: 1, Features: weights.Filters2})
}

// Forward implements Model.
func (n *Student) Forward(b *Batch, training bool) Output {
	p, mask := n.p, b.masks[0]
	x := p.batchNorm(weights.Norm1, n.firstConvolution(b), training).Mul(mask).ReLU() // [positions, 64]
	x = n.attend(b, x).Conv(p.Get(weights.Conv2), torch.Tensor{}, 1)                  // [positions, 128]
	x = p.batchNorm(weights.Norm2, x, training).Mul(mask)
	features := b.pool(x.MaxPool(cell).ReLU()) // [sequences, 128]
	hidden := b.drop(features).Linear(p.Get(weights.DenseWeight), p.Get(weights.DenseBias)).ReLU()
	return Output{features, b.head(p, hidden, 2)}
}

// firstConvolution looks up what each token adds through each tap, and shifts the taps into place.
func (n *Student) firstConvolution(b *Batch) torch.Tensor {
	weight := n.p.Get(weights.Conv1).Permute(2, 0, 1).Reshape(weights.Taps*weights.Filters1, -1)
	taps := b.embed(n.p, weight).Chunks(1, weights.Taps)
	return taps[0].Pad(0, 0, 1, -1).Add(taps[1]).Add(taps[2].Pad(0, 0, -1, 1))
}

// attend is PSA. Its four kernels are padded to the widest, and run as one grouped convolution.
func (n *Student) attend(b *Batch, x torch.Tensor) torch.Tensor {
	p, owners := n.p, b.owners[levels-1]
	var kernels []torch.Tensor
	for branch := range weights.Branches {
		margin := (weights.BranchTaps(weights.Branches-1) - weights.BranchTaps(branch)) / 2
		kernels = append(kernels, p.Get(weights.BranchWeight(branch)).Pad(margin, margin))
	}
	cells := x.Conv(torch.Cat(0, kernels...), torch.Tensor{}, weights.Branches).Mul(b.masks[0]).Reshape(-1, cell, weights.Filters1)
	means := cells.Sum(1).SumBy(owners, b.sequences).Mul(b.shares).Reshape(-1, weights.Branch)
	attention := means.Linear(p.Get(weights.SqueezeWeight), p.Get(weights.SqueezeBias)).ReLU().
		Linear(p.Get(weights.ExciteWeight), p.Get(weights.ExciteBias)).Sigmoid().
		Reshape(-1, weights.Branches, weights.Branch).Softmax(1).Reshape(-1, 1, weights.Filters1)
	return cells.Mul(attention.Rows(owners)).Reshape(-1, weights.Filters1)
}
