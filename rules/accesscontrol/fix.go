package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// addSiblingsGuard drafts the modifier by which the functions most like this one keep outsiders away.
// A function that users are meant to call needs some other check, and gets no fix.
func (s *slicer) addSiblingsGuard(found sink) []finding.Fix {
	c, entry := s.Contract, s.Trace.Entry
	editor, ok := fix.Edit(entry, c.Version)
	// Behind a proxy there is no owner until an initialiser has run.
	initialises := s.SinkFacts().Has(segment.RunsOnce) || s.SinkFacts().Has(onlyIfUnset) || c.RunsOnce(s.Trace) ||
		strings.HasPrefix(strings.TrimLeft(entry.Decl.Name, "_"), "init")
	if !ok || initialises || entry.IsFallback() || s.Trace.MissingModifier || s.servesUsers(found) || callsItselfByData(c) {
		return nil
	}
	guarded := filter.Where(guardedSiblings(c), func(other sibling) bool {
		return slices.Contains(editor.Modifiers(other.trace.Entry), other.use)
	})
	alike := filter.Where(guarded, func(other sibling) bool { return doesTheSame(other.trace, found.event) })
	if len(alike) == 0 && !slices.ContainsFunc(guarded, sibling.isForOneJob) {
		alike = guarded
	}
	differs := func(other sibling) bool { return other.name() != alike[0].name() }
	if len(alike) == 0 || slices.ContainsFunc(alike, differs) || !s.wouldHold(alike[0]) || fix.CalledInternally(c.Resolved, entry) {
		return nil
	}
	return fix.Draft("Add "+alike[0].name(), editor.AddModifier(alike[0].name(), false))
}

// servesUsers reports whether the function looks meant for everyone, as one does that takes payment or keeps its caller's records.
func (s *slicer) servesUsers(found sink) bool {
	isCallersRecord := func(v *flow.Value) bool {
		return (v.Op == flow.Load || v.Op == flow.Ref) && v.KeyedBy(flow.FromSender) || v.Op == flow.MsgValue
	}
	// Paying the caller is a sweep if it takes a whole balance, and otherwise a sale or a reward.
	rewardsCaller := slices.ContainsFunc(s.Contract.Transfers(s.Trace), func(move analysis.Transfer) bool {
		isSweep := found.word == wordPayout && move.Amount != nil && move.Amount.Bare().IsBalance()
		return move.To != nil && move.To.IsCaller() && !isSweep
	})
	// `burn(account, amount)` is the twin of `mint`. Any other way to take what is another's is more likely meant for its owner.
	namesAccount := found.owner != nil && found.owner.Bare().Op == flow.Param && found.owner.Type.IsAddress()
	burnsForAdmin := s.Trace.Entry.Decl.Name == "burn" && namesAccount
	needsConsent := (found.word == wordTake || found.word == wordDebit) && !burnsForAdmin
	// A caller who has no say in what happens may be a keeper, who is meant to call the function.
	isChore := found.word != segment.WordSelfdestruct && !steeredByCaller(found.event) && len(s.Trace.Entry.Params()) == 0 &&
		found.word != wordSetting
	return s.Trace.Entry.Payable() || s.gives || s.proves || needsConsent || rewardsCaller || isChore ||
		slices.ContainsFunc(s.Trace.Values, isCallersRecord)
}

func steeredByCaller(event *flow.Event) bool {
	return slices.ContainsFunc(append([]*flow.Value{event.Target, event.Value}, event.Args...), func(v *flow.Value) bool {
		return v != nil && v.Influence&flow.FromCaller != 0
	})
}

var selfCallers analysis.Cache[struct{}, bool]

// callsItselfByData matches a contract that runs encoded calls on itself. Any of its functions may be meant for that.
func callsItselfByData(c *analysis.Contract) bool {
	isSelfCall := func(event *flow.Event) bool {
		return event.Kind == flow.Call && event.How == flow.LowLevel && event.Target.IsThis()
	}
	return selfCallers.Get(c, struct{}{}, func() bool {
		return slices.ContainsFunc(c.Changers(), func(trace *flow.Trace) bool { return slices.ContainsFunc(trace.Events, isSelfCall) })
	})
}

// sibling is an entry point with a modifier that admits only the privileged.
type sibling struct {
	trace *flow.Trace
	use   *solparser.Invocation
	slot  *flow.Slot // that names them, or nil
	// isFirm is false if anyone can make themselves one of the privileged.
	isFirm bool
}

func (s sibling) name() string { return resolve.LastName(s.use.Name) }

// isForOneJob matches a guard such as onlyMinter, which says nothing about who should do other things.
func (s sibling) isForOneJob() bool {
	name := strings.ToLower(s.name())
	return !slices.ContainsFunc([]string{"owner", "admin", "gov", "auth"}, func(word string) bool { return strings.Contains(name, word) })
}

var siblings analysis.Cache[struct{}, []sibling]

func guardedSiblings(c *analysis.Contract) []sibling {
	return siblings.Get(c, struct{}{}, func() (found []sibling) {
		c.AnalyseStorage()
		for _, trace := range c.Changers() {
			if !isGuarded(c, trace, nil) {
				continue
			}
			for _, guard := range c.Guards(trace) {
				at, isFirm := segment.InEntry(guard.Check.Where).Span, guard.Authority.Privileged()
				for _, use := range trace.Entry.Decl.Modifiers {
					if use.Contains(at) && (isFirm || c.IsRole(guard)) && !guard.ByOrigin() {
						found = append(found, sibling{trace, use, guard.Slot(), isFirm})
					}
				}
			}
		}
		return found
	})
}

// doesTheSame reports whether a trace writes the slot that an event writes, or calls the method that it calls.
func doesTheSame(trace *flow.Trace, event *flow.Event) bool {
	return slices.ContainsFunc(trace.Events, func(other *flow.Event) bool {
		isAlike := other.Kind == event.Kind && other.Method == event.Method
		return isAlike && (event.Kind != flow.Write || other.Target.Slot == event.Target.Slot)
	})
}

// wouldHold is false for a guard that stays open to anyone, and where the function is what first names those whom the guard
// admits: then nobody could ever call it.
func (s *slicer) wouldHold(guard sibling) bool {
	setsGuard := slices.ContainsFunc(s.Trace.Events, func(event *flow.Event) bool {
		return event.Kind == flow.Write && guard.slot != nil && event.Target.Slot.Overlaps(guard.slot)
	})
	if setsGuard {
		return len(s.Contract.InitialValues(guard.slot)) > 0
	}
	return guard.isFirm
}

// useSender drafts msg.sender in place of each tx.origin of a check. One that names both is taken to mean both.
func useSender(p *segment.Pass, check *flow.Event) []finding.Fix {
	editor, ok := fix.Edit(check.Frame.Function, p.Contract.Version)
	if !ok {
		return nil
	}
	var edits []finding.Edit
	namesSender := fix.Holds(editor.PathTo(check.Span).Node(), func(node solparser.Node) bool {
		member, ok := node.(*solparser.Member)
		if ok && member.Name == "origin" && resolve.LastName(member.X) == "tx" {
			edits = append(edits, editor.Replace(member.Span, "msg.sender"))
		}
		return ok && member.Name == "sender"
	})
	if namesSender || len(edits) == 0 {
		return nil
	}
	return fix.Draft("Compare msg.sender", edits...)
}
