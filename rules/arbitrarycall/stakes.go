package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about what a call can take from the contract.
var (
	lendsHoldings    = segment.NewFact("lends-holdings", "Nothing might guard the step, and it reaches funds, allowances or minting.")
	targetIsToken    = segment.NewFact("target-is-token", "The fixed target is a token that the contract moves or approves elsewhere.")
	spendsOwnTokens  = segment.NewFact("caller-does-not-pay-in", "The target is approved for tokens that the caller has not paid in.")
	assetsAreDenied  = segment.NewFact("assets-are-denied", "Every token that the contract moves is fixed, and is refused as the target.")
	sweepsBalance    = segment.NewFact("sweeps-balance", "The function hands on the contract's whole balance, and so keeps nothing.")
	handsOnGain      = segment.NewFact("hands-on-gain", "The function pays out what the contract's balance has grown by, as a router does.")
	movesFixedToken  = segment.NewFact("moves-fixed-token", "Some function moves or approves a token that is set for the deployment.")
	holdsKnownRole   = segment.NewFact("holds-known-role", "Some function calls code of the project that admits only the privileged.")
	outcomeIsChecked = segment.NewFact("outcome-is-checked", "After the call, a balance must meet a bound that the caller does not give.")
)

// stakes are the holdings that a call of any target puts at risk.
var stakes = segment.FactsOf(supplied.HoldsAllowances, supplied.SpendsThroughProxy, supplied.HoldsFunds, supplied.HoldsEther,
	supplied.HoldsRole, supplied.MayMint, supplied.IsFacet, supplied.HasAdmin, supplied.MayBeModule, supplied.TradesOwnFunds, holdsKnownRole)

// mayLose reports whether the contract that makes the call is more than a conduit.
func mayLose(call freeCall) bool {
	if call.ordered { // an executor has an admin only in that it takes orders from its router
		return !call.holdings.Has(supplied.HoldsNothing)
	}
	return !supplied.IsBare(call.holdings)
}

// exposes reports whether a call of any target reaches something of value. A proxy is one target, so a deny list can shield it.
func exposes(call freeCall, target supplied.Input) bool {
	valuables := segment.FactsOf(supplied.HoldsAllowances, supplied.MayMint, supplied.IsFacet, supplied.TradesOwnFunds, holdsKnownRole)
	valuables.AddIf(!call.holdings.Has(supplied.OpenSweep), supplied.HoldsFunds)
	valuables.AddIf(target.Limits&supplied.Denied == 0, supplied.SpendsThroughProxy)
	valuables.AddIf(call.event.Value != nil && call.event.Value.Origin&flow.FromParam != 0, supplied.HoldsEther)
	return call.holdings.HasAny(valuables) && !call.holdings.Has(supplied.MayBeModule)
}

var knownRoles analysis.Cache[struct{}, bool]

// ordersGuardedCode reports whether some function calls one that outsiders cannot call, of a fixed contract or of one
// whose type has that code.
// A pull through a proxy has a fact of its own.
func (s *slicer) ordersGuardedCode() bool {
	isGuarded := func(call *flow.Event) bool {
		if _, proxied := supplied.ProxiedPull(call); proxied || !mayBeOrder(call) {
			return false
		}
		if !supplied.UsesRole(call) {
			return s.TypeNeedsPrivilege(call)
		}
		needed, _ := s.Privilege(call)
		return needed
	}
	return knownRoles.Get(s.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
			s.Contract.Spend(len(trace.Events))
			return slices.ContainsFunc(trace.Events, isGuarded)
		})
	})
}

// deniesEveryAsset reports whether the target is required to differ from each contract that moves tokens for this one.
func (s *slicer) deniesEveryAsset(call freeCall) bool {
	var denied []*flow.Value
	for assumption := range call.event.Given.Recent {
		if cond := assumption.Cond; cond.Op == flow.Equal && !assumption.Holds && supplied.AnyHolds(cond.Args, call.target) {
			denied = append(denied, filter.Where(cond.Args, func(side *flow.Value) bool { return side.Influence&flow.FromCaller == 0 })...)
		}
	}
	isDenied := func(transfer analysis.Transfer) bool {
		return slices.ContainsFunc(denied, func(v *flow.Value) bool { return supplied.Same(v, transfer.Event.Target) })
	}
	isOpen := func(transfer analysis.Transfer) bool { return transfer.Token != nil && !isDenied(transfer) }
	return len(denied) > 0 && s.AnyTransfer(isDenied) && !s.AnyTransfer(isOpen)
}

