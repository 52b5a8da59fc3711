package flow

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Slot is a state variable, or a field of one under any keys.
type Slot struct {
	Name   string
	Parent *Slot // nil for the variable itself
	// Declared is the state variable. It is nil for a field, and for a place known only by its type, name or number.
	Declared *resolve.Variable

	id       slotID // of a whole variable
	number   uint   // of a whole variable, counting those of its contract from 0
	key      uint64
	children []*Slot
	array    bool // its keys are indices
}

// Variable gives the state variable that the slot is part of.
func (s *Slot) Variable() *Slot {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

func (s *Slot) within(outer *Slot) bool {
	for ; s != nil; s = s.Parent {
		if s == outer {
			return true
		}
	}
	return false
}

// Overlaps reports whether writing one slot can change the other.
func (s *Slot) Overlaps(other *Slot) bool {
	if s == nil || other == nil {
		return false
	}
	return s == other || s.Parent != other.Parent && (s.within(other) || other.within(s))
}

// String gives the slot as the user would write it, without keys. One known only by its number has no name.
func (s *Slot) String() string {
	if s.Parent == nil {
		return s.Name
	}
	return strings.Trim(s.Parent.String()+"."+s.Name, ".")
}

// Field gives the slot of one of the struct's fields.
func (s *Slot) Field(name string) *Slot { return s.child(name, mixText(0, name)) }

func (s *Slot) child(name string, id uint64) *Slot {
	key := mix(s.key, id)
	for _, child := range s.children {
		if child.key == key {
			return child
		}
	}
	child := &Slot{Name: name, Parent: s, key: key}
	s.children = append(s.children, child)
	return child
}

// Address tells a slot apart from others in a way that holds across contracts.
type Address struct {
	variable slotID
	fields   string
}

// Address is equal for slots of two contracts that are the same place when both run on one storage.
func (s *Slot) Address() Address { return Address{s.Variable().id, s.String()} }

// slotID names a declared variable, or else a place known only by its type, name or number.
type slotID struct {
	variable *resolve.Variable
	name     string
	number   uint64
	// transient marks a numbered slot of tload and tstore, which have addresses of their own.
	transient bool
}

func (c *Contract) slot(id slotID) *Slot {
	slot := c.slots[id]
	if slot == nil {
		slot = &Slot{Name: id.name, id: id, number: uint(len(c.slots)), key: mix(uint64(len(c.slots)), 0x51075)}
		if id.variable != nil {
			slot.Name, slot.Declared = id.variable.Decl.Name, id.variable
		}
		c.slots[id] = slot
	}
	return slot
}
