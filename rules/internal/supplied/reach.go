package supplied

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about signs of a guard that the analysis does not understand.
var (
	CallerTested     = segment.NewFact("caller-is-tested", "A check that is no known guard asks who calls, or if a call is due.")
	callerCanQualify = segment.NewFact("caller-can-qualify", "The caller only needs a balance or a position, which anyone can get.")
	ownAddressTested = segment.NewFact("own-address-is-tested", "The code checks where it runs, as a module for delegatecall does.")
	NoSignOfGuard    = segment.NewFact("no-sign-of-a-guard", "Nothing that runs might restrict the caller or the value that they name.")
)

// OpenAt reports whether someone with no privilege can make event happen, and not just once as with an initialiser.
func (p Pass) OpenAt(event *flow.Event) bool { return openAt(p.Contract, p.Trace, event) }

func openAt(contract *analysis.Contract, trace *flow.Trace, event *flow.Event) bool {
	return !contract.AuthorityAt(trace, event.Given).Privileged() && !contract.OnlyOnce(trace, event.Given)
}

// BeginWith starts a sequence, and says what may stand between an outsider and an event that takes their input.
func (p Pass) BeginWith(event *flow.Event, in Input) segment.Facts {
	access := p.Begin(event)
	access.AddIf(access.Has(segment.OpenToUsers) && p.FollowsMissingCheck(event), segment.GuardSourceMissing)
	signs := p.SignsOfGuard(event, access, in)
	if setter := in.Root().Setter; signs.Has(NoSignOfGuard) && setter.Event != nil && p.On(setter.Trace).mayBeGuarded(setter.Event) {
		signs.Remove(NoSignOfGuard)
		signs.Add(CallerTested)
	}
	if testsOwnAddress(event) {
		signs.Remove(NoSignOfGuard)
		signs.Add(ownAddressTested)
	}
	return access.With(signs)
}

// mayBeGuarded reports whether something that is no known guard may still keep outsiders from an event.
func (p Pass) mayBeGuarded(event *flow.Event) bool {
	return p.SignsOfGuard(event, segment.Facts{}, Input{}).Has(CallerTested) || p.FollowsMissingCheck(event)
}

// FollowsMissingCheck reports whether event comes after a function whose source is missing, which is named as a check is,
// and which is called for no result, as in `CallbackValidation.verifyCallback(factory, key);`.
func (p Pass) FollowsMissingCheck(event *flow.Event) bool {
	isLibraryCheck := func(v *flow.Value) bool {
		return IsMissingLibraryStep(v) && v.At <= event.Index && mayCheckCaller(&flow.Event{Method: v.Name})
	}
	isEarlierCheck := func(other *flow.Event) bool { return other.Precedes(event) && mayCheckCaller(other) }
	if p.callsMissingFunction() && slices.ContainsFunc(p.KindBeside(event, flow.Missing), isEarlierCheck) {
		return true
	}
	return p.Trace.Makes(flow.Unknown) && slices.ContainsFunc(p.ValuesOf(flow.Unknown), isLibraryCheck)
}

var tracesWithMissingCalls analysis.Cache[*flow.Trace, bool]

func (p Pass) callsMissingFunction() bool {
	return tracesWithMissingCalls.Get(p.Contract, p.Trace, func() bool {
		p.Contract.Spend(len(p.Trace.Events))
		return slices.ContainsFunc(p.Trace.Events, func(event *flow.Event) bool { return event.Kind == flow.Missing })
	})
}

// ordinaryChecks are the subjects of checks that any caller can pass.
var ordinaryChecks = []string{"deadline", "expir", "amount", "length", "slippage", "zero", "paused"}

// mayCheckCaller matches a function that is named as a check is, but not as `checkDeadline` or `validateAmount`.
func mayCheckCaller(call *flow.Event) bool {
	name := strings.ToLower(call.Method)
	isSubject := func(subject string) bool { return strings.Contains(name, subject) }
	return analysis.AsksPermission(call) && !slices.ContainsFunc(ordinaryChecks, isSubject)
}

// SignsOfGuard says what may stand in an outsider's way, beyond the facts of access about who can reach event.
func (p Pass) SignsOfGuard(event *flow.Event, access segment.Facts, in Input) (facts segment.Facts) {
	checks := p.checksOfCaller(event)
	anyoneQualifies := len(checks) > 0 && !slices.ContainsFunc(checks, p.mayExclude)
	facts.AddIf(anyoneQualifies, callerCanQualify)
	// An upgradeable contract compares its stored implementation with its own address, which is no mark of a call under way.
	awaitsCall := !testsOwnAddress(event) && p.awaitsCall(event)
	facts.AddIf(len(checks) > 0 && !anyoneQualifies || awaitsCall || asksWhoSent(event) || singlesOutCaller(event), CallerTested)
	anyCaller := access.Has(segment.CallerFacts[analysis.Anyone]) || access.Has(segment.OpenToUsers) && anyoneQualifies
	untested := !access.Has(segment.GuardSourceMissing) && !facts.Has(CallerTested)
	facts.AddIf(anyCaller && untested && !in.Limits.MayVet(), NoSignOfGuard)
	return facts
}

