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

// funds says whose funds a call trades.
func (s slicer) funds(call *flow.Event) segment.Facts {
	var facts segment.Facts
	amount := s.amountFacts(call)
	// A token's helper that anyone can call with any amount is more than its way of selling fees.
	isOpenHelper := amount.Has(givenAmount) && !s.madeInTransfer(call)
	if !isOpenHelper && s.isToken() && s.sharedWithTransfer(call) {
		facts.Add(sameAsFees)
		facts.AddIf(s.madeInTransfer(call), duringMove)
	} else {
		facts = s.callersPart(call)
		facts.AddIf(facts.Empty(), protocolFunds)
	}
	onlyHandsOn := (facts.Has(callerGets) || facts.Has(paysAfter)) && !facts.Has(callerPays) && !facts.Has(callerSpends)
	facts.AddIf(onlyHandsOn && !s.Contract.KeepsAccounts() && !slices.ContainsFunc(s.Trace.Events[:call.Index], mayCollect), sentAhead)
	facts.AddIf(!isOpenHelper && namesToken(call, flow.FromThis), ownToken)
	if !facts.Has(callerPays) && !facts.Has(callerSpends) {
		facts.AddIf(namesToken(call, flow.FromInput), callersTokens)
		facts.AddIf(s.Target(call).Has(segment.ByCaller), callersVenue)
	}
	facts.AddIf(slices.ContainsFunc(s.Trace.Events[:call.Index], demandsDelegatecall), lentStorage)
	facts.AddIf(slices.ContainsFunc(s.Contract.Guards(s.Trace), isAppointment), appointed)
	facts.AddIf(!s.Contract.Resolved.Deployable(), notDeployed)
	facts.AddIf(analysis.CallbackOf(s.Trace.Entry) != analysis.NoCallback, inCallback)
	facts.AddIf(!s.Contract.KeepsAccounts(), holdsNothing)
	involvesCaller := facts.HasAny(segment.FactsOf(callerPays, callerSpends, callerGets, paysAfter))
	if !involvesCaller && namesToken(call, flow.FromThis) && !s.madeInTransfer(call) {
		facts.AddIf(s.spendsStandingBalance(call), spendsReserve)
	}
	return facts.With(amount).With(s.launchFacts(call))
}

// tradesHeldFunds reports whether a call with these facts trades what the contract holds for others: its balance of fixed tokens,
// or any amount in a swap whose output it keeps, as a helper that holds nothing would not.
func (s slicer) tradesHeldFunds(call *flow.Event, facts segment.Facts) bool {
	if !facts.Has(protocolFunds) || facts.Has(callersVenue) {
		return false
	}
	payee := market.Trade{Call: call}.Recipient()
	keepsOutput := call.Known.Effect == protocol.Swaps && payee != nil && payee.IsThis()
	return facts.Has(wholeBalance) && !facts.Has(callersTokens) || keepsOutput && s.hasAdminPayout()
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
	isUser := func(account *flow.Value) bool { return account != nil && s.Control(account).Has(segment.UserChosen) }
	facts.AddIf(call.Value != nil && call.Value.Origin&flow.FromMsgValue != 0, callerPays)
	facts.AddIf(s.Trace.Entry.Payable() && slices.ContainsFunc(s.Trace.Values, isPassedEther), callerPays)
	facts.AddIf(slices.ContainsFunc(call.Arguments, (*flow.Value).IsCaller) || isUser(market.Trade{Call: call}.Recipient()), callerGets)
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		switch {
		case transfer.Effect == protocol.Burns:
			facts.AddIf(isUser(transfer.From), callerSpends)
		case transfer.Effect == protocol.Approves:
		case isUser(transfer.From):
			facts.AddIf(transfer.Event.Precedes(call), callerPays)
			facts.AddIf(transfer.Event.Precedes(call) && call.Known.Effect == protocol.Swaps && s.prices().Moves(transfer.Amount), sizedByPool)
		default:
			facts.AddIf(isUser(transfer.To) && call.Precedes(transfer.Event), paysAfter)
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

// isToken reports whether the contract has a token's transfer, or is built on a token whose source is missing.
func (s slicer) isToken() bool {
	return slices.ContainsFunc(s.Contract.Exposed(), isTransfer) ||
		slices.ContainsFunc(s.Contract.Resolved.Lineage().Missing, tokenBases.In)
}

var tokenBases = market.TermsOf("erc bep")

func isTransfer(function *resolve.Function) bool { return function.Decl.Name == "transfer" }

// namesToken reports whether a token of the call, or a step of its path, has that origin.
func namesToken(call *flow.Event, origin flow.Origin) bool {
	return slices.ContainsFunc(market.Trade{Call: call}.Tokens(), func(token *flow.Value) bool { return token.Origin&origin != 0 })
}

// transferHooks are the internal functions through which a token's base, if its source is missing, runs every transfer.
var transferHooks = []string{"_transfer", "_update", "_beforeTokenTransfer", "_afterTokenTransfer"}

// madeInTransfer reports whether the call is made in the course of a transfer of the token.
func (s slicer) madeInTransfer(call *flow.Event) bool {
	for frame := call.Frame; frame != nil; frame = frame.Caller.Frame {
		if name := frame.Function.Decl.Name; name == "transfer" || name == "transferFrom" || slices.Contains(transferHooks, name) {
			return true
		}
	}
	return false
}

// sharedWithTransfer reports whether the token's own transfer, or the hook that it runs, reaches the same call.
func (s slicer) sharedWithTransfer(call *flow.Event) bool {
	at := slices.IndexFunc(s.Contract.Exposed(), isTransfer)
	if at < 0 || s.madeInTransfer(call) {
		return s.madeInTransfer(call)
	}
	events := s.Contract.Trace(s.Contract.Exposed()[at]).Events
	s.Contract.Spend(len(events))
	return slices.ContainsFunc(events, func(other *flow.Event) bool { return market.SameCode(other.Where, call.Where) })
}
