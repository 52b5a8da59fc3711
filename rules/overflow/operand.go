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

// smallBits is half a word: two such numbers multiply safely.
const smallBits = 128

// sizeFacts says what keeps an operand from being huge.
func sizeFacts(operand, operation *flow.Value, known *bounds, amounts *amountTable) (facts segment.Facts) {
	ceiling := known.ceiling(operand)
	isSmall := ceiling <= min(smallBits, operation.Width()/2) || ceiling < operand.Bits
	isCapped := known.cappedByState(operand)
	facts.AddIf(isSmall, small)
	facts.AddIf(isCapped, cappedByState)
	facts.AddIf(operand.Origin&(flow.FromTime|flow.FromBlockNumber) != 0, isTime)
	facts.AddIf(operand.Bare().Op == flow.Load && len(operand.Bare().Args) == 0, isTotal)
	keys := operand.Bare().Args
	facts.AddIf(operand.Bare().Op == flow.Load && len(keys) == 2 && keys[0].Type.IsAddress() && keys[1].Type.IsAddress(), betweenTwoAccounts)
	limits := amounts.limitsOf(operand, operation)
	facts = facts.With(limits)
	facts.AddIf(!isSmall && !isCapped && limits == segment.Facts{} && known.freelyGiven(operand, amounts, 4), freeInput)
	return facts
}

// freelyGiven reports whether the caller can make v as large as they like.
func (b *bounds) freelyGiven(v *flow.Value, amounts *amountTable, depth int) bool {
	if v = v.Bare(); v.Origin&flow.FromInput == 0 || v.Op == flow.Length || v.Op == flow.Counter {
		return false
	}
	if b.ceiling(v) < v.Bits || b.cappedByState(v) || amounts.limitsOf(v, nil) != (segment.Facts{}) {
		return false
	}
	if depth == 0 || v.Op == flow.Param || v.Op == flow.Calldata || v.Op == flow.Part {
		return true
	}
	parts := v.Content()
	if v.Op == flow.Div || v.Op == flow.ShiftRight || v.Op == flow.Sub && !v.Wraps {
		parts = parts[:1]
	}
	for _, part := range parts {
		if b.freelyGiven(part, amounts, depth-1) {
			return true
		}
	}
	return v.Stored != nil && b.freelyGiven(v.Stored, amounts, depth-1)
}
