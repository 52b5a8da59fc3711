package network

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// The teacher's sizes, where the paper gives none.
const (
	width       = 64 // channels in the fusion module
	expanded    = 2 * width
	heads       = 4
	headGroups  = 2 // heads of a group share keys and values
	headSize    = width / heads
	memorySlots = 32
	window      = 256
	grades      = 3

	// MaxRepeat bounds Design.Repeat.
	MaxRepeat = 8
)

// teacherFilters are the paper's three convolutions.
var teacherFilters = [...]int{64, 128, 256}

// Design chooses among the teachers of the paper's ablation. The zero value is the whole teacher.
type Design struct {
	NoQuery      bool `json:"no_query,omitempty" toml:"no-query,omitempty"`
	NoMemory     bool `json:"no_memory,omitempty" toml:"no-memory,omitempty"`
	NoMultistage bool `json:"no_multistage,omitempty" toml:"no-multistage,omitempty"`
	Repeat       int  `json:"repeat,omitempty" toml:"repeat"` // the paper's K; 0 means 1
}

// Teacher is the adaptive fusion module, three convolutions and a softmax for each rule.
type Teacher struct {
	Design Design
	Rules  []string
	p      *Parameters
}

// NewTeacher starts a teacher with a head for each rule.
func NewTeacher(s *torch.Session, design Design, rules []string, embedding Tensors, random *rand.Rand) (*Teacher, error) {
	if err := design.Check(); err != nil {
		return nil, err
	}
	return LoadTeacher(s, design, rules, initialise(design.layout(embedding, len(rules)), embedding, random))
}

// LoadTeacher copies a teacher's values, numbered as in this build, to the device.
func LoadTeacher(s *torch.Session, design Design, rules []string, values Tensors) (*Teacher, error) {
	if err := design.Check(); err != nil {
		return nil, err
	}
	p, err := newParameters(s, design.layout(values, len(rules)), values)
	return &Teacher{design, rules, p}, err
}

// Check says why no such teacher can be built, if that is so.
func (d Design) Check() error {
	if d.Repeat < 0 || d.Repeat > MaxRepeat {
		return fmt.Errorf("repeat is %d, want 1 to %d", d.Repeat, MaxRepeat)
	}
	if d.NoQuery && d.NoMemory && d.NoMultistage {
		return errors.New("a teacher needs some part of the fusion module")
	}
	return nil
}

// layers builds a layout.
type layers []weights.Spec

func (l *layers) add(name string, shape ...int) {
	*l = append(*l, weights.Spec{Name: name, Shape: shape})
}

func (l *layers) linear(name string, in, out int) {
	l.add(name+".weight", out, in)
	l.add(name+".bias", out)
}

func (l *layers) norm(name string, channels int) {
	l.add(name+weights.NormWeight, channels)
	l.add(name+weights.NormBias, channels)
}

func (l *layers) mlp(name string) {
	l.norm(name+".norm", width)
	l.linear(name+".in", width, expanded)
	l.linear(name+".out", expanded, width)
}

func (l *layers) attention(name string, shared int) {
	l.norm(name+".norm", width)
	l.linear(name+".query", width, width)
	l.linear(name+".pairs", width, 2*shared)
	l.linear(name+".out", width, width)
}

func (d Design) layout(embedding Tensors, rules int) []weights.Spec {
	words, facts := vocabularyOf(embedding)
	var l layers
	l.add(weights.WordVectors, words, weights.Embedding)
	l.add(weights.FactVectors, facts, weights.Embedding)
	l.add(weights.PositionVectors, weights.Positions, weights.Embedding)
	l.add("project.weight", width, weights.Embedding)
	l.norm("project.norm", width)
	channels := 0
	if !d.NoQuery {
		channels += width
		l.attention("query", headGroups*headSize)
	}
	if !d.NoMemory {
		channels += width
		l.norm("memory.norm", width)
		l.linear("memory.keys", width, memorySlots)
		l.linear("memory.values", memorySlots, width)
	}
	if !d.NoMultistage {
		channels += width
		l.add("stem.weight", width, width, 3)
		l.norm("mbconv.norm", width)
		l.linear("mbconv.in", width, expanded)
		l.add("mbconv.depthwise.weight", expanded, 1, 3)
		l.linear("mbconv.out", expanded, width)
		l.mlp("local")
		l.attention("single", width)
		l.mlp("global")
	}
	for i, filters := range teacherFilters {
		l.add(convName(i), filters, channels, 3)
		l.norm(normName(i), filters)
		l.add(normName(i)+weights.NormMean, filters)
		l.add(normName(i)+weights.NormVariance, filters)
		channels = filters
	}
	l.linear("heads", channels, grades*rules)
	return l
}

func convName(i int) string { return fmt.Sprintf("conv%d.weight", i+1) }
func normName(i int) string { return fmt.Sprintf("norm%d", i+1) }

// Parameters implements Model.
func (n *Teacher) Parameters() *Parameters { return n.p }

// Format implements Model.
func (n *Teacher) Format() Format {
	return n.p.format(Format{Window: window, Repeat: max(n.Design.Repeat, 1), Features: slices.Max(teacherFilters[:])})
}

// Forward implements Model.
func (n *Teacher) Forward(b *Batch, training bool) Output {
	p, mask := n.p, b.masks[levels-1]
	x := n.fuse(b) // [positions/4, 3*width]
	for i := range teacherFilters {
		if i > 0 { // pooling of width 2 and stride 1: the fusion module has already left a short slice only a few positions
			x = x.Maximum(x.Pad(0, 0, -1, 1)).Mul(mask)
		}
		x = p.batchNorm(normName(i), x.Conv(p.Get(convName(i)), torch.Tensor{}, 1), training).Mul(mask).ReLU()
	}
	features := b.pool(x)
	// These are the softmax's log-odds of "note or finding" and of "finding".
	z := b.head(p, b.drop(features), grades)
	note := z.Narrow(1, 1, 2).LogSumExp(1).Sub(z.Narrow(1, 0, 1))
	finding := z.Narrow(1, 2, 1).Sub(z.Narrow(1, 0, 2).LogSumExp(1))
	return Output{features, torch.Cat(1, note, finding)}
}
