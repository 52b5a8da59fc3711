package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Facts about a write, or another effect, in relation to an external call.
var (
	readBefore        = fact("read-before-call")
	stillStale        = fact("never-read-again")
	checkedBefore     = fact("checked-before")
	checkedOtherKey   = fact("checked-under-other-key")
	decidedCall       = fact("decided-the-call")
	fundedCall        = fact("funded-the-call")
	fedEffect         = fact("fed-another-effect")
	staleCopy         = fact("stale-copy")
	staleInput        = fact("stale-input")
	rechecked         = fact("checked-again")
	safeSubtraction   = fact("reverts-below-zero")
	writtenBefore     = fact("also-written-before")
	undoesFailure     = fact("only-if-call-failed")
	nextRound         = fact("next-round")
	balanceDifference = fact("balance-difference")
	keyedByCaller     = fact("keyed-by-caller")
	keyedByInput      = fact("keyed-by-input")
	keyedByThis       = fact("keyed-by-this")
	unkeyed           = fact("unkeyed")
	statistic         = fact("decides-nothing")
	unlockedSibling   = fact("unlocked-sibling")
	pricedByView      = fact("priced-by-view")
	movesFunds        = fact("moves-funds")
)

// effect is an event with what is known of it.
type effect struct {
	event   *flow.Event
	word    Word
	facts   Facts
	check   *flow.Event // that relied on it
	view    string      // one that works a price out of it
	sibling string      // a function that changes it without the lock
}

// weight ranks effects for the message alone; the student sees them all.
func (e effect) weight() (weight int) {
	for i, fact := range [...]Fact{staleInput, fedEffect, decidedCall, staleCopy, checkedBefore, fundedCall, balanceDifference} {
		if e.facts.Has(fact) {
			weight += 2 << i
		}
	}
	if e.facts.Has(rechecked) || e.facts.Has(writtenBefore) || e.facts.Has(keyedByThis) {
		weight /= 8
	}
	if e.event.Kind == flow.Write && !e.facts.Has(statistic) {
		weight++
	}
	return weight
}

func writeWord(write *flow.Event) Word {
	value := write.Value.Bare()
	adjusts := func(op flow.Op, operand int) bool {
		return value.Op == op && value.Args[operand].Key == write.Target.Key
	}
	switch {
	case value.Is(0):
		return wordClear
	case value.Constant():
		return wordFlag
	case adjusts(flow.Add, 0), adjusts(flow.Add, 1):
		return wordIncrease
	case adjusts(flow.Sub, 0):
		return wordDecrease
	case value.Origin&^(flow.FromTime|flow.FromBlockNumber) == 0:
		return wordStamp
	}
	return wordSet
}

func keyFacts(ref *flow.Value) (facts Facts) {
	switch {
	case len(ref.Args) == 0:
		facts.Add(unkeyed)
	case ref.KeyedBy(flow.FromSender):
		facts.Add(keyedByCaller)
	case ref.KeyedBy(flow.FromInput):
		facts.Add(keyedByInput)
	case ref.KeyedBy(flow.FromThis):
		facts.Add(keyedByThis)
	}
	return facts
}

// relate says how a write bears on what was read on the way to the call.
func (w *window) relate(write *flow.Event) effect {
	ref := write.Target
	related := effect{event: write, word: writeWord(write), facts: keyFacts(ref)}
	checked, anyKeys := w.checked.of(ref)
	decided, _ := w.decided.of(ref)
	funded, _ := w.funded.of(ref)
	if checked != nil {
		related.check = checked.event
	}
	related.facts.addIf(checked != nil, checkedBefore)
	related.facts.addIf(checked == nil && anyKeys, checkedOtherKey)
	related.facts.addIf(checked == nil && decided != nil, decidedCall)
	related.facts.addIf(funded != nil, fundedCall)
	return related
}

// lateEffect describes an event that follows the call, and reports whether it is part of the slice.
func (s *slicer) lateEffect(w *window, event *flow.Event) (effect, bool) {
	late := effect{event: event}
	switch event.Kind {
	case flow.Write:
		if s.trace.IsLock(event.Target.Slot) {
			return late, false
		}
		return s.lateWrite(w, event), true
	case flow.Check:
		late.word, late.facts = wordCheck, s.staleness(w, nil, event.Value)
		measures := late.facts.Has(balanceDifference)
		late.facts = factsOf(balanceDifference)
		return late, measures
	case flow.Call:
		if event.How == flow.Static || event.DeclaredView || event.Index < w.call.Index {
			return late, false
		}
		late.word, late.facts = wordLateCall, s.staleness(w, nil, append(slices.Clip(event.Args), event.Value)...)
		late.facts.addIf(w.askedBefore[event.Target.Key], checkedBefore)
		matters := late.facts != Facts{}
		late.facts.addIf(event.Pays(), movesFunds)
		return late, matters
	case flow.Missing:
		late.word = wordMissing
		return late, true
	}
	return late, false
}

func (s *slicer) lateWrite(w *window, write *flow.Event) effect {
	ref, late := write.Target, w.relate(write)
	late.facts = late.facts.With(s.staleness(w, ref, write.Value))
	again, _ := w.checkedAfter.of(ref)
	late.facts.addIf(again != nil, rechecked)
	fed, _ := w.fed.of(ref)
	late.facts.addIf(fed != nil && !w.writtenBefore[ref.Key], fedEffect)
	relied := late.facts.Has(fedEffect) || late.facts.Has(checkedBefore) || late.facts.Has(decidedCall) || late.facts.Has(fundedCall) || late.facts.Has(staleCopy)
	late.facts.addIf(relied, readBefore)
	late.facts.addIf(relied && again == nil, stillStale)
	late.facts.addIf(write.Index < w.call.Index, nextRound)
	late.facts.addIf(write.Index > w.call.Index && w.writtenBefore[ref.Key], writtenBefore)
	late.facts.addIf(late.word == wordDecrease && (!write.Value.Bare().Wraps || again != nil) && !late.facts.Has(staleCopy), safeSubtraction)
	for assumption := range write.Given.Recent {
		if assumption == w.call.Given {
			break
		}
		late.facts.addIf(!assumption.Holds && isOutcome(assumption.Cond, 4), undoesFailure)
	}
	if late.check != nil && s.contract.Grants(late.check.Value, true).Privileged() {
		late.facts.Add(guardConsumed)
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
func (s *slicer) staleness(w *window, ref *flow.Value, values ...*flow.Value) (facts Facts) {
	budget := 200
	var balances [2]bool // read before the call, and after it
	walk := s.contract.NewWalk()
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
	facts.addIf(balances[0] && balances[1], balanceDifference)
	return facts
}
