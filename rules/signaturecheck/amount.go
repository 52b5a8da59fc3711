package signaturecheck

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// picksAmount leaves out an amount that a check holds against something signed, as the part of an order that is filled is.
func (s slicer) picksAmount(paid payment) bool {
	unsigned := paid.amount.Params &^ s.params &^ s.signatureParams()
	if unsigned == 0 || !isMadeOf(s.Contract.NewWalk(), paid.amount, unsigned) {
		return false
	}
	s.Contract.Spend(len(s.tests.bounds))
	return !slices.ContainsFunc(s.tests.bounds, func(bound *flow.Value) bool {
		params := bound.Args[0].Params | bound.Args[1].Params
		isHeldToSomething := params&s.params != 0 || bound.Origin&flow.FromState != 0
		return params&unsigned != 0 && isHeldToSomething && !s.isFloor(bound, unsigned) && !s.onlyGuardsStock(bound, paid)
	})
}

// isMadeOf reports whether one of some parameters is a part of an amount, and does not merely select one, as a token does its balance.
func isMadeOf(walk flow.Walk, amount *flow.Value, params uint64) bool {
	if !walk.Meets(amount) || amount.Origin&flow.FromInput == 0 || amount.Params&params == 0 {
		return false
	}
	parts := amount.Content()
	return len(parts) == 0 || slices.ContainsFunc(parts, func(part *flow.Value) bool { return isMadeOf(walk, part, params) })
}

// isFloor reports whether a comparison only demands that some parameters be large enough.
func (s slicer) isFloor(bound *flow.Value, params uint64) bool {
	for assumption := range s.Trace.Final.Recent {
		if assumption.Cond == bound {
			less, _ := assumption.Order()
			return less.Params&params == 0
		}
	}
	return false
}

// onlyGuardsStock reports whether a comparison is with what all claims draw on or add to, such as a budget, the supply or
// the payer's balance, and with no record of the claimant's, such as a count that is capped.
func (s slicer) onlyGuardsStock(bound *flow.Value, paid payment) (isOfStock bool) {
	isOfClaimant := false
	s.Contract.NewWalk().Loads(bound, func(read *flow.Value) {
		for _, change := range s.Contract.Adjustments(s.Trace) {
			if change.Write.Target.Key != read.Key {
				continue
			}
			isOwn := change.Account != nil && (change.Increase || change.Account.IsCaller() || change.Account.Key == paid.to.Key)
			isOfClaimant = isOfClaimant || isOwn || read.KeyedBy(flow.FromHash)
			isOfStock = true
		}
		s.Contract.Spend(len(s.Contract.Adjustments(s.Trace)))
	})
	return isOfStock && !isOfClaimant
}
