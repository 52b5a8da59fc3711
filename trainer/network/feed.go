package network

import (
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// The parts of a batch's feed. A caller's own parts come after them.
const (
	rowsPart = iota
	offsetsPart
	headsPart
	ownersPart // and one more for each pooling
	// IntParts counts a batch's own parts of Feed.Ints.
	IntParts = ownersPart + levels
)

const (
	sharesPart = iota
	vectorsPart
	masksPart
	// FloatParts counts a batch's own parts of Feed.Floats.
	FloatParts = masksPart + levels
)

// levels counts the lengths that a batch takes: whole, halved and quartered.
const levels = 3

// Feed encodes the batch for NewBatch.
func (p *Packer) Feed() torch.Feed {
	positions, sequences := p.Positions(), p.Sequences()
	feed := torch.Feed{Ints: make([][]int64, IntParts), Floats: make([][]float32, FloatParts)}
	owners, mask := slices.Repeat([]int64{int64(sequences - 1)}, positions), make([]float32, positions)
	heads, shares := make([]int64, sequences), make([]float32, sequences)
	var vectors []float32
	for i, item := range p.items {
		length := len(item.Tokens) * p.format.Repeat
		heads[i], shares[i] = int64(item.Head), 1/float32(max(length, 1))
		for t := p.starts[i]; t < p.starts[i]+length; t++ {
			owners[t], mask[t] = int64(i), 1
		}
		if len(item.Vectors) > 0 {
			if vectors == nil {
				vectors = make([]float32, positions*weights.Embedding)
			}
			copy(vectors[p.starts[i]*weights.Embedding:], slices.Repeat(item.Vectors, p.format.Repeat))
		}
	}
	feed.Ints[rowsPart], feed.Ints[offsetsPart] = p.tableRows(owners, mask)
	feed.Ints[headsPart], feed.Floats[sharesPart], feed.Floats[vectorsPart] = heads, shares, vectors
	for level := range levels {
		feed.Ints[ownersPart+level], feed.Floats[masksPart+level] = every(owners, 1<<level), every(mask, 1<<level)
	}
	return feed
}

func every[T any](values []T, stride int) []T {
	picked := make([]T, len(values)/stride)
	for i := range picked {
		picked[i] = values[i*stride]
	}
	return picked
}

// tableRows lists, for each position, its rows of the embedding table: words, facts, positions, then one of zeros.
func (p *Packer) tableRows(owners []int64, mask []float32) (rows, offsets []int64) {
	firstFact := p.format.Words
	firstPosition := firstFact + p.format.Facts
	count, gaps := 0, len(mask)
	for _, item := range p.items {
		gaps -= len(item.Tokens) * p.format.Repeat
		for _, token := range item.Tokens {
			count += p.format.Repeat * 2
			for _, word := range token.Facts {
				count += p.format.Repeat * bits.OnesCount64(word)
			}
		}
	}
	cells := len(mask) / cell
	p.Padding.RowsPerCell = max(p.Padding.RowsPerCell, roundUp(count/cells+1, 2))
	total := p.Padding.RowsPerCell * cells
	padding := total - count
	rows, offsets = make([]int64, 0, total), make([]int64, len(mask))
	zero := int64(firstPosition + weights.Positions)
	for t, owner := range owners {
		offsets[t] = int64(len(rows))
		if mask[t] == 0 { // the gaps share the padding: a GPU sums each position's rows on one thread
			for range padding / gaps {
				rows = append(rows, zero)
			}
			padding, gaps = padding-padding/gaps, gaps-1
			continue
		}
		item := &p.items[owner]
		index := (t - p.starts[owner]) % len(item.Tokens)
		rows = append(rows, int64(firstPosition+weights.PositionRow(index, item.Sink)))
		if item.Vectors == nil {
			rows = append(rows, int64(item.Tokens[index].Word))
			for fact := range item.Tokens[index].Facts.All() {
				rows = append(rows, int64(firstFact+int(fact)))
			}
		}
	}
	for len(rows) < total { // only where items have vectors; the last position is always a gap
		rows = append(rows, zero)
	}
	return rows, offsets
}
