package overflow

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about where the result goes, and where the operation's input goes without passing through it.
// Wrapping gains most when the two go to different places: the caller pays for the result, and is credited with the input.
var (
	resultPaidIn  = segment.NewFact("result-is-paid-in", "The result sets an amount that is collected, burned or safely debited.")
	resultPaidOut = segment.NewFact("result-is-paid-out", "The result sets an amount that the contract pays or mints.")
	inputPaidIn   = segment.NewFact("whole-input-is-paid-in", "The input is also collected, burned or safely debited in full.")
	inputPaidOut  = segment.NewFact("whole-input-is-paid-out", "The input is also paid out or minted in full.")
	inputStored   = segment.NewFact("whole-input-is-stored", "The input is also stored in full.")
	inputPassed   = segment.NewFact("whole-input-is-passed", "The input is also passed to another contract in full.")
	inputApproved = segment.NewFact("whole-input-is-approved", "Another contract is also allowed to collect the input in full.")
	onlyResult    = segment.NewFact("only-result-is-used", "The input is stored, paid or passed on only as part of the result.")
	gainOutruns   = segment.NewFact("gain-outruns-cost",
		"The result sets what is charged or checked, while the whole input is credited or paid out and is not paid for.")
	defeatsLimit = segment.NewFact("defeats-a-limit",
		"A check puts a limit on the whole input, and the caller can pass it with a number that comes out on the other side.")
	inputReachesUnknown = segment.NewFact("whole-input-reaches-unknown-code",
		"The whole input also goes to a trusted contract or a function whose source is missing, which may refuse a huge one.")
	booksDisagree = segment.NewFact("forced-result-unbalances-books",
		"A user can force the result out of range, and it then disagrees with a stored sum, a payment, a limit or the whole input.")
	reversesDirection = segment.NewFact("reverses-direction",
		"The caller can make the result negative, and it is added to a stored number or taken from one.")
)

// outlet is a number that leaves the function's own calculations, and the event by which it does.
type outlet struct {
	amount *flow.Value
	event  *flow.Event
}

// outlets sorts the numbers that a trace stores, pays and passes on.
type outlets struct {
	paidIn, paidOut, approved, stored, passed []outlet
	// adjusted holds the amounts by which stored numbers go up or down.
	adjusted []outlet
	// proven holds the parameters that go into a checked hash, or into a trusted contract's checked answer.
	proven uint64
}

func (s *slicer) outletsOfTrace() *outlets {
	if s.outlets != nil {
		return s.outlets
	}
	found := &outlets{}
	isTransfer := map[*flow.Event]bool{}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		isTransfer[transfer.Event] = transfer.Token != nil || len(transfer.Event.Args) == 0
		switch out := (outlet{transfer.Amount, transfer.Event}); {
		case transfer.Amount == nil:
		case transfer.Effect == protocol.Approves:
			found.approved = append(found.approved, out)
		case transfer.Effect == protocol.Mints, transfer.PaysOut():
			found.paidOut = append(found.paidOut, out)
		default:
			found.paidIn = append(found.paidIn, out)
		}
	}
	for _, event := range s.Trace.Events {
		switch {
		case event.Reverts, isTransfer[event]:
		case event.Kind == flow.Write:
			s.sortWrite(found, event)
		case event.Kind == flow.Call:
			s.sortCall(found, event)
		}
	}
	for _, adjustment := range s.Contract.Adjustments(s.Trace) {
		found.adjusted = append(found.adjusted, outlet{adjustment.Amount, adjustment.Write})
	}
	for _, hash := range s.ValuesOf(flow.Hash) {
		if hash.Uses&flow.Checked != 0 {
			found.proven |= hash.Params
		}
	}
	for _, signer := range s.ValuesOf(flow.Recover) {
		found.proven &^= signer.Params // anyone can sign what they like; a privileged signer shows in who can call
	}
	s.outlets = found
	return found
}

func (s *slicer) sortWrite(found *outlets, write *flow.Event) {
	if amount := s.amounts.safeDebit(write); amount != nil {
		found.paidIn = append(found.paidIn, outlet{amount, write})
	} else {
		found.stored = append(found.stored, outlet{write.Value, write})
	}
}

