package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// order says that low is at most high, or below it if strict.
type order struct {
	low, high *flow.Value
	strict    bool
}

// bounds reasons about sizes from the comparisons that hold around one operation.
type bounds struct {
	orders  []order
	nonZero []uint64
	// zeroes are values known to be zero, such as `x >> 64`.
	zeroes []*flow.Value
	depth  int
	budget int
}

func (b *bounds) learn(cond *flow.Value, holds bool, depth int) {
	switch cond = cond.Bare(); {
	case depth == 0:
	case cond.Op == flow.Not:
		b.learn(cond.Args[0], !holds, depth)
	case cond.Op == flow.And && holds, cond.Op == flow.Or && !holds:
		b.learn(cond.Args[0], holds, depth-1)
		b.learn(cond.Args[1], holds, depth-1)
	case cond.Op == flow.Less && holds:
		b.orders = append(b.orders, order{cond.Args[0], cond.Args[1], true})
	case cond.Op == flow.Less:
		b.orders = append(b.orders, order{cond.Args[1], cond.Args[0], false})
	case cond.Op == flow.Equal && holds && cond.Args[0].Op == flow.ShiftRight && cond.Args[1].Is(0):
		b.zeroes = append(b.zeroes, cond.Args[0])
	case cond.Op == flow.Equal && holds:
		b.orders = append(b.orders, order{cond.Args[0], cond.Args[1], false}, order{cond.Args[1], cond.Args[0], false})
	case cond.Op == flow.Equal && cond.Args[1].Is(0):
		b.nonZero = append(b.nonZero, cond.Args[0].Key)
	}
}

// How many steps one question may take, and how far into an expression it looks.
const (
	effort       = 150
	deepestBound = 8
)

func (b *bounds) proves(high, low *flow.Value) bool {
	b.budget = effort
	return b.atLeast(high, low, 4)
}

// atLeast tries to show that high >= low.
func (b *bounds) atLeast(high, low *flow.Value, depth int) bool {
	high, low = high.Bare(), low.Bare()
	switch b.budget--; {
	case high.Key == low.Key, low.Is(0):
		return true
	case high.Op == flow.Number && (low.Op == flow.Number && high.Number >= low.Number || low.Bits < high.Bits || high.Bits == 256):
		return true
	case depth == 0 || b.budget <= 0:
		return false
	}
	for _, known := range b.orders {
		if known.high.Key == high.Key && (known.low.Key == low.Key || known.strict && low.Is(1)) {
			return true
		}
	}
	for _, key := range b.nonZero {
		if key == high.Key && low.Is(1) {
			return true
		}
	}
	if b.byShapeOfLow(high, low, depth-1) || b.byShapeOfHigh(high, low, depth-1) {
		return true
	}
	for _, known := range b.orders {
		if known.high.Key == high.Key && b.atLeast(known.low, low, depth-1) ||
			known.low.Key == low.Key && b.atLeast(high, known.high, depth-1) {
			return true
		}
	}
	return false
}

func (b *bounds) byShapeOfLow(high, low *flow.Value, depth int) bool {
	switch low.Op {
	case flow.Div:
		// A share such as amount * fee / 1000 is taken to be at most the amount.
		if product := low.Args[0].Bare(); product.Op == flow.Mul && (product.Args[0].Key == high.Key || product.Args[1].Key == high.Key) {
			return true
		}
		return b.atLeast(high, low.Args[0], depth)
	case flow.Sub, flow.ShiftRight, flow.Narrow:
		return b.atLeast(high, low.Args[0], depth)
	case flow.Mod, flow.BitAnd:
		return b.atLeast(high, low.Args[0], depth) || b.atLeast(high, low.Args[1], depth)
	case flow.Choice:
		return b.inBothArms(low, func(arm *flow.Value) bool { return b.atLeast(high, arm, depth) })
	}
	return false
}

