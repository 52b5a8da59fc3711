package market

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// Prices follows the readings of one trace through its values.
type Prices struct {
	contract *analysis.Contract
	trace    *flow.Trace
	readings []Reading
	// The readings that a trade can move, those that are amounts in a pool, and those that nothing in a transaction can move.
	movable, amounts, steady readingSet
	// shares are the readings of a vault's share price, which a gift can only raise.
	shares readingSet
	// The readings of a concentrated pool's price, those of its past prices, and those of a pair's cumulative price.
	ticks, observed, cumulative readingSet
	// mixes holds only the readings' own values until followed is set.
	mixes    map[*flow.Value]mix
	followed bool
	// commonReads is the state that every reading rests on.
	commonReads flow.ReadSet
}

var pricesOfTraces analysis.Cache[*flow.Trace, *Prices]

// PricesOf finds the readings of a trace, and what is made of them.
func PricesOf(c *analysis.Contract, trace *flow.Trace) *Prices {
	p := findReadings(c, trace)
	if len(p.readings) > 0 && !p.followed {
		p.followed = true
		p.follow()
	}
	return p
}

// ReadsMovable reports whether a trace reads something that a transaction can move.
func ReadsMovable(c *analysis.Contract, trace *flow.Trace) bool {
	p := findReadings(c, trace)
	return p.movable|p.shares != 0
}

func findReadings(c *analysis.Contract, trace *flow.Trace) *Prices {
	return pricesOfTraces.Get(c, trace, func() *Prices {
		p := &Prices{contract: c, trace: trace, commonReads: flow.ReadsAnything}
		c.Spend(len(trace.Events))
		asksAmount := false
		for _, call := range trace.Events {
			if call.Kind != flow.Call {
				continue
			}
			asksAmount = asksAmount || asksBalanceOrSupply(call)
			if !call.Reverts && !call.Replayed && (analysis.OnlyReads(call) || call.Known == protocol.Unknown) {
				p.add(readingsOf(c, trace, call))
			}
		}
		if asksAmount {
			p.add(ratioReadings(c, trace))
		}
		p.add(libraryReadings(c, trace))
		return p
	})
}

func asksBalanceOrSupply(call *flow.Event) bool {
	return call.Known.Answer == protocol.Balance || call.Known.Answer == protocol.Supply
}

func (p *Prices) add(readings []Reading) {
	for _, reading := range readings {
		// Code that is run again reads the same price, and past the limit a reading stands for all of its source.
		at := slices.IndexFunc(p.readings, func(known Reading) bool {
			same := known.Value.Key == reading.Value.Key && known.Where().Span == reading.Where().Span
			return known.Source == reading.Source && (same || len(p.readings) >= mostReadings-int(Oracle)-1)
		})
		if at < 0 {
			at, p.readings = len(p.readings), append(p.readings, reading)
		}
		p.commonReads &= reading.Value.Reads
		if p.mixes == nil {
			p.mixes = map[*flow.Value]mix{}
		}
		p.mixes[reading.Value] = p.mixes[reading.Value].with(p.start(reading, 1<<at))
	}
}

var observing = TermsOf("observe timepoints")

// start files a reading under its source, and gives the mix of its own value.
func (p *Prices) start(reading Reading, bit readingSet) (m mix) {
	switch source := reading.Source; {
	case !source.Movable():
		p.steady |= bit
	case source == SharePrice:
		p.shares |= bit
	default:
		p.movable |= bit
	}
	isRatio := reading.Value.Op == flow.Div
	if reading.Remote == nil && !isRatio && (reading.Source == Reserves || reading.Source == PoolBalance) {
		p.amounts |= bit
	}
	if reading.Source == PoolPrice {
		p.ticks |= bit
	}
	if reading.Source == Oracle && strings.Contains(reading.Method(), "Cumulative") {
		p.cumulative |= bit
	}
	if reading.Source == Oracle && observing.In(reading.Method()) {
		p.observed |= bit
	}
	var shape Shape
	if reading.Remote != nil {
		shape = reading.Remote.Shape
	}
	if shape&Scales != 0 || isRatio || reading.Source == Quote || reading.Source == SharePrice {
		m.scaling = bit
	}
	if shape&AsLiquidity == 0 {
		m.asPrice = bit
	}
	switch {
	case shape&OnlyProduct != 0:
		m.product = bit
	case shape&Clamped != 0:
		m.clamped = bit
	case shape&Capped != 0:
		m.capped = bit
	default:
		m.plain = bit
	}
	return m
}

// Moves reports whether a trade in the same transaction can move v.
func (p *Prices) Moves(v *flow.Value) bool {
	m := p.mixes[v]
	return (m.plain|m.capped)&p.movable != 0
}

// MovesApartFrom reports whether a trade could move v even if one of the values that it is made of stood still.
func (p *Prices) MovesApartFrom(v, part *flow.Value) (moves bool) {
	walk := p.contract.NewWalk()
	var visit func(*flow.Value) bool
	visit = func(v *flow.Value) bool {
		if v.Key == part.Key || !p.Moves(v) {
			return false
		}
		moves = moves || slices.ContainsFunc(p.readings, func(reading Reading) bool { return reading.Value.Key == v.Key })
		var room partsRoom
		for _, inner := range room.operands(v) {
			walk.From(inner, visit)
		}
		return false
	}
	walk.From(v, visit)
	return moves
}

// Steady reports whether v is made of an oracle's price or a virtual price.
func (p *Prices) Steady(v *flow.Value) bool { return p.mixes[v].all()&p.steady != 0 }

// Has reports whether v is made of the reading.
func (p *Prices) Has(v *flow.Value, reading Reading) bool {
	at := slices.IndexFunc(p.readings, func(known Reading) bool { return known == reading })
	return p.mixes[v].all()&(1<<at) != 0
}

// opposes reports whether one of two values is movable, and the other is steady and not movable.
func (p *Prices) opposes(x, y *flow.Value) bool {
	return p.Moves(x) != p.Moves(y) && (p.Moves(x) && p.Steady(y) || p.Moves(y) && p.Steady(x))
}

// Priced is Moves, but also counts a vault's share price, and a reading that is clamped or only part of a product.
func (p *Prices) Priced(v *flow.Value) bool { return p.mixes[v].all()&(p.movable|p.shares) != 0 }

// In yields the readings that the values are made of, and how each enters them.
func (p *Prices) In(values ...*flow.Value) iter.Seq2[Reading, Shape] {
	var m mix
	for _, v := range values {
		m = m.with(p.mixes[v])
	}
	return func(yield func(Reading, Shape) bool) {
		for left := m.all(); left != 0; left &= left - 1 {
			at := bits.TrailingZeros64(uint64(left))
			if !yield(p.readings[at], m.shapeOf(1<<at)) {
				return
			}
		}
	}
}
