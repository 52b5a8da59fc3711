package poolburn

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about how often a pool can lose tokens.
var (
	timerRestarts = segment.NewFact("timer-restarts", "It depends on a stored time, which it then sets from the present time.")
	timerSteps    = segment.NewFact("timer-steps",
		"It depends on a stored time, which it moves on by one step, so missed periods can be caught up.")
	noTimer = segment.NewFact("no-timer", "It changes no stored time of the whole contract that it depends on.")
)

const fromClock = flow.FromTime | flow.FromBlockNumber

func (s slicer) timerFacts(taken debit) (facts segment.Facts) {
	timers := map[*flow.Slot]bool{}
	walk := s.Contract.NewWalk()
	note := func(v *flow.Value) {
		if v.Influence&fromClock != 0 {
			walk.Loads(v, func(load *flow.Value) { timers[load.Slot] = true })
		}
	}
	for assumption := range taken.event.Given.Recent {
		if !assumption.Joined {
			note(assumption.Cond)
		}
	}
	note(taken.amount)
	s.Contract.Spend(len(s.Trace.Events))
	for _, write := range s.Trace.Events {
		if write.Kind != flow.Write || !timers[write.Target.Slot] || write.Target.KeyedBy(flow.FromCaller) {
			continue
		}
		if !write.Precedes(taken.event) && !taken.event.Precedes(write) {
			continue
		}
		isBalance := taken.balance != nil && write.Target.Slot == taken.balance.Slot
		switch word := segment.WriteWord(write); {
		case isBalance, word == segment.WordWriteSubtract:
		case write.Value.Origin&fromClock != 0, write.Target.KeyedBy(fromClock):
			return segment.FactsOf(timerRestarts)
		case word == segment.WordWriteAdd:
			facts.Add(timerSteps)
		}
	}
	facts.AddIf(!facts.Has(timerSteps), noTimer)
	return facts
}
