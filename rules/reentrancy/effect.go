package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a write, or another effect, in relation to an external call.
var (
	readBeforeCall       = segment.NewFact("read-before-call", "The slot's old value was relied on before the call.")
	neverReadAgain       = segment.NewFact("never-read-again", "The slot's old value was relied on, and is not checked again after the call.")
	checkedBefore        = segment.NewFact("checked-before", "A check before the call read this very place.")
	checkedUnderOtherKey = segment.NewFact("checked-under-other-key", "A check before the call read the slot under another key.")
	decidedTheCall       = segment.NewFact("decided-the-call", "A branch on the way to the call read this place.")
	fundedTheCall        = segment.NewFact("funded-the-call", "The call's ether or arguments were worked out from this place.")
	fedAnotherEffect     = segment.NewFact("fed-another-effect", "The old value went into another write or payment.")
	staleCopy            = segment.NewFact("stale-copy", "The write stores something made from a copy of the slot that was taken before the call.")
	staleInput           = segment.NewFact("stale-input", "The effect uses other state that was read before the call and that the function changes.")
	checkedAgain         = segment.NewFact("checked-again", "The place is read afresh and checked after the call.")
	revertsBelowZero     = segment.NewFact("reverts-below-zero", "The write is a subtraction that reverts if the slot holds too little.")
	alsoWrittenBefore    = segment.NewFact("also-written-before", "The same place was already written before the call.")
	onlyIfCallFailed     = segment.NewFact("only-if-call-failed", "The write happens only when the call has failed.")
	nextRound            = segment.NewFact("next-round", "The write follows the call only in a later round of a loop.")
	balanceDifference    = segment.NewFact("balance-difference", "The effect uses balances that were read on both sides of the call.")
	decidesNothing       = segment.NewFact("decides-nothing", "No function that changes state checks the slot or pays by it.")
	unlockedSibling      = segment.NewFact("unlocked-sibling", "Another open function changes the slot and ignores the lock.")
	pricedByView         = segment.NewFact("priced-by-view", "A view that ignores the lock works out a ratio from the slot.")
	movesFunds           = segment.NewFact("moves-funds", "The call moves ether or tokens.")
)

// Words for what happens around the call.
var (
	wordEarlyWrite = segment.NewWord("early-write")
	wordLateCall   = segment.NewWord("late-call")
)

// effect is an event with what is known of it.
type effect struct {
	event   *flow.Event
	word    segment.Word
	facts   segment.Facts
	check   *flow.Event // that relied on it
	view    string      // one that works a price out of it
	sibling string      // a function that changes it without the lock
}

// weight ranks effects for the message alone; the student sees them all.
func (e effect) weight() (weight int) {
	for i, fact := range [...]segment.Fact{staleInput, fedAnotherEffect, decidedTheCall, staleCopy, checkedBefore, fundedTheCall, balanceDifference} {
		if e.facts.Has(fact) {
			weight += 2 << i
		}
	}
	if e.facts.Has(checkedAgain) || e.facts.Has(alsoWrittenBefore) || e.facts.Has(segment.KeyedByThis) {
		weight /= 8
	}
	if e.event.Kind == flow.Write && !e.facts.Has(decidesNothing) {
		weight++
	}
	return weight
}

// relate says how a write bears on what was read on the way to the call.
func (w *window) relate(write *flow.Event) effect {
	ref := write.Target
	related := effect{event: write, word: segment.WriteWord(write), facts: segment.KeyFacts(ref)}
	checked, anyKeys := w.checked.of(ref)
	decided, _ := w.decided.of(ref)
	funded, _ := w.funded.of(ref)
	if checked != nil {
		related.check = checked.event
	}
	related.facts.AddIf(checked != nil, checkedBefore)
	related.facts.AddIf(checked == nil && anyKeys, checkedUnderOtherKey)
	related.facts.AddIf(checked == nil && decided != nil, decidedTheCall)
	related.facts.AddIf(funded != nil, fundedTheCall)
	return related
}

