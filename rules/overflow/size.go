package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// ceiling gives the bits that v fits in, with the help of the comparisons.
func (b *bounds) ceiling(v *flow.Value) int16 {
	if len(b.orders)+len(b.zeroes) == 0 && v.Op != flow.Choice {
		return v.Bits
	}
	b.budget = effort + len(b.orders)
	return b.bits(v)
}

func (b *bounds) bits(v *flow.Value) int16 {
	b.budget -= 1 + len(b.orders)/4
	if b.budget <= 0 || b.depth == deepestBound || v.Constant() {
		return v.Bits
	}
	b.depth++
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
	b.depth--
	for _, shifted := range b.zeroes {
		by := shifted.Args[1].Bare()
		if shifted.Args[0].Key == v.Key && by.Op == flow.Number {
			least = min(least, int16(min(by.Number, 256)))
		}
	}
	orders, bit := b.orders, termBit(v)
	for i := range orders {
		if orders[i].terms&bit == 0 { // as for nearly all
			continue
		}
		if known := orders[i]; known.limits(v) && known.high.Key != v.Key {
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

// deepestSum is how many terms of a long sum or product a bound on it is passed down to.
const deepestSum = 8

// holdsWithin reports whether a bound on outer is one on v: they are equal, or v is a term of a sum or product that cannot wrap.
func holdsWithin(outer, v *flow.Value, depth int) bool {
	outer = outer.Bare()
	if outer.Key == v.Key {
		return true
	}
	return depth > 0 && passesBoundsDown(outer) && (holdsWithin(outer.Args[0], v, depth-1) || holdsWithin(outer.Args[1], v, depth/4))
}

func passesBoundsDown(v *flow.Value) bool { return !v.Wraps && (v.Op == flow.Add || v.Op == flow.Mul) }

func termBit(v *flow.Value) uint64 { return 1 << (v.Key % 64) }

// termBits joins the termBit of all that holdsWithin can match in outer.
func termBits(outer *flow.Value, depth int) uint64 {
	if outer = outer.Bare(); depth == 0 || !passesBoundsDown(outer) {
		return termBit(outer)
	}
	return termBit(outer) | termBits(outer.Args[0], depth-1) | termBits(outer.Args[1], depth/4)
}

// limits reports whether the order's upper side is a bound on v.
func (o order) limits(v *flow.Value) bool {
	return o.terms&termBit(v) != 0 && holdsWithin(o.low, v, deepestSum)
}

// cappedByState reports whether something that the caller does not choose is known to be at least v.
func (b *bounds) cappedByState(v *flow.Value) bool {
	for _, known := range b.orders {
		if known.high.Origin&flow.FromInput != 0 || known.high.Constant() || known.low.Params&v.Params != v.Params {
			continue
		}
		b.budget = effort
		related := !known.low.Bare().Wraps && known.low.Origin&v.Origin != 0
		if known.limits(v) || related && b.atLeast(known.low, v, 1) {
			return true
		}
	}
	return false
}

// dropsSign matches a cast from a signed type to an unsigned one.
func dropsSign(v *flow.Value) bool {
	return v.Op == flow.Narrow && v.Args[0].Type.Signed && !v.Type.Signed
}

// survivesCast reports whether the operand of a cast is known to lie in the new type's range.
func (b *bounds) survivesCast(cast *flow.Value) bool {
	operand, room := cast.Args[0], cast.Width()
	if cast.Type.Signed {
		room--
	}
	if dropsSign(cast) {
		return b.notNegative(operand) && (operand.Width() <= room || b.ceiling(operand) <= room)
	}
	return b.ceiling(operand) <= room
}

// notNegative reports whether a signed number is known to be zero or more.
func (b *bounds) notNegative(v *flow.Value) bool {
	b.budget = effort
	return b.hasSign(v, true)
}

// hasSign tries to show that v >= 0 if positive is set, and otherwise that v <= 0.
func (b *bounds) hasSign(v *flow.Value, positive bool) bool {
	v = v.Bare()
	b.budget -= 1 + len(b.orders)/4
	switch {
	case v.Op == flow.Number:
		return v.Number == 0 || v.Number > 0 == positive
	case !v.Type.Signed && v.Type.Bits > 0:
		return positive
	case b.budget <= 0:
		return false
	case slices.ContainsFunc(b.orders, func(known order) bool { return known.givesSign(v, positive) }):
		return true
	}
	switch v.Op {
	case flow.Narrow: // whether that cast keeps the number is a question of its own
		return b.hasSign(v.Args[0], positive)
	case flow.Add:
		return b.hasSign(v.Args[0], positive) && b.hasSign(v.Args[1], positive)
	case flow.Sub:
		ordered := func(known order) bool {
			return positive && known.high.Key == v.Args[0].Key && known.low.Key == v.Args[1].Key
		}
		return slices.ContainsFunc(b.orders, ordered) || b.hasSign(v.Args[0], positive) && b.hasSign(v.Args[1], !positive)
	case flow.Mul, flow.Div:
		return b.hasSign(v.Args[0], true) && b.hasSign(v.Args[1], positive) ||
			b.hasSign(v.Args[0], false) && b.hasSign(v.Args[1], !positive)
	case flow.Choice:
		return b.inBothArms(v, func(arm *flow.Value) bool { return b.hasSign(arm, positive) })
	}
	return false
}

// givesSign reports whether the order puts v on one side of a constant that is itself on that side of zero.
func (o order) givesSign(v *flow.Value, positive bool) bool {
	low, high := o.low.Bare(), o.high.Bare()
	if positive {
		return high.Key == v.Key && low.Op == flow.Number && low.Number >= 0
	}
	return low.Key == v.Key && high.Op == flow.Number && high.Number <= 0
}
