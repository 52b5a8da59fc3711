package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// keySet holds values by their keys, so that it also holds those that are computed alike.
type keySet map[uint64]bool

// wordCut is a number, by its key, and the bit at which it is split in two.
type wordCut struct {
	key uint64
	bit float64
}

// amountTable is what a whole trace says about its numbers.
type amountTable struct {
	contract *analysis.Contract
	trace    *flow.Trace
	// tested holds operations whose wrapping is tested or checked somewhere, and the key sums of operand pairs tested beforehand.
	tested keySet
	// covered holds the subtractions that follow a check of their very operands.
	covered keySet
	// debits and sums list the operations that take a number from, or add it to, something stored.
	debits, sums map[uint64][]*flow.Value
	transferred  keySet
	// spent holds the parameters that go into an amount which is safely debited or really transferred.
	spent uint64
	// looksUp holds the keys under which a check reads a record.
	looksUp keySet
	// compared holds the stored numbers that go into a comparison.
	compared keySet
	// ordered holds the sides of the comparisons by size, without their casts.
	ordered keySet
	// writtenBack holds the operations whose result replaces their stored operand.
	writtenBack keySet
	// scaled holds the numbers that a checked product multiplies by something that the caller does not choose.
	scaled keySet
	// masked and addresses hold what goes into an operation on bits, and what is turned into an address.
	masked, addresses keySet
	// unpacked holds the words whose high bits are taken out by a shift.
	unpacked map[wordCut]bool
	backing
	refusals *refusals // nil until they are asked for
}

// findAmounts builds the amountTable of a trace, on which FindUses must have run.
func findAmounts(contract *analysis.Contract, trace *flow.Trace) *amountTable {
	t := &amountTable{
		contract: contract, trace: trace, scaled: keySet{},
		tested: keySet{}, covered: keySet{}, transferred: keySet{}, looksUp: keySet{}, compared: keySet{}, ordered: keySet{},
		writtenBack: keySet{}, masked: keySet{}, addresses: keySet{}, unpacked: map[wordCut]bool{},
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
	for _, v := range trace.Values {
		if addsAsUnsigned(v) && t.tested[v.Key] {
			t.tested[v.Args[1].Key] = true
		}
	}
	return t
}

func (t *amountTable) noteValue(v *flow.Value) {
	switch v.Op {
	case flow.Less, flow.Equal:
		if v.Op == flow.Less {
			t.ordered[uncast(v.Args[0]).Key], t.ordered[uncast(v.Args[1]).Key] = true, true
		}
		// Acting on a number's sign is no test that a cast has kept it.
		if v.Uses&(flow.Checked|flow.Decides) != 0 && !comparesCastWithZero(v) {
			t.noteWrapTests(v)
		}
	case flow.Load:
		if v.Uses&flow.Compared != 0 {
			t.compared[v.Key] = true
		}
		if v.Uses&flow.Checked != 0 {
			for _, key := range v.Args {
				t.looksUp[key.Key] = true
			}
		}
	case flow.Add, flow.Sub, flow.Mul:
		if !v.Wraps {
			t.tested[v.Key] = true
		}
		t.noteAdjustment(v)
		t.noteScaling(v)
		if v.Op == flow.Mul && floorsAtZero(v.Args[0].Bare(), v.Args[1].Bare()) {
			t.tested[v.Args[1].Key] = true
		}
	case flow.BitAnd, flow.BitOr, flow.BitXor, flow.ShiftRight:
		t.masked[v.Args[0].Key], t.masked[v.Args[1].Key] = true, true
		if by := v.Args[1].Bare(); v.Op == flow.ShiftRight && by.Op == flow.Number {
			t.unpacked[wordCut{v.Args[0].Key, by.Number}] = true
		}
	case flow.Convert:
		if v.Type.IsAddress() {
			t.addresses[v.Key] = true
		}
	}
}

func (t *amountTable) noteEvent(event *flow.Event) {
	switch event.Kind {
	case flow.Check:
		t.noteDemands(event.Value, true, deepestCondition)
	case flow.Wrap:
		if event.Value.Op == flow.Sub && plainlyCovered(event) {
			t.covered[event.Value.Key] = true
		}
	case flow.Write:
		if _, adjusts := analysis.AdjustmentOf(event); adjusts {
			t.writtenBack[event.Value.Key] = true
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

// noteDemands takes the comparisons that a check demands outright. One of several alternatives may only ask for a sign.
func (t *amountTable) noteDemands(cond *flow.Value, holds bool, depth int) {
	switch cond = cond.Bare(); {
	case depth == 0:
	case cond.Op == flow.Not:
		t.noteDemands(cond.Args[0], !holds, depth)
	case cond.Op == flow.And && holds, cond.Op == flow.Or && !holds:
		t.noteDemands(cond.Args[0], holds, depth-1)
		t.noteDemands(cond.Args[1], holds, depth-1)
	case cond.Op == flow.Less, cond.Op == flow.Equal:
		t.noteWrapTests(cond)
	}
}

func (t *amountTable) noteWrapTests(cond *flow.Value) {
	flow.WrapTests(cond, func(key uint64) { t.tested[key] = true })
}

func (t *amountTable) noteTransferred(amount *flow.Value) {
	if amount != nil && !amount.Type.IsAddress() {
		t.transferred[amount.Key] = true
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

func (t *amountTable) noteScaling(product *flow.Value) {
	if product.Op != flow.Mul || product.Wraps || product.Type.Signed {
		return
	}
	for i, factor := range product.Args {
		if rate := product.Args[1-i]; rate.Origin&flow.FromInput == 0 && !rate.Is(1) {
			t.scaled[factor.Key] = true
		}
	}
}

// isScaled matches a number that a rate keeps well below the top of a word: it is multiplied by one with a check, or divided by one.
func (t *amountTable) isScaled(v *flow.Value) bool {
	return t.scaled[v.Key] || v.Op == flow.Div && v.Args[1].Origin&flow.FromInput == 0
}

// floorsAtZero matches the factors of `gt(x, y) * (x - y)`, which is how assembly subtracts without going below zero.
func floorsAtZero(cond, difference *flow.Value) bool {
	return cond.Op == flow.Less && difference.Op == flow.Sub &&
		cond.Args[0].Key == difference.Args[1].Key && cond.Args[1].Key == difference.Args[0].Key
}

func comparesCastWithZero(comparison *flow.Value) bool {
	x, y := comparison.Args[0].Bare(), comparison.Args[1].Bare()
	return x.Op == flow.Narrow && y.Is(0) || y.Op == flow.Narrow && x.Is(0)
}

// addsAsUnsigned matches `x + uint(y)` and `x - uint(y)`, which signed maths libraries work out first and test afterwards.
func addsAsUnsigned(v *flow.Value) bool {
	if !v.Wraps || v.Op != flow.Add && v.Op != flow.Sub {
		return false
	}
	cast := v.Args[1]
	return cast.Op == flow.Narrow && cast.Frame == v.Frame && cast.Width() == cast.Args[0].Width()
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

func (t *amountTable) safe(v *flow.Value) bool { return t.tested[v.Key] || t.covered[v.Key] }

func (t *amountTable) testsForWrapping(v *flow.Value) bool {
	return t.tested[v.Key] || len(v.Args) == 2 && t.tested[v.Args[0].Key+v.Args[1].Key]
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
	facts.AddIf(t.transferred[amount.Key], transferred)
	facts.AddIf(t.looksUp[amount.Key], namesARecord)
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
