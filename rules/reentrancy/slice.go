package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// witnessSteps is the cost of scoring one more sequence of a call.
const witnessSteps = 300

// slice makes a sequence for each way to attack each external call: the entry point, the call, one thing that is still
// to come, and perhaps one function that profits by it. So code that guards nothing cannot change a verdict.
func (s *slicer) slice() {
	if s.Trace.Entry.ReadOnly() || s.Trace.IsConstructor() {
		return
	}
	for _, call := range s.Trace.Events {
		if !leavesContract(call) {
			continue
		}
		if w := s.windowAround(call); w != nil {
			s.sliceWindow(w)
		}
	}
}

func (s *slicer) sliceWindow(w *window) {
	measured := w.measurements()
	if len(w.pending)+len(w.behind)+len(measured) == 0 && !slices.ContainsFunc(w.after, usesState) {
		return
	}
	call := w.call
	facts := s.Access(call)
	isAdmin := facts.Has(segment.CallerFacts[analysis.Admin])
	facts.AddIf(isAdmin && s.Contract.Resolved.MadeByNeighbour(), adminIsAContract)
	w.onlyAdmin = isAdmin && !facts.Has(adminIsAContract)
	w.servesUser = !facts.Has(segment.OpenToUsers) && !facts.Has(segment.CallerFacts[analysis.Signed]) && s.paysStoredUser(call)
	if !w.onlyAdmin || w.servesUser {
		facts = facts.With(s.handover(w, facts)).With(s.lockFacts(w))
		facts.AddIf(!facts.Has(runsForeignCode) && !hasOnlyStipend(call) && w.measuresAnyToken(measured), movesAnyToken)
	}
	w.foreign, w.relayed = facts.HasAny(mayBeForeign), facts.Has(behindCallee)
	w.calleePays, w.calleeIsLocked = w.relayed && facts.Has(payeeGetsControl), facts.Has(calleeHoldsLock)
	w.barred, w.keepsControl = w.onlyAdmin || facts.HasAny(locked), facts.Has(calleeKeepsHold) && !w.foreign
	witnesses := w.witnesses(measured, s.buffers)
	if len(witnesses) == 0 {
		return
	}
	s.Begin(call)
	facts = facts.With(s.callerFacts(facts, witnesses)).With(w.payouts)
	if listed := segment.CallerFacts[analysis.Listed]; facts.Has(segment.OpenToUsers) && facts.Has(listed) {
		facts.Remove(listed) // the list is one of customers, each of whom holds a record
		facts.Add(segment.CallerFacts[analysis.Holder])
	}
	facts.AddIf(w.foreign && w.hasGiven(), givenAlready)
	facts.AddIf(s.Contract.RunsOnce(s.Trace) && w.payouts.Without(segment.FactsOf(givesNothing)).Empty(), segment.RunsOnce)
	for i, found := range witnesses {
		witnesses[i].facts = w.shownFacts(found)
	}
	for _, alike := range groupAlike(call, witnesses) {
		switch {
		case alike[0].reentry.exists() && w.servesUser:
			s.finish(w, facts.Without(aboutRepeats).Replaced(aboutOperator, segment.FactsOf(paidByOperator)), alike)
		case alike[0].passesLock():
			s.finish(w, facts.Without(aboutRepeats), alike)
		case w.barred, alike[0].isIncidental():
			s.finish(w, facts.Among(shownWhenBarred), alike)
		default:
			s.finish(w, facts, alike)
		}
	}
}

// shownFacts gives what the student sees of a witness. Behind a guard or a lock, between two trusted calls, and of a write that
// nothing relied on, the details do not matter. They are left out, so that the student learns no chance patterns.
func (w *window) shownFacts(found witness) segment.Facts {
	facts := found.facts
	switch {
	case found.passesLock():
		facts.AddIf(facts.Has(ownBalance) && !w.KeepsAccounts(), keepsNoAccounts)
	case w.barred, found.isIncidental():
		return facts.Among(shownWhenBarred)
	case found.home == inStorage:
	case w.foreign:
		facts.AddIf(!facts.Has(seenInCallee) && !w.KeepsAccounts(), keepsNoAccounts)
	case !facts.Has(balanceDifference):
		return facts.Among(segment.FactsOf(readBeforeCall, repeatable, takesPayment))
	}
	return facts
}

var (
	locked = segment.FactsOf(lockHeld, lockedElsewhere)
	// aboutRepeats are the facts of a call that bear only on running the same function again.
	aboutRepeats = segment.FactsOf(lockHeld, lockedElsewhere, calleeHoldsLock, paysOut, givesOneNFT, passesPaymentOn, givesNothing)
	// aboutOperator are the facts about a privileged caller, who does not matter where the user whom they pay attacks.
	aboutOperator = segment.FactsOf(segment.CallerFacts[analysis.Admin], segment.CallerFacts[analysis.Listed], paidByOperator)
	// shownWhenBarred are the few facts that are kept where a guard or a lock stops the attack.
	shownWhenBarred = segment.FactsOf(segment.CallerFacts[analysis.Admin], segment.OpenToUsers, lockHeld, lockedElsewhere, runsForeignCode,
		readBeforeCall, balanceDifference, nextRound)
)

