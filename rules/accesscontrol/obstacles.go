package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// mayBeFormalities holds those of the demands that a condition can make without keeping any attacker away.
var mayBeFormalities = segment.FactsOf(testsCaller, asksContract, matchesRecord, waitsForTime)

// makesDemands reports whether a sink with these facts lies behind something that an attacker may be unable to meet.
func (e *entry) makesDemands(found sink, facts segment.Facts) bool {
	if facts.HasAny(demands.Without(mayBeFormalities)) || isDue(found) {
		return true
	}
	return facts.HasAny(mayBeFormalities) && facts.HasAny(mayBeFormalities.Without(e.formalityFacts(found)))
}

// isDue matches a step in which the caller chooses nothing, and that the contract's state must call for: a flag that is set
// once an amount has reached its goal, or a selfdestruct in favour of a fixed account once the contract is closed.
func isDue(found sink) bool {
	ends := found.word == segment.WordSelfdestruct && !reachesOutsider(found.event.Target)
	if setsFlag := found.word == wordSetting && found.value.Constant(); !ends && !setsFlag {
		return false
	}
	for assumption := range found.event.Given.Recent {
		cond := assumption.Cond
		if assumption.Joined || cond.Influence&(flow.FromCaller|flow.FromBlock) != 0 {
			continue
		}
		less, more := assumption.Order()
		if reachesGoal := less != nil && isDerived(more) && !less.Is(0); reachesGoal || ends && cond.Op == flow.Load {
			return true
		}
	}
	return false
}

// formalityFacts gives the facts that hold only because of formalities: conditions that any attacker can meet.
func (e *entry) formalityFacts(found sink) segment.Facts {
	isFormality := map[uint64]bool{}
	var formal, serious segment.Facts
	for _, given := range [...]*flow.Assumption{found.event.Given, e.trace.Final} {
		for assumption := range given.Recent {
			if e.isFormality(assumption, found) {
				isFormality[assumption.Cond.Bare().Key] = true
				formal = formal.With(e.checkFacts(assumption.Cond))
			}
		}
	}
	if formal.Empty() {
		return formal
	}
	e.contract.Spend(len(e.trace.Events))
	for _, event := range e.trace.Events {
		if !isTest(event) || event.Reverts || e.inTransfer(event.Frame) {
			continue
		}
		if event.Kind == flow.Check || event.Exits() || encloses(event, found.event) {
			for _, test := range testsIn(event.Value) {
				if !isFormality[test.Key] {
					serious = serious.With(e.checkFacts(test))
				}
			}
		}
	}
	return formal.Without(serious)
}

// testsIn splits a condition at its logical operators. Those of a very long one stay joined.
func testsIn(cond *flow.Value) (tests []*flow.Value) {
	const mostSplits = 16
	queue := []*flow.Value{cond}
	for i := 0; i < len(queue); i++ {
		next := queue[i].Bare()
		if isLogical := next.Op == flow.Not || next.Op == flow.And || next.Op == flow.Or; isLogical && i < mostSplits {
			queue = append(queue, next.Args...)
		} else {
			tests = append(tests, next)
		}
	}
	return tests
}

func (e *entry) isFormality(assumption *flow.Assumption, found sink) bool {
	if e.onlyValidatesSetting(assumption.Cond, found) {
		return true
	}
	if mark := analysis.UnsetMark(assumption); mark != nil {
		return e.isFreshForAttacker(mark, found)
	}
	if onlyAsksForEnough(assumption, found) {
		return true
	}
	cond := assumption.Cond
	if record := recordThatMustExist(assumption); record != nil {
		isPublicOffer := !record.KeyedByAccount() && !record.KeyedBy(flow.FromHash|flow.FromSender) // such as a plan or a pool
		return e.ignoresOwner() && e.contract.Open(record.Slot) || isPublicOffer && e.creditsAnyAmount(found)
	}
	if cond.Op == flow.Less && cond.Origin&flow.FromBlock != 0 {
		// A date is all the protection that a step needs in which the caller chooses nothing.
		obeysCaller := reachesOutsider(found.payee) || found.value != nil && (isDictated(found.value) || found.value.IsCaller())
		return obeysCaller && e.isFixedDate(cond) && !e.confirmsAnnouncement()
	}
	comparesCallerWithArgument := namesCaller(cond) && cond.Influence == flow.FromSender|flow.FromParam
	return found.word == wordCallback && comparesCallerWithArgument || e.asksOnlyCallersContract(cond, found.event)
}

