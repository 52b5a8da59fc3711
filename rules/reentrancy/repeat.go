package reentrancy

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// refusesRepeat reports whether a write before the call stops a nested run that would meet the same pending change.
func (w *window) refusesRepeat(pending change) bool {
	w.Spend(4 * len(w.made))
	if slices.ContainsFunc(w.recordLocks, func(lock change) bool { return w.bindsTo(lock, pending) }) {
		return true
	}
	if w.relayed && slices.ContainsFunc(argumentsUsedUp(w.Contract, w.call), func(id *flow.Value) bool { return w.recurs(id, pending) }) {
		return true
	}
	return slices.ContainsFunc(w.made, func(made change) bool {
		if made.takesTokenOf(pending) {
			return w.alwaysRuns(made.event)
		}
		if made.home == elsewhere {
			return made.event != w.call && w.alwaysRuns(made.event) && w.marksElsewhere(made) && w.bindsTo(made, pending)
		}
		canUseUp := made.overwrites() || made.home == inStorage && len(made.keys()) > 0
		if !canUseUp || made.overlaps(pending.state) && !w.alwaysRuns(made.event) {
			return false
		}
		return w.usesUp(made, pending) && w.bindsTo(made, pending)
	})
}

// marksElsewhere matches telling another contract about something, to which it has just had to answer no.
func (w *window) marksElsewhere(call change) bool {
	if call.event.Known != protocol.Unknown {
		return false
	}
	for read := range w.readingsOf(w.stale, call) {
		view := read.value.Event
		mustBeNo := read.purpose == forCheck && read.interest == wantsLess && view.Callee != nil && analysis.ReturnsBool(view.Callee)
		if mustBeNo && view.Index < call.event.Index && len(view.Arguments) > 0 {
			return true
		}
	}
	return false
}

// takesTokenOf matches burning, or taking in, the NFT of a fixed collection under whose id a record is kept.
func (c change) takesTokenOf(record change) bool {
	isTaken := c.home == elsewhere && c.direction == down || c.isToken() && c.direction == up
	if !isTaken || c.amount == nil || record.home != inStorage || !isSetting(c.contract) {
		return false
	}
	// An ERC-1155 transfer names both an id and an amount, and can be repeated.
	namesOneNumber := c.event.Argument(protocol.TokenID) == nil || c.event.Argument(protocol.Amount) == nil
	return namesOneNumber && record.isKeyedBy(c.amount)
}

// usesUp reports whether a write leaves nothing of what the function checks, or of the payout that a pending change bears on.
func (w *window) usesUp(made, pending change) bool {
	for read := range w.readingsOf(w.stale, made) {
		if !read.harmedBy(made) || !read.value.ReadBefore(made.event) || w.comesLate(made, read) {
			continue
		}
		resets := made.overwrites() && (made.direction != eitherWay || read.interest != wantsMore)
		if read.purpose == forCheck || read.purpose == forBranch {
			if resets {
				return true
			}
			continue
		}
		// A payout may be net of a running total of what was paid.
		empties := resets || made.amount != nil && read.interest == wantsLess
		if read.purpose == forPayout && empties && len(made.keys()) > 0 && !w.sizesOtherPayout(pending, amountOf(read.event)) {
			return true
		}
	}
	return false
}

// comesLate reports whether a user's code runs between a reading and the write, so that a nested run can get past it.
func (w *window) comesLate(made change, read reading) bool {
	calls := w.earlierCallsOfUsers()
	w.Spend(len(calls))
	return slices.ContainsFunc(calls, func(call *flow.Event) bool { return read.value.ReadBefore(call) && call.Index < made.event.Index })
}

func (w *window) earlierCallsOfUsers() []*flow.Event {
	if w.userCalls == nil {
		w.Spend(len(w.before))
		w.userCalls = []*flow.Event{}
		for _, call := range w.before {
			if leavesContract(call) && !hasOnlyStipend(call) && chosenByUser(w.Contract, call.Target, call) {
				w.userCalls = append(w.userCalls, call)
			}
		}
	}
	return w.userCalls
}

// sizesOtherPayout reports whether a pending change bears on another payout, or is a claim of its own within this one.
func (w *window) sizesOtherPayout(pending change, amount *flow.Value) bool {
	isOwnClaim := pending.direction == down && pending.home == inStorage && len(pending.keys()) > 0
	for read := range w.readingsOf(w.stale, pending) {
		if read.purpose == forPayout && (amountOf(read.event).Key != amount.Key || isOwnClaim && read.interest == wantsMore) {
			return true
		}
	}
	return false
}

