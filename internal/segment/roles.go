package segment

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Facts about the part that a value plays in an outline. A few dozen examples cannot teach a network to parse
// an expression, so each token says itself what takes it, what it is compared with and what comes of it.
var (
	equated      = NewFact("equated", "The value is one side of == or !=.")
	ordered      = NewFact("ordered", "The value is one side of <, <=, > or >=.")
	lookedUp     = NewFact("looked-up", "The value is a key or an index into storage.")
	handedOn     = NewFact("handed-on", "The value goes to code whose source is missing, or that is not followed.")
	operandFacts = byOp(map[flow.Op]Fact{
		flow.Add:     NewFact("added", "The value is an operand of a sum."),
		flow.Sub:     NewFact("in-difference", "The value is an operand of a subtraction."),
		flow.Mul:     NewFact("multiplied", "The value is an operand of a product."),
		flow.Div:     NewFact("in-quotient", "The value is an operand of a division."),
		flow.Mod:     NewFact("in-remainder", "The value is an operand of a modulo."),
		flow.Narrow:  NewFact("narrowed", "The value is cast to a type that may not hold it."),
		flow.Unknown: handedOn,
		flow.Equal:   equated,
		flow.Less:    ordered,
		flow.Ref:     lookedUp,
		flow.Load:    lookedUp,
	})

	againstZero     = NewFact("against-zero", "The value is compared with zero.")
	againstConstant = NewFact("against-constant", "The value is compared with a constant other than zero.")
	againstCaller   = NewFact("against-caller", "The value is compared with the caller's address.")
	againstState    = NewFact("against-state", "The value is compared with state, an immutable or another contract's answer.")
	againstInput    = NewFact("against-input", "The value is compared with something that the caller gives.")
	againstBlock    = NewFact("against-block", "The value is compared with a block value.")

	mustHold     = NewFact("must-hold", "The function goes on only if the comparison holds.")
	mustFail     = NewFact("must-fail", "The function goes on only if the comparison fails.")
	admitsSome   = NewFact("admits-some", "The test lets only some callers through.")
	admitsFew    = NewFact("admits-few", "The test lets only privileged callers through.")
	admitsAnyone = NewFact("admits-anyone", "The test does not restrict the caller.")

	unused   = NewFact("unused", "Nothing depends on the value.")
	useFacts = [...]struct {
		uses flow.Use
		fact Fact
	}{
		{flow.Checked | flow.Decides, NewFact("reaches-test", "The value goes into a check or a branch.")},
		{flow.Stored, NewFact("reaches-storage", "The value goes into a write.")},
		{flow.Returned | flow.DecidesReturn, NewFact("reaches-return", "The value goes into, or decides, what the function returns.")},
		{flow.Passed, NewFact("reaches-call", "The value goes into an argument of an external call.")},
		{flow.Paid | flow.Called, NewFact("reaches-payment", "The value goes into a payment, or into the address that is called.")},
		{flow.Logged, NewFact("reaches-log", "The value goes into an event.")},
		{flow.Hashed, NewFact("reaches-hash", "The value goes into a hash.")},
	}
)

// byOp lays out facts for a quick look-up. An operation that has none gets nil.
func byOp(facts map[flow.Op]Fact) (table [flow.OpCount]*Fact) {
	for op, fact := range facts {
		table[op] = &fact
	}
	return table
}

// roles holds those facts for some values of one trace, without their conversions.
type roles struct {
	rows  map[*flow.Value]int // into facts
	facts []Facts
	// keys has a bit for the Key of each watched value, which spares most others a look into rows.
	keys [64]uint64
}

// keyBit gives the place of a value in roles.keys.
func keyBit(v *flow.Value) (word, bit uint64) { return v.Key / 64 % 64, 1 << (v.Key % 64) }

// watch gives a value's row. Facts about a value that has none are dropped.
func (r *roles) watch(v *flow.Value) int {
	row, known := r.rows[v.Bare()]
	if !known {
		word, bit := keyBit(v.Bare())
		row, r.keys[word] = len(r.facts), r.keys[word]|bit
		r.rows[v.Bare()], r.facts = row, append(r.facts, Facts{})
	}
	return row
}

func (r *roles) reset() {
	clear(r.rows)
	r.facts, r.keys = r.facts[:0], [len(r.keys)]uint64{}
}

// of is nil for a value that is not watched.
func (r *roles) of(v *flow.Value) *Facts {
	v = v.Bare()
	if word, bit := keyBit(v); r.keys[word]&bit == 0 {
		return nil
	}
	if row, known := r.rows[v]; known {
		return &r.facts[row]
	}
	return nil
}

