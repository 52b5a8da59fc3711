package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
	"github.com/stip-ci/stip-ci/solparser"
)

var relayedByOpenEntry = segment.NewFact("relayed-by-open-entry",
	"Only one contract may call this, but anyone can have that contract call back with data of their choice.")

// findRelay gives the place through which anyone's bytes reach event, although only one contract may call the entry point.
// Its Frame is nil if there is none.
func (s *slicer) findRelay(event *flow.Event) flow.Where {
	permitted := permittedCallers(event)
	if len(permitted) == 0 {
		return flow.Where{}
	}
	if analysis.CallbackOf(s.Trace.Entry) == analysis.MessageCallback && !s.vetsMessage() {
		return s.EntryWhere()
	}
	for _, trace := range s.Contract.Changers() {
		s.Contract.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if trace == s.Trace || call.Kind != flow.Call || call.Reverts || !supplied.AnyHolds(permitted, call.Target) {
				continue
			}
			open := !s.Contract.AuthorityAt(trace, call.Given).Privileged() && !trace.MissingGuardBefore(call.Index)
			if open && slices.ContainsFunc(call.Args, s.carriesCallersBytes) {
				return segment.InEntry(call.Where)
			}
		}
	}
	return flow.Where{}
}

// vetsMessage reports whether the entry point may ask who sent a bridge's message: it holds an argument, or the bridge's
// answer, against what it has stored.
func (s *slicer) vetsMessage() bool {
	const stored = flow.FromState | flow.FromImmutable
	for assumption := range s.Trace.Final.Recent {
		cond := assumption.Cond
		if assumption.Holds && cond.Op != flow.Less && cond.Influence&(flow.FromParam|flow.FromResult) != 0 && cond.Origin&stored != 0 {
			return true
		}
	}
	return s.Trace.MissingGuardBefore(int32(len(s.Trace.Events)))
}

// permittedCallers lists the other contracts that msg.sender is required to equal.
func permittedCallers(event *flow.Event) (permitted []*flow.Value) {
	for side, other := range event.Given.Equalities {
		if side.IsCaller() && !other.IsThis() {
			permitted = append(permitted, other)
		}
	}
	return permitted
}

func (s *slicer) carriesCallersBytes(arg *flow.Value) bool {
	return arg.Type.Kind == resolve.Bytes && s.Ingredients(arg).Has(func(v *flow.Value) bool {
		return v.Origin&flow.FromParam != 0 && s.holdsBytes(v.Type, deepestType)
	})
}

// deepestType is how many levels of a type are searched for bytes.
const deepestType = 3

// holdsBytes reports whether a type is bytes, or has them in an element or a field.
func (s *slicer) holdsBytes(typ *resolve.Type, depth int) bool {
	switch {
	case depth == 0:
		return false
	case typ.Kind == resolve.Array:
		return s.holdsBytes(typ.Element(), depth-1)
	case depth == 1: // its fields lie too deep
		return typ.Kind == resolve.Bytes
	}
	fields := typ.Fields()
	s.Contract.Spend(len(fields) * len(fields) / 4) // each is looked up by its name
	return typ.Kind == resolve.Bytes || slices.ContainsFunc(fields, func(field *solparser.Variable) bool {
		return s.holdsBytes(typ.Field(field.Name), depth-1)
	})
}
