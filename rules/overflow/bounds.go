package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// order says that low is at most high, or below it if strict.
type order struct {
	low, high *flow.Value
	strict    bool
	// terms has the bit of each number that the bound on low is passed down to, so that most others need no search.
	terms uint64
}

func newOrder(low, high *flow.Value, strict bool) order {
	return order{low, high, strict, termBits(low, deepestSum)}
}

// alternative says that one of the two parts of cond comes out as holds.
type alternative struct {
	cond  *flow.Value
	holds bool
}

// bounds reasons about sizes from the comparisons that hold around one operation.
type bounds struct {
	orders  []order
	nonZero []uint64
	// zeroes are values known to be zero, such as `x >> 64`.
	zeroes []*flow.Value
	// cases are conditions of which one of two parts holds, as where the arms of a branch have met.
	cases  []alternative
	depth  int
	budget int
}

// deepestCondition is how many levels of && and || are taken apart.
const deepestCondition = 4

// learnAround starts afresh, with what holds at an event and the checks that soon follow it.
// It leaves out the conditions that were worked out before event number since.
func (b *bounds) learnAround(trace *flow.Trace, event *flow.Event, since int32) {
	b.orders, b.nonZero, b.zeroes, b.cases = b.orders[:0], b.nonZero[:0], b.zeroes[:0], b.cases[:0]
	b.learnGiven(event.Given, since)
	following := trace.Events[event.Index+1:]
	for _, later := range following[:min(len(following), segment.LookAhead)] {
		if later.Kind == flow.Check && event.Precedes(later) {
			b.learn(later.Value, true, deepestCondition)
		}
	}
}

func (b *bounds) learnGiven(given *flow.Assumption, since int32) {
	for assumption := range given.Recent {
		if assumption.Cond.At < since {
			break
		}
		b.learn(assumption.Cond, assumption.Holds, deepestCondition)
	}
}

// learn records that cond holds, or that it does not.
func (b *bounds) learn(cond *flow.Value, holds bool, depth int) {
	cond = cond.Bare()
	switch {
	case depth == 0:
	case cond.Op == flow.Not:
		b.learn(cond.Args[0], !holds, depth)
	case cond.Op == flow.And && holds, cond.Op == flow.Or && !holds:
		b.learn(cond.Args[0], holds, depth-1)
		b.learn(cond.Args[1], holds, depth-1)
	case cond.Op == flow.And, cond.Op == flow.Or:
		b.cases = append(b.cases, alternative{cond, holds})
	case cond.Op == flow.Less && holds:
		b.orders = append(b.orders, newOrder(cond.Args[0], cond.Args[1], true))
	case cond.Op == flow.Less:
		b.orders = append(b.orders, newOrder(cond.Args[1], cond.Args[0], false))
	case cond.Op == flow.Equal && holds && cond.Args[0].Op == flow.ShiftRight && cond.Args[1].Is(0):
		b.zeroes = append(b.zeroes, cond.Args[0])
	case cond.Op == flow.Equal && holds:
		b.orders = append(b.orders, newOrder(cond.Args[0], cond.Args[1], false), newOrder(cond.Args[1], cond.Args[0], false))
	case cond.Op == flow.Equal && cond.Args[1].Is(0):
		b.nonZero = append(b.nonZero, cond.Args[0].Key)
	}
}

// How many steps one question may take, and how far into an expression it looks.
const (
	effort       = 150
	deepestBound = 8
)

// proves reports whether high is known to be at least low.
func (b *bounds) proves(high, low *flow.Value) bool {
	return b.inEveryCase(func() bool {
		b.budget = effort
		return b.atLeast(high, low, 4)
	})
}

// mostCases is how many alternatives one question takes apart.
const mostCases = 3

// inEveryCase reports whether something follows from what is known, or else from each part of one alternative.
func (b *bounds) inEveryCase(follows func() bool) bool {
	return follows() || slices.ContainsFunc(b.cases[:min(len(b.cases), mostCases)], func(either alternative) bool {
		return b.supposing(either.cond.Args[0], either.holds, follows) && b.supposing(either.cond.Args[1], either.holds, follows)
	})
}

// supposing asks a question while cond is taken to come out as holds.
func (b *bounds) supposing(cond *flow.Value, holds bool, ask func() bool) bool {
	orders, nonZero, zeroes, cases := len(b.orders), len(b.nonZero), len(b.zeroes), len(b.cases)
	b.learn(cond, holds, deepestCondition)
	answer := ask()
	b.orders, b.nonZero, b.zeroes, b.cases = b.orders[:orders], b.nonZero[:nonZero], b.zeroes[:zeroes], b.cases[:cases]
	return answer
}

// atLeast tries to show that high >= low.
func (b *bounds) atLeast(high, low *flow.Value, depth int) bool {
	high, low = high.Bare(), low.Bare()
	b.budget--
	switch {
	case high.Key == low.Key, low.Is(0), isLargestWord(high):
		return true
	case high.Op == flow.Number && numberCovers(high, low):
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
		product := low.Args[0].Bare()
		if product.Op == flow.Mul && (product.Args[0].Key == high.Key || product.Args[1].Key == high.Key) {
			return true
		}
		return b.atLeast(high, low.Args[0], depth)
	case flow.Mul:
		whole := roundedDown(low)
		return whole != nil && b.atLeast(high, whole, depth)
	case flow.Sub, flow.ShiftRight, flow.Narrow:
		return b.atLeast(high, low.Args[0], depth)
	case flow.Unknown:
		return isSafeCast(low) && b.atLeast(high, low.Args[0], depth)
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
			isTheSum := sum.Op == flow.Add && sum.Args[0].Key+sum.Args[1].Key == high.Args[1].Key+low.Key
			return isTheSum && known.high.Key == high.Args[0].Key
		})
	case flow.Choice:
		return b.inBothArms(high, func(arm *flow.Value) bool { return b.atLeast(arm, low, depth) })
	case flow.Load:
		return high.Stored != nil && b.atLeast(high.Stored, low, depth)
	}
	return false
}

// inBothArms asks about each arm of a choice, knowing that it is the one that was taken.
func (b *bounds) inBothArms(choice *flow.Value, holds func(arm *flow.Value) bool) bool {
	return b.supposing(choice.Args[0], true, func() bool { return holds(choice.Args[1]) }) &&
		b.supposing(choice.Args[0], false, func() bool { return holds(choice.Args[2]) })
}

// numberCovers reports whether a number is at least low: low is a number no greater, or has fewer bits.
func numberCovers(number, low *flow.Value) bool {
	return low.Op == flow.Number && number.Number >= low.Number || low.Bits < number.Bits
}
