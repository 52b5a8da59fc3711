package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// reverseGuard drafts `==` for the `require(msg.sender != owner)` of a modifier that is called onlyOwner.
func (s *slicer) reverseGuard() []finding.Fix {
	for _, check := range s.Trace.Events {
		modifier := check.Frame.Function
		if check.Kind != flow.Check || modifier.Decl.Kind != solparser.Modifier {
			continue
		}
		editor, ok := fix.Edit(modifier, s.Contract.Version)
		if !ok {
			continue
		}
		call, isCall := editor.PathTo(check.Span).Node().(*solparser.Call)
		if !isCall || resolve.LastName(call.Callee) != "require" || len(call.Args) == 0 {
			continue
		}
		test, isBinary := call.Args[0].(*solparser.Binary)
		if !isBinary || test.Op != solparser.NotEqual || editor.HasComment(test.Span) {
			continue
		}
		x, y := editor.Tree.Source(test.X), editor.Tree.Source(test.Y)
		isNamedFor := func(account string) bool {
			return strings.EqualFold(modifier.Decl.Name, "only"+strings.Trim(account, "_()"))
		}
		if x == "msg.sender" && isNamedFor(y) || y == "msg.sender" && isNamedFor(x) {
			return fix.Draft("Turn the test of "+modifier.Decl.Name+" round", editor.Replace(test.Span, x+" == "+y))
		}
	}
	return nil
}

// requireTest drafts requiring a test of the caller that stands as a statement of its own.
func requireTest(where flow.Where, version resolve.Version) []finding.Fix {
	editor, ok := fix.Edit(where.Frame.Function, version)
	if !ok {
		return nil
	}
	path := editor.PathTo(where.Span)
	stmt, _ := path.Statement()
	if stmt == nil || editor.HasComment(stmt.Range()) {
		return nil
	}
	test, isBinary := path.Node().(*solparser.Binary)
	if !isBinary || test.Op != solparser.Equal {
		return nil
	}
	return fix.Draft("Require the test", editor.ReplaceWithRequire(path, editor.Tree.Source(where.Span), "not permitted"))
}

// useSender drafts msg.sender in place of each tx.origin of a check. One that names both is taken to mean both.
func useSender(p *segment.Pass, check *flow.Event) []finding.Fix {
	editor, ok := fix.Edit(check.Frame.Function, p.Contract.Version)
	if !ok {
		return nil
	}
	var edits []finding.Edit
	namesSender := fix.Holds(editor.Function.Decl, func(node solparser.Node) bool {
		expr, isExpr := node.(solparser.Expr)
		if !isExpr || !check.Contains(node.Range()) {
			return false
		}
		if editor.Tree.Source(node.Range()) == "tx.origin" {
			edits = append(edits, editor.Replace(node.Range(), "msg.sender"))
		}
		return strings.HasSuffix(strings.ToLower(resolve.LastName(expr)), "sender")
	})
	if namesSender || len(edits) == 0 || isReachedThroughContract(p.Contract, check) {
		return nil
	}
	return fix.Draft("Compare msg.sender", edits...)
}

// isReachedThroughContract reports whether the trusted account may be meant to pass a check by way of another contract,
// which msg.sender would then refuse.
func isReachedThroughContract(c *analysis.Contract, check *flow.Event) bool {
	isTheCheck := func(event *flow.Event) bool {
		return event.Frame.Function == check.Frame.Function && event.Span == check.Span
	}
	storesOrigin := func(event *flow.Event) bool {
		return event.Kind == flow.Write && event.Value.Bare().Op == flow.TxOrigin
	}
	if constructor := c.Resolved.Constructor(); constructor != nil && slices.ContainsFunc(c.Trace(constructor).Events, storesOrigin) {
		return true
	}
	return slices.ContainsFunc(c.Changers(), func(trace *flow.Trace) bool {
		entry := trace.Entry
		if !slices.ContainsFunc(trace.Events, isTheCheck) {
			return false
		}
		return fix.IsCalledBack(entry) || fix.CalledByProject(entry)
	})
}
