package analysis

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// sourcePosition gives the parameter in which a bridge says who sent a message on the other chain, or -1.
// It leaves out the bridges whose messages come with tokens, and so may rightly be from anyone.
func sourcePosition(function *resolve.Function) int {
	params := function.Params()
	takes := func(kinds ...resolve.Kind) bool {
		return slices.EqualFunc(params, kinds, func(param *resolve.Type, kind resolve.Kind) bool { return param.Kind == kind })
	}
	switch name := function.Decl.Name; {
	case name == "lzReceive" && takes(resolve.Integer, resolve.Bytes, resolve.Integer, resolve.Bytes), // LayerZero 1
		name == "handle" && takes(resolve.Integer, resolve.FixedBytes, resolve.Bytes),              // Hyperlane
		name == "processMessageFromRoot" && takes(resolve.Integer, resolve.Address, resolve.Bytes): // Polygon
		return 1
	case name == "lzReceive" && len(params) == 5, name == "ccipReceive" && len(params) == 1, // each in a struct
		name == "onMessageReceived" && takes(resolve.Address, resolve.Integer, resolve.Bytes):
		return 0
	case name == "receiveWormholeMessages" && len(params) == 5:
		return 2
	}
	return -1
}

var sourceIgnored Cache[*flow.Trace, bool]

// IgnoresSource reports whether the entry point takes a bridge's message, and does nothing with its sender but log it.
func (c *Contract) IgnoresSource(trace *flow.Trace) bool {
	position := sourcePosition(trace.Entry)
	return position >= 0 && sourceIgnored.Get(c, trace, func() bool {
		if trace.MissingGuardBefore(int32(len(trace.Events))) {
			return false
		}
		declared := trace.Entry.Decl.Params[position]
		isSource := func(v *flow.Value) bool { return v.Bare().Op == flow.Param && v.Bare().Span == declared.Span }
		isStruct := slices.Contains([]resolve.Kind{resolve.Struct, resolve.Unknown}, trace.Entry.Params()[position].Kind)
		// Uses cannot tell a struct that is used whole from one of which another field is used.
		takesSender := func(v *flow.Value) bool {
			if !isStruct {
				return isSource(v)
			}
			isOtherField := v.Op == flow.Part && v.Name != "sender" && v.Name != "destTokenAmounts"
			return !isOtherField && v.Op != flow.Convert && slices.ContainsFunc(v.Args, isSource)
		}
		trace.FindUses()
		c.Spend(len(trace.Values) + len(trace.Events))
		handsItOn := func(event *flow.Event) bool {
			return event.Kind != flow.Emit && slices.ContainsFunc(event.Args, isSource)
		}
		return !slices.ContainsFunc(trace.Values, func(v *flow.Value) bool { return v.Uses&^flow.Logged != 0 && takesSender(v) }) &&
			!slices.ContainsFunc(trace.Events, func(event *flow.Event) bool { return handsItOn(event) || delegatesAway(event) })
	})
}

// delegatesAway matches a call whose code runs in the contract's name, and may check what the contract's own does not.
func delegatesAway(event *flow.Event) bool {
	return event.Kind == flow.Call && event.How == flow.Delegate && event.Target.Origin&flow.FromParam == 0
}
