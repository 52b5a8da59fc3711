package flow

import "cmp"

// fork is what makes a Ref one of two places in different slots, as after `p = isBuy ? bids[id] : asks[id]`.
// Such a Ref itself names the first of them, for code that needs only one.
type fork struct {
	cond, then, otherwise *Value
	places                int // counting those of forks within it
}

// maxPlaces is how many places one pointer is followed to. Past that, one arm stands for both.
const maxPlaces = 4

// choosePlace merges two pointers into storage. Within one slot the keys are chosen.
func (m *machine) choosePlace(cond, then, otherwise *Value) *Value {
	switch {
	case then.Op != Ref:
		return otherwise
	case otherwise.Op != Ref, otherwise.isUnsetPointer():
		return then
	case then.isUnsetPointer():
		return otherwise
	case then.Slot != otherwise.Slot, len(then.Args) != len(otherwise.Args), then.extras().fork != nil, otherwise.extras().fork != nil:
		return m.either(cond, then, otherwise)
	}
	keys := m.arena.lists.take(len(then.Args))
	for i := range keys {
		keys[i] = m.choose(cond, then.Args[i], otherwise.Args[i])
	}
	return m.ref(then.Slot, then.Type, keys...)
}

// isUnsetPointer matches a Ref that is known only by its type, as a pointer is before it is assigned.
func (v *Value) isUnsetPointer() bool {
	return v.Slot.Parent == nil && v.Slot.Declared == nil && len(v.Args) == 0 && v.Type.Reference() && v.extras().fork == nil
}

// either gives a Ref that is then if cond holds, and else otherwise.
func (m *machine) either(cond, then, otherwise *Value) *Value {
	places := then.places() + otherwise.places()
	if places > maxPlaces {
		return then
	}
	v := m.ref(then.Slot, then.Type, then.Args...)
	v.Key = mix(mix(then.Key, cond.Key), otherwise.Key)
	v.rare = &rareFields{fork: &fork{cond, then, otherwise, places}}
	return v
}

func (v *Value) places() int {
	if v.extras().fork == nil {
		return 1
	}
	return v.extras().fork.places
}

// storeEither writes each place of a fork in an arm of its own.
func (m *machine) storeEither(place *fork, v *Value) {
	m.branch(place.cond, m.span,
		func() { m.store(place.then, m.inArm(v, place.cond, 1)) },
		func() { m.store(place.otherwise, m.inArm(v, place.cond, 2)) })
}

// inArm gives what v is in arm number 1 or 2 of the choices on cond. It looks into the first operand of a sum or
// a difference, so that `p.total += n` adds to the old value of the place that it writes.
func (m *machine) inArm(v, cond *Value, arm int) *Value {
	isChosen := func(v *Value) bool { return v.Op == Choice && v.Args[0] == cond }
	switch bare := v.Bare(); {
	case isChosen(bare):
		return m.retype(bare.Args[arm], v.Type)
	case (bare.Op == Add || bare.Op == Sub) && isChosen(bare.Args[0].Bare()):
		return m.arithmetic(bare.Op, bare.Args[0].Bare().Args[arm], bare.Args[1], bare.Wraps)
	}
	return v
}

// fieldOfEither gives a field of both places of a fork, or of the only one that has it.
func (m *machine) fieldOfEither(place *fork, name string) *Value {
	then, otherwise := m.field(place.then, name), m.field(place.otherwise, name)
	if then == nil || otherwise == nil {
		return cmp.Or(then, otherwise)
	}
	return m.either(place.cond, then, otherwise)
}

// isCopy matches a copy in memory of one of a few places in storage.
func isCopy(v *Value, places int) bool {
	v = v.Bare()
	return v.Op == Load || v.Op == Choice && places > 1 && isCopy(v.Args[1], places/2) && isCopy(v.Args[2], places/2)
}
