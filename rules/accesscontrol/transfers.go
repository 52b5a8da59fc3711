package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// transferSink matches a mint for nothing, a burn of another account's tokens, and a payout with no claim behind it.
func (e *entry) transferSink(transfer analysis.Transfer) (sink, bool) {
	amount := transfer.Amount
	s := sink{event: transfer.Event, value: amount, token: transfer.Token}
	if amount == nil || transfer.Event.Replayed || amount.Type.Kind == resolve.Bytes || transfer.Token != nil && isNewToken(transfer.Token) {
		return s, false
	}
	isOurToken := func() bool { return transfer.Token != nil && !e.isChosen(transfer.Token, transfer.Event) }
	switch transfer.Effect {
	case protocol.Mints:
		s.word = wordMint
		mintsToOutsider := isOurToken() && reachesOutsider(transfer.To)
		mintsUncovered := mintsToOutsider && !e.covers(amount) && amount.Params&e.booked == 0
		mintsAtWill := mintsToOutsider && e.isUnbounded(amount)
		return s, mintsAtWill || mintsUncovered && (isDictated(amount) || amount.Constant())
	case protocol.Burns:
		s.word, s.owner = wordTake, transfer.From
		namesAnother := s.owner != nil && s.owner.Type.IsAddress() && isDictated(s.owner) && !fromCaller(s.owner)
		return s, isOurToken() && namesAnother && !e.consents(s.owner, s.event)
	case protocol.Moves:
		s.word, s.payee, s.asset = wordPayout, transfer.To, assetOf(transfer.Token)
		if !transfer.FromContract() && !spendsFixedAccount(transfer) {
			return s, false
		}
		if e.paysOutsider(transfer) && e.paysAnothersClaim(transfer) {
			s.owner = e.ownerOf(e.pickedRecord(amount, s.event))
			return s, true
		}
		return s, (e.paysOutsider(transfer) || e.rescuesAnyToken(transfer)) && e.isUnearned(amount) && !fallsShortOfClaim(transfer)
	}
	return s, false
}

// spendsFixedAccount matches paying an outsider from an account such as a treasury, which has approved the contract.
func spendsFixedAccount(transfer analysis.Transfer) bool {
	return transfer.Pulls() && transfer.From.Influence&(flow.FromCaller|flow.FromUnknown) == 0 && reachesOutsider(transfer.To)
}

func (e *entry) paysOutsider(transfer analysis.Transfer) bool {
	call := transfer.Event
	if !reachesOutsider(transfer.To) || e.contract.Vetted(transfer.To, call.Given) {
		return false
	}
	if transfer.Token != nil {
		return transfer.Token.Key != transfer.To.Key // a pool's own tokens are sent to it to be burned
	}
	passesOnEtherSent := e.trace.Entry.Payable() && e.gives
	isFreeCall := slices.ContainsFunc(call.Args, isDictated) // which arbitrary-call reports
	return !passesOnEtherSent && !isFreeCall
}

// paysAnothersClaim matches paying what stands in, or is owed on, a record which the caller picks, with nothing given for it.
func (e *entry) paysAnothersClaim(transfer analysis.Transfer) bool {
	amount := transfer.Amount.Bare()
	isRecorded := amount.Op == flow.Load || amount.Op == flow.Part && amount.Origin == flow.FromState
	isOnlyPayment := len(e.contract.Transfers(e.trace)) == 1 // and so no fee or bounty beside what the owner gets
	isWorkedOut := amount.Origin&flow.FromState != 0 && !isDictated(amount) && isOnlyPayment && len(e.last) > 0
	if !isRecorded && !isWorkedOut || e.takes || amount.Influence&flow.FromSender != 0 {
		return false
	}
	record := e.pickedRecord(amount, transfer.Event)
	return record != nil && record.Params&transfer.To.Params == 0 && (isRecorded || e.ownerOf(record).Type.IsAddress())
}

