package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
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

// siblingsGuard gives the guard of the functions that do the same, or else the contract's only guard. It is false if several would do.
func (s *slicer) siblingsGuard(editor fix.Editor, found sink) (sibling, bool) {
	guarded := filter.Where(guardedSiblings(s.Contract), func(other sibling) bool {
		return slices.Contains(editor.Modifiers(other.trace.Entry), other.use)
	})
	// Every kind of function changes balances, so that says nothing about who should mint or burn.
	changesBalances := found.word == wordMint || found.word == wordTake
	alike := filter.Where(guarded, func(other sibling) bool { return !changesBalances && doesTheSame(other.trace, found.event) })
	if len(alike) == 0 && len(guarded) > 0 && s.hasOneRole(guarded[0]) {
		alike = guarded
	}
	if len(alike) == 0 || slices.ContainsFunc(alike, func(other sibling) bool { return other.name() != alike[0].name() }) {
		return sibling{}, false
	}
	return alike[0], true
}

// hasOneRole reports whether a guard is for a general admin, and no function has another modifier that looks like a guard.
func (s *slicer) hasOneRole(guard sibling) bool {
	isOtherRole := func(use *solparser.Invocation) bool {
		name := resolve.LastName(use.Name)
		return name != guard.name() && strings.Contains(strings.ToLower(name), "only") && name != "onlyPayloadSize"
	}
	return !guard.isForOneJob() && !slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
		return slices.ContainsFunc(trace.Entry.Decl.Modifiers, isOtherRole)
	})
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
