package market

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Shape says how a reading enters a value.
type Shape uint8

// The members of Shape.
const (
	// Scales is set if the reading multiplies or divides something that is not a constant, as a price does.
	Scales Shape = 1 << iota
	// OnlyProduct is set if it enters only through the product of two reserves, which a trade cannot lower.
	OnlyProduct
	// Clamped is set if it enters only through the lesser or greater of itself and a steady price, or as a stub for an average.
	Clamped
	// Capped is set if it enters only through the lesser or greater of itself and something else, as a limit on a size does.
	Capped
	// AsLiquidity is set if it enters only through the liquidity that two amounts make in a concentrated pool.
	AsLiquidity
)

// readingSet has a bit for each reading of a trace.
type readingSet uint64

const mostReadings = 64

// mix says which readings a value is made of. A reading that enters in several ways is in several sets.
type mix struct {
	plain, product, clamped, capped readingSet
	scaling                         readingSet
	// asPrice holds those that enter in another way than through the liquidity that two amounts make.
	asPrice readingSet
	// divides is set once a reading is a divisor, after which the value is no longer a reserve.
	divides bool
	// gap is set in the difference between a movable price and a steady one.
	gap bool
}

func (m mix) all() readingSet { return m.plain | m.product | m.clamped | m.capped }

func (m mix) with(other mix) mix {
	return mix{
		plain: m.plain | other.plain, product: m.product | other.product,
		clamped: m.clamped | other.clamped, capped: m.capped | other.capped,
		scaling: m.scaling | other.scaling, asPrice: m.asPrice | other.asPrice,
		divides: m.divides || other.divides, gap: m.gap || other.gap,
	}
}

func (m mix) shapeOf(bit readingSet) (shape Shape) {
	switch {
	case m.plain&bit != 0:
	case m.capped&bit != 0:
		shape = Capped
	case m.clamped&bit != 0:
		shape = Clamped
	default:
		shape = OnlyProduct
	}
	if m.scaling&bit != 0 {
		shape |= Scales
	}
	if m.asPrice&bit == 0 {
		shape |= AsLiquidity
	}
	return shape
}

// follow works out the mix of every value, each after its parts.
func (p *Prices) follow() {
	p.contract.Spend(2 * len(p.trace.Values))
	var room partsRoom
	for _, v := range p.trace.Values {
		if !p.mayHaveReading(v) {
			continue
		}
		var m mix
		for _, part := range room.operands(v) {
			if p.mayHaveReading(part) {
				m = m.with(p.mixes[part])
			}
		}
		if m.all() == 0 {
			continue
		}
		if m.asPrice&p.ticks != 0 && isWorkedOutBy(v, givesLiquidity) {
			m.asPrice &^= p.ticks
		}
		own := p.mixes[v]
		if m.plain&p.movable != 0 {
			own.plain &^= p.steady // an answer about a movable number moves with it
		}
		p.mixes[v] = own.with(p.through(v, m))
	}
}

// mayHaveReading is a quick test that most values fail: one that is made of a reading rests on all the state that the reading does.
func (p *Prices) mayHaveReading(v *flow.Value) bool {
	return v.Influence&(flow.FromResult|flow.FromUnknown|flow.FromBalance) != 0 && v.Reads&p.commonReads == p.commonReads
}

// operands gives the parts of v, and with them a test of one bit, which is how a tick becomes a price.
func (room *partsRoom) operands(v *flow.Value) []*flow.Value {
	if IsPickedByBit(v) {
		return v.Args
	}
	return room.parts(v)
}

// isWorkedOutBy reports whether v is the result of a function whose name is accepted, or a step within one.
func isWorkedOutBy(v *flow.Value, accepts func(name string) bool) bool {
	for frame := v.Frame; frame != nil && frame.Caller.Frame != nil; frame = frame.Caller.Frame {
		if accepts(frame.Function.Decl.Name) {
			return true
		}
	}
	return v.Op == flow.Unknown && accepts(v.Name)
}

func givesLiquidity(name string) bool { return strings.Contains(name, "LiquidityForAmount") }

var (
	powers      = TermsOf("pow sqrt cbrt")
	multiplying = TermsOf("mul")
	dividing    = TermsOf("div")
)

// IsPickedByBit matches a choice on a test such as `x & 4 != 0`, which is a step in turning a tick into a price.
func IsPickedByBit(v *flow.Value) bool {
	if v.Op != flow.Choice {
		return false
	}
	cond := analysis.Unnegated(v.Args[0])
	isMasked := func(v *flow.Value) bool { return v.Bare().Op == flow.BitAnd }
	return (cond.Op == flow.Equal || cond.Op == flow.Less) && slices.ContainsFunc(cond.Args, isMasked)
}

