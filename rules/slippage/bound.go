package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// bound says where a limit comes from, from the weakest to the strongest.
type bound uint8

const (
	noBound bound = iota
	quoteBound
	callerBound
	otherBound
	oracleBound
)

const (
	// unlimited is a greatest input above any real amount.
	unlimited = 0x1p100
	// A concentrated pool's square root of the price lies between about 2^32 and 2^160.
	lowestPrice, highestPrice = 0x1p33, 0x1p159
)

// bounder judges the limits in one trace.
type bounder struct {
	contract *analysis.Contract
	trace    *flow.Trace
}

func (b bounder) prices() *market.Prices { return market.PricesOf(b.contract, b.trace) }

// strongest gives the best of a trade's limits, since one is enough.
func (b bounder) strongest(limits []market.Limit) (best bound, limit market.Limit) {
	for i, candidate := range limits {
		if found := b.boundOf(candidate); i == 0 || found > best {
			best, limit = found, candidate
		}
	}
	return best, limit
}

func (b bounder) boundOf(limit market.Limit) bound {
	v := limit.Value
	switch {
	case b.isAbsent(limit, v, mostParts):
		return noBound
	case b.prices().Moves(v) && !market.MadeOf(b.contract, v, b.isOracleAlone):
		return quoteBound
	case b.prices().Steady(v):
		return oracleBound
	case v.Origin&^flow.FromLoop&^flow.FromUnknown&^flow.FromInput == 0 && v.Origin&flow.FromInput != 0:
		return callerBound
	}
	return otherBound
}

func (b bounder) isOracleAlone(v *flow.Value) bool {
	return b.prices().Steady(v) && !b.prices().Moves(v)
}

// mostParts is how deep a limit is taken apart.
const mostParts = 6

// isAbsent matches a limit that any result meets: a number, an array of such numbers, or a variable that is never given another.
func (b bounder) isAbsent(limit market.Limit, v *flow.Value, depth int) bool {
	isAbsent := func(part *flow.Value) bool { return depth > 0 && b.isAbsent(limit, part, depth-1) }
	isPresent := func(part *flow.Value) bool { return !isAbsent(part) }
	v = v.Bare()
	switch {
	case limit.OnPrice && v.Op == flow.Number:
		return v.Number < lowestPrice || v.Number > highestPrice
	case limit.OnPrice && v.Op != flow.Choice && v.Origin&^flow.FromUnknown == 0: // a constant of a library whose source is missing
		return true
	case v.Op == flow.Number && limit.Greatest:
		return v.Number >= unlimited
	case v.Op == flow.Number:
		return v.Number == 0 || v.Number == 1
	case v.Op == flow.Encode, v.Op == flow.Update, v.Op == flow.Choice, v.Op == flow.Varying, v.Op == flow.Part:
		return !slices.ContainsFunc(market.Parts(v), isPresent)
	case v.Op == flow.Load && v.Slot.Declared != nil && len(v.Args) == 0 && !limit.Greatest:
		for range b.contract.Writes(v.Slot) {
			return false
		}
		return b.contract.Resolved.Deployable() && !slices.ContainsFunc(b.contract.InitialValues(v.Slot), isPresent)
	}
	return limit.Greatest && analysis.IsOwnBalance(v)
}

// protections says what, beside its own limit, bounds the result of a call.
func (b bounder) protections(call *flow.Event, limit market.Limit) (facts segment.Facts) {
	b.contract.Spend(10*len(b.trace.Events) + len(b.trace.Values))
	for _, comparison := range market.Comparisons(b.contract, b.trace) {
		check := comparison.Event
		if check.Kind != flow.Check {
			continue
		}
		for _, sides := range comparison.Sides() {
			value, other := sides[0], sides[1]
			if other.Is(0) || other.Is(1) {
				continue
			}
			facts.AddIf(call.Precedes(check) && b.follows(value, call) && b.isStandard(other, call), resultHeld)
			facts.AddIf(check.Precedes(call) && b.prices().Moves(value) && !b.prices().Moves(other) && !other.Bare().IsBalance(), quoteHeld)
			isPrice := other.Origin&(flow.FromResult|flow.FromState) != 0 && !b.prices().Moves(other)
			facts.AddIf(limit.Value != nil && limit.Value.Origin == flow.FromParam && value.Key == limit.Value.Key && isPrice, limitHeld)
		}
	}
	for _, checked := range market.CallersLimits(b.contract, b.trace) {
		facts.AddIf(call.Precedes(checked.Event), callerChecks)
	}
	for _, later := range b.trace.Events[call.Index+1:] {
		facts.AddIf(call.Precedes(later) && isCheckElsewhere(later), checkedElsewhere)
		if trade, ok := market.TradeOf(later); ok && call.Precedes(later) && trade.Kind != market.PairSwap {
			found, _ := b.strongest(trade.Limits)
			facts.AddIf(found > quoteBound, laterBound)
		}
	}
	facts.AddIf(slices.ContainsFunc(b.trace.Values, isLimitInUse), takesLimit)
	facts.AddIf(b.prices().Anchored(), market.Anchored)
	return facts
}

var checking = market.TermsOf("check validate verify require assert ensure enforce slippage")

// isCheckElsewhere matches a call that is named as a check, to another contract or to a function whose source is missing.
func isCheckElsewhere(call *flow.Event) bool {
	return (call.Kind == flow.Call || call.Kind == flow.Missing) && checking.In(call.Method)
}

// follows reports whether v is made of what a call, or one after it, gave, or of a balance that was read after it.
func (b bounder) follows(v *flow.Value, call *flow.Event) bool {
	return market.MadeOf(b.contract, v, func(part *flow.Value) bool {
		isOutcome := part.IsBalance() || analysis.IsProceeds(part)
		return isOutcome && !part.ReadBefore(call)
	})
}

// isStandard reports whether v can be what a result is held to: it was settled before the call, and no trade moves it.
func (b bounder) isStandard(v *flow.Value, call *flow.Event) bool {
	return !b.follows(v, call) && !b.prices().Moves(v) && !v.Bare().IsBalance() && !isHolding(v.Bare())
}

// isHolding matches an amount in a user's books, other than the limit of an order.
func isHolding(v *flow.Value) bool {
	return market.IsRecord(v) && !market.NamesMinimum(v.Slot.Name)
}

// isLimitInUse matches a parameter, or a field of one, that is named as a minimum and is compared or passed on.
func isLimitInUse(v *flow.Value) bool {
	isInput := v.Op == flow.Param || v.Op == flow.Part && v.Origin == flow.FromParam
	return isInput && v.Uses&(flow.Compared|flow.Passed) != 0 && market.NamesMinimum(v.Name)
}
