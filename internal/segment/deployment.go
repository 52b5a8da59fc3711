package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Facts about a deployment.
var (
	resultTested   = fact("result-tested")
	resultUntested = fact("result-untested")
	salted         = fact("salted")
	bindsCaller    = fact("binds-caller")
	bindsInput     = fact("binds-input")
	bindsCounter   = fact("binds-state")
	bindsBlock     = fact("binds-block")
	unboundCaller  = fact("applies-unbound-caller")
	unboundInput   = fact("applies-unbound-input")
)

// Facts about a test of code size.
var (
	demandsNoCode = fact("demands-no-code")
	demandsCode   = fact("demands-code")
	originTested  = fact("tx.origin-tested")
	callsSubject  = fact("subject-is-called")
)

func (s *slicer) deployment() {
	for _, event := range s.trace.Events {
		switch {
		case event.Doomed:
		case event.Kind == flow.Create && (event.How == flow.LowLevel || event.Target != nil):
			s.sliceCreation(event)
		case (event.Kind == flow.Check || event.Kind == flow.Branch) && event.Value.Origin&flow.FromCodeSize != 0 && !s.trace.Entry.ReadOnly():
			s.sliceCodeSize(event)
		}
	}
}

func (s *slicer) sliceCreation(create *flow.Event) {
	if inOwnCode(create.Where).Frame == nil {
		return
	}
	s.contract.Spend(len(s.trace.Values) + 3*len(s.trace.Events))
	s.trace.FindUses()
	facts, word, made := s.begin(create), wordNew, create.Result
	facts.addIf(s.tokens[0].Facts.Has(entryInternal), entryInternal)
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
		if word = wordCreate; create.Target != nil {
			word = wordCreate2
		}
	}
	untested := create.How == flow.LowLevel && !s.testedForZero(made)
	facts.addIf(untested, resultUntested)
	facts.addIf(!untested, resultTested)
	if salt := create.Target; salt != nil {
		facts.Add(salted)
		facts.addIf(bound.Influence&flow.FromSender != 0, bindsCaller)
		facts.addIf(bound.Influence&flow.FromInput != 0, bindsInput)
		facts.addIf(salt.Origin&flow.FromState != 0, bindsCounter)
		facts.addIf(salt.Origin&flow.FromBlock != 0, bindsBlock)
	}
	s.pushSink(word, facts, create.Where)
	setUp := s.pushSetUp(create, &bound)
	s.pushUses(made, flow.Stored|flow.Returned|flow.Passed)
	site := create.Where
	if !untested {
		site = outsideLibraries(site)
	}
	s.finish(site, func(told *story) {
		told.path(site, "deploys the contract")
		if at := quote(inOwnCodeOr(site)); setUp != nil {
			told.path(setUp.Where, "applies settings that the address does not depend on")
			told.conclude("Hash the caller and every setting into the salt.",
				"The address that `%s` deploys to does not depend on the settings applied afterwards, so anyone can take it first.", at)
		} else if untested {
			told.conclude("Revert when the result is zero.", "`%s` gives zero when deployment fails, and the result is used with no test for that.", at)
		} else {
			told.conclude("Hash the caller into the salt.", "Anyone can take the address that `%s` deploys to by using the same salt first.", at)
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
	for _, v := range s.trace.Values {
		if v.At < made.At || v.Op != flow.Equal && v.Op != flow.Less && v.Op != flow.CodeSize || v.Uses&(flow.Checked|flow.Decides) == 0 {
			continue
		}
		for _, operand := range v.Args {
			tested := false
			s.contract.NewWalk().From(operand, func(part *flow.Value) bool {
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
	for _, event := range s.trace.Events[create.Index+1:] {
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
		var facts Facts
		if create.Target != nil && bound.Influence&flow.FromSender == 0 {
			facts.addIf(applied.Influence&flow.FromSender != 0, unboundCaller)
			facts.addIf(applied.Params&^bound.Params != 0, unboundInput)
		}
		if unbound == nil && facts != (Facts{}) {
			unbound = event
		}
		word := wordSet
		if event.Kind == flow.Call {
			word = callWords[event.How]
			facts.addIf(event.Target.Origin&flow.FromCreate != 0, isCreated)
		}
		s.pushNew(s.sink, word, facts, event.Where)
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
		from = max(test.Index-lookAhead, 0)
	}
	return slices.ContainsFunc(s.trace.Events[from:min(to, from+lookAhead)], func(event *flow.Event) bool {
		return event.Kind == flow.Call && event.Target.Key == subject.Key && event.How != flow.Stipend
	})
}

func (s *slicer) sliceCodeSize(test *flow.Event) {
	size, hasCode := codeSizeIn(test.Value, true, 8)
	if size == nil || size.Args[0].Origin&(flow.FromSender|flow.FromInput) == 0 || inDependency(test.Where) {
		return
	}
	subject := size.Args[0]
	facts := s.begin(test).With(s.control(subject))
	word := wordBranch
	if test.Kind == flow.Check {
		word = wordCheck
		facts.addIf(hasCode, demandsCode)
		facts.addIf(!hasCode, demandsNoCode)
	}
	facts.addIf(s.decidesCallback(test, subject), callsSubject)
	s.contract.Spend(len(s.trace.Values))
	s.trace.FindUses()
	for _, v := range s.trace.Values {
		if v.Op == flow.Equal && v.Uses&(flow.Checked|flow.Decides) != 0 {
			x, y := v.Args[0].Bare(), v.Args[1].Bare()
			facts.addIf(x.Op == flow.TxOrigin && y.Origin&flow.FromCaller != 0 || y.Op == flow.TxOrigin && x.Origin&flow.FromCaller != 0, originTested)
		}
	}
	s.push(opWords[flow.CodeSize], Facts{}, size.Where)
	s.pushSink(word, facts, test.Where)
	if test.Kind == flow.Branch {
		s.pushUses(test.Value, anyUse)
	}
	s.finish(test.Where, func(told *story) {
		told.path(test.Where, "takes an address with no code for a plain account")
		told.conclude("Do not rely on telling accounts from contracts; make the function safe for both.",
			"`%s` does not keep contracts out: one that is still being constructed has no code.", quote(test.Where))
	})
}
