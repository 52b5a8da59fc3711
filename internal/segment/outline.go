package segment

import (
	"math"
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
func (p *Pass) Outline() { p.OutlineAround(nil, 0) }

// OutlineAround is Outline for the tokens that have one of some words, those within reach of them, and the first token of
// each one's statement. The facts of the rest are never worked out. With no words it gives every token.
func (p *Pass) OutlineAround(words []Word, reach int) {
	writer := outliners.Get().(*outliner)
	writer.Pass = p
	writer.layOut(words, reach)
	laidOut := writer.parts
	if len(words) > 0 {
		writer.keepAround(words, reach)
	}
	if len(writer.parts) > 0 {
		writer.write()
	} else {
		p.Tokens = p.Tokens[:0]
	}
	const longestKept = 4000 // clearing the tables of a longer trace would slow down every later outline
	if len(p.Trace.Values) <= longestKept {
		writer.Pass, writer.spelled = nil, flow.Walk{}
		clear(laidOut)
		writer.roles.reset()
		outliners.Put(writer)
	}
}

// outliners keeps their tables, since growing new ones for each function costs as much as the rest of an outline.
var outliners = sync.Pool{New: func() any { return &outliner{roles: roles{rows: map[*flow.Value]int{}}} }}

// MayOutline reports whether the trace's outline can hold a word.
func (p *Pass) MayOutline(word Word) bool {
	switch {
	case !word.StartsStatement():
		return slices.ContainsFunc(p.Trace.Values, func(v *flow.Value) bool { return OpWords[v.Op] == word })
	case word == WordEntry:
		return true
	}
	return slices.ContainsFunc(p.Trace.Events, func(e *flow.Event) bool { return !e.Reverts && statementWord(e) == word })
}

// Every value is spelled out once. After that only so many levels and operands are, and facts sum up the rest.
const outlineDepth, mostOperands = 4, 4

// outliner writes the outline of one trace.
type outliner struct {
	*Pass
	parts   []part
	spelled flow.Walk
	roles   roles
}

// part is a token whose facts are not worked out yet. It stands for a statement, for a value or, with neither, for the entry point.
type part struct {
	word      Word
	afterCall bool
	wanted    bool
	row       int // in roles, of the value or of the statement's result
	statement *flow.Event
	value     *flow.Value
}

// layOut lists the parts of the function. It may stop once none that follows can be within reach of one of some words.
func (p *outliner) layOut(words []Word, reach int) {
	p.parts, p.spelled = append(p.parts[:0], part{word: WordEntry}), p.Contract.NewWalk()
	called, last, enough := false, p.lastWith(words), math.MaxInt
	for at, event := range p.Trace.Events {
		if at == last+1 {
			enough = len(p.parts) + reach
		}
		if len(p.parts) >= enough {
			return
		}
		if event.Reverts || event.Kind == flow.Wrap {
			continue
		}
		p.parts = append(p.parts, part{word: statementWord(event), afterCall: called, statement: event})
		p.spell(event.Target, outlineDepth-1)
		p.spell(event.Value, outlineDepth)
		for _, arg := range event.Args {
			p.spell(arg, outlineDepth-2)
		}
		called = called || event.Kind == flow.Call && event.How != flow.Static
	}
}

// lastWith gives the index of an event after which no part has one of some words, and with no words that of the last event.
func (p *outliner) lastWith(words []Word) int {
	last := len(p.Trace.Events) - 1
	if len(words) == 0 || slices.ContainsFunc(words, func(word Word) bool { return !word.StartsStatement() }) {
		return last
	}
	for last >= 0 && !slices.Contains(words, statementWord(p.Trace.Events[last])) {
		last--
	}
	return last
}

// keepAround drops the parts that OutlineAround leaves out.
func (p *outliner) keepAround(words []Word, reach int) {
	statement, next := 0, 0
	for at := range p.parts {
		word := p.parts[at].word
		if word.StartsStatement() {
			statement = at
		}
		if slices.Contains(words, word) {
			p.parts[statement].wanted = true
			for next = max(next, at-reach); next <= min(at+reach, len(p.parts)-1); next++ {
				p.parts[next].wanted = true
			}
		}
	}
	p.parts = slices.DeleteFunc(p.parts, func(each part) bool { return !each.wanted })
}

// write makes a token of each part.
func (p *outliner) write() {
	for i := range p.parts {
		if each := &p.parts[i]; each.value != nil {
			each.row = p.roles.watch(each.value)
		} else if each.statement != nil && each.statement.Result != nil {
			each.row = p.roles.watch(each.statement.Result)
		}
	}
	p.findRoles(&p.roles)
	p.Tokens = p.Tokens[:0]
	if p.parts[0].word == WordEntry {
		p.Begin(nil)
		p.Tokens[0].Facts.AddIf(p.Trace.Entry.Payable(), Payable)
		p.Tokens[0].Facts.AddIf(p.Trace.Entry.IsFallback(), Fallback)
	}
	p.Tokens = slices.Grow(p.Tokens, len(p.parts))
	written := make([]int32, len(p.roles.facts)) // for each row, how many tokens there were once its value had one
	for _, each := range p.parts {
		switch {
		case each.statement != nil:
			p.Push(each.word, p.statementFacts(each), p.ownOrEntry(each.statement.Where))
		case each.value == nil:
		case written[each.row] > 0:
			p.Tokens = append(p.Tokens, p.Tokens[written[each.row]-1])
		default:
			p.Push(each.word, p.valueFacts(each), p.ownOrEntry(each.value.Where))
			written[each.row] = int32(len(p.Tokens))
		}
	}
}

func (p *outliner) ownOrEntry(where flow.Where) flow.Where {
	if own := InOwnCode(where); own.Frame != nil {
		return own
	}
	return p.EntryWhere()
}

func statementWord(event *flow.Event) Word {
	switch event.Kind {
	case flow.Check:
		return WordRequire
	case flow.Branch:
		return WordIf
	case flow.Write:
		return WriteWord(event)
	case flow.Call:
		return CallWords[event.How]
	case flow.Create:
		if event.Target != nil {
			return WordCreate2
		}
		return WordCreate
	case flow.Emit:
		return WordEmit
	case flow.Return:
		return WordReturn
	case flow.Destroy:
		return WordSelfdestruct
	}
	return WordMissingCall
}

func (p *outliner) statementFacts(of part) (facts Facts) {
	event := of.statement
	switch event.Kind {
	case flow.Check:
		facts.Add(CallerFacts[p.Contract.Grants(event.Value, true)])
	case flow.Branch:
		facts.Add(CallerFacts[max(p.Contract.Grants(event.Value, true), p.Contract.Grants(event.Value, false))])
	case flow.Write:
		facts = KeyFacts(event.Target)
	case flow.Call:
		facts = p.Target(event).With(p.CallFacts(event))
	}
	if event.Result != nil {
		p.roles.addTo(&facts, of.row, event.Result)
	}
	facts.AddIf(event.MayFail, ReturnsFailure)
	facts.AddIf(of.afterCall, AfterCall)
	facts.AddIf(event.Region.Loop != nil, InLoop)
	facts.AddIf(event.Given != nil && event.Region.Parent != nil && event.Region.Resume > event.Region.End, InBranch)
	return facts
}

func (p *outliner) valueFacts(of part) Facts {
	v := of.value
	facts := p.Control(v)
	p.roles.addTo(&facts, of.row, v)
	facts.AddIf(v.Wraps, Wraps)
	facts.AddIf(v.Is(0), IsZero)
	facts.AddIf(v.Influence&flow.FromTime != 0, FromTime)
	facts.AddIf(v.Origin&flow.FromState != 0, FromState)
	return facts
}

// spell lays out a value in prefix order.
func (p *outliner) spell(v *flow.Value, depth int) {
	if v == nil {
		return
	}
	p.Contract.Spend(20)
	v = v.Bare()
	p.parts = append(p.parts, part{word: OpWords[v.Op], value: v})
	operands := v.Args
	switch {
	case v.Op == flow.Result: // they follow its call
		return
	case p.spelled.Meets(v):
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
