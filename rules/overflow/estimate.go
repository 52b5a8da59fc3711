package overflow

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/solparser"
)

// mostEstimated limits how many values one estimate looks at.
const mostEstimated = 80

// estimator works out magnitudes at one point of a trace.
type estimator struct {
	contract *analysis.Contract
	trace    *flow.Trace
	known    *bounds
	// amounts is nil until the estimate meets a number that a user picks. Neither it nor known bears on any other.
	amounts *amountTable
	// inputsAreReal is set where a trusted token or pool passes on the amount that it moves, or where only other code can call.
	inputsAreReal bool
	// proven holds the parameters that must match a stored hash or a proof.
	proven uint64
	// payoutsCount says whether being paid out limits an amount. It keeps it below the contract's funds, but not below one account's.
	payoutsCount bool
	// doubts says what else is taken to limit an input, and doubted is set once that has been needed.
	doubts  doubts
	doubted bool
	// left counts down the values that may still be looked at.
	left int
}

func newEstimator(contract *analysis.Contract, trace *flow.Trace, event *flow.Event, known *bounds) *estimator {
	reportsTransfer := analysis.CallbackOf(trace.Entry) == analysis.TokenCallback && !strings.Contains(trace.Entry.Decl.Name, "Approval")
	reportsSwap := analysis.CallbackOf(trace.Entry) == analysis.SwapCallback && contract.CallerAuthority(trace, event.Given) != analysis.Anyone
	e := estimatorUnder(contract, trace, known)
	e.inputsAreReal = isForOtherCode(trace) || reportsSwap || reportsTransfer && contract.CallerAuthority(trace, event.Given).Privileged()
	return e
}

// isForOtherCode matches an entry point whose arguments come from an heir or a library's user, which may have checked them.
func isForOtherCode(trace *flow.Trace) bool {
	return !trace.Entry.Exposed() && !trace.IsConstructor() || trace.Entry.Contract.Decl.Kind == solparser.Library
}

// estimatorUnder takes every input for the caller's own choice.
func estimatorUnder(contract *analysis.Contract, trace *flow.Trace, known *bounds) *estimator {
	return &estimator{
		contract: contract, trace: trace, known: known,
		payoutsCount: true, doubts: doubts{examined: true, unread: true}, left: mostEstimated,
	}
}

// of estimates a value as the trace has it, after any wrapping.
func (e *estimator) of(v *flow.Value) magnitude {
	v = v.Bare()
	e.contract.Spend(10)
	e.left--
	switch {
	case v.Constant():
		return magnitude{bits: v.Bits}
	case e.left <= 0:
		return magnitude{bits: min(v.Bits, amountBits)}
	}
	size := e.exact(v)
	size.bits = min(size.bits, v.Bits)
	if size.chosen == nobody {
		return size
	}
	if e.amounts == nil {
		e.amounts = amountsOf(e.contract, e.trace)
	}
	size.bits = min(size.bits, e.known.ceiling(v))
	switch {
	case e.amounts.countsRounds.holds(v) && size.bits > cheapRoundsBits:
		return size.heldTo(countBits)
	case e.amounts.looksUp.has(v.Key): // one of the keys that have a record
		return size.heldTo(settingBits)
	case e.amounts.collected.holds(v):
		return size.heldTo(amountBits)
	}
	size = e.underLimits(v, size)
	if size.chosen == thisCaller && e.amounts.mayBeRefused(v, e.doubts) {
		e.doubted = true
		return size.heldTo(amountBits)
	}
	if e.payoutsCount && e.amounts.paidOut.holds(v) {
		return size.heldTo(fundsBits)
	}
	return size
}

// exact estimates a value from what it is made of, as if it could not wrap.
func (e *estimator) exact(v *flow.Value) (size magnitude) {
	switch {
	case isInput(v) && (e.inputsAreReal || v.Params != 0 && v.Params&^e.proven == 0):
		return magnitude{bits: amountBits}
	case isInput(v):
		return magnitude{v.Bits, thisCaller}
	case v.Op == flow.Load && v.Stored != nil:
		return e.of(v.Stored)
	case v.Op == flow.Load:
		return storedMagnitude(e.contract, v.Slot)
	case v.Op == flow.Immutable:
		return magnitude{bits: settingBits}
	case v.Op == flow.Result && v.Event.Method == "decimals":
		return magnitude{bits: decimalsBits}
	case v.Op == flow.Choice:
		e.known.inBothArms(v, func(arm *flow.Value) bool {
			size = larger(size, e.of(arm))
			return true
		})
		return size
	case v.Op == flow.Narrow, v.Op == flow.Unknown && len(v.Args) == 1: // also a conversion whose source is missing
		return e.of(v.Args[0])
	case v.Op >= flow.Add && v.Op <= flow.BitXor:
		return e.ofArithmetic(v)
	}
	return magnitude{bits: amountBits}
}

func (e *estimator) ofArithmetic(v *flow.Value) magnitude {
	left, right := e.of(v.Args[0]), e.of(v.Args[1])
	bits := flow.ResultBits(v, func(operand *flow.Value) int16 {
		if operand == v.Args[0] {
			return left.bits
		}
		return right.bits
	})
	switch {
	case v.Op == flow.Div && (left.chosen == nobody || isShareOfSum(v)): // a share of an amount is an amount
		return magnitude{bits: min(bits, amountBits)}
	case v.Op == flow.Div, v.Op == flow.ShiftRight, v.Op == flow.Sub && !v.Type.Signed:
		return magnitude{bits, left.chosen}
	case v.Op == flow.Mul && (left.chosen == nobody || right.chosen == nobody), v.Op == flow.Pow, v.Op == flow.ShiftLeft:
		return magnitude{bits, max(left.chosen, right.chosen)}
	}
	size := larger(left, right)
	if v.Op == flow.Add && size.chosen == nobody && !v.Wraps { // a checked sum of amounts is an amount
		return size
	}
	return magnitude{bits, size.chosen}
}

// isShareOfSum matches `weights[i] * amount / sum`, where a loop has added up the same weights.
func isShareOfSum(quotient *flow.Value) bool {
	share, sum := quotient.Args[0], quotient.Args[1]
	return sum.Origin&flow.FromLoop != 0 && sum.Origin&flow.FromInput != 0 && share.Params&^sum.Params == 0
}

// underLimits lowers the magnitude of a user's number if, on every path, a check holds it below something that no user picks.
func (e *estimator) underLimits(v *flow.Value, size magnitude) magnitude {
	var limit int16
	bearingOnV := func(orders []order) []order {
		e.contract.Spend(4 * len(orders))
		return filter.Where(orders, func(known order) bool {
			// A test for wrapping, such as `held + v >= v`, has v on both sides and limits nothing.
			return e.amounts.growsWith(known.low, v) && !e.amounts.growsWith(known.high, v) && !isAllowance(e.contract, known.high)
		})
	}
	// Each case only adds orders to these.
	certain, firstSupposed := bearingOnV(e.known.orders), len(e.known.orders)
	isLimited := e.known.inEveryCase(func() bool {
		for _, known := range slices.Concat(certain, bearingOnV(e.known.orders[firstSupposed:])) {
			// A constant that bounds v itself is in its ceiling already, and may still be too high for the operation.
			high := e.of(known.high)
			if high.chosen == nobody && (!known.high.Constant() || known.low.Key != v.Key && high.bits <= smallBits) {
				limit = max(limit, high.bits)
				return true
			}
		}
		return false
	})
	if isLimited {
		return size.heldTo(limit)
	}
	return size
}
