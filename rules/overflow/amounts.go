package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// amountTable is what a whole trace says about the amounts that it debits, adds up and transfers.
type amountTable struct {
	contract *analysis.Contract
	trace    *flow.Trace
	*wrapTests
	// covered holds the subtractions from storage that follow a check of their very operands.
	covered keySet
	// debits and sums list the operations that take a number from, or add it to, something stored.
	debits, sums map[uint64][]*flow.Value
	transferred  keySet
	// spent holds the parameters that go into an amount which is safely debited or really transferred.
	spent uint64
	// looksUp holds the keys under which a check reads a record.
	looksUp keySet
	// ordered holds the sides of the comparisons by size, without their casts.
	ordered keySet
	backing
	// These are nil until they are asked for.
	examined *keySet
	unread   *unreadInputs
}

// findAmounts builds the amountTable of a trace, without its backing.
func findAmounts(contract *analysis.Contract, trace *flow.Trace) *amountTable {
	contract.Spend(len(trace.Values) + len(trace.Events))
	t := &amountTable{
		contract: contract, trace: trace, wrapTests: wrapTestsOf(contract, trace),
		debits: map[uint64][]*flow.Value{}, sums: map[uint64][]*flow.Value{},
	}
	for _, v := range trace.Values {
		t.noteValue(v)
	}
	for _, event := range trace.Events {
		t.noteEvent(event)
	}
	for _, debits := range t.debits {
		for _, debit := range debits {
			if t.safe(debit) {
				t.spent |= debit.Args[1].Params
			}
		}
	}
	return t
}

func (t *amountTable) noteValue(v *flow.Value) {
	switch v.Op {
	case flow.Less:
		t.ordered.add(uncast(v.Args[0]).Key)
		t.ordered.add(uncast(v.Args[1]).Key)
	case flow.Load:
		if v.Uses&flow.Checked != 0 {
			for _, key := range v.Args {
				t.looksUp.add(key.Key)
			}
		}
	case flow.Add, flow.Sub:
		t.noteAdjustment(v)
	}
}

func (t *amountTable) noteEvent(event *flow.Event) {
	switch event.Kind {
	case flow.Wrap:
		if v := event.Value; v.Op == flow.Sub && v.Args[0].Bare().Op == flow.Load && plainlyCovered(event) {
			t.covered.add(v.Key)
		}
	case flow.Call:
		if event.Pays() && event.Method != "mint" {
			t.noteTransferred(event.Value)
			for _, arg := range event.Args {
				t.noteTransferred(arg)
			}
		}
	}
}

func (t *amountTable) safe(v *flow.Value) bool { return t.tested.has(v.Key) || t.covered.has(v.Key) }

func (t *amountTable) noteTransferred(amount *flow.Value) {
	if amount != nil && !amount.Type.IsAddress() {
		t.transferred.add(amount.Key)
		t.spent |= amount.Params
	}
}

func (t *amountTable) noteAdjustment(v *flow.Value) {
	const mostKept = 4
	note := func(table map[uint64][]*flow.Value, amount *flow.Value) {
		if len(table[amount.Key]) < mostKept {
			table[amount.Key] = append(table[amount.Key], v)
		}
	}
	first, second := v.Args[0].Bare(), v.Args[1].Bare()
	switch {
	case v.Op == flow.Sub && first.Op == flow.Load:
		note(t.debits, second)
	case v.Op == flow.Add && first.Op == flow.Load:
		note(t.sums, second)
	case v.Op == flow.Add && second.Op == flow.Load:
		note(t.sums, first)
	}
}

// plainlyCovered matches a subtraction that follows a comparison of its very operands.
func plainlyCovered(subtraction *flow.Event) bool {
	from, amount := subtraction.Value.Args[0].Key, subtraction.Value.Args[1].Key
	for assumption := range subtraction.Given.Recent {
		cond := assumption.Cond
		if cond.Op != flow.Less {
			continue
		}
		low, high := cond.Args[0].Key, cond.Args[1].Key
		if !assumption.Holds {
			low, high = high, low
		}
		if low == amount && high == from {
			return true
		}
	}
	return false
}

// safeDebit gives the amount that a write takes from a stored number with no risk of wrapping, or nil.
func (t *amountTable) safeDebit(write *flow.Event) *flow.Value {
	adjustment, adjusts := analysis.AdjustmentOf(write)
	if adjusts && !adjustment.Increase && !adjustment.Old.Type.Signed && t.safe(write.Value) {
		return adjustment.Amount
	}
	return nil
}

// limitsOf says what else the trace does with an amount that would stop it being huge, apart from the operation itself.
func (t *amountTable) limitsOf(amount, operation *flow.Value) (facts segment.Facts) {
	safeOther := func(v *flow.Value) bool {
		return t.safe(v) && (operation == nil || v.Key != operation.Key)
	}
	for _, debit := range t.debits[amount.Key] {
		// An amount that is at most the total can still exceed one balance.
		within := len(debit.Args[0].Bare().Args) > 0 || operation == nil || operation.Op != flow.Sub
		facts.AddIf(safeOther(debit) && within && !debit.Type.Signed, debitedElsewhere)
	}
	for _, sum := range t.sums[amount.Key] {
		// A test on the recipient's balance alone lets a huge amount through; one on a total does not.
		total := len(sum.Args[0].Bare().Args) == 0 && len(sum.Args[1].Bare().Args) <= len(amount.Bare().Args)
		facts.AddIf(safeOther(sum) && total, summedSafelyElsewhere)
	}
	facts.AddIf(t.transferred.has(amount.Key), transferred)
	facts.AddIf(t.looksUp.has(amount.Key), namesARecord)
	return facts
}

// withinTotal reports whether a subtraction from a total follows a safe one, of the same amount, from a part of it.
func (t *amountTable) withinTotal(subtraction *flow.Value) bool {
	total := subtraction.Args[0].Bare()
	return total.Op == flow.Load && slices.ContainsFunc(t.debits[subtraction.Args[1].Key], func(debit *flow.Value) bool {
		part := debit.Args[0].Bare()
		return t.safe(debit) && len(part.Args) > len(total.Args) && (!total.KeyedByAccount() || t.isItemOf(part, total))
	})
}

// isItemOf matches `deposits[user][token]` and `totals[token]`. An allowance is no part of its owner's balance,
// and under an old compiler nobody has chosen to rely on the two being kept in step.
func (t *amountTable) isItemOf(part, total *flow.Value) bool {
	isForeign := func(key *flow.Value) bool {
		return !slices.ContainsFunc(part.Args, func(own *flow.Value) bool { return own.Key == key.Key })
	}
	return !t.contract.Version.Wraps() && !slices.ContainsFunc(total.Args, isForeign) && !isAllowance(t.contract, part)
}

// withinSafeSum reports whether a sum raises a stored number by an amount that is also safely added to a total over such numbers.
func (t *amountTable) withinSafeSum(sum *flow.Value) bool {
	part, amount := sum.Args[0].Bare(), sum.Args[1]
	return part.Op == flow.Load && slices.ContainsFunc(t.sums[amount.Key], func(other *flow.Value) bool {
		total := other.Args[0].Bare()
		return t.safe(other) && total.Op == flow.Load && len(total.Args) < max(len(part.Args), 1) && other.Width() <= sum.Width()
	})
}