// amountOf gives what an event pays or credits. Booking a payment and making it are one payout, since they have one amount.
func amountOf(payout *flow.Event) *flow.Value {
	if payout.Kind == flow.Write {
		return writeChange(payout).size().Bare()
	}
	return cmp.Or(payout.Argument(protocol.Amount), payout.Value, payout.Result).Bare()
}

// hasBookedPayout reports whether the call pays out by a record that has been used up, so that a repeat needs another record.
// The pending change must have no bearing on any other payout.
func (w *window) hasBookedPayout(pending change) bool {
	payout, ok := w.ownPayout()
	if !ok || w.sizesOtherPayout(pending, payout.amount.Bare()) {
		return false
	}
	w.Spend(4 * len(w.made))
	return slices.ContainsFunc(w.made, func(made change) bool {
		isSummed := made.event.Region.Loop != nil && payout.amount.Origin&flow.FromLoop != 0
		return made.home == inStorage && !made.overlaps(pending.state) && (isSummed || w.alwaysRuns(made.event)) &&
			w.isOwedBy(payout.amount, made) && w.usesUp(made, pending)
	})
}

// isOwedBy reports whether an amount is read from the record that a write changes, or is part of that record's key.
func (w *window) isOwedBy(amount *flow.Value, record change) (isOwed bool) {
	keys := record.keys()
	if len(keys) == 0 {
		return false
	}
	w.NewWalk().Loads(amount, func(load *flow.Value) {
		isOwed = isOwed || len(load.Args) == len(keys) && sameKeys(load.Args, keys)
	})
	return isOwed || amount.Origin == flow.FromParam && slices.ContainsFunc(keys, func(key *flow.Value) bool { return isDigestOf(key, amount) })
}

// bindsTo reports whether a nested run cannot avoid the place of an early write and still reach that of the pending change.
func (w *window) bindsTo(made, pending change) bool {
	return !slices.ContainsFunc(made.keys(), func(key *flow.Value) bool {
		return !holdsValue(pending.keys(), key) && (key.Influence&flow.FromResult != 0 || !w.recurs(key, pending))
	})
}

// recurs reports whether a nested run that meets the same pending change must work out the same value.
func (w *window) recurs(v *flow.Value, pending change) bool {
	var fixed flow.Origin
	var parameters uint64
	for _, key := range pending.keys() {
		if key.Influence&(flow.FromState|flow.FromResult) == 0 {
			fixed, parameters = fixed|key.Influence, parameters|key.Params
		}
	}
	isFree := v.Influence&(flow.FromCaller|flow.FromEntropy)&^fixed != 0 || v.Params&^parameters != 0
	asksCallee := v.Reads&flow.AnswersOf(w.call.Target) != 0 && v.Influence&flow.FromResult != 0
	return v.Bare().Op == flow.TxOrigin || !isFree && !asksCallee && !w.restsOnEarlyWrite(v)
}

func (w *window) restsOnEarlyWrite(v *flow.Value) (rests bool) {
	written := readSetOf(w.made)
	w.NewWalk().From(v, func(part *flow.Value) bool {
		rests = rests || part.Op == flow.Load && w.madeBefore(part.Key)
		return !rests && part.Reads&written != 0 && part.Influence&flow.FromState != 0
	})
	return rests
}

// addRepeatFacts says of each witness whether running the function again gets past it.
func (w *window) addRepeatFacts(witnesses []witness) {
	var byDebit, byTest bool
	for _, found := range witnesses {
		if w.unwinds(found) {
			byDebit, byTest = byDebit || found.isDebit(), byTest || !found.isDebit()
		}
	}
	givesOnlyAnNFT := w.payouts.Without(segment.FactsOf(passesPaymentOn)) == segment.FactsOf(givesOneNFT)
	barred := w.onlyAdmin || w.calleeIsLocked || w.lockedOut(w.trace) || givesOnlyAnNFT
	for i := range witnesses {
		found := &witnesses[i]
		// A debit of the account does not protect a flag or a reward debt: the caller can hold more, or take nothing.
		isOwnMark := found.overwrites() && len(found.keys()) > 0
		found.facts.AddIf(found.facts.Has(readBeforeCall) && (byTest || byDebit && !isOwnMark), repeatUnwinds)
		found.facts.AddIf(w.foreign && found.home == inStorage && w.hasBookedPayout(found.change), payoutIsBooked)
		if barred || !found.facts.Has(wouldStopIt) || found.facts.HasAny(obstacles) {
			continue
		}
		found.facts.AddIf(w.spendsMarkAfterwards(found.change), repeatUnwinds)
		// A limit that is checked holds for all records together, so using one up does not protect it.
		isProtected := found.facts.Has(payoutIsBooked) && !found.facts.Has(checkedBefore)
		found.facts.AddIf(!isProtected && !found.facts.Has(repeatUnwinds), repeatable)
		if w.foreign && found.facts.Has(repeatable) {
			found.facts.AddIf(w.drains(), paysForNothing)
			found.facts.AddIf(w.payouts.Has(paysOut) && found.marksAsDone(), marksAsDone)
			found.facts.AddIf(found.marksMessageOf(w.call), marksMessage)
		}
	}
}

