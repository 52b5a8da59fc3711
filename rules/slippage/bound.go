package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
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
	// dust is a number of a token's smallest units that is worth next to nothing.
	dust = 1000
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
func (b bounder) strongest(trade market.Trade) (best bound, limit market.Limit) {
	for i, candidate := range trade.Limits {
		found := b.boundOf(candidate)
		switch {
		case found == quoteBound && b.isRateOfAmount(candidate, trade):
			found = otherBound
		case found == otherBound && isDust(candidate, trade):
			found = noBound
		case found > callerBound && b.hasCallersTolerance(candidate, trade):
			found = callerBound
		}
		if i == 0 || found > best {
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

// isRateOfAmount matches the least output of a swap that is the amount times a rate, where only that amount is quoted.
func (b bounder) isRateOfAmount(limit market.Limit, trade market.Trade) bool {
	amount := trade.Amount()
	return trade.Kind == market.Swap && !limit.Greatest && amount != nil && !b.prices().MovesApartFrom(limit.Value, amount)
}

// isDust matches a least output that is a small number, whatever amount is traded.
func isDust(limit market.Limit, trade market.Trade) bool {
	least, amount := limit.Value.Bare(), trade.Amount()
	isSmall := least.Op == flow.Number && least.Number <= dust
	return isSmall && trade.WellKnown && !limit.Greatest && !limit.OnPrice && (amount == nil || !amount.Constant())
}

// hasCallersTolerance matches a least output that is multiplied by an argument, or by `10000 - argument`, which nothing tests.
// The caller can make it zero, however fair the price in it is.
func (b bounder) hasCallersTolerance(limit market.Limit, trade market.Trade) bool {
	amount := trade.Amount()
	if amount == nil || limit.Greatest || limit.OnPrice {
		return false
	}
	b.trace.FindUses()
	isTolerance := func(factor *flow.Value) bool {
		if factor.Op == flow.Sub && factor.Args[0].Constant() {
			factor = factor.Args[1].Bare()
		}
		return factor.Op == flow.Param && factor.Params&amount.Params == 0 && factor.Uses&(flow.Compared|flow.Paid|flow.Stored) == 0
	}
	least := limit.Value.Bare()
	return least.Op == flow.Div && market.HasFactor(least.Args[0], isTolerance)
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
		return v.Constant() || !market.MadeOf(b.contract, v, market.IsPickedByBit)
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
