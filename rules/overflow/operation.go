package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts about how an operation is written.
var (
	narrowType   = segment.NewFact("narrow-type", "The result has fewer than 256 bits.")
	belowAmounts = segment.NewFact("below-token-amounts", "The result has fewer than 96 bits, and real amounts of a token can exceed that.")
	tinyType     = segment.NewFact("tiny-type", "The result has fewer than 64 bits.")
	signed       = segment.NewFact("signed", "The result is a signed integer.")
	changesSign  = segment.NewFact("changes-sign", "The cast is between a signed and an unsigned type.")
	truncates    = segment.NewFact("truncates", "The cast is to a type with fewer bits.")
	shiftsAllOut = segment.NewFact("shifts-all-out", "The shift is by as many bits as the type has, so the result is always zero.")
	inUnchecked  = segment.NewFact("in-unchecked", "The operation is in an unchecked block.")
	mayBeChecked = segment.NewFact("compiler-may-check",
		"The pragma also allows compilers that check the operation, and nothing says which is used.")
	inPureFunction = segment.NewFact("in-pure-function", "The operation is in a pure function.")
)

// Facts that show an operation to be safe.
var (
	coveredByCheck = segment.NewFact("covered-by-check", "A check shows that the subtraction cannot go below zero.")
	fits           = segment.NewFact("fits", "The bounds on the operands keep the result within its type.")
	wrapTested     = segment.NewFact("wrap-tested", "The result is tested for wrapping, before or after.")
	provenSafe     = segment.FactsOf(coveredByCheck, fits, wrapTested)
)

// Facts about what an operation is for.
var (
	inMathsRoutine = segment.NewFact("in-maths-routine", "The operation is one step of several in a pure function.")
	worksOnBits    = segment.NewFact("works-on-bits", "An operand comes from bytes, an address, a shift or a mask, or the result is masked or packed.")
	becomesAddress = segment.NewFact("becomes-address", "The result is turned into an address.")
)

// Facts about an operation on a stored number.
var (
	checkIsReversed    = segment.NewFact("check-is-reversed", "A check orders the operands of the subtraction the wrong way round.")
	balanceWithinTotal = segment.NewFact("balance-within-total", "The same amount was safely taken from a part of this total.")
	totalCoversPart    = segment.NewFact("total-covers-part",
		"What is taken from a total comes out of a part, and every function that raises the part raises the total by as much.")
	accountIsOnRecord = segment.NewFact("account-is-on-record",
		"One is taken from the count of an account that a stored record names, such as a token's owner.")
	writtenBack   = segment.NewFact("written-back", "The result replaces the stored number that is its operand.")
	neverCompared = segment.NewFact("never-compared", "The function never compares the stored number that it subtracts from.")
)

func (s *slicer) formFacts(op operation, size segment.Facts) (facts segment.Facts) {
	facts.AddIf(op.Width() < 256, narrowType)
	facts.AddIf(op.Width() < amountBits && !size.Has(fitsInPractice), belowAmounts)
	facts.AddIf(op.Width() < 64, tinyType)
	facts.AddIf(op.Type.Signed, signed)
	if op.Op == flow.Narrow {
		facts.AddIf(op.Args[0].Type.Signed != op.Type.Signed, changesSign)
		facts.AddIf(op.Args[0].Width() > op.Width(), truncates)
	}
	if op.Op == flow.ShiftLeft {
		by := op.Args[1].Bare()
		facts.AddIf(by.Op == flow.Number && by.Number >= float64(op.Width()), shiftsAllOut)
	}
	if op.Op != flow.Narrow && op.Op != flow.ShiftLeft && !op.event.InAssembly {
		facts.AddIf(!s.Contract.Version.Wraps(), inUnchecked)
		facts.AddIf(s.Contract.Version.Wraps() && s.versionIsGuessed(), mayBeChecked)
	}
	facts.AddIf(op.event.InAssembly, segment.InAssembly)
	facts.AddIf(op.event.Region.Loop != nil, segment.InLoop)
	facts.AddIf(inPure(op.Value), inPureFunction)
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	return facts
}

var guessedVersions analysis.Cache[*project.Source, bool]

func (s *slicer) versionIsGuessed() bool {
	source := s.Contract.Resolved.Unit.Source
	return guessedVersions.Get(s.Contract, source, func() bool { return resolve.VersionIsGuessed(source) })
}

