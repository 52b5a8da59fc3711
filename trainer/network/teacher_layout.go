package network

import (
	"fmt"

	"github.com/stip-ci/stip-ci/weights"
)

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