// addTo adds the facts about what takes the value of a row, and about what it goes on to do.
func (r *roles) addTo(facts *Facts, row int, v *flow.Value) {
	*facts = facts.With(r.facts[row])
	facts.AddIf(v.Uses == 0 && !r.facts[row].Has(handedOn), unused)
	for _, use := range useFacts {
		facts.AddIf(v.Uses&use.uses != 0, use.fact)
	}
}

func (p *Pass) findRoles(r *roles) {
	p.Trace.FindUses()
	p.Contract.Spend(10 * len(p.Trace.Values))
	effects := p.effectsBefore()
	for _, v := range p.Trace.Values {
		if v.Uses != 0 || v.Op == flow.Unknown {
			r.addOperands(v)
		}
	}
	for _, event := range p.Trace.Events {
		switch {
		case event.Reverts:
		case event.Kind == flow.Check:
			p.addTests(r, event.Value, testDepth, true)
		case event.Kind == flow.Branch:
			p.addTests(r, event.Value, testDepth, outcomesOf(event, effects)...)
		case event.Kind == flow.Return && len(event.Args) == 1 && event.Args[0].Bits == 1:
			p.addTests(r, event.Args[0], testDepth, true, false)
		}
	}
}

func (r *roles) addOperands(v *flow.Value) {
	role := operandFacts[v.Op]
	if role == nil {
		return
	}
	for i, operand := range v.Args {
		if facts := r.of(operand); facts != nil {
			facts.Add(*role)
			if v.Op == flow.Equal || v.Op == flow.Less {
				addAgainst(facts, v.Args[1-i])
			}
		}
	}
}

// addAgainst says what is on the other side of a comparison.
func addAgainst(facts *Facts, other *flow.Value) {
	switch {
	case other.Is(0):
		facts.Add(againstZero)
	case other.Constant():
		facts.Add(againstConstant)
	case other.IsCaller():
		facts.Add(againstCaller)
	case other.Origin&flow.FromBlock != 0:
		facts.Add(againstBlock)
	case other.Origin&(flow.FromState|flow.FromImmutable|flow.FromResult) != 0:
		facts.Add(againstState)
	case other.Origin&flow.FromCaller != 0:
		facts.Add(againstInput)
	}
}

// effectsBefore counts, for each event and for the end, the earlier events that change something.
func (p *Pass) effectsBefore() []int {
	counts := make([]int, len(p.Trace.Events)+1)
	for i, event := range p.Trace.Events {
		counts[i+1] = counts[i]
		switch kind := event.Kind; {
		case event.Reverts:
		case kind == flow.Write && !p.Contract.IsLock(p.Trace, event.Target.Slot),
			kind == flow.Call && !analysis.IsView(event),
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
func (p *Pass) addTests(r *roles, cond *flow.Value, depth int, outcomes ...bool) {
	p.Contract.Spend(20)
	cond = cond.Bare()
	switch {
	case depth == 0:
	case cond.Op == flow.Not && len(outcomes) == 1:
		p.addTests(r, cond.Args[0], depth-1, !outcomes[0])
	case cond.Op == flow.Not, cond.Op == flow.And, cond.Op == flow.Or:
		for _, part := range cond.Args {
			p.addTests(r, part, depth-1, outcomes...)
		}
	default:
		var room [1 + mostOperands + mostOperands*mostOperands]*Facts
		watched := r.below(room[:0], cond, 2)
		if len(watched) == 0 {
			return
		}
		authority := analysis.Anyone
		for _, holds := range outcomes {
			authority = max(authority, p.Contract.Grants(cond, holds))
		}
		var facts Facts
		facts.AddIf(authority == analysis.Anyone, admitsAnyone)
		facts.AddIf(authority > analysis.Anyone, admitsSome)
		facts.AddIf(authority.Privileged(), admitsFew)
		facts.AddIf(len(outcomes) == 1 && outcomes[0], mustHold)
		facts.AddIf(len(outcomes) == 1 && !outcomes[0], mustFail)
		for _, own := range watched {
			*own = own.With(facts)
		}
	}
}

// below appends the rows of a comparison, of its sides, and of the keys that they are looked up by.
func (r *roles) below(rows []*Facts, v *flow.Value, depth int) []*Facts {
	if own := r.of(v); own != nil {
		rows = append(rows, own)
	}
	if args := v.Bare().Args; depth > 0 {
		for _, operand := range args[:min(len(args), mostOperands)] {
			rows = r.below(rows, operand, depth-1)
		}
	}
	return rows
}
