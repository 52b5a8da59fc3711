package network

import (
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// Batch is a Packer's batch on the device.
type Batch struct {
	// Vectors, if present, adds to the embedded tokens: [positions, weights.Embedding].
	Vectors torch.Tensor
	// Dropout, if present, multiplies Output.Features before the dense layers.
	Dropout torch.Tensor

	rows, offsets torch.Tensor // into the embedding table
	heads         torch.Tensor // of each sequence
	shares        torch.Tensor // 1/length of each sequence
	owners, masks [levels]torch.Tensor
	sequences     int
}

// NewBatch reads the inputs that came from a Packer's feed.
func NewBatch(in torch.Inputs) *Batch {
	b := &Batch{
		rows: in.Ints[rowsPart], offsets: in.Ints[offsetsPart], heads: in.Ints[headsPart], shares: in.Floats[sharesPart].Reshape(-1, 1),
	}
	b.sequences = b.heads.Shape()[0]
	for level := range levels {
		b.owners[level], b.masks[level] = in.Ints[ownersPart+level], in.Floats[masksPart+level].Reshape(-1, 1)
	}
	if vectors := in.Floats[vectorsPart]; vectors.Shape()[0] > 0 {
		b.Vectors = vectors.Reshape(-1, weights.Embedding)
	}
	return b
}

// embed gives each position's vector times weightᵀ, and zeros in the gaps. Projecting the few hundred rows
// of the table and then looking them up is far cheaper than projecting every position.
func (b *Batch) embed(p *Parameters, weight torch.Tensor) torch.Tensor {
	table := torch.Cat(0, p.Get(weights.WordVectors), p.Get(weights.FactVectors), p.Get(weights.PositionVectors))
	x := table.Linear(weight, torch.Tensor{}).Pad(0, 0, 0, 1).SumRows(b.rows, b.offsets)
	if b.Vectors.Present() {
		x = x.Add(b.Vectors.Linear(weight, torch.Tensor{}).Mul(b.masks[0]))
	}
	return x
}

// pool takes each sequence's maximum over its cells, which are not negative.
func (b *Batch) pool(cells torch.Tensor) torch.Tensor {
	return cells.MaxBy(b.owners[levels-1], b.sequences)
}

func (b *Batch) drop(features torch.Tensor) torch.Tensor {
	if b.Dropout.Present() {
		return features.Mul(b.Dropout.Reshape(b.sequences, -1))
	}
	return features
}

// head applies to each sequence its own rule's part of the last layer, which has the given number of outputs.
func (b *Batch) head(p *Parameters, x torch.Tensor, outputs int) torch.Tensor {
	weight := p.Get(weights.HeadsWeight).Reshape(-1, outputs, x.Shape()[1]).Rows(b.heads)
	bias := p.Get(weights.HeadsBias).Reshape(-1, outputs).Rows(b.heads)
	return weight.Mul(x.Reshape(b.sequences, 1, -1)).Sum(2).Add(bias)
}