// sweeps reports whether the transaction that makes a call also pays out a whole balance of the contract.
func (s *slicer) sweeps(call *flow.Event) bool {
	return slices.ContainsFunc(s.TransfersBeside(call), func(payout analysis.Transfer) bool {
		return payout.PaysOut() && payout.Amount != nil && analysis.IsOwnBalance(supplied.Plain(payout.Amount))
	})
}

// paysGain reports whether the transaction that makes a call pays out a difference of the contract's balances.
func (s *slicer) paysGain(call *flow.Event) bool {
	return slices.ContainsFunc(s.TransfersBeside(call), func(payout analysis.Transfer) bool {
		if !payout.PaysOut() || !call.Precedes(payout.Event) {
			return false
		}
		amount := s.Ingredients(payout.Amount)
		return len(amount) > 1 && amount.Measured(func(*flow.Value) bool { return true })
	})
}

// givenTarget says what free calldata can do with a target that is fixed or listed.
func (s *slicer) givenTarget(call freeCall, target supplied.Input, how reach) segment.Facts {
	facts := call.holdings.Among(segment.FactsOf(supplied.HoldsFunds))
	if s.Trace.Entry.IsFallback() { // a proxy
		facts.Add(segment.Fallback)
		return facts
	}
	facts.AddIf(s.isTokenOfContract(call, target), targetIsToken)
	facts.AddIf(target.Source != supplied.Self && s.approvesOwnTokens(call.event, target), spendsOwnTokens)
	facts.AddIf(facts.Has(spendsOwnTokens) && s.checksOutcome(call.event), outcomeIsChecked)
	spendsFunds := facts.Has(supplied.HoldsFunds) && facts.Has(spendsOwnTokens) && !facts.Has(outcomeIsChecked)
	facts.AddIf(how.unguarded() && (spendsFunds || facts.Has(targetIsToken) && exposes(call, target)), lendsHoldings)
	return facts
}

// approvesOwnTokens reports whether the call follows an approval of tokens that the caller has not paid in,
// or can draw on one that the constructor or another function gives: an unlimited one, or one to any spender.
func (s *slicer) approvesOwnTokens(call *flow.Event, target supplied.Input) bool {
	gives := func(approval analysis.Transfer) bool {
		return approval.Effect == protocol.Approves && approval.Amount != nil && !approval.Amount.Is(0)
	}
	for _, approval := range s.TransfersBeside(call) {
		if gives(approval) && approval.Event.Precedes(call) {
			return !s.funding(approval).Has(paidInFirst)
		}
	}
	isUnlimited := func(approval analysis.Transfer) bool {
		return gives(approval) && approval.Amount.Constant() && supplied.Same(approval.To, target.Value)
	}
	for _, constructor := range s.Contract.Constructors() {
		if slices.ContainsFunc(s.Contract.Transfers(s.Contract.Trace(constructor)), isUnlimited) {
			return true
		}
	}
	return s.AnyTransfer(func(approval analysis.Transfer) bool {
		isToAnySpender := gives(approval) && supplied.Plain(approval.To).Op == flow.Param && supplied.Plain(approval.Amount).Op == flow.Param
		return isUnlimited(approval) || isToAnySpender
	})
}

// checksOutcome reports whether a later check holds the contract's balance against more than the caller's own arguments.
func (s *slicer) checksOutcome(call *flow.Event) bool {
	isFreshBalance := func(v *flow.Value) bool { return v.IsBalance() && !v.ReadBefore(call) }
	isBound := func(v *flow.Value) bool {
		return v.Op == flow.Load || v.Op == flow.Result && analysis.OnlyReads(v.Event) && !v.IsBalance()
	}
	for check := range s.Beside(call) {
		if check.Kind != flow.Check || !call.Precedes(check) {
			continue
		}
		if compared := s.Ingredients(check.Value); compared.Has(isFreshBalance) && compared.Has(isBound) {
			return true
		}
	}
	return false
}

// isTokenOfContract reports whether a fixed target is moved or approved by any function, or a listed one by this function.
func (s *slicer) isTokenOfContract(call freeCall, target supplied.Input) bool {
	isOfTarget := func(transfer analysis.Transfer) bool { return supplied.Same(transfer.Token, target.Value) }
	switch target.Source {
	case supplied.Setting, supplied.Constant:
		return s.AnyTransfer(isOfTarget)
	case supplied.Argument:
		return slices.ContainsFunc(s.TransfersBeside(call.event), isOfTarget)
	}
	return false
}
