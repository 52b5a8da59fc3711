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
		if found == quoteBound && b.isRateOfAmount(candidate, trade) {
			found = otherBound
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
