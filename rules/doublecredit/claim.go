package doublecredit

import (
	"cmp"
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/market"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about what entitles a user to a payout.
var (
	amountFromRecord  = segment.NewFact("amount-from-record", "The amount comes from, or is limited by, a record of the payee.")
	amountFromHolding = segment.NewFact("amount-from-holding", "The amount comes from the payee's balance of another token.")
	amountFromAnswer  = segment.NewFact("amount-from-answer",
		"The amount comes from the answer of another contract, or from code that was not followed.")
	amountFromFunds   = segment.NewFact("amount-from-funds", "The amount comes from the contract's own balance.")
	amountFromInput   = segment.NewFact("amount-from-input", "The amount comes from a parameter.")
	amountNetOfRecord = segment.NewFact("amount-net-of-record",
		"A record of a user, such as a reward debt or a start time, is subtracted in the amount.")
	amountJustCameIn = segment.NewFact("amount-just-came-in",
		"The amount is made from what a call has just delivered, or is all that the contract holds, so a second call finds nothing to pay.")
	recordIsRate = segment.NewFact("record-is-a-rate",
		"The record is one that no user can set, such as a commission, and it multiplies an amount that comes from elsewhere.")
	amountFromTime = segment.NewFact("amount-from-time", "The amount depends on the time.")
	testsOpenMark  = segment.NewFact("tests-unset-mark",
		"A record of the payee must be unset or old, and no admin sets it: it is not a deny list.")
	needsStake      = segment.NewFact("needs-a-stake", "A record of the payee must be above zero, and the amount does not depend on it.")
	talliesUntested = segment.NewFact("writes-untested-record",
		"A record of a user is written that neither the amount nor a condition reads.")
	lowersSharedTotal = segment.NewFact("lowers-shared-total", "A total of all users that the payout depends on goes down.")
	resetsSharedState = segment.NewFact("resets-shared-state",
		"Another variable of the whole contract that the payout depends on is written.")
	listRechecked = segment.NewFact("list-rechecked", "The list must be in order, or the loop that marks each id also tests the mark.")
)

const (
	fromClock   = flow.FromTime | flow.FromBlockNumber
	fromRecords = flow.FromState | flow.FromResult | flow.FromBalance
)

// claim is what a payout depends on, and what its entry point does to that.
type claim struct {
	payout
	term *flow.Value // the part of the amount in question
	// record is the read that best shows the user's entitlement, or nil if the payout depends on no record of a user.
	record *flow.Value
	// sizing holds the reads of storage that the amount comes from or is limited by.
	sizing []*flow.Value
	// answers holds what other contracts say that the amount comes from.
	answers []*flow.Value
	// justCameIn is set if the amount is made from what a call has delivered, or is all that the contract holds.
	justCameIn bool
	// tested holds the reads of storage behind the trace's checks, and behind the branches that lead to the payout.
	tested []*flow.Value
	// spent is set if a record of the user that the payout depends on is changed with it, or if nothing is paid from before.
	spent bool
	// lateMark spends the ids of a list, in a later loop than the one that adds them up.
	lateMark *flow.Event
	// missed is a write that was meant to spend the claim, and miss is why it does not.
	missed *flow.Event
	miss   *miss
	facts  segment.Facts
}

func (s slicer) claimBehind(paid payout, term *flow.Value) *claim {
	c := &claim{payout: paid, term: term}
	s.readAmount(c)
	s.readConditions(c)
	if c.record == nil {
		s.readOutsideRecord(c)
	}
	if c.record != nil {
		c.spent, c.tested = c.spent || c.topsUpPayee(), s.testedReads(paid)
		if term != paid.amount {
			c.tested = s.withoutOtherTerms(c.tested, paid)
		}
		s.readWrites(c)
		s.readLateCall(c)
	}
	return c
}

func isPersonal(place *flow.Value) bool { return place.KeyedBy(flow.FromCaller) }

func (c *claim) isPayee(key *flow.Value) bool { return key.Key == c.to.Key || key.IsCaller() }

// belongsToPayee matches a record that is kept under the payee's address or names them, or whose id is checked against the caller.
func (c *claim) belongsToPayee(load *flow.Value) bool {
	if slices.ContainsFunc(load.Args, c.isPayee) {
		return true
	}
	sameKeys := func(other *flow.Value) bool {
		if len(load.Args) == 0 {
			return false
		}
		if isTokenOwner(other) {
			return slices.ContainsFunc(other.Event.Arguments, func(id *flow.Value) bool { return id.Key == load.Args[0].Key })
		}
		return other.Op == flow.Load && len(other.Args) > 0 && other.Args[0].Key == load.Args[0].Key
	}
	if sameKeys(c.to.Bare()) {
		return true
	}
	for assumption := range c.event.Given.Recent {
		cond := assumption.Cond
		asksWhoCalls := assumption.Holds && !assumption.Joined && cond.Op != flow.Less && cond.Influence&flow.FromSender != 0
		if asksWhoCalls && cond.Params&load.Params != 0 && !load.KeyedByAccount() {
			return true
		}
		namesCaller := cond.Op == flow.Equal && assumption.Holds && slices.ContainsFunc(cond.Args, (*flow.Value).IsCaller)
		if namesCaller && (sameKeys(cond.Args[0].Bare()) || sameKeys(cond.Args[1].Bare())) {
			return true
		}
	}
	return false
}

func isTokenOwner(v *flow.Value) bool {
	return v.Op == flow.Result && v.Event.Known.Answer == protocol.TokenOwner
}

func (c *claim) noteSizing(load *flow.Value) {
	c.sizing = append(c.sizing, load)
	if !isPersonal(load) || load.Type.Kind != resolve.Integer || load.Slot.Name == "length" {
		return
	}
	if !c.facts.Has(amountFromRecord) && (listIndex(load) != nil || c.belongsToPayee(load)) {
		c.facts.Add(amountFromRecord)
		c.record = load
	}
}

func (s slicer) readAmount(c *claim) {
	c.facts.AddIf(c.term.Origin&flow.FromInput != 0, amountFromInput)
	c.facts.AddIf(c.term.Influence&fromClock != 0, amountFromTime)
	c.facts.AddIf(c.term.Origin&flow.FromUnknown != 0, amountFromAnswer)
	passesOn := false // the amount is the growth of a balance, and so has just come in
	isCapped := false // the contract's balance is only the most that is paid
	s.Contract.NewWalk().From(c.term, func(v *flow.Value) bool {
		holder := analysis.BalanceHolder(v)
		switch {
		case v.Op == flow.Pow: // a number of decimals is no claim
			return false
		case market.IsLesserOrGreater(v) && slices.ContainsFunc(v.Content(), analysis.IsOwnBalance):
			isCapped = true
		case v.Op == flow.Load:
			c.noteSizing(v)
		case v.Op == flow.Sub && v.Args[0].Key == v.Args[1].Key && v.Args[0].Bare().IsBalance():
			passesOn = true
		case v.Op == flow.Sub && c.isPayeesHolding(v.Args[1]):
			c.spent = true // it tops the payee's balance up
		case v.Op == flow.Sub && v.Args[1].Bare().Op == flow.Load && isPersonal(v.Args[1].Bare()):
			c.facts.Add(amountNetOfRecord)
		case holder != nil && holder.IsThis():
			c.facts.Add(amountFromFunds)
			c.justCameIn = c.justCameIn || !isCapped && s.followsOrder(v)
		case c.isPayeesHolding(v) && c.record == nil:
			c.facts.Add(amountFromHolding)
			c.record = v
		case v.Op == flow.Result && holder == nil:
			c.facts.Add(amountFromAnswer)
			c.justCameIn = c.justCameIn || analysis.IsProceeds(v)
			c.answers = append(c.answers, v)
		}
		return v.Influence&fromRecords != 0 && (v.Op != flow.Result || v.Event.DeclaredView)
	})
	c.justCameIn = c.justCameIn || analysis.IsOwnBalance(c.term.Bare())
	c.spent = c.spent || passesOn && c.term.Bare().Op != flow.Choice || isSurplus(c.term)
}

// isSurplus matches what the contract holds beyond some amount. Paying it out leaves none.
func isSurplus(amount *flow.Value) bool {
	amount = amount.Bare()
	return amount.Op == flow.Sub && (analysis.IsOwnBalance(amount.Args[0]) || isSurplus(amount.Args[0]))
}

// topsUpPayee matches a payout that happens only while the payee's own balance is low.
func (c *claim) topsUpPayee() bool {
	for assumption := range c.event.Given.Recent {
		cond := assumption.Cond
		isLow := cond.Op == flow.Less || cond.Op == flow.Equal && cond.Args[1].Is(0)
		if isLow && assumption.Holds && c.isPayeesHolding(cond.Args[0].Bare()) {
			return true
		}
	}
	return false
}

// followsOrder reports whether a value is read after another contract has been told to act.
func (s slicer) followsOrder(v *flow.Value) bool {
	s.Contract.Spend(len(s.Trace.Events))
	return slices.ContainsFunc(s.Trace.Events, func(event *flow.Event) bool {
		return !v.ReadBefore(event) && event.Kind == flow.Call && !analysis.OnlyReads(event) && !event.Pays()
	})
}

// isRate matches a record that only the privileged can set, and that multiplies an argument, an answer or a balance.
func (s slicer) isRate(c *claim) bool {
	const elsewhere = flow.FromInput | flow.FromResult | flow.FromBalance
	scales := func(v *flow.Value) bool {
		return v.Op == flow.Mul && (v.Args[0].Key == c.record.Key && v.Args[1].Origin&elsewhere != 0 ||
			v.Args[1].Key == c.record.Key && v.Args[0].Origin&elsewhere != 0)
	}
	return c.record.Op == flow.Load && s.dependsOn(c.term, scales) && !s.Contract.Open(c.record.Slot)
}

func (c *claim) isPayeesHolding(v *flow.Value) bool {
	holder := analysis.BalanceHolder(v)
	return holder != nil && holder.Key == c.to.Key
}

// readOutsideRecord looks for an entitlement that another contract keeps: what it says is owed, or a token that the payee must hold.
func (s slicer) readOutsideRecord(c *claim) {
	if answer := c.term.Bare(); answer.Op == flow.Result && analysis.IsView(answer.Event) {
		if slices.ContainsFunc(answer.Event.Arguments, func(arg *flow.Value) bool { return arg.Key == c.to.Key }) {
			c.record = answer
			return
		}
	}
	s.Contract.Spend(int(c.event.Index) / 4)
	s.Trace.FindUses()
	for _, call := range s.Trace.Events[:c.event.Index] {
		v := call.Result
		if call.Kind != flow.Call || v == nil || v.Op != flow.Result || v.Uses&flow.Checked == 0 {
			continue
		}
		if !isTokenOwner(v) && (!c.isPayeesHolding(v) || s.isReadAgain(v, c.event)) {
			continue
		}
		isNamed := c.term.Origin&flow.FromInput != 0 && !s.dependsOn(c.term, func(v *flow.Value) bool { return v.Op == flow.Length })
		if !isTokenOwner(v) || !isNamed && s.mayBeEqual(v, c.to) {
			c.facts.AddIf(isNamed, amountFromHolding)
			c.facts.AddIf(!isNamed, needsStake)
			c.record = v
			return
		}
	}
}

// isReadAgain reports whether a balance from before a payout is asked for afterwards too, which only measures what has arrived.
func (s slicer) isReadAgain(balance *flow.Value, payout *flow.Event) bool {
	later := s.Trace.Events[payout.Index:]
	s.Contract.Spend(len(later) / 4)
	return slices.ContainsFunc(later, func(call *flow.Event) bool { return call.Result != nil && call.Result.Key == balance.Key })
}

// readConditions looks for the record behind an amount that the caller names, or behind one that is the same for everybody.
func (s slicer) readConditions(c *claim) {
	if c.term.Origin&flow.FromInput != 0 {
		walk := s.Contract.NewWalk()
		for assumption := range c.event.Given.Recent {
			cond := assumption.Cond
			if cond.Op == flow.Less && cond.Origin&flow.FromInput != 0 && cond.Params&c.term.Params != 0 && !slices.ContainsFunc(cond.Args, isSurplus) {
				walk.Loads(cond, c.noteSizing)
			}
		}
		return
	}
	for assumption := range c.event.Given.Recent {
		mark := unsetMark(assumption)
		if mark != nil && isPersonal(mark) && c.belongsToPayee(mark) && !s.isDenyList(mark.Slot) {
			c.facts.Add(testsOpenMark)
			c.record = cmp.Or(c.record, mark)
		}
		if stake := requiredStake(assumption); c.record == nil && stake != nil && c.belongsToPayee(stake) && s.Contract.Open(stake.Slot) {
			c.facts.Add(needsStake)
			c.record = stake
		}
	}
	if c.record == nil && c.to.IsCaller() && c.term.Origin&flow.FromResult == 0 {
		c.record = requiredOwnership(c.event.Given)
		c.facts.AddIf(c.record != nil, needsStake)
	}
}

// unsetMark gives the record that an assumption demands to be false, zero or old, or nil.
func unsetMark(assumption *flow.Assumption) *flow.Value {
	if cond := assumption.Cond; cond.Op == flow.Less && cond.Origin&fromClock != 0 {
		return storedTime(cond, 3)
	}
	return analysis.UnsetMark(assumption)
}

// requiredStake gives the record of a user that an assumption demands to be above zero, or nil.
func requiredStake(assumption *flow.Assumption) *flow.Value {
	if cond := assumption.Cond; cond.Op == flow.Less && assumption.Holds && cond.Args[0].Is(0) {
		if stake := cond.Args[1].Bare(); stake.Op == flow.Load && isPersonal(stake) {
			return stake
		}
	}
	return nil
}

// requiredOwnership gives the record of an id that must name the caller, as in `require(owners[id] == msg.sender)`, or nil.
func requiredOwnership(given *flow.Assumption) *flow.Value {
	for side, other := range given.Equalities {
		if owner := side.Bare(); other.IsCaller() && owner.Op == flow.Load && owner.KeyedBy(flow.FromInput) && !owner.KeyedByAccount() {
			return owner
		}
	}
	return nil
}

// storedTime gives the record of a user that a test of the time is made of, or nil.
func storedTime(v *flow.Value, depth int) *flow.Value {
	v = v.Bare()
	if v.Op == flow.Load && isPersonal(v) {
		return v
	}
	for _, part := range v.Content() {
		if depth == 0 {
			break
		}
		if found := storedTime(part, depth-1); found != nil {
			return found
		}
	}
	return nil
}

func (s slicer) isDenyList(slot *flow.Slot) bool {
	return s.Contract.IsWritten(slot) && !s.Contract.Open(slot)
}
