package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// pendingWitness describes a change that follows the call.
func (w *window) pendingWitness(pending change) witness {
	found := witness{change: pending}
	w.addReliance(&found)
	facts := &found.facts
	facts.AddIf(pending.event.Index < w.call.Index, nextRound)
	found.word = lateWord(pending)
	facts.AddIf(pending.home == inStorage && !facts.Has(nextRound) && !facts.Has(readBeforeCall) && w.storesOldCopy(pending), readBeforeCall)
	if w.isShut() && (pending.home != inStorage || !w.controllerAllowedPayout(pending)) {
		return found
	}
	facts.AddIf(w.followsFailure(pending.event), onlyIfCallFailed)
	facts.AddIf(pending.direction != up && pending.home != inHoldings && w.followsEmptying(pending.event), tidiesUp)
	switch pending.home {
	case inStorage:
		w.describeWrite(&found)
	case inHoldings:
		facts.AddIf(pending.direction == up, takesPayment)
		facts.AddIf(w.paysWhatIsLeft(pending), paysFreshBalance)
	case elsewhere:
		w.describeCall(&found)
	}
	if facts.Has(readBeforeCall) {
		facts.AddIf(!facts.Has(checkedAgain), neverReadAgain)
		facts.AddIf(w.refusesRepeat(pending), repeatRefused)
	}
	return found
}

func lateWord(pending change) segment.Word {
	switch pending.home {
	case inHoldings:
		return wordLateTransfer
	case elsewhere:
		return wordLateCall
	}
	return segment.WriteWord(pending.event)
}

// paysWhatIsLeft matches a payment that is worked out from what the contract holds after the call, as a router's last one is.
func (w *window) paysWhatIsLeft(payment change) bool {
	return payment.direction == down && slices.ContainsFunc(w.balancesIn(w.trace, payment.event), func(read balanceUse) bool {
		held, _ := stateRead(read.value)
		return held.overlaps(payment.state) && !read.value.ReadBefore(w.call)
	})
}

var purposeFacts = [...]segment.Fact{
	forCheck: checkedBefore, forBranch: decidedTheCall, forCall: fundedTheCall,
	forPayout: sizedAPayout, forEffect: readBeforeCall, forID: servedAsID,
}

// addReliance says what the old value was used for, and whether it is tested again.
func (w *window) addReliance(found *witness) {
	facts, inNextRound := &found.facts, found.event.Index < w.call.Index
	var harms, helps bool
	for read := range w.readingsOf(w.stale, found.change) {
		// Each round of a loop reads afresh what the last one wrote.
		if inNextRound && w.isFresh(read.value) {
			continue
		}
		if read.purpose == forCheck && found.reliedAt == nil {
			found.reliedAt = read.event
		}
		facts.Add(readBeforeCall, purposeFacts[read.purpose])
		harms = harms || read.harmedBy(found.change) || read.picksPayout() && found.movesCursor()
		helps = helps || read.interest != indifferent
	}
	if facts.Has(checkedBefore) {
		facts.Remove(decidedTheCall)
	}
	facts.AddIf(harms, wouldStopIt)
	facts.AddIf(helps && !harms, wouldHelpIt)
	for read := range w.readingsOf(w.fresh, found.change) {
		inTime := inNextRound || !read.value.ReadBefore(w.call)
		facts.AddIf(inTime && read.interest != indifferent, checkedAgain)
	}
}

// picksPayout matches a reading that only says which periods or entries are paid.
func (r reading) picksPayout() bool { return r.purpose == forPayout && r.interest == indifferent }

// movesCursor matches moving on the head of a queue or the number of a round, and writing a number that is kept for each
// account, such as the last period that it has claimed.
func (c change) movesCursor() bool {
	return c.countsOn() || c.home == inStorage && c.event.Target.Type.Kind == resolve.Integer && c.event.Target.KeyedByAccount()
}

