package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// funds says whose funds a call trades.
func (s slicer) funds(call *flow.Event) segment.Facts {
	var facts segment.Facts
	amount := s.amountFacts(call)
	tokens := market.Trade{Call: call}.Tokens()
	namesItself := slices.ContainsFunc(tokens, s.isOwnAddress)
	isShared, inTransfer := s.placeInToken(call)
	// A token's helper is more than its way of selling fees if it swaps for a user, or spends any amount of another asset.
	swapsForUser := call.Known.Effect == protocol.Swaps && s.tradesForUser(call)
	sellsFees := !inTransfer && !swapsForUser && s.sellsOwnHolding(call)
	isOpenHelper := !inTransfer && (swapsForUser || amount.Has(givenAmount) && !sellsFees)
	if isShared && !isOpenHelper {
		facts.Add(sameAsFees)
		facts.AddIf(inTransfer, duringMove)
	} else {
		facts = s.callersPart(call)
		facts.AddIf(facts.Empty(), protocolFunds)
	}
	facts.AddIf(sellsFees, sellsHolding)
	onlyHandsOn := (facts.Has(callerGets) || facts.Has(paysAfter)) && !facts.Has(callerPays) && !facts.Has(callerSpends)
	facts.AddIf(onlyHandsOn && !s.Contract.KeepsAccounts() && !slices.ContainsFunc(s.Trace.Events[:call.Index], mayCollect), sentAhead)
	facts.AddIf(!isOpenHelper && namesItself, ownToken)
	if !facts.Has(callerPays) && !facts.Has(callerSpends) {
		facts.AddIf(slices.ContainsFunc(tokens, func(token *flow.Value) bool { return token.Origin&flow.FromInput != 0 }), callersTokens)
		facts.AddIf(s.Target(call).Has(segment.ByCaller), callersVenue)
	}
	facts.AddIf(slices.ContainsFunc(s.Trace.Events[:call.Index], demandsDelegatecall), lentStorage)
	facts.AddIf(slices.ContainsFunc(s.Contract.Guards(s.Trace), isAppointment), appointed)
	facts.AddIf(!s.Contract.Resolved.Deployable(), notDeployed)
	facts.AddIf(analysis.CallbackOf(s.Trace.Entry) != analysis.NoCallback, inCallback)
	facts.AddIf(!s.Contract.KeepsAccounts(), holdsNothing)
	involvesCaller := facts.HasAny(segment.FactsOf(callerPays, callerSpends, callerGets, paysAfter))
	if !involvesCaller && namesItself && !inTransfer {
		facts.AddIf(s.spendsStandingBalance(call), spendsReserve)
	}
	return facts.With(amount).With(s.launchFacts(call))
}

// tradesForUser reports whether the output of a trade goes straight to the caller, or to an account that a user chose.
func (s slicer) tradesForUser(call *flow.Event) bool {
	return slices.ContainsFunc(call.Arguments, (*flow.Value).IsCaller) || s.isUser(market.Trade{Call: call}.Recipient())
}

func (s slicer) isUser(account *flow.Value) bool {
	return account != nil && s.Control(account).Has(segment.UserChosen)
}

// sellsOwnHolding reports whether a token sells units of itself that the caller has not just given it.
func (s slicer) sellsOwnHolding(call *flow.Event) bool {
	return s.sellsItself(call) && !s.callersPart(call).HasAny(segment.FactsOf(callerPays, callerSpends))
}

// tradesHeldFunds reports whether a call with these facts trades what the contract holds for others: its balance of fixed tokens,
// or any amount in a swap whose output it keeps, as a helper that holds nothing would not.
func (s slicer) tradesHeldFunds(call *flow.Event, facts segment.Facts) bool {
	if !facts.Has(protocolFunds) || facts.Has(callersVenue) || s.mayHaveFetchedForUser(call) {
		return false
	}
	payee := market.Trade{Call: call}.Recipient()
	keepsOutput := call.Known.Effect == protocol.Swaps && payee != nil && payee.IsThis()
	return facts.Has(wholeBalance) && !facts.Has(callersTokens) || keepsOutput && s.hasAdminPayout()
}

// mayHaveFetchedForUser reports whether a contract with no books has first told another whose funds to hand it, or how much.
func (s slicer) mayHaveFetchedForUser(call *flow.Event) bool {
	isCallersSay := func(v *flow.Value) bool { return v.Origin&flow.FromCaller != 0 }
	return !s.Contract.KeepsAccounts() && slices.ContainsFunc(s.Trace.Events[:call.Index], func(order *flow.Event) bool {
		_, isTrade := market.TradeOf(order)
		return mayCollect(order) && !isTrade && order.Precedes(call) && slices.ContainsFunc(order.Arguments, isCallersSay)
	})
}

