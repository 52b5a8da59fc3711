package delegatecall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
)

// Facts about a delegatecall.
var (
	alwaysReverts     = segment.NewFact("always-reverts", "Every path reverts after the call.")
	onlyWhenDelegated = segment.NewFact("only-when-delegated",
		"The function is no upgrade, and refuses to run unless it was itself reached by delegatecall.")
	fixedSelector    = segment.NewFact("fixed-selector", "The caller cannot choose which function is called.")
	forwardsCalldata = segment.NewFact("forwards-calldata", "The transaction's own calldata is passed on.")
	callerChosenData = segment.NewFact("caller-chosen-data", "The calldata comes from a parameter.")
	appendsSender    = segment.NewFact("appends-sender", "The sender is added to the calldata.")
	refusesEther     = segment.NewFact("refuses-ether", "A check demands that no ether is sent.")
	refusesACaller   = segment.NewFact("refuses-a-caller", "A check turns away one stored account.")
	runAtDeployment  = segment.NewFact("run-at-deployment", "The constructor already sets the slot.")
	madeByFactory    = segment.NewFact("made-by-a-factory",
		"Another contract of the project creates this one, and can initialise it at once.")
	storesTarget      = segment.NewFact("stores-target", "The function also stores the address that it delegates to, as an upgrade does.")
	targetMayBeVetted = segment.NewFact("target-may-be-vetted", "The target is listed, signed, hashed, voted on or shown to a contract.")
	openToAbuse       = segment.NewFact("open-to-abuse",
		"Nothing might stop an outsider from naming the code, reusing a payment, forging the sender or replacing the owner.")
	statelessContract = segment.NewFact("stateless-contract", "The contract declares no state, writes none and has no receive function.")
	logicOfAProxy     = segment.NewFact("logic-of-a-proxy", "The stateless contract uses a diamond's library, or functions that only its proxy has.")
	inOtherFacet      = segment.NewFact("in-another-facet", "The setter belongs to another contract that runs on the same storage.")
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
		var setters []setter
		switch {
		case !target.Has(segment.ByCaller):
			setters = s.weakestSetters(call.Target)
		case !s.Trace.Entry.Exposed() && !s.Trace.IsConstructor():
			continue // a helper's caller picks the target, and is judged for it
		}
		if len(setters) == 0 {
			s.sliceCall(call, target, nil)
		}
		for i := range setters {
			s.sliceCall(call, target, &setters[i])
		}
	}
}

// sliceCall makes the sequence of one delegatecall, with one way of setting its target if there is any.
func (s *slicer) sliceCall(call *flow.Event, target segment.Facts, set *setter) {
	if set != nil && set.open() && set.facts.Has(inOtherFacet) {
		target = segment.FactsOf(segment.ByStoredUser, segment.UserChosen)
	}
	refused := refusals(call.Given)
	facts := s.Begin(call).With(target).With(s.EntryFacts().Among(segment.FactsOf(segment.Internal, segment.InLibrary)))
	facts.AddIf(call.Reverts, alwaysReverts)
	upgrades := target.Has(segment.ByCaller) && s.storeOf(call.Target) != nil
	facts.AddIf(refused.Has(onlyWhenDelegated) && !upgrades, onlyWhenDelegated) // anyone reaches an upgrade through its proxy
	if facts.Has(segment.OpenToUsers) && s.Contract.RunsOnce(s.Trace) {
		facts.Add(segment.RunsOnce)
		facts.AddIf(s.constructorUsesUpFlag(), runAtDeployment)
		facts.AddIf(s.Contract.Resolved.MadeByFactory(), madeByFactory)
	}
	if set != nil {
		s.Tokens = append(s.Tokens, segment.Token{Word: wordSetter, Facts: set.facts, Place: set.place})
	}
	if target.Has(segment.UserChosen) { // then the data makes no difference
		facts.AddIf(upgrades, storesTarget)
		facts.AddIf(s.isStateless(), statelessContract)
		facts.AddIf(facts.Has(statelessContract) && s.expectsProxy(call), logicOfAProxy)
		s.PushSink(segment.CallWords[flow.Delegate], facts.With(s.obstacles(call, facts, set)), call.Where)
	} else {
		s.pushTrustedCall(call, facts.With(dataFacts(call)), refused)
	}
	site := s.siteOf(call, set)
	s.Finish(site, func(e *segment.Explanation) { s.explain(e, call, set) })
}

// siteOf gives the user's own call. If a dependency makes it, the flaw lies in the user's setter or override.
func (s *slicer) siteOf(call *flow.Event, set *setter) flow.Where {
	site := segment.OutsideLibraries(call.Where)
	switch {
	case segment.InOwnCode(site).Frame != nil:
		return site
	case set != nil && set.open() && set.write != nil && segment.InOwnCode(set.write.Where).Frame != nil:
		return set.write.Where
	case s.Trace.FirstOwn != nil:
		return flow.Where{Frame: s.Trace.FirstOwn, Span: s.Trace.FirstOwn.Function.Decl.NameSpan}
	}
	return site
}

// storeOf gives the write that stores target, or nil.
func (s *slicer) storeOf(target *flow.Value) *flow.Event {
	s.Contract.Spend(len(s.Trace.Events))
	for _, event := range s.Trace.Events {
		if event.Kind == flow.Write && event.Value.Key == target.Key {
			return event
		}
	}
	return nil
}

// obstacles says what may keep an outsider from running code of their choice, or that nothing does.
func (s *slicer) obstacles(call *flow.Event, known segment.Facts, set *setter) (facts segment.Facts) {
	if !known.Has(segment.OpenToUsers) {
		return facts
	}
	target := s.WithoutOwnSignature(call, s.Find(call, call.Target))
	if s.vetsCode(call) {
		target.Limits |= supplied.Hashed
	}
	facts = s.SignsOfGuard(call, known, target)
	facts.AddIf(target.Limits.MayVet(), targetMayBeVetted)
	facts.AddIf(target.Source == supplied.Unknown, segment.ByUnknown)
	isNamed := target.Source >= supplied.Caller
	if set != nil {
		isNamed = set.unhindered()
	}
	excuses := segment.FactsOf(segment.Internal, segment.InLibrary, segment.RunsOnce, alwaysReverts, onlyWhenDelegated, statelessContract)
	facts.AddIf(isNamed && facts.Has(supplied.NoSignOfGuard) && !known.HasAny(excuses), openToAbuse)
	return facts
}

// vetsCode reports whether the hash of the target's code must be a trusted one. Its storage does not count in a delegatecall.
func (s *slicer) vetsCode(call *flow.Event) bool {
	return slices.ContainsFunc(s.ValuesOf(flow.CodeSize), func(code *flow.Value) bool {
		return code.Name == "codehash" && code.Args[0].Key == call.Target.Key && s.Contract.Vetted(code, call.Given)
	})
}

// constructorUsesUpFlag reports whether a slot that the entry point tests and sets is already set by the constructor.
func (s *slicer) constructorUsesUpFlag() bool {
	s.Contract.Spend(len(s.Trace.Events))
	return slices.ContainsFunc(s.Trace.Events, func(e *flow.Event) bool {
		return e.Kind == flow.Write && len(e.Target.Args) == 0 && s.Contract.Tests(s.Trace, e.Target.Slot) &&
			len(s.Contract.InitialValues(e.Target.Slot)) > 0
	})
}

// refusals says which calls are turned away: those with ether, those from some account, or those that are not delegated.
func refusals(given *flow.Assumption) (facts segment.Facts) {
	const stored = flow.FromImmutable | flow.FromState
	for assumption := range given.Recent {
		cond := assumption.Cond
		switch {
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
