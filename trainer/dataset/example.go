// Package dataset turns labelled Solidity into examples, and stores them so that training needs no sources.
package dataset

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Token is one position of the model's input, with no trace of its source.
type Token struct {
	Word  segment.Word
	Facts segment.Facts
}

// Sequence is the model's input for one sink and entry point.
type Sequence struct {
	Tokens []Token
	Sink   int // index into Tokens
}

// Strip drops a sequence's places.
func Strip(sequence *segment.Sequence) Sequence {
	tokens := make([]Token, len(sequence.Tokens))
	for i, token := range sequence.Tokens {
		tokens[i] = Token{token.Word, token.Facts}
	}
	return Sequence{tokens, sequence.Sink}
}

// ScoreBy scores the sequence as a scan would.
func (s Sequence) ScoreBy(scorer *detector.Scorer) detector.Scores {
	tokens := make([]segment.Token, len(s.Tokens))
	for i, token := range s.Tokens {
		tokens[i] = segment.Token{Word: token.Word, Facts: token.Facts}
	}
	return scorer.Score(tokens, s.Sink)
}

// Digest is equal for equal sequences, within one build.
func (s Sequence) Digest() uint64 {
	sum := uint64(s.Sink)
	for _, token := range s.Tokens {
		sum = combine([]uint64{sum, uint64(token.Word) + 1, combine(token.Facts[:])})
	}
	return sum
}

// Origin says where an example came from.
type Origin struct {
	Set  string
	Path string // relative to the set's folder
	Line int
	Edit string // the kind of edit; empty for real code
	// Written marks contracts that were written as examples. Like edited code, they never calibrate.
	Written bool
	// Group is shared by the examples that must be held out together: those of one project, and near copies of them.
	Group string
}

// Real reports whether the example is code as someone deployed or had it audited.
func (o Origin) Real() bool { return o.Edit == "" && !o.Written }

func (o Origin) String() string {
	place := fmt.Sprintf("%s/%s:%d", o.Set, o.Path, o.Line)
	if o.Edit != "" {
		return place + " [" + o.Edit + "]"
	}
	return place
}

// Example is a bag of sequences for one rule, scored by the highest of them.
type Example struct {
	Rule string
	// Bag is empty when the gate found no sink. Such an example scores as silence, and counts only in evaluation.
	Bag    []Sequence
	Label  Range
	Weight float32
	Origin Origin
	Split  Split
}

// Part names the kind of data that the example is: edited, written, or for real code its split.
func (e *Example) Part() string {
	switch {
	case e.Origin.Edit != "":
		return "edited"
	case e.Origin.Written:
		return "written"
	}
	return e.Split.String()
}

// Add puts a sequence in the bag, unless an equal one is there.
func (e *Example) Add(sequence Sequence) {
	if !slices.ContainsFunc(e.Bag, func(s Sequence) bool { return s.Sink == sequence.Sink && slices.Equal(s.Tokens, sequence.Tokens) }) {
		e.Bag = append(e.Bag, sequence)
	}
}
