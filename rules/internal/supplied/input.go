// Package supplied says who supplies an address or a piece of calldata, and what the code checks about it.
package supplied

import (
	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Source says where a value comes from.
type Source uint8

// The values of Source, from the least to the most in an outsider's hands.
const (
	Constant Source = iota
	Self            // the contract's own address
	Derived         // the address of a new contract, or one worked out from a hash
	Setting         // one value for the deployment
	Reported        // the answer of a contract that outsiders do not choose
	Entry           // one of many values in a list or mapping that outsiders do not fill
	Unknown
	Caller   // the caller's own address
	Answer   // the answer of a contract that an outsider supplied
	Stored   // an argument of an earlier call that anyone could make
	Argument // an argument of this call
)

// Input is one of the values that an expression can stand for.
type Input struct {
	Value  *flow.Value
	Source Source
	Limits Limits
	// Setter is the write by which an outsider leaves a Stored value.
	Setter analysis.Access
	// Asked is the contract that gives an Answer.
	Asked *Input
}

// Picked reports whether an outsider names the value, whatever is checked about it afterwards.
func (in Input) Picked() bool { return in.Source >= Answer }

// Free reports whether an outsider names the value and nothing confines it.
func (in Input) Free() bool { return in.Picked() && !in.Limits.trusts() }

// Untrusted reports whether the value can be a contract that an outsider wrote: it is free, or it is any caller.
func (in Input) Untrusted() bool { return in.Source >= Caller && !in.Limits.trusts() }

// Also gives the input with the limits of another that goes with it, as a call's target goes with its data.
func (in Input) Also(other Input) Input {
	in.Limits |= other.Limits
	return in
}

// Root gives the input that an outsider names directly: the contract that was asked, for an answer.
func (in Input) Root() Input {
	for in.Asked != nil {
		in = *in.Asked
	}
	return in
}

// finder answers for the traces of one contract, and remembers what holds for all of them.
type finder struct {
	contract *analysis.Contract
	setters  map[*flow.Slot]*Input
	joinable map[*flow.Slot]bool
	required map[valueInTrace]Limits
	mentions map[valueInTrace][]mention
}

var finders analysis.Cache[struct{}, *finder]

// finderOf gives the one finder of a contract.
func finderOf(contract *analysis.Contract) *finder {
	return finders.Get(contract, struct{}{}, func() *finder {
		return &finder{
			contract: contract, setters: map[*flow.Slot]*Input{}, joinable: map[*flow.Slot]bool{},
			required: map[valueInTrace]Limits{}, mentions: map[valueInTrace][]mention{},
		}
	})
}

// find is Pass.Find for any trace. It follows depth answers back to the contracts that gave them.
func (f *finder) find(trace *flow.Trace, event *flow.Event, v *flow.Value, depth int, reach extent) Input {
	weakest := Input{Value: v}
	for i, option := range alternatives(make([]alternative, 0, 4), v) {
		in := f.identify(trace, event, option.value, depth)
		if in.Source >= Caller {
			in.Limits |= f.limitsAt(trace, event, option, reach)
		}
		if i == 0 || in.weakerThan(weakest) {
			weakest = in
		}
	}
	return weakest
}

func (in Input) weakerThan(other Input) bool {
	if in.Free() != other.Free() {
		return in.Free()
	}
	return in.Source > other.Source
}

func (f *finder) identify(trace *flow.Trace, event *flow.Event, v *flow.Value, depth int) Input {
	in := Input{Value: v, Source: plainSource(v)}
	switch whole := Whole(v); {
	case depth == 0:
	case whole.Op == flow.Load && len(whole.Args) > 0: // a setting that anyone can change is a flaw of its setter
		if stored := f.setter(whole.Slot); stored != nil {
			in.Source, in.Limits, in.Setter = Stored, stored.Limits, stored.Setter
		}
	case whole.Op == flow.Result:
		if asked := f.find(trace, event, whole.Event.Target, depth-1, untilTrusted); asked.Untrusted() {
			in.Source, in.Asked = Answer, &asked
		}
	}
	return in
}

// plainSource takes storage and other contracts on trust.
func plainSource(v *flow.Value) Source {
	switch whole := Whole(v); {
	case v.IsCaller():
		return Caller
	case v.Op == flow.This:
		return Self
	case v.Constant():
		return Constant
	case whole.Op == flow.Load && whole.KeyedBy(^flow.FromHash), whole.Op == flow.Result && keyedByInput(whole):
		return Entry
	case whole.Op == flow.Load, whole.Op == flow.Immutable, isCloneArgument(v):
		return Setting
	case whole.Op == flow.Result:
		return Reported
	case v.Origin&(flow.FromCreate|flow.FromHash) != 0:
		return Derived
	case whole.Op != flow.Unknown && v.Origin&flow.FromInput != 0 && v.Origin&(flow.FromState|flow.FromResult) == 0:
		return Argument
	}
	return Unknown
}

func keyedByInput(answer *flow.Value) bool {
	return answer.Influence&(flow.FromParam|flow.FromLoop) != 0
}

// isCloneArgument matches a word read from the end of the calldata, where a clone's proxy puts its settings.
func isCloneArgument(v *flow.Value) bool {
	return v.Op == flow.Calldata && v.Name == "word" && v.Influence&flow.FromParam == 0 && !v.Args[0].Constant()
}
