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
			variable.reassigned = true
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

// repoint is assembly's `pointer.slot := value`, or `data.offset := value` for an array in calldata.
func (m *machine) repoint(target *solparser.Member, value *Value) {
	variable := m.lookup(resolve.LastName(target.X))
	if variable != nil && variable.inCalldata && target.Name == "offset" {
		m.set(variable, m.calldataFrom(value, variable.typ))
	}
	if variable == nil || !variable.pointer {
		return
	}
	place := m.slotAt(value, false)
	if len(variable.typ.Fields()) > 1 && value.Op != Ref {
		place = m.pointer(variable.typ, variable.name, place.Args...) // its type names it better than its number
	}
	m.set(variable, m.ref(place.Slot, variable.typ, place.Args...))
}

// calldataFrom gives the array that starts at an offset: a part of what the offset was worked out from, or else of msg.data.
func (m *machine) calldataFrom(offset *Value, typ *resolve.Type) *Value {
	if offset.Origin&FromInput == 0 {
		return m.value(Part, typ, m.named(Calldata, resolve.BytesType, "data"), offset)
	}
	return m.value(Part, typ, offset)
}
