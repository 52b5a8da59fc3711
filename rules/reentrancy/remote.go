package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// footprint names the state variables that a function of another contract touches.
type footprint struct {
	reads, writes []*resolve.Variable
	// spends are those that it tests and then changes against the test, so that a second call can revert.
	spends []*resolve.Variable
}

var footprints analysis.Summary[footprint]

func footprintOf(c *analysis.Contract, trace *flow.Trace) (found footprint) {
	note := func(variables *[]*resolve.Variable, slot *flow.Slot) {
		c.Spend(len(*variables) / 8)
		if declared := slot.Variable().Declared; declared != nil && !slices.Contains(*variables, declared) {
			*variables = append(*variables, declared)
		}
	}
	for _, v := range trace.Values {
		if v.Op == flow.Load {
			note(&found.reads, v.Slot)
		}
	}
	function := profileOf(c, trace)
	for _, made := range function.changes {
		if made.home == inStorage {
			note(&found.writes, made.slot)
			if function.isHinderedBy(made, forCheck) {
				note(&found.spends, made.slot)
			}
		}
	}
	return found
}

// overlapInCallee says how a call bears on the answer of a view of the same contract, if the code of both is known.
func (w *window) overlapInCallee(call, view *flow.Event) (known, changes, spends bool) {
	if !w.foreign || len(w.Callees(call)) == 0 {
		return false, false, false
	}
	read := w.variablesRead(call, view)
	isRead := func(variable *resolve.Variable) bool { return slices.Contains(read, variable) }
	for _, called := range footprints.Of(w.Contract, call, footprintOf) {
		known = len(read) > 0
		changes = changes || slices.ContainsFunc(called.writes, isRead)
		spends = spends || slices.ContainsFunc(called.spends, isRead)
	}
	return known, changes, spends
}

// variablesRead gives the state variables behind the answer of a view of the contract that call goes to.
func (w *window) variablesRead(call, view *flow.Event) (read []*resolve.Variable) {
	for _, viewed := range footprints.Of(w.Contract, view, footprintOf) {
		read = append(read, viewed.reads...)
	}
	if len(read) == 0 {
		return w.readByName(call, view.Method)
	}
	return read
}

// readByName gives the variables behind the getter or the view of that name, in the contracts that call can reach.
// It serves a view that is asked through a standard interface, and so is bound to no code itself.
func (w *window) readByName(call *flow.Event, name string) (variables []*resolve.Variable) {
	for _, callee := range w.Callees(call) {
		switch member := callee.Contract.Member(name).(type) {
		case *resolve.Variable:
			variables = append(variables, member)
		case *resolve.Function:
			if member.Implemented() && member.ReadOnly() && w.CanAsk() {
				view := analysis.Callee{Contract: callee.Contract, Function: member}
				variables = append(variables, footprints.OfCallee(w.Contract, view, footprintOf).reads...)
			}
		}
	}
	return variables
}

// changesAnswer reports whether a call is likely to change what a view of the same contract answers.
func (w *window) changesAnswer(call, view *flow.Event) bool {
	sharesArgument := slices.ContainsFunc(view.Arguments, func(argument *flow.Value) bool {
		return !argument.Constant() && !argument.IsThis() && holdsValue(call.Arguments, argument)
	})
	if !sharesArgument && len(view.Arguments) > 0 {
		return false
	}
	if known, changes, _ := w.overlapInCallee(call, view); known {
		return changes
	}
	changesSupply := call.Known.Effect == protocol.Mints || call.Known.Effect == protocol.Burns
	return sharesArgument || changesSupply && view.Known.Answer == protocol.Supply
}
