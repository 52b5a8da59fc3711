package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// trade is a call that deals with a pool, itself or through another contract, with the strongest of its limits.
type trade struct {
	call   *flow.Event
	kind   market.TradeKind
	bound  bound
	limit  market.Limit
	remote *remoteTrade
	// byName is set where only the name of a parameter says that the call trades.
	byName bool
}

// trades lists those of the trace whose limit can be told.
func (b bounder) trades() (found []trade) {
	b.contract.Spend(len(b.trace.Events))
	for _, call := range b.trace.Events {
		if call.Kind != flow.Call || call.Reverts || call.Replayed || analysis.OnlyReads(call) {
			continue
		}
		direct, ok := market.TradeOf(call)
		if ok && isFlashSwap(direct) {
			continue
		}
		if ok && len(direct.Limits) > 0 {
			bound, limit := b.strongest(direct)
			found = append(found, trade{call: call, kind: direct.Kind, bound: bound, limit: limit, byName: !direct.WellKnown})
			continue
		}
		found = append(found, b.tradesInCallback(call)...)
		if b.addsWithoutLimit(call) {
			found = append(found, trade{call: call, kind: market.AddBothSides})
			continue
		}
		for _, remote := range tradesBehind(b.contract, call) {
			indirect := trade{call: call, kind: remote.kind, bound: remote.bound, remote: &remote, byName: remote.byName}
			if remote.bound == callerBound && remote.parameter >= 0 {
				indirect.limit = market.Limit{Value: call.Arguments[remote.parameter]}
				indirect.bound = b.boundOf(indirect.limit)
			}
			found = append(found, indirect)
		}
	}
	return found
}

// isFlashSwap matches a pair's swap that is given data. It only lends the output, and its callback settles what is paid for it.
func isFlashSwap(swap market.Trade) bool {
	if swap.Kind != market.PairSwap {
		return false
	}
	data := swap.Call.Argument(protocol.Data).Bare()
	return data.Op == flow.Encode && data.Influence&flow.FromCaller != 0
}

// addsWithoutLimit matches liquidity that is given to a pool itself, which takes no limit, and for which the caller gives none.
func (b bounder) addsWithoutLimit(call *flow.Event) bool {
	// Whoever reads a pair's reserves first works out the ratio, as a router does.
	isBlind := market.IsPairMint(call) && !market.ReadsMovable(b.contract, b.trace)
	isRebalance := market.OpensPosition(call) && b.prices().Moves(call.Arguments[3]) && !market.TakesPayment(b.contract, b.trace)
	return (isBlind || isRebalance) && len(market.CallersLimits(b.contract, b.trace)) == 0
}

// slicer cuts the sequences of one trace, one for each trade.
type slicer struct {
	*segment.Pass
	bounder
}

func slice(p *segment.Pass) {
	if p.Trace.Entry.ReadOnly() || !market.IsTransaction(p.Trace) {
		return
	}
	s := slicer{p, bounder{p.Contract, p.Trace}}
	trades := s.trades()
	for _, found := range trades {
		if found.bound > quoteBound && !s.mayBeOutsidersLimit(found) {
			continue
		}
		s.BeginAnyCaller()
		facts := s.protections(found.call, found.limit)
		if found.kind == market.PoolSwap {
			facts.AddIf(slices.ContainsFunc(s.Contract.Exposed(), s.undoesSwap), simulated)
			facts.AddIf(slices.ContainsFunc(s.Contract.Exposed(), s.limitsSwap), resultHeld)
		}
		if found.bound > quoteBound {
			facts = facts.Without(segment.FactsOf(laterBound, takesLimit)) // the trade's own limit says as much
		}
		funds := s.funds(found.call)
		if facts.Empty() && s.Access(found.call).Has(segment.OpenToUsers) {
			facts = s.surroundings(found, funds)
		}
		protections := facts
		isOpenTrade := found.bound <= quoteBound && protections.Empty() && s.Access(found.call).Has(segment.OpenToUsers)
		facts.AddIf(isOpenTrade && !funds.Has(sameAsFees) && s.isOrderedByTransfer(), orderedByToken)
		facts.AddIf(found.bound <= quoteBound && protections.Empty(), unbounded)
		facts.Add(boundFacts[found.bound])
		facts.AddIf(found.remote != nil && !found.remote.inCallback, inCallee)
		facts.AddIf(found.byName, byName)
		if found.byName && found.remote == nil {
			facts.AddIf(slices.Contains(oraclePriced.Of(s.Contract, found.call, asksOnlyOracle), true), atOraclePrice)
		}
		facts.AddIf(found.limit.Greatest, exactOutput)
		facts = facts.With(market.Access(s.Pass, found.call)).With(funds)
		facts.AddIf(found.bound == callerBound && s.tradesHeldFunds(found.call, facts) && protections.Empty(), outsidersLimit)
		s.PushSink(tradeWords[found.kind], facts, found.call.Where)
		s.Finish(found.call.Where, func(e *segment.Explanation) { explain(e, found, firstAlike(trades, found)) })
	}
}

// firstAlike gives the first trade of which found is another spelling, in a later branch of the same function.
func firstAlike(trades []trade, found trade) trade {
	for _, other := range trades {
		isAlike := other.kind == found.kind && other.bound == found.bound && other.remote == nil
		if isAlike && other.call.Frame == found.call.Frame && !analysis.Together(other.call, found.call) {
			return other
		}
		if other.call == found.call {
			break
		}
	}
	return found
}

// mayBeOutsidersLimit reports whether a limit that is there may still be worthless, since anyone can call and pick it.
func (s slicer) mayBeOutsidersLimit(found trade) bool {
	return found.kind != market.OtherTrade && s.Trace.Entry.Exposed() && s.Access(found.call).Has(segment.OpenToUsers)
}

// undoesSwap matches a swap's callback that never returns.
func (s slicer) undoesSwap(function *resolve.Function) bool {
	completes := func(event *flow.Event) bool { return !event.Reverts }
	return analysis.CallbackOf(function) == analysis.SwapCallback && !slices.ContainsFunc(s.Contract.Trace(function).Events, completes)
}

// limitsSwap matches a swap's callback that holds what is owed or received to a limit in its data.
func (s slicer) limitsSwap(function *resolve.Function) bool {
	const deltas = 0b11 // the first two parameters
	isLimit := func(test market.Comparison) bool {
		isOfArguments := test.X.Origin == flow.FromParam && test.Y.Origin == flow.FromParam
		return test.Event.Kind == flow.Check && isOfArguments && (test.X.Params&deltas == 0) != (test.Y.Params&deltas == 0)
	}
	return analysis.CallbackOf(function) == analysis.SwapCallback &&
		slices.ContainsFunc(market.Comparisons(s.Contract, s.Contract.Trace(function)), isLimit)
}
