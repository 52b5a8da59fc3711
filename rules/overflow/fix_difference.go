package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// decidesBranch matches `if (a - b > 0) ... else ...`, whose author may well expect b to be the larger.
func (m mender) decidesBranch() bool {
	switch stmt, _ := m.path.Statement(); stmt := stmt.(type) {
	case *solparser.If:
		return stmt.Else != nil || !fix.Reverts(stmt.Then)
	case *solparser.Loop, *solparser.Return:
		return slices.ContainsFunc(m.path, isComparison)
	}
	return false
}

func isComparison(node solparser.Node) bool {
	binary, ok := node.(*solparser.Binary)
	return ok && binary.Op >= solparser.Less && binary.Op <= solparser.NotEqual
}

// orderedLater matches a difference that is worked out ahead of the branch which says whether it is needed.
func (s *slicer) orderedLater(event *flow.Event) bool {
	x, y := event.Value.Args[0].Key, event.Value.Args[1].Key
	return slices.ContainsFunc(s.Trace.Events[event.Index:], func(later *flow.Event) (orders bool) {
		if later.Kind == flow.Branch && later.Frame == event.Frame {
			s.Contract.NewWalk().From(later.Value, func(v *flow.Value) bool {
				orders = orders || v.Op == flow.Less && v.Args[0].Key+v.Args[1].Key == x+y
				return v.Type.Kind == resolve.Bool
			})
		}
		return orders
	})
}

// debitsOtherRecord matches checking one record for an amount and taking it from another of the same mapping.
// The key is what is wrong there, and a bound would refuse honest calls.
func debitsOtherRecord(event *flow.Event) bool {
	record, amount := event.Value.Args[0].Bare(), event.Value.Args[1]
	var comparesOther func(cond *flow.Value, depth int) bool
	comparesOther = func(cond *flow.Value, depth int) bool {
		cond = cond.Bare()
		if cond.Op != flow.Less {
			isLogic := cond.Op == flow.And || cond.Op == flow.Or || cond.Op == flow.Not
			return isLogic && depth > 0 && slices.ContainsFunc(cond.Args, func(part *flow.Value) bool {
				return comparesOther(part, depth-1)
			})
		}
		isOther := func(v *flow.Value) bool {
			return v.Bare().Op == flow.Load && v.Bare().Slot == record.Slot && v.Key != record.Key
		}
		return slices.ContainsFunc(cond.Args, isOther) && (cond.Args[0].Key == amount.Key || cond.Args[1].Key == amount.Key)
	}
	for assumption := range event.Given.Recent {
		if record.Op == flow.Load && comparesOther(assumption.Cond, 6) {
			return true
		}
	}
	return false
}