// lateEffect describes an event that follows the call, and reports whether it is part of the slice.
func (s *slicer) lateEffect(w *window, event *flow.Event) (effect, bool) {
	late := effect{event: event}
	switch event.Kind {
	case flow.Write:
		if s.Contract.IsLock(s.Trace, event.Target.Slot) {
			return late, false
		}
		return s.lateWrite(w, event), true
	case flow.Check:
		late.word, late.facts = segment.WordRequire, s.staleness(w, nil, event.Value)
		measures := late.facts.Has(balanceDifference)
		late.facts = segment.FactsOf(balanceDifference)
		return late, measures
	case flow.Call:
		if event.How == flow.Static || event.DeclaredView || event.Index < w.call.Index {
			return late, false
		}
		late.word, late.facts = wordLateCall, s.staleness(w, nil, append(slices.Clip(event.Args), event.Value)...)
		late.facts.AddIf(w.askedBefore[event.Target.Key], checkedBefore)
		matters := late.facts != segment.Facts{}
		late.facts.AddIf(event.Pays(), movesFunds)
		return late, matters
	case flow.Missing:
		late.word = segment.WordMissingCall
		return late, true
	}
	return late, false
}

func (s *slicer) lateWrite(w *window, write *flow.Event) effect {
	ref, late := write.Target, w.relate(write)
	late.facts = late.facts.With(s.staleness(w, ref, write.Value))
	again, _ := w.checkedAfter.of(ref)
	late.facts.AddIf(again != nil, checkedAgain)
	fed, _ := w.fed.of(ref)
	late.facts.AddIf(fed != nil && !w.writtenBefore[ref.Key], fedAnotherEffect)
	relied := late.facts.Has(fedAnotherEffect) || late.facts.Has(checkedBefore) || late.facts.Has(decidedTheCall) || late.facts.Has(fundedTheCall) || late.facts.Has(staleCopy)
	late.facts.AddIf(relied, readBeforeCall)
	late.facts.AddIf(relied && again == nil, neverReadAgain)
	late.facts.AddIf(write.Index < w.call.Index, nextRound)
	late.facts.AddIf(write.Index > w.call.Index && w.writtenBefore[ref.Key], alsoWrittenBefore)
	late.facts.AddIf(late.word == segment.WordWriteSubtract && (!write.Value.Bare().Wraps || again != nil) && !late.facts.Has(staleCopy), revertsBelowZero)
	for assumption := range write.Given.Recent {
		if assumption == w.call.Given {
			break
		}
		late.facts.AddIf(!assumption.Holds && isOutcome(assumption.Cond, 4), onlyIfCallFailed)
	}
	if late.check != nil && s.Contract.Grants(late.check.Value, true).Privileged() {
		late.facts.Add(guardIsUsedUp)
	}
	return late
}

// isOutcome reports whether cond is a call's success, or that of whichever of several calls was made.
func isOutcome(cond *flow.Value, depth int) bool {
	if cond = cond.Bare(); cond.Op == flow.Result {
		return cond.Event.How != flow.Static && !cond.Event.DeclaredView
	}
	return depth > 0 && (cond.Op == flow.And || cond.Op == flow.Or) && (isOutcome(cond.Args[0], depth-1) || isOutcome(cond.Args[1], depth-1))
}

// staleness says whether values carry something from before the call. ref is where they are stored, if anywhere.
func (s *slicer) staleness(w *window, ref *flow.Value, values ...*flow.Value) (facts segment.Facts) {
	budget := 200
	var balances [2]bool // read before the call, and after it
	walk := s.Contract.NewWalk()
	for _, value := range values {
		walk.From(value, func(v *flow.Value) bool {
			switch {
			case v.IsBalance() && v.Event != w.call:
				balances[0], balances[1] = balances[0] || v.At <= w.call.Index, balances[1] || v.At > w.call.Index
				return false
			case v.Op != flow.Load:
			case w.fresh(v):
				return false
			case ref != nil && v.Slot.Overlaps(ref.Slot) && sameKeys(v, ref):
				facts.Add(staleCopy)
			case w.written[v.Slot.Variable()] && !w.writtenBefore[v.Key]:
				facts.Add(staleInput)
			}
			budget--
			return budget > 0 && v.Op != flow.Result
		})
	}
	facts.AddIf(balances[0] && balances[1], balanceDifference)
	return facts
}
