package overflow

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var inputMayBeRefused = segment.NewFact("input-may-be-refused",
	"A check, a debit or trusted code also depends on the whole input, and may refuse a huge one, though no bound could be worked out.")

// doubts says what is taken to refuse a huge input, for one operation. Code bounds numbers in more ways than can be recognised,
// so the caller counts as free to pick one only if nothing examines it and no unread code gets it.
type doubts struct {
	examined, unread bool
	// needsAccount is set for a subtraction, which any amount above one record takes out of range.
	needsAccount bool
}

// doubtsAbout has none about the arithmetic of an old compiler, where nobody chose to leave the check out.
// Where the user pays by the result, unread code that gets the whole input is what they buy. A limit does not keep a number from being negative.
func (s *slicer) doubtsAbout(op operation) doubts {
	if s.wrapsByDefault(op) {
		return doubts{}
	}
	return doubts{examined: !dropsSign(op.Value), unread: !s.isChargedToUser(op), needsAccount: op.Op == flow.Sub}
}

func (s *slicer) wrapsByDefault(op operation) bool {
	return s.Contract.Version.Wraps() && op.Op != flow.Narrow
}

// isChargedToUser reports whether the result sets what a user pays in tokens or ether, or gives up from their balance.
func (s *slicer) isChargedToUser(op operation) bool {
	return s.amounts.charged.holds(op.Value) || slices.ContainsFunc(op.known.orders, func(known order) bool {
		return known.high.Origin&flow.FromMsgValue != 0 && s.amounts.growsWith(known.low, op.Value)
	})
}

// mayBeRefused reports whether a call may fail, or never be made, because one of its inputs is huge.
func (t *amountTable) mayBeRefused(v *flow.Value, counted doubts) bool {
	if !isInput(v) || counted == (doubts{}) {
		return false
	}
	if isForOtherCode(t.trace) {
		return true
	}
	unread := &t.unreadOfTrace().all
	if counted.needsAccount {
		unread = &t.unread.withAccount
	}
	// What is examined as a whole, such as a hashed struct, vouches for each of its fields.
	for ; ; v = v.Args[0].Bare() {
		if counted.unread && unread.holds(v) || counted.examined && t.examinedOfTrace().holds(v) {
			return true
		}
		if v.Op != flow.Part {
			return false
		}
	}
}

// refusalSearch goes through a trace in order, and back from each step that can fail to the inputs behind it.
type refusalSearch struct {
	*amountTable
	found keySet
	// written holds the values so far that the caller's input has put in each slot, which a later check may read.
	written map[*flow.Slot][]*flow.Value
}

// examinedOfTrace gives all that goes into a limit, a debit or a payment, here or in another contract of the project.
func (t *amountTable) examinedOfTrace() *keySet {
	if t.examined != nil {
		return t.examined
	}
	t.contract.Spend(4 * (len(t.trace.Values) + len(t.trace.Events)))
	search := refusalSearch{amountTable: t, written: map[*flow.Slot][]*flow.Value{}}
	for _, v := range t.trace.Values {
		search.noteValue(v)
	}
	for _, transfer := range t.contract.Transfers(t.trace) {
		if transfer.Amount != nil && isCollected(transfer) {
			search.examine(transfer.Amount)
		}
	}
	for _, event := range t.trace.Events {
		search.noteEvent(event)
	}
	t.examined = &search.found
	return t.examined
}

func (r *refusalSearch) noteValue(v *flow.Value) {
	switch {
	case v.Influence&flow.FromInput == 0:
	case v.Op == flow.Sub && !v.Wraps && !v.Type.Signed && !r.ordered.has(uncast(v.Args[1]).Key): // one that is compared may be skipped
		r.noteLimit(v.Args[1], v.Args[0])
	case isInput(v) && v.Uses&flow.AsIndex != 0:
		r.examine(v)
	}
}

func (r *refusalSearch) noteEvent(event *flow.Event) {
	switch {
	case event.Reverts:
	case event.Kind == flow.Write && event.Value.Origin&flow.FromInput != 0:
		r.written[event.Target.Slot] = append(r.written[event.Target.Slot], event.Value)
	case event.Kind == flow.Check && !callerCanSkip(event):
		r.noteCondition(event.Value, true, event.Region.Loop == nil, 2*deepestCondition)
	case r.asksTrustedCode(event):
		r.examine(argumentsInAll(event, refusedParameters.Of(r.contract, event, findRefusedParameters))...)
	}
}

// asksTrustedCode matches a call that gives a number of the caller's to a contract which no user picks.
func (t *amountTable) asksTrustedCode(call *flow.Event) bool {
	return call.Kind == flow.Call && !handsOut(call) && slices.ContainsFunc(call.Args, isUsersNumber) && isTrusted(t.contract, call)
}

// handsOut matches a call that gives tokens or a right to them. What is collected by one is a payment.
func handsOut(call *flow.Event) bool {
	return slices.Contains([]protocol.Effect{protocol.Moves, protocol.Mints, protocol.Approves, protocol.Permits}, call.Known.Effect)
}

// callerCanSkip matches a check in a branch on one of the caller's flags.
func callerCanSkip(check *flow.Event) bool {
	for assumption := range check.Given.Recent {
		if isInput(assumption.Cond) && assumption.Cond.Type.Kind == resolve.Bool {
			return true
		}
	}
	return false
}

