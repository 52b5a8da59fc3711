package delegatecall

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a delegatecall.
var (
	alwaysReverts     = segment.NewFact("always-reverts", "Every path reverts after the call.")
	onlyWhenDelegated = segment.NewFact("only-when-delegated", "The function refuses to run unless it was itself reached by delegatecall.")
	fixedSelector     = segment.NewFact("fixed-selector", "The caller cannot choose which function is called.")
	forwardsCalldata  = segment.NewFact("forwards-calldata", "The transaction's own calldata is passed on.")
	callerChosenData  = segment.NewFact("caller-chosen-data", "The calldata comes from a parameter.")
	appendsSender     = segment.NewFact("appends-sender", "The sender is added to the calldata.")
	refusesEther      = segment.NewFact("refuses-ether", "A check demands that no ether is sent.")
	refusesACaller    = segment.NewFact("refuses-a-caller", "A check turns away one stored account.")
	runAtDeployment   = segment.NewFact("run-at-deployment", "The constructor already sets the slot.")
	payableLoop       = segment.NewFact("payable-loop", "The call is repeated in a loop of a function that accepts ether.")
)

// Words for what the rest of the contract does.
var (
	wordSetter     = segment.NewWord("setter")
	wordSpendsPaid = segment.NewWord("spends-msg.value")
	wordOpenTarget = segment.NewWord("target-changes-owner")
	wordForwarder  = segment.NewWord("trusts-forwarder")
)

func (s *slicer) slice() {
	for _, call := range s.Trace.Events {
		if call.Kind != flow.Call || call.How != flow.Delegate {
			continue
		}
		target := s.Target(call)
		facts := s.Begin(call).With(target)
		facts.AddIf(call.Doomed, alwaysReverts)
		facts.AddIf(facts.Has(segment.OpenToUsers) && s.Contract.RunsOnce(s.Trace), segment.RunsOnce)
		facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
		facts.AddIf(s.EntryFacts().Has(segment.InLibrary), segment.InLibrary)
		refused := refusals(call.Given)
		facts.AddIf(refused.Has(onlyWhenDelegated), onlyWhenDelegated)
		var setter *flow.Event
		if !target.Has(segment.ByCaller) {
			setter = s.pushSetters(call.Target)
		}
		if target.Has(segment.UserChosen) { // then the data makes no difference
			s.PushSink(segment.CallWords[flow.Delegate], facts, call.Where)
		} else {
			s.pushTrustedCall(call, facts.With(dataFacts(call)), refused)
		}
		site := segment.OutsideLibraries(call.Where)
		s.Finish(site, func(e *segment.Explanation) { s.explain(e, call, site, setter) })
	}
}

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

// refusals says which calls are turned away: those with ether, those from some account, or those that are not delegated.
func refusals(given *flow.Assumption) (facts segment.Facts) {
	const stored = flow.FromImmutable | flow.FromState
	for assumption := range given.Recent {
		switch cond := assumption.Cond; {
		case cond.Op != flow.Equal:
		case assumption.Holds:
			facts.AddIf(cond.Args[0].Op == flow.MsgValue && cond.Args[1].Is(0), refusesEther)
		case cond.Origin&stored != 0:
			facts.AddIf(cond.Origin&flow.FromThis != 0 && cond.Origin&flow.FromCaller == 0, onlyWhenDelegated)
			facts.AddIf(cond.Origin&flow.FromSender != 0, refusesACaller)
		}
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
				open = open || event.Kind == flow.Write && len(event.Target.Args) == 0 && event.Target.Type.IsAddress() &&
					event.Value.Origin&flow.FromCaller != 0 && !contract.AuthorityAt(trace, event.Given).Privileged() && !contract.RunsOnce(trace)
			}
		}
	})
	return open
}

// pushSetters shows who can change a stored target, and returns the least guarded write.
func (s *slicer) pushSetters(target *flow.Value) (weakest *flow.Event) {
	var loads []*flow.Value
	s.Contract.NewWalk().From(target, func(v *flow.Value) bool {
		if v.Op == flow.Load {
			loads = append(loads, v)
		}
		return v.Op != flow.Load && v.Origin&(flow.FromState|flow.FromResult) != 0
	})
	least := analysis.Admin + 1
	for _, load := range loads {
		for write := range s.Contract.Writes(load.Slot) {
			if write.Event.Value.Is(0) {
				continue
			}
			authority := s.Contract.AuthorityAt(write.Trace, write.Event.Given)
			facts := s.Control(write.Event.Value)
			facts.Add(segment.CallerFacts[authority])
			facts.AddIf(!authority.Privileged() && s.Contract.RunsOnce(write.Trace), segment.RunsOnce)
			facts.AddIf(facts.Has(segment.RunsOnce) && s.Contract.StorageOf(load.Slot).SetAtDeployment, runAtDeployment)
			facts.AddIf(!authority.Privileged() && write.Trace.MissingGuardBefore(write.Event.Index), segment.GuardSourceMissing)
			s.PushNew(1, wordSetter, facts, write.Event.Where)
			if authority < least {
				least, weakest = authority, write.Event
			}
		}
	}
	if least.Privileged() {
		return nil
	}
	return weakest
}

// pushSelfCallHazards shows what makes a multicall dangerous: code that trusts msg.value or the tail of msg.data.
func (s *slicer) pushSelfCallHazards(paidRepeatedly bool, refused segment.Facts) {
	if slices.ContainsFunc(s.Contract.Resolved.Lineage().Missing, func(base string) bool { return strings.Contains(base, "2771") }) {
		s.Push(wordForwarder, refused, s.EntryWhere())
	}
	for _, trace := range s.Contract.Changers() {
		if trace == s.Trace {
			continue
		}
		s.Contract.Spend(len(trace.Values))
		trace.FindUses()
		for _, v := range trace.Values {
			switch {
			case paidRepeatedly && v.Op == flow.MsgValue && v.Uses&(flow.Stored|flow.Paid|flow.Passed|flow.Checked) != 0:
				s.PushNew(s.Sink, wordSpendsPaid, segment.Facts{}, v.Where)
			case v.Op == flow.Choice && v.IsCaller() && v.Origin&flow.FromCalldata != 0:
				s.PushNew(s.Sink, wordForwarder, refused, v.Where)
			}
		}
	}
}
