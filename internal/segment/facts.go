package segment

import (
	"iter"
	"math/bits"
)

// maxFacts is the room in a set. No stored file depends on it, so it can be raised freely.
const maxFacts = 768

// spareFacts is the room that the vocabulary leaves for the marks of the paper's experiments, which are numbered after it.
const spareFacts = 16

// Facts is a set of Fact.
type Facts [maxFacts / 64]uint64

// Has reports whether the set holds fact.
func (f Facts) Has(fact Fact) bool { return f[fact/64]&(1<<(fact%64)) != 0 }

// HasAny reports whether the set holds one of the facts of other.
func (f Facts) HasAny(other Facts) bool { return !f.Among(other).Empty() }

// Empty reports whether the set holds no fact.
func (f Facts) Empty() bool { return f == Facts{} }

// Add puts facts in the set.
func (f *Facts) Add(facts ...Fact) {
	for _, fact := range facts {
		f[fact/64] |= 1 << (fact % 64)
	}
}

// Remove takes a fact out of the set.
func (f *Facts) Remove(fact Fact) { f[fact/64] &^= 1 << (fact % 64) }

// All yields the set's facts in ascending order.
func (f Facts) All() iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for i, word := range f {
			for ; word != 0; word &= word - 1 {
				if !yield(Fact(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// AddIf puts a fact in the set if it holds.
func (f *Facts) AddIf(holds bool, fact Fact) {
	if holds {
		f.Add(fact)
	}
}

// With gives the facts of both sets.
func (f Facts) With(more Facts) Facts {
	for i := range f {
		f[i] |= more[i]
	}
	return f
}

// Without gives the facts that are not in other.
func (f Facts) Without(other Facts) Facts { return f.Replaced(other, Facts{}) }

// Among gives the facts that are also in other.
func (f Facts) Among(other Facts) Facts { return Facts{}.Replaced(other, f) }

// Replaced takes from source whether each fact of mask holds, and keeps the others.
func (f Facts) Replaced(mask, source Facts) Facts {
	for i := range f {
		f[i] = f[i]&^mask[i] | source[i]&mask[i]
	}
	return f
}

// FactsOf makes a set.
func FactsOf(facts ...Fact) (set Facts) {
	set.Add(facts...)
	return set
}
