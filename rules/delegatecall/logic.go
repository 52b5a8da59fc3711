package delegatecall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/solparser"
)

// isStateless matches a helper that is only there to be delegated to itself.
func (s *slicer) isStateless() bool {
	for _, base := range s.Contract.Resolved.Lineage().Order {
		if base.Decl.DeclaresStorage() {
			return false
		}
	}
	return len(s.Contract.Resolved.Lineage().Missing) == 0 && !slices.ContainsFunc(s.Contract.Changers(), func(trace *flow.Trace) bool {
		s.Contract.Spend(len(trace.Events))
		return trace.Entry.IsFallback() || slices.ContainsFunc(trace.Events, func(e *flow.Event) bool { return e.Kind == flow.Write })
	})
}

// expectsProxy reports whether the entry point makes sense only on a proxy's storage: its delegatecall lies in the library that
// keeps a diamond's storage, or it calls on its own address a function that the contract does not have.
func (s *slicer) expectsProxy(call *flow.Event) bool {
	owner := call.Frame.Function.Contract
	if owner != nil && owner.Decl.Kind == solparser.Library && slices.ContainsFunc(owner.Own(), analysis.IsStorageAccessor) {
		return true
	}
	s.Contract.Spend(len(s.Trace.Events))
	return slices.ContainsFunc(s.Trace.Events, func(other *flow.Event) bool {
		callsItself := other.Kind == flow.Call && other.Method != "" && other.Target.IsThis()
		return callsItself && s.Contract.Resolved.Member(other.Method) == nil
	})
}
