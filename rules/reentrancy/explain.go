package reentrancy

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func (s *slicer) explain(e *segment.Explanation, call *flow.Event, worst effect, site, late flow.Where) {
	changed := ""
	if worst.event.Kind == flow.Write {
		changed = segment.Written(worst.event)
	}
	// A modifier's own line says more than its use in the function's header.
	late = segment.InsideModifier(worst.event.Where, late)
	if worst.check != nil {
		if check, _ := segment.Meet(worst.check.Where, site); check.Span != site.Span {
			e.Step(segment.InsideModifier(worst.check.Where, check), "relies on "+changed)
		}
	}
	if outer, _ := segment.Meet(site, s.EntryWhere()); site.Frame != s.Trace.Root {
		e.Step(outer, "leads to "+site.Frame.Function.Decl.Name)
	}
	callee := "the contract that it calls"
	switch facts := s.SinkFacts(); {
	case facts.Has(segment.ReceiverHook), facts.Has(segment.SafeTransferToUser), facts.Has(segment.MintToUser):
		callee = "the receiver's hook"
	case facts.Has(segment.IsCaller):
		callee = "the caller"
	case facts.Has(segment.UserChosen):
		callee = "an address that a user chose"
	case call.How != flow.Method:
		callee = "the recipient"
	}
	e.Step(site, "hands control to "+callee)
	at, who, subject := segment.Quote(segment.InOwnCodeOr(site)), callee, changed
	switch {
	case worst.facts.Has(balanceDifference):
		e.Step(late, "counts the change in balance")
		e.Conclude("Hold a reentrancy lock here and in every function that can change this balance.",
			"`%s` hands control to %s between two readings of a balance, so a nested payment counts twice.", at, who)
	case worst.event.Kind != flow.Write:
		e.Step(late, "acts on what was read before the call")
		e.Conclude("Make this call last, or hold a reentrancy lock.",
			"`%s` hands control to %s before `%s` has run.", at, who, segment.Quote(segment.InOwnCodeOr(late)))
	case worst.facts.Has(pricedByView) && s.SinkFacts().Has(lockHeld) && worst.sibling == "":
		e.Step(late, "only now updates "+changed)
		e.Conclude("Update "+changed+" before the call, or make "+worst.view+" revert while the lock is held.",
			"`%s` hands control to %s before `%s` is updated, so `%s` gives a false price meanwhile.", at, who, subject, worst.view)
	case worst.sibling != "":
		e.Step(late, "only now updates "+changed)
		e.Conclude("Update the state before the call, or put "+worst.sibling+" under the same lock.",
			"`%s` hands control to %s before `%s` is updated, and `%s` changes it without the lock.", at, who, subject, worst.sibling)
	default:
		e.Step(late, "only now updates "+changed)
		e.Conclude("Update "+changed+" before the call, or hold a reentrancy lock in every function that uses it.",
			"`%s` hands control to %s before `%s` is updated.", at, who, subject)
	}
}
