package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// sinkFacts describes one sink: its value, whose record it is, and the storage or the asset.
func (s *slicer) sinkFacts(found sink) (facts segment.Facts) {
	event := found.event
	given := event.Given
	for given != nil && s.inTransfer(given.Cond.Frame) {
		s.Contract.Spend(2)
		given = given.Prev
	}
	facts.AddIf(s.Contract.OpenOnlyOnce(s.Trace, given), segment.RunsOnce)
	isOtherMark := facts.Has(segment.RunsOnce) || s.pathFacts(given).Has(takesPassword)
	facts.AddIf(!isOtherMark && s.Contract.ExpectsCall(s.Trace, given), expectsCall)
	if found.value != nil {
		facts = facts.With(valueFacts(found.value))
		facts.AddIf(bearing[found.word].Has(amountIsUnbounded) && s.isUnbounded(found.value), amountIsUnbounded)
		facts.AddIf(bearing[found.word].Has(amountIsAllotted) && s.isAllotted(found), amountIsAllotted)
		facts.AddIf(found.word == wordCredit && s.maySkipPayment(found), amountIsUnbounded)
	}
	if found.owner != nil {
		facts = facts.With(s.ownerFacts(found.owner, event))
	}
	facts.AddIf(found.word == wordTake && s.readsAllowance(event), readsWrongAllowance)
	switch event.Kind {
	case flow.Write:
		facts = facts.With(s.slotFacts(event.Target)).With(segment.KeyFacts(event.Target))
		facts.AddIf((found.word == wordCredit || found.word == wordDebit) && s.isCashed(event.Target.Slot), slotIsCashed)
		facts.AddIf(isTransient(event), slotIsTransient)
		facts.AddIf(event.Value.Is(0) && s.isCache(event.Target.Slot), slotIsCache)
		facts.AddIf(mustBeUnset(event) || s.fillsNewItem(event), onlyIfUnset)
		facts.AddIf(s.appends(event), appendsRecord)
		facts.AddIf(found.word == wordCredit && s.awaitsSettlement(event), awaitsSettlement)
	case flow.Call:
		facts.AddIf(found.word == wordPayout && found.token == nil, assetIsEther)
		facts.AddIf(found.token != nil && found.token.Origin&flow.FromCaller != 0, assetIsChosen)
		facts.AddIf(facts.Has(assetIsChosen) && sparesKnownToken(found.token, event), sparesOwnAssets)
		facts.AddIf(s.followsCall(event), followsCall)
		facts.AddIf(found.word == wordForward && len(s.Contract.Callees(event)) == 0, calleeIsUnseen)
		facts.AddIf(found.payee != nil && !reachesOutsider(found.payee), paysFixedAccount)
	}
	if found.word == wordPayout {
		facts.AddIf(s.keeps(found.asset), assetIsKept)
		facts.AddIf(s.servesOnlyAdmins(), servesOnlyAdmins)
		facts.AddIf(facts.Has(valueIsBalance) && s.funded != 0, callerExpectsAmount)
	}
	return facts
}

// readsAllowance reports whether any allowance is read on a path through event, other than the right one to no effect.
func (s *slicer) readsAllowance(event *flow.Event) bool {
	return slices.ContainsFunc(s.ValuesOf(flow.Load), func(v *flow.Value) bool {
		return s.isAllowance(v) && s.sharesPath(v, event) && !s.isWaived(v, event)
	})
}

// sparesKnownToken reports whether a payout is reached only if its token is not one that the contract has on record.
func sparesKnownToken(token *flow.Value, payout *flow.Event) bool {
	isToken := func(v *flow.Value) bool { return v.Bare().Key == token.Bare().Key }
	isOnRecord := func(v *flow.Value) bool { return v.Origin&(flow.FromState|flow.FromImmutable) != 0 }
	for assumption := range payout.Given.Recent {
		cond := assumption.Cond
		mustDiffer := cond.Op == flow.Equal && !assumption.Holds
		if mustDiffer && slices.ContainsFunc(cond.Args, isToken) && slices.ContainsFunc(cond.Args, isOnRecord) {
			return true
		}
	}
	return false
}

func valueFacts(v *flow.Value) (facts segment.Facts) {
	switch {
	case v.IsCaller():
		facts.Add(segment.IsCaller)
	case v.Is(1) && v.Type.Kind != resolve.Bool:
		facts.Add(valueIsOne)
	case v.Constant(), v.Bare().Op == flow.Not:
		facts.Add(segment.IsConstant)
	case analysis.BalanceHolder(uncast(v)) != nil:
		facts.Add(valueIsBalance)
	case isSurplus(v):
		facts.Add(valueIsSurplus)
	case v.Bare().Op == flow.Div && isDerived(v) && !isDictated(v):
		facts.Add(valueIsFraction)
	case isDerived(v):
		facts.Add(valueIsDerived)
	case isDictated(v):
		facts.Add(valueIsArgument)
	}
	return facts
}

