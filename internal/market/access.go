package market

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var usersAlike = segment.FactsOf(segment.CallerFacts[analysis.Anyone], segment.CallerFacts[analysis.Holder])

// Access says who can reach an event. It does not tell anyone from a user who is on record, since an attacker can become one.
func Access(p *segment.Pass, event *flow.Event) segment.Facts {
	facts := p.Access(event).Replaced(usersAlike, segment.Facts{})
	if facts.Has(segment.OpenToUsers) {
		p.Contract.Spend(int(event.Index) / 4)
		isSwitched := func(check *flow.Event) bool { return isSwitchedGuard(p.Contract, check) && check.Precedes(event) }
		facts.AddIf(slices.ContainsFunc(p.Trace.Events[:event.Index], isSwitched), switchedGuard)
	}
	return facts
}

var switchedGuard = segment.NewFact("guard-can-be-switched-off",
	"As the contract is deployed the caller must be privileged, but an admin can set a flag that lets everyone in.")

// isSwitchedGuard matches `if (restricted) require(isKeeper[msg.sender])` and `require(open || isKeeper[msg.sender])`,
// where the flag starts out so that the guard applies.
func isSwitchedGuard(c *analysis.Contract, check *flow.Event) bool {
	if check.Kind != flow.Check || check.Value.Influence&flow.FromSender == 0 {
		return false
	}
	isGuard := func(cond *flow.Value) bool { return c.Grants(cond, true).Privileged() }
	startsFalse := func(cond *flow.Value) bool { return startsAs(c, cond, false) }
	if cond := check.Value.Bare(); cond.Op == flow.Or && slices.ContainsFunc(cond.Args, startsFalse) {
		return slices.ContainsFunc(cond.Args, isGuard)
	}
	return check.Given != nil && startsAs(c, check.Given.Cond, check.Given.Holds) && isGuard(check.Value)
}

// startsAs reports whether a condition is a flag that only an admin sets, or its negation, and has that value at deployment.
func startsAs(c *analysis.Contract, cond *flow.Value, value bool) bool {
	flag := analysis.Unnegated(cond)
	if flag.Op != flow.Load || len(flag.Args) > 0 || c.Open(flag.Slot) {
		return false
	}
	isSet := value == (flag == cond.Bare())
	initial := c.InitialValues(flag.Slot)
	if len(initial) == 0 {
		return !isSet
	}
	differs := func(v *flow.Value) bool { return isSet && !v.Is(1) || !isSet && !v.Is(0) }
	return !slices.ContainsFunc(initial, differs)
}

// IsTransaction reports whether a trace is one that can run after deployment with funds of its own.
// A library's function has none, and is judged as part of each contract that calls it.
func IsTransaction(trace *flow.Trace) bool {
	return !trace.IsConstructor() && trace.Entry.Contract.HoldsState()
}

// TakesPayment reports whether a function accepts ether or pulls tokens.
func TakesPayment(c *analysis.Contract, trace *flow.Trace) bool {
	return trace.Entry.Payable() || slices.ContainsFunc(c.Transfers(trace), analysis.Transfer.Pulls)
}

// Variants lists the other entry points that are open to users, are named after that of a trace, and take more arguments.
// A function that takes a limit often stands beside one that a standard demands, and that takes none.
func Variants(c *analysis.Contract, trace *flow.Trace) []*flow.Trace {
	return filter.Where(c.Changers(), func(other *flow.Trace) bool {
		return other.Entry.Exposed() && isVariantOf(other.Entry, trace.Entry) && !c.AuthorityAt(other, other.Final).Privileged()
	})
}

// SameCode reports whether two places, perhaps in different traces, are the same in the source.
func SameCode(a, b flow.Where) bool { return a.Span == b.Span && a.Frame.Function == b.Frame.Function }

// isVariantOf matches an overload, or a name such as `depositWithLimit` for `deposit`, that takes more arguments.
func isVariantOf(variant, plain *resolve.Function) bool {
	takesMore := len(variant.Decl.Params) > len(plain.Decl.Params)
	return takesMore && plain.Decl.Name != "" && strings.Contains(strings.ToLower(variant.Decl.Name), strings.ToLower(plain.Decl.Name))
}

// LimitedVariant is the fact for an entry point whose callers can have a limit by using one of its Variants.
var LimitedVariant = segment.NewFact("variant-takes-limit",
	"A variant of the function, which anyone can call in its place, runs the same code and holds the outcome to the caller's limit.")
