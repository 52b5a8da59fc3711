package market

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// MadeOf reports whether v, or a value that it is computed from, matches. It does not look at what only selects a value,
// such as a key or a condition, but it does look at the amounts about which another contract is asked.
func MadeOf(c *analysis.Contract, v *flow.Value, matches func(*flow.Value) bool) bool {
	return MadeOfFrom(c, v, 0, matches)
}

// MadeOfFrom is MadeOf where only a value with one of the origins can match, so that it skips what has none. Zero skips nothing.
func MadeOfFrom(c *analysis.Contract, v *flow.Value, origins flow.Origin, matches func(*flow.Value) bool) bool {
	return madeOf(c.NewWalk(), v, origins, matches)
}

func madeOf(walk flow.Walk, v *flow.Value, origins flow.Origin, matches func(*flow.Value) bool) bool {
	if !walk.Meets(v) || origins != 0 && v.Influence&origins == 0 {
		return false
	}
	if matches(v) {
		return true
	}
	var room partsRoom
	for _, part := range room.parts(v) {
		if madeOf(walk, part, origins, matches) {
			return true
		}
	}
	return false
}

// MadeOfOwnBalance reports whether what the contract holds of ether or of a token goes into v.
func MadeOfOwnBalance(c *analysis.Contract, v *flow.Value) bool {
	return MadeOfFrom(c, v, flow.FromResult|flow.FromBalance, analysis.IsOwnBalance)
}

// Parts gives the values that v is directly computed from.
func Parts(v *flow.Value) []*flow.Value {
	var room partsRoom
	return room.parts(v)
}

// partsRoom holds the parts that no value lists itself, so that a search allocates nothing for them.
type partsRoom [4]*flow.Value

func (room *partsRoom) parts(v *flow.Value) []*flow.Value {
	switch {
	case v.Stored != nil:
		return append(room[:0], v.Stored)
	case v.Op == flow.Result && analysis.OnlyReads(v.Event) && !v.IsBalance():
		return v.Event.Arguments
	case v.Op == flow.Part && v.Name != "":
		return fieldValues(room[:0], v.Args[0], v.Name, mostChoices)
	}
	return v.Content()
}

// mostChoices is how many branches deep a field of a struct is looked for.
const mostChoices = 6

// fieldValues appends what a field of a struct in memory holds on each path, or the struct itself where that is not known.
func fieldValues(values []*flow.Value, whole *flow.Value, name string, depth int) []*flow.Value {
	if field := whole.Field(name); field != nil {
		return append(values, field)
	}
	whole = beforeUpdates(whole)
	if depth == 0 || whole.Op != flow.Choice && whole.Op != flow.Varying {
		return append(values, whole)
	}
	for _, version := range whole.Content() {
		values = fieldValues(values, version, name, depth-1)
	}
	return values
}

// beforeUpdates gives a struct as it was before any of its fields was assigned.
func beforeUpdates(v *flow.Value) *flow.Value {
	for v = v.Bare(); v.Op == flow.Update; {
		v = v.Args[0].Bare()
	}
	return v
}

// IsGain matches a balance less an earlier balance, which measures what arrived in between.
func IsGain(v *flow.Value) bool {
	return v.Op == flow.Sub && v.Args[0].Bare().IsBalance() && v.Args[0].Key == v.Args[1].Key
}

// IsRecord reports whether v is read from the books of one user or position.
func IsRecord(v *flow.Value) bool { return v.Op == flow.Load && v.KeyedBy(flow.FromCaller) }

// IsCallersAmount reports whether v is an argument other than an address, or the ether that was sent.
func IsCallersAmount(v *flow.Value) bool {
	return v.Op == flow.MsgValue || v.Op == flow.Param && !v.Type.IsAddress()
}

// IsUsersAmount matches an amount that the caller gives, one in a user's books, and the caller's balance.
func IsUsersAmount(v *flow.Value) bool {
	return IsCallersAmount(v) || IsRecord(v) || v.IsBalance() && slices.ContainsFunc(v.Args, (*flow.Value).IsCaller)
}

// IsLesserOrGreater matches a choice between the two values that its condition compares.
func IsLesserOrGreater(v *flow.Value) bool {
	if v.Op != flow.Choice {
		return false
	}
	test := analysis.Unnegated(v.Args[0])
	return test.Op == flow.Less && test.Args[0].Key+test.Args[1].Key == v.Args[1].Key+v.Args[2].Key
}

// isLesser tells the lesser of two values from the greater, in a choice that is one or the other.
func isLesser(v *flow.Value) bool {
	test := analysis.Unnegated(v.Args[0])
	return (test.Args[0].Key == v.Args[1].Key) == (test == v.Args[0].Bare())
}
