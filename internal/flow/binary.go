package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

var arithmeticOps = [...]Op{
	solparser.Add: Add, solparser.Sub: Sub, solparser.Mul: Mul, solparser.Div: Div, solparser.Mod: Mod, solparser.Pow: Pow,
	solparser.ShiftLeft: ShiftLeft, solparser.ShiftRight: ShiftRight,
	solparser.BitAnd: BitAnd, solparser.BitOr: BitOr, solparser.BitXor: BitXor,
	solparser.Inc: Add, solparser.Dec: Sub,
}

// operatorSymbols spells the binary operators that a user-defined type can have.
var operatorSymbols = [256]string{
	solparser.Add: "+", solparser.Sub: "-", solparser.Mul: "*", solparser.Div: "/", solparser.Mod: "%",
	solparser.BitAnd: "&", solparser.BitOr: "|", solparser.BitXor: "^", solparser.Equal: "==", solparser.NotEqual: "!=",
	solparser.Less: "<", solparser.LessEqual: "<=", solparser.Greater: ">", solparser.GreaterEqual: ">=",
}

func (m *machine) wraps() bool {
	return m.active.unchecked || m.contract.Version.Wraps() && !IsStub(m.scope())
}

func (m *machine) binary(expr *solparser.Binary) *Value {
	x := m.operand(expr.X)
	if expr.Op == solparser.And || expr.Op == solparser.Or {
		return m.shortCircuit(expr, x)
	}
	y := m.operand(expr.Y)
	m.span = expr.Span
	if function := x.Type.Operator(operatorSymbols[expr.Op]); function != nil {
		return m.inline(function, []*Value{x, y})
	}
	switch expr.Op {
	case solparser.Less:
		return m.less(x, y)
	case solparser.Greater:
		return m.less(y, x)
	case solparser.LessEqual:
		return m.not(m.less(y, x))
	case solparser.GreaterEqual:
		return m.not(m.less(x, y))
	case solparser.Equal:
		return m.equal(x, y)
	case solparser.NotEqual:
		return m.not(m.equal(x, y))
	}
	// An operator on a user-defined type is a function of its own, which `unchecked` does not reach.
	return m.arithmetic(arithmeticOps[expr.Op], x, y, m.wraps() && (x.Type.Name == "" || x.Type.Kind != resolve.Integer))
}

func (m *machine) shortCircuit(expr *solparser.Binary, x *Value) *Value {
	op, given, halt := Or, m.given, m.halt
	if expr.Op == solparser.And {
		op = And
	}
	if op == And && x.Is(0) || op == Or && x.Is(1) {
		return x
	}
	m.assume(x, op == And)
	y := m.operand(expr.Y)
	m.given, m.halt, m.span = given, halt, expr.Span
	return m.logic(op, x, y)
}

func (m *machine) unary(expr *solparser.Unary) *Value {
	switch expr.Op {
	case solparser.Inc, solparser.Dec:
		old, updated := m.modify(expr.X, expr.Op, m.number(resolve.LiteralType, 1), expr.Span)
		if expr.Postfix {
			return old
		}
		return updated
	case solparser.Delete:
		zero := m.number(resolve.LiteralType, 0)
		m.assign(expr.X, zero, expr.Span)
		return zero
	}
	x := m.operand(expr.X)
	m.span = expr.Span
	switch expr.Op {
	case solparser.Not:
		return m.not(x)
	case solparser.BitNot:
		if x.Is(0) && x.Type.Kind == resolve.Integer && x.Type.Bits > 0 && !x.Type.Signed {
			return m.largest(x.Type)
		}
		return m.value(BitNot, x.Type, x)
	case solparser.Sub:
		return m.arithmetic(Sub, m.number(x.Type, 0), x, false)
	}
	return x
}

func (m *machine) conditional(expr *solparser.Conditional) *Value {
	cond := m.operand(expr.Cond)
	then, otherwise := cond, cond
	m.branch(cond, expr.Cond.Range(), func() { then = m.expr(expr.Then) }, func() { otherwise = m.expr(expr.Else) })
	m.span = expr.Span
	if isInMemory(then) || isInMemory(otherwise) { // the other arm is copied there too
		then, otherwise = m.load(then), m.load(otherwise)
	}
	return m.choose(cond, then, otherwise)
}

// isInMemory matches a struct or an array that cannot be a pointer into storage.
func isInMemory(v *Value) bool { return v.Op != Ref && v.Type.Reference() && v.Origin&FromUnknown == 0 }
