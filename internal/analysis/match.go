package analysis

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Unnegated gives a condition without its conversions and without a leading `!`.
func Unnegated(cond *flow.Value) *flow.Value {
	cond = cond.Bare()
	if cond.Op == flow.Not {
		return cond.Args[0].Bare()
	}
	return cond
}

// IsView reports whether a call is static, or is to a function that is declared view or pure.
func IsView(call *flow.Event) bool { return call.How == flow.Static || call.DeclaredView }

// OnlyReads reports whether a call changes no state: it is to a view, or to a well-known method that only reads.
func OnlyReads(call *flow.Event) bool { return IsView(call) || call.Known.Effect == protocol.Reads }

// IsProceeds matches what a call that changes state says it has delivered, such as the output of a swap.
func IsProceeds(v *flow.Value) bool { return v.Op == flow.Result && !OnlyReads(v.Event) }

// ReturnsBool reports whether a function is declared to return one bool and nothing else.
func ReturnsBool(function *resolve.Function) bool {
	returns := function.Returns()
	return len(returns) == 1 && returns[0].Kind == resolve.Bool
}

// IsOwnBalance reports whether v is the contract's own balance of a token or of ether.
func IsOwnBalance(v *flow.Value) bool {
	holder := BalanceHolder(v)
	return holder != nil && holder.IsThis()
}

// IsWholeCalldata matches msg.data.
func IsWholeCalldata(v *flow.Value) bool {
	return v.Bare().Op == flow.Calldata && v.Bare().Name == "data"
}

// Together reports whether one run of an entry point can hold both events.
func Together(a, b *flow.Event) bool { return a.Precedes(b) || b.Precedes(a) }

// FollowsFromParts reports whether something follows from an `&&` or `||` that comes out as holds, given whether it follows from
// each part. One part is enough where both must come out that way: in a true `&&`, and in a false `||`.
func FollowsFromParts(cond *flow.Value, holds, first, second bool) bool {
	if (cond.Op == flow.And) == holds {
		return first || second
	}
	return first && second
}
