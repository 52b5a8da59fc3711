package deployment

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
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
