package supplied

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

var needsPrivilege analysis.Summary[bool]

// Privilege says whether the code behind a call is at hand, and if so whether it may keep outsiders away.
func (p Pass) Privilege(call *flow.Event) (needed, known bool) {
	answers := needsPrivilege.Of(p.Contract, call, func(callee *analysis.Contract, trace *flow.Trace) bool {
		return callee.AuthorityAt(trace, nil).Privileged() || trace.MissingModifier
	})
	return slices.Contains(answers, true), len(answers) > 0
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
