package pricemanipulation

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// backing are the facts that tie a reading to something that an attacker cannot move for free.
var backing = segment.FactsOf(
	market.Anchored, inBand, onlyProduct, clamped, isTraded, vaultIsUsed, inKind, repaysPool, asLiquidity, onlyCallersFunds,
)

func (s *slicer) readingFacts(reading market.Reading, shape market.Shape) (facts segment.Facts) {
	facts.AddIf(shape&market.Scales != 0, scales)
	facts.AddIf(shape&market.OnlyProduct != 0, onlyProduct)
	facts.AddIf(shape&market.Clamped != 0, clamped)
	facts.AddIf(shape&market.Capped != 0, capped)
	facts.AddIf(shape&market.AsLiquidity != 0, asLiquidity)
	facts.AddIf(s.prices.Anchored() || reading.Remote != nil && reading.Remote.Anchored, market.Anchored)
	switch reading.Source {
	case market.SharePrice:
		facts.AddIf(s.usesVault(reading.Asked()), vaultIsUsed)
	case market.HolderBalance:
		facts.AddIf(reading.Remote == nil && s.commands(analysis.BalanceHolder(reading.Value)), vaultIsUsed)
	}
	facts.AddIf(s.isHeldInBand(reading), inBand)
	facts.AddIf(s.movesBothTokens(reading), inKind)
	for _, limit := range market.CallersLimits(s.Contract, s.Trace) {
		facts.AddIf(s.prices.Has(limit.X, reading), callerLimits)
	}
	return facts
}

// isHeldInBand reports whether the price alone is checked twice against settings or numbers, as for a floor and a ceiling,
// or its distance from a setting is checked once.
// The checks in pure maths are there for overflow.
func (s *slicer) isHeldInBand(reading market.Reading) bool {
	s.Contract.Spend(len(s.Trace.Events))
	var limits []uint64
	for _, comparison := range market.Comparisons(s.Contract, s.Trace) {
		check := comparison.Event
		if check.Kind != flow.Check || check.Frame.Function.Decl.Mutability == solparser.Pure {
			continue
		}
		for _, sides := range comparison.Sides() {
			price, limit := sides[0], sides[1]
			isSetting := limit.Influence&^(flow.FromState|flow.FromImmutable) == 0 && !limit.Is(0)
			isNew := isSetting && s.prices.Has(price, reading) && !slices.Contains(limits, limit.Key)
			if isNew && !market.MadeOf(s.Contract, price, market.IsUsersAmount) {
				limits = append(limits, limit.Key)
				if limit == comparison.Greater() && market.MadeOf(s.Contract, price, s.isGapFromSetting) {
					return true
				}
			}
		}
	}
	return len(limits) > 1
}

// isGapFromSetting matches the difference between a price and a stored one that no outsider can change.
func (s *slicer) isGapFromSetting(v *flow.Value) bool {
	isSetting := func(side *flow.Value) bool {
		side = side.Bare()
		return side.Op == flow.Immutable || side.Op == flow.Load && side.Stored == nil && !s.Contract.Open(side.Slot)
	}
	return v.Op == flow.Sub && slices.ContainsFunc(v.Args, s.priced) && slices.ContainsFunc(v.Args, isSetting)
}

// movesBothTokens reports whether the reading sets how much of two tokens is taken, as in a deposit in proportion,
// or how much a position in a pool pays out of both.
func (s *slicer) movesBothTokens(reading market.Reading) bool {
	var first *flow.Value
	removesBoth := func(trade market.Trade) bool { return trade.Kind == market.RemoveBothSides }
	leavesPool := reading.Source == market.PoolPrice || s.burnsPoolTokens(reading) || slices.ContainsFunc(s.trades, removesBoth)
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		counts := transfer.Pulls() || transfer.PaysOut() && transfer.Token != nil && leavesPool
		if !counts || !s.prices.Has(transfer.Amount, reading) {
			continue
		}
		if first = cmp.Or(first, transfer.Token); first.Key != transfer.Token.Key {
			return true
		}
	}
	return false
}

// burnsPoolTokens reports whether the trace takes liquidity out of the pair whose reserves it reads.
func (s *slicer) burnsPoolTokens(reading market.Reading) bool {
	pair := reading.Asked()
	return reading.Source == market.Reserves && pair != nil && slices.ContainsFunc(s.Trace.Events, func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Method == "burn" && call.Target.Key == pair.Key
	})
}

// usesVault reports whether the trace deals with a vault or counts its own shares in it.
func (s *slicer) usesVault(vault *flow.Value) bool {
	return slices.ContainsFunc(s.Trace.Events, func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Target.Key == vault.Key && (!analysis.OnlyReads(call) || analysis.IsOwnBalance(call.Result))
	})
}

// commands reports whether the trace calls a method of holder that changes state and belongs to no token or pool,
// as a vault does with its controller.
func (s *slicer) commands(holder *flow.Value) bool {
	return slices.ContainsFunc(s.Trace.Events, func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Target.Key == holder.Key && call.Known == protocol.Unknown && !analysis.OnlyReads(call)
	})
}
