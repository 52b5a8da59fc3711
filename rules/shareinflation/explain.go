package shareinflation

import (
	"cmp"
	"fmt"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// explain words the flaw at site. witness is a part of the assets that anyone can add to, if one is known.
func (s slicer) explain(e *segment.Explanation, issued issue, site flow.Where, witness *flow.Value) {
	site = segment.InOwnCodeOr(site)
	e.Flaw = segment.PlaceOf(site)
	basis := "in proportion to the total assets"
	switch {
	case issued.gift != nil:
		raise := segment.InOwnCodeOr(outsideMaths(issued.gift.Where))
		e.Step(raise, "lets anyone raise the stored rate, and the more so the fewer shares there are")
		basis = fmt.Sprintf("at a stored rate that anyone can raise (`%s`)", segment.Quote(raise))
	case witness != nil:
		e.Path(witness.Where, "counts assets that anyone can add to")
		basis = fmt.Sprintf("in proportion to assets that anyone can add to (`%s`)", segment.Quote(segment.InOwnCodeOr(witness.Where)))
	}
	e.Path(site, "rounds the number of shares")
	e.Path(issued.event.Where, "creates the shares")
	if burn := s.redemption(issued); burn != nil {
		e.Path(burn.Where, "destroys shares again, which lets the first holder keep only a few")
	}
	e.Conclude("Add virtual shares, lock the first shares, or let the depositor give a least number of shares.",
		"`%s` gives shares %s. A first depositor who holds a few shares and then adds assets "+
			"makes later deposits round down, and keeps the difference.", segment.Quote(site), basis)
}

// redemption gives a write by which a user reduces the supply, or nil. One for an amount of assets comes first, since it rounds too.
func (s slicer) redemption(issued issue) (burn *flow.Event) {
	for _, trace := range s.Contract.Changers() {
		for _, adjustment := range s.Contract.Adjustments(trace) {
			write := adjustment.Write
			if adjustment.Increase || write.Target.Slot != issued.slot || s.Contract.AuthorityAt(trace, write.Given).Privileged() {
				continue
			}
			if !isOrChooses(adjustment.Amount, market.IsCallersAmount) && market.MadeOf(s.Contract, adjustment.Amount, issued.isSupply) {
				return write
			}
			burn = cmp.Or(burn, write)
		}
	}
	return burn
}
