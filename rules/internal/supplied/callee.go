package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

var needsPrivilege analysis.Summary[bool]

// Privilege says whether the code behind a call is at hand, and if so whether it may keep outsiders away.
func (p Pass) Privilege(call *flow.Event) (needed, known bool) {
	answers := needsPrivilege.Of(p.Contract, call, mayKeepOutsidersAway)
	return slices.Contains(answers, true), len(answers) > 0
}

// TypeNeedsPrivilege is Privilege for the code that the type of a call's target has, whoever picks the address.
// The call shows that this contract is meant to have a role in the real one.
func (p Pass) TypeNeedsPrivilege(call *flow.Event) bool {
	declared := call.Target.Type.Contract
	if declared == nil || !declared.Deployable() || call.Callee == nil || !call.Callee.Implemented() || !p.Contract.CanAsk() {
		return false
	}
	callee := analysis.Callee{Contract: declared, Function: call.Callee}
	return call.Known == protocol.Unknown && !call.Target.IsThis() && needsPrivilege.OfCallee(p.Contract, callee, mayKeepOutsidersAway)
}

func mayKeepOutsidersAway(callee *analysis.Contract, trace *flow.Trace) bool {
	return callee.AuthorityAt(trace, nil).Privileged() || trace.MissingModifier
}

// WithCalleesRead settles PassedOn, where the source of the contracts that are shown the input is at hand:
// one of them demands that it be listed, or none of them asks anything about it.
func (p Pass) WithCalleesRead(event *flow.Event, in Input) Input {
	if in.Limits&PassedOn == 0 || in.Source != Argument {
		return in
	}
	shown, isInCalls := Limits(0), false
	for _, mention := range finderOf(p.Contract).mentionsOf(p.Trace, in.Value) {
		if mention.limits == PassedOn && mention.bearsOn(event) {
			shown, isInCalls = shown|p.limitsInCallee(mention.event, in.Value), true
		}
	}
	if isInCalls {
		in.Limits = in.Limits&^PassedOn | shown
	}
	return in
}

var parameterLimits analysis.Summary[[]Limits]

// limitsInCallee gives Listed if the code behind a call confines v, nothing if it asks nothing about v, and else PassedOn.
func (p Pass) limitsInCallee(call *flow.Event, v *flow.Value) Limits {
	if call == nil || call.Kind != flow.Call {
		return PassedOn
	}
	position := slices.IndexFunc(call.Arguments, func(argument *flow.Value) bool { return Same(argument, v) })
	if position < 0 {
		return PassedOn
	}
	callees := parameterLimits.Of(p.Contract, call, limitsOfParameters)
	allConfine, noneAsks := len(callees) > 0, len(callees) > 0
	for _, limits := range callees {
		allConfine = allConfine && position < len(limits) && limits[position]&(Listed|Matched) != 0
		noneAsks = noneAsks && position < len(limits) && limits[position]&^Denied == 0
	}
	switch {
	case allConfine && !call.MayFail:
		return Listed
	case noneAsks:
		return 0
	}
	return PassedOn
}

// limitsOfParameters says what a function checks about each address that it is given.
func limitsOfParameters(contract *analysis.Contract, trace *flow.Trace) (limits []Limits) {
	for _, param := range analysis.Parameters(trace) {
		if !param.Type.IsAddress() || trace.MissingModifier {
			limits = append(limits, PassedOn)
			continue
		}
		limits = append(limits, finderOf(contract).limitsAt(trace, nil, alternative{value: param}, everyLimit))
	}
	return limits
}

// WithoutOwnUses takes back the limits that an input of a call owes only to that call, or to what is reported after it:
// a hash that goes into its calldata, as a selector does, and a later message that has the input in its bytes.
func (p Pass) WithoutOwnUses(call *flow.Event, in Input) Input {
	if in.Source != Argument || in.Limits&(Hashed|PassedOn) == 0 {
		return in
	}
	var own, other Limits
	for _, mention := range finderOf(p.Contract).mentionsOf(p.Trace, in.Value) {
		switch {
		case !mention.bearsOn(call):
		case mention.limits == Hashed && mention.event == call && !mention.checked,
			mention.limits == PassedOn && isLaterMessage(mention.event, call, in.Value):
			own |= mention.limits
		default:
			other |= mention.limits
		}
	}
	in.Limits &^= own &^ other
	return in
}

// isLaterMessage matches a command after call that has v only inside bytes that the trace has encoded.
func isLaterMessage(event, call *flow.Event, v *flow.Value) bool {
	if event == nil || event.Kind != flow.Call || analysis.OnlyReads(event) || !call.Precedes(event) {
		return false
	}
	return !slices.ContainsFunc(event.Arguments, func(argument *flow.Value) bool {
		isEncoded := argument.Bare().Op == flow.Encode && argument.Type.Kind == resolve.Bytes
		return !isEncoded && Holds(argument, v)
	}) && AnyHolds(event.Arguments, v)
}
