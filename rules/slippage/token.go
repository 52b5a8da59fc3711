package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// isToken reports whether the contract has a token's transfer, or is built on a token whose source is missing.
func isToken(c *analysis.Contract) bool {
	return slices.ContainsFunc(c.Exposed(), isTransfer) || slices.ContainsFunc(c.Resolved.Lineage().Missing, tokenBases.In)
}

var tokenBases = market.TermsOf("erc bep")

func isTransfer(function *resolve.Function) bool { return function.Decl.Name == "transfer" }

// transferHooks are the internal functions through which a token's base, if its source is missing, runs every transfer.
var transferHooks = []string{"_transfer", "_update", "_beforeTokenTransfer", "_afterTokenTransfer"}

func isTransferHook(function *resolve.Function) bool {
	return function.Implemented() && slices.Contains(transferHooks, function.Decl.Name)
}

func movesTokens(function *resolve.Function) bool {
	return isTransfer(function) || function.Decl.Name == "transferFrom"
}

// callsInTransfers lists the calls that a token's transfers make, or its hooks if the base that has the transfers is missing.
func callsInTransfers(c *analysis.Contract) (calls []*flow.Event) {
	if !isToken(c) {
		return nil
	}
	transfers := filter.Where(c.Exposed(), movesTokens)
	if len(transfers) == 0 {
		transfers = filter.Where(c.Resolved.Own(), isTransferHook)
	}
	for _, transfer := range transfers {
		events := c.Trace(transfer).Events
		c.Spend(len(events))
		for _, call := range events {
			if call.Kind == flow.Call && !call.Reverts && call.Method != "" && !analysis.OnlyReads(call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// placeInToken reports whether a token's ordinary transfer makes the same call, and whether this one is made in a transfer.
// It is if it runs through a transfer's hook, or through the helper to which the token's own transfer hands all its work.
func (s slicer) placeInToken(call *flow.Event) (isShared, inTransfer bool) {
	if !isToken(s.Contract) {
		return false, false
	}
	isTransferStep := func(f *resolve.Function) bool {
		return movesTokens(f) || isTransferHook(f)
	}
	if runsThrough(call.Frame, isTransferStep) {
		return true, true
	}
	events := callsInTransfers(s.Contract)
	at := slices.IndexFunc(events, func(other *flow.Event) bool {
		return market.SameCode(other.Where, call.Where)
	})
	if at < 0 {
		return false, false
	}
	helper := events[at].Frame
	for helper.Depth > 1 {
		helper = helper.Caller.Frame
	}
	return true, takesTwoAccounts(helper.Function) && runsThrough(call.Frame, func(f *resolve.Function) bool { return f == helper.Function })
}

func runsThrough(frame *flow.Frame, matches func(*resolve.Function) bool) bool {
	for ; frame != nil; frame = frame.Caller.Frame {
		if matches(frame.Function) {
			return true
		}
	}
	return false
}

func takesTwoAccounts(function *resolve.Function) bool {
	params := function.Params()
	return len(params) > 2 && params[0].IsAddress() && params[1].IsAddress()
}

// isOwnAddress matches the contract's address, a variable that was given it, and a path that holds either.
func (s slicer) isOwnAddress(token *flow.Value) bool {
	isThis := func(v *flow.Value) bool { return v.Origin&flow.FromThis != 0 }
	return isThis(token) || market.MadeOf(s.Contract, token, func(v *flow.Value) bool {
		if v.Slot == nil || v.Slot.Declared == nil || v.KeyedByAccount() {
			return false
		}
		return s.Contract.StorageOf(v.Slot).Holds&flow.FromThis != 0 || slices.ContainsFunc(s.Contract.InitialValues(v.Slot), isThis)
	})
}

// sellsItself reports whether a swap, at or before a call, starts from the contract's own token.
func (s slicer) sellsItself(call *flow.Event) bool {
	s.Contract.Spend(int(call.Index) / 4)
	return slices.ContainsFunc(s.Trace.Events[:call.Index+1], func(swap *flow.Event) bool {
		if swap.Kind != flow.Call || swap.Known.Effect != protocol.Swaps || swap != call && !swap.Precedes(call) {
			return false
		}
		tokens := market.Trade{Call: swap}.Tokens()
		return len(tokens) > 0 && s.isOwnAddress(s.firstStep(tokens[0]))
	})
}

// firstStep gives the token that was put in a path first, in memory or in storage.
func (s slicer) firstStep(path *flow.Value) *flow.Value {
	stored := path.Bare()
	if stored.Op != flow.Load || stored.Type.Kind != resolve.Array {
		return firstAssigned(path)
	}
	values := slices.Clone(s.Contract.InitialValues(stored.Slot))
	for write := range s.Contract.Writes(stored.Slot) {
		values = append(values, write.Event.Value)
	}
	for _, v := range values {
		if step := firstAssigned(v); step.Type.IsAddress() || step.Op == flow.Result {
			return step
		}
	}
	return path
}

func firstAssigned(list *flow.Value) *flow.Value {
	first := firstEncoded(list)
	for list = list.Bare(); list.Op == flow.Update; list = list.Args[0].Bare() {
		first = list.Args[1]
	}
	return first
}

var ordersOfTokens analysis.Summary[[]market.ClientCall]

// isOrderedByTransfer reports whether the transfer of a token of the project calls the entry point.
func (s slicer) isOrderedByTransfer() bool {
	return len(market.CallsByClients(s.Contract, s.Trace.Entry, &ordersOfTokens, ordersInTransfer)) > 0
}

func ordersInTransfer(c *analysis.Contract) (calls []market.ClientCall) {
	for _, call := range callsInTransfers(c) {
		calls = append(calls, market.ClientCallOf(call))
	}
	return calls
}
