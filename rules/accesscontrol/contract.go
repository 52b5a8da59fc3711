package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

var factsAround analysis.Cache[*flow.Trace, segment.Facts]

// contractFacts says whether the other entry points show an admin, and funds that stay between calls.
func (e *entry) contractFacts() segment.Facts {
	return factsAround.Get(e.contract, e.trace, e.findContractFacts)
}

func (e *entry) findContractFacts() (facts segment.Facts) {
	c := e.contract
	c.Spend(10 * len(c.Exposed()))
	keepsAccounts, stores := false, false
	for _, other := range c.Changers() {
		stores = stores || slices.ContainsFunc(other.Events, isLastingWrite)
		if other != e.trace {
			keepsAccounts = keepsAccounts || recordsForUsers(c, other)
			facts = facts.With(evidenceIn(c, other))
		}
	}
	facts.AddIf(slices.ContainsFunc(c.Resolved.Lineage().Missing, bringsAdmin), hasAdmin)
	facts.AddIf(!facts.Has(hasAdmin) && !facts.Has(keepsDeposits) && isUnusedAmongMany(c), mayBeStandIn)
	stores = stores || slices.ContainsFunc(c.Constructors(), func(constructor *resolve.Function) bool {
		return slices.ContainsFunc(c.Trace(constructor).Events, writesStorage)
	})
	facts.AddIf(!stores && len(c.Resolved.Lineage().Missing) == 0, isStateless)
	facts.AddIf(!keepsAccounts, keepsNoRecords)
	facts.AddIf(!c.Resolved.Deployable(), isAbstract)
	facts.AddIf(!c.RunsOnce(e.trace) && e.heirsGuardIt(), heirsGuardIt)
	facts.AddIf(facts.Has(isAbstract) && e.trace.Entry.Decl.Virtual && len(c.Resolved.Unit.Index().Heirs(c.Resolved)) == 0, heirsAreUnseen)
	return facts
}

var unusedContracts analysis.Cache[struct{}, bool]

// isUnusedAmongMany reports whether the project is a whole system, none of whose other files imports the contract. Such a system
// keeps tokens, feeds and clocks for its tests beside what it deploys. A token or a sale that is published by itself is what it seems.
func isUnusedAmongMany(c *analysis.Contract) bool {
	return unusedContracts.Get(c, struct{}{}, func() bool {
		contract := c.Resolved
		index, count, isAmongDoubles := contract.Unit.Index(), 0, contract.LiesAmongDoubles()
		for _, other := range index.Contracts {
			if other.Unit == contract.Unit || len(index.Heirs(other)) > 0 || !other.Deployable() {
				continue
			}
			if other.Unit.Lookup(contract.Decl.Name) == resolve.Symbol(contract) && (!isAmongDoubles || !other.LiesAmongDoubles()) {
				return false
			}
			count++
		}
		return count >= resolve.ManyContracts
	})
}

// The names by which a function that hands out tokens, and a token, say that they serve tests.
var (
	standInFunction = lazy.Regexp(`(?i:faucet)|^(freeMint|mintFree|allocateTo)$|(^_?(mock|fake|harness)|Mock|Fake)[A-Z]|(^test|Test)(s|ing|net)?([A-Z]|$)`)
	standInContract = lazy.Regexp(`Faucet|^(W(ETH|BTC|BNB|MATIC)9?|USD[CT]|DAI|Dai)(Token)?$`)
)

// standInStems spares most scans the compiling of standInFunction, which matches no name that lacks them all.
var standInStems = []string{"faucet", "free", "allocateto", "mock", "fake", "harness", "test"}

func isNamedAsStandIn(function *resolve.Function) bool {
	name := strings.ToLower(function.Decl.Name)
	hasStem := slices.ContainsFunc(standInStems, func(stem string) bool { return strings.Contains(name, stem) })
	return hasStem && standInFunction().MatchString(function.Decl.Name) || standInContract().MatchString(function.Contract.Decl.Name)
}

