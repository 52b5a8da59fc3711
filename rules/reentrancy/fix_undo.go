package reentrancy

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/solparser"
)

// debitFirst drafts, for `if (pay()) { owed -= amount; ... }`, making the debit first and undoing it if the payment fails.
// A call that fails leaves no change behind, so the undoing is exact.
func (m *mover) debitFirst(site, late flow.Where) []finding.Fix {
	stmt, outer := m.PathTo(site.Span).Statement()
	branch, isIf := stmt.(*solparser.If)
	if !isIf || outer == nil || branch.Else != nil || branch.Cond.Range() != site.Span {
		return nil
	}
	then, isBlock := branch.Then.(*solparser.Block)
	debit, isAssign := m.PathTo(late.Span).Node().(*solparser.Assign)
	if !isBlock || !isAssign || debit.Op != solparser.Sub || len(then.Stmts) == 0 || then.Stmts[0].Range().Start != debit.Start {
		return nil
	}
	m.readStatements([]solparser.Stmt{&solparser.ExprStmt{Span: site.Span, X: branch.Cond}, then.Stmts[0]})
	payment, write, saved := m.statements[0], m.statements[1], &savedValue{}
	// The amount and the keys must be the same after the debit as before it.
	isSteady := len(write.writes) == 1 && len(write.loads) == 1 && m.Repeatable(debit.Target) && m.Repeatable(debit.Value)
	isMore := func(e *flow.Event) bool {
		return e.Frame != m.frame || e.Span != site.Span || e.Kind != flow.Branch && !e.MayFail
	}
	isLonePayment := !slices.ContainsFunc(payment.events, isMore)
	if !isSteady || !isLonePayment || !m.onlyWrites(write) || !m.canPass(write, m.statements[:1], saved) || saved.name != "" {
		return nil
	}
	removal, text, canCut := m.Cut(write, branch)
	if !canCut || m.HasComment(write.Range()) {
		return nil
	}
	undo := fmt.Sprintf("%s += %s;", m.Tree.Source(debit.Target), m.Tree.Source(debit.Value))
	return fix.Draft("Debit before the call, and undo that if it fails", m.Before(branch, text), removal, m.AddElse(branch, then, undo))
}
