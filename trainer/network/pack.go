package network

import (
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// Item is a sequence, and the head that is to score it.
type Item struct {
	Head int
	dataset.Sequence
	// Vectors, if not nil, stands in for the tokens' words and facts: weights.Embedding values for each,
	// or none if Batch.Vectors is to supply them.
	Vectors []float32
}

// Format is what a model asks of its batches.
type Format struct {
	Window       int // attention sees blocks of this many positions; 0 if there is none
	Repeat       int // the paper's K: how many times a sequence is laid out
	Words, Facts int // in its vocabulary
	Features     int // columns of Output.Features
}

// cell is the unit of a batch: a sequence starts on a cell and is followed by an empty one.
// That is as far as PSA's widest kernel reaches, and it is one position once the teacher has pooled twice.
const cell = 4

// Packer lays sequences end to end in one long row, with gaps of zeros between them. No work is spent on
// padding to the longest, lengths can mix freely, and batches have few shapes, which a GPU can replay.
type Packer struct {
	format    Format
	positions int
	used      []int // of each window
	items     []Item
	starts    []int
	Padding   Padding
}

// Padding is the most that any of a packer's batches has held. Each is padded to that, so that their shape settles.
type Padding struct{ Sequences, RowsPerCell int }

// NewPacker makes batches of the given number of positions, rounded up to a power of two.
func NewPacker(format Format, positions int) *Packer {
	p := &Packer{format: format, positions: powerOfTwo(max(positions, format.Window, 2*cell))}
	p.Reset()
	return p
}

func powerOfTwo(atLeast int) int { return 1 << bits.Len(uint(atLeast-1)) }

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (p *Packer) window() int {
	if p.format.Window == 0 {
		return p.positions
	}
	return p.format.Window
}

// Reset starts the next batch.
func (p *Packer) Reset() {
	p.items, p.starts, p.used = p.items[:0], p.starts[:0], make([]int, p.positions/p.window())
}

// Size is how many positions an item takes.
func (p *Packer) Size(item Item) int { return roundUp(len(item.Tokens)*p.format.Repeat, cell) + cell }

// Len counts the batch's items.
func (p *Packer) Len() int { return len(p.items) }

// Start gives the first position of the batch's i-th item.
func (p *Packer) Start(i int) int { return p.starts[i] }

// Positions is the batch's length.
func (p *Packer) Positions() int { return len(p.used) * p.window() }

// Add adds all the items or none. An empty batch grows to take them, so nothing is ever cut short.
func (p *Packer) Add(items ...Item) bool {
	used, count := slices.Clone(p.used), len(p.items)
	for _, item := range items {
		start, ok := p.place(p.Size(item))
		for !ok && count == 0 {
			p.used = append(p.used, make([]int, len(p.used))...)
			start, ok = p.place(p.Size(item))
		}
		if !ok {
			p.used, p.items, p.starts = used, p.items[:count], p.starts[:count]
			return false
		}
		p.items, p.starts = append(p.items, item), append(p.starts, start)
	}
	return true
}

// Fill adds items until one does not fit, and says how many did.
func (p *Packer) Fill(items []Item) int {
	for i, item := range items {
		if !p.Add(item) {
			return i
		}
	}
	return len(items)
}

// place finds the first window with room. What is longer than a window starts on an empty one,
// so that attention cuts it at the same places in every batch.
func (p *Packer) place(size int) (start int, ok bool) {
	window := p.window()
	for i, used := range p.used {
		end := i + (size+window-1)/window
		if used > 0 && used+size > window || end > len(p.used) || slices.ContainsFunc(p.used[i+1:end], func(n int) bool { return n > 0 }) {
			continue
		}
		for j := i; j < end; j++ {
			p.used[j] += min(window, size-(j-i)*window)
		}
		return i*window + used, true
	}
	return 0, false
}

// Shrink ends a packer's life with the shortest batch that holds its items.
func (p *Packer) Shrink() {
	end := 0
	for i, item := range p.items {
		end = max(end, p.starts[i]+p.Size(item))
	}
	p.positions = powerOfTwo(max(end, p.format.Window))
	p.used = make([]int, p.positions/p.window())
}

// Sequences is the number of rows in the batch's output. Those after its items are padding.
func (p *Packer) Sequences() int {
	p.Padding.Sequences = max(p.Padding.Sequences, roundUp(len(p.items)+1, 32))
	return p.Padding.Sequences
}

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
