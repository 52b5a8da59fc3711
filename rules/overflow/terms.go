package overflow

import (
	"hash/crc32"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// isInput matches an argument of the entry point, or a field or element of one.
func isInput(v *flow.Value) bool {
	return v.Op == flow.Param || v.Op == flow.Calldata || v.Op == flow.Part && v.Origin&flow.FromInput != 0 && !isWorkedOut(v)
}

// isWorkedOut matches a field of a struct that the function, a loop or missing code has filled, though arguments went into it.
func isWorkedOut(field *flow.Value) bool {
	whole := field
	for whole.Op == flow.Part || whole.Op == flow.Convert || whole.Op == flow.Update || whole.Op == flow.Choice {
		whole = whole.Content()[0]
	}
	return whole.Origin&flow.FromInput == 0 || slices.Contains([]flow.Op{flow.Varying, flow.Struct, flow.Encode, flow.Unknown}, whole.Op)
}

// inputKey is a value's key, but the same for all the elements of an array that loops go through, and likewise for their fields.
func inputKey(v *flow.Value) uint64 {
	switch {
	case v.Op != flow.Part || v.Influence&flow.FromLoop == 0:
		return v.Key
	case len(v.Args) > 1 && v.Args[1].Origin&flow.FromLoop != 0:
		return inputKey(v.Args[0])
	case v.Name != "":
		return inputKey(v.Args[0]) + uint64(crc32.ChecksumIEEE([]byte(v.Name)))
	}
	return v.Key
}

// holds reports whether a set that addTerms has filled holds v.
func (set *keySet) holds(v *flow.Value) bool { return set.has(inputKey(v)) }

// mayWrap matches an operation whose result says nothing of the size of its operands.
func (t *amountTable) mayWrap(v *flow.Value) bool {
	return v.Wraps && !t.testsForWrapping(v) && v.Op != flow.Sub
}

// terms gives the operands that v grows with. An operation that can wrap has none.
func (t *amountTable) terms(v *flow.Value) []*flow.Value {
	switch {
	case t.mayWrap(v):
		return nil
	case v.Op == flow.Add, v.Op == flow.Mul, v.Op == flow.Narrow, isSafeCast(v):
		return v.Args
	case v.Op == flow.Div, v.Op == flow.Sub && leavesRemainder(v):
		return v.Args[:1]
	case v.Op == flow.Choice && !comparesArms(v):
		return v.Args[1:]
	case v.Op == flow.Load && v.Stored != nil:
		return []*flow.Value{v.Stored}
	case v.Op == flow.Result && t.isConversion(v.Event):
		return v.Event.Arguments
	}
	return nil
}

// isConversion matches a question to a trusted contract about a number of the caller's, such as what some shares are worth.
func (t *amountTable) isConversion(call *flow.Event) bool {
	return analysis.IsView(call) && slices.ContainsFunc(call.Arguments, isUsersNumber) && isTrusted(t.contract, call)
}

func isUsersNumber(v *flow.Value) bool {
	return v.Origin&flow.FromInput != 0 && v.Type.Kind != resolve.Bool && !v.Type.IsAddress()
}

// isTrusted reports whether a call goes to a contract that no user picks freely.
func isTrusted(contract *analysis.Contract, call *flow.Event) bool {
	return contract.ControlOf(call.Target)&analysis.ByUser == 0 || contract.Vetted(call.Target, call.Given)
}

// leavesRemainder matches a difference whose sides cannot cancel out: they come from different arguments, or a fraction is taken off.
func leavesRemainder(difference *flow.Value) bool {
	whole, taken := difference.Args[0], difference.Args[1]
	return taken.Params != whole.Params || taken.Bare().Op == flow.Div
}

// comparesArms matches a minimum or a maximum, which does not grow with both of its arms.
func comparesArms(choice *flow.Value) bool {
	cond := analysis.Unnegated(choice.Args[0])
	return cond.Op == flow.Less && slices.ContainsFunc(cond.Args, func(side *flow.Value) bool {
		return !side.Constant() && (side.Key == choice.Args[1].Key || side.Key == choice.Args[2].Key)
	})
}

// addTerms adds v to a set, with all that it grows with.
func (t *amountTable) addTerms(set *keySet, v *flow.Value) {
	for pending := append(make([]*flow.Value, 0, usualPending), v); len(pending) > 0; {
		term := pending[len(pending)-1].Bare()
		pending = pending[:len(pending)-1]
		if !set.holds(term) {
			set.add(inputKey(term))
			pending = append(pending, t.terms(term)...)
		}
	}
}

// growsWith reports whether whole is part, or grows with it.
func (t *amountTable) growsWith(whole, part *flow.Value) bool {
	const most = 24
	if whole.Influence&part.Origin != part.Origin && whole.Origin&flow.FromState == 0 {
		return false
	}
	pending := append(make([]*flow.Value, 0, 2*most), whole)
	for i := 0; i < len(pending) && i < most; i++ {
		term := pending[i].Bare()
		if term.Key == part.Key {
			return true
		}
		pending = append(pending, t.terms(term)...)
	}
	return false
}
