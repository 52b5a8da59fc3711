package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a cast is given.
var (
	canBeNegative = segment.NewFact("caller-can-make-negative",
		"A stored number less an argument is cast to an unsigned type, and neither they nor their difference are ever compared.")
	ofAnyToken = segment.NewFact("amount-of-any-token",
		"The number is an amount of a token that users pick, or is measured as is done for arbitrary tokens. Some supplies exceed the type.")
)

// largeSupplyBits is the widest type that real tokens with a very large supply can fill.
const largeSupplyBits = 112

func (s *slicer) castFacts(op operation, purpose segment.Facts) (facts segment.Facts) {
	if op.Op != flow.Narrow || purpose.Has(inMathsRoutine) || purpose.Has(worksOnBits) {
		return facts
	}
	operand := op.Args[0].Bare()
	facts.AddIf(dropsSign(op.Value) && s.takesInputAway(operand), canBeNegative)
	facts.AddIf(op.Width() <= largeSupplyBits && operand.Width() > op.Width() && s.isOfAnyToken(operand), ofAnyToken)
	return facts
}

// takesInputAway matches `held - amount` and `held + change` in signed numbers, where the caller names the last term
// and nothing compares it, the first term or the result.
func (s *slicer) takesInputAway(sum *flow.Value) bool {
	if sum.Op != flow.Add && sum.Op != flow.Sub || sum.Args[0].Origin&flow.FromState == 0 || s.amounts.ordered.has(sum.Key) {
		return false
	}
	held, given := uncast(sum.Args[0]), uncast(sum.Args[1])
	canLower := sum.Op == flow.Sub || given.Type.Signed
	return canLower && isInput(given) && !s.amounts.collected.holds(given) && !s.amounts.ordered.has(given.Key) && !s.amounts.ordered.has(held.Key)
}

// isSafeCast matches a call such as `x.toUint128()` of a library whose source is missing. It gives x, or reverts.
func isSafeCast(v *flow.Value) bool {
	return v.Op == flow.Unknown && v.Name != "" && v.Type.Kind == resolve.Integer && len(v.Args) == 1
}

// uncast strips casts of every kind.
func uncast(v *flow.Value) *flow.Value {
	for v.Op == flow.Convert || v.Op == flow.Narrow {
		v = v.Args[0]
	}
	return v
}

// isOfAnyToken matches an amount that comes in in a token of a user's choice, or that is the growth of a token balance.
func (s *slicer) isOfAnyToken(amount *flow.Value) bool {
	if amount.Op == flow.Sub && amount.Args[0].Bare().Op == flow.Result && amount.Args[0].Bare().IsBalance() {
		return true
	}
	return slices.ContainsFunc(s.Contract.Transfers(s.Trace), func(transfer analysis.Transfer) bool {
		if transfer.Token == nil || transfer.Amount == nil || transfer.Amount.Key != amount.Key || !transfer.ToContract() {
			return false
		}
		token := s.Control(transfer.Token)
		return token.Has(segment.UserChosen) && !token.Has(segment.AllowListed)
	})
}
