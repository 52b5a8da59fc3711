package segment

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// Facts about a delegatecall.
var (
	alwaysReverts   = fact("always-reverts")
	onlyDelegated   = fact("only-when-delegated")
	fixedSelector   = fact("fixed-selector")
	wholeCalldata   = fact("forwards-calldata")
	chosenData      = fact("caller-chosen-data")
	appendsSender   = fact("appends-sender")
	refusesEther    = fact("refuses-ether")
	refusesSomeone  = fact("refuses-a-caller")
	runAtDeployment = fact("run-at-deployment")
	payableLoop     = fact("payable-loop")
)

func (s *slicer) delegatecall() {
	for _, call := range s.trace.Events {
		if call.Kind != flow.Call || call.How != flow.Delegate || inOwnCode(call.Where).Frame == nil {
			continue
		}
		target := s.target(call)
		facts := s.begin(call).With(target)
		facts.addIf(call.Doomed, alwaysReverts)
		facts.addIf(facts.Has(openToUsers) && s.contract.RunsOnce(s.trace), runsOnce)
		facts.addIf(s.tokens[0].Facts.Has(entryInternal), entryInternal)
		facts.addIf(s.tokens[0].Facts.Has(entryLibrary), entryLibrary)
		refused := refusals(call.Given)
		facts.addIf(refused.Has(onlyDelegated), onlyDelegated)
		var setter *flow.Event
		if !target.Has(byCaller) {
			setter = s.pushSetters(call.Target)
		}
		if target.userChosen() { // then the data makes no difference
			s.pushSink(callWords[flow.Delegate], facts, call.Where)
		} else {
			s.pushTrustedCall(call, facts.With(dataFacts(call)), refused)
		}
		site := outsideLibraries(call.Where)
		s.finish(site, func(told *story) { s.tellDelegatecall(told, call, site, setter) })
	}
}

// pushTrustedCall shows what a caller can still do with code that they did not choose.
func (s *slicer) pushTrustedCall(call *flow.Event, facts, refused Facts) {
	paidRepeatedly := call.Region.Loop != nil && s.trace.Entry.Payable() && !refused.Has(refusesEther)
	facts.addIf(paidRepeatedly, payableLoop)
	s.pushSink(callWords[flow.Delegate], facts, call.Where)
	switch {
	case facts.Has(isThis):
		s.pushSelfCallHazards(paidRepeatedly, refused)
	case s.changesOwner(call.Target):
		s.push(wordOpenTarget, Facts{}, call.Where)
	}
}

func dataFacts(call *flow.Event) (facts Facts) {
	var origin flow.Origin
	for _, arg := range call.Args {
		origin |= arg.Origin
	}
	switch {
	case call.Method != "", origin&flow.FromInput == 0:
		facts.Add(fixedSelector)
	case origin&flow.FromParam == 0:
		facts.Add(wholeCalldata)
	default:
		facts.Add(chosenData)
		facts.addIf(origin&(flow.FromSender|flow.FromCalldata) != 0, appendsSender)
	}
	return facts
}

// refusals says which calls are turned away: those with ether, those from some account, or those that are not delegated.
func refusals(given *flow.Assumption) (facts Facts) {
	const stored = flow.FromImmutable | flow.FromState
	for assumption := range given.Recent {
		switch cond := assumption.Cond; {
		case cond.Op != flow.Equal:
		case assumption.Holds:
			facts.addIf(cond.Args[0].Op == flow.MsgValue && cond.Args[1].Is(0), refusesEther)
		case cond.Origin&stored != 0:
			facts.addIf(cond.Origin&flow.FromThis != 0 && cond.Origin&flow.FromCaller == 0, onlyDelegated)
			facts.addIf(cond.Origin&flow.FromSender != 0, refusesSomeone)
		}
	}
	return facts
}

// changesOwner reports whether target is a contract of known source that lets anyone store an address of their choice.
func (s *slicer) changesOwner(target *flow.Value) (open bool) {
	target = target.Bare()
	callee := target.Type.Contract
	switch {
	case callee != nil:
	case target.Op == flow.Immutable:
		callee = s.contract.Resolved.DeployedInto(target.Name)
	case target.Op == flow.Load:
		callee = s.contract.Resolved.DeployedInto(target.Slot.Name)
	}
	if callee == nil || callee == s.contract.Resolved {
		return false
	}
	// A callee over a limit is reported when its own file is scanned.
	_ = flow.Analyse(callee, s.contract.Version, s.contract.Budget, func(contract *flow.Contract) {
		for _, trace := range contract.Changers() {
			for _, event := range trace.Events {
				open = open || event.Kind == flow.Write && len(event.Target.Args) == 0 && event.Target.Type.IsAddress() &&
					event.Value.Origin&flow.FromCaller != 0 && !contract.AuthorityAt(trace, event.Given).Privileged() && !contract.RunsOnce(trace)
			}
		}
	})
	return open
}