// fitsByType matches a sum, product or shift that stays in range with no help from checks.
func fitsByType(v *flow.Value) bool {
	return v.Op != flow.Sub && v.Op != flow.Narrow && flow.ResultBits(v, flow.StaticBits) <= v.Width() || roundedDown(v) != nil
}

// roundedDown gives the x of `x / step * step`, or nil if v is anything else.
func roundedDown(v *flow.Value) *flow.Value {
	if v.Op != flow.Mul {
		return nil
	}
	for i, factor := range v.Args {
		if quotient := factor.Bare(); quotient.Op == flow.Div && quotient.Args[1].Key == v.Args[1-i].Key {
			return quotient.Args[0]
		}
	}
	return nil
}

func (op operation) boundFacts() (facts segment.Facts) {
	switch {
	case op.Op == flow.Sub && !op.Type.Signed:
		covered := op.known.proves(op.Args[0], op.Args[1])
		facts.AddIf(covered, coveredByCheck)
		facts.AddIf(!covered && op.known.proves(op.Args[1], op.Args[0]), checkIsReversed)
	case op.Op == flow.Narrow:
		facts.AddIf(op.known.survivesCast(op.Value), fits)
	default:
		facts.AddIf(flow.ResultBits(op.Value, op.known.ceiling) <= op.Width(), fits)
	}
	return facts
}

func inPure(v *flow.Value) bool { return v.Frame.Function.Decl.Mutability == solparser.Pure }

// isBareHelper matches an operation such as `a - b` or `uint64(a)` on the very parameters of a pure function.
func isBareHelper(v *flow.Value) bool {
	for _, operand := range v.Args {
		operand = operand.Bare()
		if operand.Op == flow.Narrow && operand.Frame == v.Frame {
			operand = operand.Args[0].Bare() // a cast in two steps
		}
		if !operand.Constant() && runsWithin(operand.Frame, v.Frame) {
			return false
		}
	}
	return inPure(v)
}

// runsWithin reports whether inner is outer, or a function that outer calls.
func runsWithin(inner, outer *flow.Frame) bool {
	for inner != nil && inner.Depth > outer.Depth {
		inner = inner.Caller.Frame
	}
	return inner == outer
}

func (s *slicer) purposeFacts(op operation) (facts segment.Facts) {
	caller := op.Frame.Caller.Frame
	calledByMaths := caller != nil && caller.Function.Decl.Mutability == solparser.Pure
	facts.AddIf(inPure(op.Value) && (calledByMaths || !isBareHelper(op.Value)), inMathsRoutine)
	facts.AddIf(s.shapes.masked.has(op.Key) || isBitField(op.Args[0]) || op.Type.Kind == resolve.FixedBytes, worksOnBits)
	facts.AddIf(op.Op == flow.Narrow && s.shapes.unpacked.has(cutAt(op.Args[0], float64(op.Width()))), worksOnBits)
	facts.AddIf(s.shapes.addresses.has(op.Key), becomesAddress)
	return facts
}

// isBitField matches a number that is taken out of bytes or an address, or out of a larger word.
func isBitField(v *flow.Value) bool {
	v = uncast(v)
	switch v.Op {
	case flow.ShiftRight, flow.BitAnd, flow.BitOr, flow.BitXor:
		return true
	}
	return v.Type.Kind == resolve.FixedBytes || v.Type.IsAddress()
}

func (s *slicer) ledgerFacts(op operation) (facts segment.Facts) {
	facts.AddIf(s.shapes.writtenBack.has(op.Key), writtenBack)
	if op.Op == flow.Sub {
		from := op.Args[0].Bare()
		facts.AddIf(from.Op == flow.Load && !s.shapes.compared.has(from.Key), neverCompared)
		facts.AddIf(s.amounts.withinTotal(op.Value), balanceWithinTotal)
		facts.AddIf(s.coversPart(op.Value), totalCoversPart)
		facts.AddIf(op.Args[1].Is(1) && from.Op == flow.Load && slices.ContainsFunc(from.Args, op.known.isOnRecord), accountIsOnRecord)
	}
	return facts
}

// isOnRecord reports whether an account is one that storage names, as it does the owner of a token, or must equal one.
func (b *bounds) isOnRecord(account *flow.Value) bool {
	const records = flow.FromState | flow.FromUnknown
	return account.Type.IsAddress() && (account.Origin&records != 0 || slices.ContainsFunc(b.orders, func(known order) bool {
		return known.low.Key == account.Key && known.high.Origin&records != 0
	}))
}
