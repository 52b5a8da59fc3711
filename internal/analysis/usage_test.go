package analysis_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

func TestViewsAreTracedOnlyForTheirOwnUses(t *testing.T) {
	const members = `function set(uint x) external { require(x > value); value = x; }
		function get() external view returns (uint) { return value; }`
	withEntry(t, members, func(c *analysis.Contract, set *flow.Trace) {
		slot := set.Events[len(set.Events)-1].Target.Slot
		changers := c.UsesByChangers(slot)
		if changers&flow.Checked == 0 || changers&flow.Returned != 0 || c.Size() != len(set.Values) {
			t.Errorf("got uses %b after %d values, want a check and no return after %d", changers, c.Size(), len(set.Values))
		}
		if got, want := c.UsageOf(slot), (analysis.Usage{Changers: changers, Views: flow.Returned}); got != want {
			t.Errorf("got usage %+v, want %+v", got, want)
		}
	})
}
