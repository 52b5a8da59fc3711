package reentrancy

import (
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// subject names the stale state in a way that outlasts edits, which tells the flaws of one function apart.
func (found witness) subject() string {
	switch found.home {
	case inHoldings:
		return "balance"
	case elsewhere:
		return found.event.Method
	}
	return found.slot.String()
}

// stateName names the stale state in a message.
func (found witness) stateName() string {
	switch {
	case found.home == inHoldings:
		return "the contract's balance"
	case found.home == elsewhere:
		return "the other contract's state"
	case found.event.Kind == flow.Write:
		return "`" + segment.Written(found.event) + "`"
	}
	return "`" + found.slot.String() + "`"
}

func (s *slicer) explain(e *segment.Explanation, w *window, found witness) {
	e.Offer(func() []finding.Fix { return w.fixes(found) })
	site, late := found.site(w.call)
	// A modifier's own line says more than its use in the function's header.
	late = segment.InsideModifier(found.event.Where, late)
	if found.reliedAt != nil && found.reliedAt.Index < w.call.Index {
		if check, _ := segment.Meet(found.reliedAt.Where, site); check.Span != site.Span {
			e.Step(segment.InsideModifier(found.reliedAt.Where, check), "relies on "+found.plainName())
		}
	}
	if site.Frame != s.Trace.Root {
		e.Step(segment.InEntry(site), "leads to "+site.Frame.Function.Decl.Name)
	}
	action := describeHandover(s.SinkFacts(), w.call)
	e.Step(site, action)
	when, step := found.describeLate(w.call, late)
	e.Step(late, step)
	code := segment.Quote(segment.InOwnCodeOr(site))
	e.Conclude(found.remedy(w.lockedOut(w.trace)), "`%s` %s %s%s.", code, action, when, found.describeGain())
}

// plainName is stateName for texts that quote no code.
func (found witness) plainName() string { return strings.Trim(found.stateName(), "`") }

func describeHandover(facts segment.Facts, call *flow.Event) string {
	switch {
	case hasOnlyStipend(call):
		return "gives the recipient's code 2,300 gas"
	case facts.Has(segment.ReceiverHook), facts.Has(segment.SafeTransferToUser) && facts.Has(runsForeignCode):
		return "hands control to the receiver's hook"
	case facts.Has(behindCallee) && followsCallersRoute(call):
		return "hands control to a contract that acts on the caller's input"
	case facts.Has(behindCallee):
		return "lets the callee hand control to an address that a user chose"
	case facts.Has(segment.IsCaller):
		return "hands control to the caller"
	case facts.Has(segment.UserChosen):
		return "hands control to an address that a user chose"
	case facts.Has(chosenByCreator):
		return "hands control to a token that this contract's creator chose"
	case facts.Has(movesAnyToken):
		return "can run the code of a token that no list holds"
	case facts.Has(givesCallerData), facts.Has(givesUserToken):
		return "hands control to a contract that acts on the caller's input"
	case facts.Has(mintsCollection):
		return "can hand control to the receiver's hook"
	case call.Method == "":
		return "hands control to the recipient"
	}
	return "hands control to the contract that it calls"
}

// describeLate describes what follows the call: as a clause of the message, and as a step of the flow.
func (found witness) describeLate(call *flow.Event, late flow.Where) (clause, step string) {
	switch {
	case found.facts.Has(measuredByView):
		return "between two readings of a total", "counts the change in the total"
	case found.facts.Has(balanceDifference):
		return "between two readings of a balance", "counts the change in balance"
	case found.word == wordLateRead && found.facts.Has(movesFunds):
		return "between checking " + found.stateName() + " and reading it again", "pays whatever " + found.plainName() + " holds now"
	case found.word == wordLateRead:
		return "between checking " + found.stateName() + " and reading it again", "takes from whoever " + found.plainName() + " names now"
	case found.facts.Has(lateInCallee):
		return "before the callee has updated its own state", ""
	case found.event == call:
		return "before the tokens have arrived", ""
	case found.facts.Has(nextRound) && found.home == inStorage:
		return "before later rounds of the loop have updated " + found.stateName(), "updates " + found.plainName() + " in each round"
	case found.home == inStorage:
		return "before " + found.stateName() + " is updated", "only now updates " + found.plainName()
	case found.word == segment.WordMissingCall:
		step = "only now runs code whose source is missing"
	default:
		step = "only now changes " + found.stateName()
	}
	return "before `" + segment.Quote(segment.InOwnCodeOr(late)) + "` has run", step
}

// describeGain describes what calling back in can do, where that takes more than running the same function again.
func (found witness) describeGain() string {
	way := found.reentry
	if !way.exists() {
		if found.facts.Has(balanceDifference) {
			return ", so whatever a nested call pays in is counted too"
		}
		return ""
	}
	gain := ", and `%s` still goes by the old value"
	switch {
	case way.facts.Has(creditsPayment):
		gain = ", so what is paid in through `%s` meanwhile counts twice"
	case way.facts.Has(replacesValue):
		gain = ", and `%s` can change it meanwhile"
	case way.facts.Has(readByController):
		gain = ", so `%s` shows other contracts the old value meanwhile"
	case way.facts.Has(undoesCheck):
		gain = ", and `%s` can close the record meanwhile"
	case way.facts.Has(seesHalfARecord):
		gain = ", so `%s` pays by a half-updated record meanwhile"
	case way.facts.Has(breaksEarlierCheck) && !way.facts.Has(costIsErased):
		gain = ", so `%s` can go by the old value and change what was checked before the call"
	case way.facts.Has(pricedByView):
		gain = ", so `%s` gives a false price meanwhile"
	case way.facts.Has(mixesOldAndNew):
		gain = ", so `%s` works from half-updated totals meanwhile"
	case way.facts.Has(costIsErased):
		gain = ", which erases what `%s` books there meanwhile"
	}
	return fmt.Sprintf(gain, way.name)
}

func (found witness) remedy(locked bool) string {
	first := "Make this call last"
	switch {
	case found.facts.Has(sharedBalance):
		return "Pull the payment in, since other contracts can pay into that balance whatever lock is held here."
	case found.facts.Has(balanceDifference):
		return "Hold a reentrancy lock here and in every function that can change this balance."
	case found.facts.Has(lateInCallee):
		first = "Have the callee write its state before it calls the user"
	case found.word == wordLateRead:
		first = "Copy " + found.plainName() + " when it is checked"
	case found.home == inStorage && !found.facts.Has(nextRound):
		first = "Update " + found.plainName() + " before the call"
	case found.home == inStorage:
		first = "Check " + found.plainName() + " in each round"
	}
	if way := found.reentry; way.exists() && locked {
		return first + ", or make " + way.name + " revert while the lock is held."
	}
	return first + ", or hold a reentrancy lock in every function that uses " + found.plainName() + "."
}
