package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// witness is one way to attack: something that is still to come when the call is made, and perhaps a function that profits by it.
type witness struct {
	change
	word  segment.Word
	facts segment.Facts
	// reliedAt is the check that read the old value, if one did.
	reliedAt *flow.Event
	reentry  reentry
}

// pendingWitness describes a change that follows the call.
func (w *window) pendingWitness(pending change) witness {
	found := witness{change: pending}
	w.addReliance(&found)
	facts := &found.facts
	facts.AddIf(pending.event.Index < w.call.Index, nextRound)
	facts.AddIf(w.followsFailure(pending.event), onlyIfCallFailed)
	switch pending.home {
	case inStorage:
		found.word = segment.WriteWord(pending.event)
		w.describeWrite(&found)
	case inHoldings:
		found.word = wordLateTransfer
		facts.AddIf(pending.direction == up, takesPayment)
	case elsewhere:
		found.word = wordLateCall
		w.describeCall(&found)
	}
	if facts.Has(readBeforeCall) {
		facts.AddIf(!facts.Has(checkedAgain), neverReadAgain)
		facts.AddIf(w.refusesRepeat(pending), repeatRefused)
	}
	return found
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
		harms = harms || read.harmedBy(found.change)
		helps = helps || read.interest != indifferent
	}
	if facts.Has(checkedBefore) {
		*facts = facts.Replaced(segment.FactsOf(decidedTheCall), segment.Facts{})
	}
	facts.AddIf(harms, wouldStopIt)
	facts.AddIf(helps && !harms, wouldHelpIt)
	for read := range w.readingsOf(w.fresh, found.change) {
		inTime := inNextRound || !read.value.ReadBefore(w.call)
		facts.AddIf(inTime && read.interest != indifferent, checkedAgain)
	}
}

func (w *window) describeWrite(found *witness) {
	write, facts := found.event, &found.facts
	*facts = facts.With(segment.KeyFacts(write.Target))
	if write.Index > w.call.Index {
		facts.AddIf(w.storesOldCopy(found.change), staleCopy)
		facts.AddIf(w.madeBefore(write.Target.Key), alsoWrittenBefore)
	}
	facts.AddIf(facts.Has(staleCopy), readBeforeCall)
	// Storing what is left of an old copy undoes a nested run's debit.
	facts.AddIf(facts.Has(staleCopy) && found.amount != nil && found.direction == down && !facts.Has(wouldHelpIt), wouldStopIt)
	isDebit := found.amount != nil && found.direction == down && !facts.Has(staleCopy)
	facts.AddIf(isDebit && (isCheckedDebit(write) || facts.Has(checkedAgain)), revertsBelowZero)
	facts.AddIf(w.belongsToCallee(write.Target.Args), keyedByCallee)
	facts.AddIf(found.reliedAt != nil && w.Grants(found.reliedAt.Value, true).Privileged(), guardIsUsedUp)
	facts.AddIf(!facts.Has(readBeforeCall) && !w.decidesAnything(found.slot), decidesNothing)
}

// belongsToCallee reports whether one of the keys is the contract that is called, or the one that named it.
// Paying or notifying an account does not make its record the callee's in this sense.
func (w *window) belongsToCallee(keys []*flow.Value) bool {
	target := w.call.Target.Bare()
	if target.IsCaller() || callsPayee(w.call) {
		return false
	}
	return holdsValue(keys, target) || target.Op == flow.Result && holdsValue(keys, target.Event.Target)
}

func (w *window) decidesAnything(slot *flow.Slot) bool {
	const deciding = flow.Checked | flow.Decides | flow.Paid | flow.Passed | flow.Called | flow.DecidesPayment
	return w.UsageOf(slot).Changers&deciding != 0
}

// storesOldCopy reports whether a write is worked out from what its place held before the call.
func (w *window) storesOldCopy(write change) (stale bool) {
	reader{w.NewWalk(), func(v *flow.Value, _ wish) {
		isOwnPlace := v.Op == flow.Load && v.Slot.Overlaps(write.slot) && sameKeys(v.Args, write.keys())
		stale = stale || isOwnPlace && v.ReadBefore(w.call)
	}}.read(write.event.Value, wish{})
	return stale
}

func (w *window) describeCall(found *witness) {
	call, facts := found.event, &found.facts
	facts.AddIf(call.Pays(), movesFunds)
	facts.AddIf(call.Target.Key == w.call.Target.Key, keyedByCallee)
	for read := range w.readingsOf(w.stale, found.change) {
		known, _, spends := w.overlapInCallee(call, read.value.Event)
		facts.AddIf(known, seenInCallee)
		facts.AddIf(spends || !known && call.Known.Effect == protocol.Burns, revertsBelowZero)
	}
}

// followsFailure reports whether event runs only when a call since the window's has failed.
func (w *window) followsFailure(event *flow.Event) bool {
	for assumption := range event.Given.Recent {
		if assumption == w.call.Given || event.Index <= w.call.Index {
			break
		}
		if !assumption.Holds && isOutcome(assumption.Cond, 4) {
			return true
		}
	}
	return false
}

