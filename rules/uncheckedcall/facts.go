package uncheckedcall

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about a call whose failure goes unnoticed.
var (
	oneOfManyTokens = segment.NewFact("one-of-many-tokens", "Users or a list supply the token.")
	singleToken     = segment.NewFact("one-token-for-all", "The token is the same in every call, unless an admin changes it.")
	takesIn         = segment.NewFact("pulls-in", "The call takes tokens from another account.")
	paysUser        = segment.NewFact("pays-a-user", "The payee is the caller, or comes from an argument or a user's record.")
	paysListed      = segment.NewFact("pays-a-listed-account", "The payee comes from a record that only an admin writes.")
	paysFixed       = segment.NewFact("pays-a-fixed-account", "The payee is one account for the whole deployment.")
	isRefund        = segment.NewFact("amount-is-change", "The amount is what is left of msg.value.")
	isSweep         = segment.NewFact("amount-is-own-balance", "The amount comes from the contract's own balance.")
	isDelegated     = segment.NewFact("is-delegatecall", "The call is a delegatecall.")
	validatesUserOp = segment.NewFact("validates-user-operation", "The entry point is an ERC-4337 account's validateUserOp.")
	ownToken        = segment.NewFact("token-code-is-known",
		"The token is one of the project's own contracts or a trading pool's share, or is called in ways that ERC-20 does not have.")
	tokenReported = segment.NewFact("token-is-reported", "Another contract says which token it is.")
	isCut         = segment.NewFact("amount-is-a-cut", "A third party gets part of an amount that the trace also moves, as with a fee.")
)

func (s *slicer) tokenFacts(call *flow.Event) (facts segment.Facts) {
	token := s.Find(call, call.Target)
	isOneOfMany := token.Source == supplied.Entry || token.Source >= supplied.Caller && token.Limits&supplied.Matched == 0
	isPool := isPoolShare(token.Value) || isPoolShare(call.Target)
	isKnown := token.Source == supplied.Derived || isPool || len(s.Contract.Callees(call)) > 0 || s.isBespoke(call)
	facts.AddIf(isOneOfMany && !isKnown, oneOfManyTokens)
	facts.AddIf(!isOneOfMany && token.Source != supplied.Unknown, singleToken)
	facts.AddIf(isKnown, ownToken)
	facts.AddIf(token.Free(), supplied.FreelyNamed)
	facts.AddIf(token.Source == supplied.Unknown, segment.ByUnknown)
	facts.AddIf(supplied.Whole(token.Value).Op == flow.Result, tokenReported)
	return facts
}

func isPoolShare(token *flow.Value) bool {
	if whole := supplied.Whole(token); whole.Op == flow.Result && whole.Event.Known.Answer == protocol.PoolAddress {
		return true
	}
	declared := token.Type.Contract
	return declared != nil && declared.Member("token0") != nil || strings.HasSuffix(token.Type.Name, "Pair")
}

// standardMethods are those of ERC-20 and of its permit extension.
var standardMethods = []string{
	"transfer", "transferFrom", "approve", "increaseAllowance", "decreaseAllowance", "permit",
	"balanceOf", "allowance", "totalSupply", "name", "symbol", "decimals",
}

// isBespoke reports whether the token must have a method of its own for the call to be made at all, such as a vault's deposit.
func (s *slicer) isBespoke(call *flow.Event) bool {
	for other := range s.Beside(call) {
		isOwnMethod := other.Kind == flow.Call && other.How == flow.Method && !slices.Contains(standardMethods, other.Method)
		if isOwnMethod && other.Target.Key == call.Target.Key && runsWhenever(other, call) {
			return true
		}
	}
	return false
}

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
	return facts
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
		return (isWhole || other.To.IsCaller()) && s.Ingredients(other.Amount).Meet(amount)
	}
	return isFraction && amount.HasOp(flow.MsgValue) || slices.ContainsFunc(s.TransfersBeside(move.Event), isMainPayment)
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
