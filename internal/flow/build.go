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
	m.makeRoom()
	m.contract.Spend(10 + len(args))
	v := m.arena.values.next()
	v.Op, v.Type, v.At, v.Where = op, typ, m.now(), m.here()
	m.trace.ops |= 1 << op
	if len(args) > 0 {
		v.Args = m.arena.lists.take(len(args))
		for i, arg := range args { //nolint:staticcheck // for one or two pointers, copy costs several times as much
			v.Args[i] = arg
		}
	}
	m.arena.order = append(m.arena.order, v)
	return v
}

// keyOf gives the key of a value with no arguments.
func keyOf(op Op, seed uint64) uint64 { return mix(seed, uint64(op)+1) }

func finish(v *Value, seed uint64) *Value {
	v.Key = keyOf(v.Op, seed)
	commutes := v.Op == Add || v.Op == Mul || v.Op == Equal
	for _, arg := range v.Args {
		if commutes {
			v.Key += mix(arg.Key, uint64(v.Op))
		} else {
			v.Key = mix(v.Key, arg.Key)
		}
		v.Influence |= arg.Influence
		v.Params |= arg.Params
		v.Reads |= arg.Reads
	}
	v.Reads |= ownReads(v)
	v.Origin |= originOf[v.Op]
	for _, arg := range v.Content() {
		v.Origin |= arg.Origin
	}
	v.Influence |= v.Origin
	v.Bits = min(ResultBits(v, StaticBits), v.Width())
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
