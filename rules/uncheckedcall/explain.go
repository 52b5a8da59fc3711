package uncheckedcall

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func (s *slicer) explain(e *segment.Explanation, word segment.Word, call *flow.Event, site flow.Where) {
	e.Offer(func() []finding.Fix { return s.fixes(word, call) })
	e.Path(call.Where, "can fail without reverting")
	at := segment.Quote(segment.InOwnCodeOr(site))
	outcome := "the function goes on as if it had worked"
	amount := s.Ingredients(s.transferBy(call).Amount)
	for write := range s.Beside(call) {
		if s.KeepsBooks(write) && write.Target.Slot.String() != "" && s.books(write, amount) {
			e.Step(write.Where, "changes "+segment.Written(write)+" either way")
			outcome = "`" + segment.Written(write) + "` changes even if it fails"
			break
		}
	}
	switch word {
	case wordCodeless:
		e.Conclude("Require the token to have code, or use OpenZeppelin's SafeERC20.",
			"`%s` succeeds with nothing moved if the token that a user names has no code yet.", at)
	case wordToken:
		// The dropped results of one function's tokens are mended together.
		e.Flaw = segment.PlaceOf(flow.Where{Frame: call.Frame, Span: call.Frame.Function.Decl.NameSpan})
		e.Conclude("Use a wrapper such as SafeERC20, or require the result.",
			"`%s` ignores a token that returns false, so %s.", at, outcome)
	default:
		e.Conclude("Require the result, or record the failure so that the call can be made again.",
			"The result of `%s` is dropped, so %s.", at, outcome)
	}
}