// pushSetters shows who can change a stored target, and returns the least guarded write.
func (s *slicer) pushSetters(target *flow.Value) (weakest *flow.Event) {
	var loads []*flow.Value
	s.contract.NewWalk().From(target, func(v *flow.Value) bool {
		if v.Op == flow.Load {
			loads = append(loads, v)
		}
		return v.Op != flow.Load && v.Origin&(flow.FromState|flow.FromResult) != 0
	})
	least := flow.Admin + 1
	for _, load := range loads {
		s.contract.Spend(10 * len(load.Slot.Variable().Writes))
		for _, write := range load.Slot.Variable().Writes {
			if !write.Value.Slot.Overlaps(load.Slot) || write.Event.Value.Is(0) {
				continue
			}
			authority := s.contract.AuthorityAt(write.Trace, write.Event.Given)
			facts := s.control(write.Event.Value)
			facts.Add(authorityGrades[authority])
			facts.addIf(!authority.Privileged() && s.contract.RunsOnce(write.Trace), runsOnce)
			facts.addIf(facts.Has(runsOnce) && load.Slot.SetAtDeployment, runAtDeployment)
			facts.addIf(!authority.Privileged() && write.Trace.MissingGuardBefore(write.Event.Index), guardMissing)
			s.pushNew(1, wordSetter, facts, write.Event.Where)
			if authority < least {
				least, weakest = authority, write.Event
			}
		}
	}
	if least.Privileged() {
		return nil
	}
	return weakest
}

// pushSelfCallHazards shows what makes a multicall dangerous: code that trusts msg.value or the tail of msg.data.
func (s *slicer) pushSelfCallHazards(paidRepeatedly bool, refused Facts) {
	if slices.ContainsFunc(s.contract.Resolved.Lineage().Missing, func(base string) bool { return strings.Contains(base, "2771") }) {
		s.push(wordForwarder, refused, s.entryWhere())
	}
	for _, trace := range s.contract.Changers() {
		if trace == s.trace {
			continue
		}
		s.contract.Spend(len(trace.Values))
		trace.FindUses()
		for _, v := range trace.Values {
			switch {
			case paidRepeatedly && v.Op == flow.MsgValue && v.Uses&(flow.Stored|flow.Paid|flow.Passed|flow.Checked) != 0:
				s.pushNew(s.sink, wordSpendsPaid, Facts{}, v.Where)
			case v.Op == flow.Choice && v.IsCaller() && v.Origin&flow.FromCalldata != 0:
				s.pushNew(s.sink, wordForwarder, refused, v.Where)
			}
		}
	}
}

func (s *slicer) tellDelegatecall(told *story, call *flow.Event, site flow.Where, setter *flow.Event) {
	told.path(call.Where, "runs other code on this contract's storage and funds")
	at := quote(inOwnCodeOr(site))
	has := func(word Word) bool {
		return s.tokens[len(s.tokens)-1].Word == word || s.tokens[len(s.tokens)-2].Word == word
	}
	switch facts := s.tokens[s.sink].Facts; {
	case setter != nil && !facts.Has(byCaller):
		where := inEntry(setter.Where)
		told.step(where, "anyone can set "+written(setter))
		told.conclude("Restrict the setter to an admin, or make the target immutable.",
			"`%s` runs the code at `%s`, which anyone can set through `%s`.", at, name(written(setter)), name(where.Frame.Function.Decl.Name))
	case facts.Has(isThis) && has(wordSpendsPaid):
		told.conclude("Make the batch non-payable, or account for msg.value once.",
			"`%s` lets one payment be counted by every call of the batch, since each sees the same msg.value.", at)
	case facts.Has(isThis) && has(wordForwarder):
		told.conclude("Append the forwarded sender to each call's data.",
			"`%s` lets a caller forge the sender that the trusted forwarder appends.", at)
	case facts.userChosen():
		told.conclude("Delegate only to fixed or admin-listed code, or restrict who can call this.",
			"`%s` runs code that the caller chooses, with this contract's storage and funds.", at)
	default:
		told.conclude("Fix the function that is called, or restrict who can call this.",
			"`%s` runs any function of the target that the caller picks, on this contract's storage.", at)
	}
}

// inEntry gives the place in the entry point that leads to where.
func inEntry(where flow.Where) flow.Where {
	for where.Frame.Caller.Frame != nil {
		where = where.Frame.Caller
	}
	return where
}
