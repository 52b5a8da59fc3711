package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var (
	// replacesNothing holds the facts by which a write leaves all that was there before in force.
	replacesNothing = segment.FactsOf(segment.RunsOnce, onlyIfUnset, appendsRecord, slotIsTransient, slotIsCache)
	// steersFunds holds the facts by which storage bears on what other functions pay or call.
	steersFunds = segment.FactsOf(slotIsCalled, slotIsPaid, slotServesPayer)
	// mayNotRunAsItIs holds the facts by which the contract may be a stand-in, a base, or logic that a proxy guards.
	mayNotRunAsItIs = segment.FactsOf(mayBeStandIn, heirsGuardIt, heirsAreUnseen, nothingIsGuarded, runsBehindFront, namedAsStandIn, mayBeHarness)
	// mayBeRightful holds the facts by which a payout is of leftovers or a fee, or goes where the contract means it to.
	mayBeRightful = segment.FactsOf(valueIsSurplus, valueIsFraction, callerExpectsAmount, sparesOwnAssets, paysFixedAccount)
)

// showsHarm reports whether the contract's own code shows who loses by a sink, whoever may be able to reach it.
// Elsewhere the loss is a guess: it rests on funds that the contract may never hold, or on a use that is not in sight.
func showsHarm(word segment.Word, facts segment.Facts) bool {
	if facts.Has(amountIsAllotted) {
		return false
	}
	switch word {
	case wordRole:
		joinsWithStake := facts.Has(callerGives) && facts.Has(segment.KeyedByCaller)
		return !facts.Has(segment.RunsOnce) && !facts.Has(slotIsTransient) && !joinsWithStake // one more holder of a role is enough
	case wordSetting, wordRecord:
		return facts.HasAny(steersFunds) && !facts.HasAny(replacesNothing)
	case wordMint:
		return facts.HasAny(segment.FactsOf(valueIsArgument, segment.IsConstant, amountIsUnbounded)) && !facts.Has(segment.RunsOnce)
	case wordTake:
		return !facts.HasAny(segment.FactsOf(paysOwner, testsOwnersState, segment.RunsOnce))
	case wordCredit:
		return facts.Has(slotIsCashed) && !facts.Has(segment.RunsOnce) && !facts.Has(awaitsSettlement)
	case wordDebit:
		isSetting := facts.Has(slotServesPayer) && !facts.HasAny(segment.FactsOf(slotSetByUsers, slotIsPaidFor))
		bearsOnFunds := (isSetting || facts.HasAny(segment.FactsOf(slotIsPaid, slotIsCashed))) && !facts.Has(slotIsCache)
		return !facts.Has(paysOwner) && (facts.Has(paysOutsider) || bearsOnFunds)
	case wordPayout:
		return paysKeptFunds(facts)
	case wordForward:
		return !facts.Has(calleeIsUnseen) && !facts.Has(isStateless)
	}
	return !facts.Has(isStateless) // a selfdestruct
}

// paysKeptFunds is showsHarm for a payout. A function that pays any amount of one fixed token, which it has not just
// fetched, itself shows that the contract holds that token.
func paysKeptFunds(facts segment.Facts) bool {
	paysFixedToken := !facts.HasAny(segment.FactsOf(assetIsChosen, assetIsEther, followsCall, isStateless))
	mayBeProceeds := facts.Has(followsCall) && facts.Has(valueIsBalance)
	isKept := facts.Has(assetIsKept) || facts.Has(servesOnlyAdmins) && !mayBeProceeds || paysFixedToken && facts.Has(amountIsUnbounded)
	if facts.Has(ownerIsAccount) { // a part of another account's record is no fee
		facts.Remove(valueIsFraction)
	}
	return isKept && !facts.HasAny(mayBeRightful)
}

