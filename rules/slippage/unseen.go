package slippage

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

var times = market.TermsOf("deadline expiry expiration time timestamp")

// handsNumberToMissingCode reports whether code that is not known runs after a trade, and is given a number of the caller's
// that has no part in the trade. That may well be the limit.
func (b bounder) handsNumberToMissingCode(trade *flow.Event) bool {
	var traded uint64
	for _, argument := range trade.Arguments {
		traded |= argument.Params
	}
	mayBeLimit := func(v *flow.Value) bool {
		isNumber := isArgument(v) && v.Type.Kind == resolve.Integer && !times.In(v.Name)
		return isNumber && v.Params&traded == 0 && market.IsCallersLimit(v)
	}
	takesLimit := func(later *flow.Event) bool {
		return later.Kind == flow.Missing && trade.Precedes(later) && slices.ContainsFunc(later.Arguments, mayBeLimit)
	}
	// The arguments of a missing modifier are not traced, so they are found by name.
	goesToModifier := func(v *flow.Value) bool { return mayBeLimit(v) && v.Uses == 0 && b.isGivenToModifier(v.Name) }
	return slices.ContainsFunc(b.trace.Events[trade.Index+1:], takesLimit) ||
		b.trace.MissingModifier && slices.ContainsFunc(b.trace.Values, goesToModifier)
}

func (b bounder) isGivenToModifier(parameter string) bool {
	isParameter := func(argument solparser.Expr) bool { return resolve.LastName(argument) == parameter }
	return slices.ContainsFunc(b.trace.Entry.Decl.Modifiers, func(modifier *solparser.Invocation) bool {
		return slices.ContainsFunc(modifier.Args, isParameter)
	})
}
