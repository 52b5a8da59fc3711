package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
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
	isCheckedBefore := func() bool { return len(w.checksOfRecord(pending.change, flow.ReadsAnything).before) > 0 }
	return len(pending.keys()) > 0 && (slices.ContainsFunc(w.made, isOfRecord) || isCheckedBefore())
}

// recordChecks are the readings, by checks on either side of a call, of the places that share a key with a pending write.
type recordChecks struct {
	write         *flow.Event
	before, after []reading
	// sought is the state that has been searched for, and reads that of the readings before the call.
	sought, reads flow.ReadSet
}

// checksOfRecord gives at least the checks of some state. It keeps its last answer, since each open function is held against
// one pending write in turn.
func (w *window) checksOfRecord(pending change, sought flow.ReadSet) *recordChecks {
	checks := &w.recordChecks
	if checks.write != pending.event {
		*checks = recordChecks{write: pending.event, before: checks.before[:0], after: checks.after[:0]}
	}
	if sought&^checks.sought == 0 {
		return checks
	}
	w.gatherReadings(sought)
	sought, checks.sought = w.gathered&^checks.sought, w.gathered
	checks.before = w.appendChecks(checks.before, w.stale, sought, pending.keys())
	checks.reads = 0
	for i := range checks.before {
		checks.reads |= checks.before[i].readSet()
	}
	checks.after = w.appendChecks(checks.after, w.fresh, sought&checks.reads, pending.keys())
	return checks
}

// appendChecks appends the readings, by checks, of the places in some of the storage that have one of the keys.
func (w *window) appendChecks(found []reading, all *readings, sought flow.ReadSet, keys []*flow.Value) []reading {
	isKey := func(key *flow.Value) bool { return holdsValue(keys, key) }
	w.Spend(len(all.lists))
	for _, like := range all.lists {
		if like[0].home != inStorage || like[0].readSet()&sought == 0 {
			continue
		}
		w.Spend(len(like) / 4)
		for i := range like {
			if like[i].purpose == forCheck && slices.ContainsFunc(like[i].value.Args, isKey) {
				found = append(found, like[i])
			}
		}
	}
	return found
}

// usesPendingWrite says what another function gains by running before a late write. If it could as well have run before the
// whole call, or after it, it gains nothing. So the facts that count most are those that tie it to both sides of the call.
func (w *window) usesPendingWrite(trace *flow.Trace, pending witness) segment.Facts {
	function := profileOf(w.Contract, trace)
	gain := function.usesOldValue(pending.change)
	facts := gain.facts
	if facts.Empty() {
		return facts
	}
	facts.AddIf(facts.Has(unlockedSibling) && pending.erasesChanges(), costIsErased)
	if facts.Has(checksOldValue) || facts.Has(paysByOldValue) {
		facts.AddIf(w.canBreakCheck(function, pending), breaksEarlierCheck)
		facts.AddIf(facts.Has(paysByOldValue) && w.showsHalfARecord(function, pending), seesHalfARecord)
	}
	if !facts.HasAny(tiedToBothSides) && !w.hasBegunWith(pending) {
		return segment.Facts{}
	}
	facts.AddIf(w.canUndoCheck(gain.closings, pending), undoesCheck)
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
	if len(pending.keys()) == 0 {
		return false
	}
	checks := w.checksOfRecord(pending.change, function.recordWrites)
	if checks.reads&function.recordWrites == 0 {
		return false
	}
	w.Spend(len(function.changes))
	return slices.ContainsFunc(function.changes, func(made change) bool {
		if made.readSet()&checks.reads == 0 || !made.writesRecord() || made.overlaps(pending.state) {
			return false
		}
		w.Spend((len(checks.before) + len(checks.after)) / 4)
		return slices.ContainsFunc(checks.before, made.canFail) && !slices.ContainsFunc(checks.after, made.canFail)
	})
}

func (c change) writesRecord() bool { return c.home == inStorage && len(c.keys()) > 0 }

// canFail reports whether another function's change can fail the check that a reading is for.
func (c change) canFail(read reading) bool {
	return read.purpose == forCheck && read.overlaps(c.state) && read.harmedBy(c)
}

// canUndoCheck reports whether a function can close the record of a pending write, which was checked to be open only before the call.
func (w *window) canUndoCheck(closings []change, pending witness) bool {
	return slices.ContainsFunc(closings, func(made change) bool {
		isBroken := func(read reading) bool { return made.canFail(read) && sameKeys(read.value.Args, pending.keys()) }
		return slices.ContainsFunc(w.readingsLike(w.stale, made.state), isBroken) &&
			!slices.ContainsFunc(w.readingsLike(w.fresh, made.state), isBroken)
	})
}

// showsHalfARecord reports whether one payout of a function rests on two parts of a record: one that has been changed in its
// favour before the call, and the pending one, which would make up for that.
func (w *window) showsHalfARecord(function *profile, pending witness) bool {
	if len(pending.keys()) == 0 {
		return false
	}
	w.Spend(len(w.made))
	return slices.ContainsFunc(w.made, func(made change) bool {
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

// oldValueKey names a function, and a write that has yet to be made when that is called.
type oldValueKey struct {
	function *profile
	write    *flow.Event
}

// oldValueUse is what a function gains from a slot that has yet to be written.
type oldValueUse struct {
	facts segment.Facts
	// closings are its writes of a constant, to other fields of the same variable, that fail its own checks.
	closings []change
}

var usesOfOldValues analysis.Cache[oldValueKey, *oldValueUse]

// usesOldValue gives the same answer whichever call comes before the write.
func (p *profile) usesOldValue(pending change) *oldValueUse {
	return usesOfOldValues.Get(p.contract, oldValueKey{p, pending.event}, func() *oldValueUse {
		var facts segment.Facts
		isWorthPassing := slices.ContainsFunc(p.changes, func(made change) bool { return made.givesValue() || made.overlaps(pending.state) })
		facts.AddIf(isWorthPassing && p.isHinderedBy(pending, forCheck), checksOldValue)
		facts.AddIf(p.isHinderedBy(pending, forPayout), paysByOldValue)
		spendsIt := func(made change) bool {
			return made.overlaps(pending.state) && p.isOldRecord(made.event.Target) && p.isCost(made)
		}
		facts.AddIf(slices.ContainsFunc(p.changes, spendsIt), unlockedSibling)
		if facts.Empty() || len(pending.keys()) == 0 {
			return &oldValueUse{facts: facts}
		}
		closes := func(made change) bool {
			isOtherField := made.overwrites() && made.slot.Variable() == pending.slot.Variable() && !made.overlaps(pending.state)
			return isOtherField && made.event.Value.Constant() && p.isHinderedBy(made, forCheck)
		}
		return &oldValueUse{facts, filter.Where(p.changes, closes)}
	})
}

// erasesChanges matches a late write that takes no account of what a nested call has stored.
func (found witness) erasesChanges() bool {
	return found.overwrites() && found.event.Value.Constant() || found.facts.Has(staleCopy)
}
