package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
)

// terms splits a sum, since a principal may be spent while the reward that is paid with it is not.
func terms(amount *flow.Value, depth int) []*flow.Value {
	switch sum := gross(amount); {
	case depth == 0:
	case sum.Op == flow.Add && sum.Args[0].Bare().Op != flow.Varying:
		return append(terms(sum.Args[0], depth-1), terms(sum.Args[1], depth-1)...)
	case addsAtTimes(sum): // what is added cannot be judged apart from its condition
		return append(terms(sum.Args[2], depth-1), amount)
	}
	return []*flow.Value{amount}
}

// addsAtTimes matches what `if (bonus > 0) total += bonus` leaves in total.
func addsAtTimes(v *flow.Value) bool {
	return v.Op == flow.Choice && v.Args[1].Bare().Op == flow.Add && sameKey(v.Args[1].Bare().Args[0], v.Args[2])
}

// gross gives an amount as it was before it was capped by the contract's balance, or a fee was taken from it.
func gross(amount *flow.Value) *flow.Value {
	v := amount.Bare()
	switch {
	case market.IsLesserOrGreater(v) && analysis.IsOwnBalance(v.Args[1]):
		return gross(v.Args[2])
	case market.IsLesserOrGreater(v) && analysis.IsOwnBalance(v.Args[2]):
		return gross(v.Args[1])
	case v.Op == flow.Sub && sameKey(wholeOf(v.Args[1]), v.Args[0]):
		return gross(v.Args[0])
	case v.Op == flow.Div && v.Args[1].Constant() && v.Args[0].Bare().Op == flow.Mul && v.Args[0].Bare().Args[1].Constant():
		return gross(wholeOf(v))
	}
	return v
}

// wholeOf gives the amount in `amount * rate / scale`, where the scale is a number, or else the share itself.
func wholeOf(share *flow.Value) *flow.Value {
	if share = share.Bare(); share.Op != flow.Div || !share.Args[1].Constant() {
		return share
	}
	if product := share.Args[0].Bare(); product.Op == flow.Mul {
		return product.Args[0]
	}
	return share.Args[0]
}

// withoutOtherTerms leaves out of the tested reads those that are tested only as parts of the whole sum, as in `require(total > 0)`.
// Spending one term does not stop a payout of another.
func (s slicer) withoutOtherTerms(tested []*flow.Value, paid payout) []*flow.Value {
	sum := gross(paid.amount)
	walk := s.Contract.NewWalk()
	for _, given := range [...]*flow.Assumption{paid.event.Given, s.Trace.Final} {
		for assumption := range given.Recent {
			walk.From(assumption.Cond, func(v *flow.Value) bool { return !sameKey(v, sum) })
		}
	}
	var onlyInSum []*flow.Value
	for _, term := range sum.Args {
		walk.Loads(term, func(read *flow.Value) { onlyInSum = append(onlyInSum, read) })
	}
	s.Contract.Spend(len(tested) * len(onlyInSum) / 16)
	return slices.DeleteFunc(slices.Clone(tested), func(read *flow.Value) bool { return slices.Contains(onlyInSum, read) })
}
