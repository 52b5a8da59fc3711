package deployment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a deployment.
var (
	resultTested   = segment.NewFact("result-tested", "A failed deployment reverts, or its result is tested for zero.")
	resultUntested = segment.NewFact("result-untested", "The result of create or create2 is never tested for zero.")
	laterReverts   = segment.NewFact("later-call-reverts", "A high-level call to the new contract follows, which reverts if there is none.")
	salted         = segment.NewFact("salted", "The address depends on a salt.")
	bindsCaller    = segment.NewFact("binds-caller", "The address depends on the caller.")
	bindsSigner    = segment.NewFact("binds-signer", "The address depends on an account whose signature is checked.")
	bindsInput     = segment.NewFact("binds-input", "The address depends on a parameter.")
	bindsState     = segment.NewFact("binds-state", "The salt holds stored state, such as a counter.")
	bindsBlock     = segment.NewFact("binds-block", "The salt holds a block value.")
)

// Facts about the set-up of a new contract.
var (
	appliesUnboundCaller  = segment.NewFact("applies-unbound-caller", "The set-up uses the caller, on whom the address does not depend.")
	appliesUnboundInput   = segment.NewFact("applies-unbound-input", "The set-up uses a parameter on which the address does not depend.")
	appliesUnboundAccount = segment.NewFact("applies-unbound-account", "Such a parameter is an address, as an owner is.")
	ownerCanBeTaken       = segment.NewFact("owner-can-be-taken",
		"Anyone can reach the same address, and the new contract is then told an account on which the address does not depend.")
)

// inputs is what some values depend on.
type inputs struct {
	origin flow.Origin
	params uint64
	// accounts are those of params that are addresses.
	accounts uint64
}

func (in *inputs) add(values ...*flow.Value) {
	for _, v := range values {
		if v == nil {
			continue
		}
		in.origin |= v.Influence
		in.params |= v.Params
		if v.Type.IsAddress() && v.Origin&flow.FromInput != 0 {
			in.accounts |= v.Params
		}
	}
}

// creation is a deployment, with what is known about it.
type creation struct {
	*flow.Event
	bound inputs // all that the address depends on
	// reserved is set where only one account can have the address.
	reserved bool
	// unbound is the first step of the set-up that applies something else, or nil.
	unbound *flow.Event
}

func (s *slicer) sliceCreation(event *flow.Event) {
	if segment.InOwnCode(event.Where).Frame == nil {
		return
	}
	s.Contract.Spend(3 * len(s.Trace.Events))
	create := &creation{Event: event}
	create.bound.add(event.Args...)
	create.bound.add(event.Target)

	facts := s.Begin(event)
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	facts.AddIf(s.EntryFacts().Has(segment.InLibrary), segment.InLibrary)
	untested := event.How == flow.LowLevel && !s.testedForZero(event.Result)
	facts.AddIf(untested, resultUntested)
	facts.AddIf(untested && s.callsAtHighLevel(event), laterReverts)
	facts.AddIf(!untested, resultTested)
	if event.Target != nil {
		facts = facts.With(s.saltFacts(create))
		create.reserved = facts.Has(bindsCaller) || facts.Has(bindsSigner)
	}
	s.PushSink(creationWord(event), facts, event.Where)
	s.Trace.FindUses()
	s.pushSetUp(create)
	anyoneCanRepeat := facts.Has(segment.OpenToUsers) && !facts.Has(segment.InLibrary) && !facts.Has(bindsState) && facts.Has(bindsInput)
	s.Tokens[s.Sink].Facts.AddIf(anyoneCanRepeat && slices.ContainsFunc(s.Tokens[s.Sink:], namesUnboundAccount), ownerCanBeTaken)
	s.PushUses(event.Result, flow.Stored|flow.Returned|flow.Passed)

	site := event.Where
	if !untested { // then what is wrong is how a library is used
		site = segment.OutsideLibraries(site)
	}
	s.Finish(site, func(e *segment.Explanation) { explainCreation(e, create, site, facts) })
}

func namesUnboundAccount(step segment.Token) bool {
	return step.Facts.Has(segment.IsCreated) && (step.Facts.Has(appliesUnboundCaller) || step.Facts.Has(appliesUnboundAccount))
}

func creationWord(create *flow.Event) segment.Word {
	switch {
	case create.How != flow.LowLevel:
		return segment.WordNew
	case create.Target == nil:
		return segment.WordCreate
	}
	return segment.WordCreate2
}

func (s *slicer) saltFacts(create *creation) segment.Facts {
	salt, facts := create.Target, segment.FactsOf(salted)
	facts.AddIf(create.bound.origin&flow.FromSender != 0, bindsCaller)
	facts.AddIf(create.bound.origin&flow.FromInput != 0, bindsInput)
	facts.AddIf(salt.Origin&flow.FromState != 0, bindsState)
	facts.AddIf(salt.Origin&flow.FromBlock != 0, bindsBlock)
	// A check may tie the salt to an account, as when it must start with the caller's address.
	for assumption := range create.Given.Recent {
		cond := assumption.Cond
		namesCaller := cond.Origin&flow.FromSender != 0 && cond.Origin&flow.FromState == 0
		facts.AddIf(namesCaller && cond.Params&salt.Params != 0, bindsCaller)
		facts.AddIf(assumption.Holds && demandsSigner(cond, create), bindsSigner)
	}
	return facts
}

