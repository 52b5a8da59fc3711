package pricemanipulation

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var sourceTexts = [...]string{
	market.Reserves:      "a pool's reserves, which a trade can move",
	market.PoolPrice:     "a pool's current price, which a trade can move",
	market.Quote:         "a pool's current quote, which a trade can move",
	market.PoolBalance:   "a pool's token balance, which a trade or a gift can move",
	market.HolderBalance: "a token balance, which a gift can move",
	market.OwnHoldings:   "the ratio of the contract's own balances, which a trade or a gift can move",
	market.SharePrice:    "a vault's share price, which a gift to the vault can raise",
}

var useTexts = map[segment.Word]string{
	wordPays:      "sets how much is paid",
	wordCharges:   "sets how much is charged",
	wordWithdraws: "sets how much liquidity is taken out",
	wordMints:     "sets how much is credited",
	wordCredits:   "is recorded",
	wordStores:    "is stored",
	wordPasses:    "sets an amount that is passed on",
	wordTests:     "decides a check",
	wordReturned:  "is returned",
}

func placeOfRead(reading market.Reading) flow.Where {
	return segment.InOwnCodeOr(segment.OutsideLibraries(reading.Where()))
}

// explain words a use of a reading, which is one flaw with the reading first.
func explain(e *segment.Explanation, reading, first market.Reading, used use) {
	read := placeOfRead(reading)
	source, outcome := sourceTexts[reading.Source], useTexts[used.word]
	// Every use of one reading is one flaw, since one change mends them all.
	e.Flaw = segment.PlaceOf(placeOfRead(first))
	if remote := reading.Remote; remote != nil && remote.Place.Source != nil {
		e.Path(reading.Where(), "asks another contract for a value")
		e.Steps = append(e.Steps, segment.Step{Place: remote.Place, Text: "reads " + source})
		e.Flaw = remote.Place
	} else {
		e.Path(reading.Where(), "reads "+source)
	}
	if used.word != wordReturned {
		where := segment.OutsideLibraries(used.event.Where)
		e.Path(where, "the result "+outcome)
		outcome += fmt.Sprintf(" in `%s`", segment.Quote(segment.InOwnCodeOr(where)))
	}
	e.Conclude("Use a time-weighted or outside oracle, or first check this price against one.",
		"`%s` depends on %s within one transaction. The result %s.", segment.Quote(read), source, outcome)
}
