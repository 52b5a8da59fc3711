package reentrancy

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// maxStatements is the length of the longest block whose statements are reordered, since each is compared with the others.
const maxStatements = 100

// statement is one of a block, with all that the trace does in it and in what it calls.
type statement struct {
	solparser.Stmt
	events        []*flow.Event
	loads, writes []*flow.Value // the places in storage
	// outside is set if it reads what a call can change: a balance, or another contract's answer.
	outside bool
	// opaque is set if the trace may not show all that it does.
	opaque bool
}

// mover reorders the statements of one block.
type mover struct {
	fix.Editor
	trace      *flow.Trace
	frame      *flow.Frame
	statements []*statement
}

// moveWrites drafts moving a late write, and the others of its block, above the call. If that is not the block's first call,
// it also drafts moving them above the first.
func (w *window) moveWrites(site, late flow.Where) (drafts []finding.Fix) {
	editor, ok := fix.Edit(site.Frame.Function, w.Version)
	if !ok || late.Frame != site.Frame {
		return nil
	}
	_, block := editor.PathTo(late.Span).Statement()
	if block == nil || len(block.Stmts) > maxStatements {
		return nil
	}
	m := mover{Editor: editor, trace: w.trace, frame: site.Frame}
	if !block.Contains(site.Span) {
		return m.debitFirst(site, late)
	}
	m.survey(block.Stmts)
	call, write := m.holding(site), m.holding(late)
	if call < 0 || write <= call {
		return nil
	}
	first := slices.IndexFunc(m.statements, func(s *statement) bool { return slices.ContainsFunc(s.events, leavesContract) })
	if first >= 0 && first < call {
		drafts = m.moveAbove(first, write)
	}
	return append(drafts, m.moveAbove(call, write)...)
}

func (m *mover) survey(stmts []solparser.Stmt) {
	for _, stmt := range stmts {
		m.statements = append(m.statements, &statement{Stmt: stmt, opaque: fix.Holds(stmt, leavesOrHides)})
	}
	for _, event := range m.trace.Events {
		if at := m.holding(event.Where); at >= 0 && !event.Doomed {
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
			s.outside = s.outside || v.Origin&(flow.FromBalance|flow.FromCodeSize|flow.FromEntropy) != 0 && len(v.Content()) == 0
			s.opaque = s.opaque || v.Op == flow.Unknown && !v.Where.Frame.Function.Unit.Source.Dependency
			if v.Op == flow.Load {
				s.loads = append(s.loads, v)
			}
		}
	}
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
	return slices.IndexFunc(m.statements, func(s *statement) bool { return where.Frame != nil && s.Range().Contains(where.Span) })
}

// moveAbove moves every write that can pass the statements from target on. It drafts nothing unless the needed one can.
func (m *mover) moveAbove(target, needed int) []finding.Fix {
	above := m.statements[target]
	var passed []*statement
	var texts []string
	var edits []finding.Edit
	saved := &savedValue{}
	for i := target; i < len(m.statements); i++ {
		s := m.statements[i]
		removal, text, canCut := m.Cut(s, above)
		switch {
		case i > target && canCut && m.onlyWrites(s) && m.canPass(s, passed, saved):
			texts, edits = append(texts, text), append(edits, removal)
		case i == needed:
			return nil
		default:
			passed = append(passed, s)
		}
	}
	if saved.name != "" {
		texts = slices.Insert(texts, 0, saved.declaration)
		for _, read := range saved.reads {
			edits = append(edits, m.Replace(read, saved.name))
		}
	}
	return fix.Draft("Update the state before the call", append(edits, m.Before(above, texts...))...)
}

// onlyWrites matches a statement that changes storage and no local, from nothing that a call can change, and releases no lock.
func (m *mover) onlyWrites(s *statement) bool {
	stmt, isExpression := s.Stmt.(*solparser.ExprStmt)
	if !isExpression || len(s.writes) == 0 || s.outside || s.opaque {
		return false
	}
	setsLocal := func(node solparser.Node) bool {
		isStored := slices.ContainsFunc(s.events, func(e *flow.Event) bool { return e.Kind == flow.Write && e.Frame == m.frame && e.Span == node.Range() })
		_, isTuple := fix.Assigned(node).(*solparser.Tuple)
		return isTuple || fix.Assigned(node) != nil && (node != stmt.X || !isStored)
	}
	acts := func(e *flow.Event) bool { return e.Kind == flow.Call || e.Kind == flow.Create }
	// A flag or a context that was set earlier is meant to stand during the call.
	restores := func(e *flow.Event) bool {
		return e.Kind == flow.Write && slices.ContainsFunc(s.writes, func(place *flow.Value) bool { return place.Key == e.Target.Key })
	}
	return !fix.Holds(stmt, setsLocal) && !slices.ContainsFunc(s.events, acts) && !slices.ContainsFunc(m.trace.Events[:s.events[0].Index], restores)
}

// canPass reports whether a write does the same ahead of some statements as after them, and they do the same too.
// Where the first of them reads the very place that is written, as in paying `owed[msg.sender]`, it has that value saved.
func (m *mover) canPass(write *statement, passed []*statement, saved *savedValue) bool {
	var stale []*flow.Value
	for i, other := range passed {
		dependsOnIt := overlap(other.writes, write.loads) || overlap(other.writes, write.writes) || setsLocalOf(other, write)
		if other.opaque || dependsOnIt || slices.ContainsFunc(other.events, mayAskBack) {
			return false
		}
		for _, load := range other.loads {
			if overlap([]*flow.Value{load}, write.writes) {
				if i > 0 {
					return false
				}
				stale = append(stale, load)
			}
		}
	}
	return len(stale) == 0 || m.save(saved, write, passed[0], stale)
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

// savedValue is a new local that keeps what a place held, for the statement that makes the call.
type savedValue struct {
	name, declaration string
	reads             []solparser.Span
}

// save has call read a copy of the number that write changes. It is false unless that accounts for all the stale loads.
func (m *mover) save(saved *savedValue, write, call *statement, stale []*flow.Value) bool {
	target, place := fix.Assigned(write.Stmt.(*solparser.ExprStmt).X), write.writes[0]
	isNumber := place.Type.Kind == resolve.Integer && place.Type.Name == "" && !place.Type.Signed
	if saved.name != "" || target == nil || len(write.writes) > 1 || !isNumber || !fix.Repeatable(target) {
		return false
	}
	var reads []solparser.Span
	code := finding.Code(m.Tree, target.Range())
	solparser.Walk(call.Stmt, func(node solparser.Node) bool {
		_, isExpr := node.(solparser.Expr)
		if isExpr && finding.Code(m.Tree, node.Range()) == code {
			reads = append(reads, node.Range())
		}
		return true
	})
	isOther := func(load *flow.Value) bool { return load.Key != place.Key || load.Frame != m.frame }
	name, hasRoom := m.NewLocal("amount", "previous")
	if slices.ContainsFunc(call.events, func(e *flow.Event) bool { return e.Known != nil && e.Known.Effect == protocol.Notifies }) {
		name, hasRoom = m.NewLocal("previous")
	}
	if !hasRoom || len(reads) != len(stale) || slices.ContainsFunc(stale, isOther) {
		return false
	}
	*saved = savedValue{name, fmt.Sprintf("uint%d %s = %s;", place.Type.Bits, name, m.Tree.Source(target)), reads}
	return true
}
