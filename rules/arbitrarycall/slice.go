package arbitrarycall

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/internal/supplied"
	"github.com/stip-ci/stip-ci/solparser"
)

func (s *slicer) slice() {
	if !s.StartsTransactions() {
		return
	}
	namesParty := false
	for _, call := range s.Trace.Events {
		switch {
		case call.Kind != flow.Call || call.Reverts:
		case isRawCall(call):
			s.sliceCall(freeCall{event: call, target: call.Target, head: selectorPart(call)})
		case call.Known.Effect == protocol.Approves || call.Argument(protocol.Payer) != nil:
			namesParty = namesParty || slices.ContainsFunc(call.Arguments, mayBePickedAccount)
		case mayBeOrder(call):
			s.sliceOrder(call)
		}
	}
	if namesParty {
		s.sliceTransfers()
	}
}

func (s *slicer) sliceTransfers() {
	for _, transfer := range s.Contract.Transfers(s.Trace) {
		switch {
		case transfer.Effect == protocol.Approves && mayBePicked(transfer.To) && !s.announcesCaller(transfer):
			s.sliceApproval(transfer)
		case transfer.Pulls() && !s.announcesCaller(transfer):
			s.slicePull(transfer, segment.Facts{})
		}
	}
}

// announcesCaller matches a token's front contract, which first tells the token for whom it acts.
func (s *slicer) announcesCaller(transfer analysis.Transfer) bool {
	if transfer.Event.Method != s.Trace.Entry.Decl.Name {
		return false
	}
	for call := range s.Beside(transfer.Event) {
		tellsToken := call.Kind == flow.Call && !analysis.OnlyReads(call) && supplied.Same(call.Target, transfer.Token)
		if tellsToken && call.Precedes(transfer.Event) && len(call.Arguments) == 1 && call.Arguments[0].IsCaller() {
			return true
		}
	}
	return false
}

// mayBePicked is a quick test that spares most transfers the search for what confines them.
func mayBePicked(v *flow.Value) bool {
	return v != nil && !v.IsCaller() && v.Origin&(flow.FromInput|flow.FromState|flow.FromResult) != 0
}

func mayBePickedAccount(v *flow.Value) bool {
	return mayBePicked(v) && (supplied.MayBeAddress(v) || supplied.MayBeAddress(supplied.Plain(v)))
}

// reach is how an outsider gets to a sink.
type reach struct {
	facts segment.Facts
	// relay is set where only one contract may call, but anyone can have it do so with their own bytes.
	relay flow.Where
}

// unguarded reports whether nothing that was seen might keep an outsider away.
func (r reach) unguarded() bool {
	return r.facts.Has(supplied.NoSignOfGuard) || r.facts.Has(relayedByOpenEntry)
}

// mayBeReached is a quick test that spares what only an admin can do the search for who chooses its inputs.
// An outsider's data gets past a guard only in a callback that admits one other contract, and decodes bytes.
func (s *slicer) mayBeReached(event *flow.Event) bool {
	return s.OpenAt(event) || len(permittedCallers(event)) > 0 && (s.Trace.Entry.IsFallback() || slices.ContainsFunc(s.Trace.Entry.Params(), isBytes))
}

func isBytes(typ *resolve.Type) bool { return typ.Kind == resolve.Bytes }

// begin starts a sequence for a sink that takes input, and reports false if no outsider can get there more than once.
func (s *slicer) begin(event *flow.Event, input supplied.Input) (reach, bool) {
	if runsWithin(event, func(f *solparser.Function) bool { return f.Kind == solparser.Constructor }) {
		return reach{}, false // it is a new contract that acts, not this one
	}
	if s.OpenAt(event) && s.anyoneCanRelay(event, input) {
		s.Begin(event)
		return reach{segment.FactsOf(relayedByOpenEntry), s.EntryWhere()}, true
	}
	if s.OpenAt(event) {
		return reach{facts: s.BeginWith(event, input)}, true
	}
	if !isDecoded(input) {
		return reach{}, false
	}
	relay := s.findRelay(event, input.Value).where
	if relay.Frame == nil {
		return reach{}, false
	}
	s.Begin(event)
	return reach{segment.FactsOf(relayedByOpenEntry), relay}, true
}

// runsWithin reports whether one of the functions that lead to event passes a test.
func runsWithin(event *flow.Event, test func(*solparser.Function) bool) bool {
	for frame := event.Frame; frame != nil; frame = frame.Caller.Frame {
		if test(frame.Function.Decl) {
			return true
		}
	}
	return false
}

// finish ends a sequence at the user's own code that leads to event.
func (s *slicer) finish(word segment.Word, facts segment.Facts, event *flow.Event, how reach, explain func(*segment.Explanation, string)) {
	s.PushSink(word, facts.With(how.facts), event.Where)
	site := segment.OutsideLibraries(event.Where)
	s.Finish(site, func(e *segment.Explanation) {
		if analysis.CallbackOf(s.Trace.Entry) != analysis.NoCallback && word != wordPull {
			e.YieldsTo = "access-control" // the callback lacks one check, whatever it then does with the contract's own funds
		}
		if how.relay.Frame != nil {
			e.Step(how.relay, "anyone can have that caller call back with their own data")
		}
		explain(e, segment.Quote(segment.InOwnCodeOr(site)))
	})
}