// marksAsDone matches the write that makes an action a one-time one, whatever value it uses for that.
func (c change) marksAsDone() bool {
	if !c.overwrites() {
		return false
	}
	for side, other := range c.event.Given.Equalities {
		if c.direction == down && side.IsCaller() && other.Bare().Key == c.event.Target.Key {
			return true
		}
	}
	return c.direction != down && c.fillsEmptyPlace()
}

// marksMessageOf matches the write that keeps a bridge or a timelock from delivering the same bytes to a third party again.
func (c change) marksMessageOf(call *flow.Event) bool {
	isMarked := func(argument *flow.Value) bool {
		return isPayload(argument) && slices.ContainsFunc(c.keys(), func(key *flow.Value) bool { return isDigestOf(key, argument) })
	}
	return c.overwrites() && deliversMessage(call) && (slices.ContainsFunc(call.Args, isMarked) || slices.ContainsFunc(call.Arguments, isMarked))
}

// alwaysFollows reports whether a later event is in no branch but those that hold the call.
func (w *window) alwaysFollows(later *flow.Event) bool {
	return later.Region.Start <= w.call.Index || analysis.Always(later, w.trace.Final)
}

// spendsMarkAfterwards reports whether, after the call, the function tests and overwrites a place that a nested run would too,
// or burns the NFT that stands for the record.
func (w *window) spendsMarkAfterwards(pending change) bool {
	w.Spend(len(w.pending))
	return slices.ContainsFunc(w.pending, func(mark change) bool {
		if mark.home == elsewhere && mark.takesTokenOf(pending) {
			return mark.event.Index > w.call.Index && w.alwaysFollows(mark.event)
		}
		isMark := mark.overwrites() && mark.direction != eitherWay && mark.event.Index > w.call.Index && len(mark.keys()) > 0
		if !isMark || !w.alwaysFollows(mark.event) {
			return false
		}
		for read := range w.readingsOf(w.fresh, mark) {
			if !read.value.ReadBefore(w.call) && read.value.ReadBefore(mark.event) && read.harmedBy(mark) {
				return w.bindsTo(mark, pending)
			}
		}
		return false
	})
}

var obstacles = segment.FactsOf(checkedAgain, revertsBelowZero, repeatRefused, repeatUnwinds, onlyIfCallFailed, paysFreshBalance, tidiesUp)

// unwinds reports whether a nested run can make the outer one revert here, by using up something that is tested afresh.
func (w *window) unwinds(found witness) bool {
	facts := found.facts
	if facts.Has(nextRound) {
		return facts.Has(checkedAgain) && w.numbersFromCopy(found.change)
	}
	isTested := facts.Has(checkedAgain) && facts.Has(wouldStopIt) || facts.Has(revertsBelowZero)
	return isTested && !facts.Has(segment.Unkeyed) && !facts.Has(segment.KeyedByThis) && found.home != inHoldings
}

// numbersFromCopy matches a write in a loop whose key counts on from a copy taken before the loop, as a nested run's would.
func (w *window) numbersFromCopy(made change) bool {
	if !made.overwrites() {
		return false
	}
	oldest := oldestInKeys.Get(w.Contract, made.event, func() (oldest *flow.Value) {
		walk := w.NewWalk()
		for _, key := range made.keys() {
			if key.Origin&flow.FromLoop != 0 {
				walk.Loads(key, func(load *flow.Value) { oldest = older(oldest, load) })
			}
		}
		return oldest
	})
	return oldest != nil && !w.isFresh(oldest)
}

var oldestInKeys analysis.Cache[*flow.Event, *flow.Value]

// older gives the value that was worked out first. known may be nil.
func older(known, other *flow.Value) *flow.Value {
	if known == nil || other.At < known.At {
		return other
	}
	return known
}
