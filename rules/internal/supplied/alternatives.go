package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// alternative is one thing that an expression can stand for, with the conditions under which it does.
type alternative struct {
	value *flow.Value
	when  []condition
}

type condition struct {
	test  *flow.Value
	holds bool
}

// alternatives looks through choices, conversions and copies in memory. It appends to found, which must be empty.
func alternatives(found []alternative, v *flow.Value) []alternative {
	const most = 24
	queue := []alternative{{value: v}}
	for i := 0; i < len(queue) && i < most; i++ {
		next, when := Plain(queue[i].value), queue[i].when
		if next.Op == flow.Choice && !next.IsCaller() {
			queue = append(queue,
				alternative{next.Args[1], append(slices.Clip(when), condition{next.Args[0], true})},
				alternative{next.Args[2], append(slices.Clip(when), condition{next.Args[0], false})})
			continue
		}
		copies := copiedFrom(next)
		for _, original := range copies {
			queue = append(queue, alternative{original, when})
		}
		if len(copies) == 0 {
			found = append(found, alternative{next, when})
		}
	}
	if len(found) == 0 {
		return append(found, alternative{value: v})
	}
	return found
}

// copiedFrom gives the values that the trace itself put in the place that v reads.
func copiedFrom(v *flow.Value) []*flow.Value {
	switch whole := Whole(v); {
	case v.Op == flow.Load && v.Stored != nil && !v.Stored.Is(0):
		return []*flow.Value{v.Stored}
	case v.Op == flow.Part && v.Name != "" && Plain(v.Args[0]).Op == flow.Choice:
		return fieldOfEither(v.Args[0], v.Name)
	case v.Op == flow.Varying, whole.Op == flow.Update, whole.Op == flow.Struct, whole.Op == flow.Encode:
		return slices.DeleteFunc(slices.Clone(whole.Args), func(part *flow.Value) bool { return !couldHold(part, v) })
	case v.Op == flow.Part && whole.Op == flow.Choice:
		return whole.Args[1:]
	}
	return nil
}

// fieldOfEither gives what each arm of a choice between structs has in a field, or the struct that the arm began as.
func fieldOfEither(choice *flow.Value, name string) (found []*flow.Value) {
	const most = 32
	queue := []*flow.Value{choice}
	for i := 0; i < len(queue) && i < most; i++ {
		switch arm := Plain(queue[i]); {
		case arm.Field(name) != nil:
			found = append(found, arm.Field(name))
		case arm.Op == flow.Choice, arm.Op == flow.Varying:
			queue = append(queue, arm.Content()...)
		case arm.Op == flow.Update:
			queue = append(queue, arm.Args[0])
		default:
			found = append(found, arm)
		}
	}
	return found
}

// couldHold reports whether v can be part, or be inside it, going by their types.
func couldHold(part, v *flow.Value) bool {
	return !v.Type.IsAddress() || MayBeAddress(part) || part.Type.Reference()
}
