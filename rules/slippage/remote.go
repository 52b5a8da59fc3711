package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// remoteTrade is a trade with no bound of its own that is made during a call, most often by another contract of the project.
type remoteTrade struct {
	kind  market.TradeKind
	bound bound
	// parameter is the position of the argument that gives the limit, if bound is callerBound.
	parameter int
	place     segment.Place
	// inCallback marks a trade that the contract makes itself, when the other one calls it back.
	inCallback bool
	byName     bool
}

var remoteTrades analysis.Summary[[]remoteTrade]

// trading marks a method that is worth following into its contract, since it may trade.
var trading = market.TermsOf(`swap exchange trade sell buy buyback convert zap liquidity liquidate
	harvest compound reinvest rebalance earn invest stake unstake deposit withdraw redeem`)

// tradesBehind lists the trades that a call makes in other contracts.
func tradesBehind(c *analysis.Contract, call *flow.Event) (trades []remoteTrade) {
	mayTrade := call.Known == protocol.Unknown || call.Known.Trades()
	if !mayTrade || !trading.In(call.Method) {
		return nil
	}
	for _, answer := range remoteTrades.Of(c, call, tradesForPrivileged) {
		trades = append(trades, answer...)
	}
	return trades
}

// tradesForPrivileged leaves out what anyone can set off, which is reported in the callee itself.
func tradesForPrivileged(c *analysis.Contract, trace *flow.Trace) (trades []remoteTrade) {
	const most = 4
	b := bounder{c, trace}
	for _, found := range b.trades() {
		where := segment.InOwnCode(found.call.Where)
		isParameter := found.bound == callerBound && found.limit.Value.Bare().Op == flow.Param && !found.limit.Greatest
		isBounded := found.bound > quoteBound && !isParameter
		if isBounded || found.kind == market.RemoveBothSides || where.Frame == nil || len(trades) == most {
			continue
		}
		if !c.AuthorityAt(trace, found.call.Given).Privileged() || !b.protections(found.call, found.limit).Empty() {
			continue
		}
		remote := remoteTrade{kind: found.kind, bound: found.bound, place: segment.PlaceOf(where), byName: found.byName}
		if found.remote != nil {
			remote.place = found.remote.place
		}
		if isParameter {
			remote.parameter = parameterIndex(trace, found.limit.Value)
		}
		trades = append(trades, remote)
	}
	return trades
}

func parameterIndex(trace *flow.Trace, parameter *flow.Value) int {
	name := parameter.Bare().Name
	return slices.IndexFunc(trace.Entry.Decl.Params, func(declared *solparser.Variable) bool { return declared.Name == name })
}

var oraclePriced analysis.Summary[bool]

// asksOnlyOracle reports whether a function reads a steady price, and neither reads nor trades with a pool.
func asksOnlyOracle(c *analysis.Contract, trace *flow.Trace) bool {
	prices := market.PricesOf(c, trace)
	isPoolTrade := func(call *flow.Event) bool { return call.Known.Trades() }
	return !market.ReadsMovable(c, trace) && slices.ContainsFunc(trace.Values, prices.Steady) && !slices.ContainsFunc(trace.Events, isPoolTrade)
}
