package randomness

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts which say that nobody wins anything by a draw.
var (
	sizesATrade  = segment.NewFact("sizes-a-trade", "The draw sets the size of a swap that the contract makes, or decides whether it does.")
	setsADelay   = segment.NewFact("sets-a-delay", "The draw is added to the block's time or number.")
	inProofCheck = segment.NewFact("in-proof-check",
		"The function takes block values modulo a huge number, as the check of a proof on a curve does.")
	namesRecord = segment.NewFact("is-an-id",
		"The draw is the key of a record that the function writes, and has far too many values for one to be worth more than another.")
	stepsCounter = segment.NewFact("steps-a-counter",
		"The draw is added to a stored number that sets no payment, as it is to make the next id or nonce hard to guess.")
	picksService = segment.NewFact("picks-a-service",
		"The draw picks which contract on an admin's list is given some work, as when deposits are spread over operators.")
	onlyMatched  = segment.NewFact("only-matched", "The whole of the block value is compared for equality, as in a guard against a reorganisation.")
	nothingToWin = segment.NewFact("nothing-to-win", "No function of the contract pays, calls another contract or writes a record.")
)

var servesOtherContracts = segment.NewFact("serves-other-contracts",
	"The function hands a scrambled number to its caller, and no function of the contract itself acts on such a number.")

// idBits is the least size of a range from which ids, and not winners or numbered tokens, are drawn.
const idBits = 24

// fieldBits is the least size of a modulus for arithmetic on a curve.
const fieldBits = 200

func (s *slicer) purposeFacts(d *draw) (facts segment.Facts) {
	found := s.purposesOfTrace()
	setsPrize := d.Uses&flow.DecidesPayee != 0 || found.paidToUser[d.Value] // of which a part may be swapped
	facts.AddIf(found.steersTrade[d.Value] && !setsPrize, sizesATrade)
	facts.AddIf(d.Reduces() && d.Uses&flow.Stored != 0 && found.addedToClock[d.Value], setsADelay)
	facts.AddIf(found.checksProof, inProofCheck)
	isWide := !d.Reduces() || d.Args[1].Constant() && d.Args[1].Bits >= idBits
	facts.AddIf(isWide && found.writtenKeys[d.Value], namesRecord)
	facts.AddIf(s.onlyStepsCounter(d), stepsCounter)
	facts.AddIf(d.Uses&flow.AsIndex != 0 && found.serviceIndices[d.Value], picksService)
	facts.AddIf(d.Op == flow.BlockEntropy && found.matched[d.Value] && d.Uses&flow.AsNumber == 0, onlyMatched)
	entry := s.Trace.Entry
	handsItOut := entry.Exposed() && d.scrambled() && d.Uses&flow.Returned != 0 && (d.Reduces() || d.Uses&flow.AsNumber != 0)
	facts.AddIf(handsItOut && !s.drawsForItself(), servesOtherContracts)
	facts.AddIf(!handsItOut && entry.Exposed() && !entry.ReadOnly() && !hasStakes(s.Contract), nothingToWin)
	return facts
}

// listedServices gives the entries of an admin's lists that a call gives work to, as in `operators[i].stake()`, or names
// for a deposit, as in `staking.delegate{value: msg.value}(validators[i])`. A token or a collection on such a list is a prize,
// and so is whatever is told which user has called.
func (s *slicer) listedServices(call *flow.Event) []*flow.Value {
	isWork := call.Kind == flow.Call && call.Method != "" && !analysis.OnlyReads(call) && call.Known.Effect == protocol.OtherEffect
	if !isWork || slices.ContainsFunc(call.Args, isUser) {
		return nil
	}
	named := []*flow.Value{call.Target}
	if s.passesOnDeposit(call) {
		named = append(named, call.Args...)
	}
	return filter.Where(named, func(v *flow.Value) bool {
		listed := v.Bare()
		return listed.Op == flow.Load && listed.KeyedBy(flow.FromBlock) && (v == call.Target || v.Type.IsAddress()) && !s.Contract.Open(listed.Slot)
	})
}

