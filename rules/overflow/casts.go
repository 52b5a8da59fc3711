package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what a cast is given.
var (
	canBeNegative = segment.NewFact("caller-can-make-negative",
		"A stored number less an argument is cast to an unsigned type, and neither they nor their difference are ever compared.")
	ofAnyToken = segment.NewFact("amount-of-any-token",
		"The number is an amount of a token that users pick, or is measured as is done for arbitrary tokens. Some supplies exceed the type.")
	dustCanForce = segment.NewFact("dust-can-force",
		"An amount per share is added to a stored number, and exceeds the type when users leave only a few units of shares to divide by.")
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

// sharesIn gives the divisor in a cast of `amount * 1e18 / shares`, or of a stored number plus that, if the type
// has no room for a real reward at that scale. Otherwise it gives nil.
func sharesIn(cast *flow.Value) *flow.Value {
	const rewardBits = 80 // a million tokens of 18 decimals
	quotient := cast.Args[0].Bare()
	if quotient.Op == flow.Add && quotient.Args[0].Bare().Op == flow.Load {
		quotient = quotient.Args[1].Bare()
	}
	if quotient.Op != flow.Div || quotient.Args[0].Bare().Op != flow.Mul {
		return nil
	}
	isLargeScale := func(factor *flow.Value) bool {
		return factor.Bare().Op == flow.Number && factor.Bits > countBits && rewardBits+factor.Bits > cast.Width()
	}
	if !slices.ContainsFunc(quotient.Args[0].Bare().Args, isLargeScale) {
		return nil
	}
	return quotient.Args[1].Bare()
}

// gathersPerShare matches a cast on the way into an accumulator of rewards, where users set the number of shares and nothing holds it up.
func (s *slicer) gathersPerShare(op operation) bool {
	shares := sharesIn(op.Value)
	if shares == nil || op.Uses&flow.Stored == 0 || op.Args[0].Bare().Op != flow.Add && len(s.amounts.sums[op.Key]) == 0 {
		return false
	}
	isMinimum := func(known order) bool { return known.high.Key == shares.Key && !known.low.Is(0) && !known.low.Is(1) }
	return s.countsShares(shares) && !slices.ContainsFunc(op.known.orders, isMinimum)
}

// countsShares matches a supply, a balance, a total that users change, or a variable of a base whose source is missing.
func (s *slicer) countsShares(v *flow.Value) bool {
	switch v.Op {
	case flow.Load:
		isSetOutOfSight := s.Contract.StorageOf(v.Slot).Holds == 0 && len(s.Contract.InitialValues(v.Slot)) == 0
		return s.Contract.Open(v.Slot) || isSetOutOfSight
	case flow.Result:
		return v.IsBalance() || v.Event.Known.Answer == protocol.Supply
	}
	return v.Op == flow.Unknown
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
