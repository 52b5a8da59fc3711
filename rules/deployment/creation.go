package deployment

import (
	"math"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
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
	codeHoldsSetUp = segment.NewFact("init-code-holds-set-up",
		"The init code holds an account or data that the caller gives, so whoever deploys it first gets a contract with those same settings.")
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

// bindTiedInputs adds the input that the address depends on at one remove: all of it where raw calldata goes in,
// and a parameter that must equal one that is bound.
func (c *creation) bindTiedInputs() {
	if c.bound.origin&flow.FromCalldata != 0 && c.bound.origin&flow.FromSender == 0 {
		c.bound.params = math.MaxUint64
	}
	for assumption := range c.Given.Recent {
		if assumption.Holds && !assumption.Joined {
			c.bindTiedBy(assumption.Cond, deepestTest)
		}
	}
}

// bindTiedBy also reads a check that lets a salt opt out, as by starting with zeroes.
func (c *creation) bindTiedBy(cond *flow.Value, depth int) {
	switch cond = cond.Bare(); {
	case depth == 0:
	case cond.Op == flow.Or, cond.Op == flow.BitOr:
		c.bindTiedBy(cond.Args[0], depth-1)
		c.bindTiedBy(cond.Args[1], depth-1)
	case cond.Op == flow.Equal:
		for i, side := range cond.Args {
			if other := cond.Args[1-i]; c.binds(side) && other.Influence == flow.FromParam {
				c.bound.params |= other.Params
			}
		}
	}
}

// binds reports whether v comes from parameters, and only from those that the address depends on.
func (c *creation) binds(v *flow.Value) bool { return v.Params != 0 && v.Params&^c.bound.params == 0 }

func (s *slicer) sliceCreation(event *flow.Event) {
	if segment.InOwnCode(event.Where).Frame == nil {
		return
	}
	s.Contract.Spend(3 * len(s.Trace.Events))
	create := &creation{Event: event}
	create.bound.add(event.Args...)
	create.bound.add(event.Target)
	create.bindTiedInputs()

	facts := s.Begin(event)
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	facts.AddIf(s.EntryFacts().Has(segment.InLibrary), segment.InLibrary)
	untested := event.How == flow.LowLevel && !s.testedForZero(event.Result)
	facts.AddIf(untested, resultUntested)
	facts.AddIf(untested && s.callsAtHighLevel(event), laterReverts)
	facts.AddIf(!untested, resultTested)
	if event.Target != nil {
		facts = facts.With(s.saltFacts(create))
		facts.AddIf(facts.Has(segment.OpenToUsers) && s.missingCodeMayRefuse(create), segment.GuardSourceMissing)
		create.reserved = facts.Has(bindsCaller) || facts.Has(bindsSigner)
	}
	s.PushSink(creationWord(event), facts, event.Where)
	s.Trace.FindUses()
	s.pushSetUp(create)
	hindrances := segment.FactsOf(segment.InLibrary, segment.GuardSourceMissing, bindsState, bindsBlock)
	anyoneCanRepeat := facts.Has(segment.OpenToUsers) && facts.Has(bindsInput) && !facts.HasAny(hindrances)
	s.Tokens[s.Sink].Facts.AddIf(anyoneCanRepeat && slices.ContainsFunc(s.Tokens[s.Sink:], namesUnboundAccount), ownerCanBeTaken)
	s.PushUses(event.Result, flow.Stored|flow.Returned|flow.Passed)

	site := event.Where
	if !untested { // then what is wrong is how a library is used
		site = segment.OutsideLibraries(site)
	}
	s.Finish(site, func(e *segment.Explanation) { explainCreation(e, create, site, facts) })
}

// missingCodeMayRefuse reports whether a function whose source is missing may decide who gets an address:
// it is a check, or it must approve of an input on which the address depends.
func (s *slicer) missingCodeMayRefuse(create *creation) bool {
	for assumption := range create.Given.Recent {
		if cond := assumption.Cond.Bare(); cond.Op == flow.Unknown && assumption.Holds && cond.Params&create.bound.params != 0 {
			return true
		}
	}
	return s.FollowsMissingCheck(create.Event)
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
	facts.AddIf(salt.Origin&flow.FromState != 0 || s.Ingredients(salt).Has(analysis.IsProceeds), bindsState)
	facts.AddIf(salt.Origin&flow.FromBlock != 0, bindsBlock)
	facts.AddIf(slices.ContainsFunc(create.Args, func(arg *flow.Value) bool { return s.holdsSetUp(arg, deepestTest) }), codeHoldsSetUp)
	// A check may tie the salt to an account, as when it must start with the caller's address.
	for assumption := range create.Given.Recent {
		cond := assumption.Cond
		namesCaller := cond.Origin&flow.FromSender != 0 && cond.Origin&flow.FromState == 0
		facts.AddIf(namesCaller && cond.Params&salt.Params != 0, bindsCaller)
		facts.AddIf(!assumption.Joined && create.admitsBoundAccount(cond, assumption.Holds, deepestTest), bindsCaller)
		facts.AddIf(assumption.Holds && demandsSigner(cond, create), bindsSigner)
	}
	return facts
}

// holdsSetUp matches a part of the init code that is, or encodes, an address or bytes that the caller gives.
func (s *slicer) holdsSetUp(part *flow.Value, depth int) bool {
	switch {
	case depth == 0 || part.Origin&flow.FromInput == 0 || part.Bare().Op == flow.Hash:
		return false
	case part.Type.IsAddress(), part.Type.Kind == resolve.Struct:
		return true
	case part.Type.Kind == resolve.Bytes && part.Bare().Op != flow.Encode:
		return !s.isText(part.Bare())
	}
	return slices.ContainsFunc(part.Content(), func(inner *flow.Value) bool { return s.holdsSetUp(inner, depth-1) })
}

// isText matches a parameter that is declared as a string, such as a token's name. Types do not tell it from bytes.
func (s *slicer) isText(v *flow.Value) bool {
	return v.Op == flow.Param && slices.ContainsFunc(s.Trace.Entry.Decl.Params, func(param *solparser.Variable) bool {
		return param.Name == v.Name && resolve.LastName(param.Type) == "string"
	})
}

// admitsBoundAccount matches a check that the caller is an account on which the address depends, or else its operator.
func (c *creation) admitsBoundAccount(cond *flow.Value, holds bool, depth int) bool {
	switch cond = cond.Bare(); {
	case depth == 0 || cond.Influence&flow.FromSender == 0:
		return false
	case cond.Op == flow.Not:
		return c.admitsBoundAccount(cond.Args[0], !holds, depth-1)
	case cond.Op == flow.And, cond.Op == flow.Or:
		return c.admitsBoundAccount(cond.Args[0], holds, depth-1) || c.admitsBoundAccount(cond.Args[1], holds, depth-1)
	case cond.Op == flow.Equal && holds:
		return cond.Args[0].IsCaller() && c.binds(cond.Args[1]) || cond.Args[1].IsCaller() && c.binds(cond.Args[0])
	case cond.Op == flow.Load, cond.Op == flow.Result: // `isManager[asset][msg.sender]`, or `asset.hasRole(ADMIN, msg.sender)`
		return holds && c.binds(cond)
	}
	return false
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
		if v.At < made.At || !isTest || v.Uses&(flow.Checked|flow.Decides|flow.Returned) == 0 {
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