func (w *window) describeWrite(found *witness) {
	write, facts := found.event, &found.facts
	*facts = facts.With(segment.KeyFacts(write.Target))
	if write.Index > w.call.Index {
		facts.AddIf(w.storesOldCopy(found.change), staleCopy)
		facts.AddIf(w.madeBefore(write.Target.Key), alsoWrittenBefore)
	}
	// Storing what is left of an old copy undoes a nested run's debit.
	facts.AddIf(facts.Has(staleCopy) && found.isDebit() && !facts.Has(wouldHelpIt), wouldStopIt)
	debitsFreshValue := found.isDebit() && !facts.Has(staleCopy)
	if debitsFreshValue && !w.takesWhatIsLeft(found.change) {
		facts.AddIf(facts.Has(checkedAgain) || isCheckedDebit(write) && !w.skipsWhenShort(found.change), revertsBelowZero)
	}
	facts.AddIf(facts.Has(wouldStopIt) && !facts.Has(sizedAPayout) && w.paysOnlyFromFresh(found.change), paysFreshBalance)
	facts.AddIf(w.belongsToCallee(write.Target.Args), keyedByCallee)
	facts.AddIf(found.reliedAt != nil && w.guardsBy(found.reliedAt, found.slot), guardIsUsedUp)
	facts.AddIf(w.foreign && !facts.Has(readBeforeCall) && !w.decidesAnything(found.slot), decidesNothing)
}

// guardsBy reports whether a check admits only those whom a slot privileges.
func (w *window) guardsBy(check *flow.Event, slot *flow.Slot) bool {
	return w.Grants(check.Value, true).Privileged() && slices.ContainsFunc(w.GuardsIn(check.Value, true), func(guard analysis.Guard) bool {
		return guard.Slot() != nil && guard.Slot().Overlaps(slot)
	})
}

// takesWhatIsLeft matches a debit of all that its place holds after the call, or of at most that, which cannot revert.
func (w *window) takesWhatIsLeft(debit change) bool {
	isWhatIsLeft := func(v *flow.Value) bool {
		return v.Bare().Key == debit.event.Target.Key && !v.Bare().ReadBefore(w.call)
	}
	amount := debit.amount.Bare()
	return isWhatIsLeft(amount) || amount.Op == flow.Choice && slices.ContainsFunc(amount.Content(), isWhatIsLeft)
}

// skipsWhenShort matches a debit that stops at zero, or that is made only if its place still holds enough after the call.
func (w *window) skipsWhenShort(debit change) bool {
	if debit.event.Value.Bare().Op == flow.Choice {
		return true
	}
	for assumption := range debit.event.Given.Recent {
		if assumption == w.call.Given {
			break
		}
		needed, held := assumption.Order()
		if held != nil && held.Key == debit.event.Target.Key && !held.ReadBefore(w.call) && needed.Key == debit.amount.Key {
			return true
		}
	}
	return false
}

// burnsWhatIsLeft matches a burn of all that the token says an account holds after the call, which cannot revert.
func (w *window) burnsWhatIsLeft(burn change) bool {
	if burn.amount == nil {
		return false
	}
	left := burn.amount.Bare()
	return left.Op == flow.Result && left.IsBalance() && left.Event.Target.Key == burn.event.Target.Key && !left.ReadBefore(w.call)
}

// paysOnlyFromFresh reports whether all that the function gives comes after the call, and is sized by a new reading of the record.
func (w *window) paysOnlyFromFresh(record change) (isFresh bool) {
	w.Spend(len(w.made) + len(w.pending))
	if record.direction != down || slices.ContainsFunc(w.made, change.givesValue) {
		return false
	}
	for _, payout := range w.pending {
		if !payout.givesValue() || payout.amount == nil {
			continue
		}
		isFresh = false
		w.NewWalk().Loads(payout.amount, func(load *flow.Value) {
			isFresh = isFresh || load.Key == record.event.Target.Key && !load.ReadBefore(w.call)
		})
		if !isFresh {
			return false
		}
	}
	return isFresh
}

// belongsToCallee reports whether one of the keys is the contract that is called, or the one that named it.
// Paying or notifying an account does not make its record the callee's in this sense.
func (w *window) belongsToCallee(keys []*flow.Value) bool {
	target := w.call.Target.Bare()
	if target.IsCaller() || callsPayee(w.call) {
		return false
	}
	return namesAddress(keys, target) || target.Op == flow.Result && holdsValue(keys, target.Event.Target)
}

func (w *window) decidesAnything(slot *flow.Slot) bool {
	const deciding = flow.Checked | flow.Decides | flow.Paid | flow.Passed | flow.Called | flow.DecidesPayment
	return w.UsesByChangers(slot)&deciding != 0
}