// passesOnDeposit reports whether a call carries the caller's ether, or names an amount that is pulled from them.
func (s *slicer) passesOnDeposit(call *flow.Event) bool {
	if call.Value != nil && call.Value.Origin&flow.FromMsgValue != 0 {
		return true
	}
	transfers := s.Contract.Transfers(s.Trace)
	s.Contract.Spend(len(transfers))
	return slices.ContainsFunc(transfers, func(pull analysis.Transfer) bool {
		isAmount := func(arg *flow.Value) bool { return arg.Key == pull.Amount.Key }
		return pull.Pulls() && pull.Amount != nil && slices.ContainsFunc(call.Args, isAmount)
	})
}

func isUser(v *flow.Value) bool { return v.Type.IsAddress() && v.Origin&flow.FromCaller != 0 }

// onlyStepsCounter matches `lastId += block.number % 1000 + 1`, where the counter is one of the whole contract.
func (s *slicer) onlyStepsCounter(d *draw) bool {
	const payments = flow.Paid | flow.DecidesPayment | flow.DecidesPayee
	if d.Uses&flow.Stored == 0 || d.Uses&payments != 0 {
		return false
	}
	return slices.ContainsFunc(s.Contract.Adjustments(s.Trace), func(step analysis.Adjustment) bool {
		if !step.Increase || len(step.Write.Target.Args) > 0 {
			return false
		}
		added := termSet{}
		added.add(step.Amount)
		return added[d.Value] && s.Contract.UsesByChangers(step.Write.Target.Slot)&(flow.Paid|flow.Reduced) == 0
	})
}

// purposes is what one trace does with numbers, apart from picking winners.
type purposes struct {
	steersTrade, addedToClock, serviceIndices, paidToUser ingredientSet
	// writtenKeys holds the keys under which records are written, and matched the sides of tests for equality with input.
	writtenKeys, matched termSet
	checksProof          bool
	// remaindersTakenOff holds the differences `x - x % y`, and quotients the divisions of a block value.
	remaindersTakenOff, quotients map[operandKeys]bool
	// characterIndices holds the keys of the remainders that pick a character of a text.
	characterIndices map[uint64]bool
}

type operandKeys struct{ first, second uint64 }

func (s *slicer) purposesOfTrace() *purposes {
	if s.purposes == nil {
		s.purposes = s.findPurposes()
	}
	return s.purposes
}

// ingredientSet holds some values and all that they are made of.
type ingredientSet map[*flow.Value]bool

func (set ingredientSet) add(values ...*flow.Value) {
	for pending := slices.Clone(values); len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; v != nil && !set[v] && v.Origin&(flow.FromBlock|flow.FromState) != 0 {
			set[v] = true
			pending = append(append(pending, v.Content()...), v.Stored)
		}
	}
}

func (s *slicer) findPurposes() *purposes {
	found := &purposes{
		steersTrade: ingredientSet{}, addedToClock: ingredientSet{}, serviceIndices: ingredientSet{}, paidToUser: ingredientSet{},
		writtenKeys: termSet{}, matched: termSet{},
		remaindersTakenOff: map[operandKeys]bool{}, quotients: map[operandKeys]bool{}, characterIndices: map[uint64]bool{},
	}
	for _, event := range s.Trace.Events {
		if event.Kind == flow.Write {
			found.writtenKeys.add(event.Target.Args...)
		}
		for _, service := range s.listedServices(event) {
			found.serviceIndices.add(service.Bare().Args...)
		}
	}
	for _, op := range [...]flow.Op{flow.Mod, flow.Equal, flow.Sub, flow.Div, flow.Part, flow.Add} {
		for _, v := range s.ValuesOf(op) {
			found.note(v)
		}
	}
	events := s.Trace.Events
	if !slices.ContainsFunc(events, isTrade) {
		return found
	}
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		isGift := transfer.PaysOut() || transfer.Effect == protocol.Mints
		if isGift && transfer.To != nil && isUser(transfer.To) {
			found.paidToUser.add(transfer.Amount)
		}
	}
	for _, event := range events {
		switch {
		case isTrade(event):
			found.steersTrade.add(event.Value)
			found.steersTrade.add(event.Args...)
		case event.Kind == flow.Branch && event.Value.Origin&flow.FromBlock != 0:
			arms := events[event.Index:min(event.Else.End, event.Index+segment.LookAhead)]
			s.Contract.Spend(len(arms))
			if onlyTrades(arms) {
				found.steersTrade.add(event.Value)
			}
		}
	}
	return found
}

