package suppress

import (
	"sort"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxTarget is how many bytes of the covered code identify a comment.
const maxTarget = 1024

// coverage is the lines that a comment covers.
type coverage struct {
	first, last    int
	target         string
	wholeFunctions bool
}

func lineCoverage(tree *solparser.File, line int) coverage {
	text := tree.LineText(line)
	return coverage{first: line, last: line, target: strings.Join(strings.Fields(text[:min(len(text), maxTarget)]), "")}
}

// nextCode is the code that a comment stands above, past blank lines and other comments.
type nextCode struct {
	start int32
	// line runs to the end of the statement that starts there, so that a formatter's line breaks change nothing.
	line coverage
	// item is the whole contract, function or statement that starts there, or else the line.
	item       coverage
	isFunction bool
}

func (n nextCode) coverage(reach reach) coverage {
	if reach == nextItem || reach == nextStatement && n.isFunction {
		return n.item
	}
	return n.line
}

func codeAfter(tree *solparser.File, comment int) nextCode {
	start := skipComments(tree, comment)
	limit := min(start+maxTarget, int32(len(tree.Text)))
	upTo := func(end int32) coverage {
		target := finding.Code(tree, solparser.Span{Start: start, End: min(end, limit)})
		return coverage{first: tree.Line(start), last: tree.Line(end), target: target}
	}
	declaration := func(end int32, name string) coverage {
		return coverage{first: tree.Line(start), last: tree.Line(end), target: name, wholeFunctions: true}
	}
	text, _, _ := strings.Cut(tree.Text[start:limit], "\n")
	line := upTo(start + int32(len(text)))
	next := nextCode{start: start, line: line, item: line}

	members := tree.Members
	if contract, ok := holding(tree.Contracts, start); ok {
		members = contract.Members
		if contract.Start == start {
			next.item = declaration(contract.End, "contract "+contract.Name)
		}
	}
	switch function, ok := holding(members.Functions, start); {
	case ok && function.Start == start:
		next.item, next.isFunction = declaration(function.End, "function "+function.Name), true
	case ok && function.Body() != nil:
		if stmt := statementAt(function.Body(), start); stmt != nil {
			next.line, next.item = upTo(headEnd(stmt)), upTo(stmt.Range().End)
		}
	}
	return next
}

// skipComments gives the offset of the first code after a comment.
func skipComments(tree *solparser.File, comment int) int32 {
	for {
		rest := tree.Text[tree.Comments[comment].End:]
		start := int32(len(tree.Text) - len(strings.TrimLeft(rest, " \t\r\n")))
		comment++
		if comment == len(tree.Comments) || tree.Comments[comment].Start != start {
			return start
		}
	}
}

// holding finds the node around an offset among nodes in source order.
func holding[T solparser.Node](nodes []T, offset int32) (node T, ok bool) {
	at := sort.Search(len(nodes), func(i int) bool { return nodes[i].Range().End > offset })
	if at == len(nodes) || nodes[at].Range().Start > offset {
		return node, false
	}
	return nodes[at], true
}

// statementsAround gives the statements that hold an offset, outermost first.
func statementsAround(stmt solparser.Stmt, offset int32) []solparser.Stmt {
	if stmt == nil || offset < stmt.Range().Start || offset >= stmt.Range().End {
		return nil
	}
	var inner []solparser.Stmt
	switch stmt := stmt.(type) {
	case *solparser.Block:
		if found, ok := holding(stmt.Stmts, offset); ok {
			inner = append(inner, found)
		}
	case *solparser.Assembly:
		inner = append(inner, stmt.Body)
	case *solparser.AssemblyFunction:
		inner = append(inner, stmt.Body)
	case *solparser.If:
		inner = append(inner, stmt.Then, stmt.Else)
	case *solparser.Loop:
		inner = append(inner, stmt.Body)
	case *solparser.Try:
		inner = append(inner, stmt.Body)
		for _, clause := range stmt.Catches {
			inner = append(inner, clause.Body)
		}
	case *solparser.Switch:
		for _, arm := range stmt.Cases {
			inner = append(inner, arm.Body)
		}
	}
	around := []solparser.Stmt{stmt}
	for _, part := range inner {
		around = append(around, statementsAround(part, offset)...)
	}
	return around
}

// statementAt gives the outermost statement that starts at an offset, or nil.
func statementAt(body *solparser.Block, offset int32) solparser.Stmt {
	for _, stmt := range statementsAround(body, offset) {
		if stmt.Range().Start == offset {
			return stmt
		}
	}
	return nil
}

// headEnd gives the end of a statement, or of its head if it is a branch or a loop.
func headEnd(stmt solparser.Stmt) int32 {
	switch stmt := stmt.(type) {
	case *solparser.If:
		return stmt.Cond.Range().End
	case *solparser.Loop:
		return stmt.Body.Range().Start
	case *solparser.Try:
		return stmt.Call.Range().End
	case *solparser.Switch:
		return stmt.Value.Range().End
	}
	return stmt.Range().End
}
