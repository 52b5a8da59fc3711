package flow

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// checkedOperation gives the operator that function is a checked form of, as SafeMath's are, or Unknown.
// It goes by behaviour, so a helper whose check is wrong or missing is inlined like any other.
func (m *machine) checkedOperation(function *resolve.Function) Op {
	params, returns := function.Params(), function.Returns()
	if len(params) < 2 || len(params) > 3 || len(returns) != 1 || returns[0].Kind != resolve.Integer ||
		params[0] != returns[0] || params[1] != returns[0] || len(params) == 3 && params[2].Kind != resolve.Bytes {
		return Unknown
	}
	op, known := m.contract.checkedOps[function]
	if !known {
		m.contract.checkedOps[function] = Unknown // it may call itself
		m.aside(func() { op = m.tryOperation(function) })
		m.contract.checkedOps[function] = op
	}
	return op
}

// aside runs code whose events, values and assumptions are then forgotten.
func (m *machine) aside(run func()) {
	saved, trace, values := *m, *m.trace, len(m.arena.order)
	m.stored, m.inlined, m.halt, m.given = map[uint64]*Event{}, map[*resolve.Function]*inlining{}, running, nil
	m.lastExit = m.now()
	m.descend()
	run()
	*m, m.arena.order = saved, m.arena.order[:values]
	*m.trace = trace
}

func (m *machine) tryOperation(function *resolve.Function) Op {
	a, b, first := m.unique(Param, function.Params()[0]), m.unique(Param, function.Params()[1]), m.now()
	result := m.execute(m.activate(function, m.here()), []*Value{a, b}).Bare()
	// Look past mul's shortcut for zero.
	for result.Op == Choice && (result.Args[1].Is(0) || result.Args[2].Is(0)) && result.Args[0].Bare().Op != Less {
		if result.Args[1].Is(0) {
			result = result.Args[2].Bare()
		} else {
			result = result.Args[1].Bare()
		}
	}
	if result.Op < Add || result.Op > Mod || result.Args[0].Key != a.Key || result.Args[1].Key != b.Key {
		return Unknown
	}
	safe := !result.Wraps
	for _, event := range m.trace.Events[first:] {
		switch event.Kind {
		case Check:
			WrapTests(event.Value, func(key uint64) { safe = safe || key == result.Key || key == a.Key+b.Key })
			cond := event.Value.Bare()
			isAtLeast := cond.Op == Not && cond.Args[0].Op == Less
			safe = safe || result.Op == Sub && isAtLeast && cond.Args[0].Args[0].Key == a.Key && cond.Args[0].Args[1].Key == b.Key
		case Branch, Wrap:
		default:
			return Unknown
		}
	}
	if !safe || function.Decl.Visibility == solparser.External {
		return Unknown
	}
	return result.Op
}

// WrapTests reports the key of each operation that cond tests for wrapping, by the idioms that compare a
// result with its own operand. For a test made beforehand, such as `b <= MAX - a`, it reports the sum of the operands' keys.
func WrapTests(cond *Value, report func(key uint64)) {
	const deepest = 4
	wrapTests(cond, report, deepest)
}

func wrapTests(cond *Value, report func(uint64), depth int) {
	cond = cond.Bare()
	switch {
	case cond.Op == Less, cond.Op == Equal:
		wrapTest(cond.Op, cond.Args[0].Bare(), cond.Args[1].Bare(), report)
		wrapTest(cond.Op, cond.Args[1].Bare(), cond.Args[0].Bare(), report)
	case depth > 0 && (cond.Op == Not || cond.Op == And || cond.Op == Or):
		for _, part := range cond.Args {
			wrapTests(part, report, depth-1)
		}
	}
}

func wrapTest(comparison Op, result, other *Value, report func(uint64)) {
	if result.Stored != nil { // `x += y; require(x >= before)`
		result = result.Stored.Bare()
	}
	isOperand := func(of *Value) bool { return of.Args[0].Key == other.Key || of.Args[len(of.Args)-1].Key == other.Key }
	switch result.Op {
	case Add, Sub:
		if comparison == Less && isOperand(result) && (result.Op == Add || result.Args[0].Key == other.Key) {
			report(result.Key)
		}
	case Narrow:
		if isOperand(result) || other.Is(0) && comparison == Less && result.Type.Signed {
			report(result.Key)
		}
	case Div, ShiftRight:
		if product := result.Args[0].Bare(); (product.Op == Mul || product.Op == ShiftLeft) && isOperand(product) {
			report(product.Key)
		}
	}
	if (result.Op == Sub || result.Op == Div) && result.Args[0].Constant() && result.Args[0].Bits >= 64 {
		report(result.Key)
		report(result.Args[1].Key + other.Key)
	}
}

// isFullMulDiv matches the well-known `x * y / d` with a product of 512 bits, whose hundred steps say no more than that.
func isFullMulDiv(function *resolve.Function) bool {
	name := function.Decl.Name
	named := strings.HasPrefix(name, "mulDiv") || strings.HasPrefix(name, "fullMulDiv")
	if !named || function.Decl.Mutability != solparser.Pure || len(function.Returns()) != 1 {
		return false
	}
	body := function.Unit.Source.Tree.Source(function.Decl.BodySpan)
	return strings.Contains(body, "mulmod") || strings.Contains(body, "mul512")
}
