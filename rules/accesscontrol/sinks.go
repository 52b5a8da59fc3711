package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// sink is something that an entry point does just because its caller asks.
type sink struct {
	word  segment.Word
	event *flow.Event
	// value is what is stored, or the amount. It is nil for a selfdestruct and for a call that is passed on.
	value *flow.Value
	// owner picks the record or the account, where the caller names one.
	owner *flow.Value
	// token is the other contract's token that is paid, minted or burned. It is nil for ether.
	token *flow.Value
	// asset is what a payout is made in.
	asset asset
	// payee is who gets a payout.
	payee *flow.Value
}

var sinkLists analysis.Cache[*flow.Trace, []sink]

// sinks lists the entry point's sinks even if it is guarded, since they are what makes its guard worth taking over.
func (e *entry) sinks() []sink {
	return sinkLists.Get(e.contract, e.trace, func() (found []sink) {
		if e.proves || slices.ContainsFunc(e.trace.Events, delegates) {
			return nil
		}
		for _, event := range e.trace.Events {
			switch {
			case event.Reverts, event.Replayed:
			case event.Kind == flow.Destroy:
				found = append(found, sink{word: segment.WordSelfdestruct, event: event})
			case event.Kind == flow.Write && !e.isScratch(event.Target):
				if write, ok := e.writeSink(event); ok {
					found = append(found, write)
				}
			case event.Kind == flow.Call:
				if withdrawal, ok := e.withdrawalSink(event); ok {
					found = append(found, withdrawal)
				} else if trade, ok := e.tradeSink(event); ok {
					found = append(found, trade)
				}
			}
		}
		for _, transfer := range e.contract.Transfers(e.trace) {
			if moved, ok := e.transferSink(transfer); ok {
				found = append(found, moved)
			}
		}
		return found
	})
}

// isScratch matches storage that means something only while a call runs.
func (e *entry) isScratch(place *flow.Value) bool {
	return e.contract.IsLock(e.trace, place.Slot) || e.contract.RelaysCaller(place)
}

func (e *entry) writeSink(write *flow.Event) (sink, bool) {
	place := write.Target
	if place.Slot.Name == "length" && place.Slot.Parent != nil || place.KeyedBy(flow.FromCreate) {
		return sink{}, false
	}
	s := sink{event: write, value: write.Value, owner: e.ownerOf(place)}
	adjustment, adjusts := analysis.AdjustmentOf(write)
	if adjusts {
		s.value = adjustment.Amount
	}
	isOwn := s.owner == nil && place.KeyedBy(flow.FromSender)
	isBalance := isTokenBalance(e.contract, place) && !e.isPrivateLedger(place)
	switch {
	case isBalance && slices.ContainsFunc(place.Args, isBurnAddress): // as the first shares of a pool are locked
		return s, false
	case isBalance && (adjustment.Increase && adjusts || !lowers(write) && e.replaces(write)):
		s.word = wordMint
		return s, !e.isPaidFor(s.value) && (isDictated(s.value) || s.value.Constant()) || e.isUnbounded(s.value)
	case s.owner != nil && !isOwn && isTokenRecord(e.contract, place.Slot):
		s.word = wordTake
		return s, e.takesTokens(s, isBalance)
	case e.approvesForFixedAccount(s):
		s.word, s.owner = wordTake, place.Args[0]
		return s, true
	case isBalance && adjusts && !place.KeyedBy(flow.FromCaller):
		s.word, s.owner = wordTake, adjustment.Account
		return s, e.handsOutTokens(s)
	case adjusts && adjustment.Increase:
		s.word = wordCredit
		return s, e.creditsFreely(s, isOwn) && !e.givesAllowance(place)
	case (isOwn || s.owner == nil) && e.opensUnpaidRecord(write), e.recordsInventedClaim(write, isOwn):
		s.word = wordCredit
		return s, !e.givesAllowance(place)
	case isOwn:
		return s, false
	case s.owner == nil:
		s.word = wordSetting
		return s, e.dictates(write) && (place.Type.IsAddress() && e.onlyAssigns() || !e.appends(write))
	case e.clearsAnothersItem(s):
		s.word = wordDebit
		return s, true
	case !isPicked(s.owner) || e.gives || e.consents(s.owner, write) || e.isParty(write):
		return s, false
	case lowers(write):
		s.word = wordDebit
		return s, isDictated(s.value) || e.isSwitch(write) || e.ownerFacts(s.owner, write).Has(paysOutsider)
	}
	s.word = wordRecord
	return s, e.dictates(write)
}

// dictates reports whether a write stores what the caller says, and is no part of an exchange.
func (e *entry) dictates(write *flow.Event) bool {
	value := write.Value
	scalesArgument := e.onlyStores() && !e.takes && value.Origin&flow.FromHash == 0
	storesArgument := isDictated(value) && (!isDerived(value) || scalesArgument)
	isChosen := storesArgument || value.IsCaller() || e.isSwitch(write)
	return isChosen && !e.trades() && e.replaces(write)
}

// takesTokens reports whether a write lowers another account's balance, or changes who owns or may spend its tokens.
func (e *entry) takesTokens(s sink, isBalance bool) bool {
	write := s.event
	switch {
	case e.consents(s.owner, write), e.ownsItem(s.value), e.gives && !isDictated(s.owner), lowers(write) && e.isParty(write):
		return false
	case isBalance:
		return lowers(write) && !e.isRecipient(s.owner, write)
	case e.isPaidByHolder(write):
		return false
	}
	return !e.gives && isPicked(s.owner) && !mustBeUnset(write) && !e.appends(write) && write.Value.Origin&flow.FromThis == 0
}

