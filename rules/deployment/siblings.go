package deployment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// sameEffectsAreOpen matches a test that only saves users from a mistake: a sibling does all that follows it.
func (s *slicer) sameEffectsAreOpen(test *flow.Event) bool {
	guarded := s.effectsOf(s.Trace.Events[test.Index:])
	return len(guarded) > 0 && slices.ContainsFunc(s.Contract.Changers(), func(other *flow.Trace) bool {
		s.Contract.Spend(len(other.Events))
		if other == s.Trace || slices.ContainsFunc(other.Events, refusesCode) || slices.ContainsFunc(other.Values, isOrigin) {
			return false
		}
		open := s.effectsOf(other.Events)
		for wanted := range guarded {
			if !open[wanted] {
				return false
			}
		}
		return !s.needsVouching(other) && !other.MissingModifier
	})
}

func isOrigin(v *flow.Value) bool { return v.Op == flow.TxOrigin }

func refusesCode(event *flow.Event) bool {
	if event.Kind != flow.Check {
		return false
	}
	var found codeTest
	found.search(event.Value, true, deepestTest)
	return found.againstCode && !found.forCode
}

// effect is a write, by its slot and its kind; a call that can change state, by its place; or a function whose source is missing.
type effect struct {
	slot    *flow.Slot
	word    segment.Word
	place   segment.Place
	missing string
}

func (s *slicer) effectsOf(events []*flow.Event) map[effect]bool {
	s.Contract.Spend(4 * len(events))
	effects := map[effect]bool{}
	for _, event := range events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Missing:
			effects[effect{missing: event.Method}] = true
		case event.Kind == flow.Write:
			effects[effect{slot: event.Target.Slot, word: segment.WriteWord(event)}] = true
		case event.Kind == flow.Call && !analysis.OnlyReads(event):
			effects[effect{place: segment.PlaceOf(segment.InOwnCodeOr(event.Where))}] = true
		}
	}
	return effects
}
