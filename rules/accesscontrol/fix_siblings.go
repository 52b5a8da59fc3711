package accesscontrol

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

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
