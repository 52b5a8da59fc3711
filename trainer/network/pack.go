package network

import (
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/dataset"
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
		overflows := used > 0 && used+size > window || end > len(p.used)
		if overflows || slices.ContainsFunc(p.used[i+1:end], func(taken int) bool { return taken > 0 }) {
			continue
		}
		for j := i; j < end; j++ {
			p.used[j] += min(window, size-(j-i)*window)
		}
		return i*window + used, true
	}
	return 0, false
}

// Shrink makes the batch as short as its items allow. It is for a packer's last batch, since the later ones would be as short.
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