// bringsAdmin matches the well-known bases that have an owner or roles, for when their source is missing.
func bringsAdmin(base string) bool {
	parts := []string{"Ownable", "Owned", "AccessControl", "AccessManaged", "Auth", "Governable"}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(base, part) })
}

var evidenceOf analysis.Cache[*flow.Trace, segment.Facts]

// evidenceIn gives what one entry point shows about its contract.
func evidenceIn(c *analysis.Contract, trace *flow.Trace) segment.Facts {
	function := trace.Entry
	return evidenceOf.Get(c, trace, func() (facts segment.Facts) {
		isOrdinary := function.Decl.Kind == solparser.PlainFunction && analysis.CallbackOf(function) == analysis.NoCallback
		isAdmins := isOrdinary && isGuarded(c, trace, nil) && !isForItself(c, trace)
		takesIn, paysFixedAsset := function.Payable(), false
		for _, transfer := range c.Transfers(trace) {
			takesIn = takesIn || transfer.ToContract() && !transfer.FromContract()
			isFixed := transfer.Token == nil || transfer.Token.Origin&flow.FromCaller == 0
			paysFixedAsset = paysFixedAsset || transfer.PaysOut() && isFixed
		}
		recordsDeposit := takesIn && (slices.ContainsFunc(trace.Events, writesRecord) || len(c.Adjustments(trace)) > 0)
		facts.AddIf(isAdmins, hasAdmin)
		facts.AddIf(recordsDeposit, keepsDeposits)
		facts.AddIf(paysFixedAsset && !takesIn && (isAdmins || entryOf(c, trace).trades()), paysFromStock)
		return facts
	})
}

// isForItself matches a function that only the contract may call, as a step that is run in a call of its own is.
func isForItself(c *analysis.Contract, trace *flow.Trace) bool {
	guards := c.Guards(trace)
	return len(guards) > 0 && !slices.ContainsFunc(guards, func(guard analysis.Guard) bool { return !guard.Against.IsThis() })
}

var recordKeepers analysis.Cache[*flow.Trace, bool]

// recordsForUsers reports whether anyone can have the entry point write a record, again and again.
func recordsForUsers(c *analysis.Contract, trace *flow.Trace) bool {
	return recordKeepers.Get(c, trace, func() bool {
		return slices.ContainsFunc(trace.Events, writesRecord) && !isGuarded(c, trace, nil) && !c.RunsOnce(trace)
	})
}

// writesStorage matches a write of anything but an immutable, which is part of the code.
func writesStorage(event *flow.Event) bool {
	if event.Kind != flow.Write {
		return false
	}
	declared := event.Target.Slot.Variable().Declared
	return declared == nil || !declared.Decl.Immutable
}

func writesRecord(event *flow.Event) bool {
	if event.Kind != flow.Write || len(event.Target.Args) == 0 {
		return false
	}
	return event.Target.KeyedBy(flow.FromSender) || !event.Value.Constant()
}

var harmlessInHeir analysis.Summary[bool]

// heirsGuardIt reports whether the first few derived contracts all guard the function.
// One that replaces the function is judged by itself.
func (e *entry) heirsGuardIt() bool {
	const mostHeirs = 4
	base, function := e.contract.Resolved, e.trace.Entry
	leavesOpen := func(heir *resolve.Contract) bool {
		if heir.OnlyAddsTo(base) {
			return !isHarmless(e.contract, e.trace) // which spares an analysis of the heir
		}
		inherits := slices.Contains(heir.Overloads(nil, function.Decl.Name, nil), function)
		return inherits && !harmlessInHeir.OfCallee(e.contract, analysis.Callee{Contract: heir, Function: function}, isHarmless)
	}
	heirs := base.Unit.Index().Heirs(base)
	return len(heirs) > 0 && !slices.ContainsFunc(heirs[:min(len(heirs), mostHeirs)], leavesOpen)
}

func isHarmless(c *analysis.Contract, trace *flow.Trace) bool {
	return isGuarded(c, trace, nil) || len(entryOf(c, trace).sinks()) == 0 && analysis.CallbackOf(trace.Entry) == analysis.NoCallback
}
