package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// InitialValues gives what deployment can put in a state variable or an immutable: the value in its declaration,
// and those that the constructors assign to it under any keys. With none it starts at zero.
// The values belong to other traces, so their Keys and Params say nothing about the present one.
func (c *Contract) InitialValues(slot *Slot) []*Value {
	values, known := c.initial[slot]
	if known {
		return values
	}
	variable := slot.Declared
	if variable != nil && variable.Decl.Value != nil {
		values = append(values, c.machine.evaluate(variable))
	}
	for _, base := range c.Resolved.Lineage().Order {
		if base.Constructor() == nil {
			continue
		}
		events := c.Trace(base.Constructor()).Events
		c.Spend(len(events))
		for _, event := range events {
			if event.Kind == Write && !event.Reverts && event.Target.Slot.Overlaps(slot) {
				values = append(values, event.Value)
			}
		}
	}
	c.initial[slot] = append(values, c.immutables[variable]...)
	return c.initial[slot]
}

// evaluate runs the expression in a state variable's declaration, as a constructor would.
func (m *machine) evaluate(variable *resolve.Variable) *Value {
	span := variable.Decl.Span
	decl := &solparser.Function{Span: span, NameSpan: span, Kind: solparser.Constructor, Name: "constructor"}
	m.start(&resolve.Function{Decl: decl, Scope: variable.Scope})
	return m.operand(variable.Decl.Value)
}