// onlyValidatesSetting matches a plain setter's look at the entry that it is about to change, in a table that no other open
// function writes: that it exists, that the new value differs from the old, or that it keeps within the entry's limits.
func (e *entry) onlyValidatesSetting(cond *flow.Value, found sink) bool {
	isSetter := found.word == wordRecord || found.word == wordDebit || found.word == wordRole
	if !isSetter || found.event.Kind != flow.Write || cond.Influence&^(flow.FromParam|flow.FromState|flow.FromLoop) != 0 ||
		cond.Influence&flow.FromState == 0 || !e.onlyAssigns() || !e.onlyStores() || e.confirmsAnnouncement() || mustBeUnset(found.event) {
		return false
	}
	place, isAboutEntry := found.event.Target, true
	e.contract.NewWalk().Loads(cond, func(read *flow.Value) {
		// Where nothing is dictated, another field may be the very leave to go ahead.
		isOtherField := isDictated(found.value) && read.Slot.Variable() == place.Slot.Variable()
		isAboutEntry = isAboutEntry && (read.Key == place.Key || isOtherField)
	})
	return isAboutEntry && !e.writerFacts(place.Slot.Variable()).HasAny(segment.FactsOf(slotSetByUsers, slotIsPaidFor))
}

// onlyAsksForEnough matches the test that a record holds as much as the caller takes from it.
func onlyAsksForEnough(assumption *flow.Assumption, debit sink) bool {
	if debit.word != wordDebit && debit.word != wordTake || debit.event.Kind != flow.Write {
		return false
	}
	less, more := assumption.Order()
	return less != nil && isDictated(less) && less.Key == debit.value.Key && more.Bare().Key == debit.event.Target.Key
}

// isFreshForAttacker matches a mark that must be unset and that limits nobody: a deny list, an id that the caller makes up
// or picks from other people's, the very role that is being granted, and one turn for each account at an amount with no limit.
func (e *entry) isFreshForAttacker(mark *flow.Value, found sink) bool {
	if !mark.KeyedBy(flow.FromCaller) {
		return false
	}
	isSetHere := e.last[mark.Key] != nil
	switch {
	case found.word == wordRole: // unless it is an account that anyone opens once
		return !mark.KeyedBy(flow.FromSender) && found.value.Bare().Op != flow.Struct
	case mark.KeyedByAccount():
		return !isSetHere || e.creditsAnyAmount(found)
	}
	return e.ignoresOwner() || found.word != wordRecord && found.value != nil && e.isUnbounded(found.value)
}

func (e *entry) creditsAnyAmount(found sink) bool {
	return (found.word == wordCredit || found.word == wordMint) && e.isUnbounded(found.value)
}

// recordThatMustExist gives the read of a record of the caller's choice that an assumption demands to be other than zero, or nil.
func recordThatMustExist(assumption *flow.Assumption) *flow.Value {
	cond, record := assumption.Cond, analysis.DemandedMark(assumption)
	switch {
	case cond.Op == flow.Less && assumption.Holds && cond.Args[0].Is(0):
		record = cond.Args[1].Bare()
	case cond.Op == flow.Equal && !cond.Args[1].Is(0):
		return nil
	}
	if record == nil || record.Op != flow.Load || !record.KeyedBy(flow.FromParam) {
		return nil
	}
	return record
}

// isFixedDate matches a test of the time against the caller's own deadline, or against a date that is the same for all and
// that the function does not move.
func (e *entry) isFixedDate(cond *flow.Value) bool {
	isFixed := cond.Origin&(flow.FromResult|flow.FromUnknown) == 0
	e.contract.NewWalk().Loads(cond, func(read *flow.Value) { isFixed = isFixed && len(read.Args) == 0 && e.last[read.Key] == nil })
	return isFixed
}

// confirmsAnnouncement reports whether an argument must equal what is stored, as in the second step of a timelock.
func (e *entry) confirmsAnnouncement() bool {
	for side, other := range e.trace.Final.Equalities {
		if isDictated(side) && other.Origin&flow.FromState != 0 {
			return true
		}
	}
	return false
}

// asksOnlyCallersContract matches a condition on the answers of a contract that the caller names, which says what its author likes.
func (e *entry) asksOnlyCallersContract(cond *flow.Value, sink *flow.Event) bool {
	if cond.Origin&flow.FromResult == 0 {
		return false
	}
	var answers []*flow.Value
	e.contract.NewWalk().From(cond, func(v *flow.Value) bool {
		if v.Op == flow.Result {
			answers = append(answers, v)
		}
		return v.Op != flow.Result
	})
	return !slices.ContainsFunc(answers, func(answer *flow.Value) bool {
		asked := answer.Event.Target
		return asked.Influence&^(flow.FromSender|flow.FromParam) != 0 || !e.isChosen(asked, sink)
	})
}
