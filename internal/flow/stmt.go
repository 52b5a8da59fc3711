package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

func (m *machine) stmt(stmt solparser.Stmt) {
	if stmt == nil || m.halt != running {
		return
	}
	m.span = stmt.Range()
	switch stmt := stmt.(type) {
	case *solparser.Block:
		m.block(stmt)
	case *solparser.ExprStmt:
		m.expr(stmt.X)
	case *solparser.Declaration:
		m.declaration(stmt)
	case *solparser.If:
		m.branch(m.condition(stmt.Cond), stmt.Cond.Range(), func() { m.stmt(stmt.Then) }, func() { m.stmt(stmt.Else) })
	case *solparser.Loop:
		m.loop(stmt)
	case *solparser.Return:
		var result *Value
		if stmt.Value != nil {
			result = m.expr(stmt.Value)
		}
		m.exit(result)
	case *solparser.Revert:
		m.halt = reverted
	case *solparser.Emit:
		if call, ok := stmt.Event.(*solparser.Call); ok {
			m.log(m.arguments(call))
		}
	case *solparser.Jump:
		m.jump()
	case *solparser.Placeholder:
		m.placeholder()
	case *solparser.Try:
		m.try(stmt)
	case *solparser.Assembly:
		m.assembly(stmt)
	case *solparser.Switch:
		m.cases(m.operand(stmt.Value), stmt.Cases)
	}
}

func (m *machine) block(block *solparser.Block) {
	active := m.active
	locals, unchecked, functions := active.locals, active.unchecked, active.assemblyFunctions
	active.unchecked = unchecked || block.Unchecked
	if active.inAssembly {
		m.hoist(block)
	}
	for _, stmt := range block.Stmts {
		m.stmt(stmt)
	}
	active.unchecked, active.assemblyFunctions = unchecked, functions
	m.endBlock(locals)
}

// endBlock ends the locals that were declared after outer. Before 0.5 they last as long as their function.
func (m *machine) endBlock(outer *local) {
	if m.contract.Version.BlockScoped() || m.active.inAssembly {
		m.endScope(outer)
	}
}

func (m *machine) log(args []*Value) { m.emit(Emit).Args = m.loadAll(args) }

func (m *machine) declaration(stmt *solparser.Declaration) {
	var value *Value
	if stmt.Value != nil {
		value = m.expr(stmt.Value)
	}
	m.declareAll(stmt.Variables, value)
	if len(stmt.Variables) == 1 && stmt.Variables[0] != nil {
		m.noteAlias(m.active.locals, stmt.Value)
	}
}

func (m *machine) declareAll(variables []*solparser.Variable, value *Value) {
	for i, variable := range variables {
		if variable == nil {
			continue
		}
		part := value
		if value != nil && len(variables) > 1 {
			part = m.component(value, i)
		}
		m.declare(variable, m.scope().TypeOf(variable.Type), part, true)
	}
}

// branch runs both arms and merges what they leave behind.
func (m *machine) branch(cond *Value, at solparser.Span, then, otherwise func()) {
	switch {
	case m.halt != running:
		return
	case cond.Is(1):
		then()
		return
	case cond.Is(0):
		otherwise()
		return
	}
	m.span = at
	event := m.emit(Branch)
	event.Value = cond
	before, mark := m.given, len(m.journal)
	m.descend()
	arm := func(holds bool, run func()) (*Region, halt, *Assumption) {
		region, start := m.open(), len(m.journal)
		m.assume(cond, holds)
		run()
		m.close(region)
		m.undo(start)
		ended, given := m.halt, m.given
		m.halt, m.given, m.span = running, before, at
		return region, ended, given
	}
	first, firstHalt, firstGiven := arm(true, then)
	middle := len(m.journal)
	second, secondHalt, secondGiven := arm(false, otherwise)
	first.Resume = second.End
	m.nesting--
	event.Then, event.Else = first, second
	m.merge(cond, mark, middle, firstHalt == running, secondHalt == running)

	switch {
	case firstHalt == running && secondHalt == running:
		m.given = m.join([]*Assumption{firstGiven, secondGiven})
	case firstHalt == running:
		m.given = firstGiven
	case secondHalt == running:
		m.given = secondGiven
	default:
		m.halt = min(firstHalt, secondHalt)
	}
	// `if (x) revert` is `require(!x)`.
	switch {
	case first.Reverts:
		event.Kind, event.Value, m.lastEffect = Check, m.not(cond), m.now()
	case second.Reverts:
		event.Kind, m.lastEffect = Check, m.now()
	}
}

func (m *machine) try(stmt *solparser.Try) {
	given, first, lastExit := m.given, m.now(), m.lastExit
	outer := m.tried
	m.tried = stmt.Call
	result := m.expr(stmt.Call)
	m.tried = outer
	succeeded := m.unknown(resolve.BoolType)
	if slices.ContainsFunc(m.trace.Events[first:], (*Event).callsSelf) {
		m.given, m.halt, m.lastExit = given, running, lastExit // the catch takes what the call's own checks refuse
	} else if last := m.now() - 1; last >= 0 && m.trace.Events[last].Result != nil {
		succeeded = m.retype(m.trace.Events[last].Result, resolve.BoolType)
	}
	m.branch(succeeded, stmt.Call.Range(), func() {
		m.declareAll(stmt.Returns, result)
		m.block(stmt.Body)
	}, func() { m.catches(stmt.Catches) })
}

func (e *Event) callsSelf() bool { return e.Kind == Call && e.Target.Bare().Op == This }

func (m *machine) catches(clauses []*solparser.Catch) {
	if len(clauses) == 0 {
		return
	}
	first := func() {
		m.declareAll(clauses[0].Params, m.unknown(resolve.UnknownType))
		m.block(clauses[0].Body)
	}
	if len(clauses) == 1 {
		first()
		return
	}
	m.branch(m.unknown(resolve.BoolType), clauses[0].Span, first, func() { m.catches(clauses[1:]) })
}

func (m *machine) cases(subject *Value, cases []*solparser.Case) {
	switch {
	case len(cases) == 0:
	case cases[0].Value == nil:
		m.block(cases[0].Body)
	default:
		m.branch(m.equal(subject, m.operand(cases[0].Value)), cases[0].Value.Range(),
			func() { m.block(cases[0].Body) }, func() { m.cases(subject, cases[1:]) })
	}
}
