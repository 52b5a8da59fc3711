package accesscontrol

import (
	"fmt"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const (
	restrict      = "Restrict the function to an owner or a role, or make it internal."
	askForConsent = "Require that the caller owns the asset or is approved by its owner, or restrict the function to a role."
)

func (s *slicer) explain(e *segment.Explanation, found sink) {
	e.Offer(func() []finding.Fix { return s.fixes(found) })
	action, remedy := s.action(found)
	e.Path(found.event.Where, action)
	name := s.Trace.Entry.Decl.Name
	if s.SinkFacts().Has(segment.RunsOnce) || s.SinkFacts().Has(onlyIfUnset) {
		e.Conclude("Call it in the transaction that deploys the contract, or restrict it to the deployer.",
			"Whoever is first to call `%s` decides, since it %s and is not restricted to a trusted caller.", name, action)
		return
	}
	if found.word != wordRole {
		e.Conclude(remedy, "%s `%s`, which %s.", s.whoCanCall(), name, action)
		return
	}
	unlocked := powerOf(s.Contract, found.event, s.Trace)
	e.Path(unlocked.guard.Check.Where, "trusts "+segment.Written(found.event))
	e.Conclude(remedy, "%s `%s`, which %s, on which the guard of `%s` relies.",
		s.whoCanCall(), name, action, unlocked.trace.Entry.Decl.Name)
}

// whoCanCall says "anyone" only if no check could be meant as a guard, and none could lie in code that is missing.
func (s *slicer) whoCanCall() string {
	switch facts := s.SinkFacts(); {
	case facts.Has(segment.GuardSourceMissing), facts.Has(runsUnknownCode):
		return "No code that was found restricts"
	case facts.Has(takesPassword):
		return "Whoever has seen the password, as in a pending transaction, can call"
	case facts.Has(screensCaller), facts.Has(segment.CallerFacts[analysis.Holder]):
		return "A user with no privilege can call"
	}
	return "Anyone can call"
}

// action describes what a sink does, in a clause that follows "which".
func (s *slicer) action(found sink) (action, remedy string) {
	event := found.event
	subject := segment.Quote(segment.InOwnCodeOr(segment.OutsideLibraries(event.Where)))
	isWrite := event.Kind == flow.Write
	if isWrite {
		subject = segment.Written(event)
	}
	switch {
	case found.word == segment.WordSelfdestruct:
		return "runs `selfdestruct` and gives away the contract's ether", restrict
	case found.word == wordCredit, found.word == wordMint && isWrite:
		return fmt.Sprintf("credits `%s` with nothing paid for that amount", subject), restrict
	case found.word == wordMint:
		return fmt.Sprintf("mints by `%s` with nothing paid for that amount", subject), restrict
	case s.SinkFacts().Has(ownerIsOrigin):
		return fmt.Sprintf("takes from `%s` of `tx.origin`, so any contract that a holder calls can spend it", subject), askForConsent
	case found.word == wordTake && isWrite && !lowers(event):
		return fmt.Sprintf("sets `%s` for an account or id that need not be the caller's", subject), askForConsent
	case found.word == wordDebit, found.word == wordTake && isWrite:
		return fmt.Sprintf("lowers or clears `%s` for an account or id that need not be the caller's", subject), askForConsent
	case found.word == wordTake:
		return fmt.Sprintf("burns the tokens of any account by `%s`", subject), askForConsent
	case found.word == wordPayout && found.owner != nil:
		return fmt.Sprintf("pays by `%s` an amount from a record that need not be the caller's", subject), askForConsent
	case s.SinkFacts().Has(paysFixedAccount):
		return fmt.Sprintf("sends away any token that the contract holds by `%s`", subject), restrict
	case found.word == wordPayout && paysFromAnother(event):
		return fmt.Sprintf("spends the allowance of a fixed account by `%s` with nothing debited for that amount", subject), restrict
	case found.word == wordPayout:
		return fmt.Sprintf("pays the contract's funds by `%s` with nothing debited for that amount", subject), restrict
	case s.SinkFacts().Has(calleeIsUnseen):
		return fmt.Sprintf("passes its arguments to another contract's `%s` in this contract's name", event.Method), restrict
	case found.word == wordForward:
		return fmt.Sprintf("passes its arguments to the restricted function `%s` in this contract's name", event.Method), restrict
	case found.word == wordRecord:
		return fmt.Sprintf("sets `%s` under a key that the caller picks", subject), restrict
	}
	return fmt.Sprintf("sets `%s`", subject), restrict
}

func paysFromAnother(call *flow.Event) bool {
	payer := call.Argument(protocol.Payer)
	return payer != nil && !payer.IsThis()
}

func (s *slicer) explainCallback(e *segment.Explanation, effect *flow.Event, checksCaller bool) {
	name, code := s.Trace.Entry.Decl.Name, segment.Quote(segment.InOwnCodeOr(segment.OutsideLibraries(effect.Where)))
	e.Path(effect.Where, "acts on the callback's arguments")
	if s.SinkFacts().Has(callbackPulls) {
		e.YieldsTo = "arbitrary-call"
	}
	if checksCaller && s.Contract.IgnoresSource(s.Trace) {
		e.Conclude("Require that the message comes from the trusted contract of its source chain.",
			"`%s` checks the bridge but not who sent the message, so anyone on another chain can have it run `%s`.", name, code)
		return
	}
	if checksCaller {
		e.Conclude("Require that this contract began the loan, by the initiator argument or by a flag that it sets while it borrows.",
			"`%s` checks the lender but not who began the loan, so anyone can have it run `%s` with data of their choice.", name, code)
		return
	}
	e.Conclude("Require that the caller is the pool, lender, token or bridge that the callback is meant for.",
		"The callback `%s` does not confine its caller to a trusted contract, so anyone can have it run `%s`.", name, code)
}

func explainOrigin(e *segment.Explanation, p *segment.Pass, check *flow.Event) {
	e.Steps[0].Text = "a contract that the trusted account calls can call " + p.Trace.Entry.Decl.Name
	e.Offer(func() []finding.Fix { return useSender(p, check) })
	e.Path(check.Where, "accepts tx.origin")
	e.Subjects = []string{originSubject}
	e.Conclude("Compare msg.sender in place of tx.origin.",
		"`%s` trusts `tx.origin`, so any contract that the trusted account calls can pass it.",
		segment.Quote(segment.InOwnCodeOr(check.Where)))
}
