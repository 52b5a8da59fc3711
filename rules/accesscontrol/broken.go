package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// sliceIdleGuard shows a guard that is written and does nothing. It says that the function was meant to be restricted,
// whatever the function does.
func (s *slicer) sliceIdleGuard() {
	where, problem := s.idleGuard()
	if where.Frame == nil {
		return
	}
	facts := s.facts().Among(aboutUnseenGuards)
	s.PushSink(wordIdleGuard, facts.With(s.Begin(nil)), where)
	s.Finish(s.EntryWhere(), func(e *segment.Explanation) {
		e.Offer(func() []finding.Fix { return requireTest(where, s.Contract.Version) })
		e.Path(where, problem)
		e.Conclude("Make the guard revert unless the caller is permitted.",
			"`%s` is left open by its guard `%s`, which %s.", s.Trace.Entry.Decl.Name, segment.Quote(segment.InOwnCodeOr(where)), problem)
	})
}

func (s *slicer) idleGuard() (where flow.Where, problem string) {
	if used, _ := s.emptyGuard(); used != nil {
		return flow.Where{Frame: s.Trace.Root, Span: used.Span}, "checks nothing"
	}
	isPrivileged := func(guard analysis.Guard) bool { return guard.Authority.Privileged() && guard.Subject.IsCaller() }
	for _, v := range s.Values() {
		isUnusedAnswer := v.Uses == 0 && (v.Op == flow.Equal || v.Op == flow.Load) && v.Type.Kind == resolve.Bool
		if isUnusedAnswer && slices.ContainsFunc(s.Contract.GuardsIn(v, true), isPrivileged) {
			if statement := droppedAt(v.Where); statement.Frame != nil {
				return statement, "is worked out and never required"
			}
		}
	}
	return flow.Where{}, ""
}

// emptyGuard finds a modifier of the entry point that is named as a guard and has no code. It may give nil.
func (e *entry) emptyGuard() (*solparser.Invocation, *resolve.Function) {
	for _, used := range e.trace.Entry.Decl.Modifiers {
		name := resolve.LastName(used.Name)
		modifier, ok := e.contract.Resolved.Member(name).(*resolve.Function)
		if ok && strings.HasPrefix(name, "only") && isEmpty(modifier) {
			return used, modifier
		}
	}
	return nil, nil
}

// leavesGuardToHeirs matches an empty guard that is virtual, in a contract that only its heirs can deploy.
func (e *entry) leavesGuardToHeirs() bool {
	_, modifier := e.emptyGuard()
	return modifier != nil && modifier.Decl.Virtual && !e.contract.Resolved.Deployable()
}

func isEmpty(modifier *resolve.Function) bool {
	body := modifier.Decl.Body()
	if body == nil || len(body.Stmts) != 1 {
		return false
	}
	_, runsBody := body.Stmts[0].(*solparser.Placeholder)
	return runsBody
}

// droppedAt finds the statement that is nothing but the test at where, or nothing but the call that returns it.
func droppedAt(where flow.Where) flow.Where {
	for ; where.Frame != nil && where.Frame.Function.Decl.Body() != nil; where = where.Frame.Caller {
		for _, stmt := range where.Frame.Function.Decl.Body().Stmts {
			if bare, ok := stmt.(*solparser.ExprStmt); ok && bare.X.Range() == where.Span {
				return where
			}
		}
		if len(where.Frame.Function.Decl.Returns) == 0 || !where.Frame.Function.ReadOnly() {
			break
		}
	}
	return flow.Where{}
}