// hasAdminPayout reports whether an admin can take funds out. A module that runs on each user's own account has no such function.
func (s slicer) hasAdminPayout() bool {
	return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
		return slices.ContainsFunc(s.Contract.Transfers(trace), func(transfer analysis.Transfer) bool {
			return transfer.PaysOut() && s.Contract.AuthorityAt(trace, transfer.Event.Given).Privileged()
		})
	})
}

// spendsStandingBalance reports whether a trade is sized by a balance that no earlier trade of the function has added to.
func (s slicer) spendsStandingBalance(call *flow.Event) bool {
	isTrade := func(earlier *flow.Event) bool { return earlier.Known.Trades() && earlier.Precedes(call) }
	isOtherAsset := func(v *flow.Value) bool {
		return analysis.IsOwnBalance(v) && (v.Event == nil || !v.Event.Target.IsThis())
	}
	isHeld := func(amount *flow.Value) bool { return market.MadeOf(s.Contract, amount, isOtherAsset) }
	return slices.ContainsFunc(amountsOf(call), isHeld) && !slices.ContainsFunc(s.Trace.Events[:call.Index], isTrade)
}

// amountsOf lists the ether and the amounts that a call is given, or all of its arguments if their roles are not known.
func amountsOf(call *flow.Event) []*flow.Value {
	amounts := []*flow.Value{call.Value}
	for i, role := range call.Known.Params {
		if role == protocol.Amount {
			amounts = append(amounts, call.Arguments[i])
		}
	}
	if len(amounts) == 1 && call.Value == nil {
		return call.Arguments
	}
	return amounts
}

// amountFacts says where the amount that a call trades comes from.
func (s slicer) amountFacts(call *flow.Event) (facts segment.Facts) {
	for _, amount := range amountsOf(call) {
		facts.AddIf(market.MadeOfOwnBalance(s.Contract, amount), wholeBalance)
		facts.AddIf(market.MadeOfFrom(s.Contract, amount, flow.FromCaller, market.IsCallersAmount), givenAmount)
	}
	return facts
}

// demandsDelegatecall matches `require(address(this) != self)`, where self is set at deployment.
func demandsDelegatecall(check *flow.Event) bool {
	if check.Kind != flow.Check || check.Value.Bare().Op != flow.Not {
		return false
	}
	test := analysis.Unnegated(check.Value)
	return test.Op == flow.Equal && test.Origin == flow.FromThis|flow.FromImmutable
}

// isAppointment matches `require(orders[account].executor == msg.sender)`, where the caller names the account.
func isAppointment(guard analysis.Guard) bool {
	isNamedAccount := func(key *flow.Value) bool { return key.Origin == flow.FromParam && key.Type.IsAddress() }
	if guard.Against == nil || guard.Authority.Privileged() {
		return false
	}
	record := guard.Against.Bare()
	return record.Op == flow.Load && record.Type.IsAddress() && slices.ContainsFunc(record.Args, isNamedAccount)
}

// mayCollect matches a call that may bring funds in, such as a harvest.
func mayCollect(call *flow.Event) bool {
	return call.Kind == flow.Call && call.Known == protocol.Unknown && call.Method != "" && !analysis.OnlyReads(call)
}

// callersPart says what the caller puts in and gets out.
func (s slicer) callersPart(call *flow.Event) (facts segment.Facts) {
	facts.AddIf(call.Value != nil && call.Value.Origin&flow.FromMsgValue != 0, callerPays)
	facts.AddIf(s.Trace.Entry.Payable() && slices.ContainsFunc(s.Trace.Values, isPassedEther), callerPays)
	facts.AddIf(s.tradesForUser(call), callerGets)
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		switch {
		case transfer.Effect == protocol.Burns:
			facts.AddIf(s.isUser(transfer.From), callerSpends)
		case transfer.Effect == protocol.Approves:
		case s.isUser(transfer.From):
			facts.AddIf(transfer.Event.Precedes(call), callerPays)
			facts.AddIf(transfer.Event.Precedes(call) && call.Known.Effect == protocol.Swaps && s.prices().Moves(transfer.Amount), sizedByPool)
		default:
			facts.AddIf(s.isUser(transfer.To) && call.Precedes(transfer.Event), paysAfter)
		}
	}
	for _, adjustment := range s.Contract.Adjustments(s.Trace) {
		facts.AddIf(!adjustment.Increase && adjustment.Write.Target.KeyedBy(flow.FromCaller), callerSpends)
	}
	return facts
}

func isPassedEther(v *flow.Value) bool {
	return v.Op == flow.MsgValue && v.Uses&(flow.Paid|flow.Passed) != 0
}
