package delegatecall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// pushTrustedCall shows what a caller can still do with code that they did not choose.
func (s *slicer) pushTrustedCall(call *flow.Event, facts, refused segment.Facts) {
	paidRepeatedly := call.Region.Loop != nil && s.Trace.Entry.Payable() && !refused.Has(refusesEther)
	facts.AddIf(paidRepeatedly, payableLoop)
	facts.AddIf(call.Target.Origin&flow.FromState != 0 && s.storeOf(call.Target) != nil, storesTarget)
	s.PushSink(segment.CallWords[flow.Delegate], facts, call.Where)
	module := s.moduleAt(call.Target)
	switch {
	case !paidRepeatedly:
	case facts.Has(segment.IsThis):
		s.pushWorstSpender(call, slices.DeleteFunc(spendersOf(s.Contract), func(one spender) bool { return s.locksOut(call, one) }))
	case module != nil:
		s.pushWorstSpender(call, moduleSpenders.OfContract(s.Contract, module, spendersOf))
	}
	switch {
	case facts.Has(fixedSelector):
	case facts.Has(segment.IsThis):
		s.pushForwarder(call, refused)
	case module != nil && ownerChangers.OfContract(s.Contract, module, changesOwner):
		s.markAbusable(true)
		s.Push(wordOpenTarget, segment.Facts{}, call.Where)
	}
}

// markAbusable notes on the sink that the code which it reaches has a hazard, if outsiders can get there.
func (s *slicer) markAbusable(hazardous bool) {
	sink := &s.Tokens[s.Sink].Facts
	sink.AddIf(hazardous && sink.Has(segment.OpenToUsers) && !sink.Has(segment.GuardSourceMissing), openToAbuse)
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

// moduleAt gives the other contract of the project that target is known to be, or nil.
func (s *slicer) moduleAt(target *flow.Value) *resolve.Contract {
	target = target.Bare()
	module := target.Type.Contract
	switch {
	case module != nil:
	case target.Op == flow.Immutable:
		module = s.Contract.Resolved.DeployedInto(target.Name)
	case target.Op == flow.Load:
		module = s.Contract.Resolved.DeployedInto(target.Slot.Name)
	}
	if module == s.Contract.Resolved {
		return nil
	}
	return module
}

var ownerChangers analysis.Summary[bool]

// changesOwner reports whether a contract lets anyone store an address of their choice.
func changesOwner(contract *analysis.Contract) bool {
	return slices.ContainsFunc(contract.Changers(), func(trace *flow.Trace) bool {
		return slices.ContainsFunc(trace.Events, func(event *flow.Event) bool {
			return storesChosenAddress(event) && !contract.AuthorityAt(trace, event.Given).Privileged() && !contract.RunsOnce(trace)
		})
	})
}

func storesChosenAddress(event *flow.Event) bool {
	setsVariable := event.Kind == flow.Write && len(event.Target.Args) == 0
	return setsVariable && event.Target.Type.IsAddress() && event.Value.Origin&flow.FromCaller != 0
}
