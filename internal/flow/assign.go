package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// modify is `target op= operand`.
func (m *machine) modify(target solparser.Expr, op solparser.Operator, operand *Value, at solparser.Span) (old, updated *Value) {
	place := m.place(target)
	old = m.load(place)
	m.span = at
	updated = m.arithmetic(arithmeticOps[op], old, operand, m.wraps())
	if place.Op == Ref {
		m.store(place, updated)
	} else {
		m.assign(target, updated, at)
	}
	return old, updated
}

func (m *machine) assign(target solparser.Expr, value *Value, at solparser.Span) {
	switch target := target.(type) {
	case nil:
		return
	case *solparser.Tuple:
		for i, element := range target.Elements {
			m.assign(element, m.component(value, i), at)
		}
		return
	case *solparser.Ident:
		if variable := m.lookup(target.Name); variable != nil {
			m.set(variable, value)
			return
		}
		if variable, ok := m.scope().Lookup(target.Name).(*resolve.Variable); ok && variable.Decl.Immutable && m.constructing == 0 {
			m.contract.immutables[variable] = append(m.contract.immutables[variable], m.load(value))
			return
		}
	case *solparser.Member:
		if m.active.inAssembly {
			m.repoint(target, value)
			return
		}
	}
	place := m.place(target)
	m.span = at
	if place.Op == Ref {
		m.store(place, value)
		return
	}
	m.updateMemory(target, m.load(value))
}

// updateMemory records a change to part of a struct or array in the local that holds it.
func (m *machine) updateMemory(target solparser.Expr, value *Value) {
	name := ""
	for {
		switch part := target.(type) {
		case *solparser.Member:
			if name != "" && isFieldPath(part) { // the other fields of a struct within a struct stay
				inner := m.place(part)
				value = m.named(Update, inner.Type, name, inner, value)
			}
			target, name = part.X, part.Name
		case *solparser.Index:
			target, name = part.X, ""
		case *solparser.Ident:
			if variable := m.lookup(part.Name); variable != nil && !variable.pointer {
				m.set(variable, m.named(Update, variable.value.Type, name, variable.value, value))
			}
			return
		default:
			return
		}
	}
}

// isFieldPath matches `a.b.c`, which can be evaluated again with no effect.
func isFieldPath(expr solparser.Expr) bool {
	if member, ok := expr.(*solparser.Member); ok {
		return isFieldPath(member.X)
	}
	_, isName := expr.(*solparser.Ident)
	return isName
}

// repoint is assembly's `pointer.slot := value`.
func (m *machine) repoint(target *solparser.Member, value *Value) {
	variable := m.lookup(resolve.LastName(target.X))
	if variable == nil || !variable.pointer {
		return
	}
	place := m.slotAt(value, false)
	if len(variable.typ.Fields()) > 1 && value.Op != Ref {
		place = m.pointer(variable.typ, variable.name, place.Args...) // its type names it better than its number
	}
	m.set(variable, m.ref(place.Slot, variable.typ, place.Args...))
}
