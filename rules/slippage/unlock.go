package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const unlockCallback = "unlockCallback"

// tradesInCallback lists the unbounded swaps that a contract makes once it has asked Uniswap V4's manager to call it back.
// Only the manager can call the callback, so who can set them off shows only where it is asked.
func (b bounder) tradesInCallback(call *flow.Event) (found []trade) {
	isUnlock := call.Method == "unlock" && len(call.Arguments) == 1
	if !isUnlock || b.trace.Entry.Decl.Name == unlockCallback {
		return nil
	}
	at := slices.IndexFunc(b.contract.Exposed(), func(function *resolve.Function) bool { return function.Decl.Name == unlockCallback })
	if at < 0 {
		return nil
	}
	callback := bounder{b.contract, b.contract.Trace(b.contract.Exposed()[at])}
	for _, inner := range callback.trades() {
		where := segment.InOwnCode(inner.call.Where)
		if inner.kind != market.PoolSwap || inner.bound > quoteBound || where.Frame == nil || !selects(call.Arguments[0], inner.call) {
			continue
		}
		if callback.protections(inner.call, inner.limit).Empty() {
			remote := &remoteTrade{place: segment.PlaceOf(where), inCallback: true}
			found = append(found, trade{call: call, kind: inner.kind, bound: inner.bound, remote: remote})
		}
	}
	return found
}

// selects reports whether data may lead to a swap of the callback. One that serves several actions tests a number at the data's start.
func selects(data *flow.Value, swap *flow.Event) bool {
	for given := range swap.Given.Recent {
		if given.Cond.Op != flow.Equal || given.Cond.Origin != flow.FromParam || given.Joined {
			continue
		}
		action := given.Cond.Args[1].Bare()
		if !action.Constant() {
			continue
		}
		if first := firstEncoded(data); !first.Constant() || (first.Key == action.Key) != given.Holds {
			return false
		}
	}
	return true
}

// firstEncoded gives the first plain value in `abi.encode(...)`.
func firstEncoded(data *flow.Value) *flow.Value {
	for data = data.Bare(); (data.Op == flow.Encode || data.Op == flow.Struct) && len(data.Args) > 0; {
		data = data.Args[0].Bare()
	}
	return data
}
