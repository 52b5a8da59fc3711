package supplied

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// How the interface of a contract that holds users' allowances spells `transferFrom(token, from, to, amount)`.
var (
	proxyVerbs  = []string{"transfer", "safeTransfer", "claim", "pull", "spend", "deposit", "move"}
	proxyParams = [...][]string{
		{"token", "tokenaddress", "asset", "erc20"},
		{"from", "owner", "who", "payer", "sender", "src", "holder", "user"},
		{"to", "dest", "destination", "dst", "recipient", "receiver"},
	}
)

// ProxiedPull reads a call that has a fixed contract spend an allowance, going by its declaration.
// Routers keep their users' allowances in such a proxy, whose source is often not at hand.
func ProxiedPull(call *flow.Event) (analysis.Transfer, bool) {
	args := call.Arguments
	isDeclared := call.Callee != nil && len(call.Callee.Decl.Params) == len(args)
	if call.Kind != flow.Call || !isDeclared || len(args) <= len(proxyParams) || call.Known != protocol.Unknown || !UsesRole(call) {
		return analysis.Transfer{}, false
	}
	matches := slices.ContainsFunc(proxyVerbs, func(verb string) bool { return strings.HasPrefix(call.Method, verb) })
	for i, names := range proxyParams {
		matches = matches && slices.Contains(names, strings.ToLower(strings.Trim(call.Callee.Decl.Params[i].Name, "_")))
	}
	return analysis.Transfer{Event: call, Effect: protocol.Moves, Token: args[0], From: args[1], To: args[2], Amount: args[3]}, matches
}
