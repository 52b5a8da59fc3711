package analysis

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

var approvalRecords Cache[*flow.Trace, []*flow.Slot]

// approvedBeforehand grades an entry point that runs only a call whose hash the privileged have stored, as a timelock
// does, or a multisig that counts its owners' approvals.
func (c *Contract) approvedBeforehand(trace *flow.Trace) Authority {
	records := approvalRecords.Get(c, trace, func() (found []*flow.Slot) {
		takesBytes := slices.ContainsFunc(trace.Entry.Params(), func(param *resolve.Type) bool { return param.Kind == resolve.Bytes })
		for assumption := range trace.Final.Recent {
			if record := DemandedMark(assumption); record != nil && (keyedByCalldata(record) || takesBytes && keyedByCall(record)) {
				found = append(found, record.Slot)
			}
		}
		if !takesBytes {
			return found
		}
		for _, event := range trace.Events {
			if event.Kind != flow.Branch || event.Region.Loop == nil {
				continue
			}
			record := DemandedMark(assumed(event.Value, true))
			if record != nil && len(record.Args) > 1 && keyedByCall(record) {
				found = append(found, record.Slot)
			}
		}
		return found
	})
	if slices.ContainsFunc(records, func(slot *flow.Slot) bool { return !c.Open(slot) }) {
		return Signed
	}
	return Anyone
}

// reachesQuorum matches a demand that a proposal has enough votes, which only the privileged cast, one each.
func (c *Contract) reachesQuorum(cond *flow.Value, holds bool) bool {
	if cond.Op != flow.Less {
		return false
	}
	votes, quorum := cond.Args[0].Bare(), cond.Args[1]
	if holds {
		votes, quorum = cond.Args[1].Bare(), cond.Args[0]
	}
	if votes.Op != flow.Load {
		return false
	}
	isProposals := votes.KeyedBy(flow.FromInput) && !votes.KeyedBy(flow.FromSender) && !votes.KeyedByAccount()
	isFixed := quorum.Influence&(flow.FromCaller|flow.FromBlock) == 0 && !quorum.Is(0)
	return isProposals && isFixed && c.countsVotes(votes.Slot) && c.onlyPrivilegedSet(votes.Slot) &&
		c.unboundParams(entryOf(cond))&^votes.Params == 0 // the votes are for nothing but what they are kept under
}

// entryOf gives the entry point in whose run v was worked out.
func entryOf(v *flow.Value) *resolve.Function {
	frame := v.Frame
	for frame.Caller.Frame != nil {
		frame = frame.Caller.Frame
	}
	return frame.Function
}

var unbound Cache[*resolve.Function, uint64]

// unboundParams gives the parameters that an entry point puts into a call, and does not require to match a record.
func (c *Contract) unboundParams(entry *resolve.Function) uint64 {
	return unbound.Get(c, entry, func() (params uint64) {
		trace := c.Trace(entry)
		c.Spend(len(trace.Events))
		for _, call := range trace.Events {
			if call.Kind != flow.Call || IsView(call) {
				continue
			}
			for _, part := range slices.Concat(call.Args, []*flow.Value{call.Target, call.Value}) {
				if part != nil && part.Origin&flow.FromParam != 0 {
					params |= part.Params
				}
			}
		}
		for assumption := range trace.Final.Recent {
			if cond := assumption.Cond; cond.Op == flow.Equal && assumption.Holds && cond.Origin&flow.FromState != 0 {
				params &^= cond.Params
			}
		}
		return params
	})
}

var voteCounts Cache[*flow.Slot, bool]

// countsVotes reports whether a slot only starts at zero or one and moves by one, and is raised by a function that marks its caller.
func (c *Contract) countsVotes(slot *flow.Slot) bool {
	c.AnalyseStorage()
	return voteCounts.Get(c, slot, func() (isRaised bool) {
		marksVoter := func(event *flow.Event) bool { return event.Kind == flow.Write && event.Target.KeyedBy(flow.FromSender) }
		for write := range c.Writes(slot) {
			stored := write.Event.Value.Bare()
			if write.Value.Slot != slot {
				stored = cmp.Or(stored.Field(slot.Name), stored).Bare()
			}
			isStep := (stored.Op == flow.Add || stored.Op == flow.Sub) && stored.Args[0].Bare().Slot == slot && stored.Args[1].Is(1)
			if !isStep && !stored.Is(0) && !stored.Is(1) {
				return false
			}
			c.Spend(len(write.Trace.Events))
			isRaised = isRaised || stored.Op == flow.Add && slices.ContainsFunc(write.Trace.Events, marksVoter)
		}
		return isRaised
	})
}

// keyedByCall reports whether a record is looked up by a hash of at least a target, an amount and calldata.
func keyedByCall(record *flow.Value) bool {
	const partsOfACall = 3
	return slices.ContainsFunc(record.Args, func(key *flow.Value) bool {
		return key.Bare().Op == flow.Hash && bits.OnesCount64(key.Params) >= partsOfACall
	})
}

// keyedByCalldata reports whether a record is looked up by the whole of msg.data, as that of a contract's own timelock is.
func keyedByCalldata(record *flow.Value) bool {
	return slices.ContainsFunc(record.Args, func(key *flow.Value) bool {
		return IsWholeCalldata(key) || slices.ContainsFunc(flow.HashParts(key), IsWholeCalldata)
	})
}
