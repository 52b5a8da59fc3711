package segment

import "github.com/stip-ci/stip-ci/internal/flow"

// Facts about an operand.
var (
	freeInput   = fact("free-input")
	small       = fact("small")
	capped      = fact("capped-by-state")
	debited     = fact("debited-elsewhere")
	summed      = fact("summed-safely-elsewhere")
	transferred = fact("transferred")
	namesRecord = fact("names-a-record")
	isAllowance = fact("between-two-accounts")
	isTotal     = fact("is-total")
	isTime      = fact("is-time")
)

// smallBits is half a word: two such numbers multiply safely.
const smallBits = 128

// sizeFacts says what keeps an operand from being huge.
func sizeFacts(operand, operation *flow.Value, known *bounds, ledger *ledger) (facts Facts) {
	ceiling := known.ceiling(operand)
	isSmall := ceiling <= min(smallBits, operation.Width()/2) || ceiling < operand.Bits
	isCapped := known.cappedByState(operand)
	facts.addIf(isSmall, small)
	facts.addIf(isCapped, capped)
	facts.addIf(operand.Origin&(flow.FromTime|flow.FromBlockNumber) != 0, isTime)
	facts.addIf(operand.Bare().Op == flow.Load && len(operand.Bare().Args) == 0, isTotal)
	keys := operand.Bare().Args
	facts.addIf(operand.Bare().Op == flow.Load && len(keys) == 2 && keys[0].Type.IsAddress() && keys[1].Type.IsAddress(), isAllowance)
	limits := ledger.limitsOf(operand, operation)
	facts = facts.With(limits)
	facts.addIf(!isSmall && !isCapped && limits == Facts{} && known.freelyGiven(operand, ledger, 4), freeInput)
	return facts
}

// freelyGiven reports whether the caller can make v as large as they like.
func (b *bounds) freelyGiven(v *flow.Value, ledger *ledger, depth int) bool {
	if v = v.Bare(); v.Origin&flow.FromInput == 0 || v.Op == flow.Length || v.Op == flow.Counter {
		return false
	}
	if b.ceiling(v) < v.Bits || b.cappedByState(v) || ledger.limitsOf(v, nil) != (Facts{}) {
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
		if b.freelyGiven(part, ledger, depth-1) {
			return true
		}
	}
	return v.Stored != nil && b.freelyGiven(v.Stored, ledger, depth-1)
}
