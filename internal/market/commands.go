package market

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// mostNesting is how deep the inputs of a universal router are taken apart.
const mostNesting = 10

// commandLimits finds the limits among the inputs that a function encodes for Uniswap's universal router.
func commandLimits(call *flow.Event) []Limit {
	if call.Method != "execute" || len(call.Arguments) < 2 || len(call.Arguments) > 3 || call.Arguments[1].Op != flow.Update {
		return nil
	}
	return encodedLimits(nil, call.Arguments[1], mostNesting)
}

func encodedLimits(limits []Limit, v *flow.Value, depth int) []Limit {
	v = v.Bare()
	if names := fieldNames(v); len(names) > 0 {
		for _, name := range names {
			if namesLeastOutput(name) {
				limits = append(limits, Limit{Value: fieldOf(v, name)})
			}
		}
		return limits
	}
	if isSwapInput(v) {
		return append(limits, Limit{Value: v.Args[2]})
	}
	if depth > 0 && (v.Op == flow.Encode || v.Op == flow.Update) {
		for _, part := range v.Args {
			limits = encodedLimits(limits, part, depth-1)
		}
	}
	return limits
}

// isSwapInput matches `abi.encode(recipient, amount, limit, path, payerIsUser)`.
func isSwapInput(v *flow.Value) bool {
	const fields = 5
	return v.Op == flow.Encode && len(v.Args) == fields && v.Args[3].Type.Reference() && v.Args[4].Type.Kind == resolve.Bool
}
