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

// relay is a way by which an outsider's value reaches a callback, although only one contract may call that.
type relay struct {
	// where is the place that sends the value. Its Frame is nil if there is no relay.
	where flow.Where
	// limits are what is checked about the value there.
	limits supplied.Limits
}

// relayed says who chooses an input of a guarded callback, and adds what the function that sends it has checked.
func (s *slicer) relayed(event *flow.Event, in supplied.Input) supplied.Input {
	if !isDecoded(in) || s.OpenAt(event) {
		return in
	}
	found := s.findRelay(event, in.Value)
	in.Limits |= found.limits
	if found.where.Frame == nil {
		in.Source = supplied.Reported // only the contract's own code, or the one that may call, chooses it
	}
	return in
}

// anyoneCanRelay reports whether an input is decoded in a callback that admits only a lender or a token,
// to which anyone can go with data of their own and this contract's address.
func (s *slicer) anyoneCanRelay(event *flow.Event, in supplied.Input) bool {
	return isDecoded(in) && !in.Limits.MayVet() && len(permittedCallers(event)) > 0 &&
		!s.Trace.MissingGuardBefore(event.Index) && s.Contract.AnyoneCanTrigger(s.Trace, event.Given)
}

func isDecoded(in supplied.Input) bool {
	return in.Source == supplied.Argument && in.Value.Op == flow.Part && supplied.Whole(in.Value).Type.Kind == resolve.Bytes
}

// findRelay gives the least confined way by which anyone can choose a value that the entry point decodes.
func (s *slicer) findRelay(event *flow.Event, decoded *flow.Value) (weakest relay) {
	permitted := permittedCallers(event)
	if len(permitted) == 0 {
		return relay{}
	}
	if analysis.CallbackOf(s.Trace.Entry) == analysis.MessageCallback && !s.vetsMessage() {
		return relay{where: s.EntryWhere()}
	}
	for _, trace := range s.Contract.Changers() {
		s.Contract.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if trace == s.Trace || call.Kind != flow.Call || call.Reverts || !supplied.AnyHolds(permitted, call.Target) {
				continue
			}
			if s.Contract.AuthorityAt(trace, call.Given).Privileged() || trace.MissingGuardBefore(call.Index) {
				continue
			}
			sender := slicer{s.On(trace)}
			if limits, chosen := sender.choosesDecoded(call, decoded); chosen && (weakest.where.Frame == nil || !limits.Confine()) {
				weakest = relay{segment.InEntry(call.Where), limits}
			}
		}
	}
	return weakest
}

// choosesDecoded reports whether the caller picks what a callback will decode from the data of a call, and within which limits.
func (s *slicer) choosesDecoded(call *flow.Event, decoded *flow.Value) (supplied.Limits, bool) {
	for _, data := range call.Args {
		if data.Type.Kind != resolve.Bytes {
			continue
		}
		sent, isExact := encodedAs(data, decoded)
		in := s.Find(call, sent)
		switch {
		case isExact && decoded.Type.IsAddress() != sent.Type.IsAddress(): // it is meant for another branch of the callback
		case in.Picked() && (isExact || supplied.Whole(sent).Op == flow.Param):
			// The data as a whole is bound to be passed on, and may be hashed to be known again.
			return in.Limits &^ (supplied.PassedOn | supplied.Hashed), true
		case !isExact && s.carriesCallersBytes(sent):
			return 0, true
		}
	}
	return 0, false
}

// encodedAs gives what was put into data in the place from which a value is decoded.
// If that cannot be told, it gives the smallest part that holds the place.
func encodedAs(data, decoded *flow.Value) (sent *flow.Value, isExact bool) {
	if decoded = supplied.Plain(decoded); decoded.Op != flow.Part {
		return data, true
	}
	outer, isExact := encodedAs(data, decoded.Args[0])
	outer = outer.Bare()
	switch {
	case !isExact:
	case decoded.Name != "" && outer.Field(decoded.Name) != nil:
		return outer.Field(decoded.Name), true
	case decoded.Name == "" && outer.Op == flow.Encode && outer.Type.Kind == resolve.Bytes:
		if position, known := positionOf(decoded); known && position < len(outer.Args) {
			return outer.Args[position], true
		}
	}
	return outer, false
}

// positionOf says which of the values in an ABI encoding a part is. A single one is decoded with no index.
func positionOf(decoded *flow.Value) (position int, known bool) {
	if len(decoded.Args) == 1 {
		return 0, true
	}
	index := decoded.Args[1]
	return int(index.Number), index.Op == flow.Number && index.Number >= 0 && index.Number < segment.LookAhead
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

func (s *slicer) carriesCallersBytes(data *flow.Value) bool {
	return s.Ingredients(data).Has(func(v *flow.Value) bool { return v.Origin&flow.FromParam != 0 && s.holdsBytes(v.Type, deepestType) })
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
