package suppress

import (
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// Insertion gives a comment that suppresses a rule's finding at an offset, and where to insert it. The comment has a line of its
// own, with the file's indentation and line ending, above the statement if that opens its line, and else above the finding.
func Insertion(tree *solparser.File, offset int32, rule string) (at int32, text string) {
	at = lineStart(tree, offset)
	members := tree.Members
	if contract, ok := holding(tree.Contracts, offset); ok {
		members = contract.Members
	}
	if function, ok := holding(members.Functions, offset); ok && function.Body() != nil {
		for _, stmt := range statementsAround(function.Body(), offset) {
			start := stmt.Range().Start
			_, isBlock := stmt.(*solparser.Block)
			_, isAssembly := stmt.(*solparser.Assembly)
			opensLine := strings.TrimSpace(tree.Text[lineStart(tree, start):start]) == ""
			if opensLine && !isBlock && !isAssembly && offset < headEnd(stmt) {
				at = lineStart(tree, start)
			}
		}
	}
	if comment, inside := holding(tree.Comments, at); inside && comment.Start < at {
		at = comment.End
	}
	line := tree.Text[at:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	ending := "\n"
	if strings.Contains(tree.Text, "\r\n") {
		ending = "\r\n"
	}
	return at, indent + "// " + Directive + " " + rule + " -- TODO: say why this is safe" + ending
}

func lineStart(tree *solparser.File, offset int32) int32 {
	return int32(strings.LastIndexAny(tree.Text[:offset], "\r\n") + 1)
}
