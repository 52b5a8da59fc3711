package market

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// balanceReading gives a reading for a balance that goes into a ratio and may be a pool's.
func balanceReading(c *analysis.Contract, trace *flow.Trace, balance *flow.Value) []Reading {
	holder := analysis.BalanceHolder(balance)
	if holder == nil || holder.IsThis() || holder.IsCaller() {
		return nil
	}
	trace.FindUses()
	switch {
	case balance.Uses&flow.Divided == 0 && !isGivenAsReserve(c, trace, balance):
		return nil
	case isPool(c, trace, balance.Event.Target):
		return nil // someone's share of a pool
	case isPool(c, trace, holder):
		return []Reading{{Source: PoolBalance, Value: balance}}
	case holder.Origin&flow.FromCaller != 0:
		return nil
	case isTokenItself(trace, holder), inRatioOfBalances(c, trace, balance) && isFixedHolder(c, holder):
		return []Reading{{Source: HolderBalance, Value: balance}}
	}
	return nil
}

// isFixedHolder matches an account that no user chooses. One in a record that is not seen to be written may be any user.
func isFixedHolder(c *analysis.Contract, holder *flow.Value) bool {
	isUnexplained := func(v *flow.Value) bool { return IsRecord(v) && !c.IsWritten(v.Slot) }
	return c.ControlOf(holder)&analysis.ByUser == 0 && !MadeOf(c, holder, isUnexplained)
}

// isGivenAsReserve matches a balance in a router's `quote(amount, reserveIn, reserveOut)`, which makes the ratio itself.
func isGivenAsReserve(c *analysis.Contract, trace *flow.Trace, balance *flow.Value) bool {
	const arguments = 3
	isBalance := func(v *flow.Value) bool { return v.Key == balance.Key }
	c.Spend(len(trace.Events) / 4)
	return slices.ContainsFunc(trace.Events, func(call *flow.Event) bool {
		return call.Method == "quote" && len(call.Arguments) == arguments && slices.ContainsFunc(call.Arguments[1:], isBalance)
	})
}

var poolWords = TermsOf("pair lp pairaddr pairaddress lptoken lpaddr lpaddress amm uniswap pancake pancakeswap")

// isPool goes by how an address is got or used, and failing that by what it is called.
func isPool(c *analysis.Contract, trace *flow.Trace, address *flow.Value) bool {
	bare := address.Bare()
	switch {
	case bare.Op == flow.Result && (bare.Event.Known.Answer == protocol.PoolAddress || poolWords.In(bare.Event.Method)):
		return true
	case bare.Slot != nil && poolWords.In(bare.Slot.Name), poolWords.In(bare.Name), poolWords.In(bare.Type.Name):
		return true
	}
	c.Spend(len(trace.Events))
	return slices.ContainsFunc(trace.Events, func(call *flow.Event) bool {
		answer := call.Known.Answer
		asksPool := answer == protocol.PoolToken || answer == protocol.Reserves || answer == protocol.SpotPrice
		return asksPool && call.Kind == flow.Call && call.Target.Key == address.Key
	})
}

// isTokenItself reports whether the trace asks an account for its supply, as it does to value a pool's own token.
func isTokenItself(trace *flow.Trace, account *flow.Value) bool {
	return slices.ContainsFunc(trace.Events, func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Known.Answer == protocol.Supply && call.Target.Key == account.Key
	})
}

// inRatioOfBalances reports whether a balance divides, or is divided by, the same account's balance of another token,
// or whether both are shared out over a token's supply, as in the price of a pool's token.
func inRatioOfBalances(c *analysis.Contract, trace *flow.Trace, balance *flow.Value) bool {
	holder := analysis.BalanceHolder(balance)
	isSame := func(v *flow.Value) bool { return v.Key == balance.Key }
	isOther := func(v *flow.Value) bool {
		other := analysis.BalanceHolder(v)
		return other != nil && other.Key == holder.Key && !isSame(v) || isEntryOf(v, holder)
	}
	divisions := OperationsOf(c, trace).Divisions
	c.Spend(len(divisions))
	return slices.ContainsFunc(divisions, func(v *flow.Value) bool {
		if v.Origin&flow.FromResult == 0 || v.Args[0].Constant() || v.Reads&balance.Reads != balance.Reads {
			return false
		}
		x, y := v.Args[0], v.Args[1]
		if isSupply(y.Bare()) {
			return MadeOf(c, x, isSame) && MadeOf(c, x, isOther)
		}
		return MadeOf(c, x, isSame) && MadeOf(c, y, isOther) || MadeOf(c, y, isSame) && MadeOf(c, x, isOther)
	})
}