// noteCondition takes a condition that must come out as holds. It is outright if no alternative or loop hides it from the bounds.
func (r *refusalSearch) noteCondition(cond *flow.Value, holds, outright bool, depth int) {
	switch cond = cond.Bare(); {
	case isWrapTest(cond):
	case outright && holds && cond.Op == flow.Or && ordersInput(cond.Args[0]) && ordersInput(cond.Args[1]): // the bounds try each case
	case depth > 0 && cond.Op == flow.Not:
		r.noteCondition(cond.Args[0], !holds, outright, depth)
	case depth > 0 && (cond.Op == flow.And || cond.Op == flow.Or):
		outright = outright && (cond.Op == flow.And) == holds
		r.noteCondition(cond.Args[0], holds, outright, depth-1)
		r.noteCondition(cond.Args[1], holds, outright, depth-1)
	case cond.Op == flow.Less && holds:
		r.noteOrder(cond.Args[0].Bare(), cond.Args[1].Bare(), outright)
	case cond.Op == flow.Less:
		r.noteOrder(cond.Args[1].Bare(), cond.Args[0].Bare(), outright)
	case cond.Op == flow.Equal && holds:
		r.noteLimit(cond.Args[0], cond.Args[1])
		r.noteLimit(cond.Args[1], cond.Args[0])
	case cond.Op != flow.Equal || cond.Args[0].Bare().Op == flow.Choice && !cond.Args[1].Is(0): // an error code
		r.examine(cond)
	}
}

// ordersInput matches a comparison by size of which one side is an input itself.
func ordersInput(cond *flow.Value) bool {
	cond = analysis.Unnegated(cond)
	return cond.Op == flow.Less && (isInput(cond.Args[0].Bare()) || isInput(cond.Args[1].Bare()))
}

func isWrapTest(cond *flow.Value) (tests bool) {
	if cond.Op == flow.Less || cond.Op == flow.Equal {
		flow.WrapTests(cond, func(uint64) { tests = true })
	}
	return tests
}

func (r *refusalSearch) noteOrder(low, high *flow.Value, outright bool) {
	// The bounds know what a constant does to an input, and a minimum on one refuses nothing large.
	if !outright || !isInput(low) || !high.Constant() {
		r.noteLimit(low, high)
	}
	if high.Op == flow.Div && !low.Is(0) { // a ratio that must stay high, such as that of collateral to debt
		r.examine(high.Args[1])
	}
}

func (r *refusalSearch) noteLimit(amount, limit *flow.Value) {
	limit = limit.Bare()
	isWholeWord := limit.Constant() && limit.Bits > smallBits && !limit.Type.Signed
	growsWithAmount := limit.Origin&flow.FromInput != 0 && limit.Params&amount.Params != 0 && limit.Origin&flow.FromState == 0
	if !isWholeWord && !growsWithAmount && !isInput(limit) && !isAllowance(r.contract, limit) {
		r.examine(amount)
	}
}

func (r *refusalSearch) examine(values ...*flow.Value) { r.addBearingOn(&r.found, values, r.written) }

// usualPending is room for the values that wait in most searches, which then allocate nothing.
const usualPending = 32

// addBearingOn puts values in a set, with all whose size can bear on them. It follows a read of storage to what written holds for the slot,
// and takes that out, so that each write is followed once.
func (t *amountTable) addBearingOn(set *keySet, values []*flow.Value, written map[*flow.Slot][]*flow.Value) {
	for pending := append(make([]*flow.Value, 0, usualPending), values...); len(pending) > 0; {
		v := pending[len(pending)-1].Bare()
		pending = pending[:len(pending)-1]
		if v.Op == flow.Load {
			pending = append(pending, written[v.Slot]...)
			delete(written, v.Slot)
		}
		if set.holds(v) || v.Op == flow.Length || t.hidesSize(v) {
			continue
		}
		set.add(inputKey(v))
		switch {
		case isInput(v), v.Op == flow.Load:
		case v.Op == flow.Result && t.isConversion(v.Event):
			pending = append(pending, v.Event.Args...)
		case v.Op == flow.Choice && isErrorCode(v):
			pending = append(pending, v.Args...)
		default:
			pending = append(pending, v.Content()...)
		}
	}
}

// hidesSize matches an operation that can give a small result for a huge operand, unless it is a step of a maths routine.
func (t *amountTable) hidesSize(v *flow.Value) bool {
	switch {
	case !v.Wraps, t.testsForWrapping(v):
		return false
	case v.Op == flow.Narrow:
		return v.Type.Signed || v.Args[0].Width() > v.Width()
	}
	return !inPure(v) || isBareHelper(v)
}

// isErrorCode matches a choice of a constant, by which a helper reports the outcome of its tests.
func isErrorCode(choice *flow.Value) bool {
	return choice.Origin&flow.FromInput == 0 && slices.ContainsFunc(choice.Content(), (*flow.Value).Constant)
}

var refusedParameters analysis.Summary[[]bool]

// findRefusedParameters says of each parameter whether the function may fail when it is huge.
// The fields of a struct and the entries of a list are not told apart, so a check on one counts for all.
func findRefusedParameters(callee *analysis.Contract, trace *flow.Trace) (refused []bool) {
	var known bounds
	known.learnGiven(trace.Final, 0)
	for _, param := range analysis.Parameters(trace) {
		size := estimatorUnder(callee, trace, &known).of(param)
		isHeldDown := size.chosen == nobody || size.bits < min(smallBits, param.Bits)
		refused = append(refused, isHeldDown || param.Type.Reference() && param.Uses&(flow.Checked|flow.Charged|flow.Passed) != 0)
	}
	return refused
}
