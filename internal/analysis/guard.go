package analysis

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Guard is one test of who is calling, or of who has signed.
type Guard struct {
	// Check is the check or branch that the test is part of.
	Check *flow.Event
	// Subject is the caller, tx.origin or a signer.
	Subject *flow.Value
	// Against is the account that Subject is compared with, or the record or answer that is looked up by it.
	Against *flow.Value
	// Authority is who can pass this test alone.
	Authority Authority
}

// Slot gives the storage that the guard reads, or that names the contract which it asks, or nil.
// Writes and Open say who can change it.
func (g Guard) Slot() *flow.Slot {
	relied := g.Against
	if relied.Op == flow.Result {
		relied = relied.Event.Target.Bare()
	}
	if relied.Op != flow.Load {
		return nil
	}
	return relied.Slot
}

// ByOrigin reports whether the guard tests tx.origin, which every contract that the account calls can pass.
func (g Guard) ByOrigin() bool { return g.Subject.Bare().Op == flow.TxOrigin }

// IsRole reports whether the guard asks for a stored account or list that is the same whatever the arguments, such as
// `owner` or `minters`, and not for a balance or for the owner of one record.
func (c *Contract) IsRole(g Guard) bool {
	record := g.Against
	if record.Op == flow.Result { // an authority, unless it is asked for a balance or about one item
		return record.Params == 0 && record.Event.Known.Answer == protocol.OtherAnswer
	}
	if record.Op != flow.Load {
		return false
	}
	if subjectAmong(record.Args) == nil {
		return !record.KeyedBy(flow.FromParam)
	}
	pickedByArgument := func(key *flow.Value) bool {
		return !identifies(key) && (key.Origin&flow.FromParam != 0 || key.Type.IsAddress() && key.Params != 0)
	}
	return !slices.ContainsFunc(record.Args, pickedByArgument) && (record.Type.Kind == resolve.Bool || c.holdsMarks(record.Slot))
}

// holdsMarks reports whether a slot is only ever given constants, or positions in an array as a set's index is.
func (c *Contract) holdsMarks(slot *flow.Slot) bool {
	for write := range c.Writes(slot) {
		stored := write.Event.Value.Bare()
		isPosition := stored.Op == flow.Load && stored.Slot.Name == "length" || reorders(write.Event)
		if !stored.Constant() && !isPosition {
			return false
		}
	}
	return true
}

var guards Cache[*flow.Trace, []Guard]

// Guards lists the tests of identity in a trace's checks and branches, in order. A check counts only the tests that
// must succeed, so a deny list is no guard.
func (c *Contract) Guards(trace *flow.Trace) []Guard {
	return guards.Get(c, trace, func() (found []Guard) {
		for _, event := range trace.Events {
			if event.Reverts || event.Kind != flow.Check && event.Kind != flow.Branch {
				continue
			}
			tests := c.GuardsIn(event.Value, true)
			if event.Kind == flow.Branch {
				tests = append(tests, c.GuardsIn(event.Value, false)...)
			}
			for _, guard := range tests {
				guard.Check = event
				found = append(found, guard)
			}
		}
		return found
	})
}

// GuardsIn lists the tests of identity that help cond to come out as holds. Their Check is nil.
func (c *Contract) GuardsIn(cond *flow.Value, holds bool) (found []Guard) {
	budget := 40
	var split func(cond *flow.Value, holds bool)
	split = func(cond *flow.Value, holds bool) {
		budget--
		cond = cond.Bare()
		switch {
		case budget < 0, cond.Influence&(flow.FromSender|flow.FromInput) == 0, !mayIdentify(cond):
		case cond.Op == flow.Not:
			split(cond.Args[0], !holds)
		case cond.Op == flow.And, cond.Op == flow.Or:
			split(cond.Args[0], holds)
			split(cond.Args[1], holds)
		default:
			c.Spend(5)
			if guard := c.guardOf(cond, holds); guard.Subject != nil {
				found = append(found, guard)
			}
		}
	}
	split(cond, holds)
	return found
}

// guardVerbs start the names of the methods by which an authority answers, or reverts, when it is asked about an account.
var guardVerbs = []string{"only", "is", "has", "can", "check", "require", "ensure", "assert", "enforce", "verify", "validate", "auth"}

// AsksPermission reports whether a call's method is named as a question or a check is.
func AsksPermission(call *flow.Event) bool {
	name := strings.TrimLeft(call.Method, "_")
	return slices.ContainsFunc(guardVerbs, func(verb string) bool {
		rest, found := strings.CutPrefix(name, verb)
		return found && (verb == "auth" || rest == "" || rest[0] < 'a')
	})
}

var authorityCalls Cache[*flow.Trace, []*flow.Event]

// askedOfAuthority grades the calls by which a trace leaves the decision to another contract with no check of its own
// that could be read: one that returns nothing and is not declared a view, or the `canCall` of an access manager.
func (c *Contract) askedOfAuthority(trace *flow.Trace, given *flow.Assumption) Authority {
	calls := authorityCalls.Get(c, trace, func() (found []*flow.Event) {
		for _, call := range trace.Events {
			if call.Kind != flow.Call || call.Reverts || !slices.ContainsFunc(call.Arguments, (*flow.Value).IsCaller) {
				continue
			}
			aboutCallerAlone := !slices.ContainsFunc(call.Arguments, func(arg *flow.Value) bool {
				return arg.Influence&flow.FromParam != 0
			})
			onlyReverts := call.Callee == nil || len(call.Callee.Decl.Returns) == 0
			asksManager := call.Method == "canCall" && call.MayFail
			if asksManager || AsksPermission(call) && aboutCallerAlone && onlyReverts && ignored(trace, call) {
				found = append(found, call)
			}
		}
		return found
	})
	for _, call := range calls {
		if (Always(call, given) || Always(call, trace.Final)) && c.ControlOf(call.Target)&ByUser == 0 {
			return Listed
		}
	}
	return Anyone
}

func ignored(trace *flow.Trace, call *flow.Event) bool {
	trace.FindUses()
	return call.Result.Uses == 0
}

// Always reports whether event has run wherever given holds.
func Always(event *flow.Event, given *flow.Assumption) bool {
	for assumption := range given.Recent {
		if assumption == event.Given {
			return true
		}
	}
	return event.Given == nil
}
