package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// amountTable is what a whole trace says about its numbers, by their keys.
type amountTable struct {
	// tested holds operations whose wrapping is tested or checked somewhere, and the key sums of operand pairs tested beforehand.
	tested map[uint64]bool
	// covered holds the subtractions that follow a check of their very operands.
	covered map[uint64]bool
	// debits and sums list the operations that take a number from, or add it to, something stored.
	debits, sums map[uint64][]*flow.Value
	transferred  map[uint64]bool
	// spent holds the parameters that go into an amount which is safely debited or really transferred.
	spent uint64
	// looksUp holds the keys under which a check reads a record.
	looksUp map[uint64]bool
}

func findAmounts(trace *flow.Trace) *amountTable {
	l := &amountTable{
		tested: map[uint64]bool{}, covered: map[uint64]bool{}, transferred: map[uint64]bool{}, looksUp: map[uint64]bool{},
		debits: map[uint64][]*flow.Value{}, sums: map[uint64][]*flow.Value{},
	}
	for _, v := range trace.Values {
		switch v.Op {
		case flow.Less, flow.Equal:
			if v.Uses&(flow.Checked|flow.Decides) != 0 {
				flow.WrapTests(v, func(key uint64) { l.tested[key] = true })
			}
		case flow.Load:
			for _, key := range v.Args {
				l.looksUp[key.Key] = l.looksUp[key.Key] || v.Uses&flow.Checked != 0
			}
		case flow.Add, flow.Sub, flow.Mul:
			if !v.Wraps {
				l.tested[v.Key] = true
			}
			l.noteAdjustment(v)
		}
	}
	for _, event := range trace.Events {
		if event.Kind == flow.Wrap && event.Value.Op == flow.Sub && plainlyCovered(event) {
			l.covered[event.Value.Key] = true
		}
		if event.Kind == flow.Call && event.Pays() && event.Method != "mint" {
			for _, amount := range append(slices.Clip(event.Args), event.Value) {
				if amount != nil {
					l.transferred[amount.Key] = true
					if !amount.Type.IsAddress() {
						l.spent |= amount.Params
					}
				}
			}
		}
	}
	for _, debits := range l.debits {
		for _, debit := range debits {
			if l.safe(debit) {
				l.spent |= debit.Args[1].Params
			}
		}
	}
	// Signed maths adds `uint(y)` and then tests the sum.
	for _, v := range trace.Values {
		if v.Wraps && (v.Op == flow.Add || v.Op == flow.Sub) && l.tested[v.Key] && v.Args[1].Op == flow.Narrow && v.Args[1].Frame == v.Frame && v.Args[1].Width() == v.Args[1].Args[0].Width() {
			l.tested[v.Args[1].Key] = true
		}
	}
	return l
}

func (l *amountTable) safe(v *flow.Value) bool { return l.tested[v.Key] || l.covered[v.Key] }

func plainlyCovered(subtraction *flow.Event) bool {
	from, amount := subtraction.Value.Args[0].Key, subtraction.Value.Args[1].Key
	for assumption := range subtraction.Given.Recent {
		if cond := assumption.Cond; cond.Op == flow.Less {
			if low, high := cond.Args[0].Key, cond.Args[1].Key; assumption.Holds && low == amount && high == from || !assumption.Holds && low == from && high == amount {
				return true
			}
		}
	}
	return false
}

func (l *amountTable) noteAdjustment(v *flow.Value) {
	const mostKept = 4
	note := func(table map[uint64][]*flow.Value, amount *flow.Value) {
		if len(table[amount.Key]) < mostKept {
			table[amount.Key] = append(table[amount.Key], v)
		}
	}
	switch first, second := v.Args[0].Bare(), v.Args[1].Bare(); {
	case v.Op == flow.Sub && first.Op == flow.Load:
		note(l.debits, second)
	case v.Op == flow.Add && first.Op == flow.Load:
		note(l.sums, second)
	case v.Op == flow.Add && second.Op == flow.Load:
		note(l.sums, first)
	}
}

// limitsOf says what else the trace does with an amount that would stop it being huge, apart from the operation itself.
func (l *amountTable) limitsOf(amount, operation *flow.Value) (facts segment.Facts) {
	safeOther := func(v *flow.Value) bool {
		return l.safe(v) && (operation == nil || v.Key != operation.Key)
	}
	for _, debit := range l.debits[amount.Key] {
		// Being within the total says nothing of being within one balance.
		within := len(debit.Args[0].Bare().Args) > 0 || operation == nil || operation.Op != flow.Sub
		facts.AddIf(safeOther(debit) && within, debitedElsewhere)
	}
	for _, sum := range l.sums[amount.Key] {
		// A test on the recipient's balance alone lets a huge amount through; one on a total does not.
		total := len(sum.Args[0].Bare().Args) == 0 && len(sum.Args[1].Bare().Args) <= len(amount.Bare().Args)
		facts.AddIf(safeOther(sum) && total, summedSafelyElsewhere)
	}
	facts.AddIf(l.transferred[amount.Key], transferred)
	facts.AddIf(l.looksUp[amount.Key], namesARecord)
	return facts
}

// withinTotal reports whether a subtraction from a total follows a safe one, of the same amount, from a part of it.
func (l *amountTable) withinTotal(subtraction *flow.Value) bool {
	total := subtraction.Args[0].Bare()
	return total.Op == flow.Load && slices.ContainsFunc(l.debits[subtraction.Args[1].Key], func(debit *flow.Value) bool {
		part := debit.Args[0].Bare()
		return l.safe(debit) && len(part.Args) > len(total.Args) && !total.KeyedByAccount()
	})
}
