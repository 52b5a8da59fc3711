package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// A struct or array in memory is a chain of updates, held by a local. Solidity passes it by reference,
// so what a function does to it is copied back to the caller's local when the function returns.

// recentUpdates is how far back such a chain is read.
const recentUpdates = 64

// updateMemory records that target, which is a local in memory or a part of one, now holds value.
func (m *machine) updateMemory(target solparser.Expr, value *Value) {
	switch target := target.(type) {
	case *solparser.Ident:
		if variable := m.lookup(target.Name); variable != nil && !variable.pointer && !variable.inCalldata {
			m.updateAliased(variable, value)
			m.set(variable, value)
		}
	case *solparser.Member:
		if whole := m.heldAt(target.X); whole != nil {
			value = m.named(Update, whole.Type, target.Name, whole, value)
		}
		m.updateMemory(target.X, value)
	case *solparser.Index:
		if whole := m.heldAt(target.X); whole != nil {
			value = m.withElement(whole, target.Index, value)
		}
		m.updateMemory(target.X, value)
	}
}

// heldAt gives the value of a local in memory or of a field or an inner struct or array of one, and nil for any other expression.
// It runs no code.
func (m *machine) heldAt(path solparser.Expr) *Value {
	switch path := path.(type) {
	case *solparser.Ident:
		if variable := m.lookup(path.Name); variable != nil && !variable.pointer {
			return variable.value
		}
	case *solparser.Member:
		if whole := m.heldAt(path.X); whole != nil {
			return m.field(whole, path.Name)
		}
	case *solparser.Index:
		if whole, index := m.heldAt(path.X), m.heldIndex(path.Index); whole != nil && index != nil && whole.Type.Element().Reference() {
			return m.elementInMemory(whole, index)
		}
	}
	return nil
}

// alias is the memory that a local was declared to refer to, as in `Item memory item = items[i]`.
type alias struct {
	path solparser.Expr
	root *local // in which the path starts
}

// rootOf gives the local in which a path of fields and indices starts, or nil.
func (m *machine) rootOf(path solparser.Expr) *local {
	switch path := path.(type) {
	case *solparser.Ident:
		return m.lookup(path.Name)
	case *solparser.Member:
		return m.rootOf(path.X)
	case *solparser.Index:
		return m.rootOf(path.X)
	}
	return nil
}

// noteAlias records that a local which has just been declared is another name for what path holds.
func (m *machine) noteAlias(variable *local, path solparser.Expr) {
	if variable.pointer || variable.inCalldata || !variable.typ.Reference() {
		return
	}
	if root := m.rootOf(path); root != nil && root != variable && !root.pointer && !root.inCalldata {
		variable.alias = &alias{path, root}
	}
}

// updateAliased passes a change of a local on to the memory that it refers to, as long as the two still agree.
func (m *machine) updateAliased(variable *local, value *Value) {
	alias := variable.alias
	if alias == nil || variable.reassigned || m.rootOf(alias.path) != alias.root {
		return
	}
	if held := m.heldAt(alias.path); held != nil && held.Key == variable.value.Key {
		m.descend()
		m.updateMemory(alias.path, value)
		m.nesting--
	}
}

// sharedArgument is a struct or array that a function was given in memory.
type sharedArgument struct {
	param *local
	// given is the argument, and entered the parameter's first value.
	given, entered *Value
	// left is its value at the exits so far, merged.
	left *Value
}

// invoke inlines a call, and gives the caller what the function did to its arguments in memory.
func (m *machine) invoke(function *resolve.Function, call invocation) *Value {
	result := m.inline(function, m.byName(call, function.Decl.Params))
	isDelegated := function.Exposed() && function.Contract.Decl.Kind == solparser.Library // it gets copies
	if isDelegated || m.halt != running {
		return result
	}
	for _, shared := range m.shared {
		at := slices.Index(call.args, shared.given)
		if at >= 0 && shared.left != nil && shared.left != shared.entered && !shared.param.reassigned {
			m.updateMemory(call.written(at), shared.left)
		}
	}
	return result
}

// written gives the expression behind args[i].
func (call invocation) written(i int) solparser.Expr {
	if i -= len(call.args) - len(call.Args); i >= 0 {
		return call.Args[i]
	}
	return call.receiver
}

// noteShared merges what the active function's shared arguments hold at one of its exits into what they held at the earlier ones.
func (m *machine) noteShared() {
	active := m.active
	for i := range active.shared {
		shared := &active.shared[i]
		if shared.left == nil || shared.left.Key == shared.param.value.Key {
			shared.left = shared.param.value
			continue
		}
		shared.left = m.choose(m.since(m.given, active.entered), shared.param.value, shared.left)
	}
}

// chooseFields merges two states of one struct field by field, so that a field which neither changed keeps its value.
// It gives nil if they are not updates of the same struct.
func (m *machine) chooseFields(cond, then, otherwise *Value) *Value {
	var thenRoom, otherRoom [recentUpdates]*Value
	thenStates, otherStates := earlierStates(thenRoom[:0], then), earlierStates(otherRoom[:0], otherwise)
	m.contract.Spend(len(thenStates) + len(otherStates))
	for i, common := range thenStates {
		j := slices.Index(otherStates, common)
		if j < 0 {
			continue
		}
		merged, updates := common, append(thenStates[:i], otherStates[:j]...)
		for k, update := range updates {
			if slices.ContainsFunc(updates[:k], func(other *Value) bool { return other.Name == update.Name }) {
				continue
			}
			one, other := m.field(then, update.Name), m.field(otherwise, update.Name)
			if one == nil || other == nil {
				return nil
			}
			merged = m.named(Update, then.Type, update.Name, merged, m.choose(cond, one, other))
		}
		return merged
	}
	return nil
}

// earlierStates fills states with a struct and what it was before each update of a field, newest first.
func earlierStates(states []*Value, v *Value) []*Value {
	for v = v.Bare(); len(states) < cap(states); v = v.Args[0].Bare() {
		states = append(states, v)
		if !v.updatesField() {
			break
		}
	}
	return states
}

func (v *Value) updatesField() bool { return v.Op == Update && v.Name != "" }
