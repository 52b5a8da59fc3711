package doublecredit

import (
	"cmp"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func quote(where flow.Where) string { return segment.Quote(segment.InOwnCodeOr(where)) }

func explainStaleWrite(e *segment.Explanation, earlier, write *flow.Event, old *flow.Value) {
	e.Path(old.Where, "reads the recipient's balance")
	e.Step(earlier.Where, "changes the sender's balance, which may be the same one")
	e.Path(write.Where, "stores a sum worked out from the earlier read")
	e.Conclude("Update each balance in place, or refuse a transfer in which both parties are the same.",
		"`%s` builds on a read from before `%s`. "+
			"When both name the same account the first write is lost, so sending to oneself creates value.",
		quote(write.Where), quote(earlier.Where))
}

func explainSecondCredit(e *segment.Explanation, first, second *flow.Event, site flow.Where) {
	e.Path(first.Where, "credits the account")
	e.Path(second.Where, "credits the account again")
	e.Conclude("Join the branches with `else`, so that only one of them runs.",
		"`%s` can run after another branch has already added to `%s`, so one debit is credited twice.",
		quote(site), segment.Written(second))
}

func (s slicer) explainValueInLoop(e *segment.Explanation, site flow.Where) {
	e.Subjects = []string{valueSubject}
	e.Path(site, "uses all of msg.value in each turn of a loop")
	e.Conclude("Add up what the turns cost, and compare the total with msg.value once.",
		"`%s` runs in a loop, and msg.value is the same in every turn, so one payment counts many times.", quote(site))
}

func (s slicer) explainPayout(e *segment.Explanation, c *claim, site flow.Where) {
	record := quote(c.record.Where)
	if c.record.Op == flow.Load {
		record = cmp.Or(c.record.Slot.String(), record)
	}
	e.Path(c.record.Where, "reads the claim")
	e.Path(site, "pays it out")
	const spend = "Lower the balance, or set the flag or time that is tested, in the same call that pays."
	switch {
	case c.lateMark != nil:
		e.Step(c.lateMark.Where, "marks the ids, after all of them have been counted")
		e.Conclude("Mark each id in the loop that counts it, or demand ids in rising order.",
			"`%s` pays for a list of ids that `%s` marks only after all are counted, so an id that is listed twice is paid twice.",
			quote(site), quote(c.lateMark.Where))
	case c.miss != nil:
		e.Step(c.missed.Where, "does not stop a second call")
		e.Conclude(spend, c.miss.message, quote(site), segment.Written(c.missed))
	default:
		e.Conclude(spend, "`%s` pays on the strength of `%s`, which this call does not spend, so it can be repeated.", quote(site), record)
	}
}
