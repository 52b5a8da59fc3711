package supplied

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// Facts about signs of a guard that the analysis does not understand.
var (
	callerTested     = segment.NewFact("caller-is-tested", "A check that is no known guard asks who calls, or if a call is due.")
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
	facts := p.Begin(event)
	facts.AddIf(p.testsCaller(event) || p.Contract.ExpectsCall(p.Trace, event.Given) || asksWhoSent(event), callerTested)
	facts.AddIf(testsOwnAddress(event), ownAddressTested)
	anyCaller := facts.Has(segment.CallerFacts[analysis.Anyone]) && !facts.Has(segment.GuardSourceMissing)
	untested := !facts.Has(callerTested) && !facts.Has(ownAddressTested)
	facts.AddIf(anyCaller && untested && in.Limits&^(Denied|Rated) == 0, NoSignOfGuard)
	return facts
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

func (p Pass) testsCaller(event *flow.Event) bool {
	at := slices.IndexFunc(p.Trace.Values, func(v *flow.Value) bool { return v.Op == flow.Sender })
	p.Contract.Spend(len(p.Trace.Values) / 8)
	if at < 0 {
		return false
	}
	reader := conditionReader{finder: In(p.Contract), subject: p.Trace.Values[at], anyPath: true}
	for check := range p.Beside(event) {
		if check.Kind == flow.Check && check.Precedes(event) && reader.read(check.Value, true, deepestCondition)&^(Denied|IsCaller) != 0 {
			return true
		}
	}
	return false
}