// isPaidByHolder matches raising an account's record by an amount that the function takes in from that very account.
func (e *entry) isPaidByHolder(write *flow.Event) bool {
	credit, adjusts := analysis.AdjustmentOf(write)
	return adjusts && credit.Increase && slices.ContainsFunc(e.contract.Transfers(e.trace), func(payment analysis.Transfer) bool {
		isPayer := func(key *flow.Value) bool { return key.Key == payment.From.Key }
		isSameAmount := payment.Amount != nil && payment.Amount.Key == credit.Amount.Key
		return payment.Pulls() && isSameAmount && slices.ContainsFunc(write.Target.Args, isPayer)
	})
}

// approvesForFixedAccount matches giving an outsider an allowance of their choice over the tokens of an account such as the owner.
func (e *entry) approvesForFixedAccount(s sink) bool {
	place := s.event.Target
	if len(place.Args) != 2 || place.Args[0].Influence&(flow.FromCaller|flow.FromUnknown) != 0 || !place.Args[0].Type.IsAddress() {
		return false
	}
	isAskedFor := reachesOutsider(place.Args[1]) && place.Args[1].Type.IsAddress() && isDictated(s.value) && !lowers(s.event)
	return isAskedFor && !e.gives && e.onlyStores() && isTokenRecord(e.contract, place.Slot) && ownerPosition(e.contract, place.Slot) != 1
}

// handsOutTokens reports whether a debit of a fixed account, such as the token's own, is part of a plain transfer to an outsider
// of as much as the caller likes.
func (e *entry) handsOutTokens(debit sink) bool {
	if e.gives || debit.value.Origin&^flow.FromLoop != flow.FromParam || debit.value.Params&e.funded != 0 {
		return false
	}
	e.contract.Spend(len(e.trace.Events))
	doesMore := func(event *flow.Event) bool {
		isTokensOwn := event.Kind == flow.Write && isTokenRecord(e.contract, event.Target.Slot) || e.inTransfer(event.Frame)
		return hasEffect(event) && !isTokensOwn
	}
	return !slices.ContainsFunc(e.trace.Events, doesMore) && e.ownerFacts(debit.owner, debit.event).Has(paysOutsider)
}

// trades reports whether the function is an exchange with its caller, whose writes keep the books of that exchange.
func (e *entry) trades() bool { return e.gives || e.keepsBooks }

// replaces reports whether a write leaves behind a value that does not build on the old one.
func (e *entry) replaces(write *flow.Event) bool {
	if last := e.last[write.Target.Key]; write.Precedes(last) && analysis.Always(write, last.Given) && !isDictated(last.Value) {
		return false
	}
	buildsOnOld := false
	e.contract.NewWalk().From(write.Value, func(v *flow.Value) bool {
		buildsOnOld = buildsOnOld || v.Op == flow.Load && v.Key == write.Target.Key && v.Type.Kind != resolve.Struct
		return v.Op != flow.Load && v.Origin&flow.FromState != 0
	})
	return !buildsOnOld || toggles(write)
}

// isSwitch matches a constant or the time that is stored by a function which does little else, as `pause` does.
func (e *entry) isSwitch(write *flow.Event) bool {
	isConstantOrTime := write.Value.Origin&^(flow.FromTime|flow.FromBlockNumber|flow.FromHash) == 0
	return (toggles(write) || isConstantOrTime) && e.onlyAssigns() && e.onlyStores() && !e.contract.RunsOnce(e.trace)
}

func (e *entry) isPaidFor(amount *flow.Value) bool {
	return e.covers(amount) || amount.Params&e.funded != 0
}

// creditsFreely reports whether a write adds an amount of the caller's choice to an account or a total, with nothing paid for it.
func (e *entry) creditsFreely(credit sink, isOwn bool) bool {
	isForAccount := isOwn || credit.owner != nil && credit.owner.Type.IsAddress()
	isUnpaid := isDictated(credit.value) && !e.gives && !e.isPaidFor(credit.value)
	if isUnpaid && (isForAccount || e.keepsOnlyTotals()) {
		return true
	}
	return isForAccount && (e.isUnbounded(credit.value) || e.maySkipPayment(credit)) && e.isCashed(credit.event.Target.Slot)
}

var totalsOnly analysis.Cache[*flow.Trace, bool]

// keepsOnlyTotals reports whether the function changes no other contract, credits no account, and ties nothing to its caller.
func (e *entry) keepsOnlyTotals() bool {
	creditsAccount := func(adjustment analysis.Adjustment) bool { return adjustment.Increase && adjustment.Account != nil }
	writesCallersRecord := func(event *flow.Event) bool { return event.Kind == flow.Write && event.Target.KeyedBy(flow.FromSender) }
	return totalsOnly.Get(e.contract, e.trace, func() bool {
		return e.onlyStores() && len(e.ties) == 0 && !slices.ContainsFunc(e.contract.Adjustments(e.trace), creditsAccount) &&
			!slices.ContainsFunc(e.trace.Events, writesCallersRecord)
	})
}

// isRecipient reports whether a debit takes back part of what the account receives in the same transfer, as a fee does.
func (e *entry) isRecipient(account *flow.Value, debit *flow.Event) bool {
	adjustments := e.contract.Adjustments(e.trace)
	e.contract.Spend(len(adjustments))
	return slices.ContainsFunc(adjustments, func(credit analysis.Adjustment) bool {
		creditsAccount := credit.Increase && credit.Account != nil && credit.Account.Key == account.Key
		return creditsAccount && (e.gives || credit.Write.Precedes(debit))
	})
}
