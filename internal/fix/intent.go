package fix

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// deliberateWords are those by which a comment says that a failure or a wrap is meant to pass.
var deliberateWords = []string{"on purpose", "intention", "deliberate", "by design", "desired", "ignore", "best effort"}

// IsDeliberate reports whether a comment above a statement or on its last line says that it is meant to be as it is.
// A fix that made it revert would undo the author's choice.
func (e Editor) IsDeliberate(stmt solparser.Stmt) bool {
	if stmt == nil {
		return false
	}
	span := stmt.Range()
	end, _ := e.lineEnd(span.End)
	around := solparser.Span{Start: e.commentsAbove(span.Start), End: end + 1} // a line comment may take in a CR
	return slices.ContainsFunc(e.Tree.Comments, func(comment solparser.Span) bool {
		says := func(words string) bool { return strings.Contains(strings.ToLower(e.Tree.Source(comment)), words) }
		return around.Contains(comment) && slices.ContainsFunc(deliberateWords, says)
	})
}
