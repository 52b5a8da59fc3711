package reentrancy

import (
	"iter"
	"math/bits"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// useList holds uses in order. Those whose state has the same bit in a ReadSet form a chain, so that a search for some state
// passes over the rest.
type useList struct {
	uses []chainedUse
	// held has the bits for which first and last give the ends of a chain.
	held        flow.ReadSet
	first, last [64]int32
}

type chainedUse struct {
	use
	state state
	next  int32
}

const endOfChain = -1

func (l *useList) reset() { l.uses, l.held = l.uses[:0], 0 }

func (l *useList) add(found use, of state) {
	set, at := of.readSet(), int32(len(l.uses))
	bit := bits.TrailingZeros64(uint64(set))
	if l.held&set == 0 {
		l.first[bit] = at
	} else {
		l.uses[l.last[bit]].next = at
	}
	l.uses = append(l.uses, chainedUse{found, of, endOfChain})
	l.held, l.last[bit] = l.held|set, at
}

// of yields the uses of some state. Those of one piece of state are in order.
func (l *useList) of(sought flow.ReadSet) iter.Seq[*chainedUse] {
	return func(yield func(*chainedUse) bool) {
		for left := uint64(sought & l.held); left != 0; left &= left - 1 {
			for at := l.first[bits.TrailingZeros64(left)]; at != endOfChain; at = l.uses[at].next {
				if !yield(&l.uses[at]) {
					return
				}
			}
		}
	}
}