func (s *slicer) sortCall(found *outlets, call *flow.Event) {
	if call.Result != nil && call.Result.Uses&flow.Checked != 0 && !s.Control(call.Target).Has(segment.UserChosen) {
		for _, arg := range call.Args {
			if arg.Type.Reference() { // a proof, not an account or an amount
				found.proven |= arg.Params
			}
		}
	}
	if call.How == flow.Static {
		return
	}
	debited := debitedArguments(s.Contract, call)
	for _, arg := range call.Arguments {
		if slices.Contains(debited, arg) {
			found.paidIn = append(found.paidIn, outlet{arg, call})
		} else {
			found.passed = append(found.passed, outlet{arg, call})
		}
	}
}

// outletFacts also gives the event that credits or pays the whole input while the result is what it costs, if there is one.
func (s *slicer) outletFacts(op operation, size segment.Facts) (facts segment.Facts, gain *flow.Event) {
	inputs := s.inputsOf(op)
	if len(inputs) == 0 {
		return facts, nil
	}
	all := s.outletsOfTrace()
	paidIn, paidOut := s.follow(op, inputs, all.paidIn), s.follow(op, inputs, all.paidOut)
	stored, passed := s.follow(op, inputs, all.stored), s.follow(op, inputs, all.passed)
	facts.AddIf(paidIn.result, resultPaidIn)
	facts.AddIf(paidOut.result, resultPaidOut)
	facts.AddIf(paidIn.whole != nil, inputPaidIn)
	facts.AddIf(paidOut.whole != nil, inputPaidOut)
	facts.AddIf(stored.whole != nil, inputStored)
	facts.AddIf(passed.whole != nil, inputPassed)
	facts.AddIf(cmp.Or(paidIn.whole, paidOut.whole, stored.whole, passed.whole) == nil, onlyResult)
	turnsNegative := op.Op == flow.Narrow && op.Type.Signed && size.Has(callerCanForce)
	facts.AddIf(turnsNegative && (op.Uses&flow.Charged != 0 || s.follow(op, inputs, all.adjusted).result), reversesDirection)
	facts.AddIf(size.Has(callerCanForce) && op.defeatsLimit(inputs), defeatsLimit)
	facts.AddIf(slices.ContainsFunc(inputs, s.amounts.unreadOfTrace().all.has), inputReachesUnknown)
	gain = cmp.Or(paidOut.whole, stored.whole)
	isCharged := paidIn.result || op.Uses&flow.Charged != 0
	facts.AddIf(s.follow(op, inputs, all.approved).whole != nil, inputApproved)
	if gain == nil && isCharged && !facts.Has(inputApproved) {
		gain = passed.whole // what another contract is told counts only against a real charge
	}
	if paidOut.whole != nil && paidOut.whole.Known.Effect != protocol.Mints && op.Width() == 256 {
		gain = nil // no real balance comes near a whole word
	}
	isCost := isCharged || op.Uses&flow.Checked != 0
	// A number that nobody can force out of range gains something only where real funds can exceed the type.
	canHappen := size.Has(callerCanForce) || size.Has(storedInputCanForce) || gain == paidOut.whole && !size.Has(fitsInPractice)
	if gain == nil || !isCost || paidIn.whole != nil || !canHappen {
		return facts, nil
	}
	facts.Add(gainOutruns)
	return facts, gain
}

// unbalancesBooks builds on what is already known of the operation. A cut or scaled number that is merely used in place of the whole one
// is no more than the caller could have given.
func (s *slicer) unbalancesBooks(op operation, known segment.Facts) bool {
	partsWays := known.HasAny(segment.FactsOf(
		writtenBack, gainOutruns, reversesDirection, defeatsLimit, canBeNegative, dustCanForce, inputStored, inputPaidIn, inputPaidOut))
	if !known.HasAny(canBeForced) {
		return false
	}
	onlyScales := op.Op == flow.Mul && known.Has(onlyResult) && slices.ContainsFunc(op.Args, (*flow.Value).Constant)
	if partsWays || op.Op == flow.Narrow || onlyScales {
		return partsWays
	}
	return known.Has(resultPaidIn) || known.Has(resultPaidOut) || s.follow(op, nil, s.outletsOfTrace().adjusted).result
}

