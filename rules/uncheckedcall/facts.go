package uncheckedcall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about a call whose failure goes unnoticed.
var (
	takesIn         = segment.NewFact("pulls-in", "The call takes tokens from another account.")
	paysUser        = segment.NewFact("pays-a-user", "The payee is the caller, or comes from an argument or a user's record.")
	paysListed      = segment.NewFact("pays-a-listed-account", "The payee comes from a record that only an admin writes.")
	paysFixed       = segment.NewFact("pays-a-fixed-account", "The payee is one account for the whole deployment.")
	isRefund        = segment.NewFact("amount-is-change", "The amount is what is left of msg.value.")
	isSweep         = segment.NewFact("amount-is-own-balance", "The amount comes from the contract's own balance.")
	isDelegated     = segment.NewFact("is-delegatecall", "The call is a delegatecall.")
	validatesUserOp = segment.NewFact("validates-user-operation", "The entry point is an ERC-4337 account's validateUserOp.")
	isLeftOver      = segment.NewFact("amount-is-left-over", "The amount is what remains of the tokens that were just pulled in.")
	paysForGas      = segment.NewFact("amount-goes-by-gas", "The amount goes by the cost of gas, as a relayer's fee or refund does.")
	isCut           = segment.NewFact("amount-is-a-cut", "A third party gets part of an amount that the trace also moves, as with a fee.")
)

// runsWhenever reports whether event lies in no branch that call is outside of.
func runsWhenever(event, call *flow.Event) bool {
	for region := call.Region; region != nil; region = region.Parent {
		if region == event.Region {
			return true
		}
	}
	return analysis.Always(event, call.Given)
}

func (s *slicer) paymentFacts(move analysis.Transfer) (facts segment.Facts) {
	amount := s.Ingredients(move.Amount)
	facts.AddIf(amount.Has(analysis.IsOwnBalance), isSweep)
	facts.AddIf(s.isSidePayment(move, amount), isCut)
	if move.Pulls() {
		facts.Add(takesIn)
		return facts
	}
	if move.To == nil {
		return facts
	}
	payee := s.Find(move.Event, move.To)
	fixed := payee.Source < supplied.Entry
	facts.AddIf(fixed, paysFixed)
	isListed := !fixed && s.Contract.ControlOf(move.To) == analysis.ByAdmin
	facts.AddIf(isListed, paysListed)
	facts.AddIf(!fixed && !isListed, paysUser)
	facts.AddIf(!fixed && s.isChange(move, amount), isRefund)
	facts.AddIf(move.To.IsCaller(), segment.IsCaller)
	facts.AddIf(s.isLeftOver(move, amount), isLeftOver)
	facts.AddIf(s.goesByGas(move.Amount), paysForGas)
	return facts
}

// isLeftOver matches a payout of what remains of the tokens that the trace has just pulled in.
func (s *slicer) isLeftOver(move analysis.Transfer, amount supplied.Ingredients) bool {
	if move.Token == nil || move.Amount == nil {
		return false
	}
	return slices.ContainsFunc(s.TransfersBeside(move.Event), func(pull analysis.Transfer) bool {
		if !bringsIn(pull, move) {
			return false
		}
		isRest := supplied.Same(pull.From, move.To) && s.Ingredients(pull.Amount).Meet(amount) && !supplied.Same(pull.Amount, move.Amount)
		return isRest || analysis.IsOwnBalance(supplied.Plain(move.Amount))
	})
}

// bringsIn reports whether pull puts in the contract the asset that a later payout sends.
func bringsIn(pull, payout analysis.Transfer) bool {
	return pull.Pulls() && pull.ToContract() && sameAsset(pull, payout) && pull.Event.Precedes(payout.Event)
}

// goesByGas reports whether an amount is worked out from the price of gas, or from the gas that is left.
func (s *slicer) goesByGas(amount *flow.Value) (found bool) {
	s.Contract.NewWalk().From(amount, func(v *flow.Value) bool {
		found = found || v.Op == flow.BlockEntropy && slices.Contains([]string{"gas", "gasprice", "basefee"}, v.Name)
		return v.Origin&flow.FromEntropy != 0
	})
	return found
}

// isSidePayment matches a fee or a commission: a payment to a third party beside the caller's own, or a fraction of what else moves.
func (s *slicer) isSidePayment(move analysis.Transfer, amount supplied.Ingredients) bool {
	if move.Amount == nil || move.To == nil || move.To.IsCaller() || move.ToContract() {
		return false
	}
	isFraction := move.Amount.Bare().Op == flow.Div
	isMainPayment := func(other analysis.Transfer) bool {
		if other.Effect != protocol.Moves || other.Amount == nil || other.To == nil || !sameAsset(other, move) {
			return false
		}
		isWhole := isFraction && other.Amount.Bare().Op != flow.Div
		isTakenOff := move.Amount.Bare().Op == flow.Sub && supplied.Same(move.Amount.Bare().Args[1], other.Amount)
		return (isWhole || other.To.IsCaller() && !isTakenOff) && s.Ingredients(other.Amount).Meet(amount)
	}
	return isFraction && (amount.HasOp(flow.MsgValue) || s.isTakenOffItsBase(move.Amount)) || slices.ContainsFunc(s.TransfersBeside(move.Event), isMainPayment)
}

// isTakenOffItsBase matches the fee in `fee = sum * rate / 10000; rest = sum - fee`.
func (s *slicer) isTakenOffItsBase(fraction *flow.Value) bool {
	product := fraction.Bare().Args[0].Bare()
	return slices.ContainsFunc(s.ValuesOf(flow.Sub), func(rest *flow.Value) bool {
		isBase := func(v *flow.Value) bool { return supplied.Same(v, rest.Args[0]) }
		hasBase := isBase(product) || product.Op == flow.Mul && slices.ContainsFunc(product.Args, isBase)
		// What is left of a stored balance after a payment is stored back, and is no share of anyone's.
		return hasBase && supplied.Same(rest.Args[1], fraction) && rest.Args[0].Bare().Op != flow.Load
	})
}

// isChange matches ether that is left of what the caller has just paid.
func (s *slicer) isChange(move analysis.Transfer, amount supplied.Ingredients) bool {
	if move.Token != nil || move.Amount.Bare().Op == flow.MsgValue {
		return false
	}
	isRest := move.Amount.Bare().Op == flow.Sub && move.Amount.Origin&flow.FromInput != 0 || analysis.IsOwnBalance(move.Amount)
	return amount.HasOp(flow.MsgValue) || isRest && move.To.IsCaller() && s.Trace.Entry.Payable()
}

// limitsGas matches a call that sets its own gas. That of `send` and `transfer` is the compiler's choice.
func limitsGas(call *flow.Event) bool { return call.Gas != nil && call.How != flow.Stipend }

func sameAsset(a, b analysis.Transfer) bool {
	return a.Token == nil && b.Token == nil || supplied.Same(a.Token, b.Token)
}
