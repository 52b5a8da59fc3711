package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// refusesRepeat reports whether a write before the call stops a nested run that would meet the same pending change.
func (w *window) refusesRepeat(pending change) bool {
	w.Spend(4 * len(w.made))
	return slices.ContainsFunc(w.made, func(made change) bool {
		if made.home != inStorage || made.overlaps(pending.state) && !w.alwaysRuns(made.event) {
			return false
		}
		return w.usesUp(made, pending) && w.bindsTo(made, pending)
	})
}

// usesUp reports whether a write leaves nothing of what the function checks, or of the payout that a pending change bears on.
func (w *window) usesUp(made, pending change) bool {
	for read := range w.readingsOf(w.stale, made) {
		if !read.value.ReadBefore(made.event) || !read.harmedBy(made) || w.comesLate(made, read) {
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
		if read.purpose == forPayout && empties && len(made.keys()) > 0 && !w.sizesOtherPayout(pending, read.event) {
			return true
		}
	}
	return false
}

// comesLate reports whether a user's code runs between a reading and the write, so that a nested run can get past it.
func (w *window) comesLate(made change, read reading) bool {
	w.Spend(len(w.before))
	return slices.ContainsFunc(w.before, func(call *flow.Event) bool {
		inBetween := read.value.ReadBefore(call) && call.Index < made.event.Index
		return inBetween && leavesContract(call) && !hasOnlyStipend(call) && chosenByUser(w.Contract, call.Target, call)
	})
}

// sizesOtherPayout reports whether a pending change bears on another payout, or is a claim of its own within this one.
func (w *window) sizesOtherPayout(pending change, payout *flow.Event) bool {
	isOwnClaim := pending.direction == down && pending.home == inStorage && len(pending.keys()) > 0
	for read := range w.readingsOf(w.stale, pending) {
		if read.purpose == forPayout && (read.event != payout || isOwnClaim && read.interest == wantsMore) {
			return true
		}
	}
	return false
}

// bindsTo reports whether a nested run cannot avoid the place of an early write and still reach that of the pending change.
func (w *window) bindsTo(made, pending change) bool {
	return !slices.ContainsFunc(made.keys(), func(key *flow.Value) bool {
		return !holdsValue(pending.keys(), key) && !w.staysTheSame(key)
	})
}

// staysTheSame reports whether a nested run must work out the same key.
func (w *window) staysTheSame(key *flow.Value) bool {
	return key.Influence&(flow.FromCaller|flow.FromResult) == 0 && !w.restsOnEarlyWrite(key)
}

func (w *window) restsOnEarlyWrite(v *flow.Value) (rests bool) {
	w.NewWalk().Loads(v, func(load *flow.Value) { rests = rests || w.madeBefore(load.Key) })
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
	barred := w.onlyAdmin || w.lockedOut(w.trace) || w.payouts == segment.FactsOf(givesOneNFT)
	for i := range witnesses {
		found := &witnesses[i]
		// A debit of the account does not protect a flag or a reward debt: the caller can hold more, or take nothing.
		isOwnMark := found.overwrites() && len(found.keys()) > 0
		found.facts.AddIf(found.facts.Has(readBeforeCall) && (byTest || byDebit && !isOwnMark), repeatUnwinds)
		found.facts.AddIf(found.facts.Has(wouldStopIt) && !barred && !found.facts.HasAny(obstacles), repeatable)
	}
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
func (w *window) numbersFromCopy(made change) (fromCopy bool) {
	if !made.overwrites() {
		return false
	}
	walk := w.NewWalk()
	for _, key := range made.keys() {
		if key.Origin&flow.FromLoop != 0 {
			walk.Loads(key, func(load *flow.Value) { fromCopy = fromCopy || !w.isFresh(load) })
		}
	}
	return fromCopy
}