// isOutcome reports whether cond is a call's success, or that of whichever of several calls was made.
func isOutcome(cond *flow.Value, depth int) bool {
	cond = cond.Bare()
	if cond.Op == flow.Result {
		return !onlyReads(cond.Event)
	}
	isLogic := cond.Op == flow.And || cond.Op == flow.Or
	return depth > 0 && isLogic && (isOutcome(cond.Args[0], depth-1) || isOutcome(cond.Args[1], depth-1))
}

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
		if !read.value.ReadBefore(made.event) || !read.harmedBy(made) {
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

func (w *window) sizesOtherPayout(pending change, payout *flow.Event) bool {
	for read := range w.readingsOf(w.stale, pending) {
		if read.purpose == forPayout && read.event != payout {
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
	same := key.Influence&(flow.FromCaller|flow.FromResult) == 0
	if same {
		w.NewWalk().Loads(key, func(load *flow.Value) { same = same && !w.madeBefore(load.Key) })
	}
	return same
}

// unwinds reports whether a nested run can make the outer one revert: it tests afresh something that both of them use up.
func (w *window) unwinds(witnesses []witness) bool {
	return slices.ContainsFunc(witnesses, func(found witness) bool {
		facts := found.facts
		if facts.Has(nextRound) {
			return facts.Has(checkedAgain) && w.numbersFromCopy(found.change)
		}
		isTested := facts.Has(checkedAgain) && facts.Has(wouldStopIt) || facts.Has(revertsBelowZero)
		return isTested && !facts.Has(segment.Unkeyed) && !facts.Has(segment.KeyedByThis) && found.home != inHoldings
	})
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

// measurements finds what is done with a balance that is read on both sides of the call.
func (w *window) measurements() (found []witness) {
	for _, event := range w.after {
		if event.Index < w.call.Index || event.Kind == flow.Branch || event.Kind == flow.Return {
			continue
		}
		if measured, ok := w.measurement(event); ok {
			found = append(found, measured)
		}
	}
	return found
}

func (w *window) measurement(event *flow.Event) (found witness, ok bool) {
	switch event.Kind {
	case flow.Check:
		found.word = segment.WordRequire
	case flow.Write:
		found.word = segment.WriteWord(event)
	default:
		found.word = wordLateCall
		found.facts.AddIf(event.Pays(), movesFunds)
	}
	var earlier []*flow.Value
	var later []reading
	balances := reader{w.NewWalk(), func(v *flow.Value, wanted wish) {
		switch {
		case !v.IsBalance() || v.Event == w.call:
		case v.ReadBefore(w.call):
			earlier = append(earlier, v)
		default:
			later = append(later, reading{wish: wanted, value: v})
		}
	}}
	if event.Kind == flow.Write {
		balances.read(writeChange(event).size(), more)
	} else {
		balances.read(event.Value, more)
	}
	if event.Kind == flow.Call && !onlyReads(event) {
		balances.readAll(event.Args, more)
	}
	at := slices.IndexFunc(later, func(read reading) bool { return holdsValue(earlier, read.value) })
	if at < 0 {
		return found, false
	}
	balance := later[at]
	found.event, found.state = event, state{home: inHoldings}
	if balance.value.Op == flow.Result {
		found.contract = balance.value.Event.Target
	}
	holder := analysis.BalanceHolder(balance.value)
	found.facts.Add(balanceDifference)
	found.facts.AddIf(holder != nil && holder.IsThis(), ownBalance)
	found.facts.AddIf(balance.interest == wantsMore, moreIsBetter)
	found.facts.AddIf(balance.interest == wantsEqual, mustMatch)
	found.facts.AddIf(found.contract != nil && found.contract.Key == w.call.Target.Key, keyedByCallee)
	return found, true
}

// rereads finds a payer who was checked before the call, and who is read from storage again after it.
func (w *window) rereads() (found []witness) {
	for _, event := range w.after {
		if !pullsFunds(event) {
			continue
		}
		payer := event.Argument(protocol.Payer)
		if payer.Bare().Op != flow.Load || !w.isFresh(payer.Bare()) {
			continue
		}
		if check := w.onlyCheckedBefore(payer.Bare()); check != nil {
			reread := change{state: state{slot: payer.Bare().Slot}, event: event}
			found = append(found, witness{change: reread, word: wordLateRead, facts: segment.FactsOf(checkedBefore), reliedAt: check})
		}
	}
	return found
}

// onlyCheckedBefore gives the check that tied a place to one value before the call, unless another does so after it.
func (w *window) onlyCheckedBefore(load *flow.Value) *flow.Event {
	key := state{slot: load.Slot}.key()
	ties := func(read reading) bool {
		return read.value.Key == load.Key && read.purpose == forCheck && read.interest == wantsEqual
	}
	at := slices.IndexFunc(w.stale[key], ties)
	if at < 0 || slices.ContainsFunc(w.fresh[key], ties) {
		return nil
	}
	return w.stale[key][at].event
}
