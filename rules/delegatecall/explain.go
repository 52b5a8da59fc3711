package delegatecall

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func (s *slicer) explain(e *segment.Explanation, call *flow.Event, set *setter) {
	e.Path(call.Where, "runs other code on this contract's storage and funds")
	at := segment.Quote(segment.InOwnCodeOr(segment.OutsideLibraries(call.Where)))
	facts, spender, forwarder := s.SinkFacts(), s.placeOf(wordSpendsPaid), s.placeOf(wordForwarder)
	addStep := func(place segment.Place, text string) {
		if !place.Source.Dependency {
			e.Steps = append(e.Steps, segment.Step{Place: place, Text: text})
		}
	}
	// An initialiser that runs the target it stores, and the proxy that runs it later, are one flaw.
	var firstWrite *flow.Event
	if set != nil && set.open() && set.facts.Has(segment.RunsOnce) {
		firstWrite = set.write
	} else if facts.Has(storesTarget) && facts.Has(segment.RunsOnce) {
		firstWrite = s.storeOf(call.Target)
	}
	if firstWrite != nil && segment.InOwnCode(firstWrite.Where).Frame != nil {
		e.Flaw = segment.PlaceOf(segment.InOwnCode(firstWrite.Where))
	}
	switch {
	case set != nil && set.open():
		who := "anyone"
		if set.facts.Has(segment.RunsOnce) {
			who = "the first caller"
		} else if set.facts.Has(segment.GuardSourceMissing) {
			who = "whoever passes a check whose source is missing"
		}
		target := "a stored address"
		if set.variable != "" {
			target = "`" + set.variable + "`"
		}
		addStep(set.place, who+" can set "+cmp.Or(set.variable, "the target"))
		e.Conclude("Restrict the setter to an admin, or make the target immutable.",
			"`%s` runs the code at %s, which %s can set through `%s`.", at, target, who, set.entry)
	case spender.Source != nil:
		addStep(spender, "counts msg.value, once for each call")
		e.Conclude("Make the batch non-payable, or account for msg.value once.",
			"`%s` lets one payment be counted by every call of the batch, since each sees the same msg.value.", at)
	case forwarder.Source != nil:
		e.Conclude("Append the forwarded sender to each call's data.",
			"`%s` lets a caller forge the sender that the trusted forwarder appends.", at)
	case facts.Has(storesTarget) && facts.Has(segment.UserChosen):
		e.Conclude("Let only an admin upgrade: check the caller before the new code is stored.",
			"`%s` upgrades to code that the caller chooses, and runs it with this contract's storage and funds.", at)
	case facts.Has(segment.UserChosen):
		e.Conclude("Delegate only to fixed or admin-listed code, or restrict who can call this.",
			"`%s` runs code that the caller chooses, with this contract's storage and funds.", at)
	case facts.Has(fixedSelector):
		e.Conclude("Make sure that the function which is called is safe for any caller and any arguments.",
			"`%s` runs another contract's code on this contract's storage.", at)
	default:
		e.Conclude("Fix the function that is called, or restrict who can call this.",
			"`%s` runs any function of the target that the caller picks, on this contract's storage.", at)
	}
}

// placeOf gives the place of the sequence's token with that word. Its Source is nil if there is none.
func (s *slicer) placeOf(word segment.Word) segment.Place {
	at := slices.IndexFunc(s.Tokens, func(token segment.Token) bool { return token.Word == word })
	if at < 0 {
		return segment.Place{}
	}
	return s.Tokens[at].Place
}
