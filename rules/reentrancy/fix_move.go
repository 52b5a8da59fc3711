package reentrancy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// The longest block and trace in which statements are reordered, since each is compared with the others.
const (
	maxStatements = 100
	maxValues     = 10_000
)

// mover reorders the statements of one block.
type mover struct {
	fix.Editor
	contract   *analysis.Contract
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
	if block == nil || len(block.Stmts) > maxStatements || len(w.trace.Values) > maxValues {
		return nil
	}
	m := mover{Editor: editor, contract: w.Contract, trace: w.trace, frame: site.Frame}
	if !block.Contains(site.Span) {
		return m.debitFirst(site, late)
	}
	m.readStatements(block.Stmts)
	call, write := m.holding(site), m.holding(late)
	if call < 0 || write <= call {
		return nil
	}
	first := slices.IndexFunc(m.statements, func(s *statement) bool { return slices.ContainsFunc(s.events, leavesContract) })
	if first >= 0 && first < call {
		drafts = m.moveAbove(first, call)
	}
	return append(drafts, m.moveAbove(call, call)...)
}

// moveAbove moves the writes that follow the statement at target above it. It drafts nothing unless all those after the call can
// move, since a part of them, such as a new bid without its bidder, may leave a worse state for the callee than none.
func (m *mover) moveAbove(target, call int) []finding.Fix {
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
		case i > call && slices.ContainsFunc(s.writes, m.isState):
			return nil
		default:
			passed = append(passed, s)
		}
	}
	if len(texts) == 0 {
		return nil
	}
	if saved.name != "" {
		texts = slices.Insert(texts, 0, saved.declaration)
		for _, read := range saved.reads {
			edits = append(edits, m.Replace(read, saved.name))
		}
	}
	return fix.Draft("Update the state before the call", append(edits, m.Before(above, texts...))...)
}

// isState is false for a lock, which is meant to be released after the call.
func (m *mover) isState(place *flow.Value) bool { return !m.contract.IsLock(m.trace, place.Slot) }

// onlyWrites matches a statement that changes storage and no local, from nothing that a call can change, and releases no lock.
func (m *mover) onlyWrites(s *statement) bool {
	stmt, isExpression := s.Stmt.(*solparser.ExprStmt)
	if !isExpression || len(s.writes) == 0 || s.pinned || s.opaque || fix.Holds(stmt, callsAfterHook) {
		return false
	}
	setsLocal := func(node solparser.Node) bool {
		stores := func(e *flow.Event) bool { return e.Kind == flow.Write && e.Frame == m.frame && e.Span == node.Range() }
		_, isTuple := fix.Assigned(node).(*solparser.Tuple)
		return isTuple || fix.Assigned(node) != nil && (node != stmt.X || !slices.ContainsFunc(s.events, stores))
	}
	acts := func(e *flow.Event) bool { return e.Kind == flow.Call || e.Kind == flow.Create }
	// A flag or a context that was set earlier is meant to stand during the call.
	restores := func(e *flow.Event) bool {
		return e.Kind == flow.Write && slices.ContainsFunc(s.writes, func(place *flow.Value) bool { return place.Key == e.Target.Key })
	}
	earlier := m.trace.Events[:s.events[0].Index]
	return !fix.Holds(stmt, setsLocal) && !slices.ContainsFunc(s.events, acts) && !slices.ContainsFunc(earlier, restores)
}

// callsAfterHook matches a call such as `_afterWithdraw(...)`, which heirs fill with what must come last.
func callsAfterHook(node solparser.Node) bool {
	call, isCall := node.(*solparser.Call)
	return isCall && strings.HasPrefix(strings.TrimLeft(resolve.LastName(call.Callee), "_"), "after")
}

// canPass reports whether a write does the same ahead of some statements as after them, and they do the same too.
// Where the first of them reads the very place that is written, as in paying `owed[msg.sender]`, it has that value saved.
func (m *mover) canPass(write *statement, passed []*statement, saved *savedValue) bool {
	var stale []*flow.Value
	for i, other := range passed {
		dependsOnIt := overlap(other.writes, write.loads) || overlap(other.writes, write.writes) || setsLocalOf(other, write)
		if other.opaque || dependsOnIt || slices.ContainsFunc(other.events, mayAskBack) || m.takesPayment(other) {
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

// takesPayment matches a statement that pulls tokens in. What they pay for must not be booked before they have arrived,
// or the payer's hook could use it.
func (m *mover) takesPayment(s *statement) bool {
	return slices.ContainsFunc(m.contract.Transfers(m.trace), func(transfer analysis.Transfer) bool {
		return transfer.Pulls() && slices.Contains(s.events, transfer.Event)
	})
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
	if saved.name != "" || target == nil || len(write.writes) > 1 || !isNumber || !m.Repeatable(target) {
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
	names := []string{"previous"}
	paysIt := func(transfer analysis.Transfer) bool {
		return !transfer.NFT && transfer.Amount != nil && transfer.Amount.Key == stale[0].Key
	}
	if slices.ContainsFunc(m.contract.Transfers(m.trace), paysIt) {
		names = []string{"amount", "previous"}
	}
	name, hasRoom := m.NewLocal(names...)
	if !hasRoom || len(reads) != len(stale) || slices.ContainsFunc(stale, isOther) {
		return false
	}
	*saved = savedValue{name, fmt.Sprintf("uint%d %s = %s;", place.Type.Bits, name, m.Tree.Source(target)), reads}
	return true
}
