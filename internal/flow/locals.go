package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// local is a variable of the running function. Each links to the one declared before it.
type local struct {
	name    string
	typ     *resolve.Type
	value   *Value
	pointer bool // it refers to storage
	// reassigned marks one that was assigned as a whole, and so no longer refers to the memory that it was given.
	reassigned bool
	inCalldata bool
	ended      bool // its block or function is over
	alias      *alias
	prev       *local

	otherArm *Value // used while two arms are merged
}

// change is an entry of the journal that lets an arm's assignments be undone.
type change struct {
	local *local
	value *Value
}

func (m *machine) lookup(name string) *local {
	variable, passed := m.active.locals, 0
	for ; variable != nil && variable.name != name; variable = variable.prev {
		passed++
	}
	m.contract.Spend(passed / 2)
	return variable
}

// declare adds a local. With no value it starts at zero, but one with no name, which no code can read, needs none.
func (m *machine) declare(decl *solparser.Variable, typ *resolve.Type, value *Value, pointsByDefault bool) *local {
	variable := m.arena.locals.next()
	if decl.Type == nil && value != nil && value.Type != resolve.LiteralType {
		typ = value.Type
	}
	variable.name, variable.typ, variable.prev = decl.Name, typ, m.active.locals
	variable.inCalldata = decl.Location == solparser.Calldata
	variable.pointer = decl.Location == solparser.Storage ||
		pointsByDefault && decl.Location == solparser.DefaultLocation && typ.Reference() && value != nil && value.Op == Ref
	switch {
	case variable.pointer && (value == nil || value.Op != Ref):
		variable.value = m.pointer(typ, decl.Name)
	case value == nil && decl.Name == "":
		variable.value = m.nothing()
	case value == nil:
		variable.value = m.number(typ, 0)
	default:
		variable.value = m.fit(variable, value)
	}
	m.active.locals = variable
	return variable
}

// endScope ends the active function's locals that were declared after outer.
func (m *machine) endScope(outer *local) {
	for active := m.active; active.locals != outer; active.locals = active.locals.prev {
		active.locals.ended = true
	}
}

// fit copies a value out of storage unless the local points there, and gives it the local's type.
func (m *machine) fit(variable *local, value *Value) *Value {
	if variable.pointer {
		return value
	}
	value = m.load(value)
	if variable.typ == resolve.UnknownType || variable.typ.Same(value.Type) && value.Type.Kind != resolve.Unknown {
		return value
	}
	return m.retype(value, variable.typ)
}

func (m *machine) set(variable *local, value *Value) {
	m.journal = append(m.journal, change{variable, variable.value})
	variable.value = m.fit(variable, value)
}

// undo takes back the assignments since mark, leaving in the journal the values that they had given.
func (m *machine) undo(mark int) {
	for i := len(m.journal) - 1; i >= mark; i-- {
		entry := &m.journal[i]
		entry.value, entry.local.value = entry.local.value, entry.value
	}
}

// merge sets each local that either arm assigned and that outlives it. The journal holds the first arm's values from mark to
// middle and the second's after it, both undone. An arm that does not go on contributes nothing.
func (m *machine) merge(cond *Value, mark, middle int, firstLives, secondLives bool) {
	end := len(m.journal)
	m.contract.Spend(end - mark)
	if end == mark {
		return
	}
	for _, entry := range m.journal[mark:] {
		if entry.local.otherArm == nil && !entry.local.ended {
			entry.local.otherArm = entry.local.value
			m.journal = append(m.journal, change{entry.local, entry.local.value})
		}
	}
	for _, entry := range m.journal[mark:middle] {
		entry.local.value = entry.value
	}
	for _, entry := range m.journal[middle:end] {
		entry.local.otherArm = entry.value
	}
	for _, entry := range m.journal[end:] {
		switch variable := entry.local; {
		case !firstLives:
			variable.value = variable.otherArm
		case secondLives:
			variable.value = m.choose(cond, variable.value, variable.otherArm)
		}
		entry.local.otherArm = nil
	}
	m.journal = append(m.journal[:mark], m.journal[end:]...)
}
