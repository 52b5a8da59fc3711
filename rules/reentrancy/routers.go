package reentrancy

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// The names of its methods are all that is known of a callee whose source is missing.
var (
	routingName     = lazy.Regexp(`(?i)swap|execute|exchange|route|multicall|trade|zap`)
	etherPayoutName = lazy.Regexp(`^unwrap|^(?:withdraw|send|transfer|safeTransfer|pay|refund|release|claim)(?:ETH|Eth|Native|BNB)`)
)

// followsCallersRoute matches a call of a router that goes where the caller says: it gets all its calldata, its commands or
// its path of tokens from the caller, who can name a pool or a token of their own.
func followsCallersRoute(call *flow.Event) bool {
	switch {
	case call.Method == "":
		return call.How == flow.LowLevel && slices.ContainsFunc(call.Args, isCallersBytes)
	case call.Known.Effect == protocol.Swaps:
		hasCallersPath := func(argument *flow.Value) bool {
			return argument.Bare().Op == flow.Struct && slices.ContainsFunc(argument.Bare().Args, isCallersRoute)
		}
		return isCallersRoute(call.Argument(protocol.Path)) || slices.ContainsFunc(call.Arguments, hasCallersPath) ||
			len(call.Known.Params) == 0 && slices.ContainsFunc(call.Arguments, isCallersRoute)
	}
	return call.Known == protocol.Unknown && slices.ContainsFunc(call.Arguments, isCallersRoute) && routingName().MatchString(call.Method)
}

// isToldToCallUser matches a method that pays in ether, and a wallet's `execute(to, value, data)` with a user as its target.
func (s *slicer) isToldToCallUser(call *flow.Event) bool {
	arguments := call.Arguments
	isWalletCall := strings.HasPrefix(call.Method, "exec") && len(arguments) >= 3 && arguments[0].Type.IsAddress() &&
		arguments[1].Type.Kind == resolve.Integer && arguments[2].Type.Kind == resolve.Bytes
	return isWalletCall && chosenByUser(s.Contract, arguments[0], call) || etherPayoutName().MatchString(call.Method)
}

// steeredByCaller reports whether the caller gives the callee instructions: calldata, commands or a path of tokens.
func steeredByCaller(call *flow.Event) bool {
	fromCaller := func(v *flow.Value) bool { return v != nil && v.Origin&flow.FromInput != 0 }
	if call.Method == "" {
		return slices.ContainsFunc(call.Args, fromCaller)
	}
	if call.Known != protocol.Unknown {
		return fromCaller(call.Argument(protocol.Path)) && call.Argument(protocol.Path).Bare().Op != flow.Update
	}
	return slices.ContainsFunc(call.Arguments, isCallersBytes)
}

func isCallersRoute(v *flow.Value) bool {
	return v != nil && (isCallersBytes(v) || v.Type.Kind == resolve.Array && v.Type.Element().IsAddress() && isCallersAsGiven(v))
}

// isCallersBytes matches bytes, or a list of them, that are passed on as the caller gave them.
func isCallersBytes(v *flow.Value) bool {
	typ := v.Type
	if typ.Kind == resolve.Array {
		typ = typ.Element()
	}
	return typ.Kind == resolve.Bytes && typ.Name != "string" && isCallersAsGiven(v)
}

func isCallersAsGiven(v *flow.Value) bool {
	op := v.Bare().Op
	return v.Origin&flow.FromInput != 0 && (op == flow.Param || op == flow.Part)
}
