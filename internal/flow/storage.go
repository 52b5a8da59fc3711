package flow

import (
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

func (m *machine) ref(slot *Slot, typ *resolve.Type, keys ...*Value) *Value {
	v := m.blank(Ref, typ, keys)
	v.Slot = slot
	return finish(v, slot.key)
}

// pointer stands for storage that is known only by its type, as with namespaced storage.
func (m *machine) pointer(typ *resolve.Type, name string, keys ...*Value) *Value {
	if typ.Name != "" {
		name = typ.Name
	}
	id := slotID{name: name}
	m.contract.Spend(len(typ.Fields()))
	for _, field := range typ.Fields() { // many libraries each call their struct Layout
		id.number = mixText(id.number, field.Name)
	}
	return m.ref(m.contract.slot(id), typ, keys...)
}

func (m *machine) element(ref, key *Value) *Value {
	if f := ref.extras().fork; f != nil {
		return m.either(f.cond, m.element(f.then, key), m.element(f.otherwise, key))
	}
	ref.Slot.array = ref.Slot.array || ref.Type.Kind == resolve.Array
	keys := append(append(make([]*Value, 0, 4), ref.Args...), key)
	slot := ref.Slot
	if prefix := hashPrefix(key); prefix != 0 { // one mapping for everything, as in "eternal storage"
		slot = slot.child("", prefix)
	}
	return m.ref(slot, ref.Type.Element(), keys...)
}

// HashParts gives what a hash is taken of, or nil if v is no hash.
func HashParts(v *Value) []*Value {
	v = v.Bare()
	if v.Op != Hash {
		return nil
	}
	if len(v.Args) == 1 && v.Args[0].Bare().Op == Encode {
		return v.Args[0].Bare().Args
	}
	return v.Args
}

// hashPrefix gives the key of the constant that a hashed key starts with, or 0.
func hashPrefix(key *Value) uint64 {
	if parts := HashParts(key); len(parts) > 0 && parts[0].Bare().Op == Fixed {
		return parts[0].Key
	}
	return 0
}

// load reads a Ref; any other value is returned as it is. A Load has the Key of its Ref.
func (m *machine) load(ref *Value) *Value {
	if ref.Op != Ref {
		return ref
	}
	if f := ref.extras().fork; f != nil {
		return m.choose(f.cond, m.load(f.then), m.load(f.otherwise))
	}
	return m.loadAt(ref, m.now())
}

// loadAt reads a Ref as it was before event number at. A part of a copy in memory was read when the copy was made.
func (m *machine) loadAt(ref *Value, at int32) *Value {
	v := m.blank(Load, ref.Type, ref.Args)
	v.Slot, v.At = ref.Slot, at
	if write := m.stored[ref.Key]; write != nil && write.Index < at && m.given.extends(write.Given) {
		v.Stored = write.Value
		v.Origin, v.Influence, v.Params = v.Stored.Origin, v.Stored.Influence, v.Stored.Params
	}
	finish(v, 0).Key = ref.Key
	return v
}

// read loads value types and leaves the others in storage, where they may yet be indexed or pointed at.
func (m *machine) read(v *Value) *Value {
	if v.Op == Ref && v.Type.Reference() {
		return v
	}
	return m.load(v)
}

func (m *machine) store(ref, v *Value) {
	if m.constructing > 0 {
		return // the storage of another contract
	}
	v = m.load(v)
	if ref.extras().fork != nil {
		m.storeEither(ref.extras().fork, v)
		return
	}
	event := m.emit(Write)
	event.Target, event.Value = ref, v
	m.stored[ref.Key] = event
}

// field gives a struct's field, an array's length, or nil if v has no such member.
func (m *machine) field(v *Value, name string) *Value {
	m.contract.Spend(len(v.Type.Fields()))
	typ := v.Type.Field(name)
	switch {
	case typ != nil:
	case name == "length":
		typ = resolve.Uint256
		if v.Op != Ref && v.Op != Load {
			return m.length(v)
		}
	case v.Type.Kind == resolve.Unknown || v.Type.Kind == resolve.Struct && v.Type.Fields() == nil:
		typ = resolve.UnknownType
	default:
		return nil
	}
	whole := v.Bare()
	for i := 0; whole.Op == Update && i < recentUpdates; i, whole = i+1, whole.Args[0].Bare() {
		if whole.Name == name {
			return m.retype(whole.Args[1], typ)
		}
	}
	// A branch that sets one field leaves the others as they were.
	if whole.Op == Choice || isFieldOfChoice(whole) {
		if sources := sourcesOfField(whole, name); len(sources) == 1 {
			return m.field(sources[0], name)
		}
	}
	switch whole.Op {
	case Choice:
		if isCopy(whole, maxPlaces) {
			if then, otherwise := m.field(whole.Args[1], name), m.field(whole.Args[2], name); then != nil && otherwise != nil {
				return m.choose(whole.Args[0], then, otherwise)
			}
		}
	case Ref:
		if f := whole.extras().fork; f != nil {
			return m.fieldOfEither(f, name)
		}
		return m.ref(whole.Slot.Field(name), typ, whole.Args...)
	case Load:
		copied := m.loadAt(m.ref(whole.Slot.Field(name), typ, whole.Args...), whole.At)
		copied.Where = whole.Where
		return copied
	case Struct:
		for i, field := range whole.Type.Fields() {
			if field.Name == name && i < len(whole.Args) {
				return m.retype(whole.Args[i], typ)
			}
		}
	}
	part := m.named(Part, typ, name, whole)
	if whole.Op != Param {
		return part
	}
	if at := slices.IndexFunc(whole.Type.Fields(), func(field *solparser.Variable) bool { return field.Name == name }); at >= 0 {
		part.Params = bits.RotateLeft64(whole.Params&-whole.Params, at)
	}
	return part
}

// isFieldOfChoice matches a field that the arms of a branch have set differently.
func isFieldOfChoice(v *Value) bool { return v.Op == Part && v.Name != "" && v.Args[0].Op == Choice }

// sourcesOfField lists the versions of a struct in memory from which it can have a field: the last update of that field on
// each path, or the struct as it began. It gives nil if that cannot be told.
func sourcesOfField(whole *Value, name string) (sources []*Value) {
	const mostVersions = 64
	versions := append(make([]*Value, 0, mostVersions), whole)
	visit := func(earlier *Value) {
		if !slices.Contains(versions, earlier.Bare()) {
			versions = append(versions, earlier.Bare())
		}
	}
	for i := 0; i < len(versions); i++ {
		switch version := versions[i]; {
		case len(versions) >= mostVersions:
			return nil
		case version.Op == Choice:
			visit(version.Args[1])
			visit(version.Args[2])
		case version.Op == Update && version.Name != name:
			visit(version.Args[0])
		case version == whole: // a struct within a struct
			for _, outer := range sourcesOfField(whole.Args[0], whole.Name) {
				if outer.Op != Update {
					return nil
				}
				visit(outer.Args[1])
			}
		default:
			sources = append(sources, version)
		}
	}
	return sources
}
