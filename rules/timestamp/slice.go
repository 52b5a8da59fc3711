package timestamp

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about a comparison of the time that decides a branch.
var (
	exactMoment = segment.NewFact("exact-moment", "The time must equal some moment, other than when the contract was last used.")
	shortWindow = segment.NewFact("short-window", "The time is held against a span of at most a quarter of an hour.")
	picksPayee  = segment.NewFact("picks-between-payees", "The time alone decides which of two accounts is paid.")
	setsPayment = segment.NewFact("switches-a-payment",
		"The comparison turns a payment to a user on or off, or picks an amount that is paid.")
	withinReach   = segment.NewFact("seconds-move-funds", "A shift of seconds changes who is paid, or changes a payment by a step.")
	isDrawnFrom   = segment.NewFact("is-drawn-from", "The time is hashed, or brought into a range by a modulo.")
	decidesOnTime = segment.FactsOf(exactMoment, shortWindow, picksPayee)
)

// longestWindow, in seconds, is a generous bound on how far a sequencer or miner can move the time.
const longestWindow = 15 * 60

const decidesFunds = flow.DecidesPayment | flow.DecidesPayee

// slice makes a sequence of each reading of the time that does more than pass or fail a check.
func (s *slicer) slice() {
	const decides = flow.Decides | flow.DecidesReturn | flow.DecidesWrite | flow.DecidesPayment
	const beyondChecks = flow.Stored | flow.Paid | flow.Returned | decides
	if !s.Trace.Makes(flow.Timestamp) {
		return
	}
	for _, now := range s.Trace.Values {
		if now.Op != flow.Timestamp || segment.InDependency(now.Where) {
			continue
		}
		s.Trace.FindUses()
		if now.Uses&beyondChecks != 0 {
			s.sliceReading(now)
		}
	}
}

func (s *slicer) sliceReading(now *flow.Value) {
	s.BeginAnyCaller()
	var facts segment.Facts
	facts.AddIf(now.Uses&(flow.Hashed|flow.Reduced) != 0, isDrawnFrom)
	if now.Uses&flow.Stored != 0 {
		facts = facts.With(s.LaterUses(now))
	}
	if now.Uses&decidesFunds != 0 {
		facts = facts.With(s.branchFacts(now))
	}
	s.PushSink(segment.OpWords[flow.Timestamp], facts, now.Where)
	s.PushUses(now, segment.AnyUse)
	s.Finish(now.Where, func(e *segment.Explanation) { explain(e, now) })
}

// branchFacts describes the comparisons of the time by which funds move one way or another.
func (s *slicer) branchFacts(now *flow.Value) (facts segment.Facts) {
	for _, branch := range s.EventsAfter(now) {
		if branch.Kind != flow.Branch || branch.Reverts || branch.Value.Uses&decidesFunds == 0 {
			continue
		}
		comparison := comparisonOf(now, branch.Value, deepestCondition)
		if comparison == nil {
			continue
		}
		then, otherwise := s.firstPayee(branch.Then), s.firstPayee(branch.Else)
		alone := comparison == analysis.Unnegated(branch.Value)
		var found segment.Facts
		found.AddIf(comparison.Op == flow.Equal && !s.testsSameBlock(comparison), exactMoment)
		found.AddIf(holdsShortSpan(comparison), shortWindow)
		found.AddIf(alone && then != nil && otherwise != nil && then.Key != otherwise.Key, picksPayee)
		found.AddIf(s.isUser(then) || s.isUser(otherwise) || s.picksAmount(branch), setsPayment)
		found.AddIf(found.Has(setsPayment) && found.HasAny(decidesOnTime), withinReach)
		facts = facts.With(found)
	}
	return facts
}

// firstPayee gives the account that an arm pays first, or nil.
func (s *slicer) firstPayee(arm *flow.Region) *flow.Value {
	transfers := s.Contract.Transfers(s.Trace)
	s.Contract.Spend(len(transfers))
	for _, transfer := range transfers {
		inArm := transfer.Event.Index >= arm.Start && transfer.Event.Index < arm.End
		if inArm && transfer.To != nil && transfer.Event.Pays() && !transfer.ToContract() {
			return transfer.To
		}
	}
	return nil
}

func (s *slicer) isUser(payee *flow.Value) bool {
	return payee != nil && s.Control(payee).Has(segment.UserChosen)
}

// picksAmount reports whether the branch chooses between two numbers, one of which is then paid.
func (s *slicer) picksAmount(branch *flow.Event) bool {
	if s.Trace.FindUses(); branch.Value.Uses&flow.DecidesPayment == 0 {
		return false
	}
	if s.pickAmounts == nil {
		s.pickAmounts = map[*flow.Value]bool{}
		for _, v := range s.ValuesOf(flow.Choice) {
			if v.Uses&flow.Paid != 0 && v.Args[0].Origin&flow.FromTime != 0 {
				s.pickAmounts[v.Args[0]] = true
			}
		}
	}
	return s.pickAmounts[branch.Value]
}

// testsSameBlock matches `lastUpdate == block.timestamp`, which only saves work.
func (s *slicer) testsSameBlock(comparison *flow.Value) bool {
	return slices.ContainsFunc(comparison.Args, func(side *flow.Value) bool {
		side = side.Bare()
		if side.Op != flow.Load {
			return side.Constant() || side.Origin&flow.FromTime == 0 && side.Origin&flow.FromResult != 0
		}
		for write := range s.Contract.Writes(side.Slot) {
			if write.Event.Value.Origin&flow.FromTime != 0 && write.Event.Value.Bare().Op != flow.Add {
				return true
			}
		}
		return false
	})
}
