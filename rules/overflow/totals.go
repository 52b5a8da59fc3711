package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// coversPart reports whether a subtraction takes from a total what one of its parts gives up: either the part itself,
// or an amount that is safely debited from it.
func (s *slicer) coversPart(subtraction *flow.Value) bool {
	total, amount := subtraction.Args[0].Bare(), subtraction.Args[1].Bare()
	if total.Op != flow.Load {
		return false
	}
	isPart := func(part *flow.Value) bool {
		return part.Op == flow.Load && len(part.Args) >= len(total.Args) && sumsUp(s.Contract, total.Slot, part.Slot)
	}
	return isPart(amount) || slices.ContainsFunc(s.amounts.debits[amount.Key], func(debit *flow.Value) bool {
		return s.amounts.safe(debit) && isPart(debit.Args[0].Bare())
	})
}

type totalAndPart struct{ total, part *flow.Slot }

var totals analysis.Cache[totalAndPart, bool]

// sumsUp reports whether every function that raises part also raises total by as much, or only moves the amount between parts.
func sumsUp(contract *analysis.Contract, total, part *flow.Slot) bool {
	return total != part && totals.Get(contract, totalAndPart{total, part}, func() (paired bool) {
		for write := range contract.Writes(part) {
			raised := write.Event.Value
			adjustment, adjusts := analysis.AdjustmentOf(write.Event)
			switch {
			case write.Value.Slot != part:
				raised = raised.Field(part.Name)
			case adjusts && adjustment.Increase:
				raised = adjustment.Amount
			case adjusts:
				continue
			}
			if raised == nil || raised.Is(0) {
				continue
			}
			others := contract.Adjustments(write.Trace)
			contract.Spend(len(others))
			changes := func(slot *flow.Slot, increase bool) bool {
				return slices.ContainsFunc(others, func(other analysis.Adjustment) bool {
					return other.Write.Target.Slot == slot && other.Increase == increase && other.Amount.Key == raised.Key
				})
			}
			if changes(total, true) {
				paired = true
			} else if !changes(part, false) {
				return false
			}
		}
		return paired
	})
}
