package slippage

import (
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var tradeTexts = [...]string{
	market.Swap:            "swaps",
	market.PairSwap:        "swaps",
	market.PoolSwap:        "swaps",
	market.AddBothSides:    "adds liquidity",
	market.AddOneSide:      "adds liquidity",
	market.RemoveBothSides: "removes liquidity",
	market.RemoveOneSide:   "removes liquidity",
	market.OtherTrade:      "trades",
}

var boundTexts = [...]string{
	noBound:     "with no real limit on the result",
	quoteBound:  "with a limit that is quoted from a pool in the same transaction",
	callerBound: "with a limit that the caller picks",
	otherBound:  "with a limit that may not reflect a fair price",
	oracleBound: "with a limit that may not reflect a fair price",
}

// explain words the trade found, which is one flaw with the trade first.
func explain(e *segment.Explanation, found, first trade) {
	action := tradeTexts[found.kind] + " " + boundTexts[found.bound]
	e.Flaw = segment.PlaceOf(segment.InOwnCodeOr(first.call.Where))
	subject := "`" + found.call.Method + "`"
	if found.remote == nil {
		e.Path(found.call.Where, action)
	} else {
		step := "has another contract trade"
		if found.remote.inCallback {
			step, subject = "has the pool manager call back", "The callback of "+subject
		}
		e.Path(found.call.Where, step)
		e.Steps = append(e.Steps, segment.Step{Place: found.remote.place, Text: action})
		e.Flaw = found.remote.place
	}
	e.Conclude("Take the limit from the owner of the funds, or work it out from an oracle.",
		"%s %s, so someone who moves the price first can take part of the funds.", subject, action)
}
