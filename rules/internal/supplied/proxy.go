package supplied

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// proxyVerbs start the names under which a contract that holds users' allowances offers `transferFrom(token, from, to, amount)`.
var proxyVerbs = []string{"transfer", "safeTransfer", "claimToken", "pull", "spend"}

// ProxiedPull reads a call that has a fixed contract spend an allowance, going by its name and the types of its arguments.
// Routers keep their users' allowances in such a proxy, whose source is often not at hand.
func ProxiedPull(call *flow.Event) (analysis.Transfer, bool) {
	if call.Kind != flow.Call || len(call.Arguments) != 4 || call.Known != protocol.Unknown || !UsesRole(call) {
		return analysis.Transfer{}, false
	}
	token, from, to, amount := call.Arguments[0], call.Arguments[1], call.Arguments[2], call.Arguments[3]
	hasVerb := slices.ContainsFunc(proxyVerbs, func(verb string) bool { return strings.HasPrefix(call.Method, verb) })
	hasTypes := MayBeAddress(token) && from.Type.IsAddress() && to.Type.IsAddress() && !amount.Type.IsAddress() && !amount.Type.Reference()
	isTokensHook := token.IsThis() || token.IsCaller() // a token that reports its own transfer, or who asked for it
	pull := analysis.Transfer{Event: call, Effect: protocol.Moves, Token: token, From: from, To: to, Amount: amount}
	return pull, hasVerb && hasTypes && !isTokensHook
}
