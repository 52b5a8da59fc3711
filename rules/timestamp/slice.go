package timestamp

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// slice makes a sequence of each reading of the time that does more than pass or fail a check.
func (s *slicer) slice() {
	const beyondChecks = flow.Stored | flow.Decides | flow.Paid | flow.Returned | flow.DecidesReturn | flow.DecidesWrite | flow.DecidesPayment
	for _, v := range s.Trace.Values {
		if v.Op != flow.Timestamp || segment.InDependency(v.Where) {
			continue
		}
		if s.Trace.FindUses(); v.Uses&beyondChecks == 0 {
			continue
		}
		s.BeginAnyCaller()
		var facts segment.Facts
		if v.Uses&flow.Stored != 0 {
			facts = s.LaterUses(v)
		}
		s.PushSink(segment.OpWords[flow.Timestamp], facts, v.Where)
		s.PushUses(v, segment.AnyUse)
		s.Finish(v.Where, func(e *segment.Explanation) {
			e.Path(v.Where, "reads the block's time")
			e.Step(v.Use.Where, "depends on it")
			e.Conclude("Make sure that a shift of some seconds gains nobody anything.",
				"`%s` %s, and the block's producer has some say over it.", segment.Quote(v.Where), segment.ConsequenceOf(v))
		})
	}
}
