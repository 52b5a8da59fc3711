package poolburn

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var onTop = segment.NewFact("charged-on-top",
	"The payer of a transfer loses this share as well as the whole amount, so a pool that is made to skim falls below its reserves.")

// surchargesPool matches a fee that a transfer takes from its payer on top of the amount, where that payer is a pool.
func (s slicer) surchargesPool(taken debit, debits []debit) bool {
	if taken.balance == nil || taken.amount.Bare().Op == flow.Param {
		return false
	}
	s.Contract.Spend(len(debits))
	return slices.ContainsFunc(debits, func(whole debit) bool {
		isWhole := whole.amount.Bare().Op == flow.Param && whole.amount.Params&taken.amount.Params != 0
		isPayment := isWhole && whole.account.Origin&flow.FromCaller != 0 && taken.sharesBalance(whole)
		return isPayment && analysis.Together(whole.event, taken.event) && s.followsOn(whole.event, taken.event) &&
			s.isKnownAsPool(whole.account, taken.event)
	})
}

// sharesBalance reports whether another debit is from the same balance, perhaps under a name that was found to be equal.
func (d debit) sharesBalance(other debit) bool {
	if other.balance == nil || other.balance.Slot != d.balance.Slot {
		return false
	}
	for side, equal := range d.event.Given.Equalities {
		if side.Key == other.account.Key && equal.Key == d.account.Key {
			return true
		}
	}
	return other.balance.Key == d.balance.Key
}

// followsOn reports whether an event runs whenever the fee is taken, or whenever the entry point completes.
func (s slicer) followsOn(event, fee *flow.Event) bool {
	return analysis.Always(event, fee.Given) || analysis.Always(event, s.Trace.Final)
}

// isKnownAsPool reports whether an event runs only if the account is a pool, or is on a list of pools.
func (s slicer) isKnownAsPool(account *flow.Value, event *flow.Event) bool {
	for side, other := range event.Given.Equalities {
		if slot := other.Bare().Slot; side.Key == account.Key && slot != nil && s.holdsPool(slot) {
			return true
		}
	}
	for assumption := range event.Given.Recent {
		entry := assumption.Cond
		if assumption.Holds && entry.Op == flow.Load && len(entry.Args) == 1 && entry.Args[0].Key == account.Key && poolLists.In(entry.Slot.Name) {
			return true
		}
	}
	return false
}
