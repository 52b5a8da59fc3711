package analysis

import (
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
			record := DemandedMark(&flow.Assumption{Cond: Unnegated(event.Value), Holds: event.Value.Bare().Op != flow.Not})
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

// keyedByCall reports whether a record is looked up by a hash of at least a target, an amount and calldata.
func keyedByCall(record *flow.Value) bool {
	const partsOfACall = 3
	return slices.ContainsFunc(record.Args, func(key *flow.Value) bool {
		return key.Bare().Op == flow.Hash && bits.OnesCount64(key.Params) >= partsOfACall
	})
}

// keyedByCalldata reports whether a record is looked up by the whole of msg.data, as that of a contract's own timelock is.
func keyedByCalldata(record *flow.Value) bool {
	isCalldata := func(v *flow.Value) bool { return v.Bare().Op == flow.Calldata && v.Bare().Name == "data" }
	return slices.ContainsFunc(record.Args, func(key *flow.Value) bool {
		return isCalldata(key) || slices.ContainsFunc(flow.HashParts(key), isCalldata)
	})
}