// isEntryOf reports whether v is what the contract's own books hold for an account, as a token's do for its pool.
func isEntryOf(v, account *flow.Value) bool {
	return v.Op == flow.Load && len(v.Args) == 1 && v.Args[0].Key == account.Key
}

// ratioReadings finds the prices that no one call gives: those that a division makes of the contract's own books or holdings.
func ratioReadings(c *analysis.Contract, trace *flow.Trace) (readings []Reading) {
	for _, v := range OperationsOf(c, trace).Divisions {
		if v.Args[0].Constant() {
			continue
		}
		switch divisor := v.Args[1].Bare(); {
		case isHolding(divisor):
			isOtherHolding := func(factor *flow.Value) bool {
				return isHolding(factor) && unadjusted(factor).Key != unadjusted(divisor).Key
			}
			if HasFactor(v.Args[0], isOtherHolding) {
				readings = append(readings, Reading{Source: OwnHoldings, Value: v})
			}
		case pricesOwnToken(c, trace, v):
			readings = append(readings, Reading{Source: OwnHoldings, Value: v})
		case isSupply(divisor):
			pool := divisor.Event.Target
			isPooled := func(part *flow.Value) bool { return isEntryOf(part, pool) }
			if MadeOf(c, v.Args[0], isPooled) && isPool(c, trace, pool) {
				readings = append(readings, Reading{Source: PoolBalance, Value: v})
			}
			isAssets := func(factor *flow.Value) bool {
				return factor.Op == flow.Result && factor.Event.Method == "totalAssets" && factor.Event.Target.Key == pool.Key
			}
			if HasFactor(v.Args[0], isAssets) {
				readings = append(readings, Reading{Source: SharePrice, Value: v})
			}
		}
	}
	return readings
}

// pricesOwnToken matches a token's balance of another asset over what it holds of itself, or a stored price that is this balance
// over the tokens that it does not hold. Over the whole supply it is the price of a share, which buying and selling leave alone.
func pricesOwnToken(c *analysis.Contract, trace *flow.Trace, ratio *flow.Value) bool {
	reserve, divisor := ratio.Args[0], ratio.Args[1].Bare()
	if divisor.Origin&flow.FromState == 0 || divisor.Influence&flow.FromThis == 0 || reserve.Origin&flow.FromResult == 0 {
		return false
	}
	isOwnEntry := func(v *flow.Value) bool { return v.Op == flow.Load && len(v.Args) == 1 && v.Args[0].IsThis() }
	if isOwnEntry(divisor) {
		return HasFactor(reserve, isHolding)
	}
	trace.FindUses()
	isStoredPrice := ratio.Uses&flow.Stored != 0 && ratio.Uses&flow.Paid == 0 && reserve.Origin&flow.FromInput == 0
	leavesOutOwn := func(v *flow.Value) bool { return v.Op == flow.Sub && isOwnEntry(v.Args[1].Bare()) }
	return isStoredPrice && MadeOf(c, divisor, leavesOutOwn) && MadeOfOwnBalance(c, reserve)
}

// isHolding matches the contract's own balance, perhaps adjusted.
func isHolding(v *flow.Value) bool { return analysis.IsOwnBalance(unadjusted(v)) }

// unadjusted gives an amount as it was before something was set aside from it, or a constant was added to keep it from zero.
// What a balance has gained is not an adjusted balance.
func unadjusted(v *flow.Value) *flow.Value {
	for v = v.Bare(); v.Op == flow.Sub && !IsGain(v) || v.Op == flow.Add && v.Args[1].Constant(); {
		v = v.Args[0].Bare()
	}
	return v
}

func isSupply(v *flow.Value) bool {
	return v.Op == flow.Result && v.Event.Known.Answer == protocol.Supply
}

// mostFactors is how deep a product is taken apart.
const mostFactors = 4

// HasFactor reports whether v, or a factor of it, matches.
func HasFactor(v *flow.Value, matches func(*flow.Value) bool) bool {
	return hasFactor(v, matches, mostFactors)
}

func hasFactor(v *flow.Value, matches func(*flow.Value) bool, depth int) bool {
	v = v.Bare()
	if v.Op == flow.Mul && depth > 0 {
		return hasFactor(v.Args[0], matches, depth-1) || hasFactor(v.Args[1], matches, depth-1)
	}
	return matches(v)
}