// ownerFacts says who gains from a change to someone's record, and what is asked about that record first.
func (e *entry) ownerFacts(owner *flow.Value, sink *flow.Event) (facts segment.Facts) {
	facts.AddIf(owner.Type.IsAddress(), ownerIsAccount)
	facts.AddIf(owner.Bare().Op == flow.TxOrigin, ownerIsOrigin)
	gains := func(account *flow.Value) {
		isOwner := standsFor(account, owner)
		facts.AddIf(isOwner, paysOwner)
		facts.AddIf(!isOwner && reachesOutsider(account), paysOutsider)
	}
	for _, transfer := range e.contract.Transfers(e.trace) {
		if transfer.To != nil && transfer.Effect != protocol.Approves {
			gains(transfer.To)
		}
	}
	for _, adjustment := range e.contract.Adjustments(e.trace) {
		raisesOwnAllowance := adjustment.Write == sink && sink.Target.KeyedBy(flow.FromSender)
		if adjustment.Increase && adjustment.Account != nil && !raisesOwnAllowance {
			gains(adjustment.Account)
		}
	}
	e.contract.Spend(len(e.trace.Events))
	for _, event := range e.trace.Events {
		decides := event.Kind == flow.Check || event.Kind == flow.Branch && event.Exits() || encloses(event, sink)
		if decides && event.Value.Params&owner.Params != 0 && !isTransferResult(analysis.Unnegated(event.Value)) {
			isOutsideFact := event.Value.Origin&(flow.FromBlock|flow.FromResult) != 0
			facts.AddIf(isOutsideFact && event.Value.Influence&flow.FromState != 0, testsOwnersState)
		}
	}
	return facts
}

// standsFor matches the owner, an account that is on record for the owner, and a choice between the two.
func standsFor(account, owner *flow.Value) bool {
	isOwners := func(v *flow.Value) bool {
		return v.Key == owner.Key || v.Params&owner.Params != 0 && v.Origin&flow.FromParam == 0
	}
	choice := account.Bare()
	return isOwners(account) || choice.Op == flow.Choice && isOwners(choice.Args[1]) && isOwners(choice.Args[2])
}

// mustBeUnset reports whether the write is reached only while its record, or a record under the same keys, is empty.
func mustBeUnset(write *flow.Event) bool {
	keys := write.Target.Args
	for assumption := range write.Given.Recent {
		record, isEmpty := assumption.Cond, !assumption.Holds
		if record.Op == flow.Equal && record.Args[1].Constant() {
			record, isEmpty = record.Args[0].Bare(), assumption.Holds
		}
		sameKey := func(key *flow.Value) bool {
			return !key.Constant() && slices.ContainsFunc(keys, func(other *flow.Value) bool { return other.Key == key.Key })
		}
		sameVariable := record.Op == flow.Load && record.Slot.Variable() == write.Target.Slot.Variable()
		if sameVariable && isEmpty && slices.ContainsFunc(record.Args, sameKey) {
			return true
		}
	}
	return false
}

// fillsNewItem is mustBeUnset for an item that is kept in several tables: the function demands that one of them has
// nothing under the write's first key, and then takes that place.
func (e *entry) fillsNewItem(write *flow.Event) bool {
	keys := write.Target.Args
	if len(keys) == 0 || keys[0].Params == 0 {
		return false
	}
	for assumption := range write.Given.Recent {
		mark := analysis.UnsetMark(assumption)
		if mark == nil || len(mark.Args) != 1 || mark.Args[0].Key != keys[0].Key {
			continue
		}
		if taken := e.last[mark.Key]; taken != nil && !taken.Value.Is(0) {
			return true
		}
	}
	return false
}

// appends reports whether one of the write's keys is a length or a counter that the same function raises,
// or an id that another contract has just issued.
func (e *entry) appends(write *flow.Event) (appends bool) {
	adjustments := e.contract.Adjustments(e.trace)
	for _, key := range write.Target.Args {
		appends = appends || analysis.IsProceeds(key.Bare())
		e.contract.NewWalk().Loads(key, func(read *flow.Value) {
			e.contract.Spend(len(adjustments))
			appends = appends || slices.ContainsFunc(adjustments, func(counter analysis.Adjustment) bool {
				return counter.Increase && counter.Write.Target.Slot == read.Slot
			})
		})
	}
	return appends
}

// followsCall reports whether a payout comes after a call that may have brought the funds in.
func (e *entry) followsCall(payout *flow.Event) bool {
	e.contract.Spend(int(payout.Index))
	return slices.ContainsFunc(e.trace.Events[:payout.Index], func(call *flow.Event) bool {
		return changesState(call) && call.Known.Effect != protocol.Moves && call.Known.Effect != protocol.Approves && call.Precedes(payout)
	})
}
