package network

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// Tensors are a network's values on the host, by name.
type Tensors = map[string]weights.Tensor

// Parameters are a network's values on the device.
type Parameters struct {
	session *torch.Session
	layout  []weights.Spec
	tensors map[string]torch.Tensor
	scorer  *scorer // made on first use
}

// newParameters uploads what the layout names.
func newParameters(s *torch.Session, layout []weights.Spec, values Tensors) (*Parameters, error) {
	p := &Parameters{session: s, layout: layout, tensors: map[string]torch.Tensor{}}
	for _, spec := range layout {
		value := values[spec.Name]
		if !slices.Equal(value.Shape, spec.Shape) {
			return nil, fmt.Errorf("tensor %q has shape %v, want %v", spec.Name, value.Shape, spec.Shape)
		}
		p.tensors[spec.Name] = s.Floats(value.Data, spec.Shape...)
		if learned(spec.Name) {
			p.tensors[spec.Name].Trainable()
		}
	}
	return p, nil
}

func learned(name string) bool {
	return name != weights.PositionVectors && !strings.HasSuffix(name, weights.NormMean) && !strings.HasSuffix(name, weights.NormVariance)
}

// initialise starts a network on the embedding, with its other layers as PyTorch would start them.
func initialise(layout []weights.Spec, embedding Tensors, random *rand.Rand) Tensors {
	values := maps.Clone(embedding)
	for _, spec := range layout {
		if _, given := values[spec.Name]; given {
			continue
		}
		value := weights.NewTensor(spec.Shape...)
		bound := 1 / math.Sqrt(float64(len(value.Data)/spec.Shape[0]))
		for i := range value.Data {
			if len(spec.Shape) > 1 {
				value.Data[i] = float32(bound * (2*random.Float64() - 1))
			} else if strings.HasSuffix(spec.Name, weights.NormWeight) || strings.HasSuffix(spec.Name, weights.NormVariance) {
				value.Data[i] = 1
			}
		}
		values[spec.Name] = value
	}
	return values
}

// Renumber puts the rows of a file's word and fact vectors in this build's order. What the file lacks is zero.
func Renumber(values Tensors, words, facts []string) (Tensors, error) {
	values = maps.Clone(values)
	for name, names := range map[string][2][]string{
		weights.WordVectors: {segment.Words(), words}, weights.FactVectors: {segment.FactNames(), facts},
	} {
		from, to := values[name], weights.NewTensor(len(names[0]), weights.Embedding)
		if len(from.Data) != len(names[1])*weights.Embedding {
			return nil, fmt.Errorf("tensor %q has shape %v for %d names", name, from.Shape, len(names[1]))
		}
		for i, row := range weights.Rows(names[0], names[1]) {
			if row >= 0 {
				copy(to.Data[i*weights.Embedding:(i+1)*weights.Embedding], from.Data[row*weights.Embedding:])
			}
		}
		values[name] = to
	}
	return values, nil
}

// format adds the vocabulary's sizes to f. Every layout starts with the word and fact vectors.
func (p *Parameters) format(f Format) Format {
	f.Words, f.Facts = p.layout[0].Shape[0], p.layout[1].Shape[0]
	return f
}

// vocabularyOf counts the rows of the word and fact vectors.
func vocabularyOf(values Tensors) (words, facts int) {
	return len(values[weights.WordVectors].Data) / weights.Embedding, len(values[weights.FactVectors].Data) / weights.Embedding
}

// Session is where the parameters live.
func (p *Parameters) Session() *torch.Session { return p.session }

// Get gives one tensor.
func (p *Parameters) Get(name string) torch.Tensor { return p.tensors[name] }

// Learned lists the tensors that training changes by gradient, or those of them that keep accepts.
func (p *Parameters) Learned(keep func(name string) bool) []torch.Tensor {
	var tensors []torch.Tensor
	for _, spec := range p.layout {
		if learned(spec.Name) && (keep == nil || keep(spec.Name)) {
			tensors = append(tensors, p.tensors[spec.Name])
		}
	}
	return tensors
}

// All lists every tensor, always in the same order.
func (p *Parameters) All() []torch.Tensor {
	var tensors []torch.Tensor
	for _, spec := range p.layout {
		tensors = append(tensors, p.tensors[spec.Name])
	}
	return tensors
}

// Values copies the parameters to the host.
func (p *Parameters) Values() Tensors {
	values := Tensors{}
	for _, spec := range p.layout {
		values[spec.Name] = weights.Tensor{Shape: spec.Shape, Data: p.tensors[spec.Name].Values()}
	}
	return values
}

// Embedding copies the word, fact and position vectors, for another network to start on.
func (p *Parameters) Embedding() Tensors {
	values := p.Values()
	maps.DeleteFunc(values, func(name string, _ weights.Tensor) bool { return !IsEmbedding(name) })
	return values
}

// IsEmbedding tells the word, fact and position vectors from a network's other tensors.
func IsEmbedding(name string) bool {
	return name == weights.WordVectors || name == weights.FactVectors || name == weights.PositionVectors
}

func (p *Parameters) linear(name string, x torch.Tensor) torch.Tensor {
	return x.Linear(p.Get(name+".weight"), p.Get(name+".bias"))
}

func (p *Parameters) layerNorm(name string, x torch.Tensor) torch.Tensor {
	return x.LayerNorm(p.Get(name+weights.NormWeight), p.Get(name+weights.NormBias))
}

// batchNorm counts the gaps among its samples. Batches are kept equally full, so the gaps only shift the
// statistics by a steady amount, and the running statistics shift with them.
func (p *Parameters) batchNorm(name string, x torch.Tensor, training bool) torch.Tensor {
	const momentum = 0.1
	return x.BatchNorm(p.Get(name+weights.NormWeight), p.Get(name+weights.NormBias),
		p.Get(name+weights.NormMean), p.Get(name+weights.NormVariance), training, momentum, weights.NormEpsilon)
}