func (b *bounds) byShapeOfHigh(high, low *flow.Value, depth int) bool {
	switch high.Op {
	case flow.Add:
		return b.atLeast(high.Args[0], low, depth) || b.atLeast(high.Args[1], low, depth)
	case flow.Sub: // a - x >= y when a >= x + y
		return slices.ContainsFunc(b.orders, func(known order) bool {
			sum := known.low.Bare()
			return known.high.Key == high.Args[0].Key && sum.Op == flow.Add && sum.Args[0].Key+sum.Args[1].Key == high.Args[1].Key+low.Key
		})
	case flow.Choice:
		return b.inBothArms(high, func(arm *flow.Value) bool { return b.atLeast(arm, low, depth) })
	case flow.Load:
		return high.Stored != nil && b.atLeast(high.Stored, low, depth)
	}
	return false
}

func (b *bounds) inBothArms(choice *flow.Value, holds func(arm *flow.Value) bool) bool {
	orders, nonZero, zeroes := len(b.orders), len(b.nonZero), len(b.zeroes)
	for i, arm := range choice.Args[1:] {
		b.learn(choice.Args[0], i == 0, 3)
		ok := holds(arm)
		if b.orders, b.nonZero, b.zeroes = b.orders[:orders], b.nonZero[:nonZero], b.zeroes[:zeroes]; !ok {
			return false
		}
	}
	return true
}

// ceiling gives the bits that v fits in, with the help of the comparisons.
func (b *bounds) ceiling(v *flow.Value) int16 {
	if len(b.orders)+len(b.zeroes) == 0 && v.Op != flow.Choice {
		return v.Bits
	}
	b.budget = effort + len(b.orders)
	return b.bits(v)
}

func (b *bounds) bits(v *flow.Value) int16 {
	if b.budget -= 1 + len(b.orders)/4; b.budget <= 0 || b.depth == deepestBound || v.Constant() {
		return v.Bits
	}
	b.depth++
	defer func() { b.depth-- }()
	least := v.Bits
	if v.Op == flow.Choice {
		least = 0
		b.inBothArms(v, func(arm *flow.Value) bool {
			least = max(least, b.bits(arm))
			return true
		})
	} else if len(v.Content()) > 0 {
		least = min(least, flow.ResultBits(v, b.bits))
	}
	for _, shifted := range b.zeroes {
		if by := shifted.Args[1].Bare(); shifted.Args[0].Key == v.Key && by.Op == flow.Number {
			least = min(least, int16(min(by.Number, 256)))
		}
	}
	for _, known := range b.orders {
		if holdsWithin(known.low, v) && known.high.Key != v.Key {
			least = min(least, b.shallowBits(known.high))
		}
	}
	return least
}

// shallowBits follows one more comparison at most, since they can form cycles.
func (b *bounds) shallowBits(v *flow.Value) int16 {
	least := v.Bits
	for _, known := range b.orders {
		if known.low.Key == v.Key {
			least = min(least, known.high.Bits)
		}
	}
	return least
}

// holdsWithin reports whether a bound on outer is one on v: they are equal, or outer is a sum or product that cannot wrap.
func holdsWithin(outer, v *flow.Value) bool {
	if outer = outer.Bare(); outer.Key == v.Key {
		return true
	}
	return (outer.Op == flow.Add || outer.Op == flow.Mul) && !outer.Wraps && (outer.Args[0].Key == v.Key || outer.Args[1].Key == v.Key)
}

// cappedByState reports whether something that the caller does not choose is known to be at least v.
func (b *bounds) cappedByState(v *flow.Value) bool {
	for _, known := range b.orders {
		if known.high.Origin&flow.FromInput != 0 || known.high.Constant() || known.low.Params&v.Params != v.Params {
			continue
		}
		if b.budget = effort; holdsWithin(known.low, v) || !known.low.Bare().Wraps && known.low.Origin&v.Origin != 0 && b.atLeast(known.low, v, 1) {
			return true
		}
	}
	return false
}

func (b *bounds) notNegative(v *flow.Value) bool {
	if v = v.Bare(); v.Op == flow.Sub && v.Args[0].Is(0) { // -x, where x is known to be negative
		for _, known := range b.orders {
			if known.low.Key == v.Args[1].Key && known.high.Is(0) {
				return true
			}
		}
	}
	for _, known := range b.orders {
		if known.high.Key == v.Key && known.low.Bare().Op == flow.Number && known.low.Bare().Number >= 0 {
			return true
		}
	}
	return false
}
