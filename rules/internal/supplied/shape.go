package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// fewValues is the room that a search keeps on the stack, which is enough for most.
const fewValues = 32

// Plain strips the casts, masks and shifts by which an address is unpacked.
func Plain(v *flow.Value) *flow.Value {
	for {
		switch {
		case v.Op == flow.Convert, v.Op == flow.Narrow:
		case v.Op == flow.Add && v.Args[0].Type.Reference(): // a pointer into an array in memory
		case (v.Op == flow.BitAnd || v.Op == flow.ShiftRight) && v.Args[1].Constant():
		default:
			return v
		}
		v = v.Args[0]
	}
}

// Whole gives the struct, array or answer that v is a part of, or v itself.
func Whole(v *flow.Value) *flow.Value {
	v = Plain(v)
	for v.Op == flow.Part {
		v = Plain(v.Args[0])
	}
	return v
}

// MayBeAddress reports whether v is an address or has a type that is not known.
func MayBeAddress(v *flow.Value) bool { return v.Type.IsAddress() || v.Type.Kind == resolve.Unknown }

// Same reports whether two values name the same thing. An index that varies, as in a loop, matches any other.
func Same(a, b *flow.Value) bool {
	if a == nil || b == nil {
		return false
	}
	a, b = Plain(a), Plain(b)
	switch {
	case a.Key == b.Key:
		return true
	case a.Op != b.Op || a.Name != b.Name || len(a.Args) != len(b.Args):
		return false
	case a.Op == flow.Part:
		return Same(a.Args[0], b.Args[0]) && (len(a.Args) == 1 || sameIndex(a.Args[1], b.Args[1]))
	case a.Op == flow.Load:
		return a.Slot == b.Slot && slices.EqualFunc(a.Args, b.Args, sameIndex)
	}
	return false
}

func sameIndex(a, b *flow.Value) bool {
	return a.Key == b.Key || (a.Origin|b.Origin)&flow.FromLoop != 0
}

// Holds reports whether container is v, or has v in it: as a field, an element, an ingredient of a hash or one arm of a choice.
func Holds(container, v *flow.Value) bool {
	budget := 48
	return container != nil && v != nil && holds(container, Plain(v), &budget)
}

func holds(container, v *flow.Value, budget *int) bool {
	if isSelectorOf(container, v) {
		return true
	}
	*budget--
	container = Plain(container)
	if *budget < 0 || container.Origin&v.Origin == 0 {
		return false
	}
	for outer := v; ; outer = Plain(outer.Args[0]) {
		if Same(container, outer) {
			return true
		}
		if outer.Op != flow.Part {
			break
		}
	}
	switch container.Op {
	case flow.Hash, flow.Encode, flow.Struct, flow.Update, flow.Choice, flow.Varying, flow.BitOr, flow.ShiftLeft, flow.Unknown:
		return slices.ContainsFunc(container.Content(), func(part *flow.Value) bool { return holds(part, v, budget) })
	}
	return container.Stored != nil && holds(container.Stored, v, budget)
}

// isSelectorOf matches four bytes that are taken from data.
func isSelectorOf(v, data *flow.Value) bool {
	const selectorBits = 32
	if v.Type.Kind != resolve.FixedBytes || v.Type.Bits != selectorBits || data.Type.IsAddress() {
		return false
	}
	return data.Params != 0 && v.Params&data.Params != 0 || Whole(data).Op == flow.Calldata && v.Origin&flow.FromCalldata != 0
}

// AnyHolds reports whether one of containers holds v.
func AnyHolds(containers []*flow.Value, v *flow.Value) bool {
	return slices.ContainsFunc(containers, func(container *flow.Value) bool { return Holds(container, v) })
}
