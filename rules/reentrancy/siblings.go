package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// mayServeSibling reports whether a late write is tied to anything before the call, as it must be for another function to gain
// by it. One that a repeat exploits needs no other function.
func (w *window) mayServeSibling(pending witness) bool {
	repeatGains := pending.facts.Has(repeatable) && !w.servesUser && !w.payouts.Has(givesNothing)
	if pending.home != inStorage || repeatGains {
		return false
	}
	if w.hasBegunWith(pending) {
		return true
	}
	isOfRecord := func(made change) bool { return made.home == inStorage && made.hasKeysOf(pending.change) }
	return len(pending.keys()) > 0 && (slices.ContainsFunc(w.made, isOfRecord) || w.checksRecordBefore(pending))
}

// checksRecordBefore reports whether a check rests on an old reading of any place that shares a key with the pending write.
func (w *window) checksRecordBefore(pending witness) bool {
	w.gatherReadings(flow.ReadsAnything)
	w.Spend(len(w.stale.lists))
	for _, like := range w.stale.lists {
		for i := range like {
			if like[i].purpose == forCheck && like[i].home == inStorage && slices.ContainsFunc(like[i].value.Args, pending.isKeyedBy) {
				return true
			}
		}
	}
	return false
}

// usesPendingWrite says what another function gains by running before a late write. If it could as well have run before the
// whole call, or after it, it gains nothing. So the facts that count most are those that tie it to both sides of the call.
func (w *window) usesPendingWrite(trace *flow.Trace, pending witness) segment.Facts {
	if pending.readSet()&readSetOfTrace(w.Contract, trace) == 0 {
		return segment.Facts{}
	}
	function := profileOf(w.Contract, trace)
	facts := function.usesOldValue(pending)
	if facts.Empty() {
		return facts
	}
	if facts.Has(checksOldValue) || facts.Has(paysByOldValue) {
		facts.AddIf(w.canBreakCheck(function, pending), breaksEarlierCheck)
		facts.AddIf(w.showsHalfARecord(function, pending), seesHalfARecord)
	}
	if !facts.HasAny(tiedToBothSides) && !w.hasBegunWith(pending) {
		return segment.Facts{}
	}
	facts.AddIf(w.canUndoCheck(function, pending), undoesCheck)
	// The write keeps the other function's change, and made in time it would only have helped that function.
	if facts == segment.FactsOf(unlockedSibling) && !pending.overwrites() {
		return segment.Facts{}
	}
	return facts.With(function.dealings)
}

// hasBegunWith reports whether, by the time of the call, the function has relied on the slot or given what the write accounts for.
func (w *window) hasBegunWith(pending witness) bool {
	return pending.facts.Has(readBeforeCall) || w.hasGiven() && !pending.facts.Has(segment.Unkeyed)
}

// canBreakCheck reports whether a function can make false what was checked of the pending write's record only before the call.
// It then passes its own check by the old value, and neither check would hold after the other's change.
func (w *window) canBreakCheck(function *profile, pending witness) bool {
	w.Spend(len(function.changes))
	return slices.ContainsFunc(function.changes, func(made change) bool {
		if made.home != inStorage || made.overlaps(pending.state) || len(made.keys()) == 0 {
			return false
		}
		return w.goesAgainstLastCheck(made, func(read reading) bool {
			return slices.ContainsFunc(read.value.Args, pending.isKeyedBy)
		})
	})
}

// canUndoCheck reports whether a function can close the record of a pending write, which was checked to be open only before the call.
func (w *window) canUndoCheck(function *profile, pending witness) bool {
	return len(pending.keys()) > 0 && slices.ContainsFunc(function.changes, func(made change) bool {
		if !made.overwrites() || made.key() != pending.key() || made.overlaps(pending.state) {
			return false
		}
		closes := made.event.Value.Constant() && function.isHinderedBy(made, forCheck)
		return closes && w.goesAgainstLastCheck(made, func(read reading) bool { return sameKeys(read.value.Args, pending.keys()) })
	})
}

// goesAgainstLastCheck reports whether another function's change can fail a check that is made before the call and not after it.
func (w *window) goesAgainstLastCheck(made change, counts func(reading) bool) bool {
	isBroken := func(read reading) bool {
		return read.purpose == forCheck && read.overlaps(made.state) && read.harmedBy(made) && counts(read)
	}
	return slices.ContainsFunc(w.readingsLike(w.stale, made.state), isBroken) &&
		!slices.ContainsFunc(w.readingsLike(w.fresh, made.state), isBroken)
}

// showsHalfARecord reports whether one payout of a function rests on two parts of a record: one that has been changed in its
// favour before the call, and the pending one, which would make up for that.
func (w *window) showsHalfARecord(function *profile, pending witness) bool {
	w.Spend(len(w.made))
	return len(pending.keys()) > 0 && slices.ContainsFunc(w.made, func(made change) bool {
		if made.home != inStorage || made.overlaps(pending.state) || !made.hasKeysOf(pending.change) {
			return false
		}
		return slices.ContainsFunc(function.readingsLike(made.state), func(early reading) bool {
			isFavoured := early.interest == wantsMore && made.direction != down || early.interest == wantsLess && made.direction == down
			return early.purpose == forPayout && early.overlaps(made.state) && isFavoured &&
				slices.ContainsFunc(function.readingsLike(pending.state), func(late reading) bool {
					return late.event == early.event && late.overlaps(pending.state) && late.harmedBy(pending.change)
				})
		})
	})
}

// usesOldValue says what the function gains from a slot that has yet to be written.
func (p *profile) usesOldValue(found witness) (facts segment.Facts) {
	isWorthPassing := slices.ContainsFunc(p.changes, func(made change) bool { return made.givesValue() || made.overlaps(found.state) })
	facts.AddIf(isWorthPassing && p.isHinderedBy(found.change, forCheck), checksOldValue)
	facts.AddIf(p.isHinderedBy(found.change, forPayout), paysByOldValue)
	spendsIt := func(made change) bool {
		return made.overlaps(found.state) && p.isOldRecord(made.event.Target) && p.isCost(made)
	}
	if slices.ContainsFunc(p.changes, spendsIt) {
		facts.Add(unlockedSibling)
		facts.AddIf(found.erasesChanges(), costIsErased)
	}
	return facts
}

// erasesChanges matches a late write that takes no account of what a nested call has stored.
func (found witness) erasesChanges() bool {
	return found.overwrites() && found.event.Value.Constant() || found.facts.Has(staleCopy)
}
