package flow

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Slot is a state variable, or a field of one under any keys.
type Slot struct {
	Name   string
	Parent *Slot // nil for the variable itself
	// Holds is where the values that the contract's entry points store here come from.
	Holds           Origin
	SetAtDeployment bool

	key      uint64
	children []*Slot
	array    bool // its keys are indices
	open     bool // anyone can set it
	user     bool // it can hold a value that anyone chose
	usage    *Usage
	// Writes and reads are filled in by Survey, for whole variables only.
	Writes, reads []Access
}

// Access is one entry point's dealing with a slot.
type Access struct {
	Trace *Trace
	Event *Event // nil for a read
	Value *Value // the Ref written or the Load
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
func (s *Slot) Overlaps(other *Slot) bool { return s.within(other) || other.within(s) }

// Open reports whether anyone can set the slot to something other than zero.
func (s *Slot) Open() bool { return s != nil && (s.open || s.Parent.Open()) }

// UserValued reports whether the slot can hold a value that anyone chose.
func (s *Slot) UserValued() bool { return s != nil && (s.user || s.Parent.UserValued()) }

// String gives the slot as the user would write it, without keys. One known only by its number has no name.
func (s *Slot) String() string {
	if s.Parent == nil {
		return s.Name
	}
	return strings.Trim(s.Parent.String()+"."+s.Name, ".")
}

func (s *Slot) field(name string) *Slot { return s.child(name, mixText(0, name)) }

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

// slotID names a declared variable, or else a place known only by its type, name or number.
type slotID struct {
	variable *resolve.Variable
	name     string
	number   uint64
}

func (c *Contract) slot(id slotID) *Slot {
	slot := c.slots[id]
	if slot == nil {
		slot = &Slot{Name: id.name, key: mix(uint64(len(c.slots)), 0x51075)}
		if id.variable != nil {
			slot.Name = id.variable.Decl.Name
		}
		c.slots[id] = slot
	}
	return slot
}
