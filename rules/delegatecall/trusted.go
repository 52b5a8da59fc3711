package delegatecall

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// pushTrustedCall shows what a caller can still do with code that they did not choose.
func (s *slicer) pushTrustedCall(call *flow.Event, facts, refused segment.Facts) {
	paidRepeatedly := call.Region.Loop != nil && s.Trace.Entry.Payable() && !refused.Has(refusesEther)
	facts.AddIf(paidRepeatedly, payableLoop)
	s.PushSink(segment.CallWords[flow.Delegate], facts, call.Where)
	switch {
	case facts.Has(segment.IsThis):
		s.pushSelfCallHazards(paidRepeatedly, refused)
	case s.changesOwner(call.Target):
		s.Push(wordOpenTarget, segment.Facts{}, call.Where)
	}
}

func dataFacts(call *flow.Event) (facts segment.Facts) {
	var origin flow.Origin
	for _, arg := range call.Args {
		origin |= arg.Origin
	}
	switch {
	case call.Method != "", origin&flow.FromInput == 0:
		facts.Add(fixedSelector)
	case origin&flow.FromParam == 0:
		facts.Add(forwardsCalldata)
	default:
		facts.Add(callerChosenData)
		facts.AddIf(origin&(flow.FromSender|flow.FromCalldata) != 0, appendsSender)
	}
	return facts
}

// changesOwner reports whether target is a contract of known source that lets anyone store an address of their choice.
func (s *slicer) changesOwner(target *flow.Value) (open bool) {
	target = target.Bare()
	callee := target.Type.Contract
	switch {
	case callee != nil:
	case target.Op == flow.Immutable:
		callee = s.Contract.Resolved.DeployedInto(target.Name)
	case target.Op == flow.Load:
		callee = s.Contract.Resolved.DeployedInto(target.Slot.Name)
	}
	if callee == nil || callee == s.Contract.Resolved {
		return false
	}
	s.Contract.Inspect(callee, func(contract *analysis.Contract) {
		for _, trace := range contract.Changers() {
			for _, event := range trace.Events {
				if storesChosenAddress(event) && !contract.AuthorityAt(trace, event.Given).Privileged() && !contract.RunsOnce(trace) {
					open = true
				}
			}
		}
	})
	return open
}

func storesChosenAddress(event *flow.Event) bool {
	setsVariable := event.Kind == flow.Write && len(event.Target.Args) == 0
	return setsVariable && event.Target.Type.IsAddress() && event.Value.Origin&flow.FromCaller != 0
}
