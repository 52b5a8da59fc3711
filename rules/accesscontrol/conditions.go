package accesscontrol

import (
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

var factsOfPaths analysis.Cache[*flow.Assumption, segment.Facts]

// pathFacts says what the conditions on a path look at.
func (e *entry) pathFacts(given *flow.Assumption) segment.Facts {
	if given == nil {
		return segment.Facts{}
	}
	return factsOfPaths.Get(e.contract, given, func() segment.Facts {
		if e.inTransfer(given.Cond.Frame) || !given.Holds && namesCaller(given.Cond) {
			return e.pathFacts(given.Prev)
		}
		facts := e.checkFacts(given.Cond).With(e.pathFacts(given.Prev))
		facts.AddIf(given.Holds && e.isDeploymentSwitch(given.Cond), needsSwitch)
		return facts
	})
}

// isDeploymentSwitch matches a flag that takes its value from an argument of the constructor or an initialiser, and never changes.
func (e *entry) isDeploymentSwitch(flag *flow.Value) bool {
	isVariable := (flag.Op == flow.Load || flag.Op == flow.Immutable) && flag.Slot != nil && len(flag.Args) == 0
	if !isVariable || flag.Type.Kind != resolve.Bool {
		return false
	}
	values := slices.Clone(e.contract.InitialValues(flag.Slot))
	for write := range e.contract.Writes(flag.Slot) {
		if !e.contract.RunsOnce(write.Trace) {
			return false
		}
		values = append(values, write.Event.Value)
	}
	return slices.ContainsFunc(values, isDictated)
}

// namesCaller matches comparing the caller with an account.
func namesCaller(cond *flow.Value) bool {
	return cond.Op == flow.Equal && slices.ContainsFunc(cond.Args, (*flow.Value).IsCaller)
}

// barsOneCaller matches a check that keeps out one account, and so lets in all others.
func barsOneCaller(event *flow.Event) bool {
	return event.Kind == flow.Check && event.Value.Bare().Op == flow.Not && namesCaller(analysis.Unnegated(event.Value))
}

// screensCaller reports whether the function demands something that only some callers have, even if it lets others in
// by another way. A deny list and a test for a plain account do not count.
func (e *entry) screensCaller() bool {
	firstEffect := int32(slices.IndexFunc(e.trace.Events, hasEffect))
	isDemanded := func(guard analysis.Guard) bool {
		if guard.Authority == analysis.Anyone && guard.Against.Origin == flow.FromParam || e.inTransfer(guard.Check.Frame) {
			return false
		}
		if isTransferResult(guard.Against) {
			return false
		}
		test := guard.Check
		return test.Kind == flow.Check || test.Index < firstEffect && (test.Exits() || guard.Authority.Privileged())
	}
	screens := func(event *flow.Event) bool { return screensInModifier(event) && !e.inTransfer(event.Frame) }
	return slices.ContainsFunc(e.contract.Guards(e.trace), isDemanded) || slices.ContainsFunc(e.trace.Events, screens)
}

// screensInModifier matches a modifier that refuses some callers, or has other code look at them, in any way but the common
// ones that keep no outsider away.
func screensInModifier(event *flow.Event) bool {
	if event.Reverts || barsOneCaller(event) || !inModifier(event.Frame) {
		return false
	}
	switch event.Kind {
	case flow.Check:
		cond := event.Value.Bare()
		isDenyList := cond.Op == flow.Not && cond.Args[0].Bare().Op == flow.Load
		asksForPlainAccount := cond.Origin&flow.FromCodeSize != 0 || cond.Influence == flow.FromSender
		isAmount := analysis.Unnegated(cond).Op == flow.Less
		return fromCaller(cond) && !isDenyList && !asksForPlainAccount && !isAmount
	case flow.Call:
		return event.Known.Effect == protocol.OtherEffect && slices.ContainsFunc(event.Arguments, (*flow.Value).IsCaller)
	}
	return false
}

// inModifier reports whether a frame is a modifier of the entry point, or a function that such a modifier calls.
func inModifier(frame *flow.Frame) bool {
	for ; frame != nil; frame = frame.Caller.Frame {
		if frame.Function.Decl.Kind == solparser.Modifier {
			return true
		}
	}
	return false
}

// trustsArgument reports whether a check treats an argument as if it were the caller: it compares the argument with
// the caller where a stored account was meant, or with a trusted account where the caller was meant.
func (e *entry) trustsArgument() bool {
	if e.appointment() != nil {
		return true
	}
	for side, other := range e.trace.Final.Equalities {
		if side.Bare().Op == flow.Param && side.Type.IsAddress() && isTrustedAccount(other) {
			return true
		}
	}
	return false
}

var appointments analysis.Cache[*flow.Trace, *flow.Event]

// appointment gives the check that a caller passes by giving their own address, which then becomes a setting, or nil.
func (e *entry) appointment() *flow.Event {
	return appointments.Get(e.contract, e.trace, e.findAppointment)
}

func (e *entry) findAppointment() *flow.Event {
	for _, guard := range e.contract.Guards(e.trace) {
		storesIt := func(event *flow.Event) bool {
			return event.Kind == flow.Write && len(event.Target.Args) == 0 && event.Value.Bare().Key == guard.Against.Key
		}
		namesItself := guard.Check.Kind == flow.Check && guard.Subject.IsCaller() && guard.Against.Op == flow.Param
		if !namesItself {
			continue
		}
		e.contract.Spend(len(e.trace.Events))
		if slices.ContainsFunc(e.trace.Events, storesIt) {
			return guard.Check
		}
	}
	return nil
}

// isTrustedAccount matches the contract itself, and a plain address in its storage. A token's or a pool's type rules one out.
func isTrustedAccount(v *flow.Value) bool {
	v = v.Bare()
	return v.IsThis() || v.Op == flow.Load && len(v.Args) == 0 && v.Type.Kind == resolve.Address
}

// checkFacts says what a condition looks at.
func (e *entry) checkFacts(cond *flow.Value) (facts segment.Facts) {
	if idle := e.appointment(); idle != nil && cond.Key == idle.Value.Key {
		return facts
	}
	test := analysis.Unnegated(cond)
	if e.isPassword(test) {
		return segment.FactsOf(takesPassword)
	}
	facts.AddIf(cond.Origin&flow.FromBlock != 0, waitsForTime)
	facts.AddIf(test.Op == flow.Unknown, runsUnknownCode)
	e.contract.NewWalk().From(cond, func(v *flow.Value) bool {
		switch {
		case v.Op == flow.Load:
			facts.AddIf(slices.ContainsFunc(v.Args, fromCaller), testsCaller)
			facts.AddIf(len(v.Args) == 0 && !e.contract.IsLock(e.trace, v.Slot) && cond.Influence&flow.FromCaller == 0, checksState)
			facts.AddIf(v.KeyedBy(flow.FromParam) && !isTokenRecord(e.contract, v.Slot), matchesRecord)
		case v.Op == flow.Result && v.Event.Known.Effect != protocol.Moves && v.Event.Method != "":
			facts.AddIf(slices.ContainsFunc(v.Event.Arguments, fromCaller), testsCaller)
			facts.AddIf(!v.IsBalance() && v.Event.Known.Effect != protocol.Approves, asksContract)
		case v.Op == flow.Result && v.Event.How == flow.Static: // such as a precompile that verifies a signature
			facts.Add(asksContract)
		case v.Op == flow.Unknown:
			mayBeVerdict := v.Type.Kind == resolve.Bool || v.Type.Kind == resolve.Unknown && len(v.Args) > 0 || v.Type.IsAddress()
			facts.AddIf(mayBeVerdict, runsUnknownCode)
		case v.Op == flow.CodeSize:
			facts.AddIf(v.Args[0].IsThis() && v.Uses&flow.Checked != 0 && !e.contract.RunsOnce(e.trace), checksOwnAddress)
		case v.Op == flow.Less: // as in a proof of work
			facts.AddIf(v.Origin&flow.FromHash != 0 && v.Params != 0, matchesRecord)
		case v.Op == flow.Equal:
			comparesCaller := slices.ContainsFunc(v.Args, fromCaller) && v.Influence != flow.FromSender
			facts.AddIf(comparesCaller && v.Origin&flow.FromCodeSize == 0, testsCaller)
			facts.AddIf((v.Origin&flow.FromHash != 0 || comparesCode(v)) && v.Params != 0, matchesRecord)
			facts.AddIf(slices.ContainsFunc(v.Args, (*flow.Value).IsThis) && v.Influence&flow.FromCaller == 0, checksOwnAddress)
		}
		return v.Op != flow.Load && v.Op != flow.Result
	})
	return facts
}

// comparesCode matches holding the hash of an account's code against another that is stored or looked up.
func comparesCode(equality *flow.Value) bool {
	isCodeHash := func(v *flow.Value) bool { return v.Bare().Op == flow.CodeSize && v.Bare().Name == "codehash" }
	return slices.ContainsFunc(equality.Args, isCodeHash) && !slices.ContainsFunc(equality.Args, (*flow.Value).Constant)
}

// presentsMessage reports whether, before a sink, the arguments go as bytes, as a hash or packed in one list to a contract
// that users do not choose. That is how a bridge is asked to confirm a message, and it reverts if it knows of none.
func (e *entry) presentsMessage(sink *flow.Event) bool {
	isMessage := func(arg *flow.Value) bool {
		isPackedHere := arg.Type.Kind == resolve.Array && bits.OnesCount64(arg.Params) > 1 && paramsOfEvent(sink)&^arg.Params == 0
		return isDictated(arg) && (arg.Type.Kind == resolve.Bytes || arg.Bare().Op == flow.Hash || isPackedHere)
	}
	e.contract.Spend(int(sink.Index))
	return slices.ContainsFunc(e.trace.Events[:sink.Index], func(call *flow.Event) bool {
		isOwnMethod := call.Kind == flow.Call && call.Method != "" && call.Known == protocol.Unknown
		return isOwnMethod && slices.ContainsFunc(call.Arguments, isMessage) && analysis.Always(call, sink.Given) &&
			!e.isChosen(call.Target, call)
	})
}

// paramsOfEvent gives the parameters that go into what a call is given, or into what a write stores.
func paramsOfEvent(event *flow.Event) (params uint64) {
	for _, arg := range event.Args {
		params |= arg.Params
	}
	if event.Value != nil {
		params |= event.Value.Params
	}
	return params
}

// demandsProxy matches the well-known modifier that refuses a call which is not delegated, for when its source is missing.
func (e *entry) demandsProxy() bool {
	const modifier = "onlyProxy"
	isUsed := slices.ContainsFunc(e.trace.Entry.Decl.Modifiers, func(used *solparser.Invocation) bool {
		return resolve.LastName(used.Name) == modifier
	})
	return isUsed && e.contract.Resolved.Member(modifier) == nil
}

func (e *entry) readsBalance(cond *flow.Value) (reads bool) {
	e.contract.NewWalk().From(cond, func(v *flow.Value) bool {
		reads = reads || v.IsBalance() && v.Uses&flow.Compared != 0
		return v.Op != flow.Result
	})
	return reads
}
