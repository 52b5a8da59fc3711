package supplied

import (
	"iter"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// Pass adds this package's questions to a rule's turn with a trace.
type Pass struct {
	*segment.Pass
}

// NewPass wraps a pass.
func NewPass(p *segment.Pass) Pass { return Pass{p} }

// On gives a pass that answers questions about another trace of the contract. It cannot make sequences.
func (p Pass) On(trace *flow.Trace) Pass {
	return NewPass(&segment.Pass{Contract: p.Contract, Trace: trace})
}

// StartsTransactions reports whether the entry point is one that a transaction can call to change state.
func (p Pass) StartsTransactions() bool {
	entry := p.Trace.Entry
	return entry.Exposed() && !entry.ReadOnly() && !p.Trace.IsConstructor() && entry.Contract.Decl.Kind != solparser.Library
}

// Find gives, of all that v can stand for when event runs, the value over which an outsider has the most say.
func (p Pass) Find(event *flow.Event, v *flow.Value) Input {
	if v == nil {
		return Input{}
	}
	return finderOf(p.Contract).find(p.Trace, event, v, deepestAnswer, everyLimit)
}

// FindUntrusted is a quicker Find for an input that matters only if it is Untrusted.
func (p Pass) FindUntrusted(event *flow.Event, v *flow.Value) (in Input, untrusted bool) {
	in = finderOf(p.Contract).find(p.Trace, event, v, deepestAnswer, untilTrusted)
	return in, in.Untrusted()
}

// deepestAnswer is how far contracts that name contracts are followed.
const deepestAnswer = 3

// ZeroUnlessConfined reports whether an amount is zero on every path on which an address may be any that an outsider likes.
func (p Pass) ZeroUnlessConfined(amount, address *flow.Value) bool {
	reader := conditionReader{finder: finderOf(p.Contract), subject: address}
	confines := func(when condition) bool { return reader.read(when.test, when.holds, deepestCondition).trusts() }
	return !slices.ContainsFunc(alternatives(nil, amount), func(option alternative) bool {
		return !option.value.Is(0) && !slices.ContainsFunc(option.when, confines)
	})
}

// Beside yields the checks, branches, writes and calls that can run in the same transaction as event.
func (p Pass) Beside(event *flow.Event) iter.Seq[*flow.Event] {
	return func(yield func(*flow.Event) bool) {
		for other := range p.Trace.Around(event) {
			p.Contract.Spend(10)
			if analysis.Together(event, other) && !yield(other) {
				return
			}
		}
	}
}

// TransfersBeside lists the transfers and approvals that can run in the same transaction as event.
func (p Pass) TransfersBeside(event *flow.Event) (beside []analysis.Transfer) {
	transfers := p.Contract.Transfers(p.Trace)
	p.Contract.Spend(5 * len(transfers))
	for _, transfer := range transfers {
		if len(beside) < segment.LookAhead && analysis.Together(event, transfer.Event) {
			beside = append(beside, transfer)
		}
	}
	return beside
}

// AnyTransfer reports whether a transfer or approval in any function of the contract passes a test.
func (p Pass) AnyTransfer(test func(analysis.Transfer) bool) bool {
	return slices.ContainsFunc(p.Contract.Changers(), func(trace *flow.Trace) bool {
		transfers := p.Contract.Transfers(trace)
		p.Contract.Spend(2 * len(transfers))
		return slices.ContainsFunc(transfers, test)
	})
}

type besideKey struct {
	event *flow.Event
	kind  flow.Kind
}

var eventsBeside analysis.Cache[besideKey, []*flow.Event]

// KindBeside is Beside for the events of one kind. It is for an event that is asked about again and again.
func (p Pass) KindBeside(event *flow.Event, kind flow.Kind) []*flow.Event {
	others := eventsBeside.Get(p.Contract, besideKey{event, kind}, func() (others []*flow.Event) {
		for other := range p.Trace.Around(event) {
			p.Contract.Spend(1)
			if other.Kind == kind && analysis.Together(event, other) {
				others = append(others, other)
			}
		}
		return others
	})
	p.Contract.Spend(10 * len(others))
	return others
}

// KeepsBooks reports whether event is a write to anything but a lock.
func (p Pass) KeepsBooks(event *flow.Event) bool {
	return event.Kind == flow.Write && !p.Contract.IsLock(p.Trace, event.Target.Slot)
}

// IsLowered reports whether some function subtracts from a record.
func (p Pass) IsLowered(slot *flow.Slot) bool {
	for write := range p.Contract.Writes(slot) {
		if debit, adjusts := analysis.AdjustmentOf(write.Event); adjusts && !debit.Increase {
			return true
		}
	}
	return false
}

// MintsNFT matches `balances[to] += 1` in a token, where no other balance goes down.
func (p Pass) MintsNFT(write *flow.Event) bool {
	credit, adjusts := analysis.AdjustmentOf(write)
	if !adjusts || !credit.Increase || credit.Account == nil || !credit.Amount.Is(1) || len(write.Target.Args) != 1 {
		return false
	}
	isDebit := func(other analysis.Adjustment) bool {
		return !other.Increase && other.Write.Target.Slot == write.Target.Slot
	}
	movesOne := func(trace *flow.Trace) bool {
		return trace.Entry.Decl.Name == "transferFrom" && slices.ContainsFunc(p.Contract.Adjustments(trace), isDebit)
	}
	return !slices.ContainsFunc(p.Contract.Adjustments(p.Trace), isDebit) && slices.ContainsFunc(p.Contract.Changers(), movesOne)
}

// Name gives an input as the user wrote it.
func (in Input) Name() string {
	v := in.Value
	switch {
	case v.Op == flow.Param && v.Name != "":
		return v.Name
	case v.IsCaller():
		return "msg.sender"
	case v.Op == flow.Load && v.Slot.String() != "":
		return v.Slot.String()
	case v.Op == flow.Part && v.Name == "" && v.Args[0].Bare().Type.Kind != resolve.Array:
		return Input{Value: Whole(v)}.Name()
	}
	return segment.Quote(segment.InOwnCodeOr(v.Where))
}

// ExplainSetter adds the step at which an outsider stores the input, if it is stored.
func (in Input) ExplainSetter(e *segment.Explanation) {
	if setter := in.Root().Setter; setter.Event != nil {
		e.Step(setter.Event.Where, "anyone can set "+segment.Written(setter.Event)+" through "+setter.Trace.Entry.Decl.Name)
	}
}
