package lsp

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// keepUnsettled adds to a scan's marks the old ones that it could not judge, so that they do not flicker as the user types:
// findings in code that is half typed and, until the scan is final, whatever showed only through other files.
func keepUnsettled(content string, old, scanned []mark, final bool) []mark {
	isHalfTyped := func(span) bool { return false }
	if slices.ContainsFunc(scanned, func(m mark) bool { return m.incomplete }) {
		isHalfTyped = halfTyped(content)
	}
	isHalfTypedStep := func(s step) bool { return s.elsewhere == nil && isHalfTyped(s.span) }
	marks := slices.Clone(scanned)
	for _, m := range old {
		replaces := func(other mark) bool { return other.rule == m.rule && other.touches(m.span) }
		passesHalfTyped := isHalfTyped(m.span) || slices.ContainsFunc(m.steps, isHalfTypedStep)
		switch {
		case m.throughOthers && !final:
			isWeaker := func(other mark) bool { return m.rule != "" && other.rule == m.rule && other.span == m.span }
			marks = append(slices.DeleteFunc(marks, isWeaker), m)
		case m.rule != "" && passesHalfTyped && !slices.ContainsFunc(scanned, replaces):
			marks = append(marks, m)
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return a.start - b.start })
	return marks
}

// halfTyped gives a test for the places that lie in no function which can be read. A syntax error outside every function, or a
// brace that is not closed, leaves the whole file in doubt.
func halfTyped(content string) func(span) bool {
	tree, shift := parse(content)
	functions := slices.Clone(tree.Functions)
	for _, contract := range tree.Contracts {
		functions = append(functions, contract.Functions...)
	}
	spanOf := func(node solparser.Node) span {
		return span{int(node.Range().Start) + shift, int(node.Range().End) + shift}
	}
	around := func(place span) *solparser.Function {
		if at := slices.IndexFunc(functions, func(f *solparser.Function) bool { return spanOf(f).contains(place) }); at >= 0 {
			return functions[at]
		}
		return nil
	}
	wholeFile := slices.ContainsFunc(tree.Errors, func(fault *solparser.SyntaxError) bool { return around(spanOf(fault)) == nil })
	return func(place span) bool {
		function := around(place)
		return wholeFile || function == nil || function.Body() == nil
	}
}

// parse gives a document's tree, and what to add to its offsets, which do not count a byte-order mark.
func parse(content string) (tree *solparser.File, shift int) {
	code := strings.TrimPrefix(content, byteOrderMark)
	return solparser.Parse(code), len(content) - len(code)
}
