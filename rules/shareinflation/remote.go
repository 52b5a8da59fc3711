package shareinflation

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// issuesAtRemotePrice lists the mints at a price that another contract of the project works out as balances over the supply
// of the same token, as the oracle of a staking token does.
func issuesAtRemotePrice(c *analysis.Contract, trace *flow.Trace, candidates []issue) (found []issue) {
	for _, candidate := range candidates {
		if candidate.token == nil {
			continue
		}
		candidate.division = divisionOfPayment(c, candidate.shares, flow.Result)
		if candidate.division == nil || !creditsUser(c, trace, candidate) {
			continue
		}
		price := candidate.division.Args[1].Bare()
		if slices.Contains(pricedTokens.Of(c, price.Event, tokenOfSharePrice), nameOfToken(candidate.token)) {
			candidate.assets, candidate.remotePrice = []*flow.Value{price}, true
			found = append(found, candidate)
		}
	}
	return found
}

var pricedTokens analysis.Summary[string]

// tokenOfSharePrice names the token over whose supply a view divides balances, or gives "" if it does not.
// A price with no other case for an empty supply is that of a token which is first minted in some other way.
func tokenOfSharePrice(c *analysis.Contract, trace *flow.Trace) string {
	isSupply := func(v *flow.Value) bool { return v.Op == flow.Result && v.Event.Known.Answer == protocol.Supply }
	isHeld := func(v *flow.Value) bool {
		return v.IsBalance() || v.Op == flow.Result && slices.Contains(answersWithBalance.Of(c, v.Event, returnsBalance), true)
	}
	handlesEmpty := slices.ContainsFunc(trace.Values, func(v *flow.Value) bool { return comparesWithZero(v, isSupply) })
	for _, v := range trace.Values {
		if handlesEmpty && v.Op == flow.Div && isSupply(v.Args[1].Bare()) && market.MadeOf(c, v.Args[0], isHeld) {
			return strings.Clone(nameOfToken(v.Args[1].Bare().Event.Target))
		}
	}
	return ""
}

// nameOfToken tells a token in one contract from those in another by the name of its variable, or else of its type.
func nameOfToken(token *flow.Value) string {
	if slot := token.Bare().Slot; slot != nil {
		return "variable " + strings.ToLower(strings.Trim(slot.Name, "_"))
	}
	return "type " + token.Type.Name
}
