package delegatecall

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func (s *slicer) explain(e *segment.Explanation, call *flow.Event, site flow.Where, setter *flow.Event) {
	e.Path(call.Where, "runs other code on this contract's storage and funds")
	at := segment.Quote(segment.InOwnCodeOr(site))
	has := func(word segment.Word) bool {
		return s.Tokens[len(s.Tokens)-1].Word == word || s.Tokens[len(s.Tokens)-2].Word == word
	}
	switch facts := s.SinkFacts(); {
	case setter != nil && !facts.Has(segment.ByCaller):
		where := segment.InEntry(setter.Where)
		e.Step(where, "anyone can set "+segment.Written(setter))
		e.Conclude("Restrict the setter to an admin, or make the target immutable.",
			"`%s` runs the code at `%s`, which anyone can set through `%s`.", at, segment.Written(setter), where.Frame.Function.Decl.Name)
	case facts.Has(segment.IsThis) && has(wordSpendsPaid):
		e.Conclude("Make the batch non-payable, or account for msg.value once.",
			"`%s` lets one payment be counted by every call of the batch, since each sees the same msg.value.", at)
	case facts.Has(segment.IsThis) && has(wordForwarder):
		e.Conclude("Append the forwarded sender to each call's data.",
			"`%s` lets a caller forge the sender that the trusted forwarder appends.", at)
	case facts.Has(segment.UserChosen):
		e.Conclude("Delegate only to fixed or admin-listed code, or restrict who can call this.",
			"`%s` runs code that the caller chooses, with this contract's storage and funds.", at)
	default:
		e.Conclude("Fix the function that is called, or restrict who can call this.",
			"`%s` runs any function of the target that the caller picks, on this contract's storage.", at)
	}
}
