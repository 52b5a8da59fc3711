package timestamp

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func explain(e *segment.Explanation, now *flow.Value) {
	e.Path(now.Where, "reads the block's time")
	e.Step(now.Use.Where, "depends on it")
	e.Conclude("Make sure that a shift of some seconds gains nobody anything.",
		"`%s` %s, and the block's producer has some say over it.", segment.Quote(now.Where), segment.ConsequenceOf(now))
}
