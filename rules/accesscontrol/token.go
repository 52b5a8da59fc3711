package accesscontrol

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// tokenViews are the functions of ERC-20, ERC-721 and ERC-1155 that say who holds a token or may spend it.
var tokenViews = []string{"balanceOf", "ownerOf", "allowance", "getApproved", "isApprovedForAll"}

var tokenRecords analysis.Cache[struct{}, []*flow.Slot]

// isTokenRecord reports whether one of the tokenViews is the slot's getter, or returns what the slot holds.
func isTokenRecord(c *analysis.Contract, slot *flow.Slot) bool {
	if declared := slot.Declared; declared != nil && (slices.Contains(tokenViews, slot.Name) || flow.IsStub(declared.Scope)) {
		return slot.Name != "roles" && slot.Name != "usedNonces"
	}
	records := tokenRecords.Get(c, struct{}{}, func() (slots []*flow.Slot) {
		for _, function := range c.Exposed() {
			if !function.ReadOnly() || !slices.Contains(tokenViews, function.Decl.Name) {
				continue
			}
			view := c.Trace(function)
			view.FindUses()
			for _, v := range view.Values {
				if v.Op == flow.Load && v.Uses&flow.Returned != 0 && v.KeyedBy(flow.FromParam) {
					slots = append(slots, v.Slot)
				}
			}
		}
		return slots
	})
	return slices.ContainsFunc(records, slot.Overlaps)
}

// isTokenBalance reports whether a place holds one account's amount of the contract's own token.
func isTokenBalance(c *analysis.Contract, place *flow.Value) bool {
	accounts := 0
	for _, key := range place.Args {
		if key.Type.IsAddress() {
			accounts++
		}
	}
	return accounts == 1 && !place.Type.IsAddress() && place.Type.Kind != resolve.Bool && isTokenRecord(c, place.Slot)
}

var transferHelpers analysis.Cache[struct{}, map[*resolve.Function]bool]

// inTransfer reports whether a frame runs inside a helper by which the token's own `transfer` moves balances. Every holder
// passes the checks in there, and sets off the fees and counters, so they say nothing about who may call.
func (e *entry) inTransfer(frame *flow.Frame) bool {
	helpers := transferHelpers.Get(e.contract, struct{}{}, func() map[*resolve.Function]bool { return findTransferHelpers(e.contract) })
	for ; frame != nil && len(helpers) > 0; frame = frame.Caller.Frame {
		if helpers[frame.Function] {
			return true
		}
	}
	return false
}

func findTransferHelpers(c *analysis.Contract) map[*resolve.Function]bool {
	helpers := map[*resolve.Function]bool{}
	for _, trace := range c.Changers() {
		if trace.Entry.Decl.Name != "transfer" || isGuarded(c, trace, nil) {
			continue
		}
		for _, write := range trace.Events {
			if write.Kind != flow.Write || !write.Target.KeyedBy(flow.FromSender) || !isTokenBalance(c, write.Target) {
				continue
			}
			for frame := write.Frame; frame != nil && frame != trace.Root; frame = frame.Caller.Frame {
				helpers[frame.Function] = true
			}
		}
	}
	return helpers
}
