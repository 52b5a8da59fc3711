package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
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

// witnesses lists the ways to attack a window. The list is valid until the buffers are used again.
func (w *window) witnesses(measured []witness, spare *buffers) []witness {
	all := w.candidates(append(spare.candidates[:0], measured...))
	kept := spare.kept[:0]
	if at := slices.IndexFunc(w.after, func(event *flow.Event) bool { return event.Kind == flow.Missing }); at >= 0 && !w.keepsControl {
		kept = append(kept, witness{change: change{state: state{home: elsewhere}, event: w.after[at]}, word: segment.WordMissingCall})
	}
	if w.foreign {
		all = append(all, w.rereads()...)
	}
	hasRepeatable := slices.ContainsFunc(all, func(found witness) bool { return found.facts.Has(repeatable) })
	for _, found := range all {
		ways := w.reentries(found)
		if way, ok := w.controllersView(found.change); ok && found.word != wordLateRead {
			ways = append(ways, way)
		}
		if way, ok := w.otherFacet(found); ok && len(ways) == 0 {
			ways = append(ways, way)
		}
		for _, way := range ways {
			kept = append(kept, found.through(way))
		}
		// Beside a write that a repeat exploits, one that nothing relied on is no further way to attack.
		isBesideTheFlaw := hasRepeatable && found.isIncidental()
		if w.standsAlone(found, len(ways) > 0) && !isBesideTheFlaw {
			kept = append(kept, found)
		}
	}
	spare.candidates, spare.kept = all, kept
	return kept
}

// candidates adds a witness for each thing that is still to come.
func (w *window) candidates(all []witness) []witness {
	var sought flow.ReadSet
	for _, pending := range w.pending {
		if w.bearsOn(pending) {
			sought |= pending.readSet()
		}
	}
	if sought != 0 && !w.isShut() {
		sought |= readSetOf(w.made) // to see whether they refuse a repeat
	}
	w.gatherReadings(sought)
	for _, pending := range w.pending {
		if w.bearsOn(pending) {
			w.Spend(50)
			all = append(all, w.pendingWitness(pending))
		}
	}
	if found, ok := w.witnessBehind(); ok && w.bearsOn(found.change) {
		all = append(all, found)
	}
	if len(all) > 0 && !w.isShut() {
		w.payouts = w.payoutFacts()
		w.payouts.AddIf(w.foreign && w.onlyKeepsRecords(), givesNothing)
		w.addRepeatFacts(all)
	}
	return all
}

// bearsOn is false for one call to the protocol's own code after another, which leaves nothing of this contract half updated.
func (w *window) bearsOn(pending change) bool { return !w.keepsControl || pending.home != elsewhere }

// isShut reports whether no user's code runs and the function could not run again anyway, so that few facts are shown.
func (w *window) isShut() bool { return w.barred && !w.foreign }

// through adds the function that profits. A rate or a view is wrong meanwhile whatever this function checks, so that is left out.
func (found witness) through(way reentry) witness {
	found.reentry = way
	if way.facts.Has(mixesOldAndNew) || way.facts.Has(readByController) {
		found.facts = found.facts.Among(segment.FactsOf(segment.Unkeyed, takesPayment, onlyIfCallFailed, keyedByCallee, readBeforeCall))
	}
	return found
}

// passesLock matches a way to attack that does not need the same function to run again.
func (found witness) passesLock() bool {
	return found.reentry.exists() || found.facts.Has(sharedBalance)
}

// isIncidental matches a write whose old value nothing relied on.
func (found witness) isIncidental() bool {
	return found.home == inStorage && !found.facts.Has(readBeforeCall)
}

// standsAlone reports whether a witness says anything without a second function.
func (w *window) standsAlone(found witness, hasReentry bool) bool {
	switch {
	case found.facts.Has(balanceDifference):
		return !hasReentry && (!w.lockedOut(w.trace) || found.passesLock())
	case found.home != inStorage:
		return found.facts.Has(wouldStopIt) && (found.event != w.call || found.facts.Has(lateInCallee))
	case found.facts.Has(readBeforeCall):
		return true
	}
	// After a trusted call, a write whose old value nothing relied on gains nothing even if the callee were to come back.
	return w.foreign && found.event.Kind == flow.Write && !found.facts.Has(nextRound)
}

// site gives the places of the call and of the late event in the function that puts them in this order, where the flaw is.
func (found witness) site(call *flow.Event) (site, late flow.Where) {
	site, late = segment.Meet(call.Where, found.event.Where)
	switch {
	case found.event == call:
		site = segment.InEntry(site)
		return site, site
	case found.facts.Has(nextRound) && found.reliedAt != nil:
		// The flaw is in the loop that checks only once, and not in the helper that each round runs.
		site, _ = segment.Meet(site, found.reliedAt.Where)
		late, _ = segment.Meet(late, site)
	}
	return site, late
}
