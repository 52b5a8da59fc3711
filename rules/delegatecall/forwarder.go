package delegatecall

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// pushForwarder shows code that trusts the tail of msg.data, which a call of the contract itself lets the caller write.
func (s *slicer) pushForwarder(call *flow.Event, refused segment.Facts) {
	reading := s.forwardedSender()
	if reading.Frame == nil {
		return
	}
	refused.AddIf(excludesForwarder(call.Given), senderIsOwn)
	s.markAbusable(!s.SinkFacts().Has(appendsSender) && !refused.Has(senderIsOwn) && !refused.Has(refusesACaller))
	s.Push(wordForwarder, refused, reading)
}

// forwardedSender gives a place where another function takes its sender from the calldata. Its Frame is nil if there is none.
func (s *slicer) forwardedSender() flow.Where {
	if slices.ContainsFunc(s.Contract.Resolved.Lineage().Missing, func(base string) bool { return strings.Contains(base, "2771") }) {
		return s.EntryWhere()
	}
	for _, trace := range s.Contract.Changers() {
		s.Contract.Spend(len(trace.Values))
		if at := slices.IndexFunc(trace.Values, isForwardedSender); trace != s.Trace && at >= 0 {
			return trace.Values[at].Where
		}
	}
	return flow.Where{}
}

func isForwardedSender(v *flow.Value) bool {
	return v.Op == flow.Choice && v.IsCaller() && v.Origin&flow.FromCalldata != 0
}

// excludesForwarder matches a branch that is taken only if `msg.sender == _msgSender()`.
func excludesForwarder(given *flow.Assumption) bool {
	for assumption := range given.Recent {
		cond := assumption.Cond
		if cond.Op == flow.Equal && assumption.Holds && cond.Args[0].IsCaller() && cond.Args[1].IsCaller() {
			return true
		}
	}
	return false
}
