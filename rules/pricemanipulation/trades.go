package pricemanipulation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// tradeFacts says whether a real trade stands behind a reading, and behind this use of it.
func (s *slicer) tradeFacts(reading market.Reading, used use) (facts segment.Facts) {
	facts.AddIf(len(s.trades) > 0, trades)
	addsLiquidity := slices.ContainsFunc(s.trades, func(trade market.Trade) bool { return trade.Kind == market.AddBothSides })
	facts.AddIf(addsLiquidity && reading.Source == market.PoolPrice && !market.TakesPayment(s.Contract, s.Trace), rebalances)
	facts.AddIf(s.quotesRealTrade(reading), quotedIsTraded)
	traded := s.tradedTerms(reading)
	facts.AddIf(len(traded) > 0, sizesTrade)
	if len(traded) == 0 || used.word == wordWithdraws { // a trade that is the use vouches for no price
		return facts
	}
	for _, term := range s.pricedTerms(nil, used.value, reading, mostTerms) {
		facts.AddIf(slices.ContainsFunc(traded, func(other *flow.Value) bool { return other.Key == term.Key }), isTraded)
	}
	return facts
}

// quotesRealTrade reports whether a reading is the quote for the very amount that the function swaps.
func (s *slicer) quotesRealTrade(reading market.Reading) bool {
	if reading.Source != market.Quote {
		return false
	}
	isQuoted := func(amount *flow.Value) bool {
		isSame := func(quoted *flow.Value) bool { return quoted.Key == amount.Key }
		return amount != nil && slices.ContainsFunc(reading.Value.Event.Arguments, isSame)
	}
	return slices.ContainsFunc(s.trades, func(trade market.Trade) bool {
		swaps := trade.Kind == market.Swap || trade.Kind == market.RemoveOneSide || trade.Kind == market.AddOneSide
		return swaps && (isQuoted(trade.Amount()) || isQuoted(trade.Call.Value))
	})
}

var termsOfTrades analysis.Cache[market.Reading, []*flow.Value]

// tradedTerms lists the parts of traded amounts that are made of a reading.
func (s *slicer) tradedTerms(reading market.Reading) []*flow.Value {
	return termsOfTrades.Get(s.Contract, reading, func() (terms []*flow.Value) {
		for _, amount := range s.tradedAmounts(reading) {
			terms = s.pricedTerms(terms, amount, reading, mostTerms)
		}
		return terms
	})
}

// tradedAmounts lists the arguments of trades, and what is sent to a pool that is read or traded with.
func (s *slicer) tradedAmounts(reading market.Reading) (amounts []*flow.Value) {
	s.Contract.Spend((1 + len(s.trades)) * len(s.Trace.Events))
	var pools []uint64
	if reading.Source == market.Reserves && reading.Remote == nil && reading.Asked() != nil {
		pools = append(pools, reading.Asked().Key)
	}
	for _, trade := range s.trades {
		amounts = append(append(amounts, trade.Call.Arguments...), trade.Call.Value)
		pools = append(pools, trade.Call.Target.Key)
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if transfer.To == nil {
			continue
		}
		isDerivedPool := len(s.trades) > 0 && transfer.To.Origin&flow.FromHash != 0
		if isDerivedPool || slices.Contains(pools, transfer.To.Key) {
			amounts = append(amounts, transfer.Amount)
		}
	}
	for _, credit := range s.Contract.Adjustments(s.Trace) { // a token pays its own pool in its books
		if len(s.trades) > 0 && credit.Increase && credit.Account != nil && slices.Contains(pools, credit.Account.Key) {
			amounts = append(amounts, credit.Amount)
		}
	}
	return amounts
}

// mostTerms is how deep an amount is taken apart.
const mostTerms = 6

// pricedTerms appends v, and the terms that it adds up, chooses among or is picked from, as far as they are made of the reading.
func (s *slicer) pricedTerms(terms []*flow.Value, v *flow.Value, reading market.Reading, depth int) []*flow.Value {
	if !s.prices.Has(v, reading) {
		return terms
	}
	s.Contract.Spend(4)
	terms = append(terms, v)
	if depth == 0 || v.Op == flow.Mul || v.Op == flow.Div || v.Op == flow.Result {
		return terms
	}
	for _, part := range market.Parts(v) {
		terms = s.pricedTerms(terms, part, reading, depth-1)
	}
	return terms
}
