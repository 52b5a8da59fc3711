package overflow

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about how large the result gets in practice.
var (
	callerCanForce = segment.NewFact("caller-can-force",
		"The caller can pick an input that takes the result out of range, and no payment, debit, limit or loop holds that input down.")
	storedInputCanForce = segment.NewFact("stored-input-can-force",
		"Any user can store a number that takes the result out of range.")
	amountIsLimited = segment.NewFact("amount-is-limited",
		"The caller names the amount that is subtracted, but a check, a debit or a payment of theirs holds it down.")
	fitsInPractice = segment.NewFact("fits-in-practice",
		"The result stays in range as long as amounts are real ones and settings are sane.")
	canBeForced = segment.FactsOf(callerCanForce, storedInputCanForce, accountSetsNoLimit, dustCanForce)
)

// How many bits numbers of some kinds have in practice.
const (
	scaledBits      = 254 // what can be multiplied by a rate without reverting, or has been divided by one
	fundsBits       = 136 // all that a contract can hold of a token with a huge supply
	amountBits      = 96  // eighty billion tokens of 18 decimals
	settingBits     = 64  // a rate with 18 decimals
	countBits       = 32  // more rounds or transactions than anyone can pay for
	cheapRoundsBits = 8   // as many rounds as anyone can pay for
	decimalsBits    = 5
)

// chooser says who can make a number as large as its bound.
type chooser uint8

const (
	nobody chooser = iota
	earlierUser
	thisCaller
)

// magnitude is how large a number gets in practice. Unlike a ceiling it is an estimate, and proves nothing.
type magnitude struct {
	bits   int16
	chosen chooser
}

func larger(a, b magnitude) magnitude {
	if b.bits > a.bits || b.bits == a.bits && b.chosen > a.chosen {
		return b
	}
	return a
}

// heldTo gives the magnitude under a limit that no user picks.
func (m magnitude) heldTo(bits int16) magnitude { return magnitude{bits: min(m.bits, bits)} }

// magnitudeFacts says whether the operation goes out of range in practice, and at whose wish.
func (s *slicer) magnitudeFacts(op operation, purpose segment.Facts) (facts segment.Facts) {
	if purpose.Has(worksOnBits) || purpose.Has(becomesAddress) { // such a word is no number, and has no range
		return facts
	}
	e := newEstimator(s.Contract, s.Trace, op.event, op.known)
	e.proven, e.doubts = s.outletsOfTrace().proven, op.doubts
	var chosen chooser
	switch {
	case op.Op == flow.Sub && !op.Type.Signed:
		return s.underflowFacts(op, e)
	case op.Op == flow.Narrow && s.gathersPerShare(op):
		return segment.FactsOf(dustCanForce)
	case dropsSign(op.Value):
		chosen = e.of(op.Args[0]).chosen
	default:
		size, room := e.exact(op.Value), op.Width()
		if op.Type.Signed && !op.Args[0].Type.Signed {
			room--
		}
		// The bit that carries does not take a sum out of range, unless it gathers amounts in a type that is too narrow for them.
		gathersAmounts := op.Width() < amountBits && s.amounts.collected.holds(operands(op.Value)[1])
		if op.Op == flow.Add && size.chosen == nobody && !gathersAmounts {
			room++
		}
		if op.Op == flow.Add && s.amounts.withinSafeSum(op.Value) {
			size.bits = room
		}
		if op.Op == flow.Narrow && s.shapes.isScaled(op.Args[0].Bare()) {
			size.bits = min(size.bits, scaledBits)
		}
		facts.AddIf(size.bits <= room, fitsInPractice)
		if size.bits > room && (op.Op != flow.Sub || !takesOwnPart(op.Value)) {
			chosen = size.chosen
		}
	}
	facts.AddIf(chosen == nobody && e.doubted, inputMayBeRefused)
	facts.AddIf(chosen == thisCaller, callerCanForce)
	facts.AddIf(chosen == earlierUser, storedInputCanForce)
	return facts
}
