package segment

import "github.com/stip-ci/stip-ci/internal/flow"

// Facts about the part that a value plays in an outline. A few dozen examples cannot teach a network to parse
// an expression, so each token says itself what takes it, what it is held against and what comes of it.
var (
	isEquated, isOrdered = fact("equated"), fact("ordered")
	isLookedUp           = fact("looked-up")
	handedOn             = fact("handed-on") // to code whose source is missing, or that is not followed
	operandFacts         = map[flow.Op]Fact{
		flow.Add: fact("added"), flow.Sub: fact("in-difference"), flow.Mul: fact("multiplied"), flow.Div: fact("in-quotient"),
		flow.Mod: fact("in-remainder"), flow.Narrow: fact("narrowed"), flow.Unknown: handedOn,
	}

	againstZero     = fact("against-zero")
	againstConstant = fact("against-constant")
	againstCaller   = fact("against-caller")
	againstState    = fact("against-state")
	againstInput    = fact("against-input")
	againstBlock    = fact("against-block")

	mustHold, mustFail = fact("must-hold"), fact("must-fail")
	admitsSome         = fact("admits-some")
	admitsFew          = fact("admits-few")
	admitsAnyone       = fact("admits-anyone")

	isUnused = fact("unused")
	fates    = [...]struct {
		uses flow.Use
		fact Fact
	}{
		{flow.Checked | flow.Decides, fact("reaches-test")}, {flow.Stored, fact("reaches-storage")}, {flow.Returned | flow.DecidesReturn, fact("reaches-return")},
		{flow.Passed, fact("reaches-call")}, {flow.Paid | flow.Called, fact("reaches-payment")}, {flow.Logged, fact("reaches-log")},
		{flow.Hashed, fact("reaches-hash")},
	}
)

// roles holds those facts for the values of one trace, without their conversions.
type roles map[*flow.Value]Facts

func (r roles) add(v *flow.Value, facts Facts) { r[v.Bare()] = r[v.Bare()].With(facts) }

// of gives a value's role and its fate.
func (r roles) of(v *flow.Value) Facts {
	facts := r[v.Bare()]
	facts.addIf(v.Uses == 0 && !facts.Has(handedOn), isUnused)
	for _, fate := range fates {
		facts.addIf(v.Uses&fate.uses != 0, fate.fact)
	}
	return facts
}

func (s *slicer) findRoles() roles {
	s.trace.FindUses()
	s.contract.Spend(10 * len(s.trace.Values))
	r, effects := roles{}, s.effectsBefore()
	for _, v := range s.trace.Values {
		if v.Uses != 0 || v.Op == flow.Unknown {
			r.addOperands(v)
		}
	}
	for _, event := range s.trace.Events {
		switch {
		case event.Doomed:
		case event.Kind == flow.Check:
			s.addTests(r, event.Value, testDepth, true)
		case event.Kind == flow.Branch:
			s.addTests(r, event.Value, testDepth, outcomesOf(event, effects)...)
		case event.Kind == flow.Return && len(event.Args) == 1 && event.Args[0].Bits == 1:
			s.addTests(r, event.Args[0], testDepth, true, false)
		}
	}
	return r
}

func (r roles) addOperands(v *flow.Value) {
	for i, operand := range v.Args {
		switch v.Op {
		case flow.Equal:
			r.add(operand, against(v.Args[1-i]).With(factsOf(isEquated)))
		case flow.Less:
			r.add(operand, against(v.Args[1-i]).With(factsOf(isOrdered)))
		case flow.Ref, flow.Load:
			r.add(operand, factsOf(isLookedUp))
		default:
			if fact, ok := operandFacts[v.Op]; ok {
				r.add(operand, factsOf(fact))
			}
		}
	}
}

// against says what is on the other side of a comparison.
func against(other *flow.Value) Facts {
	switch {
	case other.Is(0):
		return factsOf(againstZero)
	case other.Constant():
		return factsOf(againstConstant)
	case other.IsCaller():
		return factsOf(againstCaller)
	case other.Origin&flow.FromBlock != 0:
		return factsOf(againstBlock)
	case other.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult) != 0:
		return factsOf(againstState)
	case other.Origin&flow.FromCaller != 0:
		return factsOf(againstInput)
	}
	return Facts{}
}

// effectsBefore counts, for each event and for the end, the earlier events that change something.
func (s *slicer) effectsBefore() []int {
	counts := make([]int, len(s.trace.Events)+1)
	for i, event := range s.trace.Events {
		counts[i+1] = counts[i]
		switch kind := event.Kind; {
		case event.Doomed:
		case kind == flow.Write && !s.trace.IsLock(event.Target.Slot), kind == flow.Call && event.How != flow.Static && !event.DeclaredView,
			kind == flow.Create, kind == flow.Destroy:
			counts[i+1]++
		}
	}
	return counts
}

// outcomesOf gives the outcome of a branch without which the function does nothing, or else both.
func outcomesOf(branch *flow.Event, effects []int) []bool {
	idle := func(arm *flow.Region) bool {
		resume := branch.Else.End
		if arm.Leaves != nil {
			resume = arm.Leaves.End
		}
		return effects[branch.Index] == 0 && effects[arm.End] == effects[arm.Start] && effects[resume] == effects[len(effects)-1]
	}
	switch {
	case branch.Then.Reverts != branch.Else.Reverts:
		return []bool{branch.Else.Reverts}
	case idle(branch.Then) != idle(branch.Else):
		return []bool{idle(branch.Else)}
	}
	return []bool{true, false}
}

// testDepth is how many levels of && and || are taken apart.
const testDepth = 8

// addTests takes a condition apart, and tells the operands of each part whom that part alone lets through.
// outcomes holds the one that the code demands, or both.
func (s *slicer) addTests(r roles, cond *flow.Value, depth int, outcomes ...bool) {
	s.contract.Spend(20)
	switch cond = cond.Bare(); {
	case depth == 0:
	case cond.Op == flow.Not && len(outcomes) == 1:
		s.addTests(r, cond.Args[0], depth-1, !outcomes[0])
	case cond.Op == flow.Not, cond.Op == flow.And, cond.Op == flow.Or:
		for _, part := range cond.Args {
			s.addTests(r, part, depth-1, outcomes...)
		}
	default:
		authority := flow.Anyone
		for _, holds := range outcomes {
			authority = max(authority, s.contract.Grants(cond, holds))
		}
		var facts Facts
		facts.addIf(authority == flow.Anyone, admitsAnyone)
		facts.addIf(authority > flow.Anyone, admitsSome)
		facts.addIf(authority.Privileged(), admitsFew)
		facts.addIf(len(outcomes) == 1 && outcomes[0], mustHold)
		facts.addIf(len(outcomes) == 1 && !outcomes[0], mustFail)
		r.addBelow(cond, facts, 2)
	}
}

// addBelow reaches the sides of a comparison, and the keys that they are looked up by.
func (r roles) addBelow(v *flow.Value, facts Facts, depth int) {
	r.add(v, facts)
	if args := v.Bare().Args; depth > 0 {
		for _, operand := range args[:min(len(args), mostOperands)] {
			r.addBelow(operand, facts, depth-1)
		}
	}
}
