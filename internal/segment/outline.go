package segment

import (
	"slices"
	"sync"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Facts that only outlines need.
var (
	Wraps          = NewFact("wraps", "The operation has no overflow check.")
	AfterCall      = NewFact("after-call", "An external call that is not static comes earlier in the function.")
	InBranch       = NewFact("in-branch", "The statement lies in the first arm of a branch.")
	IsZero         = NewFact("is-zero", "The value is zero or false.")
	FromTime       = NewFact("from-time", "The block's time influences the value.")
	FromState      = NewFact("from-state", "The value is made from storage.")
	ReturnsFailure = NewFact("returns-failure", "The call returns false where others revert.")
)

// Outlines gives each function of source whole, as a sequence of no rule.
func Outlines(program *resolve.Program, source *project.Source) ([]Sequence, error) {
	return Cut(program, source, Options{Rules: []*Rule{wholeFunctions}})
}

var wholeFunctions = &Rule{EveryFunction: true, Slice: func(p *Pass) {
	p.Outline()
	p.Finish(p.EntryWhere(), func(*Explanation) {})
}}

// Outline fills Tokens with the whole function, with its callees inlined, for rules that have no slice of their own.
func (p *Pass) Outline() {
	writer := outliners.Get().(*outliner)
	writer.Pass = p
	writer.outline()
	const longestKept = 4000 // clearing the tables of a longer trace would slow down every later outline
	if len(p.Trace.Values) <= longestKept {
		writer.Pass = nil
		clear(writer.roles)
		clear(writer.spelled)
		outliners.Put(writer)
	}
}

// outliners keeps their tables, since growing new ones for each function costs as much as the rest of an outline.
var outliners = sync.Pool{New: func() any { return &outliner{roles: roles{}, spelled: map[*flow.Value]bool{}} }}

// MayOutline reports whether the trace's outline can hold a word.
func (p *Pass) MayOutline(word Word) bool {
	switch {
	case !word.StartsStatement():
		return slices.ContainsFunc(p.Trace.Values, func(v *flow.Value) bool { return OpWords[v.Op] == word })
	case slices.Contains(CallWords[:], word):
		return slices.ContainsFunc(p.Trace.Events, func(e *flow.Event) bool { return e.Kind == flow.Call && CallWords[e.How] == word })
	}
	return true
}

// Every value is spelled out once. After that only so many levels and operands are, and facts sum up the rest.
const outlineDepth, mostOperands = 4, 4

// outliner writes the outline of one trace.
type outliner struct {
	*Pass
	roles   roles
	spelled map[*flow.Value]bool
}

func (p *outliner) outline() {
	p.Begin(nil)
	p.findRoles(p.roles)
	p.Tokens[0].Facts.AddIf(p.Trace.Entry.Payable(), Payable)
	p.Tokens[0].Facts.AddIf(p.Trace.Entry.IsFallback(), Fallback)
	called := false
	for _, event := range p.Trace.Events {
		if event.Reverts || event.Kind == flow.Wrap {
			continue
		}
		word, facts := p.describe(event)
		if event.Result != nil {
			facts = facts.With(p.roles.of(event.Result))
		}
		facts.AddIf(event.MayFail, ReturnsFailure)
		facts.AddIf(called, AfterCall)
		facts.AddIf(event.Region.Loop != nil, InLoop)
		facts.AddIf(event.Given != nil && event.Region.Parent != nil && event.Region.Resume > event.Region.End, InBranch)
		p.Push(word, facts, p.ownOrEntry(event.Where))
		p.spell(event.Target, outlineDepth-1)
		p.spell(event.Value, outlineDepth)
		for _, arg := range event.Args {
			p.spell(arg, outlineDepth-2)
		}
		called = called || event.Kind == flow.Call && event.How != flow.Static
	}
}

func (p *outliner) ownOrEntry(where flow.Where) flow.Where {
	if own := InOwnCode(where); own.Frame != nil {
		return own
	}
	return p.EntryWhere()
}

func (p *outliner) describe(event *flow.Event) (Word, Facts) {
	switch event.Kind {
	case flow.Check:
		return WordRequire, FactsOf(CallerFacts[p.Contract.Grants(event.Value, true)])
	case flow.Branch:
		return WordIf, FactsOf(CallerFacts[max(p.Contract.Grants(event.Value, true), p.Contract.Grants(event.Value, false))])
	case flow.Write:
		return WriteWord(event), KeyFacts(event.Target)
	case flow.Call:
		return CallWords[event.How], p.Target(event).With(p.CallFacts(event))
	case flow.Create:
		if event.Target != nil {
			return WordCreate2, Facts{}
		}
		return WordCreate, Facts{}
	case flow.Emit:
		return WordEmit, Facts{}
	case flow.Return:
		return WordReturn, Facts{}
	case flow.Destroy:
		return WordSelfdestruct, Facts{}
	}
	return WordMissingCall, Facts{}
}

// spell writes a value in prefix order.
func (p *outliner) spell(v *flow.Value, depth int) {
	if v == nil {
		return
	}
	p.Contract.Spend(20)
	v = v.Bare()
	facts := p.Control(v).With(p.roles.of(v))
	facts.AddIf(v.Wraps, Wraps)
	facts.AddIf(v.Is(0), IsZero)
	facts.AddIf(v.Influence&flow.FromTime != 0, FromTime)
	facts.AddIf(v.Origin&flow.FromState != 0, FromState)
	p.Push(OpWords[v.Op], facts, p.ownOrEntry(v.Where))
	operands := v.Args
	switch {
	case v.Op == flow.Result: // they follow its call
		return
	case !p.spelled[v]:
		p.spelled[v] = true
	case depth <= 0:
		return
	default:
		operands = operands[:min(len(operands), mostOperands)]
	}
	for _, operand := range operands {
		p.spell(operand, depth-1)
	}
}

// StartsStatement tells the token that opens each statement of an outline from the values that follow it.
// The vocabulary declares the words for statements first.
func (w Word) StartsStatement() bool { return w < OpWords[flow.Unknown] }
