package supplied

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// DelegatedPull is a call that takes another account's funds, on the strength of a right that the account gave this contract.
type DelegatedPull struct {
	analysis.Transfer
	// BySignature is set if the right is a signature, which says how much may be taken but not what it is for.
	BySignature bool
}

// pullMethod gives the positions, counted from 1, of the arguments of a method that pulls.
// Without a token it is the contract called, and without a payee it is the method's caller.
type pullMethod struct {
	// of is set for a method whose name other protocols use too.
	of *standard

	token, payer, payee, amount int
	// nonce is set for a method that takes a signature.
	nonce int
}

// standard tells an interface from others that have a method of the same name and shape.
type standard struct {
	// name is part of what the interface is called, which counts only where its source is missing.
	name string
	// methods are others of its own. A declared interface must have one of them.
	methods []string
}

var (
	erc4626 = &standard{"4626", []string{"asset", "convertToAssets", "previewRedeem", "maxWithdraw"}}
	aave    = &standard{"Pool", []string{"getUserAccountData", "getReserveData", "supply", "flashLoan"}}
	morpho  = &standard{"Morpho", []string{"supplyCollateral", "setAuthorization"}}
	comet   = &standard{"Comet", []string{"supplyFrom", "baseToken"}}
)

func (s *standard) describes(target *flow.Value) bool {
	declared := target.Type.Contract
	if declared == nil {
		return strings.Contains(target.Type.Name, s.name)
	}
	return slices.ContainsFunc(s.methods, func(method string) bool { return declared.Member(method) != nil })
}

type overload struct {
	name      string
	arguments int
}

var pullMethods = map[overload]pullMethod{
	{"withdraw", 3}:           {of: erc4626, amount: 1, payee: 2, payer: 3},
	{"redeem", 3}:             {of: erc4626, amount: 1, payee: 2, payer: 3},
	{"borrow", 5}:             {of: aave, token: 1, amount: 2, payer: 5},
	{"withdrawCollateral", 4}: {of: morpho, amount: 2, payer: 3, payee: 4},
	{"withdrawFrom", 4}:       {of: comet, payer: 1, payee: 2, token: 3, amount: 4},
	{"transferAssetFrom", 4}:  {of: comet, payer: 1, payee: 2, token: 3, amount: 4},
	// ERC-3009.
	{"receiveWithAuthorization", 7}: {payer: 1, payee: 2, amount: 3, nonce: 6},
	{"receiveWithAuthorization", 9}: {payer: 1, payee: 2, amount: 3, nonce: 6},
	// Permit2, whose first two arguments are structs.
	{"permitTransferFrom", 4}: {token: 1, nonce: 1, payee: 2, amount: 2, payer: 3},
}

// DelegatedPullOf reads a call of a well-known method, other than transferFrom, that spends an account's funds or credit.
func DelegatedPullOf(call *flow.Event) (DelegatedPull, bool) {
	method, known := pullMethods[overload{call.Method, len(call.Arguments)}]
	if !known || call.Target.IsThis() || method.of != nil && !method.of.describes(call.Target) {
		return DelegatedPull{}, false
	}
	// Only Permit2's arguments are structs, so the fields are theirs: (permitted, nonce) and (to, requestedAmount).
	argument := func(position, field int) *flow.Value {
		if position == 0 {
			return nil
		}
		return fieldOrWhole(call.Arguments[position-1], field)
	}
	pull := analysis.Transfer{
		Event: call, Effect: protocol.Moves, Token: cmp.Or(argument(method.token, 0), call.Target),
		From: argument(method.payer, 0), To: argument(method.payee, 0), Amount: argument(method.amount, 1),
	}
	nonce := argument(method.nonce, 1)
	// A nonce that is a hash of the action makes the signature cover that action.
	signsAction := nonce != nil && nonce.Origin&flow.FromHash != 0
	fits := pull.From.Type.IsAddress() && !pull.Amount.Type.IsAddress()
	return DelegatedPull{pull, nonce != nil}, fits && !signsAction && pull.Pulls()
}

// fieldOrWhole gives what the trace put in a struct's field, by its position, or else v itself.
func fieldOrWhole(v *flow.Value, position int) *flow.Value {
	if fields := v.Type.Fields(); position < len(fields) {
		return cmp.Or(v.Field(fields[position].Name), v)
	}
	return v
}
