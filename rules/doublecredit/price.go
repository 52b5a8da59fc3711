package doublecredit

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a user gives for a payout.
var (
	callerGives = segment.NewFact("user-gives-in-return", "A user gives up ether or tokens, or a balance of theirs goes down.")
	givesAtWill = segment.NewFact("gives-any-amount",
		"The caller is paid by a record of theirs, and all that they give is an amount of their choice that has no bearing on the payout.")
)

func isUser(party *flow.Value) bool { return party != nil && party.Influence&flow.FromCaller != 0 }

// isTaking matches a transfer by which a user gives something up.
func isTaking(transfer analysis.Transfer) bool {
	takes := isUser(transfer.From) || transfer.NFT || transfer.ToContract()
	return transfer.Effect == protocol.Burns || transfer.Effect == protocol.Moves && takes
}

// takesFromUser reports whether a user gives something in the call that makes a payout.
func (s slicer) takesFromUser(paid payout) bool {
	lowersBalance := func(debit analysis.Adjustment) bool {
		sameAmount := debit.Amount.Key == paid.amount.Key || debit.Amount.Params&paid.amount.Params != 0
		return !debit.Increase && isUser(debit.Account) && (sameAmount || debit.Write.Target.Slot == paid.event.Target.Slot)
	}
	return analysis.CallbackOf(s.Trace.Entry) == analysis.TokenCallback || slices.ContainsFunc(s.Contract.Transfers(s.Trace), isTaking) ||
		slices.ContainsFunc(s.Contract.Adjustments(s.Trace), lowersBalance) || s.takesEther() || s.demandsRepayment(paid)
}

// demandsRepayment matches a check that the contract's balance after a payout is no less than before it, as in a flash loan.
func (s slicer) demandsRepayment(paid payout) bool {
	return paid.event.Kind == flow.Call && slices.ContainsFunc(market.Comparisons(s.Contract, s.Trace), func(test market.Comparison) bool {
		after := test.Greater().Bare()
		if test.Event.Kind != flow.Check || !analysis.IsOwnBalance(after) || after.ReadBefore(paid.event) {
			return false
		}
		return s.dependsOn(test.Lesser(), func(before *flow.Value) bool { return before.Key == after.Key && before.ReadBefore(paid.event) })
	})
}

// givesAnyAmount matches a deposit or a transfer that pays the caller's reward on the way, however small its amount is.
func (s slicer) givesAnyAmount(c *claim) bool {
	isOwnRecord := c.record.Op == flow.Load && slices.ContainsFunc(c.record.Args, (*flow.Value).IsCaller)
	if !isOwnRecord || !c.to.IsCaller() || !c.facts.Has(amountFromRecord) || c.term.Origin&flow.FromCaller != 0 || c.justCameIn {
		return false
	}
	if analysis.CallbackOf(s.Trace.Entry) == analysis.TokenCallback || s.demandsRepayment(c.payout) {
		return false
	}
	isFree := func(amount *flow.Value) bool {
		return amount != nil && market.IsCallersAmount(amount.Bare()) && amount.Params&c.term.Params == 0
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		if isTaking(transfer) && (transfer.NFT || !isFree(transfer.Amount)) {
			return false
		}
	}
	for _, debit := range s.Contract.Adjustments(s.Trace) {
		if !debit.Increase && isUser(debit.Account) && !isFree(debit.Amount) {
			return false
		}
	}
	return !s.demandsPrice(c.record)
}

// demandsPrice matches a check that what the caller gives equals or reaches an amount which is worked out from their record.
func (s slicer) demandsPrice(record *flow.Value) bool {
	isPrice := func(given, price *flow.Value) bool {
		return given.Origin&(flow.FromInput|flow.FromMsgValue) != 0 && price.Reads&record.Slot.ReadSet() != 0
	}
	for given, price := range s.Trace.Final.Equalities {
		if isPrice(given, price) {
			return true
		}
	}
	return slices.ContainsFunc(market.Comparisons(s.Contract, s.Trace), func(test market.Comparison) bool {
		return test.Event.Kind == flow.Check && isPrice(test.Greater(), test.Lesser())
	})
}
