package deployment

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// testForZero follows `made := create(...)` with a test of its result.
func testForZero(create *flow.Event) []finding.Fix {
	function := create.Frame.Function
	editor, ok := fix.Edit(function, resolve.VersionOf(function.Unit.Source))
	if !ok || !create.InAssembly {
		return nil
	}
	stmt, block := editor.PathTo(create.Span).Statement()
	made, value := assignment(stmt)
	if block == nil || made == "" || value == nil || value.Range() != create.Span {
		return nil
	}
	test := "if iszero(%s) { revert(0, 0) }"
	if editor.Version < 5 {
		test = "switch %s case 0 { revert(0, 0) }" // assembly has had `if` only since 0.4.19
	}
	return fix.Draft("Revert when the deployment fails", editor.After(stmt, fmt.Sprintf(test, made)))
}

// gapAccepted matches a comment whose author knows that a constructor passes the check.
var gapAccepted = lazy.Regexp(`(?i)bypass|initcode|construct`)

// refuseConstructors follows a check that the caller has no code with one that it sent the transaction, which no constructor passes.
// The first check stays, since an account that has delegated to code (EIP-7702) passes the second.
func refuseConstructors(test *flow.Event, size *flow.Value) []finding.Fix {
	function := test.Frame.Function
	editor, ok := fix.Edit(function, resolve.VersionOf(function.Unit.Source))
	// A helper that is given an address may be asked about other accounts, and a check of storage may list exceptions.
	isGivenSubject := test.Frame.Caller.Frame != nil && len(function.Params()) > 0
	hasExceptions := test.Value.Influence&^(flow.FromSender|flow.FromCodeSize) != 0
	isCaller := size.Args[0].Bare().Op == flow.Sender && !fix.Mentions(function.Decl, "_msgSender")
	if !ok || test.InAssembly || !isCaller || isGivenSubject || hasExceptions {
		return nil
	}
	stmt, block := editor.PathTo(test.Span).Statement()
	branch, isIf := stmt.(*solparser.If)
	if block == nil || isIf && (branch.Else != nil || !fix.Reverts(branch.Then)) || editor.IsDeliberate(stmt, gapAccepted) {
		return nil
	}
	check := editor.Require("msg.sender == tx.origin", "no contracts")
	return fix.Draft("Also refuse a contract that is being constructed", editor.After(stmt, check))
}

// assignment gives the one variable that a statement sets, and its value.
func assignment(stmt solparser.Stmt) (name string, value solparser.Expr) {
	switch stmt := stmt.(type) {
	case *solparser.Declaration:
		if len(stmt.Variables) == 1 {
			return stmt.Variables[0].Name, stmt.Value
		}
	case *solparser.ExprStmt:
		if assign, ok := stmt.X.(*solparser.Assign); ok {
			if target, ok := assign.Target.(*solparser.Ident); ok {
				return target.Name, assign.Value
			}
		}
	}
	return "", nil
}
