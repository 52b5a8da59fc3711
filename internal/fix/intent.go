package fix

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/solparser"
)

// deliberate matches a comment which says that the code is meant to be as it is.
var deliberate = lazy.Regexp(`(?i)on purpose|intention|deliberate|by design|desired|[^-]ignor|best.effort|regardless|(n't|not) care`)

// IsDeliberate reports whether a comment says that some code is meant to be as it is, in general words or in those that a rule gives.
// A fix would undo the author's choice.
func (e Editor) IsDeliberate(code solparser.Node, words lazy.Pattern) bool {
	return e.Says(code, deliberate) || e.Says(code, words)
}

// Says reports whether a comment above some code, in it or on its last line has certain words.
func (e Editor) Says(code solparser.Node, words lazy.Pattern) bool {
	span := code.Range()
	end, _ := e.lineEnd(span.End)
	around := solparser.Span{Start: e.commentsAbove(span.Start), End: end + 1} // a line comment may take in a CR
	return slices.ContainsFunc(e.Tree.Comments, func(comment solparser.Span) bool {
		return around.Contains(comment) && words().MatchString(e.Tree.Source(comment))
	})
}
