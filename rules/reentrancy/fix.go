package reentrancy

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// fixes drafts the ways to close a window: writing before the call, and the lock that the contract already has.
func (w *window) fixes(found witness) (drafts []finding.Fix) {
	if found.home == inStorage && found.event.Kind == flow.Write && found.event.Index > w.call.Index {
		drafts = w.moveWrites(found.site(w.call))
	}
	// A function that is locked already lets the attack in through another.
	unlocked := w.trace
	if way := found.reentry.trace; way != nil && w.lockedOut(w.trace) {
		unlocked = way
	}
	return append(drafts, w.addLock(unlocked)...)
}

// lockUse is a modifier by which an entry point takes a lock of the whole contract.
type lockUse struct {
	trace *flow.Trace
	use   *solparser.Invocation
	slot  *flow.Slot
}

var lockUses analysis.Cache[struct{}, []lockUse]

func (w *window) lockModifiers() []lockUse {
	return lockUses.Get(w.Contract, struct{}{}, func() (found []lockUse) {
		for _, trace := range w.Changers() {
			for _, use := range trace.Entry.Decl.Modifiers {
				if slot := w.lockOf(trace, use); slot != nil {
					found = append(found, lockUse{trace, use, slot})
				}
			}
		}
		return found
	})
}

// lockOf gives the lock that a modifier checks and takes, or nil if it takes none or also does anything else.
func (w *window) lockOf(trace *flow.Trace, use *solparser.Invocation) (lock *flow.Slot) {
	checks := 0
	for _, event := range trace.Events {
		switch {
		case event.Reverts || !use.Contains(segment.InEntry(event.Where).Span):
		case event.Kind == flow.Write && w.IsLock(trace, event.Target.Slot) && len(event.Target.Args) == 0:
			lock = event.Target.Slot
		case event.Kind == flow.Check && event.Value.Influence&(flow.FromCaller|flow.FromBlock) == 0:
			checks++
		case event.Kind != flow.Wrap:
			return nil
		}
	}
	if checks != 1 || !w.Tests(trace, lock) || w.RunsOnce(trace) {
		return nil
	}
	return lock
}

// addLock drafts the contract's lock for an entry point that no locked function needs to reach.
func (w *window) addLock(trace *flow.Trace) []finding.Fix {
	entry := trace.Entry
	editor, ok := fix.Edit(entry, w.Version)
	if !ok || !entry.Exposed() || entry.ReadOnly() || fix.IsCalledBack(entry) || trace.MissingModifier {
		return nil
	}
	var names []string
	for _, lock := range w.lockModifiers() {
		// The entry point's own calls may set off a locked callback, which the lock would then refuse.
		if w.Tests(trace, lock.slot) || w.mayReach(lock.trace, entry) || fix.IsCalledBack(lock.trace.Entry) {
			return nil
		}
		if slices.Contains(editor.Modifiers(lock.trace.Entry), lock.use) {
			names = append(names, resolve.LastName(lock.use.Name))
		}
	}
	if len(names) == 0 && hasUnusedGuard(entry) {
		names = append(names, "nonReentrant")
	}
	names = slices.Compact(names)
	if len(names) != 1 || fix.CalledInternally(w.Resolved, entry) {
		return nil
	}
	return fix.Draft("Add "+names[0]+" to "+entry.Decl.Name, editor.AddModifier(names[0], true))
}

// mayReach reports whether a locked function may rightly lead back to an entry point: it runs calls that it is given as data,
// or calls a contract that names the entry point.
func (w *window) mayReach(locked *flow.Trace, entry *resolve.Function) bool {
	callsIt := func(callee analysis.Callee) bool { return fix.NamedAsMethod(entry, callee.Contract.Lineage().Order...) }
	isStoredData := func(arg *flow.Value) bool { return arg.Type.Kind == resolve.Bytes && arg.Origin&flow.FromState != 0 }
	return slices.ContainsFunc(locked.Events, func(event *flow.Event) bool {
		if event.Kind != flow.Call {
			return false
		}
		runsData := event.How == flow.Delegate || strings.HasPrefix(event.Method, "exec") ||
			event.Method == "" && slices.ContainsFunc(event.Args, isStoredData)
		return runsData || slices.ContainsFunc(w.Callees(event), callsIt)
	})
}

// hasUnusedGuard matches a contract built on OpenZeppelin's ReentrancyGuard or its like. The scan that follows shows whether it locks.
func hasUnusedGuard(entry *resolve.Function) bool {
	modifier, _ := entry.Lookup("nonReentrant").(*resolve.Function)
	isUsed := fix.Mentions(entry.Decl, "nonReentrant")
	return modifier != nil && modifier.Decl.Kind == solparser.Modifier && len(modifier.Decl.Params) == 0 && !isUsed
}
