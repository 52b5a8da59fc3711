package shareinflation

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// explain words the flaw at site. witness is a part of the assets that anyone can add to, if one is known.
func explain(e *segment.Explanation, issued issue, site flow.Where, witness *flow.Value) {
	site = segment.InOwnCodeOr(site)
	e.Flaw = segment.PlaceOf(site)
	assets := "the total assets"
	if witness != nil {
		e.Path(witness.Where, "counts assets that anyone can add to")
		assets = fmt.Sprintf("assets that anyone can add to (`%s`)", segment.Quote(segment.InOwnCodeOr(witness.Where)))
	}
	e.Path(site, "rounds the number of shares")
	e.Path(issued.event.Where, "creates the shares")
	e.Conclude("Add virtual shares, lock the first shares, or let the depositor give a least number of shares.",
		"`%s` gives shares in proportion to %s. A first depositor who holds a few shares and then adds assets "+
			"makes later deposits round down, and keeps the difference.", segment.Quote(site), assets)
}
