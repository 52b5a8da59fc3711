package poolburn

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func (s slicer) explain(e *segment.Explanation, taken debit, site flow.Where, syncs []*flow.Event) {
	e.Path(site, "takes tokens out of the pool's balance")
	facts := s.SinkFacts()
	effect := "Once the pool is synced, its price has moved at no cost."
	for _, sync := range syncs {
		if taken.isOf(sync) && sync.Index >= taken.event.Index {
			e.Step(sync.Where, "has the pool take its new balance as its reserve")
			effect = "The pool is then synced, so its price moves at no cost."
			break
		}
	}
	if facts.Has(steerable) {
		e.Conclude("Add to the balance, and never set it.", "`%s` sets the balance of an address that the caller can steer to the pool. %s",
			segment.Quote(segment.InOwnCodeOr(site)), effect)
		return
	}
	how := ""
	switch {
	case facts.Has(onTop):
		how = " when the pool is made to skim, since it pays this on top of what it sends"
	case facts.Has(sizedByCaller):
		how = ", by an amount that the caller controls"
	case facts.Has(sizedByTrades):
		how = ", by an amount that users can pump up first"
	case facts.Has(timerRestarts):
		how = ", on a timer that traders can see coming"
	case facts.Has(timerSteps):
		how = ", once for every period that has been missed"
	}
	e.Conclude("Take fees and burns from the amount that is traded, and leave the pool's own balance alone.",
		"`%s` lowers the pool's balance outside a trade%s. %s", segment.Quote(segment.InOwnCodeOr(site)), how, effect)
}
