package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// mostSinks is how many sinks of one entry point are shown. A missing guard is one flaw, however many it exposes.
const mostSinks = 24

// slicer cuts the sequences of one trace.
type slicer struct {
	*segment.Pass
	*entry
}

func slice(p *segment.Pass) {
	c, trace := p.Contract, p.Trace
	if !trace.Entry.Exposed() || trace.Entry.ReadOnly() || trace.IsConstructor() || trace.FirstOwn == nil || !c.Resolved.HoldsState() {
		return
	}
	if !slices.ContainsFunc(trace.Events, hasEffect) {
		return
	}
	if c.AuthorityAt(trace, nil).Privileged() {
		sliceOriginGuard(p)
		return
	}
	s := &slicer{p, entryOf(c, trace)}
	if kind := analysis.CallbackOf(trace.Entry); kind != analysis.NoCallback {
		s.sliceCallback(kind)
		return
	}
	if isGuarded(c, trace, nil) || c.UsedUpAtDeployment(trace) {
		return
	}
	open := slices.DeleteFunc(slices.Concat(s.roleGrants(), s.sinks(), s.forwardedCalls()), func(found sink) bool {
		return isGuarded(c, trace, found.event.Given)
	})
	if len(open) == 0 {
		return
	}
	context := s.facts()
	for _, found := range open[:min(len(open), mostSinks)] {
		facts := context.With(s.pathFacts(found.event)).With(s.sinkFacts(found))
		facts.AddIf(facts.Among(demands) == segment.Facts{} && !trace.MissingGuardBefore(found.event.Index), asksNothing)
		s.emit(found.word, facts.Among(bearing[found.word].With(aboutUnseenGuards)), found.event, func(e *segment.Explanation) { s.explain(e, found) })
	}
}

func hasEffect(event *flow.Event) bool {
	return changesState(event) || !event.Doomed && (event.Kind == flow.Write || event.Kind == flow.Destroy)
}

// isGuarded reports whether getting to given takes a privilege or a role. If anyone can get that role, the flaw is
// in the function that hands it out, and not in each one that asks for it.
func isGuarded(c *analysis.Contract, trace *flow.Trace, given *flow.Assumption) bool {
	if c.AuthorityAt(trace, given).Privileged() {
		return true
	}
	for _, list := range [...]*flow.Assumption{given, trace.Final} {
		for assumption := range list.Recent {
			if c.Grants(assumption.Cond, assumption.Holds) == analysis.Holder &&
				slices.ContainsFunc(c.GuardsIn(assumption.Cond, assumption.Holds), c.IsRole) {
				return true
			}
		}
	}
	return false
}

// emit makes a sequence of the entry point and one sink, which points at the entry point.
func (s *slicer) emit(word segment.Word, facts segment.Facts, event *flow.Event, explain func(*segment.Explanation)) {
	s.PushSink(word, facts.With(s.Begin(event)), event.Where)
	s.Finish(s.EntryWhere(), explain)
}

// roleGrants lists the writes that put an account of the caller's choice in a role.
func (s *slicer) roleGrants() (found []sink) {
	if s.proves {
		return nil
	}
	for _, write := range s.Trace.Events {
		if write.Kind != flow.Write || write.Doomed || s.isScratch(write.Target) {
			continue
		}
		names := write.Target.Type.IsAddress() && len(write.Target.Args) == 0 && s.isSwitch(write) ||
			reachesOutsider(write.Value) && write.Value.Type.IsAddress()
		lists := !write.Value.Is(0) && (write.Target.Type.Kind == resolve.Bool || write.Value.Origin&flow.FromCaller == 0) &&
			slices.ContainsFunc(write.Target.Args, func(key *flow.Value) bool { return key.Type.Kind != resolve.Integer && reachesOutsider(key) })
		if (names || lists) && s.replaces(write) && powerOf(s.Contract, write.Target.Slot, s.Trace).trace != nil {
			found = append(found, sink{word: wordRole, event: write, value: write.Value})
		}
	}
	return found
}

