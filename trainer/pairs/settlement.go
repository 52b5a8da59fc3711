package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// settlement is a payout with the writes of its block, one of which stops it from being had twice.
type settlement struct {
	*site
	payout *payment
	gate   *write
	moved  []*spot
	amount string // what is paid, wherever the writes stand
	hoist  string // declares amount where the writes would change it
}

func (s *site) settlement(payout *payment) *settlement {
	t := &settlement{site: s, payout: payout}
	for _, at := range s.spots {
		w, call := s.writeAt(at), callOf(at.Stmt)
		moves := at.block == payout.block && (w != nil || call != nil && identName(call.Callee) == "_burn")
		if moves {
			t.moved = append(t.moved, at)
		}
		follows := at.Range().Start > payout.span.Start && at.block.Contains(payout.span)
		if w != nil && (moves || follows) && (t.gate == nil || t.gate.checkedDebit()) && t.gates(w) {
			t.gate = w
		}
	}
	if t.gate == nil || !t.movable() {
		return nil
	}
	t.amount = s.text(t.payout.amount)
	if t.readsMoved(t.payout.amount) {
		t.hoist, t.amount = "uint256 due_ = "+t.amount+";\n", "due_"
	}
	return t
}

func (w *write) checkedDebit() bool { return w.op == solparser.Sub && w.checked }

// gates reports whether the old value of w's target lets the payout happen or sets its size.
func (t *settlement) gates(w *write) bool {
	if identName(w.target) != "" && w.op == solparser.Sub || named(w.variable.Decl.Name, "status", "lock", "entered") && !w.perAccount() {
		return false // a total, or a lock
	}
	if t.derivesFrom(t.payout.amount, w.target) {
		return w.perAccount()
	}
	if w.op == solparser.NoOperator && w.operand != nil && !isLiteral(w.operand) && !isClock(w.operand) {
		return false
	}
	checks := slices.Clone(w.conditions)
	for _, at := range t.before(w) {
		if guard := guardOf(at.Stmt); guard != nil && at.Range().End <= t.payout.span.Start {
			checks = append(checks, guard)
		}
	}
	return slices.ContainsFunc(checks, func(check solparser.Expr) bool { return t.derivesFrom(check, w.target) })
}

func (t *settlement) readsMoved(node solparser.Node) bool {
	return slices.ContainsFunc(t.moved, func(at *spot) bool {
		w := t.writeAt(at)
		return w != nil && t.reads(node, w.target)
	})
}

// movable reports whether the writes can stand on either side of the payout, with nothing left before it to stop a second one.
func (t *settlement) movable() bool {
	first, last := t.payout.span.Start, t.payout.span.Start
	if len(t.moved) > 0 {
		first, last = t.moved[0].Range().Start, t.moved[len(t.moved)-1].Range().Start
	}
	for _, at := range t.before(t.payout.span) {
		if !slices.Contains(t.moved, at) && !isEvent(at.Stmt) && (at.Range().Start > first && t.readsMoved(at.Stmt) || t.maySettle(at)) {
			return false
		}
	}
	for _, at := range t.after(t.payout.span) {
		if _, declares := at.Stmt.(*solparser.Declaration); declares && at.Range().Start < last {
			return false
		}
	}
	return first >= t.payout.span.Start || !t.readsMoved(t.payout.amount)
}

// maySettle reports whether a statement that stays before the payout could stop a second one.
func (t *settlement) maySettle(at *spot) bool {
	if w := t.writeAt(at); w != nil {
		return w.perAccount() || t.gates(w) || w.operand != nil && isLiteral(w.operand)
	}
	if t.isInert(at.Stmt) || t.paymentAt(at) != nil || t.holdsSpots(at) {
		return false
	}
	// A call such as updatePool(pid), or one that reads a token, may stay. One that is told of an account may settle it.
	return find(at.Stmt, func(call *solparser.Call) bool {
		name := calleeName(call)
		mayStay := named(name, "updatepool", "balanceof", "totalsupply", "decimals", "ownerof") || strings.HasPrefix(name, "get")
		return t.changes(call) && !mayStay
	}) != nil || find(at.Stmt, func(assign *solparser.Assign) bool { return t.storageRoot(assign.Target) != nil }) != nil
}

// nothingFollows reports whether the moved writes are all that can change state after the payout.
func (t *settlement) nothingFollows() bool {
	return !slices.ContainsFunc(t.after(t.payout.span), func(at *spot) bool {
		if p := t.paymentAt(at); p != nil {
			return p.asset == grant
		}
		return !slices.Contains(t.moved, at) && !t.isInert(at.Stmt)
	})
}

// gain is the label of a late write after foreign code. A checked debit of the account reverts the second payout
// as the calls unwind, and people differ on whether that is a finding.
func (t *settlement) gain() dataset.Range {
	for _, at := range slices.Concat(t.moved, t.after(t.payout.span)) {
		w, call := t.writeAt(at), callOf(at.Stmt)
		burns := call != nil && identName(call.Callee) == "_burn"
		if burns || w != nil && w.checkedDebit() && w.perAccount() {
			return dataset.AtLeastNote
		}
	}
	return flawed
}

func (t *settlement) writesText() string {
	var writes strings.Builder
	for _, at := range t.moved {
		writes.WriteString(t.text(at) + "\n")
	}
	return writes.String()
}

// arrange replaces the payout and its writes by code.
func (t *settlement) arrange(h handover, code string) change {
	return join(t.publish(), drop(t.moved), replace(t.payout.span, t.hoist+code), h.support)
}

func (t *settlement) late(h handover) change  { return t.arrange(h, h.code+"\n"+t.writesText()) }
func (t *settlement) early(h handover) change { return t.arrange(h, t.writesText()+h.code) }

// ownsState reports whether only this contract's functions can change what the payout writes.
func (t *settlement) ownsState() bool {
	late := slices.Concat(t.moved, t.after(t.payout.span))
	return !t.inherits("erc", "bep", "token") && t.isLeaf() && !slices.ContainsFunc(late, func(at *spot) bool {
		if w := t.writeAt(at); w != nil {
			return w.variable.Contract != t.contract
		}
		return !t.isInert(at.Stmt) && t.paymentAt(at) == nil && !t.holdsSpots(at)
	})
}
