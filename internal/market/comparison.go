package market

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// Comparison is a `<`, `>`, `<=` or `>=` that a check or a branch tests.
type Comparison struct {
	Event *flow.Event
	X, Y  *flow.Value
	// negated is set if the condition asks for `X >= Y`.
	negated bool
}

// Sides gives the two operands in both orders.
func (c Comparison) Sides() [2][2]*flow.Value { return [2][2]*flow.Value{{c.X, c.Y}, {c.Y, c.X}} }

// Lesser gives the operand that is the lesser one, or no greater, when the tested condition holds.
func (c Comparison) Lesser() *flow.Value {
	if c.negated {
		return c.Y
	}
	return c.X
}

// Greater gives the other operand.
func (c Comparison) Greater() *flow.Value {
	if c.negated {
		return c.X
	}
	return c.Y
}

var comparisons analysis.Cache[*flow.Trace, []Comparison]

// Comparisons lists those of a trace, in order.
func Comparisons(c *analysis.Contract, trace *flow.Trace) []Comparison {
	return comparisons.Get(c, trace, func() (found []Comparison) {
		for _, event := range trace.Events {
			if event.Reverts || event.Kind != flow.Check && event.Kind != flow.Branch {
				continue
			}
			found = appendComparisons(found, c.NewWalk(), event, event.Value, false)
		}
		return found
	})
}

func appendComparisons(found []Comparison, walk flow.Walk, event *flow.Event, cond *flow.Value, negated bool) []Comparison {
	walk.From(cond, func(v *flow.Value) bool {
		switch v.Op {
		case flow.Less:
			found = append(found, Comparison{event, v.Args[0], v.Args[1], negated})
		case flow.Not:
			found = appendComparisons(found, walk, event, v.Args[0], !negated)
		}
		return v.Op == flow.And || v.Op == flow.Or || v.Op == flow.Convert
	})
	return found
}

var unseenComparisons analysis.Cache[*flow.Trace, [][2]*flow.Value]

// UnseenComparisons lists the pairs of numbers that a trace hands to a library whose source is missing, only to have them tested:
// the answer is required to be true, or there is none, as in `Slippage.check(received, least)`.
func UnseenComparisons(c *analysis.Contract, trace *flow.Trace) [][2]*flow.Value {
	return unseenComparisons.Get(c, trace, func() (pairs [][2]*flow.Value) {
		trace.FindUses()
		for _, v := range OperationsOf(c, trace).Unfollowed {
			if v.Name == "" || len(v.Args) < 2 || v.Args[0].Type.IsAddress() || v.Args[1].Type.IsAddress() {
				continue
			}
			if v.Uses == 0 || v.Use != nil && v.Use.Kind == flow.Check && analysis.Unnegated(v.Use.Value) == v {
				pairs = append(pairs, [2]*flow.Value{v.Args[0], v.Args[1]}, [2]*flow.Value{v.Args[1], v.Args[0]})
			}
		}
		return pairs
	})
}

// IsCallersLimit reports whether v is an argument that is only there to be compared with: it is not paid, stored or looked up.
func IsCallersLimit(v *flow.Value) bool {
	return v.Origin == flow.FromParam && v.Bare().Uses&(flow.Paid|flow.Stored|flow.AsKey|flow.AsIndex) == 0
}

var callersLimits analysis.Cache[*flow.Trace, []Comparison]

// CallersLimits lists the checks that hold a value to a limit that the caller gives, with that value as X.
func CallersLimits(c *analysis.Contract, trace *flow.Trace) []Comparison {
	return callersLimits.Get(c, trace, func() []Comparison { return findCallersLimits(c, trace) })
}

func findCallersLimits(c *analysis.Contract, trace *flow.Trace) (limits []Comparison) {
	trace.FindUses()
	for _, comparison := range Comparisons(c, trace) {
		for _, sides := range comparison.Sides() {
			isOutcome := sides[0].Origin&(flow.FromResult|flow.FromBalance|flow.FromState|flow.FromUnknown) != 0
			if comparison.Event.Kind == flow.Check && isOutcome && IsCallersLimit(sides[1]) {
				limits = append(limits, Comparison{comparison.Event, sides[0], sides[1], comparison.Lesser() != sides[0]})
			}
		}
	}
	return limits
}