// demandsSigner also matches a check that lets a salt opt out, as by starting with zeroes.
func demandsSigner(cond *flow.Value, create *creation) bool {
	alternatives := []*flow.Value{cond}
	if cond.Op == flow.Or {
		alternatives = cond.Args
	}
	return slices.ContainsFunc(alternatives, func(test *flow.Value) bool {
		test = test.Bare()
		return test.Op == flow.Equal && (namesSigner(test.Args[0], test.Args[1], create) || namesSigner(test.Args[1], test.Args[0], create))
	})
}

// namesSigner reports whether named is an address that the deployment depends on, and signer comes out of a signature,
// or out of code that is missing and is given one.
func namesSigner(named, signer *flow.Value, create *creation) bool {
	dependsOnIt := named.Params&create.bound.params != 0 || create.bound.origin&flow.FromCreate != 0
	if !named.Type.IsAddress() || named.Origin != flow.FromParam || !dependsOnIt {
		return false
	}
	signer = signer.Bare()
	for signer.Op == flow.Choice { // libraries give zero for a malformed signature
		if signer.Args[1].Is(0) {
			signer = signer.Args[2].Bare()
		} else {
			signer = signer.Args[1].Bare()
		}
	}
	return signer.Op == flow.Recover || signer.Op == flow.Unknown && signer.Origin&flow.FromInput != 0
}

func (s *slicer) testedForZero(made *flow.Value) (tested bool) {
	walk := s.Contract.NewWalk()
	for _, v := range s.Values() {
		isTest := v.Op == flow.Equal || v.Op == flow.Less || v.Op == flow.CodeSize
		if v.At < made.At || !isTest || v.Uses&(flow.Checked|flow.Decides) == 0 {
			continue
		}
		for _, operand := range v.Args {
			walk.From(operand, func(part *flow.Value) bool {
				tested = tested || part == made
				return part.Origin&flow.FromCreate != 0
			})
		}
	}
	return tested
}

func (s *slicer) callsAtHighLevel(create *flow.Event) bool {
	return slices.ContainsFunc(s.Trace.Events[create.Index+1:], func(call *flow.Event) bool {
		isHighLevel := call.Kind == flow.Call && (call.How == flow.Method || call.How == flow.Static && call.Method != "")
		return isHighLevel && call.Target.Origin&flow.FromCreate != 0 && create.Precedes(call)
	})
}

// pushSetUp shows the calls and records that concern the new contract.
func (s *slicer) pushSetUp(create *creation) {
	for _, event := range s.Trace.Events[create.Index+1:] {
		if event.Kind != flow.Call && event.Kind != flow.Write || !create.Precedes(event) {
			continue
		}
		applied, concerned := s.appliedBy(event)
		if !concerned {
			continue
		}
		var facts segment.Facts
		if create.Target != nil && !create.reserved {
			facts.AddIf(applied.origin&flow.FromSender != 0, appliesUnboundCaller)
			facts.AddIf(applied.params&^create.bound.params != 0, appliesUnboundInput)
			facts.AddIf(applied.accounts&^create.bound.params != 0, appliesUnboundAccount)
		}
		if create.unbound == nil && !facts.Empty() {
			create.unbound = event
		}
		word := segment.WordWrite
		if event.Kind == flow.Call {
			word = segment.CallWords[event.How]
			facts.AddIf(event.Target.Origin&flow.FromCreate != 0, segment.IsCreated)
		}
		s.PushNew(s.Sink, word, facts, event.Where)
	}
}

// appliedBy gives what a call or write goes by, and whether a new contract is among that.
func (s *slicer) appliedBy(event *flow.Event) (applied inputs, concernsNewContract bool) {
	applied.add(event.Target)
	if event.Kind == flow.Write {
		applied.add(event.Value)
		return applied, applied.origin&flow.FromCreate != 0
	}
	all := applied
	all.add(event.Args...)
	if all.origin&flow.FromCreate == 0 {
		return all, false
	}
	answers := keptParameters.Of(s.Contract, event, findKeptParameters)
	if len(answers) == 0 {
		return all, true
	}
	for i, arg := range event.Arguments {
		if slices.ContainsFunc(answers, func(kept []bool) bool { return i >= len(kept) || kept[i] }) {
			applied.add(arg)
		}
	}
	return applied, true
}

var keptParameters analysis.Summary[[]bool]

// findKeptParameters says of each parameter whether the function stores it or acts on it, and does not just log or check it.
func findKeptParameters(_ *analysis.Contract, trace *flow.Trace) (kept []bool) {
	const effects = flow.Stored | flow.Paid | flow.Called | flow.DecidesWrite | flow.DecidesCall | flow.DecidesPayment
	trace.FindUses()
	for _, param := range analysis.Parameters(trace) {
		// A signature or a salt that is only handed on proves something to another contract, and sets nothing here.
		isProof := param.Type.Kind == resolve.Struct || param.Type.Kind == resolve.FixedBytes
		kept = append(kept, param.Uses&effects != 0 || param.Uses&flow.Passed != 0 && !isProof)
	}
	return kept
}
