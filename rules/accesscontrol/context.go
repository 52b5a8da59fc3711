package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var storesOnly, assignsOnly analysis.Cache[*flow.Trace, bool]

func (e *entry) onlyStores() bool {
	return storesOnly.Get(e.contract, e.trace, func() bool { return !slices.ContainsFunc(e.trace.Events, changesState) })
}

func (e *entry) onlyAssigns() bool {
	return assignsOnly.Get(e.contract, e.trace, func() bool {
		return !slices.ContainsFunc(e.trace.Events, func(event *flow.Event) bool {
			return event.Kind == flow.Write && event.Target.Slot.Name != "length" && isDerived(event.Value) && !toggles(event)
		})
	})
}

// facts describes the entry point as a whole, and the contract around it.
func (e *entry) facts() segment.Facts {
	facts := e.contractFacts()
	facts.AddIf(e.gives, callerGives)
	facts.AddIf(e.onlyStores(), onlyStores)
	facts.AddIf(e.onlyAssigns(), onlyAssigns)
	facts.AddIf(e.trace.Entry.Payable(), segment.Payable)
	namesItself := slices.ContainsFunc(e.contract.Guards(e.trace), func(guard analysis.Guard) bool {
		return guard.Check.Kind == flow.Check && guard.Subject.IsCaller() && guard.Against.Op == flow.Param
	})
	facts.AddIf(namesItself, callerNamesItself)
	facts.AddIf(!namesItself && e.screensCaller(), screensCaller)
	calledOut := false
	for _, event := range e.trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Check:
			facts = facts.With(e.checkFacts(event.Value))
			facts.AddIf(calledOut && e.readsBalance(event.Value), checksBalance)
		case event.Kind == flow.Branch && event.Exits():
			facts = facts.With(e.checkFacts(event.Value))
		case event.Kind == flow.Write:
			isCallers := event.Target.KeyedBy(flow.FromSender)
			isMark := isCallers && e.contract.Tests(e.trace, event.Target.Slot) && !isTokenBalance(e.contract, event.Target)
			facts.AddIf(isMark, marksCaller)
			facts.AddIf(!isCallers && len(event.Target.Args) > 0 && event.Value.Origin&flow.FromSender != 0, recordsCaller)
		case event.Kind == flow.Missing, delegates(event):
			facts.Add(runsUnknownCode)
		case event.Kind == flow.Create:
			facts.Add(deploysContract)
		case event.Kind == flow.Call:
			calledOut = calledOut || changesState(event)
			isOwnMethod := event.Known.Effect == protocol.OtherEffect && event.Method != ""
			facts.AddIf(isOwnMethod && slices.ContainsFunc(event.Arguments, fromCaller), reportsCaller)
			isOrder := isOwnMethod && changesState(event) && !isDictated(event.Target)
			facts.AddIf(isOrder && slices.ContainsFunc(event.Arguments, isDictated), submitsInput)
		}
	}
	return facts
}

var factsOfPaths analysis.Cache[*flow.Assumption, segment.Facts]

// pathFacts says what the conditions on a path look at.
func (e *entry) pathFacts(given *flow.Assumption) segment.Facts {
	if given == nil {
		return segment.Facts{}
	}
	return factsOfPaths.Get(e.contract, given, func() segment.Facts { return e.checkFacts(given.Cond).With(e.pathFacts(given.Prev)) })
}

// screensCaller reports whether the function demands something that only some callers have, even if it lets others in
// by another way. A deny list and a test for a plain account do not count.
func (e *entry) screensCaller() bool {
	firstEffect := int32(slices.IndexFunc(e.trace.Events, hasEffect))
	return slices.ContainsFunc(e.contract.Guards(e.trace), func(guard analysis.Guard) bool {
		isDemanded := guard.Check.Kind == flow.Check || guard.Check.Exits() && guard.Check.Index < firstEffect
		return isDemanded && (guard.Authority > analysis.Anyone || guard.Against.Origin != flow.FromParam)
	})
}

// checkFacts says what a condition looks at.
func (e *entry) checkFacts(cond *flow.Value) (facts segment.Facts) {
	facts.AddIf(cond.Origin&flow.FromBlock != 0, waitsForTime)
	e.contract.NewWalk().From(cond, func(v *flow.Value) bool {
		switch {
		case v.Op == flow.Load:
			facts.AddIf(v.KeyedBy(flow.FromSender), testsCaller)
			facts.AddIf(len(v.Args) == 0 && !e.contract.IsLock(e.trace, v.Slot) && cond.Influence&flow.FromCaller == 0, checksState)
			facts.AddIf(v.KeyedBy(flow.FromParam) && !isTokenRecord(e.contract, v.Slot), matchesRecord)
		case v.Op == flow.Result && v.Event.Known.Effect != protocol.Moves && v.Event.Method != "":
			facts.AddIf(slices.ContainsFunc(v.Event.Arguments, fromCaller), testsCaller)
			facts.AddIf(v.Params != 0 && !v.IsBalance(), asksAboutInput)
		case v.Op == flow.Unknown:
			mayBeVerdict := v.Type.Kind == resolve.Bool || v.Type.Kind == resolve.Unknown && len(v.Args) > 0 || v.Type.IsAddress()
			facts.AddIf(mayBeVerdict, runsUnknownCode)
		case v.Op == flow.Equal:
			facts.AddIf(v.Origin&flow.FromSender != 0 && v.Influence&flow.FromParam != 0, testsCaller)
		}
		return v.Op != flow.Load && v.Op != flow.Result
	})
	return facts
}

func (e *entry) readsBalance(cond *flow.Value) (reads bool) {
	e.contract.NewWalk().From(cond, func(v *flow.Value) bool {
		reads = reads || v.IsBalance() && v.Uses&flow.Compared != 0
		return v.Op != flow.Result
	})
	return reads
}
