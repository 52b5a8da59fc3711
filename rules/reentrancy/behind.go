package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// lateWrite is a write that a guarded function of another contract makes after it has called the user whom it was given.
// The guard hides the flaw there, but keeps nobody out if an open function makes the call.
type lateWrite struct {
	variable *resolve.Variable
	// repeatable says that the callee itself relies on the old value.
	repeatable bool
}

var lateWrites analysis.Summary[[]lateWrite]

// lateWritesBehind lists those of a call that is given a user's address.
func lateWritesBehind(c *analysis.Contract, call *flow.Event) []lateWrite {
	isUser := func(to receiver) bool {
		return to.indirect && !to.asToken && to.address != nil && to.isUser(c, call)
	}
	mayBeUser := func(argument *flow.Value) bool { return argument.Type.IsAddress() && !isSetting(argument) }
	if !slices.ContainsFunc(call.Arguments, mayBeUser) || !slices.ContainsFunc(receiversOf(c, call), isUser) {
		return nil
	}
	return slices.Concat(lateWrites.Of(c, call, lateWritesOf)...)
}

var harmlessInCallee = segment.FactsOf(onlyIfCallFailed, repeatRefused)

func lateWritesOf(c *analysis.Contract, trace *flow.Trace) (late []lateWrite) {
	if !c.AuthorityAt(trace, nil).Privileged() {
		return nil
	}
	withSlicer(&segment.Pass{Contract: c, Trace: trace}, func(s *slicer) { late = s.writesAfterPayingParameter() })
	return late
}

func (s *slicer) writesAfterPayingParameter() (late []lateWrite) {
	for _, call := range s.Trace.Events {
		if !leavesContract(call) || hasOnlyStipend(call) || !callsPayee(call) || call.Target.Origin&flow.FromParam == 0 {
			continue
		}
		w := s.windowAround(call)
		if w == nil || s.lockFacts(w).HasAny(locked) {
			continue
		}
		for _, found := range w.candidates(nil) {
			isLate := found.home == inStorage && found.event.Index > call.Index && !found.facts.HasAny(harmlessInCallee)
			if isLate && found.slot.Variable().Declared != nil {
				late = append(late, lateWrite{found.slot.Variable().Declared, found.facts.Has(repeatable)})
			}
		}
	}
	return late
}

// witnessBehind describes a late write of the callee on whose old value the callee, or a view that was asked before, relies.
func (w *window) witnessBehind() (found witness, ok bool) {
	found.change = change{state: state{home: elsewhere, contract: w.call.Target}, event: w.call}
	isReliedOn := func(write lateWrite) bool {
		return write.repeatable || slices.ContainsFunc(w.readingsLike(w.stale, found.state), func(read reading) bool {
			return slices.Contains(w.variablesRead(w.call, read.value.Event), write.variable)
		})
	}
	found.word = wordLateCall
	found.facts = segment.FactsOf(lateInCallee, seenInCallee, readBeforeCall, neverReadAgain, wouldStopIt)
	if !slices.ContainsFunc(w.behind, isReliedOn) {
		return found, false
	}
	found.facts.AddIf(w.refusesRepeat(found.change), repeatRefused)
	return found, true
}