func (s *slicer) sinkFacts(found sink) (facts segment.Facts) {
	event := found.event
	facts.AddIf(s.Contract.OpenOnlyOnce(s.Trace, event.Given), segment.RunsOnce)
	facts.AddIf(s.Contract.ExpectsCall(s.Trace, event.Given) && !facts.Has(segment.RunsOnce), expectsCall)
	if found.value != nil {
		facts = facts.With(valueFacts(found.value))
	}
	if found.owner != nil {
		facts = facts.With(s.ownerFacts(found.owner))
	}
	facts.AddIf(found.word == wordTake && slices.ContainsFunc(s.Trace.Values, s.isAllowance), readsWrongAllowance)
	switch event.Kind {
	case flow.Write:
		facts = facts.With(s.slotFacts(event.Target)).With(segment.KeyFacts(event.Target))
		facts.AddIf(mustBeUnset(event), onlyIfUnset)
		facts.AddIf(s.appends(event), appendsRecord)
	case flow.Call:
		facts.AddIf(found.word == wordPayout && found.token == nil, assetIsEther)
		facts.AddIf(found.token != nil && found.token.Origin&flow.FromCaller != 0, assetIsChosen)
		facts.AddIf(s.followsCall(event), followsCall)
	}
	return facts
}

func valueFacts(v *flow.Value) (facts segment.Facts) {
	switch {
	case v.IsCaller():
		facts.Add(segment.IsCaller)
	case v.Is(1) && v.Type.Kind != resolve.Bool:
		facts.Add(valueIsOne)
	case v.Constant(), v.Bare().Op == flow.Not:
		facts.Add(segment.IsConstant)
	case analysis.BalanceHolder(v) != nil:
		facts.Add(valueIsBalance)
	case v.Bare().Op == flow.Sub && v.Origin&(flow.FromResult|flow.FromBalance) != 0 && !isDictated(v):
		facts.Add(valueIsSurplus)
	case isDerived(v):
		facts.Add(valueIsDerived)
	case isDictated(v):
		facts.Add(valueIsArgument)
	}
	return facts
}

// ownerFacts says who gains from a change to someone's record, and what is asked about that record first.
func (e *entry) ownerFacts(owner *flow.Value) (facts segment.Facts) {
	facts.AddIf(owner.Type.IsAddress(), ownerIsAccount)
	facts.AddIf(owner.Bare().Op == flow.TxOrigin, ownerIsOrigin)
	gains := func(account *flow.Value) {
		isOwner := account.Key == owner.Key || account.Params&owner.Params != 0 && account.Origin&flow.FromParam == 0
		facts.AddIf(isOwner, paysOwner)
		facts.AddIf(!isOwner && reachesOutsider(account), paysOutsider)
	}
	for _, transfer := range e.contract.Transfers(e.trace) {
		if transfer.To != nil && transfer.Effect != protocol.Approves {
			gains(transfer.To)
		}
	}
	for _, adjustment := range e.contract.Adjustments(e.trace) {
		if adjustment.Increase && adjustment.Account != nil {
			gains(adjustment.Account)
		}
	}
	e.contract.Spend(len(e.trace.Events))
	for _, event := range e.trace.Events {
		if (event.Kind == flow.Check || event.Kind == flow.Branch && event.Exits()) && event.Value.Params&owner.Params != 0 {
			isOutsideFact := event.Value.Origin&(flow.FromBlock|flow.FromResult) != 0
			facts.AddIf(isOutsideFact && event.Value.Influence&flow.FromState != 0, testsOwnersState)
		}
	}
	return facts
}

// mustBeUnset reports whether the write is reached only while its record, or a record under the same keys, is empty.
func mustBeUnset(write *flow.Event) bool {
	keys := write.Target.Args
	for assumption := range write.Given.Recent {
		record, isEmpty := assumption.Cond, !assumption.Holds
		if record.Op == flow.Equal && record.Args[1].Constant() {
			record, isEmpty = record.Args[0].Bare(), assumption.Holds
		}
		sameKey := func(key *flow.Value) bool {
			return !key.Constant() && slices.ContainsFunc(keys, func(other *flow.Value) bool { return other.Key == key.Key })
		}
		if record.Op == flow.Load && isEmpty && record.Slot.Variable() == write.Target.Slot.Variable() && slices.ContainsFunc(record.Args, sameKey) {
			return true
		}
	}
	return false
}

// appends reports whether one of the write's keys is a length or a counter that the same function raises.
func (e *entry) appends(write *flow.Event) (appends bool) {
	adjustments := e.contract.Adjustments(e.trace)
	for _, key := range write.Target.Args {
		e.contract.NewWalk().Loads(key, func(read *flow.Value) {
			appends = appends || slices.ContainsFunc(adjustments, func(counter analysis.Adjustment) bool {
				return counter.Increase && counter.Write.Target.Slot == read.Slot
			})
		})
	}
	return appends
}

func (s *slicer) followsCall(payout *flow.Event) bool {
	return slices.ContainsFunc(s.Trace.Events[:payout.Index], func(call *flow.Event) bool {
		return changesState(call) && call.Known.Effect != protocol.Moves && call.Known.Effect != protocol.Approves && call.Precedes(payout)
	})
}
