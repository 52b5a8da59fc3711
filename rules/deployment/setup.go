package deployment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about the set-up of a new contract.
var (
	appliesUnboundCaller  = segment.NewFact("applies-unbound-caller", "The set-up uses the caller, on whom the address does not depend.")
	appliesUnboundInput   = segment.NewFact("applies-unbound-input", "The set-up uses a parameter on which the address does not depend.")
	appliesUnboundAccount = segment.NewFact("applies-unbound-account", "Such a parameter is an address, as an owner is.")
	usesContract          = segment.NewFact("uses-or-funds-it",
		"The step pays the new contract, reads it or has it act, and gives it no setting to keep.")
	ownerCanBeTaken = segment.NewFact("owner-can-be-taken",
		"Anyone can reach the same address, and the new contract is then told an account on which the address does not depend.")
)

func namesUnboundAccount(step segment.Token) bool {
	namesAccount := step.Facts.Has(appliesUnboundCaller) || step.Facts.Has(appliesUnboundAccount)
	return step.Facts.Has(segment.IsCreated) && namesAccount
}

// pushSetUp shows the calls and records that concern the new contract.
func (s *slicer) pushSetUp(create *creation) {
	for _, event := range s.Trace.Events[create.Index+1:] {
		if event.Kind != flow.Call && event.Kind != flow.Write || !create.Precedes(event) {
			continue
		}
		if !s.namesNewContract(create, slices.Concat(event.Args, []*flow.Value{event.Target, event.Value})...) {
			continue
		}
		word, facts := segment.WordWrite, segment.Facts{}
		if event.Kind == flow.Call {
			word = segment.CallWords[event.How]
			facts.AddIf(s.namesNewContract(create, event.Target), segment.IsCreated)
			facts.AddIf(s.onlyUses(event, facts.Has(segment.IsCreated)), usesContract)
		}
		if create.Target != nil && !create.reserved && !facts.Has(usesContract) {
			unbound := create.unboundFacts(s.appliedBy(event))
			if create.unbound == nil && !unbound.Empty() {
				create.unbound = event
			}
			facts = facts.With(unbound)
		}
		s.PushNew(s.Sink, word, facts, event.Where)
	}
}

func (c *creation) unboundFacts(applied inputs) (facts segment.Facts) {
	facts.AddIf(applied.origin&flow.FromSender != 0, appliesUnboundCaller)
	facts.AddIf(applied.params&^c.bound.params != 0, appliesUnboundInput)
	facts.AddIf(applied.accounts&^c.bound.params != 0, appliesUnboundAccount)
	return facts
}

// namesNewContract reports whether one of some values depends on this deployment, and not merely on another of the same function.
func (s *slicer) namesNewContract(create *creation, values ...*flow.Value) (found bool) {
	walk := s.Contract.NewWalk()
	for _, v := range values {
		walk.From(v, func(part *flow.Value) bool {
			found = found || part == create.Result
			return !found && part.Influence&flow.FromCreate != 0
		})
	}
	return found
}

// usingMethod matches the verbs by which a method whose source is missing is taken to use a contract and not to set it up.
var usingMethod = lazy.Regexp(`^(deposit|fund|stake|supply|sweep|flush|drain|withdraw|collect|claim|forward|pay|swap|buy|execute|exec)([A-Z]|$)`)

// onlyUses matches a call that moves tokens or ether, only reads, or has the new contract act.
func (s *slicer) onlyUses(call *flow.Event, callsNewContract bool) bool {
	movesTokens := call.Known.Effect == protocol.Moves || call.Known.Effect == protocol.Approves
	if movesTokens || analysis.OnlyReads(call) || call.Value != nil && len(call.Args) == 0 {
		return true
	}
	if !callsNewContract {
		return false
	}
	if answers := keepsSettings.Of(s.Contract, call, storesSetting); len(answers) > 0 {
		return !slices.Contains(answers, true)
	}
	return usingMethod().MatchString(call.Method)
}

var keepsSettings analysis.Summary[bool]

// storesSetting reports whether a function can keep its input other than as an amount that is added to a balance,
// or runs code that is out of sight with it.
func storesSetting(_ *analysis.Contract, trace *flow.Trace) bool {
	return slices.ContainsFunc(trace.Events, func(event *flow.Event) bool {
		switch event.Kind {
		case flow.Write:
			_, adjusts := analysis.AdjustmentOf(event)
			return !adjusts && (event.Value.Influence|event.Target.Influence)&flow.FromInput != 0
		case flow.Call:
			return event.How == flow.Delegate
		}
		return event.Kind == flow.Missing || event.Kind == flow.Create
	})
}

// appliedBy gives what a call or write goes by.
func (s *slicer) appliedBy(event *flow.Event) (applied inputs) {
	applied.add(event.Target)
	if event.Kind == flow.Write {
		applied.add(event.Value)
		return applied
	}
	answers := keptParameters.Of(s.Contract, event, findKeptParameters)
	if len(answers) == 0 {
		applied.add(event.Args...)
	}
	for i, arg := range event.Arguments {
		if slices.ContainsFunc(answers, func(kept []bool) bool { return i >= len(kept) || kept[i] }) {
			applied.add(arg)
		}
	}
	return applied
}

var keptParameters analysis.Summary[[]bool]

// findKeptParameters says of each parameter whether the function stores it or acts on it, and does not just log or check it.
func findKeptParameters(_ *analysis.Contract, trace *flow.Trace) (kept []bool) {
	const effects = flow.Stored | flow.Paid | flow.Called | flow.DecidesWrite | flow.DecidesCall | flow.DecidesPayment
	trace.FindUses()
	for _, param := range analysis.Parameters(trace) {
		// A signature or a salt that is only handed on proves something to another contract, and sets nothing here.
		isProof := param.Type.Kind == resolve.Struct || param.Type.Kind == resolve.FixedBytes
		kept = append(kept, param.Uses&effects != 0 || param.Uses&flow.Passed != 0 && !isProof)
	}
	return kept
}
