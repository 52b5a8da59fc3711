package flow

import "github.com/stip-ci/stip-ci/internal/resolve"

func mix(key, more uint64) uint64 {
	key = (key ^ more) * 0x9e3779b97f4a7c15
	return key ^ key>>29
}

func mixText(key uint64, text string) uint64 {
	for i := range len(text) {
		key = (key ^ uint64(text[i])) * 0x100000001b3
	}
	return mix(key, uint64(len(text)))
}

// blank adds a value to the trace; finish completes it once its own fields are set.
func (m *machine) blank(op Op, typ *resolve.Type, args []*Value) *Value {
	arena := m.arena
	m.makeRoom()
	m.contract.Spend(10 + len(args))
	if !arena.values.holds(1) {
		arena.values.grow()
	}
	v := arena.values.cutOne()
	v.Op, v.Type, v.At, v.Where = op, typ, m.now(), m.here()
	m.trace.ops |= 1 << op
	arena.order = append(arena.order, v)
	if len(args) == 0 {
		return v
	}
	if arena.lists.holds(len(args)) {
		v.Args = arena.lists.cut(len(args))
	} else {
		v.Args = arena.lists.take(len(args))
	}
	for i, arg := range args { //nolint:staticcheck // for one or two pointers, copy costs several times as much
		v.Args[i] = arg
	}
	return v
}

// keyOf gives the key of a value with no arguments.
func keyOf(op Op, seed uint64) uint64 { return mix(seed, uint64(op)+1) }

func finish(v *Value, seed uint64) *Value {
	op := v.Op
	key, origin, influence, params, reads := keyOf(op, seed), v.Origin|originOf[op], v.Influence, v.Params, v.Reads
	for _, arg := range v.Args {
		if op == Add || op == Mul || op == Equal { // they commute
			key += mix(arg.Key, uint64(op))
		} else {
			key = mix(key, arg.Key)
		}
		influence, params, reads = influence|arg.Influence, params|arg.Params, reads|arg.Reads
	}
	for _, arg := range v.Content() {
		origin |= arg.Origin
	}
	v.Key, v.Origin, v.Influence, v.Params, v.Reads = key, origin, influence|origin, params, reads
	v.Bits = v.Width()
	if readsOps&(1<<op) != 0 {
		v.Reads |= ownReads(v)
	}
	if op < Less || op > Not { // a truth is as wide as its type
		v.Bits = min(v.Bits, ResultBits(v, StaticBits))
	}
	return v
}

func (m *machine) value(op Op, typ *resolve.Type, args ...*Value) *Value {
	return finish(m.blank(op, typ, args), 0)
}

func (m *machine) named(op Op, typ *resolve.Type, name string, args ...*Value) *Value {
	v := m.blank(op, typ, args)
	v.Name = name
	return finish(v, mixText(0, name))
}

// unique makes a value that equals no other.
func (m *machine) unique(op Op, typ *resolve.Type, args ...*Value) *Value {
	return finish(m.blank(op, typ, args), uint64(len(m.arena.order))<<8)
}

func (m *machine) unknown(typ *resolve.Type, args ...*Value) *Value {
	v := m.unique(Unknown, typ, args...)
	v.Origin |= FromUnknown
	v.Influence |= FromUnknown
	return v
}

// nothing is the result of a function that returns none.
func (m *machine) nothing() *Value {
	if m.noResult == nil {
		m.noResult = m.value(Encode, resolve.UnknownType)
	}
	return m.noResult
}

func (m *machine) hash(args ...*Value) *Value {
	v := m.value(Hash, resolve.Bytes32, args...)
	v.Origin |= FromHash
	v.Influence |= FromHash
	return v
}
