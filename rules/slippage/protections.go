package slippage

import (
	"cmp"
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// protections says what, beside its own limit, bounds the result of a call.
func (b bounder) protections(call *flow.Event, limit market.Limit) (facts segment.Facts) {
	b.contract.Spend(4 * len(b.trace.Events))
	trade, isTrade := market.TradeOf(call)
	isSwap := isTrade && trade.Kind == market.Swap && trade.WellKnown
	hasLeastOutput := isSwap && limit.Value != nil && !limit.Greatest
	prices := b.prices()
	for _, comparison := range market.Comparisons(b.contract, b.trace) {
		if !mayBoundTrade(comparison, limit) {
			continue
		}
		// A ceiling on the output does not keep it from being too small.
		isCap := hasLeastOutput && isOutputOf(comparison.Lesser(), call)
		facts = facts.With(b.comparisonFacts(comparison, call, limit, isCap))
	}
	facts.AddIf(hasLeastOutput && b.owesOutput(call), resultHeld)
	for _, sides := range market.UnseenComparisons(b.contract, b.trace) {
		facts.AddIf(!sides[1].Constant() && b.holdsResult(sides[0], sides[1], call), resultHeld)
	}
	for _, checked := range market.CallersLimits(b.contract, b.trace) {
		facts.AddIf(call.Precedes(checked.Event), callerChecks)
	}
	for _, later := range b.trace.Events[call.Index+1:] {
		if (later.Kind == flow.Call || later.Kind == flow.Missing) && call.Precedes(later) {
			facts = facts.With(b.laterFacts(later, call))
		}
	}
	facts.AddIf(isTrade && trade.Kind == market.AddBothSides && b.followsLimitedSwap(call), earlierBound)
	facts.AddIf(b.demandsExactOutcome(call), callerChecks)
	facts.AddIf(b.handsNumberToMissingCode(call), limitUnseen)
	facts.AddIf(b.demandsExactState(call), quoteHeld)
	facts.AddIf(addsOneToken(call), oneToken)
	facts.AddIf(b.takesLeastOutput(), takesLimit)
	facts.AddIf(prices.Anchored(), market.Anchored)
	return facts
}

// fromOutside marks what a trade's outcome or a price can be made of.
const fromOutside = flow.FromResult | flow.FromBalance | flow.FromUnknown

// mayBoundTrade leaves out the many comparisons that involve neither another contract nor the trade's limit.
func mayBoundTrade(comparison market.Comparison, limit market.Limit) bool {
	x, y := comparison.X, comparison.Y
	return (x.Influence|y.Influence)&fromOutside != 0 || limit.Value != nil && (x.Key == limit.Value.Key || y.Key == limit.Value.Key)
}

func (b bounder) comparisonFacts(comparison market.Comparison, call *flow.Event, limit market.Limit, isCap bool) (facts segment.Facts) {
	test, prices := comparison.Event, b.prices()
	for _, sides := range comparison.Sides() {
		value, other := sides[0], sides[1]
		if other.Is(0) || other.Is(1) || testsOverflow(value.Bare(), other.Bare()) {
			continue
		}
		testsQuote := test.Precedes(call) && prices.Moves(value) && !prices.Moves(other) && !other.Bare().IsBalance()
		if test.Kind != flow.Check {
			// A branch that skips the trade is as good as a check, if a steady price or the amount itself says what is fair.
			if testsQuote && call.Index < test.Reach() {
				facts.AddIf(prices.Steady(value) || prices.Steady(other) || b.isShareOfAmount(other, call), quoteHeld)
			}
			continue
		}
		facts.AddIf(testsQuote && !b.limitsOrderSize(value, other), quoteHeld)
		isCapped := isCap && comparison.Lesser() == value
		facts.AddIf(call.Precedes(test) && !isCapped && b.holdsResult(value, other, call), resultHeld)
		isPrice := other.Origin&(flow.FromResult|flow.FromState) != 0 && !prices.Moves(other)
		facts.AddIf(limit.Value != nil && limit.Value.Origin == flow.FromParam && value.Key == limit.Value.Key && isPrice, limitHeld)
	}
	return facts
}

// isShareOfAmount matches a fraction of the amount that a call trades, which is a fair limit between two coins of one peg.
func (b bounder) isShareOfAmount(limit *flow.Value, call *flow.Event) bool {
	amount := market.Trade{Call: call}.Amount()
	limit = limit.Bare()
	return amount != nil && limit.Op == flow.Div && market.HasFactor(limit.Args[0], func(v *flow.Value) bool { return v.Key == amount.Key })
}

// isOutputOf matches what a router's swap returns, what a balance has gained since, or a total that either is added to.
func isOutputOf(v *flow.Value, swap *flow.Event) bool {
	isTerm := func(term *flow.Value) bool { return isOutputAlone(term, swap) }
	v = lastStored(v)
	return isTerm(v) || v.Op == flow.Add && slices.ContainsFunc(v.Args, isTerm)
}

func isOutputAlone(v *flow.Value, swap *flow.Event) bool {
	if v = lastStored(v); v.Op == flow.Part {
		v = v.Args[0].Bare()
	}
	return v == swap.Result || market.IsGain(v) && !v.Args[0].Bare().ReadBefore(swap)
}

// owesOutput matches an output that must equal an amount which was settled before the swap, or from which such an amount is taken
// with a test for underflow, as a debt or a price is.
func (b bounder) owesOutput(swap *flow.Event) bool {
	isOwed := func(output, amount *flow.Value) bool {
		isAsked := amount.Influence&flow.FromCaller != 0 && !amount.Bare().IsBalance()
		return isAsked && isOutputAlone(output, swap) && !b.follows(amount, swap) && !b.prices().Moves(amount)
	}
	for side, other := range b.trace.Final.Equalities {
		if isOwed(side, other) {
			return true
		}
	}
	isTestedFirst := func(difference *flow.Value) bool {
		return slices.ContainsFunc(market.Comparisons(b.contract, b.trace), func(test market.Comparison) bool {
			return test.Event.Kind == flow.Branch && (test.X.Key == difference.Args[0].Key || test.Y.Key == difference.Args[0].Key)
		})
	}
	first, _ := slices.BinarySearchFunc(b.trace.Values, swap.Index, func(v *flow.Value, index int32) int { return cmp.Compare(v.At, index) })
	b.contract.Spend(len(b.trace.Values) - first)
	return slices.ContainsFunc(b.trace.Values[first:], func(v *flow.Value) bool {
		return v.Op == flow.Sub && !v.Wraps && !v.Type.Signed && isOwed(v.Args[0], v.Args[1]) && !isTestedFirst(v)
	})
}

// lastStored gives what the function has written to the place that v is read from, or else v.
func lastStored(v *flow.Value) *flow.Value {
	if v = v.Bare(); v.Stored != nil {
		return v.Stored.Bare()
	}
	return v
}

// limitsOrderSize matches a comparison of what the caller's amount is worth with a number or a setting, as for a least purchase.
// It holds no price, since the caller meets it at any price by giving another amount.
func (b bounder) limitsOrderSize(worth, limit *flow.Value) bool {
	isSetting := limit.Influence&^(flow.FromState|flow.FromImmutable) == 0
	isAmount := func(v *flow.Value) bool { return market.IsCallersAmount(v) && v.Type.Kind == resolve.Integer }
	isDeviation := func(v *flow.Value) bool { // from the price that the caller expects
		return v.Op == flow.Sub && slices.ContainsFunc(v.Args, b.prices().Moves) && slices.ContainsFunc(v.Args, market.IsCallersLimit)
	}
	return isSetting && market.MadeOf(b.contract, worth, isAmount) && !market.MadeOf(b.contract, worth, isDeviation)
}

// testsOverflow matches a comparison of a value with the greatest number of a type, or of a sum with one of its terms.
func testsOverflow(value, other *flow.Value) bool {
	if other.Op == flow.Number {
		fraction, _ := math.Frexp(other.Number + 1)
		return other.Number >= math.MaxUint32 && fraction == 0.5
	}
	return value.Op == flow.Add && slices.ContainsFunc(value.Args, func(term *flow.Value) bool { return term.Key == other.Key })
}

// laterFacts says how an event that follows a trade bounds it.
func (b bounder) laterFacts(later, call *flow.Event) (facts segment.Facts) {
	facts.AddIf(isCheckElsewhere(later), checkedElsewhere)
	facts.AddIf(b.swapsByCalldata(later), laterCalldata)
	facts.AddIf(b.deliversNamedAmount(later, call), namedOutcome)
	if trade, ok := market.TradeOf(later); ok && trade.Kind != market.PairSwap {
		found, _ := b.strongest(trade)
		facts.AddIf(found > quoteBound, laterBound)
	}
	return facts
}

// demandsExactOutcome matches a check that what comes of a call equals an argument which has no other part in it.
func (b bounder) demandsExactOutcome(call *flow.Event) bool {
	for outcome, wanted := range b.trace.Final.Equalities {
		isExpected := market.IsCallersLimit(wanted) && wanted.Bare().Uses&flow.Passed == 0 && wanted.Type.Kind == resolve.Integer
		if isExpected && b.follows(outcome, call) {
			return true
		}
	}
	return false
}

// followsLimitedSwap reports whether every way to a call leads through a swap on the same contract that has a real limit.
func (b bounder) followsLimitedSwap(call *flow.Event) bool {
	return slices.ContainsFunc(b.trace.Events[:call.Index], func(earlier *flow.Event) bool {
		if earlier.Kind != flow.Call || earlier.Target.Key != call.Target.Key || !analysis.Always(earlier, call.Given) {
			return false
		}
		swap, ok := market.TradeOf(earlier)
		found, _ := b.strongest(swap)
		return ok && swap.Kind == market.Swap && found > quoteBound
	})
}

// holdsResult reports whether a comparison of value with other bounds what a call gives.
func (b bounder) holdsResult(value, other *flow.Value, call *flow.Event) bool {
	if b.follows(value, call) {
		return b.isStandard(other, call) || b.demandsProfit(value, other, call)
	}
	return b.keepsWorth(value, other, call)
}

// follows reports whether v is made of what a call, or one after it, gave, or of a balance that was read after it.
func (b bounder) follows(v *flow.Value, call *flow.Event) bool {
	return market.MadeOfFrom(b.contract, v, fromOutside, func(part *flow.Value) bool {
		isOutcome := part.IsBalance() || analysis.IsProceeds(part)
		return isOutcome && !part.ReadBefore(call)
	})
}

// isStandard reports whether v can be what a result is held to: it was settled before the call, and no trade moves it.
func (b bounder) isStandard(v *flow.Value, call *flow.Event) bool {
	return !b.follows(v, call) && !b.prices().Moves(v) && !v.Bare().IsBalance() && !isHolding(v.Bare())
}

// demandsProfit matches a comparison of the balance that a round of trades leaves with the one that went into it.
func (b bounder) demandsProfit(after, before *flow.Value, call *flow.Event) bool {
	if after.Key != before.Key || !before.ReadBefore(call) {
		return false
	}
	isBefore := func(v *flow.Value) bool { return v == before }
	var trades int
	var spendsIt bool
	for _, event := range b.trace.Events[before.At:after.At] {
		if trade, ok := market.TradeOf(event); ok {
			trades++
			spendsIt = spendsIt || market.MadeOf(b.contract, trade.Amount(), isBefore)
		}
	}
	return spendsIt && trades > 1
}

// keepsWorth matches a comparison of what another contract answers after a call, such as its total assets, with what it answered before.
func (b bounder) keepsWorth(after, before *flow.Value, call *flow.Event) bool {
	return market.MadeOfFrom(b.contract, after, flow.FromResult, func(answer *flow.Value) bool {
		if answer.Op != flow.Result || answer.ReadBefore(call) {
			return false
		}
		return market.MadeOf(b.contract, before, func(v *flow.Value) bool { return v.Key == answer.Key && v.ReadBefore(call) })
	})
}

// demandsExactState matches an earlier check that a pool is at a given price, or that it is still empty.
func (b bounder) demandsExactState(call *flow.Event) bool {
	for side, other := range call.Given.Equalities {
		answer := side.Bare()
		isEmptyPool := answer.Op == flow.Result && answer.Event.Known.Answer == protocol.Supply && other.Is(0)
		if isEmptyPool && call.Known.Effect == protocol.AddsLiquidity || b.prices().Moves(side) && !b.prices().Moves(other) {
			return true
		}
	}
	return false
}

// addsOneToken matches a position in a concentrated pool that is given nothing of one of the two tokens.
func addsOneToken(call *flow.Event) bool {
	return slices.ContainsFunc(call.Arguments, func(params *flow.Value) bool {
		x, y := params.Field("amount0Desired"), params.Field("amount1Desired")
		return x != nil && y != nil && oneIsZero(x.Bare(), y.Bare())
	})
}

// oneIsZero reports whether one of two amounts is zero, whichever way a test that picks both comes out.
func oneIsZero(x, y *flow.Value) bool {
	if x.Op == flow.Choice && y.Op == flow.Choice && x.Args[0].Key == y.Args[0].Key {
		return (x.Args[1].Is(0) || y.Args[1].Is(0)) && (x.Args[2].Is(0) || y.Args[2].Is(0))
	}
	return x.Is(0) || y.Is(0)
}

var orderTerms = market.TermsOf("limit price rate out output expected")

// isHolding matches an amount in a user's books, other than the limit of an order.
func isHolding(v *flow.Value) bool {
	return market.IsRecord(v) && !market.NamesMinimum(v.Slot.Name) && !orderTerms.In(v.Slot.Name)
}

var checking = market.TermsOf("check validate verify require assert ensure enforce guard slippage")

// isCheckElsewhere matches a call that is named as a check, to another contract or to a function whose source is missing.
func isCheckElsewhere(call *flow.Event) bool {
	return (call.Kind == flow.Call || call.Kind == flow.Missing) && checking.In(call.Method)
}

// swapsByCalldata matches a call of a fixed contract with calldata that the caller wrote, as one of an aggregator is.
func (b bounder) swapsByCalldata(call *flow.Event) bool {
	if call.Kind != flow.Call || call.How != flow.LowLevel || call.Method != "" || len(call.Args) != 1 {
		return false
	}
	return call.Args[0].Origin == flow.FromParam && b.contract.ControlOf(call.Target)&analysis.ByUser == 0
}

var (
	quantities = market.TermsOf("amount amounts shares quantity out output")
	deliveries = []protocol.Effect{protocol.OtherEffect, protocol.Moves, protocol.Mints, protocol.AddsLiquidity}
)

// deliversNamedAmount matches a call that hands out an amount which the caller named beside their payment for a trade.
func (b bounder) deliversNamedAmount(later, call *flow.Event) bool {
	if later.Kind != flow.Call || analysis.OnlyReads(later) || !slices.Contains(deliveries, later.Known.Effect) {
		return false
	}
	at := slices.IndexFunc(later.Arguments, func(v *flow.Value) bool {
		return isArgument(v.Bare()) && v.Type.Kind == resolve.Integer && (v == later.Argument(protocol.Amount) || quantities.In(v.Bare().Name))
	})
	isOutcome := func(v *flow.Value) bool { return b.follows(v, call) }
	if at < 0 || slices.ContainsFunc(later.Arguments, isOutcome) {
		return false
	}
	// Ether that may have been sent vouches only for an argument that is named as an amount.
	named := later.Arguments[at]
	pays := b.trace.Entry.Payable() && quantities.In(named.Bare().Name)
	for _, transfer := range b.contract.Transfers(b.trace) {
		if !transfer.Pulls() || transfer.Amount == nil {
			continue
		}
		if transfer.Amount.Key == named.Key {
			return false // it is the payment, or one of them
		}
		pays = pays || transfer.Event.Precedes(call)
	}
	return pays
}

// isArgument matches a parameter of the entry point, or a field of one.
func isArgument(v *flow.Value) bool {
	return v.Op == flow.Param || v.Op == flow.Part && v.Origin == flow.FromParam
}

var takersOfLimits analysis.Cache[*flow.Trace, bool]

func (b bounder) takesLeastOutput() bool {
	return takersOfLimits.Get(b.contract, b.trace, func() bool {
		b.contract.Spend(len(b.trace.Values) / 4)
		b.trace.FindUses()
		return slices.ContainsFunc(b.trace.Values, isLimitInUse)
	})
}

// isLimitInUse matches an argument that is named as a minimum and is compared, passed on, or stored as for a callback.
func isLimitInUse(v *flow.Value) bool {
	return isArgument(v) && v.Uses&(flow.Compared|flow.Passed|flow.Stored) != 0 && market.NamesMinimum(v.Name)
}
