// Package segment turns functions into the token sequences that the student scores.
package segment

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// Place is a span of one source.
type Place struct {
	Source *project.Source
	solparser.Span
}

// maxSnippet keeps findings on one enormous line from each holding a copy of it.
const maxSnippet = 4096

// Location turns a place into lines and columns. The result keeps no source alive.
func (p Place) Location() finding.Location {
	tree := p.Source.Tree
	start, end := tree.Position(p.Start), tree.Position(p.End)
	snippet := tree.LineText(start.Line)
	if len(snippet) > maxSnippet {
		snippet = ""
	}
	return finding.Location{
		Path: p.Source.Path, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		Snippet: strings.Clone(snippet),
	}
}

// Function identifies a function or modifier by its declaration.
type Function struct {
	Contract string // empty for a free function
	Name     string
	Place    Place
}

// String gives the function's name, after its contract's if it has one.
func (f Function) String() string { return strings.TrimPrefix(f.Contract+"."+f.Name, ".") }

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
	// Subjects are those of the Explanation, and of the explanations of equal sequences that this one stands for.
	Subjects []string

	// OnlyForTests marks a sequence of a mock, test or harness that nothing deployed uses.
	OnlyForTests bool
	// WantsFixes is set by Options.Keep to have the rule draft fixes.
	WantsFixes bool

	Evidence Evidence
}

// Evidence is what a developer needs to confirm a finding.
type Evidence struct {
	Message string // names the user's own variables
	Remedy  string
	Steps   []Step        // in the order in which they run, from the entry point on
	Drafts  []finding.Fix // not yet checked, the best first
	// YieldsTo names a rule whose finding for the same entry point, if it has one, is the same flaw and stands for this one.
	YieldsTo string
}

// Step is one place on the way from an entry point to a flaw.
type Step struct {
	Place Place
	Text  string
}
