package pricemanipulation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// slicer cuts the sequences of one trace: one for each reading with each of its uses.
type slicer struct {
	*segment.Pass
	prices *market.Prices
	trades []market.Trade
}

// mostSequences bounds the sequences of one entry point that have the same words.
const mostSequences = 8

func slice(p *segment.Pass) {
	if !market.IsTransaction(p.Trace) {
		return
	}
	s := &slicer{Pass: p, prices: market.PricesOf(p.Contract, p.Trace)}
	if !s.prices.Any() {
		return
	}
	for _, event := range p.Trace.Events {
		if trade, ok := market.TradeOf(event); ok {
			s.trades = append(s.trades, trade)
		}
	}
	type kind struct {
		source market.Source
		shape  market.Shape
		word   segment.Word
		facts  segment.Facts
	}
	made := map[kind]int{}
	for _, used := range s.uses() {
		for reading, shape := range s.prices.In(used.value) {
			key := kind{reading.Source, shape, used.word, used.facts}
			if s.mayBePrice(reading, used) && made[key] < mostSequences {
				made[key]++
				s.sliceUse(reading, shape, used)
			}
		}
	}
}

// mayBePrice leaves out a vault's share price unless it is turned into another asset. In its own asset it is what a share really pays.
func (s *slicer) mayBePrice(reading market.Reading, used use) bool {
	if reading.Source == market.SharePrice {
		for other := range s.prices.In(used.value) {
			if other.Source == market.Oracle {
				return true
			}
		}
		return s.oracleFacts() != (segment.Facts{})
	}
	return reading.Source.Movable()
}

// lendersMethods are those by which Compound, Aave, Maker and whatever expects a Chainlink feed ask for the price of collateral.
var lendersMethods = []string{"getUnderlyingPrice", "getAssetPrice", "peek", "latestAnswer", "latestRoundData"}

var (
	oracleNames  = market.TermsOf("oracle feed provider pricer aggregator")
	priceMethods = []string{"getPrice", "price", "consult", "getQuote"}
)

// oracleFacts says whether the entry point is there for other contracts to ask for a price.
func (s *slicer) oracleFacts() (facts segment.Facts) {
	name := s.Trace.Entry.Decl.Name
	facts.AddIf(slices.Contains(lendersMethods, name), lendersMethod)
	facts.AddIf(slices.Contains(priceMethods, name) && oracleNames.In(s.Contract.Resolved.Decl.Name), oracleMethod)
	return facts
}

// backing are the facts that tie a reading to something that an attacker cannot move for free.
var backing = segment.FactsOf(market.Anchored, onlyProduct, clamped, sizesTrade, vaultIsUsed, repaysPool)

func (s *slicer) sliceUse(reading market.Reading, shape market.Shape, used use) {
	s.BeginAnyCaller()
	facts := used.facts.With(s.readingFacts(reading, shape)).With(s.useFacts(used))
	facts.AddIf(facts.Has(scales) && facts.Among(backing) == (segment.Facts{}), unchecked)
	facts = facts.With(market.Access(s.Pass, used.event))
	s.Push(sourceWords[reading.Source], segment.Facts{}, reading.Where())
	s.PushSink(used.word, facts, used.event.Where)
	s.Finish(segment.OutsideLibraries(reading.Where()), func(e *segment.Explanation) { explain(e, reading, used) })
}

func (s *slicer) readingFacts(reading market.Reading, shape market.Shape) (facts segment.Facts) {
	facts.AddIf(shape&market.Scales != 0, scales)
	facts.AddIf(shape&market.OnlyProduct != 0, onlyProduct)
	facts.AddIf(shape&market.Clamped != 0, clamped)
	facts.AddIf(shape&market.Capped != 0, capped)
	facts.AddIf(s.prices.Anchored() || reading.Remote != nil && reading.Remote.Anchored, market.Anchored)
	facts.AddIf(len(s.trades) > 0, trades)
	if reading.Source == market.SharePrice {
		facts.AddIf(s.usesVault(reading.Value.Event.Target), vaultIsUsed)
	}
	facts.AddIf(s.sizesTrade(reading), sizesTrade)
	for _, limit := range market.CallersLimits(s.Contract, s.Trace) {
		facts.AddIf(s.prices.Has(limit.X, reading), callerLimits)
	}
	return facts
}

// sizesTrade reports whether a reading sets the arguments of a trade, or what is sent to a pool that is read or traded with.
func (s *slicer) sizesTrade(reading market.Reading) bool {
	s.Contract.Spend((1 + len(s.trades)) * len(s.Trace.Events))
	has := func(v *flow.Value) bool { return s.prices.Has(v, reading) }
	fundsPool := func(pool *flow.Value) bool {
		return slices.ContainsFunc(s.Contract.Transfers(s.Trace), func(transfer analysis.Transfer) bool {
			return transfer.To != nil && transfer.To.Key == pool.Key && has(transfer.Amount)
		})
	}
	if reading.Source == market.Reserves && reading.Remote == nil && fundsPool(reading.Value.Event.Target) {
		return true
	}
	return slices.ContainsFunc(s.trades, func(trade market.Trade) bool {
		return slices.ContainsFunc(trade.Call.Arguments, has) || has(trade.Call.Value) || fundsPool(trade.Call.Target)
	})
}

// usesVault reports whether the trace deals with a vault or counts its own shares in it.
func (s *slicer) usesVault(vault *flow.Value) bool {
	return slices.ContainsFunc(s.Trace.Events, func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Target.Key == vault.Key && (!analysis.OnlyReads(call) || analysis.IsOwnBalance(call.Result))
	})
}

func (s *slicer) useFacts(used use) (facts segment.Facts) {
	facts.AddIf(market.MadeOf(s.Contract, used.value, isUsersAmount), ofUser)
	if used.party != nil {
		facts.AddIf(s.Control(used.party).Has(segment.UserChosen), forUser)
		facts.AddIf(used.party.IsThis(), forItself)
	}
	name := s.Trace.Entry.Decl.Name
	facts.AddIf(analysis.CallbackOf(s.Trace.Entry) == analysis.LoanCallback, repaysPool)
	facts.AddIf(name == "transfer" || name == "transferFrom", inTransfer)
	if used.word == wordReturned {
		facts = facts.With(s.oracleFacts())
		facts.AddIf(s.prices.Steady(used.value), withOracle)
	} else {
		facts.AddIf(!s.Contract.KeepsAccounts(), noBooks)
	}
	return facts
}

func isUsersAmount(v *flow.Value) bool {
	return market.IsCallersAmount(v) || market.IsRecord(v) || v.IsBalance() && slices.ContainsFunc(v.Args, (*flow.Value).IsCaller)
}
