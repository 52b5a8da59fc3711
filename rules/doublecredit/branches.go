package doublecredit

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var wordSecondCredit = segment.NewWord("second-credit")

// Facts about two branches that credit one account.
var (
	testsEachParty = segment.NewFact("tests-each-party",
		"One branch tests the account that is debited, and the other the one that is credited.")
	creditsExclusive = segment.NewFact("credits-exclusive", "The conditions of the two credits contradict each other.")
)

// sliceBothBranches finds two credits of one amount to one account, in branches that can both run.
func (s slicer) sliceBothBranches() {
	adjustments := s.Contract.Adjustments(s.Trace)
	latest := map[uint64]analysis.Adjustment{}
	for _, credit := range adjustments {
		if !credit.Increase || credit.Account == nil || credit.Amount.Origin&flow.FromInput == 0 || credit.Write.Replayed {
			continue
		}
		first, repeated := latest[credit.Write.Target.Key]
		latest[credit.Write.Target.Key] = credit
		if repeated && isSameValue(first, credit) && first.Write.Precedes(credit.Write) {
			s.sliceSecondCredit(first, credit, adjustments)
		}
	}
}

// isSameValue reports whether two credits of one account may hand out the same units. A fixed account collects several
// fees from one transfer, so for it they must be the very same amount.
func isSameValue(first, second analysis.Adjustment) bool {
	if isChosen(second.Account) {
		return first.Amount.Params&second.Amount.Params != 0
	}
	return first.Amount.Key == second.Amount.Key
}

func (s slicer) sliceSecondCredit(first, second analysis.Adjustment, adjustments []analysis.Adjustment) {
	firstBranch, secondBranch := s.branchAround(first.Write, second.Write), s.branchAround(second.Write, first.Write)
	if firstBranch == nil || secondBranch == nil {
		return
	}
	var facts segment.Facts
	debited := false
	s.Contract.Spend(len(adjustments))
	for _, debit := range adjustments {
		switch {
		case debit.Increase || debit.Account == nil || debit.Write.Target.Slot != second.Write.Target.Slot:
		case decides(firstBranch, debit.Write) || decides(secondBranch, debit.Write):
			return // each branch is a transfer of its own
		default:
			debited = true
			facts.AddIf(s.keptApart(debit.Account, second.Account, second.Write.Given), partiesDiffer)
			payerThenPayee := s.mentions(firstBranch.Value, debit.Account) && s.mentions(secondBranch.Value, second.Account)
			payeeThenPayer := s.mentions(firstBranch.Value, second.Account) && s.mentions(secondBranch.Value, debit.Account)
			facts.AddIf(payerThenPayee || payeeThenPayer, testsEachParty)
		}
	}
	if !debited {
		return
	}
	facts.AddIf(s.contradict(first.Write.Given, second.Write.Given), creditsExclusive)
	s.pushOnlySink(wordSecondCredit, facts, second.Write)
	site, _ := segment.Meet(second.Write.Where, secondBranch.Where)
	s.Finish(site, func(e *segment.Explanation) { explainSecondCredit(e, first.Write, second.Write, site) })
}

// branchAround gives the outermost branch that decides event and not other, or nil.
func (s slicer) branchAround(event, other *flow.Event) *flow.Event {
	before := s.Trace.Events[max(event.Index-segment.LookAhead, 0):event.Index]
	s.Contract.Spend(len(before))
	for _, branch := range before {
		if branch.Kind == flow.Branch && decides(branch, event) && !decides(branch, other) {
			return branch
		}
	}
	return nil
}

func decides(branch, event *flow.Event) bool {
	return branch.Index < event.Index && event.Index < branch.Else.End
}

func (s slicer) mentions(cond, party *flow.Value) bool {
	return s.dependsOn(cond, func(v *flow.Value) bool { return v.Key == party.Key })
}

// dependsOn reports whether value, or anything that influences it, matches.
func (s slicer) dependsOn(value *flow.Value, matches func(*flow.Value) bool) (found bool) {
	s.Contract.NewWalk().From(value, func(v *flow.Value) bool {
		found = found || matches(v)
		return !found
	})
	return found
}

func (s slicer) contradict(a, b *flow.Assumption) bool {
	holds := map[uint64]bool{}
	for assumption := range a.Recent {
		holds[assumption.Cond.Key] = assumption.Holds
	}
	s.Contract.Spend(2 * len(holds))
	for assumption := range b.Recent {
		if earlier, known := holds[assumption.Cond.Key]; known && earlier != assumption.Holds {
			return true
		}
	}
	return false
}
