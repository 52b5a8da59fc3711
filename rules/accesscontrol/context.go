package accesscontrol

import (
	"regexp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

var storesOnly, assignsOnly analysis.Cache[*flow.Trace, bool]

func (e *entry) onlyStores() bool {
	return storesOnly.Get(e.contract, e.trace, func() bool { return !slices.ContainsFunc(e.trace.Events, changesState) })
}

func (e *entry) onlyAssigns() bool {
	return assignsOnly.Get(e.contract, e.trace, func() bool {
		return !slices.ContainsFunc(e.trace.Events, func(event *flow.Event) bool {
			return event.Kind == flow.Write && event.Target.Slot.Name != "length" &&
				isDerived(event.Value) && !toggles(event)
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
		case event.Doomed:
		case event.Kind == flow.Check:
			facts = facts.With(e.checkFacts(event.Value))
			facts.AddIf(calledOut && e.readsBalance(event.Value), checksBalance)
		case event.Kind == flow.Branch && event.Exits():
			facts = facts.With(e.checkFacts(event.Value))
		case event.Kind == flow.Write:
			isCallers := event.Target.KeyedBy(flow.FromSender)
			facts.AddIf(isCallers && e.contract.Tests(e.trace, event.Target.Slot) && !isTokenBalance(e.contract, event.Target), marksCaller)
			facts.AddIf(!isCallers && len(event.Target.Args) > 0 && event.Value.Origin&flow.FromSender != 0, recordsCaller)
		case event.Kind == flow.Missing, delegates(event):
			facts.Add(runsUnknownCode)
		case event.Kind == flow.Create:
			facts.Add(deploysContract)
		case event.Kind == flow.Call:
			calledOut = calledOut || changesState(event)
			isOwnMethod := event.Known.Effect == protocol.OtherEffect && event.Method != ""
			facts.AddIf(isOwnMethod && slices.ContainsFunc(event.Arguments, fromCaller), reportsCaller)
			facts.AddIf(isOwnMethod && changesState(event) && !isDictated(event.Target) && slices.ContainsFunc(event.Arguments, isDictated), submitsInput)
		}
	}
	return facts
}

// pathFacts says what the branches that lead to event look at.
func (e *entry) pathFacts(event *flow.Event) (facts segment.Facts) {
	for assumption := range event.Given.Recent {
		facts = facts.With(e.checkFacts(assumption.Cond))
	}
	return facts
}

// screensCaller reports whether the function demands something that only some callers have, even if it lets others in
// by another way. A deny list and a test for a plain account do not count.
func (e *entry) screensCaller() bool {
	return slices.ContainsFunc(e.contract.Guards(e.trace), func(guard analysis.Guard) bool {
		isDemanded := guard.Check.Kind == flow.Check || guard.Check.Exits() && !slices.ContainsFunc(e.trace.Events[:guard.Check.Index], hasEffect)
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
			facts.AddIf(v.Type.Kind == resolve.Bool || v.Type.Kind == resolve.Unknown && len(v.Args) > 0 || v.Type.IsAddress(), runsUnknownCode)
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

// adminBase matches the well-known bases that bring an owner or roles, for when their source is missing.
var adminBase = regexp.MustCompile(`Ownable|Owned|AccessControl|AccessManaged|Auth|Governable`)

// contractFacts says whether the other entry points show an admin, and funds that stay between calls.
func (e *entry) contractFacts() (facts segment.Facts) {
	c := e.contract
	facts.AddIf(e.heirsGuardIt(), heirsGuardIt)
	facts.AddIf(!c.Resolved.Deployable(), isAbstract)
	facts.AddIf(slices.ContainsFunc(c.Resolved.Lineage().Missing, adminBase.MatchString), hasAdmin)
	isWrite := func(event *flow.Event) bool { return event.Kind == flow.Write }
	stores := slices.ContainsFunc(c.Changers(), func(trace *flow.Trace) bool { return slices.ContainsFunc(trace.Events, isWrite) })
	for _, other := range c.Changers() {
		if other == e.trace {
			continue
		}
		isCallback := analysis.CallbackOf(other.Entry) != analysis.NoCallback
		isAdmins := !isCallback && other.Entry.Decl.Kind == solparser.PlainFunction && isGuarded(c, other, nil)
		facts.AddIf(isAdmins, hasAdmin)
		takesIn, paysFixedAsset := other.Entry.Payable(), false
		for _, transfer := range c.Transfers(other) {
			takesIn = takesIn || transfer.ToContract() && !transfer.FromContract()
			isFixed := transfer.Token == nil || transfer.Token.Origin&flow.FromCaller == 0
			paysFixedAsset = paysFixedAsset || transfer.Effect == protocol.Moves && transfer.FromContract() && isFixed
		}
		facts.AddIf(takesIn && (len(c.Adjustments(other)) > 0 || slices.ContainsFunc(other.Events, writesRecord)), keepsDeposits)
		facts.AddIf(paysFixedAsset && !takesIn && (isAdmins || entryOf(c, other).trades()), paysFromStock)
	}
	facts.AddIf(!stores && !facts.Has(hasAdmin), isStateless)
	return facts
}

func writesRecord(event *flow.Event) bool {
	return event.Kind == flow.Write && len(event.Target.Args) > 0
}

var guardedInHeir analysis.Summary[bool]

func (e *entry) heirsGuardIt() bool {
	base, function := e.contract.Resolved, e.trace.Entry
	heirs := base.Unit.Index().Heirs(base)
	guards := func(heir *resolve.Contract) bool {
		overloads := heir.Overloads(nil, function.Decl.Name, nil)
		at := slices.IndexFunc(overloads, func(f *resolve.Function) bool { return len(f.Decl.Params) == len(function.Decl.Params) })
		if at < 0 || overloads[at] != function {
			return true // the override is judged in the heir
		}
		return guardedInHeir.OfCallee(e.contract, analysis.Callee{Contract: heir, Function: function}, func(c *analysis.Contract, trace *flow.Trace) bool {
			return isGuarded(c, trace, nil) || len(entryOf(c, trace).sinks()) == 0 && analysis.CallbackOf(trace.Entry) == analysis.NoCallback
		})
	}
	const mostHeirs = 4
	return len(heirs) > 0 && !slices.ContainsFunc(heirs[:min(len(heirs), mostHeirs)], func(heir *resolve.Contract) bool { return !guards(heir) })
}
