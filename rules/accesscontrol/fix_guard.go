package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/segment"
)

var (
	// adminVerbs start the names of what only an admin is meant to do. A function of another name may be meant for everyone, or for
	// the holder of an asset, or for another contract.
	adminVerbs = lazy.Regexp(`^((?i:set|change|(un)?freeze|(un)?pause|enable|disable|exclude|include|(black|white)list|mint|burn|` +
		`rescue|recover|withdraw|admin|upgrade)($|[A-Z_0-9])|(transfer|renounce)Ownership$)`)
	// meantToBeOpen matches a comment which says so.
	meantToBeOpen = lazy.Regexp(`(?i)any ?(one|body)|every ?(one|body)|permissionless|faucet`)
)

// addSiblingsGuard drafts the modifier by which the functions most like this one keep outsiders away.
func (s *slicer) addSiblingsGuard(editor fix.Editor, found sink) []finding.Fix {
	c, entry := s.Contract, s.Trace.Entry
	isAdmins := adminVerbs().MatchString(entry.Decl.Name) || found.word == segment.WordSelfdestruct
	// Behind a proxy there is no owner until an initialiser has run.
	initialises := s.SinkFacts().Has(segment.RunsOnce) || s.SinkFacts().Has(onlyIfUnset) || c.RunsOnce(s.Trace)
	if !isAdmins || initialises || s.testsSender() || s.servesUsers(found) || editor.IsDeliberate(entry.Decl, meantToBeOpen) {
		return nil
	}
	guard, ok := s.siblingsGuard(editor, found)
	hasOtherCallers := callsItselfByData(c) || fix.CalledInternally(c.Resolved, entry) || fix.CalledByProject(entry)
	if !ok || !s.wouldHold(guard) || hasOtherCallers {
		return nil
	}
	return fix.Draft("Add "+guard.name(), editor.AddModifier(guard.name(), false))
}

// testsSender reports whether the function asks about its caller, or may do so in code that is missing.
// Its author then had someone in mind, and another guard would overrule that.
func (s *slicer) testsSender() bool {
	fromSender := func(v *flow.Value) bool { return v != nil && v.Influence&flow.FromSender != 0 }
	return slices.ContainsFunc(s.Trace.Events, func(event *flow.Event) bool {
		return event.Kind == flow.Missing || isTest(event) && fromSender(event.Value)
	})
}

// servesUsers reports whether the function looks meant for everyone, as one does that takes payment, keeps its caller's records
// or deploys a contract.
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
	storesCaller := found.value != nil && found.value.IsCaller()
	isPaid := s.Trace.Entry.Payable() && found.word != segment.WordSelfdestruct
	deploys := slices.ContainsFunc(s.Trace.Events, creates)
	dealsWithCaller := isPaid || s.gives || rewardsCaller || storesCaller || slices.ContainsFunc(s.Trace.Values, isCallersRecord)
	if dealsWithCaller || deploys || s.proves || needsConsent || isChore {
		return true
	}
	return found.word == wordRecord && s.usersAlsoWrite(found.event.Target.Slot)
}

// usersAlsoWrite reports whether another open function writes a part of the same variable, which is then a record of users' own.
func (s *slicer) usersAlsoWrite(slot *flow.Slot) bool {
	for slot.Parent != nil {
		slot = slot.Parent
	}
	writes := func(event *flow.Event) bool { return event.Kind == flow.Write && event.Target.Slot.Overlaps(slot) }
	return slices.ContainsFunc(s.Contract.Changers(), func(other *flow.Trace) bool {
		return other != s.Trace && !other.IsConstructor() && !isGuarded(s.Contract, other, nil) && slices.ContainsFunc(other.Events, writes)
	})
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
