package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

var (
	// wrapConsidered matches a comment in which the author says that the wrap is wanted or cannot happen.
	wrapConsidered = lazy.Regexp(`(?i)(n't|not|never|no)( \w+){0,3} (over|under)flow|flows? (is|are) |` +
		`is safe|safe (because|as|to)|wraps?\b`)
	// modularNames are those of running totals of which only differences count, and of helpers that are meant to wrap.
	modularNames = lazy.Regexp(`(?i)cumulative|growth|perLiquidity|^_?(unchecked|unsafe|wrapping)`)
)

// mayBeMeant reports whether the author may well want the number to wrap, as in a hash, a clock or an oracle's running total.
func (m mender) mayBeMeant(event *flow.Event) bool {
	isModular := func(node solparser.Node) bool {
		expr, isExpr := node.(solparser.Expr)
		return isExpr && modularNames().MatchString(resolve.LastName(expr))
	}
	stmt, _ := m.path.Statement()
	var commented solparser.Node = stmt
	unchecked := m.uncheckedBlock()
	if unchecked != nil {
		commented = unchecked
	}
	isScrambled := event.Value.Origin&(flow.FromHash|flow.FromEntropy) != 0
	isClock := event.Value.Origin&flow.FromTime != 0 && event.Value.Type.Bits <= 32
	isHelper := unchecked != nil && m.Function.Decl.Mutability == solparser.Pure
	return isScrambled || isClock || isHelper || fix.Holds(stmt, isModular) || modularNames().MatchString(m.Function.Decl.Name) ||
		m.IsDeliberate(commented, wrapConsidered)
}

// uncheckedBlock gives the `unchecked` block around the operation, or nil.
func (m mender) uncheckedBlock() *solparser.Block {
	for _, node := range m.path {
		if block, ok := node.(*solparser.Block); ok && block.Unchecked {
			return block
		}
	}
	return nil
}

// boundCouldRefuseHonestCalls matches a difference that may be below zero in the ordinary course of things.
func (s *slicer) boundCouldRefuseHonestCalls(m mender, event *flow.Event) bool {
	takesWholeBalance := event.Value.Args[1].Origin&flow.FromBalance != 0
	isMiswritten := debitsOtherRecord(event) || s.debitsBothSides(event) || alwaysWraps(event)
	return m.decidesBranch() || s.orderedLater(event) || isMiswritten || takesWholeBalance
}

// debitsBothSides matches taking one amount from two records of a mapping. One of the two was meant to be a credit.
func (s *slicer) debitsBothSides(event *flow.Event) bool {
	record, amount := event.Value.Args[0].Bare(), event.Value.Args[1]
	return record.Op == flow.Load && slices.ContainsFunc(s.Trace.Events, func(other *flow.Event) bool {
		if other.Kind != flow.Wrap || other.Value.Op != flow.Sub || other.Region != event.Region {
			return false
		}
		debited := other.Value.Args[0].Bare()
		return debited.Op == flow.Load && debited.Slot == record.Slot && debited.Key != record.Key && other.Value.Args[1].Key == amount.Key
	})
}

// alwaysWraps matches a difference that is reached only when it is zero or less.
// The test before it is the wrong way round, and a bound would leave no useful call that succeeds.
func alwaysWraps(event *flow.Event) bool {
	x, y := event.Value.Args[0], event.Value.Args[1]
	for assumption := range event.Given.Recent {
		lesser, greater := x, y
		if !assumption.Holds {
			lesser, greater = y, x
		}
		cond := assumption.Cond
		if cond.Op == flow.Less && cond.Args[0].Key == lesser.Key && cond.Args[1].Key == greater.Key {
			return true
		}
	}
	return false
}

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
	return s.branchesOnOrder(s.Trace.Events[event.Index:], event.Frame, func(a, b *flow.Value) bool { return a.Key+b.Key == x+y })
}

// branchesOnSign matches the cast of a signed number in a function that branches on its sign, and so expects either.
func (s *slicer) branchesOnSign(event *flow.Event) bool {
	x := event.Value.Args[0]
	return x.Type.Signed && s.branchesOnOrder(s.Trace.Events, event.Frame, func(a, b *flow.Value) bool { return a.Key == x.Key || b.Key == x.Key })
}

// branchesOnOrder reports whether one of the events is a branch of the frame that goes by the order of two values that match.
func (s *slicer) branchesOnOrder(events []*flow.Event, frame *flow.Frame, match func(a, b *flow.Value) bool) bool {
	return slices.ContainsFunc(events, func(event *flow.Event) (orders bool) {
		if event.Kind == flow.Branch && event.Frame == frame {
			s.Contract.NewWalk().From(event.Value, func(v *flow.Value) bool {
				orders = orders || v.Op == flow.Less && match(v.Args[0], v.Args[1])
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
