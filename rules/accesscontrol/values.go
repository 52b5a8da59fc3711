package accesscontrol

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// fromCaller reports whether v is the caller, or an id or hash that is derived from the caller.
// A module behind a dispatcher finds its caller at the end of the calldata.
func fromCaller(v *flow.Value) bool {
	isAppended := v.Influence&flow.FromCalldata != 0 && v.Origin&flow.FromParam == 0 && v.Type.IsAddress()
	return isAppended || v.Influence&flow.FromSender != 0 && v.Bare().Op != flow.TxOrigin
}

// isNewToken matches a contract that the function has just created, or has had a factory create.
func isNewToken(token *flow.Value) bool {
	made := cmp.Or(token.Bare().Stored, token).Bare()
	isOrdered := func(verb string) bool { return strings.HasPrefix(made.Event.Method, verb) }
	return made.Op == flow.Created || analysis.IsProceeds(made) && slices.ContainsFunc([]string{"create", "deploy", "clone"}, isOrdered)
}

// isDictated reports whether an argument goes into the value itself, and does not merely pick it from storage.
func isDictated(v *flow.Value) bool {
	return v.Origin&flow.FromParam != 0 && v.Origin&flow.FromCreate == 0 && v.Bare().Op != flow.BlockEntropy
}

// isPicked reports whether the caller can aim a key at a given record. A hash of the record's own contents cannot be
// aimed, nor can a number that another contract has just issued.
func isPicked(key *flow.Value) bool {
	isIssued := key.Bare().Op == flow.Result && changesState(key.Bare().Event)
	return key.Params != 0 && key.Origin&flow.FromHash == 0 && !isIssued
}

func isDerived(v *flow.Value) bool {
	return v.Origin&(flow.FromState|flow.FromResult|flow.FromBalance) != 0
}

// reachesOutsider reports whether a recipient is the caller or an address that the caller gives.
func reachesOutsider(to *flow.Value) bool {
	return to != nil && (to.IsCaller() || to.Origin&flow.FromParam != 0 && to.Origin&(flow.FromHash|flow.FromCreate) == 0)
}

// uncast looks through casts, those of a library that is missing too, and through a choice between an amount and zero.
func uncast(v *flow.Value) *flow.Value {
	for {
		switch v = v.Bare(); {
		case v.Op == flow.Narrow, v.Op == flow.Unknown && len(v.Args) == 1:
			v = v.Args[0]
		case v.Op == flow.Choice && v.Args[2].Is(0):
			v = v.Args[1]
		case v.Op == flow.Choice && v.Args[1].Is(0):
			v = v.Args[2]
		default:
			return v
		}
	}
}

// isSurplus matches a balance less something that the caller does not choose.
func isSurplus(amount *flow.Value) bool {
	return uncast(amount).Op == flow.Sub && amount.Origin&(flow.FromResult|flow.FromBalance) != 0 && !isDictated(amount)
}

// isBurnAddress matches the low addresses, such as zero and 0xdead, whose keys nobody has.
func isBurnAddress(v *flow.Value) bool {
	const highest = 0xffff
	return v.Type.IsAddress() && v.Bare().Op == flow.Number && v.Bare().Number <= highest
}

// isTransferResult matches a token's answer to a transfer, which says nothing of who may ask for one.
func isTransferResult(v *flow.Value) bool {
	v = v.Bare()
	return v.Op == flow.Result && v.Event.Known.Effect == protocol.Moves
}
