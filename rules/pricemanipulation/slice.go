package pricemanipulation

import (
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// slicer cuts the sequences of one trace: one for each reading with each of its uses.
type slicer struct {
	*segment.Pass
	prices *market.Prices
	trades []market.Trade
	// payments and loans work out their lists when they are first asked.
	payments, loans func() []*flow.Value
}

// mostSequences bounds the sequences of one entry point that have the same words.
const mostSequences = 8

func slice(p *segment.Pass) {
	if !market.IsTransaction(p.Trace) || !market.ReadsMovable(p.Contract, p.Trace) {
		return
	}
	s := &slicer{Pass: p, prices: market.PricesOf(p.Contract, p.Trace)}
	s.payments, s.loans = sync.OnceValue(s.findPayments), sync.OnceValue(s.findLoans)
	p.Trace.FindUses()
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
			if reading.Source.Movable() && made[key] < mostSequences && s.mayBePrice(reading, used) {
				made[key]++
				s.sliceUse(reading, shape, used)
			}
		}
	}
}

// mayBePrice leaves out a vault's share price unless it is turned into another asset, or lent against.
// In its own asset it is what a share really pays.
// The ratio of the contract's own holdings is a price only where something is bought or sold at it.
func (s *slicer) mayBePrice(reading market.Reading, used use) bool {
	if reading.Source == market.OwnHoldings {
		return market.TakesPayment(s.Contract, s.Trace) || s.buysOwnToken(used)
	}
	if reading.Source == market.SharePrice {
		for other := range s.prices.In(used.value) {
			if other.Source == market.Oracle {
				return true
			}
		}
		return s.isLentAgainst(used) || s.oracleFacts().HasAny(segment.FactsOf(lendersMethod, oracleMethod))
	}
	return true
}

// buysOwnToken matches a payment to the caller by a token that credits itself with some of its units.
func (s *slicer) buysOwnToken(used use) bool {
	if used.word != wordPays || used.party == nil || !used.party.IsCaller() {
		return false
	}
	return slices.ContainsFunc(s.Contract.Adjustments(s.Trace), func(a analysis.Adjustment) bool {
		return a.Increase && a.Account != nil && a.Account.IsThis() && market.IsCallersAmount(a.Amount.Bare())
	})
}

// isLentAgainst matches a test of solvency in a function that adds to what a user owes.
func (s *slicer) isLentAgainst(used use) bool {
	return used.facts.Has(solvency) && slices.ContainsFunc(s.Contract.Adjustments(s.Trace), func(a analysis.Adjustment) bool {
		return a.Increase && a.Write.Target.KeyedBy(flow.FromCaller) && a.Amount.Uses&flow.Paid != 0
	})
}

func (s *slicer) sliceUse(reading market.Reading, shape market.Shape, used use) {
	s.BeginAnyCaller()
	facts := used.facts.With(s.readingFacts(reading, shape)).With(s.useFacts(used))
	facts = facts.With(s.tradeFacts(reading, used))
	facts.AddIf(facts.Has(scales) && !facts.HasAny(backing), unchecked)
	if facts.Has(inTransfer) {
		facts.Add(segment.OpenToUsers) // a test for the pair as the sender picks out a purchase, which anyone can make
	} else {
		facts = facts.With(market.Access(s.Pass, used.event))
		facts.AddIf(!facts.Has(segment.OpenToUsers) && facts.Has(forUser) && s.admitsOwnContract(), relayed)
	}
	s.Push(sourceWords[reading.Source], segment.Facts{}, reading.Where())
	s.PushSink(used.word, facts, used.event.Where)
	s.Finish(segment.OutsideLibraries(reading.Where()), func(e *segment.Explanation) { explain(e, reading, s.firstAlike(reading, used), used) })
}

// firstAlike gives the first reading of the same kind that the same function makes for a use. Those in its other branches are one flaw.
func (s *slicer) firstAlike(reading market.Reading, used use) market.Reading {
	for other := range s.prices.In(used.value) {
		if other.Source == reading.Source && placeOfRead(other).Frame.Function == placeOfRead(reading).Frame.Function {
			return other
		}
	}
	return reading
}

var protocolParts = market.TermsOf("token vault vaults pool pools farm staking minter minters chef")

// admitsOwnContract reports whether a guard names another part of the protocol, through which users act, and not a person.
func (s *slicer) admitsOwnContract() bool {
	return slices.ContainsFunc(s.Contract.Guards(s.Trace), func(guard analysis.Guard) bool {
		slot := guard.Slot()
		return guard.Authority.Privileged() && slot != nil && protocolParts.In(slot.Name)
	})
}

func (s *slicer) useFacts(used use) (facts segment.Facts) {
	facts.AddIf(market.MadeOf(s.Contract, used.value, market.IsUsersAmount), ofUser)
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
		facts.AddIf(market.MadeOfOwnBalance(s.Contract, used.value), ofHoldings)
	} else {
		facts.AddIf(!s.Contract.KeepsAccounts(), noBooks)
		facts.AddIf(s.risksOnlyCallersFunds(), onlyCallersFunds)
		facts.AddIf(s.isRemainder(used.value), remainder)
		facts.AddIf(s.isSharePrice(used.value), ofShares)
	}
	return facts
}

// risksOnlyCallersFunds matches a router or a zap, where a wrong price can cost only whoever calls it.
func (s *slicer) risksOnlyCallersFunds() bool {
	if len(s.trades) == 0 || s.Contract.KeepsAccounts() || !market.TakesPayment(s.Contract, s.Trace) {
		return false
	}
	isPricedPayment := func(amount *flow.Value) bool { return s.priced(amount) && !s.isRemainder(amount) }
	return !slices.ContainsFunc(s.payments(), isPricedPayment)
}

// isRemainder reports whether v is an amount that no price sets, less others, as what is left after a fee is.
func (s *slicer) isRemainder(v *flow.Value) bool {
	for v = v.Bare(); v.Op == flow.Sub; {
		v = v.Args[0].Bare()
	}
	return !s.priced(v)
}

// isSharePrice reports whether v is a ratio of priced holdings and the supply of the shares that the function mints or burns.
func (s *slicer) isSharePrice(v *flow.Value) bool {
	isSupply := func(part *flow.Value) bool {
		if part.Op == flow.Load {
			return len(part.Args) == 0 && supplies.In(part.Slot.Name) && s.adjusts(part.Slot)
		}
		return part.Op == flow.Result && part.Event.Known.Answer == protocol.Supply && s.mintsOrBurns(part.Event.Target)
	}
	return market.MadeOf(s.Contract, v, isSupply)
}

var supplies = market.TermsOf("supply shares")

func (s *slicer) adjusts(slot *flow.Slot) bool {
	adjustments := s.Contract.Adjustments(s.Trace)
	s.Contract.Spend(len(adjustments))
	return slices.ContainsFunc(adjustments, func(a analysis.Adjustment) bool { return a.Write.Target.Slot == slot })
}

func (s *slicer) mintsOrBurns(token *flow.Value) bool {
	transfers := s.Contract.Transfers(s.Trace)
	s.Contract.Spend(len(transfers))
	return slices.ContainsFunc(transfers, func(t analysis.Transfer) bool {
		return (t.Effect == protocol.Mints || t.Effect == protocol.Burns) && t.Token.Key == token.Key
	})
}
