package reentrancy

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// window is what a trace does on either side of an external call.
type window struct {
	*analysis.Contract
	trace *flow.Trace
	call  *flow.Event
	// before and after are the events on the paths through the call. In a loop, one event can be in both.
	before, after []*flow.Event
	// changes are all those of the trace. Of them, made come before the call, and pending after it.
	changes, made, pending []change
	// behind are the writes that the callee itself makes after it has called a user.
	behind []lateWrite
	// stale is what was read before the call, and fresh what is read and tested after it, unless the window is shut.
	// They hold only the gathered state.
	stale, fresh *readings
	gathered     flow.ReadSet
	// shared holds what those are taken from, where walk stands for this window.
	shared *sharedUses
	walk   flow.WalkSet
	locks  []analysis.Lock
	// recordLocks are the locks of single records, which a nested call may avoid.
	recordLocks []change
	// remoteLock is a modifier that seems to keep a lock in another contract.
	remoteLock *resolve.Function
	payouts    segment.Facts
	// open and userCalls are nil until openFunctions and earlierCallsOfUsers are asked.
	open      *openFunctions
	userCalls []*flow.Event
	// recordChecks is the last answer of checksOfRecord.
	recordChecks recordChecks
	// calleePays says that the callee sends the user ether, or a token that has a hook.
	calleePays bool
	// calleeIsLocked says that the callee refuses a second call while it calls the user.
	calleeIsLocked bool
	// foreign says that the call may run a user's code, which makes other functions and contracts worth asking about.
	foreign bool
	// relayed says that the callee pays or calls the user for us, so that the numbers it is given are amounts.
	relayed bool
	// onlyAdmin says that foreign code cannot run the same function again.
	onlyAdmin bool
	// barred says that a guard or a lock keeps foreign code from running the same function again.
	barred bool
	// keepsControl says that the callee is the protocol's own code, and calls no user.
	keepsControl bool
	// servesUser says that an admin or a keeper makes the call, but that it goes to a user, who can call the open functions.
	servesUser bool
}

// sharesLoop reports whether event can run again, in a later round, after call.
func sharesLoop(call, event *flow.Event) bool {
	for loop := call.Region.Loop; loop != nil; loop = loop.Parent.Loop {
		if event.Index >= loop.Start && event.Index < loop.End {
			return true
		}
	}
	return false
}

// windowAround returns nil if nothing that bears on the contract's state follows the call. The window lasts until the next is made.
func (s *slicer) windowAround(call *flow.Event) *window {
	s.before, s.after = s.before[:0], s.after[:0]
	for event := range s.Trace.Around(call) {
		switch {
		case call.Precedes(event):
			s.after = append(s.after, event)
		case event.Precedes(call):
			s.before = append(s.before, event)
			if sharesLoop(call, event) {
				s.after = append(s.after, event)
			}
		}
	}
	before, after := s.before, s.after
	s.Contract.Spend(len(before) + len(after))
	acts := func(event *flow.Event) bool { return event.Kind != flow.Branch && event.Kind != flow.Return }
	behind := lateWritesBehind(s.Contract, call)
	if !slices.ContainsFunc(after, acts) && !pullsFunds(call) && len(behind) == 0 {
		return nil
	}
	s.stale.reset()
	s.fresh.reset()
	s.window = window{
		Contract: s.Contract, trace: s.Trace, call: call, before: before, after: after, behind: behind,
		made: s.made[:0], pending: s.pending[:0], stale: &s.stale, fresh: &s.fresh, shared: &s.shared,
	}
	w := &s.window
	w.listChanges()
	s.made, s.pending = w.made, w.pending
	return w
}

func (w *window) listChanges() {
	w.changes = changesOf(w.Contract, w.trace)
	for made := range changesBy(w.changes, w.before...) {
		w.made = append(w.made, made)
	}
	// A token tells the payer of a transfer before it moves anything, and the payee afterwards.
	for own := range changesBy(w.changes, w.call) {
		if own.home == inHoldings && own.direction == up {
			w.pending = append(w.pending, own)
		} else if own.direction != eitherWay {
			w.made = append(w.made, own)
		}
	}
	for pending := range changesBy(w.changes, w.after...) {
		// What a user's own contract records is theirs to falsify anyway.
		if pending.home != elsewhere || !chosenByUser(w.Contract, pending.contract, pending.event) {
			w.pending = append(w.pending, pending)
		}
	}
	w.made, w.pending = distinct(w.made, w.call), distinct(w.pending, w.call)
}

// distinct keeps the first of the changes that do the same to the same place, on each side of call.
func distinct(changes []change, call *flow.Event) []change {
	if len(changes) < 2 {
		return changes
	}
	type look struct {
		place, value uint64
		home
		direction
		isEarlier bool
	}
	const usualCount = 32 // a list this short is searched faster than a map
	first, others := make([]look, 0, usualCount), map[look]bool{}
	return slices.DeleteFunc(changes, func(made change) bool {
		key := look{made.event.Target.Key, 0, made.home, made.direction, made.event.Index < call.Index}
		if size := made.size(); size != nil {
			key.value = size.Key
		}
		switch {
		case slices.Contains(first, key), len(others) > 0 && others[key]:
			return true
		case len(first) < usualCount:
			first = append(first, key)
		default:
			others[key] = true
		}
		return false
	})
}

func pullsFunds(call *flow.Event) bool {
	return call.Kind == flow.Call && call.Known.Effect == protocol.Moves && call.Argument(protocol.Payer) != nil
}

// madeBefore reports whether a place is written on every path to the call.
func (w *window) madeBefore(key uint64) bool {
	return slices.ContainsFunc(w.made, func(made change) bool {
		return made.home == inStorage && made.event.Target.Key == key && w.alwaysRuns(made.event)
	})
}

// alwaysRuns reports whether whatever an earlier event was conditional on still holds at the call.
func (w *window) alwaysRuns(earlier *flow.Event) bool { return analysis.Always(earlier, w.call.Given) }
