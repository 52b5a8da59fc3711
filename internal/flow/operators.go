package flow

import (
	"math"

	"github.com/stip-ci/stip-ci/internal/resolve"
)

// convert gives v another type, which is a Narrow when that can change the number.
func (m *machine) convert(v *Value, typ *resolve.Type) *Value {
	if v.Type == typ {
		return v
	}
	if v.Is(-1) && typ.Kind == resolve.Integer && !typ.Signed {
		return m.largest(typ)
	}
	if typ.Kind == resolve.Integer && v.Type.Kind == resolve.Integer && !v.Constant() &&
		(v.Bits > typ.Bits || v.Type.Signed != typ.Signed && (v.Type.Signed || v.Bits == typ.Bits)) {
		narrowed := finish(m.blank(Narrow, typ, []*Value{v}), uint64(typ.Bits))
		narrowed.Wraps = true
		m.noteWrap(narrowed)
		return narrowed
	}
	return m.retype(v, typ)
}

func (m *machine) retype(v *Value, typ *resolve.Type) *Value {
	if v.Type == typ || v.Op == Ref {
		return v
	}
	from := v
	if v.Op == Convert && v.Args[0].Op == Convert { // chains stay short
		from = v.Args[0].Bare()
	}
	converted := m.value(Convert, typ, from)
	converted.Key, converted.Bits = v.Key, min(converted.Bits, v.Bits)
	return converted
}

func (m *machine) arithmetic(op Op, x, y *Value, wraps bool) *Value {
	typ := x.Type
	shifts := op == ShiftLeft || op == ShiftRight || op == Pow
	if typ == resolve.LiteralType && (!shifts || !y.Constant()) || !shifts && y.Type.Bits > typ.Bits {
		typ = y.Type
		if shifts {
			typ = resolve.Uint256
		}
	}
	if a, b := x.Bare(), y.Bare(); a.Op == Number && b.Op == Number {
		if number, ok := fold(op, a.Number, b.Number); ok {
			v := m.number(typ, number)
			if math.Abs(number) >= exactBelow {
				v.Key = mix(mix(a.Key, uint64(op)), b.Key)
			}
			return v
		}
	}
	if op == Mul && y.Is(1) { // as in `n * 1 seconds`
		return x
	}
	if op == BitXor {
		if cond, other := branchless(x, y); cond != nil {
			return m.choose(cond, other, x)
		}
	}
	v := m.value(op, typ, x, y)
	if op == ShiftLeft || wraps && (op == Add || op == Sub || op == Mul || op == Pow) {
		v.Wraps = true
		m.noteWrap(v)
	}
	return v
}

// branchless matches `x ^ ((x ^ other) * cond)`, which is how maths libraries write `cond ? other : x`.
func branchless(x, product *Value) (cond, other *Value) {
	product = product.Bare()
	if product.Op != Mul {
		return nil, nil
	}
	both, cond := product.Args[0].Bare(), product.Args[1].Bare()
	if both.Op == BitXor && cond.Type.Kind == resolve.Bool {
		for i, side := range both.Args {
			if side.Key == x.Key {
				return cond, both.Args[1-i]
			}
		}
	}
	return nil, nil
}

func fold(op Op, a, b float64) (float64, bool) {
	switch op {
	case Add:
		return a + b, true
	case Sub:
		return a - b, true
	case Mul:
		return a * b, true
	case Div:
		return math.Floor(a / b), b != 0
	case Pow:
		return math.Pow(a, b), true
	case ShiftLeft:
		return a * math.Pow(2, b), true
	}
	return 0, false
}

// noteWrap records an unchecked operation whose operands are large enough to wrap.
func (m *machine) noteWrap(v *Value) {
	if v.Origin&^(FromLoop|FromHash) != 0 && (v.Op == Sub || v.Op == Narrow || ResultBits(v, StaticBits) > v.Width()) {
		m.emit(Wrap).Value = v
	}
}

func (m *machine) not(v *Value) *Value {
	v = v.Bare()
	switch v.Op {
	case Not:
		return v.Args[0]
	case Number:
		return m.truth(v.Number == 0)
	}
	return m.value(Not, resolve.BoolType, v)
}

func exact(v *Value) bool { return v.Op == Number && math.Abs(v.Number) < exactBelow }

// isEnumMember matches any member of an enum but the first, which is the number 0.
func isEnumMember(v *Value) bool { return v.Op == Fixed && v.Type.Kind == resolve.Enum }

func (m *machine) equal(x, y *Value) *Value {
	if x.Constant() {
		x, y = y, x
	}
	switch a, b := x.Bare(), y.Bare(); {
	case exact(a) && exact(b):
		return m.truth(a.Number == b.Number)
	case isEnumMember(a) && isEnumMember(b):
		return m.truth(a.Name == b.Name)
	case isEnumMember(a) && b.Is(0), a.Is(0) && isEnumMember(b):
		return m.truth(false)
	case a.Op == This && b.Op == This:
		return m.truth(true)
	case b.Is(0) && (a.Op == Sender || a.Op == This):
		return m.truth(false)
	case x.Type.Kind == resolve.Bool && b.Is(0):
		return m.not(x)
	case x.Type.Kind == resolve.Bool && b.Is(1):
		return x
	case a.Op == BitXor && b.Is(0):
		return m.equal(a.Args[0], a.Args[1])
	}
	return m.value(Equal, resolve.BoolType, x, y)
}

func (m *machine) less(x, y *Value) *Value {
	if a, b := x.Bare(), y.Bare(); exact(a) && exact(b) {
		return m.truth(a.Number < b.Number)
	}
	return m.value(Less, resolve.BoolType, x, y)
}

// logic joins two conditions by And or Or.
func (m *machine) logic(op Op, x, y *Value) *Value {
	neutral := 0.0
	if op == And {
		neutral = 1
	}
	switch {
	case x.Is(neutral), y.Is(1 - neutral):
		return y
	case y.Is(neutral), x.Is(1 - neutral):
		return x
	}
	return m.value(op, resolve.BoolType, x, y)
}

func (m *machine) choose(cond, then, otherwise *Value) *Value {
	switch {
	case then.Key == otherwise.Key, cond.Is(1):
		return then
	case cond.Is(0):
		return otherwise
	case then.Op == Ref || otherwise.Op == Ref:
		return m.choosePlace(cond, then, otherwise)
	case then.Bare().updatesField() || otherwise.Bare().updatesField():
		if merged := m.chooseFields(cond, then, otherwise); merged != nil {
			return merged
		}
	}
	switch {
	case then.Type.Kind == resolve.Bool && otherwise.Type.Kind == resolve.Bool:
		return m.logic(Or, m.logic(And, cond, then), m.logic(And, m.not(cond), otherwise))
	case then.Type == resolve.LiteralType:
		return m.value(Choice, otherwise.Type, cond, then, otherwise)
	}
	return m.value(Choice, then.Type, cond, then, otherwise)
}
