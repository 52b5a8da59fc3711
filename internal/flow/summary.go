package flow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// A large function is inlined afresh only so often for each entry point. After that its summary stands for it, so that a
// call graph that doubles at each level still costs linear time. One that changes state is inlined at each of its call sites.
const (
	smallFunction = 120     // values and events; one this small is always inlined
	maxRepeats    = 3       // for arguments of the same origins
	crowded       = 200_000 // values in one contract, past which once is enough
	maxInlinings  = 12      // for any arguments
	shortTrace    = 4000    // values and events in one trace, below which a function that changes state is inlined for any new arguments
)

// inlining is what a trace knows about a function that it has entered.
type inlining struct {
	running bool
	large   bool
	earlier []callShape // one for each time it was inlined
	// first and end bound the events of the latest inlining.
	first, end int32
	result     *Value
}

// callShape tells calls of one function apart, by where they are and by digests of their arguments.
type callShape struct {
	site          solparser.Span
	origins, keys uint64
}

// inline runs an internal call.
func (m *machine) inline(function *resolve.Function, args []*Value) *Value {
	m.shared = nil
	known := m.inlined[function]
	if known == nil {
		known = m.arena.inlinings.next()
		m.inlined[function], m.contract.reached[function] = known, true
	}
	if op := m.checkedOperation(function); op != Unknown && len(args) >= 2 {
		typ := function.Returns()[0]
		return m.arithmetic(op, m.retype(m.load(args[0]), typ), m.retype(m.load(args[1]), typ), false)
	}
	if len(args) == 3 && isFullMulDiv(function) {
		args = m.loadAll(args)
		return m.retype(m.arithmetic(Div, m.arithmetic(Mul, args[0], args[1], false), args[2], false), function.Returns()[0])
	}
	shape := callShape{site: m.span}
	for _, arg := range args {
		shape.origins, shape.keys = mix(shape.origins, uint64(arg.Origin)+1), mix(shape.keys, arg.Key)
	}
	switch {
	case known.running, m.contract.Crowded() && m.contract.onlyComputes[function]:
		return m.opaque(function, args)
	case known.large && m.inlinedEnough(function, known.earlier, shape):
		return m.replay(function, known, args)
	}
	active, values, first := m.activate(function, m.here()), len(m.arena.order), m.now()
	known.running = true
	result := m.execute(active, args)
	m.shared = active.shared
	known.running, known.first, known.end, known.result = false, first, m.now(), result
	if len(m.arena.order)-values+int(m.now()-first) > smallFunction {
		known.large, known.earlier = true, append(known.earlier, shape)
		m.contract.onlyComputes[function] = m.lastEffect <= first
	}
	return result
}

// inlinedEnough reports whether a summary may stand for a large function at the present call.
func (m *machine) inlinedEnough(function *resolve.Function, earlier []callShape, shape callShape) bool {
	m.contract.Spend(len(earlier))
	newSite, sameOrigins, sameKeys := true, 0, 0
	for _, other := range earlier {
		newSite = newSite && other.site != shape.site
		if other.origins == shape.origins {
			sameOrigins++
		}
		if other.keys == shape.keys {
			sameKeys++
		}
	}
	changesState, traceSize := !function.ReadOnly(), len(m.arena.order)+int(m.now())
	switch {
	case m.contract.Crowded():
		return true
	case changesState && newSite:
		return false
	case changesState && traceSize < shortTrace:
		return len(earlier) >= maxInlinings || sameKeys >= maxRepeats
	}
	return len(earlier) >= maxInlinings || sameOrigins >= maxRepeats
}

// opaque stands for the results of a function that is not followed.
func (m *machine) opaque(function *resolve.Function, args []*Value) *Value {
	return m.results(function, m.unknown(resolve.UnknownType, m.loadAll(args)...))
}

// results gives v the types that function returns.
func (m *machine) results(function *resolve.Function, v *Value) *Value {
	types := function.Returns()
	if len(types) == 1 {
		return m.retype(v, types[0])
	}
	parts := m.arena.lists.take(len(types))
	for i, typ := range types {
		parts[i] = m.retype(m.component(v, i), typ)
	}
	return m.value(Encode, resolve.UnknownType, parts...)
}

// effect is equal for the writes, or the calls, of which a summary keeps only the first and the last.
type effect struct {
	kind   Kind
	how    CallKind
	slot   *Slot
	origin Origin
}

// replaySteps is the cost of looking at one event for a summary.
const replaySteps = 4

// replay repeats a function's writes and external calls, the first and last of each, at the present call.
func (m *machine) replay(function *resolve.Function, known *inlining, args []*Value) *Value {
	m.contract.Spend(int(known.end-known.first) * replaySteps)
	kept, first, last := m.arena.replayed[:0], map[effect]bool{}, map[effect]int{}
	for _, event := range m.trace.Events[known.first:known.end] {
		if event.Reverts || event.Kind != Write && event.Kind != Call {
			continue
		}
		key := effect{event.Kind, event.How, event.Target.Slot, event.Target.Origin}
		if at, repeated := last[key]; repeated {
			kept[at] = nil
		}
		if first[key] {
			last[key] = len(kept)
		}
		kept, first[key] = append(kept, event), true
	}
	m.arena.replayed = kept
	for _, event := range slices.DeleteFunc(kept, func(event *Event) bool { return event == nil }) {
		again := m.emit(event.Kind)
		place := *again
		*again = *event
		again.Index, again.Where, again.Region, again.Given, again.Replayed = place.Index, place.Where, place.Region, place.Given, true
	}
	if known.result.Op == Ref {
		return known.result
	}
	return m.opaque(function, append(args, known.result))
}
