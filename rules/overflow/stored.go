package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// mostWriters limits how many of a slot's writes are read.
const mostWriters = 24

// slotEstimate is a slot's magnitude, with whether work on it has begun: what is stored may be made from the slot itself.
type slotEstimate struct {
	magnitude
	begun bool
}

var slotEstimates analysis.Cache[*flow.Slot, *slotEstimate]

// storedMagnitude estimates the largest number that deployment or any exposed function puts in a slot.
func storedMagnitude(contract *analysis.Contract, slot *flow.Slot) magnitude {
	estimate := slotEstimates.Get(contract, slot, func() *slotEstimate { return &slotEstimate{magnitude: magnitude{bits: amountBits}} })
	if estimate.begun {
		return estimate.magnitude
	}
	estimate.begun = true
	var size magnitude
	for _, initial := range contract.InitialValues(slot) {
		if initial.Constant() {
			size = larger(size, magnitude{bits: initial.Bits})
		} else {
			size = larger(size, magnitude{bits: min(initial.Bits, settingBits)})
		}
	}
	writes := slices.Collect(contract.Writes(slot))
	for _, write := range writes[:min(len(writes), mostWriters)] {
		size = larger(size, writtenMagnitude(contract, write, slot))
	}
	if size.bits > 0 { // otherwise an heir or another facet fills it
		estimate.magnitude = size
	}
	return estimate.magnitude
}

func writtenMagnitude(contract *analysis.Contract, write analysis.Access, slot *flow.Slot) magnitude {
	written := write.Event.Value
	adjustment, adjusts := analysis.AdjustmentOf(write.Event)
	switch {
	case write.Value.Slot == slot.Parent:
		written = written.Field(slot.Name)
	case write.Value.Slot != slot:
		written = nil
	case adjusts && !adjustment.Increase:
		return magnitude{}
	case adjusts:
		written = adjustment.Amount
	}
	if written == nil {
		return magnitude{bits: amountBits}
	}
	size := estimateAt(contract, write, written)
	if adjusts {
		size.bits = max(size.bits, countBits)
	}
	switch {
	case size.chosen == nobody, adjusts: // a sum that anyone can fill up is a flaw where it is filled
		return size.heldTo(amountBits)
	case contract.AuthorityAt(write.Trace, write.Event.Given).Privileged(), contract.RunsOnce(write.Trace),
		write.Trace.MissingGuardBefore(write.Event.Index):
		return size.heldTo(settingBits)
	}
	return magnitude{size.bits, earlierUser}
}

// estimateAt estimates v where a write is made. It reads the checks around the write only if v holds a number that a user picks.
func estimateAt(contract *analysis.Contract, write analysis.Access, v *flow.Value) magnitude {
	var known bounds
	if v.Origin&flow.FromInput == 0 {
		unaided := newEstimator(contract, write.Trace, write.Event, &known)
		if size := unaided.of(v); unaided.amounts == nil {
			return size
		}
	}
	contract.Spend(segment.LookAhead)
	known.learnAround(write.Trace, write.Event, 0)
	return newEstimator(contract, write.Trace, write.Event, &known).of(v)
}

func isBetweenAccounts(v *flow.Value) bool {
	return v.Op == flow.Load && len(v.Args) == 2 && v.Args[0].Type.IsAddress() && v.Args[1].Type.IsAddress()
}

var allowances analysis.Cache[*flow.Slot, bool]

// isAllowance matches a number between two accounts that a caller can set outright, and that therefore limits nothing.
func isAllowance(contract *analysis.Contract, v *flow.Value) bool {
	v = v.Bare()
	return isBetweenAccounts(v) && allowances.Get(contract, v.Slot, func() bool {
		for write := range contract.Writes(v.Slot) {
			if isInput(write.Event.Value.Bare()) {
				return true
			}
		}
		return false
	})
}
