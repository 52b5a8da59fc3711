package flow

import "github.com/stip-ci/stip-ci/internal/resolve"

func (a *Assumption) size() int32 {
	if a == nil {
		return 0
	}
	return a.length
}

func (m *machine) assume(cond *Value, holds bool) {
	const deepest = 16 // conditions share their parts, so splitting them all could take for ever
	m.assumeParts(cond, holds, m.given.size()+deepest)
}

func (m *machine) assumeParts(cond *Value, holds bool, until int32) {
	cond = cond.Bare()
	switch {
	case cond.Op == Number:
	case cond.Op == Not:
		m.assumeParts(cond.Args[0], !holds, until)
	case (cond.Op == And && holds || cond.Op == Or && !holds) && m.given.size() < until:
		m.assumeParts(cond.Args[0], holds, until)
		m.assumeParts(cond.Args[1], holds, until)
	default:
		assumption := m.arena.assumptions.next()
		assumption.ID = int32(m.arena.assumptions.count() - 1)
		assumption.Cond, assumption.Holds, assumption.Prev, assumption.length = cond, holds, m.given, m.given.size()+1
		m.given = assumption
	}
}

// assumeJoined assumes a condition that sums up several paths, such as both arms of a branch or all rounds of a loop.
func (m *machine) assumeJoined(cond *Value) {
	base := m.given
	m.assume(cond, true)
	for added := m.given; added != base; added = added.Prev {
		added.Joined = true
	}
}

// extends reports whether all that earlier holds still does, so that whatever ran under it lies on the path to here.
func (a *Assumption) extends(earlier *Assumption) bool {
	for i := 0; a.size() > earlier.size() && i < lookBack; i++ {
		a = a.Prev
	}
	return a == earlier
}

// SharedWith gives the part that two lists have in common. It gives nil if one of them has more than its Recent assumptions.
func (a *Assumption) SharedWith(other *Assumption) *Assumption {
	if max(a.size(), other.size()) > lookBack {
		return nil
	}
	return shared(a, other)
}

func shared(a, b *Assumption) *Assumption {
	for a != b {
		if a.size() > b.size() {
			a = a.Prev
		} else {
			b = b.Prev
		}
	}
	return a
}

// since gives, as one condition, the newest things that a holds and base does not.
func (m *machine) since(a, base *Assumption) *Value {
	const most = 6
	var all *Value
	for i := 0; a != nil && a != base && i < most; a, i = a.Prev, i+1 {
		cond := a.Cond
		if !a.Holds {
			cond = m.not(cond)
		}
		if all != nil {
			cond = m.value(And, resolve.BoolType, cond, all)
		}
		all = cond
	}
	if all == nil {
		return m.truth(true)
	}
	return all
}

// join gives what holds where paths meet: what they share, and that one of them was taken.
// The second part keeps `if (caller != owner) require(admins[caller])` a guard.
func (m *machine) join(paths []*Assumption) *Assumption {
	if len(paths) == 0 {
		return nil
	}
	before := m.given
	m.given = paths[0]
	for _, other := range paths[1:] {
		one, base := m.given, shared(m.given, other)
		m.given = base
		if one != base && other != base && one.size()+other.size() > 2*base.size()+2 {
			m.assumeJoined(m.logic(Or, m.since(one, base), m.since(other, base)))
		}
	}
	joined := m.given
	m.given = before
	return joined
}

// lookBack bounds how many assumptions a question reads, which keeps long functions linear.
const lookBack = 200

// Recent yields the newest assumptions.
func (a *Assumption) Recent(yield func(*Assumption) bool) {
	for i := 0; a != nil && i < lookBack && yield(a); a, i = a.Prev, i+1 {
	}
}

// Equalities yields the two sides of each recent assumption that two values are equal, in both orders.
func (a *Assumption) Equalities(yield func(side, other *Value) bool) {
	for assumption := range a.Recent {
		sides := assumption.Cond.Args
		if assumption.Holds && assumption.Cond.Op == Equal && (!yield(sides[0], sides[1]) || !yield(sides[1], sides[0])) {
			return
		}
	}
}
