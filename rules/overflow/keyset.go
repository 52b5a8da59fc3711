package overflow

import "math/rand/v2"

// keySet holds values by their keys, so that it also holds those that are computed alike. The zero value is an empty set.
// Keys are hashes already, so a table that they index directly takes a fraction of a map's time.
type keySet struct {
	slots []uint64 // a power of two in length, at most half full, and 0 where free
	count int
}

const firstSlots = 16

// scatter keeps a crafted source from sending all its keys to one slot.
var scatter = rand.Uint64() | 1

func (set *keySet) has(key uint64) bool { return set.count > 0 && *set.slotOf(key) != 0 }

func (set *keySet) add(key uint64) {
	if 2*set.count >= len(set.slots) {
		set.grow()
	}
	if slot := set.slotOf(key); *slot == 0 {
		*slot = key
		set.count++
	}
}

// slotOf gives the slot that holds key, or else the free one where it belongs.
func (set *keySet) slotOf(key uint64) *uint64 {
	mask := uint64(len(set.slots) - 1)
	at := key * scatter >> 32 & mask
	for set.slots[at] != 0 && set.slots[at] != key {
		at = (at + 1) & mask
	}
	return &set.slots[at]
}

func (set *keySet) grow() {
	old := set.slots
	set.slots = make([]uint64, max(4*len(old), firstSlots))
	for _, key := range old {
		if key != 0 {
			*set.slotOf(key) = key
		}
	}
}
