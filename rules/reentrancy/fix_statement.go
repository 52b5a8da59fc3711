package reentrancy

import (
	"slices"
	"sort"

	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// statement is one of a block, with all that the trace does in it and in what it calls.
type statement struct {
	solparser.Stmt
	events        []*flow.Event
	loads, writes []*flow.Value // the places in storage
	// pinned is set if it reads what a call can change, such as a balance, or changes a struct or an array in memory.
	pinned bool
	// opaque is set if the trace may not show all that it does.
	opaque bool
}

func (m *mover) readStatements(stmts []solparser.Stmt) {
	for _, stmt := range stmts {
		m.statements = append(m.statements, &statement{Stmt: stmt, opaque: fix.Holds(stmt, leavesOrHides)})
	}
	for _, event := range m.trace.Events {
		if at := m.holding(event.Where); at >= 0 && !event.Reverts {
			s := m.statements[at]
			s.events = append(s.events, event)
			s.opaque = s.opaque || event.Replayed || event.Kind == flow.Missing || event.Kind == flow.Destroy
			if event.Kind == flow.Write {
				s.writes = append(s.writes, event.Target)
			}
		}
	}
	for _, v := range m.trace.Values {
		if at := m.holding(v.Where); at >= 0 {
			s := m.statements[at]
			switch v.Op {
			case flow.Balance, flow.CodeSize, flow.BlockEntropy, flow.Update:
				s.pinned = true
			case flow.Unknown:
				s.opaque = s.opaque || !segment.InDependency(v.Where)
			case flow.Load:
				s.loads = append(s.loads, v)
			}
		}
	}
	for _, s := range m.statements {
		s.opaque = s.opaque || fix.Holds(s.Stmt, s.skipsArm)
	}
}

// skipsArm matches a condition that the trace settled by its own caller's arguments. Another caller may take the other arm.
func (s *statement) skipsArm(node solparser.Node) bool {
	var cond solparser.Expr
	switch node := node.(type) {
	case *solparser.If:
		cond = node.Cond
	case *solparser.Conditional:
		cond = node.Cond
	default:
		return false
	}
	return !slices.ContainsFunc(s.events, func(event *flow.Event) bool { return event.Span == cond.Range() && event.Then != nil })
}

// leavesOrHides matches what may skip the statements that follow, and assembly, which can name any slot or local.
func leavesOrHides(node solparser.Node) bool {
	switch node.(type) {
	case *solparser.Return, *solparser.Jump, *solparser.Placeholder, *solparser.Assembly:
		return true
	}
	return false
}

// holding gives the index of the statement that leads to a place, or -1.
func (m *mover) holding(where flow.Where) int {
	for where.Frame != nil && where.Frame != m.frame {
		where = where.Frame.Caller
	}
	at := sort.Search(len(m.statements), func(i int) bool { return m.statements[i].Range().End >= where.End })
	if where.Frame == nil || at == len(m.statements) || !m.statements[at].Range().Contains(where.Span) {
		return -1
	}
	return at
}

func overlap(some, others []*flow.Value) bool {
	return slices.ContainsFunc(some, func(a *flow.Value) bool {
		return slices.ContainsFunc(others, func(b *flow.Value) bool { return a.Slot.Overlaps(b.Slot) })
	})
}

// mayAskBack matches a call whose callee may go by this contract's state as it was: any but a payment or a token's own business.
func mayAskBack(event *flow.Event) bool {
	if event.Kind != flow.Call {
		return event.Kind == flow.Create
	}
	plain := []protocol.Effect{protocol.Moves, protocol.Mints, protocol.Burns, protocol.Approves, protocol.Notifies}
	isPlain := callsPayee(event) || slices.Contains(plain, event.Known.Effect) || event.Known.Answer == protocol.Balance
	return !isPlain || event.How == flow.Delegate || event.Target.IsThis()
}

// setsLocalOf reports whether a statement declares or may change a variable that another one names.
func setsLocalOf(setter, user *statement) bool {
	return fix.Holds(setter.Stmt, func(node solparser.Node) bool {
		switch node := node.(type) {
		case *solparser.Variable:
			return fix.Mentions(user.Stmt, node.Name)
		case *solparser.Call: // a helper can change a struct or array that it is given in memory
			_, isInternal := node.Callee.(*solparser.Ident)
			return isInternal && slices.ContainsFunc(node.Args, func(arg solparser.Expr) bool { return takesPartOf(user.Stmt, arg) })
		}
		return slices.ContainsFunc(roots(fix.Assigned(node)), func(name string) bool { return fix.Mentions(user.Stmt, name) })
	})
}

// takesPartOf reports whether a statement picks a field or an element of a variable.
func takesPartOf(stmt solparser.Stmt, variable solparser.Expr) bool {
	name, isName := variable.(*solparser.Ident)
	return isName && fix.Holds(stmt, func(node solparser.Node) bool {
		part, isExpr := node.(solparser.Expr)
		_, isWhole := node.(*solparser.Ident)
		return isExpr && !isWhole && slices.Contains(roots(part), name.Name)
	})
}

// roots gives the variables that the target of an assignment lies in.
func roots(target solparser.Expr) (names []string) {
	switch target := target.(type) {
	case *solparser.Ident:
		return []string{target.Name}
	case *solparser.Member:
		return roots(target.X)
	case *solparser.Index:
		return roots(target.X)
	case *solparser.Tuple:
		for _, element := range target.Elements {
			names = append(names, roots(element)...)
		}
	}
	return names
}