// usesState matches what can bear on state without being a known change of it.
func usesState(event *flow.Event) bool { return event.Kind == flow.Missing || pullsFunds(event) }

// callerFacts gives the facts about who can make the call, beyond those in access.
func (s *slicer) callerFacts(access segment.Facts, witnesses []witness) (facts segment.Facts) {
	isAdmin := access.Has(segment.CallerFacts[analysis.Admin])
	facts = facts.With(s.EntryFacts().Among(segment.FactsOf(segment.Internal, segment.InLibrary)))
	if !access.Has(segment.OpenToUsers) && !isAdmin {
		facts.AddIf(s.servesCustomers(witnesses), segment.OpenToUsers)
	}
	return facts
}

// servesCustomers reports whether the listed callers are customers rather than operators: they pay, or have their own limits and claims.
func (s *slicer) servesCustomers(witnesses []witness) bool {
	ownAccount := func(found witness) bool {
		return found.facts.Has(segment.KeyedByCaller) && found.facts.Has(readBeforeCall) || found.facts.Has(guardIsUsedUp)
	}
	chargesCaller := func(event *flow.Event) bool {
		if pullsFunds(event) {
			return event.Argument(protocol.Payer).IsCaller() && (isSetting(event.Target) || !chosenByUser(s.Contract, event.Target, event))
		}
		return event.Kind == flow.Check && event.Value.Origin&flow.FromMsgValue != 0
	}
	return slices.ContainsFunc(witnesses, ownAccount) || customerTraces.Get(s.Contract, s.Trace, func() bool {
		s.Contract.Spend(len(s.Trace.Events))
		return s.servesHolderOfID() || slices.ContainsFunc(s.Trace.Events, chargesCaller)
	})
}

var customerTraces analysis.Cache[*flow.Trace, bool]

// servesHolderOfID reports whether the caller must be the account that is recorded under a number of their choice,
// as the holder of a token or a grant is.
func (s *slicer) servesHolderOfID() bool {
	for side, other := range s.Trace.Final.Equalities {
		record := other.Bare()
		if side.IsCaller() && record.Op == flow.Load && record.KeyedBy(flow.FromInput) && !record.KeyedByAccount() {
			return true
		}
	}
	return false
}

// groupAlike puts together the witnesses that look the same to the student and have the same site.
func groupAlike(call *flow.Event, witnesses []witness) (groups [][]*witness) {
	var sites []flow.Where
	for i := range witnesses {
		found := &witnesses[i]
		site, _ := found.site(call)
		at := 0
		for at < len(groups) && (sites[at] != site || !groups[at][0].looksLike(found)) {
			at++
		}
		if at == len(groups) {
			groups, sites = append(groups, nil), append(sites, site)
		}
		groups[at] = append(groups[at], found)
	}
	return groups
}

func (found *witness) looksLike(other *witness) bool {
	return found.word == other.word && found.facts == other.facts && found.reentry.facts == other.reentry.facts
}

// finish makes one sequence of witnesses that are alike, after the entry token that Begin has left.
func (s *slicer) finish(w *window, callFacts segment.Facts, alike []*witness) {
	s.Contract.Spend(witnessSteps)
	found, callWord := *alike[0], segment.CallWords[w.call.How]
	if hasOnlyStipend(w.call) {
		callWord = segment.CallWords[flow.Stipend]
	}
	s.Tokens = s.Tokens[:1]
	s.PushSink(callWord, callFacts, w.call.Where)
	s.Push(found.word, found.facts, found.event.Where)
	if way := found.reentry; way.exists() {
		word := wordReentry
		if way.isView {
			word = wordReentryView
		}
		s.Tokens = append(s.Tokens, segment.Token{Word: word, Facts: way.facts, Place: way.place})
	}
	site, _ := found.site(w.call)
	s.Finish(site, func(e *segment.Explanation) {
		s.explain(e, w, found)
		e.Flaw = w.flawAt(site)
		for _, other := range alike {
			e.Subjects = append(e.Subjects, other.subject())
		}
	})
}

// flawAt gives the first write that follows a site. The calls that it comes too late for are one flaw.
func (w *window) flawAt(site flow.Where) segment.Place {
	for _, pending := range w.pending {
		at, late := segment.Meet(w.call.Where, pending.event.Where)
		if pending.home == inStorage && pending.event.Index > w.call.Index && at == site && !segment.InDependency(late) {
			return segment.PlaceOf(late)
		}
	}
	return segment.Place{}
}