var (
	anchoredTraces analysis.Cache[*flow.Trace, bool]
	anchorsRemote  analysis.Summary[bool]
	anchoring      = TermsOf("deviation twap calm slippage manipulation manipulated stable check validate verify ensure assert require factor")
	anchorsByName  = TermsOf("deviation twap calm manipulation manipulated")
	poolStates     = TermsOf("price prices tick spot")
)

// Anchored reports whether the trace tests a movable price against a steady one, itself or through another contract.
func (p *Prices) Anchored() bool {
	return anchoredTraces.Get(p.contract, p.trace, func() bool {
		opposes := func(sides [2]*flow.Value) bool { return p.opposes(sides[0], sides[1]) }
		return p.steady != 0 && slices.ContainsFunc(Comparisons(p.contract, p.trace), p.Anchors) ||
			slices.ContainsFunc(p.trace.Events, p.anchorsElsewhere) ||
			slices.ContainsFunc(p.trace.Entry.Decl.Modifiers, p.isMissingAnchor) ||
			p.steady != 0 && slices.ContainsFunc(UnseenComparisons(p.contract, p.trace), opposes)
	})
}

// Anchors reports whether a comparison is one of two prices. One that involves a user's books is a test of solvency instead.
func (p *Prices) Anchors(comparison Comparison) bool {
	x, y := comparison.X, comparison.Y
	if !p.Steady(x) && !p.Steady(y) {
		return false
	}
	mixed := func(v *flow.Value) bool { return p.Moves(v) && p.Steady(v) }
	hasAmount := func(v *flow.Value) bool {
		return v.Influence&flow.FromCaller != 0 || MadeOfOwnBalance(p.contract, v)
	}
	isRatio := mixed(x) != mixed(y) && !x.Is(0) && !y.Is(0) && !hasAmount(x) && !hasAmount(y)
	if !p.opposes(x, y) && !p.mixes[x].gap && !p.mixes[y].gap && !isRatio {
		return false
	}
	isHolding := func(v *flow.Value) bool { return IsRecord(v) && v.KeyedBy(flow.FromSender) }
	isSizeLimit := p.opposes(x, y) && MadeOf(p.contract, x, IsCallersAmount) != MadeOf(p.contract, y, IsCallersAmount)
	return !isSizeLimit && !MadeOf(p.contract, x, isHolding) && !MadeOf(p.contract, y, isHolding)
}

// isMissingAnchor matches a modifier such as `whenCalm` or `checkDeviation` whose source is missing.
func (p *Prices) isMissingAnchor(modifier *solparser.Invocation) bool {
	name := resolve.LastName(modifier.Name)
	return anchorsByName.In(name) && resolve.MemberOf(p.contract.Resolved, name) == nil
}

var hooks = TermsOf("before pre")

func (p *Prices) anchorsElsewhere(call *flow.Event) bool {
	if call.Kind != flow.Call && call.Kind != flow.Missing || call.Reverts {
		return false
	}
	if !anchoring.In(call.Method) {
		return call.Kind == flow.Call && hooks.In(call.Method) && slices.Contains(anchorsRemote.Of(p.contract, call, isAnchored), true)
	}
	var answers []bool
	if call.Kind == flow.Call {
		answers = anchorsRemote.Of(p.contract, call, isAnchored)
	}
	if len(answers) > 0 {
		return slices.Contains(answers, true)
	}
	isPrice := func(v *flow.Value) bool { return p.Moves(v) && !MadeOf(p.contract, v, IsUsersAmount) }
	return anchorsByName.In(call.Method) || poolStates.In(call.Method) || slices.ContainsFunc(call.Arguments, isPrice)
}

func isAnchored(c *analysis.Contract, trace *flow.Trace) bool { return PricesOf(c, trace).Anchored() }

// Anchored is the fact for Prices.Anchored.
var Anchored = segment.NewFact("spot-checked-against-oracle",
	"A price that a trade can move is compared with an oracle's or a time-weighted one.")
