package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

var calleePrivileged analysis.Summary[bool]

// forwardedCalls lists the calls in which the contract passes its caller's arguments to a function that only the privileged may call.
func (e *entry) forwardedCalls() (found []sink) {
	if e.takes || e.proves || len(e.ties) > 0 || !e.onlyAssigns() || slices.ContainsFunc(e.trace.Events, creates) {
		return nil
	}
	for _, call := range e.trace.Events {
		if !changesState(call) {
			continue
		}
		passesArguments := call.Method != "" && call.Known.Effect == protocol.OtherEffect &&
			slices.ContainsFunc(call.Arguments, isPassedOn) && !slices.ContainsFunc(call.Arguments, isDerived) &&
			!slices.ContainsFunc(call.Arguments, fromCaller)
		isJustMade := analysis.IsProceeds(call.Target.Bare())
		if !passesArguments || isJustMade {
			continue
		}
		answers := calleePrivileged.Of(e.contract, call, func(callee *analysis.Contract, trace *flow.Trace) bool {
			obeys := func(s sink) bool { return s.value != nil && s.value.Origin == flow.FromParam }
			return callee.AuthorityAt(trace, nil).Privileged() && slices.ContainsFunc(entryOf(callee, trace).sinks(), obeys)
		})
		isFixed := call.Target.Influence&flow.FromCaller == 0 && !call.Target.IsThis()
		seemsRestricted := len(answers) == 0 && isFixed && isAdminMethod(call.Method) && e.contractFacts().Has(hasAdmin)
		if seemsRestricted || len(answers) > 0 && !slices.Contains(answers, false) {
			found = append(found, sink{word: wordForward, event: call})
		}
	}
	return found
}

// isAdminMethod matches the names of setters, and of the well-known methods by which an owner hands out authority.
func isAdminMethod(name string) bool {
	setting, isSetter := strings.CutPrefix(name, "set")
	return isSetter && setting != "" && setting[0] < 'a' ||
		slices.Contains([]string{"transferOwnership", "grantRole", "revokeRole", "addMinter", "changeAdmin", "upgradeTo"}, name)
}

// isPassedOn matches an argument that goes on as it is, and not as the hash that names a record.
func isPassedOn(v *flow.Value) bool { return isDictated(v) && v.Origin&flow.FromHash == 0 }
