package pricemanipulation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// use is an event whose outcome a value sets.
type use struct {
	word  segment.Word
	event *flow.Event
	value *flow.Value
	facts segment.Facts
	// party is the account that is paid, charged or credited, if there is one.
	party *flow.Value
}

// uses lists what the trace does with values that are made of a movable reading.
func (s *slicer) uses() []use {
	if s.answersWithPrice() {
		return s.results()
	}
	return slices.Concat(s.transfers(), s.withdrawals(), s.tests(), s.verdicts(), s.otherUses())
}

func (s *slicer) priced(v *flow.Value) bool { return s.prices.Priced(v) }

func (s *slicer) transfers() (uses []use) {
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if transfer.Effect == protocol.Approves || !s.priced(transfer.Amount) {
			continue
		}
		found := use{wordPays, transfer.Event, transfer.Amount, segment.FactsOf(movesValue), transfer.To}
		switch {
		case transfer.Effect == protocol.Mints:
			found.word = wordMints
		case !transfer.FromContract() && !s.paysFromReserve(transfer):
			found.word, found.party = wordCharges, transfer.From
		}
		found.facts.AddIf(found.party == nil, forItself)
		uses = append(uses, found)
	}
	return uses
}

// withdrawals lists the liquidity that is taken out for a user, where a price says how much of it is theirs.
func (s *slicer) withdrawals() (uses []use) {
	for _, trade := range s.trades {
		amount, payee := trade.Call.Argument(protocol.Amount), trade.Call.Argument(protocol.Payee)
		if trade.Kind == market.RemoveBothSides && payee != nil && s.priced(amount) {
			found := use{word: wordWithdraws, event: trade.Call, value: amount, party: payee}
			found.facts.AddIf(len(s.payments()) > 0, releases)
			uses = append(uses, found)
		}
	}
	return uses
}

// paysFromReserve reports whether a transfer from another account is a payment to a user, and not one by a user.
func (s *slicer) paysFromReserve(transfer analysis.Transfer) bool {
	isUser := func(account *flow.Value) bool { return account != nil && s.Control(account).Has(segment.UserChosen) }
	return isUser(transfer.To) && (transfer.To.IsCaller() || !isUser(transfer.From))
}

// tests lists the comparisons that can stop the function, but for those that check the price itself or hold it to the caller's limit.
func (s *slicer) tests() (uses []use) {
	for _, comparison := range market.Comparisons(s.Contract, s.Trace) {
		for _, sides := range comparison.Sides() {
			value, other := sides[0], sides[1]
			onlyOneIsPriced := s.priced(value) && !s.priced(other)
			if !onlyOneIsPriced || other.Is(0) || market.IsCallersLimit(other) || s.prices.Anchors(comparison) {
				continue
			}
			if other.Bare().Op == flow.MsgValue {
				uses = append(uses, use{wordCharges, comparison.Event, value, segment.FactsOf(movesValue, forUser), nil})
				continue
			}
			isDebt := market.MadeOf(s.Contract, other, market.IsRecord)
			isEnoughToPay := other.Bare().IsBalance() || value.Uses&flow.Paid != 0
			if isEnoughToPay || comparison.Event.Kind != flow.Check && !isDebt {
				continue
			}
			if !isDebt && other.Origin&flow.FromInput == 0 && !market.MadeOf(s.Contract, value, market.IsUsersAmount) {
				continue // a test of the price alone, such as one for overflow
			}
			found := use{word: wordTests, event: comparison.Event, value: value}
			found.facts.AddIf(isDebt, againstDebt)
			found.facts.AddIf(other.Origin&flow.FromInput != 0, againstInput)
			found.facts.AddIf(len(s.loans()) > 0, releases)
			found.facts.AddIf(comparison.Event.Kind == flow.Check && s.testsSolvency(comparison.X, comparison.Y), solvency)
			uses = append(uses, found)
		}
	}
	return uses
}

// verdicts lists the checks of another contract's yes or no, such as whether a loan is covered, that rests on a price.
func (s *slicer) verdicts() (uses []use) {
	for _, check := range s.Trace.Events {
		if check.Kind != flow.Check || check.Reverts {
			continue
		}
		if answer := analysis.Unnegated(check.Value); answer.Op == flow.Result && s.priced(answer) {
			found := use{word: wordTests, event: check, value: answer}
			found.facts.AddIf(market.MadeOf(s.Contract, answer, market.IsRecord), againstDebt)
			found.facts.AddIf(len(s.loans()) > 0, releases)
			found.facts.AddIf(s.testsSolvency(answer), solvency)
			uses = append(uses, found)
		}
	}
	return uses
}

// debts marks the fields of a position that is known by its number, which a pool's settings are too.
var debts = market.TermsOf("debt borrowed principal loan collateral")