// callbackShowsHarm is showsHarm for one effect of a callback.
func (s *slicer) callbackShowsHarm(event *flow.Event, effect segment.Facts) bool {
	switch {
	case effect.Has(callbackStores):
		_, adjusts := analysis.AdjustmentOf(event)
		isClaim := adjusts || len(event.Target.Args) > 0 // and no note of what came last
		return isClaim && !s.takes && s.isCashed(event.Target.Slot)
	case effect.Has(callbackPulls):
		return !s.creditsPayer(event.Argument(protocol.Payer))
	case effect.Has(callbackActsFor):
		return true
	case !effect.Has(callbackPays):
		return false
	}
	paid := assetOf(event.Target)
	if event.Value != nil {
		paid = ether
	}
	// A hook that pays a token of the contract's choice, which it has not fetched, itself shows that the contract holds it.
	paysOwnStock := analysis.CallbackOf(s.Trace.Entry) == analysis.TokenCallback && paid.slot != nil &&
		event.Known.Effect == protocol.Moves && reachesOutsider(event.Argument(protocol.Payee)) && !s.followsCall(event)
	return event.Known.Effect == protocol.Mints || paysOwnStock || s.keeps(paid) || s.servesOnlyAdmins()
}

// creditsPayer reports whether the account that a function takes tokens from is the one that it credits.
func (e *entry) creditsPayer(payer *flow.Value) bool {
	return slices.ContainsFunc(e.contract.Adjustments(e.trace), func(credit analysis.Adjustment) bool {
		return credit.Increase && credit.Account != nil && credit.Account.Key == payer.Key
	})
}

// isCashed reports whether another function pays out an amount that it reads from the slot, or lowers the slot as it pays.
func (e *entry) isCashed(slot *flow.Slot) bool {
	var asked *flow.Trace
	for read := range e.contract.ReadsByChangers(slot) {
		if read.Trace == asked || read.Trace == e.trace {
			continue
		}
		if asked = read.Trace; entryOf(e.contract, asked).cashes(slot) {
			return true
		}
	}
	return false
}

var slotsCashed analysis.Cache[*flow.Trace, []*flow.Slot]

// cashes reports whether the function turns what a slot holds into a payout, or into tokens of the contract's own.
// A sale does not count.
func (e *entry) cashes(slot *flow.Slot) bool {
	cashed := slotsCashed.Get(e.contract, e.trace, func() (slots []*flow.Slot) {
		amounts := e.amountsPaid()
		if len(amounts) == 0 || e.isSale() {
			return nil
		}
		walk := e.contract.NewWalk()
		for _, amount := range amounts {
			walk.Loads(amount, func(read *flow.Value) { slots = append(slots, read.Slot) })
		}
		for _, write := range e.trace.Events {
			if write.Kind == flow.Write && lowers(write) {
				slots = append(slots, write.Target.Slot)
			}
		}
		return slots
	})
	e.contract.Spend(len(cashed))
	return slices.ContainsFunc(cashed, slot.Overlaps)
}

// isSale reports whether the caller pays in, so that what the function pays out may be only that.
func (e *entry) isSale() bool {
	isCallersPayment := func(transfer analysis.Transfer) bool { return transfer.Pulls() && fromCaller(transfer.From) }
	return e.isPaidEther || slices.ContainsFunc(e.contract.Transfers(e.trace), isCallersPayment)
}

// amountsPaid lists what the function sends from the contract's funds, has minted, or adds to a balance of its own token.
func (e *entry) amountsPaid() (amounts []*flow.Value) {
	for _, transfer := range e.contract.Transfers(e.trace) {
		if transfer.Amount != nil && (transfer.PaysOut() || transfer.Effect == protocol.Mints || spendsFixedAccount(transfer)) {
			amounts = append(amounts, transfer.Amount)
		}
	}
	for _, credit := range e.contract.Adjustments(e.trace) {
		if credit.Increase && isTokenBalance(e.contract, credit.Write.Target) {
			amounts = append(amounts, credit.Amount)
		}
	}
	return amounts
}
