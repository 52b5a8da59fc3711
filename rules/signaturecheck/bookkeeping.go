package signaturecheck

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// cursors are the records that a trace both changes and uses to pick a place to write, as with an account's delegate and
// the number of its checkpoints. A second call writes elsewhere, so neither they nor those places mark a proof as used.
type cursors []*flow.Slot

func (s slicer) findCursors() (found cursors) {
	s.Contract.Spend(len(s.Trace.Events))
	changed := map[*flow.Slot]bool{}
	var keys []*flow.Value
	for _, write := range s.Trace.Events {
		if write.Kind == flow.Write && !write.Reverts {
			changed[write.Target.Slot] = changed[write.Target.Slot] || !write.Value.Constant()
			keys = append(keys, write.Target.Args...)
		}
	}
	for _, key := range keys {
		if read := readBehind(key); read != nil && changed[read.Slot] && !slices.Contains(found, read.Slot) {
			found = append(found, read.Slot)
		}
	}
	return found
}

// readBehind gives the entry of a record that a key is, perhaps less one, or nil.
func readBehind(key *flow.Value) *flow.Value {
	if key = key.Bare(); key.Op == flow.Sub && key.Args[1].Is(1) {
		key = key.Args[0].Bare()
	}
	if key.Op != flow.Load || len(key.Args) == 0 {
		return nil
	}
	return key
}

// moveWith reports whether a write is to a cursor, or to a place that one picks.
func (c cursors) moveWith(write *flow.Event) bool {
	return slices.Contains(c, write.Target.Slot) || slices.ContainsFunc(write.Target.Args, func(key *flow.Value) bool {
		read := readBehind(key)
		return read != nil && slices.Contains(c, read.Slot)
	})
}

// isSharedBudget matches a write to the record of a whole Merkle tree, such as what is left of a round of an airdrop.
// That caps all claims together, and stops none from being repeated, unless every claim closes the record.
func (s slicer) isSharedBudget(write *flow.Event) bool {
	var picksRoot uint64
	for _, root := range s.expected {
		picksRoot |= root.Params
	}
	place := write.Target
	isOfTree := place.Params != 0 && place.Params&^picksRoot == 0 && !place.KeyedBy(flow.FromSender|flow.FromHash) && !place.KeyedByAccount()
	_, adjusts := analysis.AdjustmentOf(write)
	return s.isMerkle && isOfTree && (adjusts || write.Value.Is(0) && !analysis.Always(write, s.effects.main.Given))
}
