package flow

import (
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// allocate is `new T[](size)` or `new bytes(size)`.
func (m *machine) allocate(typ *resolve.Type, args []*Value) *Value {
	if len(args) != 1 {
		return m.value(Encode, typ)
	}
	size := m.load(args[0])
	array := finish(m.blank(Encode, typ, nil), size.Key)
	array.rare = &rareFields{position: size}
	return array
}

// length gives the length of an array that is not in storage.
func (m *machine) length(array *Value) *Value {
	budget := recentUpdates
	size := allocatedSize(array, &budget)
	m.contract.Spend(recentUpdates - budget)
	if size == nil || size.Bits > lengthBits { // of a large size it says more that it was allocated
		return m.value(Length, resolve.Uint256, array)
	}
	return m.retype(size, resolve.Uint256)
}

// allocatedSize gives the size with which an array was made on every path, or nil. Assembly that writes to it may have changed that.
func allocatedSize(array *Value, budget *int) *Value {
	*budget--
	switch array = array.Bare(); {
	case *budget < 0:
	case array.Op == Encode:
		return array.extras().position
	case array.Op == Update && array.extras().position != nil:
		return allocatedSize(array.Args[0], budget)
	case array.Op == Choice:
		if size := allocatedSize(array.Args[1], budget); size != nil && size == allocatedSize(array.Args[2], budget) {
			return size
		}
	}
	return nil
}

// elementInMemory gives an element of an array that is not in storage.
func (m *machine) elementInMemory(array, index *Value) *Value {
	if copied := array.Bare(); copied.Op == Load && copied.Type.Kind == resolve.Array {
		return m.loadAt(m.element(copied, index), copied.At)
	}
	// A struct that is built whole is often a message for others, in which a field matters though no code here reads it.
	// It stays a part of its array, so that all its fields share their uses.
	if assigned := m.assignedElement(array, index); assigned != nil && assigned.Bare().Op != Struct {
		return m.retype(assigned, array.Type.Element())
	}
	return m.value(Part, array.Type.Element(), array, index)
}

// assignedElement gives what was last assigned at an index, or nil if it is not known. In a loop only the present
// round's assignments count, since an earlier round may have overwritten the others.
func (m *machine) assignedElement(array, index *Value) *Value {
	update := array.Bare()
	for range recentUpdates {
		if update.Op != Update || update.extras().position == nil || m.region.Loop != nil && update.At <= m.region.Loop.Start {
			break
		}
		m.contract.Spend(1)
		at, wanted := update.extras().position.Bare(), index.Bare()
		if at == wanted || exact(at) && exact(wanted) && at.Number == wanted.Number {
			return update.Args[1]
		}
		if !exact(at) || !exact(wanted) {
			break
		}
		update = update.Args[0].Bare()
	}
	return nil
}

// withElement gives an array in memory after an assignment to one element.
func (m *machine) withElement(array *Value, index solparser.Expr, element *Value) *Value {
	position := m.heldIndex(index)
	if position == nil {
		position = m.unknown(resolve.Uint256)
	}
	updated := m.named(Update, array.Type, "", array, element)
	updated.rare, updated.Key = &rareFields{position: position}, mix(updated.Key, position.Key)
	return updated
}

// heldIndex gives the value of an index that is a literal or is held in memory, and else nil. It runs no code.
func (m *machine) heldIndex(index solparser.Expr) *Value {
	if literal, ok := index.(*solparser.Literal); ok {
		return m.literal(literal)
	}
	return m.heldAt(index)
}
