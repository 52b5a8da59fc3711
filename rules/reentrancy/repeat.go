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
