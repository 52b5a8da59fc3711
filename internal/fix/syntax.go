package fix

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Path is the nodes around a place, from the function's body inwards.
type Path []solparser.Node

// PathTo gives the nodes of the function's body that hold a span. It is empty for a span in the header.
func (e Editor) PathTo(span solparser.Span) (path Path) {
	solparser.Walk(e.Function.Decl.Body(), func(node solparser.Node) bool {
		holds := node.Range().Contains(span)
		if holds {
			path = append(path, node)
		}
		return holds
	})
	return path
}

// Node gives the innermost node, or nil.
func (p Path) Node() solparser.Node {
	if len(p) == 0 {
		return nil
	}
	return p[len(p)-1]
}

// Statement gives the innermost statement, and the block that it stands directly in. The block is nil for the lone arm of an
// `if` or a loop, and for a part of a loop's header: nothing can be put beside those.
func (p Path) Statement() (solparser.Stmt, *solparser.Block) {
	for i := len(p) - 1; i > 0; i-- {
		if stmt, ok := p[i].(solparser.Stmt); ok {
			block, _ := p[i-1].(*solparser.Block)
			return stmt, block
		}
	}
	return nil, nil
}

// Holds reports whether matches accepts a node, or any node in it.
func Holds(node solparser.Node, matches func(solparser.Node) bool) (found bool) {
	solparser.Walk(node, func(inner solparser.Node) bool {
		found = found || matches(inner)
		return !found
	})
	return found
}

// Mentions reports whether a node uses a name, other than as a member.
func Mentions(node solparser.Node, name string) bool {
	return Holds(node, func(inner solparser.Node) bool {
		ident, ok := inner.(*solparser.Ident)
		return ok && ident.Name == name
	})
}

// Assigned gives what an assignment, `++`, `--` or `delete` changes, or nil for any other node.
func Assigned(node solparser.Node) solparser.Expr {
	switch node := node.(type) {
	case *solparser.Assign:
		return node.Target
	case *solparser.Unary:
		if node.Op == solparser.Inc || node.Op == solparser.Dec || node.Op == solparser.Delete {
			return node.X
		}
	}
	return nil
}

// Operand gives the code of an expression, in parentheses unless it binds tighter than every operator.
func (e Editor) Operand(expr solparser.Expr) string {
	switch expr.(type) {
	case *solparser.Binary, *solparser.Unary, *solparser.Conditional, *solparser.Assign:
		return "(" + e.Tree.Source(expr) + ")"
	}
	return e.Tree.Source(expr)
}

// HasComment reports whether rewriting a span from its parts would lose a comment.
func (e Editor) HasComment(span solparser.Span) bool {
	return slices.ContainsFunc(e.Tree.Comments, span.Contains)
}

// Modifiers gives the modifiers that a function uses with no arguments, if they are also within reach of the editor's function.
// One whose source is missing counts where both functions are of one contract.
func (e Editor) Modifiers(of *resolve.Function) (uses []*solparser.Invocation) {
	for _, use := range of.Decl.Modifiers {
		modifier, _ := e.Function.Lookup(resolve.LastName(use.Name)).(*resolve.Function)
		inReach := of.Contract == e.Function.Contract || modifier != nil && modifier.Decl.Kind == solparser.Modifier
		if inReach && len(use.Args) == 0 {
			uses = append(uses, use)
		}
	}
	return uses
}

// Reverts reports whether a statement does nothing but revert.
func Reverts(stmt solparser.Stmt) bool {
	switch stmt := stmt.(type) {
	case *solparser.Block:
		return len(stmt.Stmts) == 1 && Reverts(stmt.Stmts[0])
	case *solparser.ExprStmt:
		call, ok := stmt.X.(*solparser.Call)
		return ok && resolve.LastName(call.Callee) == "revert"
	}
	_, ok := stmt.(*solparser.Revert)
	return ok
}
