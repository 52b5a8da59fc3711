package doublecredit

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// delegatedPayout matches an order to another contract, such as a treasury, to pay a user one amount.
func (s slicer) delegatedPayout(call *flow.Event) (paid payout, ok bool) {
	if !isOrder(call) || call.How != flow.Method || call.Reverts || call.Replayed {
		return paid, false
	}
	if call.Value != nil || call.Target.Influence&flow.FromCaller != 0 { // a purchase, or no treasury of the protocol's
		return paid, false
	}
	payee := slices.IndexFunc(call.Arguments, func(arg *flow.Value) bool { return arg.Type.IsAddress() && arg.Origin&flow.FromCaller != 0 })
	amount := slices.IndexFunc(call.Arguments, func(arg *flow.Value) bool {
		return arg.Type.Kind == resolve.Integer && arg.Origin&flow.FromState != 0 && arg.Influence&flow.FromCaller != 0
	})
	if payee < 0 || amount < 0 {
		return paid, false
	}
	answers := forwardedPayments.Of(s.Contract, call, forwardedPayment)
	pays := len(answers) == 0 && isNamedAsPayment(call.Method) || slices.Contains(answers, parameterPair{1 << payee, 1 << amount})
	return payout{event: call, to: call.Arguments[payee], amount: call.Arguments[amount]}, pays
}

// isNamedAsPayment guesses from its name whether a method whose source is missing pays.
func isNamedAsPayment(method string) bool {
	verbs := []string{"pay", "send", "transfer", "mint", "give", "claim", "safe"}
	return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(method, verb) })
}

// parameterPair holds a payment's payee and amount, each as the parameters that it comes from.
type parameterPair struct{ payee, amount uint64 }

var forwardedPayments analysis.Summary[parameterPair]

// forwardedPayment matches a function that pays what it is told to, and keeps no record of the payee.
func forwardedPayment(callee *analysis.Contract, trace *flow.Trace) (pair parameterPair) {
	for _, transfer := range callee.Transfers(trace) {
		if (transfer.PaysOut() || transfer.Effect == protocol.Mints) && transfer.To != nil && transfer.Amount != nil {
			pair = parameterPair{transfer.To.Params, transfer.Amount.Params}
		}
	}
	keepsRecord := func(event *flow.Event) bool { return event.Kind == flow.Write && event.Target.Params&pair.payee != 0 }
	if slices.ContainsFunc(trace.Events, keepsRecord) {
		return parameterPair{}
	}
	return pair
}
