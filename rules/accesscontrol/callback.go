package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// sliceCallback shows what a callback does for whoever gets to call it, or to have it called.
func (s *slicer) sliceCallback(kind analysis.Callback) {
	c := s.Contract
	checksCaller := c.AnyoneCanTrigger(s.Trace, nil) && c.CallerAuthority(s.Trace, nil).Privileged()
	if s.proves || checksCaller && kind == analysis.TokenCallback { // a real token tells the truth about what it sent
		return
	}
	if checksCaller && s.chargesInitiator() {
		return
	}
	var first *flow.Event
	var facts segment.Facts
	for _, event := range s.Trace.Events {
		if !hasEffect(event) || c.AuthorityAt(s.Trace, event.Given).Privileged() {
			continue
		}
		effect := s.callbackEffect(event)
		if first == nil && !effect.Empty() && !effect.Has(callbackPulls) { // arbitrary-call reports a mere pull
			first = event
		}
		facts = facts.With(effect)
		facts.AddIf(!facts.Has(harmIsShown) && s.callbackShowsHarm(event, effect), harmIsShown)
	}
	if first == nil {
		return
	}
	facts.AddIf(c.IgnoresSource(s.Trace) && s.obeysMessage(), harmIsShown)
	facts.Add(callbackFacts[kind])
	facts.AddIf(checksCaller, checksLender)
	facts.AddIf(s.servesOnlyAdmins(), servesOnlyAdmins)
	facts.AddIf(c.ExpectsCall(s.Trace, first.Given), expectsCall)
	whole := s.facts()
	for _, fact := range [...]segment.Fact{screensCaller, runsUnknownCode, checksBalance, trustsArgument} {
		facts.AddIf(whole.Has(fact) && !checksCaller, fact)
	}
	testsCallerInEarnest := whole.Has(testsCaller) && !s.formalityFacts(sink{word: wordCallback, event: first}).Has(testsCaller)
	ignoresCaller := !testsCallerInEarnest && !whole.Has(screensCaller) && !whole.Has(runsUnknownCode) && !facts.Has(expectsCall)
	ignoresCaller = ignoresCaller || checksCaller && kind == analysis.MessageCallback
	facts.AddIf(ignoresCaller && !s.Trace.MissingGuardBefore(first.Index), asksNothing)
	context := s.contractFacts()
	if checksCaller && kind == analysis.MessageCallback { // many receivers are meant for all, whatever else their contract does
		context = context.Among(mayNotRunAsItIs)
	}
	s.emit(wordCallback, facts.With(context), first, func(e *segment.Explanation) { s.explainCallback(e, first, checksCaller) })
}

// obeysMessage reports whether a bridge's message does what would be a shown harm if it were a call: it mints, pays or appoints.
func (s *slicer) obeysMessage() bool {
	return slices.ContainsFunc(slices.Concat(s.roleGrants(), s.sinks()), func(found sink) bool {
		return showsHarm(found.word, s.sinkFacts(found))
	})
}

// chargesInitiator reports whether a loan's callback takes its funds from whoever began the loan, and so acts for them.
func (s *slicer) chargesInitiator() bool {
	initiator := analysis.InitiatorOf(s.Trace)
	return initiator != nil && slices.ContainsFunc(s.Contract.Transfers(s.Trace), func(transfer analysis.Transfer) bool {
		return transfer.Pulls() && transfer.From.Key == initiator.Key
	})
}

func (s *slicer) callbackEffect(event *flow.Event) (facts segment.Facts) {
	if event.Kind == flow.Write {
		isShared := !event.Target.KeyedBy(flow.FromSender) && event.Value.Origin&flow.FromSender == 0
		facts.AddIf(isShared && event.Value.Influence&flow.FromParam != 0, callbackStores)
		return facts
	}
	isFreeCall := event.Method == "" && slices.ContainsFunc(event.Args, isDictated) // which arbitrary-call reports
	if event.Kind != flow.Call || event.Target.IsCaller() && event.Value == nil || isFreeCall {
		return facts
	}
	isTrusted := event.Target.Origin&flow.FromCaller == 0
	switch payer := event.Argument(protocol.Payer); {
	case payer != nil && !payer.IsThis():
		facts.AddIf(isDictated(payer), callbackPulls)
	case event.Pays(), event.Known.Effect == protocol.Approves:
		facts.Add(callbackPays)
		facts.AddIf(!isTrusted && event.Value == nil, assetIsChosen)
	case isTrusted:
		namesAccount := func(arg *flow.Value) bool { return arg.Type.IsAddress() && isDictated(arg) }
		facts.AddIf(slices.ContainsFunc(event.Arguments, namesAccount), callbackActsFor)
	}
	return facts
}
