package pricemanipulation

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// write describes the storing of a priced value.
func (s *slicer) write(write *flow.Event) use {
	found := use{word: wordStores, event: write, value: write.Value}
	if at := slices.IndexFunc(write.Target.Args, func(key *flow.Value) bool { return key.Type.IsAddress() }); at >= 0 {
		found.word, found.party = wordCredits, write.Target.Args[at]
	} else if len(write.Target.Args) > 0 {
		found.word = wordCredits
	}
	if adjustment, ok := s.tokenMove(write); ok {
		found.word, found.facts = wordCharges, segment.FactsOf(movesValue)
		if adjustment.Increase {
			found.word = wordMints
		}
		return found
	}
	for _, slot := range s.pricedSlots(write) {
		later := s.Contract.UsageOf(slot).Changers
		found.facts.AddIf(s.setsPayment(slot, mostCopies), movesValue)
		found.facts.AddIf(later&flow.Divided != 0 && later&(flow.Stored|flow.Passed) != 0, laterScales)
		found.facts.AddIf(later&flow.Compared != 0, laterTested)
		found.facts.AddIf(s.isPublished(slot), published)
	}
	return found
}

// pricedSlots gives the slot that is written, or those of its fields that get a priced value.
func (s *slicer) pricedSlots(write *flow.Event) (slots []*flow.Slot) {
	for _, field := range write.Value.Type.Fields() {
		if v := write.Value.Field(field.Name); v != nil && s.priced(v) {
			slots = append(slots, write.Target.Slot.Field(field.Name))
		}
	}
	if len(slots) == 0 {
		return []*flow.Slot{write.Target.Slot}
	}
	return slots
}

// mostCopies is through how many further slots a stored value is followed.
const mostCopies = 2

type paymentQuestion struct {
	slot   *flow.Slot
	copies int
}

var paymentSlots analysis.Cache[paymentQuestion, bool]

// setsPayment reports whether what a slot holds goes into an amount that is paid or minted, at once or by way of other slots.
func (s *slicer) setsPayment(slot *flow.Slot, copies int) bool {
	return paymentSlots.Get(s.Contract, paymentQuestion{slot, copies}, func() bool {
		later := s.Contract.UsageOf(slot).Changers
		if later&flow.Paid != 0 || later&flow.Stored == 0 || copies == 0 {
			return later&flow.Paid != 0
		}
		var last *flow.Trace
		for read := range s.Contract.Reads(slot) {
			if read.Trace == last || read.Value.Uses&flow.Stored == 0 {
				continue
			}
			last = read.Trace
			if s.copiesToPayment(read.Trace, slot, copies) {
				return true
			}
		}
		return false
	})
}

// copiesToPayment reports whether a trace pays out of a slot, credits tokens by it, or adds it to a slot that sets a payment.
func (s *slicer) copiesToPayment(trace *flow.Trace, slot *flow.Slot, copies int) bool {
	isRead := func(v *flow.Value) bool { return v.Op == flow.Load && v.Slot.Overlaps(slot) }
	return slices.ContainsFunc(s.Contract.Adjustments(trace), func(adjustment analysis.Adjustment) bool {
		target := adjustment.Write.Target.Slot
		if target.Overlaps(slot) {
			return !adjustment.Increase && adjustment.Amount.Uses&flow.Paid != 0
		}
		if !adjustment.Increase || !market.MadeOf(s.Contract, adjustment.Amount, isRead) {
			return false
		}
		_, credits := s.tokenMove(adjustment.Write)
		return credits || s.setsPayment(target, copies-1)
	})
}

// tokenMove matches a change to an account's balance of the contract's own token.
func (s *slicer) tokenMove(write *flow.Event) (analysis.Adjustment, bool) {
	adjustment, adjusts := analysis.AdjustmentOf(write)
	return adjustment, adjusts && adjustment.Account != nil && s.isTokenBalance(write.Target.Slot)
}

// isTokenBalance reports whether a slot is what the contract's own balanceOf answers with.
func (s *slicer) isTokenBalance(slot *flow.Slot) bool {
	if name := slot.Variable().Name; name == "balanceOf" || name == "balances" || name == "_balances" {
		return true
	}
	for read := range s.Contract.Reads(slot) {
		if read.Trace.Entry.Decl.Name == "balanceOf" {
			return true
		}
	}
	return false
}
