package flow

import (
	"strings"

	"github.com/stip-ci/stip-ci/internal/protocol"
)

// decodeCalldata names the function that encoded calldata calls, and gives the values that follow its selector.
// The name is empty if it cannot be told.
func decodeCalldata(data []*Value, depth int) (method string, args []*Value) {
	for i, v := range data {
		v = v.Bare()
		switch {
		case v.Op == Selector:
			method = v.Name
		case v.Op == Fixed && strings.HasSuffix(v.Name, `)"`):
			method, _, _ = strings.Cut(v.Name[1:], "(")
		case v.Op == Number:
			method = knownSelector(v.Number)
		case depth > 0 && (v.Op == Encode || v.Op == Hash || v.Op == Add || v.Op == ShiftLeft):
			method, args = decodeCalldata(v.Args, depth-1)
			if v.Op != Encode && v.Op != Add {
				args = nil
			}
			isPointerOffset := v.Op == Add && len(args) == 1 && args[0] == v.Args[1]
			if isPointerOffset {
				args = nil
			}
		}
		if method == "" {
			continue
		}
		if len(args) == 0 {
			args = data[i+1:]
		}
		return method, args
	}
	return "", nil
}

// unmasked takes off the shifts and masks by which assembly cleans an address.
func unmasked(word *Value) *Value {
	if v := word.Bare(); (v.Op == BitAnd || v.Op == ShiftLeft) && v.Args[1].Constant() {
		return v.Args[0]
	}
	return word
}

// knownSelector names the selectors of tokens and pools that code writes as numbers, shifted or not.
func knownSelector(number float64) string {
	for _, shift := range [...]float64{1, 0x1p96, 0x1p224} {
		if method := protocol.MethodOfSelector(number / shift); method != "" {
			return method
		}
	}
	return ""
}

// Argument gives the argument of a well-known method that has a role, or nil.
func (e *Event) Argument(role protocol.Role) *Value {
	if at := e.Known.Index(role); at >= 0 {
		return e.Arguments[at]
	}
	return nil
}

// Pays reports whether the event moves ether or tokens.
func (e *Event) Pays() bool {
	sendsEther := (e.Kind == Call || e.Kind == Create) && e.Value != nil
	return sendsEther || e.Kind == Destroy || e.Known.Effect == protocol.Moves || e.Known.Effect == protocol.Mints
}

// name says which function the event calls, and with what.
func (e *Event) name(method string, arguments []*Value) {
	e.Method, e.Arguments, e.Known = method, arguments, protocol.Lookup(method, len(arguments))
}
