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
	token, payer, payee, amount int
	// nonce is set for a method that takes a signature.
	nonce int
}

type overload struct {
	name      string
	arguments int
}

var pullMethods = map[overload]pullMethod{
	// ERC-4626.
	{"withdraw", 3}: {amount: 1, payee: 2, payer: 3},
	{"redeem", 3}:   {amount: 1, payee: 2, payer: 3},
	// ERC-3009.
	{"receiveWithAuthorization", 7}: {payer: 1, payee: 2, amount: 3, nonce: 6},
	{"receiveWithAuthorization", 9}: {payer: 1, payee: 2, amount: 3, nonce: 6},
	// Permit2, whose first two arguments are structs.
	{"permitTransferFrom", 4}: {token: 1, nonce: 1, payee: 2, amount: 2, payer: 3},
	// Aave and Morpho.
	{"borrow", 5}:             {token: 1, amount: 2, payer: 5},
	{"withdrawCollateral", 4}: {amount: 2, payer: 3, payee: 4},
	// Compound V3.
	{"withdrawFrom", 4}:      {payer: 1, payee: 2, token: 3, amount: 4},
	{"transferAssetFrom", 4}: {payer: 1, payee: 2, token: 3, amount: 4},
}

// DelegatedPullOf reads a call of a well-known method, other than transferFrom, that spends an account's funds or credit.
func DelegatedPullOf(call *flow.Event) (DelegatedPull, bool) {
	method, known := pullMethods[overload{call.Method, len(call.Arguments)}]
	if !known || call.Target.IsThis() || !declaresPayer(call, method.payer) {
		return DelegatedPull{}, false
	}
	argument := func(position int, field string) *flow.Value {
		if position == 0 {
			return nil
		}
		whole := call.Arguments[position-1]
		return cmp.Or(whole.Field(field), whole)
	}
	pull := analysis.Transfer{
		Event: call, Effect: protocol.Moves, Token: cmp.Or(argument(method.token, "permitted"), call.Target),
		From: argument(method.payer, ""), To: argument(method.payee, "to"), Amount: argument(method.amount, "requestedAmount"),
	}
	nonce := argument(method.nonce, "nonce")
	// A nonce that is a hash of the action makes the signature cover that action.
	signsAction := nonce != nil && nonce.Origin&flow.FromHash != 0
	fits := pull.From.Type.IsAddress() && !pull.Amount.Type.IsAddress() && (nonce != nil || isAccountOrNil(pull.To) && isAccountOrNil(pull.Token))
	return DelegatedPull{pull, nonce != nil}, fits && !signsAction && pull.Pulls()
}

// payerNames are parts of what interfaces call the account that pays.
var payerNames = []string{"owner", "from", "behalf", "controller", "src", "holder"}

// declaresPayer is false if the method's declaration names a parameter as something else, such as the receiver or referrer
// of another protocol's `redeem`. The types alone cannot tell them apart.
func declaresPayer(call *flow.Event, position int) bool {
	if call.Callee == nil || len(call.Callee.Decl.Params) < position {
		return true
	}
	name := strings.ToLower(call.Callee.Decl.Params[position-1].Name)
	return name == "" || slices.ContainsFunc(payerNames, func(part string) bool { return strings.Contains(name, part) })
}

func isAccountOrNil(v *flow.Value) bool { return v == nil || MayBeAddress(v) }
