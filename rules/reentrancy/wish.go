package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// interest is which way the caller wants a value to go: up, down, equal to another or unequal.
type interest uint8

const (
	indifferent interest = iota // or not known
	wantsMore
	wantsLess
	wantsEqual
	wantsUnequal
)

// wish is an interest, with the other side of the comparison if it is about equality.
type wish struct {
	interest
	other *flow.Value
}

var more, less = wish{interest: wantsMore}, wish{interest: wantsLess}

func (w wish) reversed() wish {
	switch w.interest {
	case wantsMore:
		return less
	case wantsLess:
		return more
	}
	return w
}

// harmedBy reports whether a change can go against the wish.
func (w wish) harmedBy(made change) bool {
	stores := func(v *flow.Value) bool { return made.overwrites() && made.event.Value.Bare().Key == v.Bare().Key }
	switch w.interest {
	case wantsMore:
		return made.direction != up
	case wantsLess:
		return made.direction != down
	case wantsEqual:
		return !stores(w.other)
	case wantsUnequal:
		return stores(w.other) || made.overwrites() && !made.event.Value.Constant()
	}
	return false
}

// wishForKey passes a wish on to a signer who is looked up in a list, since a new nonce makes the signature another's.
func wishForKey(key *flow.Value, wanted wish) wish {
	if analysis.IsSigner(key) {
		return wanted
	}
	return wish{}
}

// equalTo gives the wish for one side of an equality, from the wish for its truth.
func equalTo(other *flow.Value, wanted wish) wish {
	switch {
	case wanted != more && wanted != less:
		return wish{}
	case other.Is(0):
		return wanted.reversed()
	case wanted == more:
		return wish{wantsEqual, other}
	}
	return wish{wantsUnequal, other}
}

// choosing gives the wish for the condition of a choice, one of whose outcomes is nothing, or is true.
func choosing(choice *flow.Value, wanted wish) wish {
	switch then, otherwise := choice.Args[1], choice.Args[2]; {
	case wanted.interest == indifferent:
	case then.Is(0), otherwise.Is(1):
		return wanted.reversed()
	case otherwise.Is(0), then.Is(1):
		return wanted
	}
	return wish{}
}

func amountWish(transfer *flow.Event) wish {
	if payer := transfer.Argument(protocol.Payer); payer != nil && payer.IsCaller() {
		return less
	}
	return more
}
