package network

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/trainer/torch"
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
