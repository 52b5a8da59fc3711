package fix

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// indent gives the white space ahead of an offset, and whether nothing else is on its line before it.
func (e Editor) indent(at int32) (string, bool) {
	before := strings.TrimRight(e.Tree.Text[:at], " \t")
	return e.Tree.Text[len(before):at], before == "" || strings.HasSuffix(before, "\n")
}

// newline gives the ending of the line that holds an offset.
func (e Editor) newline(at int32) string {
	if line, _, ends := strings.Cut(e.Tree.Text[at:], "\n"); ends && strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// lineEnd gives the end of the line that holds an offset, and whether at most a line comment lies between the two.
func (e Editor) lineEnd(at int32) (int32, bool) {
	rest, _, _ := strings.Cut(e.Tree.Text[at:], "\n")
	words := strings.TrimSpace(rest)
	return at + int32(len(strings.TrimSuffix(rest, "\r"))), words == "" || strings.HasPrefix(words, "//")
}

// commentsAbove gives the start of the comment lines that lead up to the code at an offset, or else that of its own line.
func (e Editor) commentsAbove(at int32) int32 {
	comments := e.Tree.Comments
	next, _ := slices.BinarySearchFunc(comments, at, func(comment solparser.Span, at int32) int { return int(comment.Start - at) })
	for _, comment := range slices.Backward(comments[:next]) {
		gap := e.Tree.Text[comment.End:at]
		_, startsLine := e.indent(comment.Start)
		if !startsLine || strings.TrimSpace(gap) != "" || strings.Count(gap, "\n") > 1 {
			break
		}
		at = comment.Start
	}
	indent, _ := e.indent(at)
	return at - int32(len(indent))
}