// through gives the mix of v, whose parts together have m.
func (p *Prices) through(v *flow.Value, m mix) mix {
	if v.Type.IsAddress() || v.Type.Kind == resolve.Array && v.Type.Element().IsAddress() || IsGain(v) {
		return mix{}
	}
	switch v.Op {
	case flow.Part:
		if isOtherResult(v) {
			return mix{}
		}
	case flow.Hash, flow.Length:
		return mix{}
	case flow.Sub:
		if p.isAmount(v.Args[0]) && p.isAmount(v.Args[1]) && (v.Args[0].Bare().IsBalance() || v.Args[1].Bare().IsBalance()) {
			return mix{} // what was sent to the pool, or taken from it
		}
		m.gap = m.gap || p.opposes(v.Args[0], v.Args[1])
	case flow.Add:
		if m.plain&p.cumulative != 0 { // the last moments of a time-weighted average
			m.plain &^= p.movable
		}
	case flow.Mul, flow.Div:
		return p.scaled(v, m)
	case flow.Choice:
		return p.chosen(v, m)
	case flow.Unknown, flow.Result: // maths whose code is missing
		if len(v.Args) == 2 && multiplying.In(v.Name) && !dividing.In(v.Name) && p.isInvariant(v.Args[0], v.Args[1]) {
			return p.asProduct(m)
		}
		m.scaling |= m.all()
	}
	return m
}

// isOtherResult matches the results of getReserves, slot0 and the like that are no price, such as a time or a count of observations.
func isOtherResult(part *flow.Value) bool {
	whole := part.Args[0].Bare()
	if whole.Op != flow.Result || len(part.Args) < 2 {
		return false
	}
	if whole.Event.Method == "getPoolTokens" { // Balancer lists the tokens first, and a block's number last
		return !part.Args[1].Is(1)
	}
	answer := whole.Event.Known.Answer
	return (answer == protocol.Reserves || answer == protocol.SpotPrice) && part.Args[1].Bare().Number >= 2
}

func (p *Prices) isAmount(v *flow.Value) bool {
	m := p.mixes[v]
	return m.plain&p.amounts != 0 && !m.divides
}

// isInvariant reports whether x times y is what a pool keeps constant: the product of two reserves,
// or that times a sum of their squares, as in a stable pair.
func (p *Prices) isInvariant(x, y *flow.Value) bool {
	isProduct := func(v *flow.Value) bool { return p.mixes[v].product != 0 && !p.Moves(v) }
	return x.Key != y.Key && (p.isAmount(x) && (p.isAmount(y) || isProduct(y)) || isProduct(x) && p.isAmount(y))
}

func (p *Prices) asProduct(m mix) mix {
	m.product |= m.plain & p.amounts
	m.plain &^= p.amounts
	return m
}

func (p *Prices) scaled(v *flow.Value, m mix) mix {
	x, y := v.Args[0], v.Args[1]
	if v.Op == flow.Mul && p.isInvariant(x, y) {
		return p.asProduct(m)
	}
	if !x.Constant() && !y.Constant() || v.Op == flow.Div && !y.Constant() {
		m.scaling |= m.all()
	}
	// A power or a root of a reserve divides by it only on the way.
	m.divides = m.divides || v.Op == flow.Div && p.mixes[y].plain&p.movable != 0 && !isWorkedOutBy(v, powers.In)
	return m
}

// limitsSize reports whether a movable value is a limit on an amount. It is not if it is what a user's amount is worth, or a price
// with a fixed floor: such a cap leaves all that lies within it to be won.
func (p *Prices) limitsSize(limit, amount *flow.Value) bool {
	const varying = flow.FromCaller | flow.FromResult | flow.FromBalance | flow.FromThis
	if !p.Moves(limit) || p.Moves(amount) || amount.Influence&varying == 0 {
		return false
	}
	return p.mixes[limit].scaling&p.movable == 0 || !MadeOf(p.contract, limit, IsUsersAmount)
}

// chosen recognises the lesser or the greater of two values.
func (p *Prices) chosen(v *flow.Value, m mix) mix {
	x, y := v.Args[1], v.Args[2]
	if !IsLesserOrGreater(v) {
		// An average over no time is the present tick, which is how oracles built on a pool's observations start.
		if p.opposes(x, y) && m.plain&p.observed != 0 {
			m.clamped, m.plain = m.clamped|m.plain&p.ticks, m.plain&^p.ticks
		}
		return m
	}
	switch moving := m.plain & p.movable; {
	case p.opposes(x, y):
		m.clamped, m.plain = m.clamped|moving, m.plain&^moving
	case p.limitsSize(x, y), p.limitsSize(y, x):
		m.capped, m.plain = m.capped|moving, m.plain&^moving
	case isLesser(v) && (isCeiling(x) || isCeiling(y)):
		m.capped, m.plain = m.capped|m.plain&p.shares, m.plain&^p.shares // it leaves a gift nothing to raise
	}
	return m
}

// isCeiling matches a number that only settings and the time go into.
func isCeiling(v *flow.Value) bool {
	return v.Origin&^(flow.FromState|flow.FromImmutable|flow.FromTime) == 0 && v.Influence&flow.FromSender == 0
}
