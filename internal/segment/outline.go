package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// Facts that only outlines need.
var (
	afterCall = fact("after-call")
	inBranch  = fact("in-branch")
	isZero    = fact("is-zero")
	fromTime  = fact("from-time")
	fromState = fact("from-state")
	mayFail   = fact("returns-failure")
)

// Outlines gives each function of source whole, with its callees inlined, for rules that have no slice of their own.
// A modifier that its contract leaves to heirs is outlined alone.
func Outlines(program *resolve.Program, source *project.Source) ([]Sequence, error) {
	return OutlinesWith(program, source, nil)
}

// OutlinesWith is Outlines, but may leave out those that hold none of the words. No words means all.
func OutlinesWith(program *resolve.Program, source *project.Source, words []Word) ([]Sequence, error) {
	return eachContract(source, program.Unit(source).Contracts, func(declared *resolve.Contract, _ bool) func(*slicer) {
		return func(s *slicer) {
			invoked := invokedModifiers(declared)
			for _, function := range declared.Own() {
				if !function.Implemented() || function.Decl.Kind == solparser.Modifier && invoked[function.Decl.Name] {
					continue
				}
				if s.trace = s.contract.Trace(function); len(words) == 0 || slices.ContainsFunc(words, s.mayOutline) {
					(&outliner{slicer: s, spelled: map[*flow.Value]bool{}}).outline()
				}
			}
		}
	})
}

// mayOutline reports whether the trace's outline can hold a word.
func (s *slicer) mayOutline(word Word) bool {
	switch {
	case !word.StartsStatement():
		return slices.ContainsFunc(s.trace.Values, func(v *flow.Value) bool { return opWords[v.Op] == word })
	case slices.Contains(callWords[:], word):
		return slices.ContainsFunc(s.trace.Events, func(e *flow.Event) bool { return e.Kind == flow.Call && callWords[e.How] == word })
	}
	return true
}

func invokedModifiers(contract *resolve.Contract) map[string]bool {
	invoked := map[string]bool{}
	for _, function := range contract.Own() {
		for _, invocation := range function.Decl.Modifiers {
			invoked[resolve.LastName(invocation.Name)] = true
		}
	}
	return invoked
}

// Every value is spelled out once. After that only so many levels and operands are, and facts sum up the rest.
const outlineDepth, mostOperands = 4, 4

// outliner writes the outline of one trace.
type outliner struct {
	*slicer
	roles   roles
	spelled map[*flow.Value]bool
}

func (s *outliner) outline() {
	s.begin(nil)
	s.roles = s.findRoles()
	s.tokens[0].Facts.addIf(s.trace.Entry.Payable(), entryPayable)
	s.tokens[0].Facts.addIf(s.trace.Entry.IsFallback(), entryFallback)
	called := false
	for _, event := range s.trace.Events {
		if event.Doomed || event.Kind == flow.Wrap {
			continue
		}
		word, facts := s.describe(event)
		if event.Result != nil {
			facts = facts.With(s.roles.of(event.Result))
		}
		facts.addIf(event.MayFail, mayFail)
		facts.addIf(called, afterCall)
		facts.addIf(event.Region.Loop != nil, inLoop)
		facts.addIf(event.Given != nil && event.Region.Parent != nil && event.Region.Resume > event.Region.End, inBranch)
		s.push(word, facts, s.ownOrEntry(event.Where))
		s.spell(event.Target, outlineDepth-1)
		s.spell(event.Value, outlineDepth)
		for _, arg := range event.Args {
			s.spell(arg, outlineDepth-2)
		}
		called = called || event.Kind == flow.Call && event.How != flow.Static
	}
	s.finish(s.entryWhere(), func(*story) {})
}

func (s *outliner) ownOrEntry(where flow.Where) flow.Where {
	if own := inOwnCode(where); own.Frame != nil {
		return own
	}
	return s.entryWhere()
}

func (s *outliner) describe(event *flow.Event) (Word, Facts) {
	switch event.Kind {
	case flow.Check:
		return wordCheck, factsOf(authorityGrades[s.contract.Grants(event.Value, true)])
	case flow.Branch:
		return wordBranch, factsOf(authorityGrades[max(s.contract.Grants(event.Value, true), s.contract.Grants(event.Value, false))])
	case flow.Write:
		return writeWord(event), keyFacts(event.Target)
	case flow.Call:
		return callWords[event.How], s.target(event).With(s.callFacts(event))
	case flow.Create:
		if event.Target != nil {
			return wordCreate2, Facts{}
		}
		return wordCreate, Facts{}
	case flow.Emit:
		return wordEmit, Facts{}
	case flow.Return:
		return wordReturn, Facts{}
	case flow.Destroy:
		return wordSelfdestruct, Facts{}
	}
	return wordMissing, Facts{}
}

// spell writes a value in prefix order.
func (s *outliner) spell(v *flow.Value, depth int) {
	if v == nil {
		return
	}
	s.contract.Spend(20)
	v = v.Bare()
	facts := s.control(v).With(s.roles.of(v))
	facts.addIf(v.Wraps, wraps)
	facts.addIf(v.Is(0), isZero)
	facts.addIf(v.Influence&flow.FromTime != 0, fromTime)
	facts.addIf(v.Origin&flow.FromState != 0, fromState)
	s.push(opWords[v.Op], facts, s.ownOrEntry(v.Where))
	operands := v.Args
	switch {
	case v.Op == flow.Result: // they follow its call
		return
	case !s.spelled[v]:
		s.spelled[v] = true
	case depth <= 0:
		return
	default:
		operands = operands[:min(len(operands), mostOperands)]
	}
	for _, operand := range operands {
		s.spell(operand, depth-1)
	}
}

// StartsStatement tells the token that opens each statement of an outline from the values that follow it.
func (w Word) StartsStatement() bool { return w < opWords[flow.Unknown] }