// defeatsLimit reports whether a check holds an input above a minimum where the result can come out small,
// or below a maximum where a negative number comes out huge.
func (op operation) defeatsLimit(inputs []uint64) bool {
	comesOutSmall := op.Op == flow.Add || op.Op == flow.Narrow && op.Args[0].Width() > op.Width() && !op.Type.Signed
	limits := func(limit, input *flow.Value) bool {
		isLimit := limit.Origin&flow.FromInput == 0 && !limit.Is(0) && !limit.Is(1) && limit.Bare().Op != flow.Counter
		return isLimit && slices.Contains(inputs, inputKey(input.Bare()))
	}
	return slices.ContainsFunc(op.known.orders, func(known order) bool {
		if dropsSign(op.Value) {
			return limits(known.high, known.low)
		}
		return comesOutSmall && limits(known.low, known.high)
	})
}

// inputsOf gives the keys of the caller's numbers that go into the operation, and of the very number that a cast takes.
func (s *slicer) inputsOf(op operation) (keys []uint64) {
	const most = 8
	search := s.newPartSearch()
	for _, operand := range op.Args {
		if len(op.Args) == 2 && operand.Bare().Op == flow.Load {
			continue // what went into it earlier belongs to another operation
		}
		search.eachPart(operand, flow.FromInput, func(part *flow.Value) bool {
			if isInput(part) && !part.Type.IsAddress() && len(keys) < most {
				keys = append(keys, inputKey(part))
			}
			return !isInput(part)
		})
	}
	if op.Op == flow.Narrow {
		keys = append(keys, inputKey(op.Args[0]))
	}
	return keys
}

// reach says whether an operation's result goes into some outlets, and by which event its input does so apart from it.
type reach struct {
	result bool
	whole  *flow.Event
}

func (s *slicer) follow(op operation, inputs []uint64, among []outlet) (reached reach) {
	s.Contract.Spend(len(among))
	search := s.newPartSearch()
	for _, out := range among {
		if !analysis.Together(out.event, op.event) {
			continue
		}
		search.eachPart(out.amount, op.Origin, func(part *flow.Value) bool {
			isResult := part.Key == op.Key
			reached.result = reached.result || isResult
			if reached.whole == nil && slices.Contains(inputs, inputKey(part)) {
				reached.whole = out.event
			}
			return !isResult && !isInput(part) && !losesSize(part)
		})
	}
	return reached
}

// losesSize matches a value that does not carry the whole of what it is made from, as a second cut of the same input does not.
func losesSize(v *flow.Value) bool {
	switch v.Op {
	case flow.Hash, flow.Less, flow.Equal, flow.Mod, flow.BitAnd:
		return true
	}
	return v.Op == flow.Narrow && v.Wraps && v.Args[0].Width() > v.Width()
}

// mostParts limits one search through what numbers are made of, so that cost stays linear in the number of operations.
const mostParts = 300

// partSearch meets each value once. No other walk may run meanwhile.
type partSearch struct {
	walk flow.Walk
	met  int
}

func (s *slicer) newPartSearch() *partSearch { return &partSearch{walk: s.Contract.NewWalk()} }

// eachPart visits v and what it is made of, as far as they have one of some origins and visit returns true.
// Keys, conditions and lengths only select a number, and are no part of it.
func (p *partSearch) eachPart(v *flow.Value, origins flow.Origin, visit func(*flow.Value) bool) {
	if v == nil || v.Origin&origins == 0 || v.Op == flow.Length || p.met >= mostParts || !p.walk.Meets(v) {
		return
	}
	p.met++
	if !visit(v) {
		return
	}
	for _, part := range v.Content() {
		p.eachPart(part, origins, visit)
	}
	p.eachPart(v.Stored, origins, visit)
}
