package suppress

import (
	"sort"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxTarget is how many bytes of the covered code identify a comment.
const maxTarget = 1024

// coverage is the code that a next-line comment stands above.
type coverage struct {
	start       int32
	first, last int
	target      string
}

// coverageAfter covers the next line that holds code, past blank lines and other comments, and the rest of a function or
// statement that starts there, so that a formatter's line breaks change nothing.
func coverageAfter(tree *solparser.File, comment int) coverage {
	var start int32
	for {
		rest := tree.Text[tree.Comments[comment].End:]
		start = int32(len(tree.Text) - len(strings.TrimLeft(rest, " \t\r\n")))
		if comment++; comment == len(tree.Comments) || tree.Comments[comment].Start != start {
			break
		}
	}
	limit := min(start+maxTarget, int32(len(tree.Text)))
	line, _, _ := strings.Cut(tree.Text[start:limit], "\n")
	span := solparser.Span{Start: start, End: start + int32(len(line))}
	members := tree.Members
	if contract, ok := holding(tree.Contracts, start); ok {
		members = contract.Members
	}
	if function, ok := holding(members.Functions, start); ok && function.Start == start {
		return coverage{start, tree.Line(start), tree.Line(function.End), "function " + function.Name}
	} else if ok && function.Body() != nil {
		if end := statementEnd(function.Body(), start); end != 0 {
			span.End = end
		}
	}
	return coverage{start, tree.Line(start), tree.Line(span.End), finding.Code(tree, solparser.Span{Start: start, End: min(span.End, limit)})}
}

// holding finds the node around an offset among nodes in source order.
func holding[T solparser.Node](nodes []T, offset int32) (node T, ok bool) {
	at := sort.Search(len(nodes), func(i int) bool { return nodes[i].Range().End > offset })
	if at == len(nodes) || nodes[at].Range().Start > offset {
		return node, false
	}
	return nodes[at], true
}

// statementEnd gives the end of the statement that starts at an offset, or 0. A branch or a loop ends with its head.
func statementEnd(stmt solparser.Stmt, start int32) int32 {
	if stmt == nil || start < stmt.Range().Start || start >= stmt.Range().End {
		return 0
	}
	end := stmt.Range().End
	var inner []solparser.Stmt
	switch stmt := stmt.(type) {
	case *solparser.Block:
		if found, ok := holding(stmt.Stmts, start); ok {
			inner = append(inner, found)
		}
	case *solparser.Assembly:
		inner = append(inner, stmt.Body)
	case *solparser.AssemblyFunction:
		inner = append(inner, stmt.Body)
	case *solparser.If:
		end, inner = stmt.Cond.Range().End, append(inner, stmt.Then, stmt.Else)
	case *solparser.Loop:
		end, inner = stmt.Body.Range().Start, append(inner, stmt.Body)
	case *solparser.Try:
		end, inner = stmt.Call.Range().End, append(inner, stmt.Body)
		for _, clause := range stmt.Catches {
			inner = append(inner, clause.Body)
		}
	case *solparser.Switch:
		end = stmt.Value.Range().End
		for _, arm := range stmt.Cases {
			inner = append(inner, arm.Body)
		}
	}
	if stmt.Range().Start == start {
		return end
	}
	end = 0
	for _, part := range inner {
		end = max(end, statementEnd(part, start))
	}
	return end
}
