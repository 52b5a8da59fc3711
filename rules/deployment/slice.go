package deployment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a deployment.
var (
	resultTested         = segment.NewFact("result-tested", "A failed deployment reverts, or its result is tested for zero.")
	resultUntested       = segment.NewFact("result-untested", "The result of create or create2 is never tested for zero.")
	salted               = segment.NewFact("salted", "The address depends on a salt.")
	bindsCaller          = segment.NewFact("binds-caller", "The address depends on the caller.")
	bindsInput           = segment.NewFact("binds-input", "The address depends on a parameter.")
	bindsState           = segment.NewFact("binds-state", "The salt holds stored state, such as a counter.")
	bindsBlock           = segment.NewFact("binds-block", "The salt holds a block value.")
	appliesUnboundCaller = segment.NewFact("applies-unbound-caller", "The set-up uses the caller, on whom the address does not depend.")
	appliesUnboundInput  = segment.NewFact("applies-unbound-input", "The set-up uses a parameter on which the address does not depend.")
)

// Facts about a test of code size.
var (
	demandsNoCode   = segment.NewFact("demands-no-code", "The check passes only for an address with no code.")
	demandsCode     = segment.NewFact("demands-code", "The check passes only for an address with code.")
	txOriginTested  = segment.NewFact("tx.origin-tested", "The function also compares tx.origin with the caller or a parameter.")
	subjectIsCalled = segment.NewFact("subject-is-called", "The test decides whether the address is called.")
)

func (s *slicer) slice() {
	for _, event := range s.Trace.Events {
		switch {
		case event.Doomed:
		case event.Kind == flow.Create && (event.How == flow.LowLevel || event.Target != nil):
			s.sliceCreation(event)
		case (event.Kind == flow.Check || event.Kind == flow.Branch) && event.Value.Origin&flow.FromCodeSize != 0 && !s.Trace.Entry.ReadOnly():
			s.sliceCodeSize(event)
		}
	}
}

func (s *slicer) sliceCreation(create *flow.Event) {
	if segment.InOwnCode(create.Where).Frame == nil {
		return
	}
	s.Contract.Spend(len(s.Trace.Values) + 3*len(s.Trace.Events))
	s.Trace.FindUses()
	facts, word, made := s.Begin(create), segment.WordNew, create.Result
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	var bound flow.Value // the sum of all that the address depends on
	for _, part := range append(slices.Clip(create.Args), create.Target) {
		if part != nil {
			bound.Influence, bound.Params = bound.Influence|part.Influence, bound.Params|part.Params
		}
	}
	if create.Target != nil && tiedToCaller(create.Target, create.Given) {
		bound.Influence |= flow.FromSender
	}
	if create.How == flow.LowLevel {
		if word = segment.WordCreate; create.Target != nil {
			word = segment.WordCreate2
		}
	}
	untested := create.How == flow.LowLevel && !s.testedForZero(made)
	facts.AddIf(untested, resultUntested)
	facts.AddIf(!untested, resultTested)
	if salt := create.Target; salt != nil {
		facts.Add(salted)
		facts.AddIf(bound.Influence&flow.FromSender != 0, bindsCaller)
		facts.AddIf(bound.Influence&flow.FromInput != 0, bindsInput)
		facts.AddIf(salt.Origin&flow.FromState != 0, bindsState)
		facts.AddIf(salt.Origin&flow.FromBlock != 0, bindsBlock)
	}
	s.PushSink(word, facts, create.Where)
	setUp := s.pushSetUp(create, &bound)
	s.PushUses(made, flow.Stored|flow.Returned|flow.Passed)
	site := create.Where
	if !untested {
		site = segment.OutsideLibraries(site)
	}
	s.Finish(site, func(e *segment.Explanation) {
		e.Path(site, "deploys the contract")
		if at := segment.Quote(segment.InOwnCodeOr(site)); setUp != nil {
			e.Path(setUp.Where, "applies settings that the address does not depend on")
			e.Conclude("Hash the caller and every setting into the salt.",
				"The address that `%s` deploys to does not depend on the settings applied afterwards, so anyone can take it first.", at)
		} else if untested {
			e.Conclude("Revert when the result is zero.", "`%s` gives zero when deployment fails, and the result is used with no test for that.", at)
		} else {
			e.Conclude("Hash the caller into the salt.", "Anyone can take the address that `%s` deploys to by using the same salt first.", at)
		}
	})
}

// tiedToCaller matches a check that the salt holds the caller's address.
func tiedToCaller(salt *flow.Value, given *flow.Assumption) bool {
	for assumption := range given.Recent {
		if cond := assumption.Cond; cond.Origin&flow.FromSender != 0 && cond.Origin&flow.FromState == 0 && cond.Params&salt.Params != 0 {
			return true
		}
	}
	return false
}

