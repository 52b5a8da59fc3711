package accesscontrol

import (
	"slices"
	"strings"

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
	facts := e.contractFacts().With(e.peerFacts())
	facts.AddIf(e.gives, callerGives)
	facts.AddIf(e.onlyStores(), onlyStores)
	facts.AddIf(e.onlyAssigns(), onlyAssigns)
	facts.AddIf(e.trace.Entry.Payable(), segment.Payable)
	facts.AddIf(e.trustsArgument(), trustsArgument)
	facts.AddIf(!facts.Has(trustsArgument) && e.screensCaller(), screensCaller)
	facts.AddIf(e.leavesGuardToHeirs(), guardIsVirtual)
	facts.AddIf(e.ignoresOwner(), ignoresOwner)
	facts.AddIf(isNamedAsStandIn(e.trace.Entry), namedAsStandIn)
	facts.AddIf(e.demandsProxy(), checksOwnAddress)
	facts.AddIf(e.callsMissingLibrary(), runsUnknownCode)
	calledOut := false
	for _, event := range e.trace.Events {
		switch {
		case event.Reverts, e.inTransfer(event.Frame), barsOneCaller(event):
		case event.Kind == flow.Check:
			facts = facts.With(e.checkFacts(event.Value))
			facts.AddIf(calledOut && !event.Frame.Function.Unit.Source.Dependency && e.readsBalance(event.Value), checksBalance)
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
			facts.AddIf(isOwnMethod && analysis.AsksPermission(event) && event.Target.Influence&flow.FromCaller == 0, asksContract)
			isOrder := isOwnMethod && changesState(event) && !isDictated(event.Target)
			facts.AddIf(isOrder && slices.ContainsFunc(event.Arguments, isDictated), submitsInput)
		}
	}
	return facts
}

// callsMissingLibrary reports whether a library's function whose source is missing may check the caller or take a payment:
// it is called for no result, or is handed a record in storage.
func (e *entry) callsMissingLibrary() bool {
	isRecord := func(arg *flow.Value) bool {
		isOfMissingType := arg.Type.Kind == resolve.Unknown && arg.Type.Name != ""
		return arg.Op == flow.Load && (arg.Type.Kind == resolve.Struct || isOfMissingType)
	}
	e.contract.Spend(len(e.trace.Values))
	return slices.ContainsFunc(e.trace.Values, func(v *flow.Value) bool {
		if v.Op != flow.Unknown || v.Name == "" || strings.HasPrefix(v.Name, "log") || e.inTransfer(v.Frame) {
			return false
		}
		return len(v.Args) > 0 && isRecord(v.Args[0]) || v.Uses == 0 && droppedAt(v.Where).Frame != nil
	})
}
