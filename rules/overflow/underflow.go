package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var accountSetsNoLimit = segment.NewFact("account-sets-no-limit",
	"An argument, or what a payment buys, is taken from one account's record, and what limits it is nothing that the account holds, such as a total.")

// underflowFacts says whether the caller can take an unsigned difference below zero.
func (s *slicer) underflowFacts(op operation, e *estimator) (facts segment.Facts) {
	from, amount := op.Args[0], op.Args[1]
	e.payoutsCount = false
	// What limits an amount elsewhere does not keep it within an allowance.
	spendsAllowance := isAllowance(s.Contract, from) && isInput(amount.Bare())
	isFree := spendsAllowance || e.of(amount).chosen == thisCaller
	if isFree && !takesOwnPart(op.Value) || !e.inputsAreReal && s.canBeUndercut(op) {
		return segment.FactsOf(callerCanForce)
	}
	facts.AddIf(!isFree && amount.Origin&flow.FromInput != 0, amountIsLimited)
	facts.AddIf(!isFree && e.doubted, inputMayBeRefused)
	facts.AddIf(!e.inputsAreReal && s.ignoresAccount(op), accountSetsNoLimit)
	return facts
}

// takesOwnPart matches a difference such as `total - fee`, whose sides are both worked out from the same arguments and grow together.
func takesOwnPart(difference *flow.Value) bool {
	whole, part := uncast(difference.Args[0]), uncast(difference.Args[1])
	return whole.Origin&flow.FromInput != 0 && !isInput(part) && part.Params != 0 && part.Params&^whole.Params == 0
}

// canBeUndercut matches `amount - fee` and `msg.value - price`, where nothing holds the caller's number up.
// A result that is really paid or collected is left out, since nobody has that much.
func (s *slicer) canBeUndercut(op operation) bool {
	given, taken := uncast(op.Args[0]), op.Args[1]
	isIndependent := isInput(given) && taken.Params&given.Params == 0 || given.Op == flow.MsgValue && taken.Influence&flow.FromMsgValue == 0
	if !isIndependent || taken.Is(1) || s.amounts.paidOut.holds(op.Value) || s.amounts.collected.holds(op.Value) {
		return false
	}
	isMinimum := func(known order) bool {
		return !known.low.Is(0) && (known.high.Params&given.Params != 0 || known.high.Origin&given.Origin&flow.FromMsgValue != 0)
	}
	goesToUnreadCode := s.amounts.mayBeRefused(given, doubts{unread: op.doubts.unread})
	return len(op.known.cases) == 0 && !slices.ContainsFunc(op.known.orders, isMinimum) && !goesToUnreadCode
}

// ignoresAccount matches `staked[user] -= amount` where no check, debit, payment or other contract holds the amount against that user.
func (s *slicer) ignoresAccount(op operation) bool {
	record, amount := op.Args[0].Bare(), uncast(op.Args[1])
	isGiven := isInput(amount) || amount.Origin&flow.FromMsgValue != 0
	if record.Op != flow.Load || !record.KeyedByAccount() || !isGiven || s.shapes.compared.has(record.Key) {
		return false
	}
	isAccountsOwn := func(known order) bool {
		namesAccount := known.high.Influence&flow.FromSender != 0 || known.high.Params&record.Params != 0
		return namesAccount && known.low.Origin&amount.Origin&flow.FromCaller != 0
	}
	return !s.amounts.charged.holds(amount) && !slices.ContainsFunc(op.known.orders, isAccountsOwn) &&
		!s.amounts.unreadOfTrace().withAccount.holds(amount) && !s.isDebitedByCallee(amount)
}

// isDebitedByCallee reports whether another contract debits an amount.
func (s *slicer) isDebitedByCallee(amount *flow.Value) bool {
	return slices.ContainsFunc(s.outletsOfTrace().paidIn, func(paid outlet) bool {
		return paid.event.Kind == flow.Call && paid.amount.Params&amount.Params != 0
	})
}