func (s *slicer) testedForZero(made *flow.Value) bool {
	for _, v := range s.Trace.Values {
		if v.At < made.At || v.Op != flow.Equal && v.Op != flow.Less && v.Op != flow.CodeSize || v.Uses&(flow.Checked|flow.Decides) == 0 {
			continue
		}
		for _, operand := range v.Args {
			tested := false
			s.Contract.NewWalk().From(operand, func(part *flow.Value) bool {
				tested = tested || part == made
				return part.Origin&flow.FromCreate != 0
			})
			if tested {
				return true
			}
		}
	}
	return false
}

// pushSetUp shows the calls and records that concern the new contract, and returns the first that the address does not bind.
func (s *slicer) pushSetUp(create *flow.Event, bound *flow.Value) (unbound *flow.Event) {
	for _, event := range s.Trace.Events[create.Index+1:] {
		if event.Kind != flow.Call && event.Kind != flow.Write || !create.Precedes(event) {
			continue
		}
		var applied flow.Value
		for _, part := range append(slices.Clip(event.Args), event.Target, event.Value) {
			if part != nil && (part != event.Value || event.Kind == flow.Write) {
				applied.Influence, applied.Params = applied.Influence|part.Influence, applied.Params|part.Params
			}
		}
		if applied.Influence&flow.FromCreate == 0 {
			continue
		}
		var facts segment.Facts
		if create.Target != nil && bound.Influence&flow.FromSender == 0 {
			facts.AddIf(applied.Influence&flow.FromSender != 0, appliesUnboundCaller)
			facts.AddIf(applied.Params&^bound.Params != 0, appliesUnboundInput)
		}
		if unbound == nil && facts != (segment.Facts{}) {
			unbound = event
		}
		word := segment.WordWrite
		if event.Kind == flow.Call {
			word = segment.CallWords[event.How]
			facts.AddIf(event.Target.Origin&flow.FromCreate != 0, segment.IsCreated)
		}
		s.PushNew(s.Sink, word, facts, event.Where)
	}
	return unbound
}

// codeSizeIn finds a test of code size in cond, and says whether cond holding speaks for there being code.
func codeSizeIn(cond *flow.Value, hasCode bool, depth int) (*flow.Value, bool) {
	if cond = cond.Bare(); cond.Op == flow.CodeSize {
		return cond, hasCode
	}
	if depth == 0 || cond.Origin&flow.FromCodeSize == 0 {
		return nil, false
	}
	for i, arg := range cond.Content() {
		flips := cond.Op == flow.Not || cond.Op == flow.Equal || cond.Op == flow.Less && i == 0
		if size, sense := codeSizeIn(arg, hasCode != flips, depth-1); size != nil {
			return size, sense
		}
	}
	return nil, false
}

// decidesCallback reports whether subject is called as part of the test, or in what the test decides.
func (s *slicer) decidesCallback(test *flow.Event, subject *flow.Value) bool {
	from, to := test.Index, test.Index
	if test.Kind == flow.Branch {
		to = test.Reach()
	} else if test.Value.Origin&flow.FromResult != 0 {
		from = max(test.Index-segment.LookAhead, 0)
	}
	return slices.ContainsFunc(s.Trace.Events[from:min(to, from+segment.LookAhead)], func(event *flow.Event) bool {
		return event.Kind == flow.Call && event.Target.Key == subject.Key && event.How != flow.Stipend
	})
}

func (s *slicer) sliceCodeSize(test *flow.Event) {
	size, hasCode := codeSizeIn(test.Value, true, 8)
	if size == nil || size.Args[0].Origin&(flow.FromSender|flow.FromInput) == 0 || segment.InDependency(test.Where) {
		return
	}
	subject := size.Args[0]
	facts := s.Begin(test).With(s.Control(subject))
	word := segment.WordIf
	if test.Kind == flow.Check {
		word = segment.WordRequire
		facts.AddIf(hasCode, demandsCode)
		facts.AddIf(!hasCode, demandsNoCode)
	}
	facts.AddIf(s.decidesCallback(test, subject), subjectIsCalled)
	s.Contract.Spend(len(s.Trace.Values))
	s.Trace.FindUses()
	for _, v := range s.Trace.Values {
		if v.Op == flow.Equal && v.Uses&(flow.Checked|flow.Decides) != 0 {
			x, y := v.Args[0].Bare(), v.Args[1].Bare()
			facts.AddIf(x.Op == flow.TxOrigin && y.Origin&flow.FromCaller != 0 || y.Op == flow.TxOrigin && x.Origin&flow.FromCaller != 0, txOriginTested)
		}
	}
	s.Push(segment.OpWords[flow.CodeSize], segment.Facts{}, size.Where)
	s.PushSink(word, facts, test.Where)
	if test.Kind == flow.Branch {
		s.PushUses(test.Value, segment.AnyUse)
	}
	s.Finish(test.Where, func(e *segment.Explanation) {
		e.Path(test.Where, "takes an address with no code for a plain account")
		e.Conclude("Do not rely on telling accounts from contracts; make the function safe for both.",
			"`%s` does not keep contracts out: one that is still being constructed has no code.", segment.Quote(test.Where))
	})
}
