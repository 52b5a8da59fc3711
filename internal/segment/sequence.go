// Package segment turns functions into the token sequences that the student scores.
package segment

import (
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// The rules that have a slice of their own.
const (
	Reentrancy          = "reentrancy"
	Delegatecall        = "delegatecall"
	IntegerOverflow     = "integer-overflow"
	TimestampDependence = "timestamp-dependence"
	WeakRandomness      = "weak-randomness"
	DeploymentAddress   = "deployment-address"
)

// Place is a span of one source.
type Place struct {
	Source *project.Source
	solparser.Span
}

// Function identifies a function or modifier by its declaration.
type Function struct {
	Contract string // empty for a free function
	Name     string
	Place    Place
}

// Token is one position of the model's input.
type Token struct {
	Word  Word
	Facts Facts
	Place Place
}

// Sequence is what the student sees of one sink, reached from one entry point.
type Sequence struct {
	Rule   string
	Tokens []Token
	Sink   int // index into Tokens; positions count from here

	Site     Place    // where a finding points, never in a dependency
	Function Function // holds Site
	Entry    Function
	// Flaw, when set, is shared by the sequences of a rule that are one flaw although their sites differ.
	Flaw Place

	explain func() Evidence
}

// Evidence is what a developer needs to confirm a finding.
type Evidence struct {
	Message string // names the user's own variables
	Remedy  string
	Steps   []Step // in the order in which they run, from the entry point on
}

// Step is one place on the way from an entry point to a flaw.
type Step struct {
	Place Place
	Text  string
}

// Evidence words the flaw, supposing that the student finds one here.
func (s *Sequence) Evidence() Evidence { return s.explain() }