func (p *purposes) note(v *flow.Value) {
	switch {
	case v.Op == flow.Mod:
		p.checksProof = p.checksProof || isFieldArithmetic(v)
	case v.Op == flow.Equal && v.Origin&flow.FromInput != 0 && v.Origin&flow.FromEntropy != 0:
		p.matched.add(v.Args...)
	case v.Op == flow.Sub && v.Args[1].Bare().Reduces():
		p.remaindersTakenOff[operandKeys{v.Args[0].Key, v.Args[1].Key}] = true
	case v.Op == flow.Div && v.Args[0].Origin&flow.FromBlock != 0:
		p.quotients[operandKeys{v.Args[0].Key, v.Args[1].Key}] = true
	case v.Op == flow.Part && len(v.Args) == 2 && v.Args[0].Type.Kind == resolve.Bytes && v.Args[0].Origin&flow.FromInput == 0:
		p.characterIndices[v.Args[1].Key] = true
	case v.Op != flow.Add || v.Uses&(flow.Hashed|flow.Reduced) != 0:
	case isClock(v.Args[0]):
		p.addedToClock.add(v.Args[1])
	case isClock(v.Args[1]):
		p.addedToClock.add(v.Args[0])
	}
}

// termSet holds some values made from block values, each with what it is a cast of, or is added or packed together from.
type termSet map[*flow.Value]bool

func (set termSet) add(values ...*flow.Value) {
	for _, v := range values {
		if v.Origin&flow.FromBlock == 0 || set[v] {
			continue
		}
		set[v] = true
		switch v.Op {
		case flow.Convert, flow.Narrow, flow.Add, flow.BitOr, flow.ShiftLeft:
			set.add(v.Args...)
		}
	}
}

// isClock matches the block's time or number, perhaps with something added.
func isClock(v *flow.Value) bool {
	v = v.Bare()
	isLater := v.Op == flow.Add && v.Origin&clock != 0 && v.Origin&(flow.FromHash|flow.FromEntropy) == 0
	return v.Op == flow.Timestamp || v.Op == flow.BlockNumber || isLater
}

func isFieldArithmetic(remainder *flow.Value) bool {
	modulus := remainder.Args[1].Bare()
	return remainder.Origin&flow.FromBlock != 0 && modulus.Op == flow.Number && modulus.Bits >= fieldBits
}

func isTrade(call *flow.Event) bool { return call.Kind == flow.Call && call.Known.Trades() }

// onlyTrades reports whether some events make a trade, and name no user as a payee.
func onlyTrades(events []*flow.Event) bool {
	paysUser := func(call *flow.Event) bool {
		return call.Kind == flow.Call && call.Pays() && (isUser(call.Target) || slices.ContainsFunc(call.Args, isUser))
	}
	return slices.ContainsFunc(events, isTrade) && !slices.ContainsFunc(events, paysUser)
}

var drawsOfContracts analysis.Cache[struct{}, bool]

// drawsForItself reports whether block entropy, or a hash of block values, has an effect in some function of the contract.
func (s *slicer) drawsForItself() bool {
	const effects = ^(flow.Logged | flow.Hashed | flow.Reduced | flow.AsNumber | flow.Divided | flow.Returned)
	return drawsOfContracts.Get(s.Contract, struct{}{}, func() bool {
		return slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
			s.Contract.Spend(len(trace.Values))
			trace.FindUses()
			return slices.ContainsFunc(trace.Values, func(v *flow.Value) bool { return !v.Reduces() && mayBeDrawn(v) && v.Uses&effects != 0 })
		})
	})
}

var stakes analysis.Cache[struct{}, bool]

// hasStakes reports whether any function can hand something out, or keeps records that may be worth something.
func hasStakes(contract *analysis.Contract) bool {
	handsOut := func(event *flow.Event) bool {
		switch event.Kind {
		case flow.Call:
			return !analysis.OnlyReads(event)
		case flow.Write:
			return len(event.Target.Args) > 0 || event.Target.Type.IsAddress()
		}
		return event.Kind == flow.Create || event.Kind == flow.Destroy || event.Kind == flow.Missing
	}
	return stakes.Get(contract, struct{}{}, func() bool {
		return slices.ContainsFunc(contract.Changers(), func(trace *flow.Trace) bool { return slices.ContainsFunc(trace.Events, handsOut) })
	})
}