// awaitsCall reports whether event needs a mark of a call under way.
// A setting that an argument or an answer must equal is none, and neither is a list that must hold an answer,
// or one that another facet keeps of the addresses that callers may name.
func (p Pass) awaitsCall(event *flow.Event) bool {
	isSharedList := func(list *flow.Value) bool {
		return list.KeyedByAccount() && list.KeyedBy(flow.FromInput) && analysis.CallbackOf(p.Trace.Entry) == analysis.NoCallback && p.isFacet()
	}
	for assumption := range event.Given.Recent {
		cond := assumption.Cond
		comparesInput := cond.Op == flow.Equal && cond.Origin&(flow.FromInput|flow.FromResult) != 0 && cond.Origin&flow.FromHash == 0
		listsInput := cond.Op == flow.Load && !cond.KeyedBy(flow.FromHash) && (cond.KeyedBy(flow.FromResult) || isSharedList(cond))
		if !comparesInput && !listsInput && p.Contract.ExpectsCall(p.Trace, &flow.Assumption{Cond: cond, Holds: assumption.Holds}) {
			return true
		}
	}
	return false
}

// singlesOutCaller matches a demand that a hash of the caller be a value that the call does not give, as a wallet's own address is.
func singlesOutCaller(event *flow.Event) bool {
	for side, other := range event.Given.Equalities {
		const hashOfCaller = flow.FromHash | flow.FromSender
		if side.Origin&hashOfCaller == hashOfCaller && other.Origin&flow.FromCaller == 0 {
			return true
		}
	}
	return false
}

// testsOwnAddress matches a required comparison of address(this) with an immutable.
func testsOwnAddress(event *flow.Event) bool {
	for assumption := range event.Given.Recent {
		if cond := assumption.Cond; cond.Op == flow.Equal && cond.Influence == flow.FromThis|flow.FromImmutable {
			return true
		}
	}
	return false
}

// asksWhoSent matches a required test of the sender that a bridge reports, as with xDomainMessageSender and l2ToL1Sender.
func asksWhoSent(event *flow.Event) bool {
	isReportedSender := func(v *flow.Value) bool {
		v = Whole(v)
		return v.Op == flow.Result && strings.HasSuffix(strings.ToLower(v.Event.Method), "sender")
	}
	for assumption := range event.Given.Recent {
		if assumption.Holds && assumption.Cond.Op == flow.Equal && slices.ContainsFunc(assumption.Cond.Args, isReportedSender) {
			return true
		}
	}
	return false
}

var checksOfCallerAt analysis.Cache[*flow.Event, []*flow.Value]

// checksOfCaller lists the conditions before event that ask something of the caller.
func (p Pass) checksOfCaller(event *flow.Event) []*flow.Value {
	return checksOfCallerAt.Get(p.Contract, event, func() []*flow.Value { return p.findChecksOfCaller(event) })
}

func (p Pass) findChecksOfCaller(event *flow.Event) (conditions []*flow.Value) {
	at := slices.IndexFunc(p.Trace.Values, func(v *flow.Value) bool { return v.Op == flow.Sender })
	p.Contract.Spend(len(p.Trace.Values) / 8)
	if at < 0 {
		return nil
	}
	reader := conditionReader{finder: finderOf(p.Contract), subject: p.Trace.Values[at], anyPath: true}
	consider := func(condition *flow.Value, holds bool) {
		if !metByArguments(condition) && reader.read(condition, holds, deepestCondition)&^(Denied|IsCaller) != 0 {
			conditions = append(conditions, condition)
		}
	}
	for check := range p.Beside(event) {
		if check.Index >= event.Index {
			break
		}
		switch {
		case check.Kind == flow.Check && check.Precedes(event):
			consider(check.Value, true)
		case check.Kind == flow.Branch && check.Region.Loop != nil && searchesList(check.Value, reader.subject):
			conditions = append(conditions, check.Value) // as a wallet looks for the caller among its owners
		}
	}
	for assumption := range event.Given.Recent { // the branches that lead here
		if !assumption.Joined {
			consider(assumption.Cond, assumption.Holds)
		}
	}
	return conditions
}

// metByArguments matches `a || b` where one side asks only about the call's own arguments.
func metByArguments(condition *flow.Value) bool {
	condition = condition.Bare()
	return condition.Op == flow.Or && slices.ContainsFunc(condition.Args, func(side *flow.Value) bool {
		return side.Influence == flow.FromParam && side.Origin == flow.FromParam
	})
}

// mayExclude is false for a condition on the caller that rests only on records which anyone can get for themselves.
func (p Pass) mayExclude(condition *flow.Value) bool {
	var records []*flow.Value
	p.Contract.NewWalk().From(condition, func(v *flow.Value) bool {
		isRecord := v.Op == flow.Result || v.Op == flow.Load && len(v.Args) > 0
		if isRecord && (v.Influence&flow.FromSender != 0 || v.Type.IsAddress() || v.Type.Kind == resolve.Unknown) {
			records = append(records, v)
		}
		return !isRecord
	})
	return len(records) == 0 || slices.ContainsFunc(records, func(record *flow.Value) bool { return !p.anyoneCanGet(record) })
}

func (p Pass) anyoneCanGet(record *flow.Value) bool {
	if record.Op == flow.Result {
		answer := record.Event.Known.Answer
		ofAnyToken := slices.ContainsFunc(record.Event.Arguments, func(arg *flow.Value) bool { return arg.Origin&flow.FromParam != 0 })
		return answer == protocol.Balance || ofAnyToken && (answer == protocol.TokenOwner || answer == protocol.Allowance)
	}
	return slices.ContainsFunc(finderOf(p.Contract).openWrites(record.Slot), func(write analysis.Access) bool {
		namesCaller := write.Event.Value.Origin&flow.FromSender != 0 || write.Event.Target.KeyedBy(flow.FromSender)
		return namesCaller && p.Contract.AuthorityAt(write.Trace, write.Event.Given) == analysis.Anyone
	})
}
