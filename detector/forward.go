package detector

import (
	"math"
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/detector/internal/kernel"
	"github.com/stip-ci/stip-ci/weights"
)

// margin is how far the widest convolution reads beyond either end of a sequence.
const margin = 4

// workspace is the memory that scoring one sequence needs.
type workspace struct {
	entries []int32 // of the folded table; those of token t are entries[starts[t]:starts[t+1]]
	starts  []int
	picks   []int32
	// Each holds a margin, the sequence rounded up to whole tiles, and a margin.
	first, second []kernel.Row
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// forward is the pass that docs/weights.md describes, for the tokens that lookUp left in work.
func (n *Network) forward(work *workspace, head int) Logits {
	length := len(work.starts) - 1
	tiled := (length + kernel.Tile - 1) / kernel.Tile * kernel.Tile
	size := margin + tiled + margin
	work.first, work.second = slices.Grow(work.first[:0], size)[:size], slices.Grow(work.second[:0], size)[:size]
	first, second, folded := work.first, work.second, &n.student.Folded

	n.embed(work, first[margin:][:length])
	clearAround(first, length)

	for branch, panel := range folded.Branches {
		channel, reach := branch*weights.Branch, weights.BranchTaps(branch)/2
		kernel.Convolve(second[margin:][:tiled], channel, first[margin-reach:], channel, weights.Branch, panel)
	}
	clearAround(second, length)
	n.attend(second[margin:][:length])

	// A row holds half of the second convolution's channels. The dense layer reads the two halves as two taps.
	var pooled [kernel.Tile + 1]kernel.Row
	for half := range 2 {
		kernel.ConvolveRows(first[:tiled], second[margin-1:], folded.Conv2[half*len(folded.Conv2)/2:][:len(folded.Conv2)/2])
		kernel.Max(&pooled[half], first[:length])
		addAndRectify(&pooled[half], folded.Bias2[half*kernel.Width:])
	}
	kernel.ConvolveRows(first[:kernel.Tile], pooled[:], folded.Dense)
	tensors, hidden := n.student.Tensors, &first[0]
	addAndRectify(hidden, tensors[weights.DenseBias].Data)

	heads, bias := tensors[weights.HeadsWeight].Data, tensors[weights.HeadsBias].Data
	return Logits{unit(heads, bias, 2*head, hidden[:]), unit(heads, bias, 2*head+1, hidden[:])}
}

// embed is the embeddings, the first convolution, its batch norm and its ReLU, all as one sum of table rows.
func (n *Network) embed(work *workspace, dst []kernel.Row) {
	// The picks of one token follow those of the token before, and move down a tap with each step. The bias takes the place
	// before them, whose pick is no longer needed.
	picks := append(work.picks[:0], 0)
	for _, entry := range work.entries {
		picks = append(picks, entry*weights.Taps+weights.Taps-1)
	}
	for t := range dst {
		first, end := work.starts[max(t-1, 0)], work.starts[min(t+2, len(dst))]
		moved := picks[1+first : 1+work.starts[t+1]]
		for i := range moved {
			moved[i]--
		}
		picks[first] = int32(n.biasEntry*weights.Taps + 1)
		kernel.Gather(&dst[t], n.table, picks[first:1+end])
	}
	work.picks = picks
}

// attend weighs PSA's branches against each other.
func (n *Network) attend(rows []kernel.Row) {
	tensors := n.student.Tensors
	squeeze, squeezeBias := tensors[weights.SqueezeWeight].Data, tensors[weights.SqueezeBias].Data
	excite, exciteBias := tensors[weights.ExciteWeight].Data, tensors[weights.ExciteBias].Data

	var means, factors kernel.Row
	kernel.Sum(&means, rows)
	for c := range means {
		means[c] /= float32(len(rows))
	}
	var totals [weights.Branch]float32
	for branch := range weights.Branches {
		var squeezed [weights.Squeezed]float32
		for i := range squeezed {
			squeezed[i] = max(unit(squeeze, squeezeBias, i, means[branch*weights.Branch:][:weights.Branch]), 0)
		}
		for c := range totals {
			factor := float32(math.Exp(float64(Sigmoid(unit(excite, exciteBias, c, squeezed[:])))))
			factors[branch*weights.Branch+c] = factor
			totals[c] += factor
		}
	}
	for c := range factors {
		factors[c] /= totals[c%weights.Branch]
	}
	kernel.Scale(rows, &factors)
}

func clearAround(rows []kernel.Row, length int) {
	clear(rows[:margin])
	clear(rows[margin+length:])
}

func addAndRectify(row *kernel.Row, bias []float32) {
	for c := range row {
		row[c] = max(row[c]+bias[c], 0)
	}
}

// unit gives one output of a dense layer.
func unit(weight, bias []float32, output int, inputs []float32) float32 {
	sum := bias[output]
	for i, w := range weight[output*len(inputs):][:len(inputs)] {
		sum += float32(w * inputs[i]) // the conversion stops arm64 from fusing, which would round differently from amd64
	}
	return sum
}
