package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// find gives the first node of type T under root, root included, for which match holds. It gives nil if there is none.
func find[T solparser.Node](root solparser.Node, match func(T) bool) (found T) {
	if root == nil {
		return found
	}
	done := false
	solparser.Walk(root, func(node solparser.Node) bool {
		if typed, ok := node.(T); ok && !done && match(typed) {
			found, done = typed, true
		}
		return !done
	})
	return found
}

func mentions(root solparser.Node, name string) bool {
	return find(root, func(ident *solparser.Ident) bool { return ident.Name == name }) != nil
}

// calleeName gives the `f` of `f(...)`, `x.f(...)` and `x.f{...}(...)`.
func calleeName(call *solparser.Call) string {
	if options, ok := call.Callee.(*solparser.CallOptions); ok {
		return resolve.LastName(options.X)
	}
	return resolve.LastName(call.Callee)
}

func callTo(root solparser.Node, names ...string) *solparser.Call {
	return find(root, func(call *solparser.Call) bool { return slices.Contains(names, calleeName(call)) })
}

// receiver gives the `x` of `x.f(...)`, or nil.
func receiver(call *solparser.Call) solparser.Expr {
	callee := call.Callee
	if options, ok := callee.(*solparser.CallOptions); ok {
		callee = options.X
	}
	if member, ok := callee.(*solparser.Member); ok {
		return member.X
	}
	return nil
}

// callOf gives the call that a statement consists of, or nil.
func callOf(stmt solparser.Stmt) *solparser.Call {
	if statement, ok := stmt.(*solparser.ExprStmt); ok {
		call, _ := statement.X.(*solparser.Call)
		return call
	}
	return nil
}

// uncast strips conversions such as `payable(x)` and `IERC20(x)`.
func uncast(expr solparser.Expr) solparser.Expr {
	for {
		call, ok := expr.(*solparser.Call)
		if !ok || len(call.Args) != 1 {
			return expr
		}
		name := identName(call.Callee)
		if name != "payable" && resolve.Elementary(name) == nil && !capitalised(name) {
			return expr
		}
		expr = call.Args[0]
	}
}

func capitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

// identName is empty for anything but a name.
func identName(expr solparser.Expr) string {
	if ident, ok := expr.(*solparser.Ident); ok {
		return ident.Name
	}
	return ""
}

// rootName gives the `a` of `a[i].b`.
func rootName(expr solparser.Expr) string {
	switch expr := expr.(type) {
	case *solparser.Member:
		return rootName(expr.X)
	case *solparser.Index:
		return rootName(expr.X)
	}
	return identName(expr)
}

func isMember(expr solparser.Expr, owner string, names ...string) bool {
	member, ok := expr.(*solparser.Member)
	return ok && identName(member.X) == owner && slices.Contains(names, member.Name)
}

func isCaller(expr solparser.Expr) bool {
	call, ok := expr.(*solparser.Call)
	return isMember(expr, "msg", "sender") || ok && calleeName(call) == "_msgSender"
}

func isClock(expr solparser.Expr) bool {
	return identName(expr) == "now" || isMember(expr, "block", "timestamp")
}

func isBlockValue(expr solparser.Expr) bool {
	call, ok := expr.(*solparser.Call)
	return isClock(expr) || ok && calleeName(call) == "blockhash" ||
		isMember(expr, "block", "number", "difficulty", "prevrandao", "coinbase", "gaslimit")
}

func isLiteral(expr solparser.Expr) bool {
	_, ok := expr.(*solparser.Literal)
	return ok
}

func holds(root solparser.Node, match func(solparser.Expr) bool) bool {
	return find(root, match) != nil
}

// guardOf gives the condition of `require`, `assert` or an `if` that only reverts, and nil for any other statement.
func guardOf(stmt solparser.Stmt) solparser.Expr {
	if call := callOf(stmt); call != nil && len(call.Args) > 0 && slices.Contains([]string{"require", "assert"}, identName(call.Callee)) {
		return call.Args[0]
	}
	if branch, ok := stmt.(*solparser.If); ok && branch.Else == nil && reverts(branch.Then) {
		return branch.Cond
	}
	return nil
}

func reverts(stmt solparser.Stmt) bool {
	if block, ok := stmt.(*solparser.Block); ok {
		return len(block.Stmts) == 1 && reverts(block.Stmts[0])
	}
	_, isRevert := stmt.(*solparser.Revert)
	call := callOf(stmt)
	return isRevert || call != nil && identName(call.Callee) == "revert"
}

// isEvent also knows the events of 0.4, which are fired like functions.
func isEvent(stmt solparser.Stmt) bool {
	_, isEmit := stmt.(*solparser.Emit)
	call := callOf(stmt)
	return isEmit || call != nil && capitalised(identName(call.Callee))
}

// safeMathOperator gives the operator that a checked helper of that name stands for.
func safeMathOperator(name string) solparser.Operator {
	switch strings.TrimPrefix(strings.ToLower(name), "safe") {
	case "add", "plus":
		return solparser.Add
	case "sub", "minus", "subtract":
		return solparser.Sub
	case "mul", "times", "mult":
		return solparser.Mul
	case "div":
		return solparser.Div
	case "mod":
		return solparser.Mod
	}
	return solparser.NoOperator
}

// arithmetic reads `x + y`, `x.add(y)`, `SafeMath.add(x, y)` and `safeAdd(x, y)` alike.
func arithmetic(expr solparser.Expr) (op solparser.Operator, x, y solparser.Expr) {
	switch expr := expr.(type) {
	case *solparser.Binary:
		return expr.Op, expr.X, expr.Y
	case *solparser.Call:
		operands := expr.Args
		if on := receiver(expr); on != nil && !strings.Contains(identName(on), "Math") {
			operands = append([]solparser.Expr{on}, operands...)
		}
		if op := safeMathOperator(calleeName(expr)); op != solparser.NoOperator && len(operands) >= 2 {
			return op, operands[0], operands[1]
		}
	}
	return solparser.NoOperator, nil, nil
}

// named reports whether name holds one of parts, which are in lower case.
func named(name string, parts ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}
