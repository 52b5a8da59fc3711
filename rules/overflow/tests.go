package overflow

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// wrapTests holds the operations of a trace whose wrapping is tested or checked somewhere,
// and the key sums of the operand pairs that are tested beforehand.
type wrapTests struct{ tested keySet }

var wrapTestsOfTraces analysis.Cache[*flow.Trace, *wrapTests]

func wrapTestsOf(contract *analysis.Contract, trace *flow.Trace) *wrapTests {
	return wrapTestsOfTraces.Get(contract, trace, func() *wrapTests {
		contract.Spend(len(trace.Values) + len(trace.Events))
		trace.FindUses()
		return findWrapTests(trace)
	})
}

func findWrapTests(trace *flow.Trace) *wrapTests {
	t := &wrapTests{}
	var unsignedSums []*flow.Value
	for _, v := range trace.Values {
		switch v.Op {
		case flow.Less, flow.Equal:
			// Acting on a number's sign is no test that a cast has kept it.
			if v.Uses&(flow.Checked|flow.Decides) != 0 && !comparesCastWithZero(v) {
				t.noteWrapTests(v)
			}
		case flow.Add, flow.Sub, flow.Mul:
			if !v.Wraps {
				t.tested.add(v.Key)
			} else if addsAsUnsigned(v) {
				unsignedSums = append(unsignedSums, v)
			}
			if v.Op == flow.Mul && floorsAtZero(v.Args[0].Bare(), v.Args[1].Bare()) {
				t.tested.add(v.Args[1].Key)
			}
		}
	}
	for _, event := range trace.Events {
		if event.Kind == flow.Check {
			t.noteDemands(event.Value, true, deepestCondition)
		}
	}
	for _, sum := range unsignedSums {
		if t.tested.has(sum.Key) {
			t.tested.add(sum.Args[1].Key)
		}
	}
	return t
}

func (t *wrapTests) testsForWrapping(v *flow.Value) bool {
	if t.tested.has(v.Key) || len(v.Args) == 2 && t.tested.has(v.Args[0].Key+v.Args[1].Key) {
		return true
	}
	return v.Op == flow.Add && (t.testsProductPlus(v.Args[0].Bare(), v.Args[1]) || t.testsProductPlus(v.Args[1].Bare(), v.Args[0]))
}

func (t *wrapTests) testsProductPlus(product, term *flow.Value) bool {
	return product.Op == flow.Mul && t.tested.has(product.Args[0].Key+product.Args[1].Key+term.Key)
}

// noteDemands takes the comparisons that a check demands outright. One of several alternatives may only ask for a sign.
func (t *wrapTests) noteDemands(cond *flow.Value, holds bool, depth int) {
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

func (t *wrapTests) noteWrapTests(cond *flow.Value) {
	flow.WrapTests(cond, t.tested.add)
	if cond.Op == flow.Less {
		t.noteRoomForProduct(cond.Args[0].Bare(), cond.Args[1])
		t.noteRoomForProduct(cond.Args[1].Bare(), cond.Args[0])
	}
}

// noteRoomForProduct takes the sides of `a <= (MAX - c) / b`, by which maths that rounds tests `a * b + c` beforehand.
func (t *wrapTests) noteRoomForProduct(limit, a *flow.Value) {
	if limit.Op != flow.Div {
		return
	}
	if room, b := limit.Args[0].Bare(), limit.Args[1]; room.Op == flow.Sub && isLargestWord(room.Args[0].Bare()) {
		t.tested.add(a.Key + b.Key)
		t.tested.add(a.Key + b.Key + room.Args[1].Key)
	}
}

// isLargestWord matches `type(uint256).max`, also as assembly writes it.
func isLargestWord(v *flow.Value) bool {
	return v.Op == flow.Number && v.Bits == 256 || v.Op == flow.BitNot && v.Args[0].Is(0) && v.Bits == 256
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
	cast := v.Args[1]
	return v.Op != flow.Mul && cast.Op == flow.Narrow && cast.Frame == v.Frame && cast.Width() == cast.Args[0].Width()
}