// testsSolvency reports whether a test of some values weighs two amounts of a user's, such as a pledge and a debt, of which one is paid out.
func (s *slicer) testsSolvency(weighed ...*flow.Value) bool {
	var amounts []uint64
	var isOnRecord bool
	collect := func(v *flow.Value) bool {
		isPoolsOwn := v.Op == flow.Load && !v.KeyedByAccount() && !debts.In(v.Slot.Name)
		if v.Type.Kind == resolve.Integer && market.IsUsersAmount(v) && !isPoolsOwn && !slices.Contains(amounts, v.Key) {
			amounts = append(amounts, v.Key)
			isOnRecord = isOnRecord || !market.IsCallersAmount(v)
		}
		return false
	}
	for _, v := range weighed {
		market.MadeOf(s.Contract, v, collect)
	}
	isWeighed := func(v *flow.Value) bool { return slices.Contains(amounts, v.Key) }
	// Two arguments alone are an order and its limit, unless the function keeps books on them.
	return len(amounts) > 1 && (isOnRecord || s.Contract.KeepsAccounts()) && slices.ContainsFunc(s.loans(), func(amount *flow.Value) bool {
		return market.MadeOf(s.Contract, amount, isWeighed)
	})
}

// findPayments lists the amounts that the function pays or mints to users.
func (s *slicer) findPayments() (amounts []*flow.Value) {
	s.Contract.Spend(len(s.Trace.Events))
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		pays := transfer.Effect == protocol.Mints || transfer.PaysOut()
		if pays && transfer.To != nil && s.Control(transfer.To).Has(segment.UserChosen) {
			amounts = append(amounts, transfer.Amount)
		}
	}
	return amounts
}

// findLoans lists the payments to users, and what a token that is its own lender mints to them.
func (s *slicer) findLoans() []*flow.Value {
	amounts, adjustments := slices.Clip(s.payments()), s.Contract.Adjustments(s.Trace)
	for _, credit := range adjustments {
		if _, isToken := s.tokenMove(credit.Write); !isToken || !credit.Increase {
			continue
		}
		isDebit := func(other analysis.Adjustment) bool {
			return !other.Increase && other.Write.Target.Slot == credit.Write.Target.Slot
		}
		if s.Control(credit.Account).Has(segment.UserChosen) && !slices.ContainsFunc(adjustments, isDebit) {
			amounts = append(amounts, credit.Amount)
		}
	}
	return amounts
}

// paying marks a method that pays or credits the account that it is given.
var paying = market.TermsOf(`mint transfer send pay payout claim reward rewards vest vesting credit distribute release issue withdraw burn
	stake deposit power hash hashrate weight give take grant deliver disburse airdrop`)

// otherUses lists writes, and the arguments of calls that are neither transfers nor trades.
func (s *slicer) otherUses() (uses []use) {
	for _, event := range s.Trace.Events {
		if event.Reverts || event.Replayed {
			continue
		}
		switch {
		case event.Kind == flow.Write && s.priced(event.Value):
			// A debit of the contract's own tokens is left out, since the credit that goes with it says who gets them.
			if stored := s.write(event); stored.word != wordCharges || !stored.party.IsThis() {
				uses = append(uses, stored)
			}
		case event.Kind == flow.Missing, event.Kind == flow.Call && event.Known == protocol.Unknown && !analysis.OnlyReads(event):
			_, isTrade := market.TradeOf(event)
			if at := slices.IndexFunc(event.Arguments, s.priced); at >= 0 && !isTrade {
				found := use{word: wordPasses, event: event, value: event.Arguments[at], party: s.userAmong(event.Arguments)}
				found.facts.AddIf(found.party != nil && paying.In(event.Method), movesValue)
				uses = append(uses, found)
			}
		}
	}
	return uses
}

func (s *slicer) results() (uses []use) {
	for _, event := range s.Trace.Events {
		if at := slices.IndexFunc(event.Args, s.priced); at >= 0 && event.Kind == flow.Return && !event.Reverts {
			found := use{word: wordReturned, event: event, value: event.Args[at]}
			found.facts.AddIf(slices.ContainsFunc(event.Args[at+1:], s.priced), several)
			uses = append(uses, found)
		}
	}
	return uses
}

// answersWithPrice reports whether the entry point is there for its result. A quoter is not a view, yet changes nothing.
func (s *slicer) answersWithPrice() bool {
	return s.Trace.Entry.ReadOnly() || !slices.ContainsFunc(s.Trace.Events, func(event *flow.Event) bool {
		return event.Kind == flow.Write || event.Kind == flow.Call && !analysis.OnlyReads(event)
	})
}

func (s *slicer) userAmong(arguments []*flow.Value) *flow.Value {
	for _, argument := range arguments {
		if argument.Type.Kind == resolve.Address && s.Control(argument).Has(segment.UserChosen) {
			return argument
		}
	}
	return nil
}
