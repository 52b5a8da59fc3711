package guardremoved

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// check is a condition that an entry point tests.
type check struct {
	code  string // the condition
	label string // what leads to it, as the entry point writes it: a modifier, a call, or the check itself
	// authorises is set if it asks who the caller is, and not merely what the caller holds.
	authorises bool
	// bypassable is set if it asks for a role that anyone can take.
	bypassable bool
	// namedAsGuard is set if it lies in a modifier such as onlyAdmin, whether or not the analysis can see how it keeps callers out.
	namedAsGuard bool
	// readsState is set if it can be what makes an entry point run only once.
	readsState bool
}

// maxChecks bounds what is kept of one entry point. Guards come early.
const maxChecks = 60

// checksOf lists a trace's tests of who is calling, and after them all that it tests or asks of other code.
func (t taker) checksOf(c *analysis.Contract, trace *flow.Trace) (checks []check) {
	add := func(event *flow.Event, made check) {
		use := outermostOwn(event.Where)
		made.code, made.label = t.codeOf(event), t.quote(use)
		isModifier := !use.Frame.Function.Decl.BodySpan.Contains(use.Span)
		made.namedAsGuard = isModifier && (namesRole(made.label) || made.authorises && strings.HasPrefix(made.label, "only"))
		if !slices.Contains(checks, made) {
			checks = append(checks, made)
		}
	}
	for _, guard := range c.Guards(trace) {
		if authorises(c, guard) {
			add(guard.Check, check{authorises: true, bypassable: !guard.Authority.Privileged() && c.IsRole(guard)})
		}
	}
	for _, event := range trace.Events {
		switch {
		case len(checks) >= maxChecks:
			return checks
		case event.Reverts:
		case event.Kind == flow.Check, event.Kind == flow.Branch:
			add(event, check{readsState: event.Value.Influence&flow.FromState != 0})
		case event.Kind == flow.Missing, event.Kind == flow.Call && slices.ContainsFunc(event.Arguments, (*flow.Value).IsCaller):
			add(event, check{})
		}
	}
	return checks
}

// testsOf gives the code of a trace's first checks, branches and calls, in order and with repeats.
func (t taker) testsOf(trace *flow.Trace) (tests []string) {
	for _, event := range trace.Events {
		switch event.Kind {
		case flow.Check, flow.Branch, flow.Missing, flow.Call:
			if len(tests) < maxChecks {
				tests = append(tests, t.codeOf(event))
			}
		}
	}
	return tests
}

func (t taker) codeOf(event *flow.Event) string {
	at := segment.PlaceOf(event.Where)
	if _, known := t.codes[at]; !known {
		t.codes[at] = finding.Code(at.Source.Tree, at.Span)
	}
	return t.codes[at]
}

func (t taker) quote(where flow.Where) string {
	at := segment.PlaceOf(where)
	if _, known := t.quotes[at]; !known {
		t.quotes[at] = segment.Quote(where)
	}
	return t.quotes[at]
}

func countInitializers(trace *flow.Trace) int {
	frames := map[*flow.Frame]bool{}
	for _, event := range trace.Events {
		if decl := event.Frame.Function.Decl; decl.Kind == solparser.Modifier && strings.HasSuffix(decl.Name, "initializer") {
			frames[event.Frame] = true
		}
	}
	return len(frames)
}

// authorises leaves out a test such as `balances[msg.sender] > 0`, which anyone can come to pass.
func authorises(c *analysis.Contract, guard analysis.Guard) bool {
	namesAccount := guard.Against.Type.IsAddress()
	return guard.Authority.Privileged() || guard.Authority == analysis.Holder && (namesAccount || c.IsRole(guard))
}

// roleWords are those by which a modifier's name says that it admits only some callers.
var roleWords = []string{"owner", "admin", "role", "gov", "auth", "manager", "operator", "guardian", "keeper", "minter", "restricted"}

// namesRole matches a modifier's use such as `onlyAdmin` or `auth`, and not `notOwner` or `whenMinterIsSet`.
func namesRole(use string) bool {
	name, _, _ := strings.Cut(strings.ToLower(strings.TrimLeft(use, "_")), "(")
	admits := strings.HasPrefix(name, "only") || strings.HasSuffix(name, "only") || strings.HasPrefix(name, "requires") ||
		strings.HasPrefix(name, "auth") || name == "restricted"
	return admits && slices.ContainsFunc(roleWords, func(word string) bool { return strings.Contains(name, word) })
}

// outermostOwn climbs to the first place on the way to where that the user wrote, or else to the entry point.
func outermostOwn(where flow.Where) flow.Where {
	outermost := segment.InEntry(where)
	for ; where.Frame != nil; where = where.Frame.Caller {
		if !segment.InDependency(where) {
			outermost = where
		}
	}
	return outermost
}