// copySearch is a search, among what a write is worked out from, for readings of the place that it writes.
type copySearch struct {
	oldest *flow.Value
	// isComplete is false until a search has found none that is old enough to end it.
	isComplete bool
}

var copySearches analysis.Cache[*flow.Event, *copySearch]

// storesOldCopy reports whether a write is worked out from what its place held before the call.
// Adding to what it holds afterwards, or taking from that, keeps a nested call's changes, however old the amount is.
func (w *window) storesOldCopy(write change) bool {
	if adjustment, ok := analysis.AdjustmentOf(write.event); ok && !adjustment.Old.ReadBefore(w.call) {
		return false
	}
	search := copySearches.Get(w.Contract, write.event, func() *copySearch { return &copySearch{} })
	isFound := func() bool { return search.oldest != nil && search.oldest.ReadBefore(w.call) }
	if search.isComplete || isFound() {
		return isFound()
	}
	var copies reader
	copies = newReader(w.Contract, write.readSet(), func(found use) {
		if v := found.value; v.Op == flow.Load && v.Slot.Overlaps(write.slot) && sameKeys(v.Args, write.keys()) {
			search.oldest = older(search.oldest, v)
		}
		if isFound() {
			copies.stop()
		}
	})
	copies.read(write.event.Value, wish{})
	search.isComplete = !isFound()
	return isFound()
}

func (w *window) describeCall(found *witness) {
	call, facts := found.event, &found.facts
	facts.AddIf(call.Pays(), movesFunds)
	facts.AddIf(call.Target.Key == w.call.Target.Key || w.belongsToCallee(call.Arguments), keyedByCallee)
	for read := range w.readingsOf(w.stale, found.change) {
		known, _, spends := w.overlapInCallee(call, read.value.Event)
		facts.AddIf(known, seenInCallee)
		facts.AddIf((spends || !known && call.Known.Effect == protocol.Burns) && !w.burnsWhatIsLeft(found.change), revertsBelowZero)
	}
	facts.AddIf(facts.Has(seenInCallee) && found.reliedAt != nil && w.Grants(found.reliedAt.Value, true).Privileged(), guardIsUsedUp)
	facts.AddIf(w.foreign && facts.Has(readBeforeCall) && isUndeclared(call) && looksLikeQuestion(w.trace, call), calleeUndeclared)
}

// followsEmptying reports whether event runs only if a record is found used up after the call, as when it is removed once all
// of it has been paid. The record is a place that was written before the call, or an account's number in another contract.
func (w *window) followsEmptying(event *flow.Event) bool {
	isUsedUp := func(record, other *flow.Value) bool {
		switch record = record.Bare(); {
		case record.ReadBefore(w.call):
			return false
		case record.Op == flow.Result:
			return other.Is(0) && analysis.IsView(record.Event) && !hasFixedArguments(record.Event)
		}
		return record.Op == flow.Load && len(record.Args) > 0 && w.madeBefore(record.Key)
	}
	for assumption := range event.Given.Recent {
		if assumption == w.call.Given || event.Index <= w.call.Index {
			break
		}
		if cond := assumption.Cond; assumption.Holds && cond.Op == flow.Equal {
			if x, y := cond.Args[0], cond.Args[1]; isUsedUp(x, y) || isUsedUp(y, x) {
				return true
			}
		}
	}
	return false
}

// followsFailure reports whether event runs only when a call since the window's has failed.
func (w *window) followsFailure(event *flow.Event) bool {
	const deepestCondition = 4
	for assumption := range event.Given.Recent {
		if assumption == w.call.Given || event.Index <= w.call.Index {
			break
		}
		if !assumption.Holds && isOutcome(assumption.Cond, deepestCondition) {
			return true
		}
	}
	return false
}

// isOutcome reports whether cond is a call's success, or that of whichever of several calls was made.
func isOutcome(cond *flow.Value, depth int) bool {
	cond = cond.Bare()
	if cond.Op == flow.Result {
		return !analysis.OnlyReads(cond.Event)
	}
	isLogic := cond.Op == flow.And || cond.Op == flow.Or
	return depth > 0 && isLogic && (isOutcome(cond.Args[0], depth-1) || isOutcome(cond.Args[1], depth-1))
}
