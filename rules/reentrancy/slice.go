package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about an external call.
var (
	guardIsUsedUp   = segment.NewFact("guard-is-used-up", "The write takes away the privilege that let the caller in.")
	fromARecord     = segment.NewFact("from-a-record", "The payee comes from a record that an admin entered.")
	runsForeignCode = segment.NewFact("runs-foreign-code", "The call can run code that a user chose.")

	keepsNoAccounts  = segment.NewFact("keeps-no-accounts", "Nobody but an admin can change the contract's state.")
	adminIsAContract = segment.NewFact("admin-is-a-contract", "Another contract of the file deploys this one, and so is likely its admin.")

	lockHeld         = segment.NewFact("lock-held", "A lock that the function checks is set during the call.")
	flagSetUnchecked = segment.NewFact("flag-set-unchecked", "A flag is set during the call, and the function never checks it.")
	flagSkipsCall    = segment.NewFact("flag-skips-call", "A flag is set during the call, and only decides a branch.")
)

// stipendGas is what transfer and send forward.
const stipendGas = 2300

// slice makes a sequence of each external call that something of the contract's own follows.
func (s *slicer) slice() {
	if s.Trace.Entry.ReadOnly() || s.Trace.IsConstructor() {
		return
	}
	for _, call := range s.Trace.Events {
		if call.Kind != flow.Call || call.Doomed || call.How == flow.Static || call.How == flow.Delegate ||
			call.Target.Origin == flow.FromThis {
			continue
		}
		if window := s.windowAround(call); window != nil {
			s.sliceWindow(window)
		}
	}
}

func (s *slicer) sliceWindow(w *window) {
	call := w.call
	facts := s.Begin(call).With(s.Target(call)).With(s.CallFacts(call))
	for _, lock := range w.locks {
		lock.Checked = lock.Checked && !s.anyoneResets(lock)
		facts.AddIf(lock.Checked, lockHeld)
		facts.AddIf(lock.Skips, flagSkipsCall)
		facts.AddIf(!lock.Checked && !lock.Skips, flagSetUnchecked)
	}
	facts.AddIf(facts.Has(segment.CallerFacts[analysis.Admin]) && s.Contract.Resolved.MadeByNeighbour(), adminIsAContract)
	facts.AddIf(call.Region.Loop != nil, segment.InLoop)
	facts.AddIf(s.EntryFacts().Has(segment.Internal), segment.Internal)
	for _, effect := range w.early {
		s.PushNew(1, effect.word, effect.facts, effect.event.Where)
	}
	for _, effect := range w.late {
		facts.AddIf(effect.facts.Has(guardIsUsedUp), guardIsUsedUp)
	}
	word := segment.CallWords[call.How]
	if call.Gas != nil && call.Gas.Bare().Op == flow.Number && call.Gas.Bare().Number <= stipendGas {
		word = segment.CallWords[flow.Stipend]
	}
	if !facts.Has(segment.OpenToUsers) && !facts.Has(segment.CallerFacts[analysis.Admin]) && (facts.Has(guardIsUsedUp) || s.actsOnOwnAccount(w)) {
		facts.Add(segment.OpenToUsers)
	}
	if (facts.Has(segment.PassesUser) || facts.Has(segment.MintToUser)) && s.callsBack(call) {
		facts.Add(segment.SafeTransferToUser)
	}
	facts.AddIf(!s.Contract.KeepsAccounts(), keepsNoAccounts)
	// An admin enters the payees of vesting plans and the like, but does not vouch for their code.
	payee := call.Target.Bare()
	facts.AddIf(facts.Has(segment.ByAdmin) && payee.Op == flow.Load && len(payee.Args) > 0 && (call.Value != nil || facts.Has(segment.ReceiverHook)), fromARecord)
	facts.AddIf(word != segment.CallWords[flow.Stipend] && (facts.Has(segment.UserChosen) || facts.Has(segment.SafeTransferToUser) || facts.Has(fromARecord)), runsForeignCode)
	s.PushSink(word, facts, call.Where)
	worst := w.late[0]
	for _, effect := range w.late {
		s.PushNew(s.Sink+1, effect.word, effect.facts, effect.event.Where)
		if effect.weight() > worst.weight() {
			worst = effect
		}
	}
	// The flaw is in the function that puts the two in this order.
	site, late := segment.Meet(call.Where, worst.event.Where)
	s.Finish(site, func(e *segment.Explanation) {
		s.explain(e, call, worst, site, late)
		if own := segment.InOwnCode(site).Frame; own != nil {
			e.Flaw = segment.Place{Source: own.Function.Unit.Source, Span: own.Function.Decl.Span}
		}
	})
}

// actsOnOwnAccount tells customers on a list from operators on one: they pay, or have limits and claims of their own.
func (s *slicer) actsOnOwnAccount(w *window) bool {
	s.Contract.Spend(len(s.Trace.Events))
	return slices.ContainsFunc(w.late, func(late effect) bool { return late.facts.Has(segment.KeyedByCaller) }) ||
		slices.ContainsFunc(s.Trace.Events, func(event *flow.Event) bool {
			return event.Kind == flow.Check && event.Value.Origin&flow.FromMsgValue != 0
		})
}

// callsBack reports whether the callee's source is known, and it calls an address that it is given.
func (s *slicer) callsBack(call *flow.Event) bool {
	if call.Callee == nil || !call.Callee.Implemented() {
		return false
	}
	return calleesThatCallBack.Get(s.Contract, call.Callee, func() (known bool) {
		s.Contract.Inspect(call.Target.Type.Contract, func(callee *analysis.Contract) {
			known = slices.ContainsFunc(callee.Trace(call.Callee).Events, func(event *flow.Event) bool {
				return event.Kind == flow.Call && (event.How == flow.Method || event.How == flow.LowLevel) && event.Target.Origin&flow.FromParam != 0
			})
		})
		return known
	})
}

var calleesThatCallBack analysis.Cache[*resolve.Function, bool]
