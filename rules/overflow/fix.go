package overflow

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// mender drafts the fixes of one operation.
type mender struct {
	fix.Editor
	path   fix.Path
	result *flow.Value
}

// fixes drafts the ways to make an operation revert where it would wrap: a checked helper that is at hand, and a bound.
func (s *slicer) fixes(event *flow.Event) []finding.Fix {
	editor, ok := fix.Edit(event.Frame.Function, s.Contract.Version)
	if !ok || event.InAssembly {
		return nil
	}
	m := mender{editor, editor.PathTo(event.Span), event.Value}
	stmt, _ := m.path.Statement()
	if stmt == nil || m.path.Node().Range() != event.Span || m.HasComment(event.Span) || m.mayBeMeant(event) {
		return nil
	}
	if m.result.Op == flow.Narrow {
		if s.branchesOnSign(event) {
			return nil
		}
		return m.castFixes()
	}
	x, y := operandsOf(m.path.Node())
	if x == nil || m.result.Type.Signed || hasWrappingPart(event) || m.result.Op == flow.Sub && s.boundCouldRefuseHonestCalls(m, event) {
		return nil
	}
	return append(m.checkedHelper(x, y), m.arithmeticBound(x, y)...)
}

// hasWrappingPart matches `a + b + c` where the caller can make `a + b` wrap. That part must be mended first, or the flaw would stay.
func hasWrappingPart(event *flow.Event) bool {
	return slices.ContainsFunc(event.Value.Args, func(part *flow.Value) bool {
		isWrittenHere := part.Frame == event.Frame && event.Contains(part.Span)
		return isWrittenHere && part.Wraps && part.Op == event.Value.Op && part.Influence&flow.FromCaller != 0
	})
}

func operandsOf(node solparser.Node) (x, y solparser.Expr) {
	switch node := node.(type) {
	case *solparser.Binary:
		return node.X, node.Y
	case *solparser.Assign:
		if node.Op != solparser.NoOperator {
			return node.Target, node.Value
		}
	}
	return nil, nil
}

// helperNames are those under which libraries and bases offer each checked operation.
var helperNames = map[flow.Op][]string{flow.Add: {"add", "safeAdd"}, flow.Sub: {"sub", "safeSub"}, flow.Mul: {"mul", "safeMul"}}

// checkedHelper rewrites the operation as a call of SafeMath or its like. Since 0.8 those only wrap the plain operator.
func (m mender) checkedHelper(x, y solparser.Expr) []finding.Fix {
	assign, isAssign := m.path.Node().(*solparser.Assign)
	if !m.Version.Wraps() || m.result.Type != resolve.Uint256 || isAssign && !m.Repeatable(x) {
		return nil
	}
	for _, name := range helperNames[m.result.Op] {
		call := m.helperCall(name, x, y)
		if call == "" {
			continue
		}
		if isAssign {
			call = m.Tree.Source(assign.Target) + " = " + call
		}
		return fix.Draft("Use the checked "+name, m.Replace(m.path.Node().Range(), call))
	}
	return nil
}

// helperCall gives the code that calls a checked helper, or nothing if there is none of that name.
func (m mender) helperCall(name string, x, y solparser.Expr) string {
	left, right := m.Tree.Source(x), m.Tree.Source(y)
	first := m.result.Args[0]
	canReceive := first.Type == resolve.Uint256 && !first.Constant()
	isAttached := slices.ContainsFunc(m.Attached(resolve.Uint256, name), m.isChecked) ||
		name == helperNames[m.result.Op][0] && m.UsesMissing(resolve.Uint256, "SafeMath", "SafeMathUpgradeable")
	switch {
	case canReceive && isAttached:
		return fmt.Sprintf("%s.%s(%s)", m.Operand(x), name, right)
	case m.Function.Contract != nil && slices.ContainsFunc(fix.Overloads(m.Function.Contract, name), m.isChecked):
		return fmt.Sprintf("%s(%s, %s)", name, left, right)
	}
	library, _ := m.Function.Lookup("SafeMath").(*resolve.Contract)
	if library != nil && library.Decl.Kind == solparser.Library && slices.ContainsFunc(fix.Overloads(library, name), m.isChecked) {
		return fmt.Sprintf("SafeMath.%s(%s, %s)", name, left, right)
	}
	return ""
}

// isChecked matches a function from two uint256 to one that has no branch to a result other than the true one.
// The scan that follows shows whether its check is right.
func (m mender) isChecked(helper *resolve.Function) bool {
	word := resolve.Uint256
	clamps := func(node solparser.Node) bool {
		branch, isIf := node.(*solparser.If)
		_, isChoice := node.(*solparser.Conditional)
		return isChoice || isIf && !fix.Reverts(branch.Then) && m.result.Op != flow.Mul // mul has a shortcut for zero
	}
	isUsable := helper != m.Function && helper.Implemented() && (helper.ReadOnly() || !m.Function.ReadOnly())
	takesWords := slices.Equal(helper.Params(), []*resolve.Type{word, word}) && slices.Equal(helper.Returns(), []*resolve.Type{word})
	return isUsable && takesWords && !fix.Holds(helper.Decl, clamps)
}

func (m mender) arithmeticBound(x, y solparser.Expr) []finding.Fix {
	if !m.Repeatable(x) || !m.Repeatable(y) {
		return nil
	}
	a, b := m.Operand(x), m.Operand(y)
	if m.result.Op == flow.Sub {
		return m.bound(a+" >= "+b, "underflow")
	}
	if m.result.Args[0].Constant() {
		a, b = b, a
	}
	switch m.result.Op {
	case flow.Add:
		return m.bound(fmt.Sprintf("%s + %s >= %[1]s", a, b), "overflow")
	case flow.Mul:
		return m.bound(fmt.Sprintf("%s == 0 || (%[1]s * %s) / %[1]s == %[2]s", a, b), "overflow")
	}
	return nil
}

// bound requires cond ahead of the statement, if the operation is sure to run then and on the same operands.
func (m mender) bound(cond, reason string) []finding.Fix {
	stmt, _ := m.path.Statement()
	var evaluated solparser.Node = stmt
	switch stmt := stmt.(type) {
	case *solparser.If:
		evaluated = stmt.Cond
	case *solparser.Loop, *solparser.Try:
		return nil
	}
	at := m.path.Node().Range()
	comesFirst := func(node solparser.Node) bool { return m.MayAct(node) && !node.Range().Contains(at) }
	skips := func(node solparser.Node) bool { return maySkip(node, at) }
	edits := m.Ahead(m.path, m.Require(cond, reason))
	if edits == nil || fix.Holds(evaluated, comesFirst) || slices.ContainsFunc(m.path, skips) {
		return nil
	}
	return fix.Draft("Revert when the number does not fit", edits...)
}

// maySkip reports whether an expression can be worked out without its part at a span.
func maySkip(node solparser.Node, part solparser.Span) bool {
	switch node := node.(type) {
	case *solparser.Conditional:
		return !node.Cond.Range().Contains(part)
	case *solparser.Binary:
		return (node.Op == solparser.And || node.Op == solparser.Or) && node.Y.Range().Contains(part)
	}
	return false
}
