package flow

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
)

// recentWords is how many of an assembly block's latest stores are remembered.
const recentWords = 8

// memoryWord is something that the current assembly block put in memory.
type memoryWord struct{ offset, value *Value }

// memoryAt gathers what the block lately stored from offset on, or what the array at offset holds.
func (m *machine) memoryAt(offset, size *Value) []*Value {
	held := make([]*Value, 0, recentWords+1)
	start, length := offset.Bare(), size.Bare()
	if length.Is(0) {
		return nil
	}
	for _, word := range m.memory[max(len(m.memory)-recentWords, 0):] {
		at := word.offset.Bare()
		switch {
		case (at.Op == Number) != (start.Op == Number):
		case at.Op != Number || length.Op != Number || at.Number+32 > start.Number && at.Number < start.Number+length.Number:
			held = append(held, word.value)
		}
	}
	if offset.Origin&^FromUnknown != 0 {
		held = append(held, offset)
	}
	return held
}

func (m *machine) memoryStore(offset, value *Value) {
	for i := max(len(m.memory)-recentWords, 0); i < len(m.memory); i++ {
		if m.memory[i].offset.Key == offset.Key {
			m.memory = append(m.memory[:i], m.memory[i+1:]...)
			break
		}
	}
	m.memory = append(m.memory, memoryWord{offset, value})
}

func (m *machine) memoryLoad(offset *Value) *Value {
	const freeMemoryPointer = 0x40
	switch answer := m.output.value; {
	case answer != nil && answer.Op == Recover && !offset.Is(freeMemoryPointer) && !offset.Type.Reference():
		return answer // libraries pick the address by whether the precompile answered
	case answer != nil && offset.Key == m.output.offset.Key:
		return m.named(Part, resolve.UnknownType, "data", answer)
	case offset.Type.Reference() && !isDisplaced(offset):
		return m.value(Length, resolve.Uint256, offset)
	case offset.Is(freeMemoryPointer):
		return m.unknown(resolve.BytesType)
	case offset.Constant():
		return m.unknown(resolve.UnknownType)
	}
	if array, index := indexedBy(offset); array != nil {
		return m.value(Part, array.Type.Element(), array, index)
	}
	return m.value(Part, resolve.UnknownType, offset)
}

// indexedBy matches `add(add(array, 32), mul(index, 32))`, by which libraries skip the check of an index.
func indexedBy(pointer *Value) (array, index *Value) {
	if pointer = pointer.Bare(); pointer.Op != Add {
		return nil, nil
	}
	first, scaled := pointer.Args[0].Bare(), pointer.Args[1].Bare()
	isFirst := first.Op == Add && first.Args[0].Type.Kind == resolve.Array && first.Args[1].Is(32)
	isScaled := scaled.Op == Mul && scaled.Args[1].Is(32) || scaled.Op == ShiftLeft && scaled.Args[1].Is(5)
	if !isFirst || !isScaled {
		return nil, nil
	}
	return first.Args[0], scaled.Args[0]
}

// isDisplaced reports whether a pointer has been moved on from the start of its array, where the length is.
func isDisplaced(pointer *Value) bool {
	op := pointer.Bare().Op
	return op == Add || op == Sub || op == Varying || op == Counter
}

// fillArrays puts what an assembly block stored in newly allocated memory into the locals that hold that memory.
func (m *machine) fillArrays() {
	const deepest = 6
	for variable := m.active.locals; variable != nil && len(m.memory) > 0; variable = variable.prev {
		m.contract.Spend(1)
		if variable.pointer || !variable.typ.Reference() {
			continue
		}
		array := allocation(variable.value, deepest)
		if array == nil {
			continue
		}
		m.contract.Spend(len(m.memory))
		for _, word := range m.memory {
			if !word.value.Constant() && allocation(word.offset, deepest) == array {
				m.set(variable, m.named(Update, variable.typ, "", variable.value, word.value))
			}
		}
	}
}

// allocation gives the `new` array or the free memory that a pointer leads into, or nil.
func allocation(pointer *Value, depth int) *Value {
	switch pointer = pointer.Bare(); {
	case pointer.Type.Reference() && len(pointer.Args) == 0 && (pointer.Op == Unknown || pointer.Op == Encode):
		return pointer
	case depth == 0:
		return nil
	case pointer.Op == Choice:
		return cmp.Or(allocation(pointer.Args[2], depth-1), allocation(pointer.Args[1], depth-1))
	case pointer.Op == Update, isDisplaced(pointer):
		return allocation(pointer.Args[0], depth-1)
	}
	return nil
}

// calldataAt is memoryAt for the input of a call, whose words are put in the order of their addresses.
func (m *machine) calldataAt(offset, size *Value) []*Value {
	slices.SortStableFunc(m.memory[max(len(m.memory)-recentWords, 0):], func(a, b memoryWord) int {
		return cmp.Compare(displacement(a.offset), displacement(b.offset))
	})
	return m.memoryAt(offset, size)
}

// leavesSelectorBlank reports whether a call's input starts at a fixed address, and the block has filled only what follows the selector.
func (m *machine) leavesSelectorBlank(offset *Value) bool {
	const selectorBytes = 4
	m.contract.Spend(len(m.memory))
	start, followsSelector := offset.Bare(), false
	for _, word := range m.memory {
		if at := word.offset.Bare(); at.Op == Number && start.Op == Number {
			if at.Number < start.Number+selectorBytes {
				return false
			}
			followsSelector = followsSelector || at.Number == start.Number+selectorBytes
		}
	}
	return followsSelector
}

// displacement gives the constant part of an address in memory.
func displacement(offset *Value) float64 {
	offset = offset.Bare()
	switch offset.Op {
	case Number:
		return offset.Number
	case Add:
		return offset.Args[0].Bare().Number + offset.Args[1].Bare().Number
	}
	return 0
}
