package overflow

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about an operand.
var (
	freeInput             = segment.NewFact("free-input", "The caller can make the operand as large as they like.")
	small                 = segment.NewFact("small", "The operand fits in half a word, or a check bounds it.")
	cappedByState         = segment.NewFact("capped-by-state", "A check holds the operand below something that the caller does not choose.")
	debitedElsewhere      = segment.NewFact("debited-elsewhere", "The same amount is safely subtracted from a stored value.")
	summedSafelyElsewhere = segment.NewFact("summed-safely-elsewhere", "The same amount is safely added to a stored total.")
	transferred           = segment.NewFact("transferred", "The same amount is really transferred.")
	namesARecord          = segment.NewFact("names-a-record", "A check reads a record under this number.")
	betweenTwoAccounts    = segment.NewFact("between-two-accounts", "The operand is stored under two addresses, as an allowance is.")
	isTotal               = segment.NewFact("is-total", "The operand is a plain state variable.")
	isTime                = segment.NewFact("is-time", "The operand is made from the block's time or number.")
)

// Facts about the caller's part in an operation.
var (
	hasFreeInput  = segment.NewFact("has-free-input", "The caller can make an operand as large as they like.")
	hasPlainInput = segment.NewFact("has-plain-input", "An operand is one of the caller's arguments, and no check limits its size.")
	inputIsSpent  = segment.NewFact("input-is-spent-elsewhere",
		"Every parameter in the operation also goes into an amount that is safely debited or transferred.")
	inputIsProven = segment.NewFact("input-is-proven",
		"Every parameter in the operation also goes into an unsigned hash that is checked, or a trusted contract vouches for it.")
)

const (
	// smallBits is half a word: two such numbers multiply safely.
	smallBits = 128
	// deepestInput is how far into an operand the search for the caller's input goes.
	deepestInput = 4
)

// sizeFacts says what keeps an operand from being huge.
func (s *slicer) sizeFacts(operand *flow.Value, op operation, size segment.Facts) segment.Facts {
	facts := s.amounts.limitsOf(operand, op.Value)
	if !dropsSign(op.Value) { // an upper bound does not keep a number from being negative
		ceiling := op.known.ceiling(operand)
		facts.AddIf(ceiling <= min(smallBits, op.Width()/2) || ceiling < operand.Bits, small)
		facts.AddIf(op.known.cappedByState(operand), cappedByState)
	}
	if facts.Empty() && !size.Has(fitsInPractice) {
		facts.AddIf(s.freelyGiven(operand, op, deepestInput), freeInput)
	}
	facts.AddIf(operand.Origin&(flow.FromTime|flow.FromBlockNumber) != 0, isTime)
	if stored := operand.Bare(); stored.Op == flow.Load {
		facts.AddIf(len(stored.Args) == 0, isTotal)
		facts.AddIf(isBetweenAccounts(stored), betweenTwoAccounts)
	}
	return facts
}

// isBounded reports whether a check, here or in other code, limits v in the direction that matters to the operation.
func (s *slicer) isBounded(v *flow.Value, op operation) bool {
	if dropsSign(op.Value) && v.Type.Signed {
		return op.known.notNegative(v)
	}
	return op.known.ceiling(v) < v.Bits || op.known.cappedByState(v) ||
		!s.amounts.collected.holds(v) && s.amounts.mayBeRefused(v, op.doubts) // a plain payment has facts of its own
}

// freelyGiven reports whether the caller can make v as large as they like.
func (s *slicer) freelyGiven(v *flow.Value, op operation, depth int) bool {
	v = v.Bare()
	if v.Origin&flow.FromInput == 0 || v.Op == flow.Length || v.Op == flow.Counter {
		return false
	}
	return s.amounts.limitsOf(v, nil).Empty() && (depth == 0 || isInput(v) || s.hasFreePart(v, op, depth)) && !s.isBounded(v, op)
}

func (s *slicer) hasFreePart(v *flow.Value, op operation, depth int) bool {
	if v.Op == flow.Choice { // as in a minimum, whose arms are each bounded where they are taken
		return !op.known.inBothArms(v, func(arm *flow.Value) bool { return !s.freelyGiven(arm, op, depth-1) })
	}
	parts := v.Content()
	if v.Op == flow.Div || v.Op == flow.ShiftRight || v.Op == flow.Sub && !v.Wraps {
		parts = parts[:1] // the second operand can only make it smaller
	}
	for _, part := range parts {
		if s.freelyGiven(part, op, depth-1) {
			return true
		}
	}
	// What is left of a balance after a debit is no larger for the caller having named the amount.
	return v.Stored != nil && v.Stored.Bare().Op != flow.Sub && s.freelyGiven(v.Stored, op, depth-1)
}

// inputFacts builds on what is already known of the operation.
func (s *slicer) inputFacts(op operation, known segment.Facts) (facts segment.Facts) {
	var params uint64
	for _, operand := range op.Args {
		operand = uncast(operand)
		facts.AddIf(isInput(operand) && !s.isBounded(operand, op) && !known.Has(fitsInPractice), hasPlainInput)
		if operand.Origin&flow.FromInput != 0 {
			params |= operand.Params
		}
	}
	if known.Has(hasFreeInput) {
		isMoved := known.HasAny(segment.FactsOf(inputPaidIn, inputPaidOut, resultPaidIn, resultPaidOut))
		facts.AddIf((isMoved || !facts.Has(hasPlainInput)) && op.Uses&flow.Charged == 0 && op.Params&^s.amounts.spent == 0, inputIsSpent)
		facts.AddIf(params != 0 && params&^s.outletsOfTrace().proven == 0, inputIsProven)
	}
	return facts
}
