package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// isCallersPayment matches paying an account what the caller pays in with the same call, or a part of it.
// In a loop one payment could be spent many times.
func (w *window) isCallersPayment(payout change) bool {
	switch {
	case payout.home != inHoldings || payout.amount == nil || payout.isOneNFT || payout.event.Region.Loop != nil:
		return false
	case !payout.isToken():
		return callsPayee(payout.event) && (isPartOf(payout.amount, isSentEther) || isCoveredBySentEther(payout))
	}
	isPulledIn := func(amount *flow.Value) bool {
		pullsIt := func(in change) bool {
			return in.takesIn(amount) && in.overlaps(payout.state) && pullsFunds(in.event) && in.event.Argument(protocol.Payer).IsCaller()
		}
		return slices.ContainsFunc(w.made, pullsIt) || slices.ContainsFunc(w.pending, pullsIt)
	}
	isWrapped := func(wrap change) bool {
		return wrap.wrapsEther() && isSentEther(wrap.amount) && wrap.event.Target.Bare().Key == payout.contract.Bare().Key
	}
	if isPartOf(payout.amount, isSentEther) && (slices.ContainsFunc(w.made, isWrapped) || slices.ContainsFunc(w.pending, isWrapped)) {
		return true
	}
	return w.foreign && isPartOf(payout.amount, isPulledIn)
}

// wrapsEther matches WETH's deposit, after which the contract holds as much as before.
func (c change) wrapsEther() bool {
	return c.paysFromHoldings() && !c.isToken() && c.event.Method == "deposit" && len(c.event.Arguments) == 0
}

func isSentEther(v *flow.Value) bool { return v.Bare().Op == flow.MsgValue }

// isPartOf matches an amount that isWhole accepts, what is left of it, and a share of it such as a fee.
func isPartOf(amount *flow.Value, isWhole func(*flow.Value) bool) bool {
	for amount = amount.Bare(); !isWhole(amount); {
		switch {
		case amount.Op == flow.Sub:
			amount = amount.Args[0].Bare()
		case amount.Op == flow.Div && amount.Args[1].Bare().Op == flow.Number:
			product, divisor := amount.Args[0].Bare(), amount.Args[1].Bare()
			if amount = product; product.Op == flow.Mul {
				rate := product.Args[1].Bare()
				if rate.Op != flow.Number || rate.Number > divisor.Number {
					return false
				}
				amount = product.Args[0].Bare()
			}
		default:
			return false
		}
	}
	return true
}

// isCoveredBySentEther matches a payment of an amount that msg.value was required to reach.
func isCoveredBySentEther(payout change) bool {
	covers := func(sent, amount *flow.Value) bool {
		return isSentEther(sent) && amount.Bare().Key == payout.amount.Bare().Key
	}
	for assumption := range payout.event.Given.Recent {
		switch cond := assumption.Cond; {
		case cond.Op == flow.Equal && assumption.Holds && (covers(cond.Args[0], cond.Args[1]) || covers(cond.Args[1], cond.Args[0])):
			return true
		case cond.Op == flow.Less && !assumption.Holds && covers(cond.Args[0], cond.Args[1]):
			return true
		}
	}
	return false
}