// withdrawalSink matches taking what the contract holds in an ERC-4626 vault or a lending pool out to an outsider.
func (e *entry) withdrawalSink(call *flow.Event) (sink, bool) {
	isWithdrawal := (call.Method == "withdraw" || call.Method == "redeem") && len(call.Arguments) == 3
	if !isWithdrawal || call.Target.Influence&flow.FromCaller != 0 {
		return sink{}, false
	}
	first, second, third := call.Arguments[0], call.Arguments[1], call.Arguments[2]
	s := sink{word: wordPayout, event: call, token: call.Target, asset: chosenToken, value: first, payee: second}
	isOwnFunds := third.IsThis()
	if first.Type.IsAddress() { // a lending pool takes the asset, the amount and the recipient
		s.value, s.payee, isOwnFunds = second, third, true
	}
	isFree := isDictated(s.value) && !e.gives && len(e.last) == 0
	return s, isOwnFunds && isFree && s.payee.Type.IsAddress() && reachesOutsider(s.payee)
}

// tradeSink matches having an exchange trade the contract's funds, and send the proceeds to an outsider.
func (e *entry) tradeSink(call *flow.Event) (sink, bool) {
	isTrade := slices.Contains([]protocol.Effect{protocol.Swaps, protocol.AddsLiquidity, protocol.RemovesLiquidity}, call.Known.Effect)
	if !isTrade || e.trades() || e.takes && e.storesMoreThanLocks() {
		return sink{}, false
	}
	s := sink{word: wordPayout, event: call, token: call.Target, asset: chosenToken}
	s.value, s.payee = call.Argument(protocol.Amount), call.Argument(protocol.Payee)
	if call.Value != nil {
		s.value, s.asset = call.Value, ether
	}
	isFree := s.value != nil && (isDictated(s.value) || analysis.IsOwnBalance(s.value))
	return s, isFree && reachesOutsider(s.payee) && !e.isChosen(call.Target, call)
}

// rescuesAnyToken matches a function that only sends a token of the caller's choice away, which may be one that users deposited.
func (e *entry) rescuesAnyToken(transfer analysis.Transfer) bool {
	if transfer.Token == nil || transfer.To == nil || transfer.Token.Bare().Op != flow.Param || len(e.last) > 0 {
		return false
	}
	e.contract.Spend(len(e.trace.Events))
	restrictsToken := func(event *flow.Event) bool {
		return isTest(event) && event.Value.Params&transfer.Token.Params != 0 && event.Value.Origin&(flow.FromState|flow.FromImmutable) != 0
	}
	return transfer.To.Influence&flow.FromCaller == 0 && !slices.ContainsFunc(e.trace.Events, restrictsToken)
}

// fallsShortOfClaim matches paying the whole balance because the caller's own record says that more than that is owed.
func fallsShortOfClaim(payout analysis.Transfer) bool {
	for assumption := range payout.Event.Given.Recent {
		less, more := assumption.Order()
		if less == nil {
			continue
		}
		isOwed := more.Origin&flow.FromState != 0 && more.Influence&flow.FromSender != 0
		if isOwed && less.Key == payout.Amount.Key && analysis.IsOwnBalance(less) {
			return true
		}
	}
	return false
}

// isUnearned reports whether an amount is paid with nothing given for it, and no record of the caller's behind it.
func (e *entry) isUnearned(amount *flow.Value) bool {
	isSameForAll := amount.Influence&flow.FromCaller == 0 && !e.keepsBooks
	isFree := isDictated(amount) || analysis.BalanceHolder(amount) != nil || isSameForAll
	return isFree && !e.covers(amount) && amount.Params&e.booked == 0 || e.isUnbounded(amount)
}

func (e *entry) isChosen(address *flow.Value, event *flow.Event) bool {
	return e.contract.ControlOf(address)&analysis.ByUser != 0 && !e.contract.Vetted(address, event.Given)
}
