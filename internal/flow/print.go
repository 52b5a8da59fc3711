package flow

import (
	"fmt"
	"strconv"
	"strings"
)

var opNames = [OpCount]string{
	Unknown: "unknown", Number: "number", Fixed: "constant", Immutable: "immutable", Param: "parameter", Calldata: "msg.data",
	Sender: "msg.sender", MsgValue: "msg.value", TxOrigin: "tx.origin", This: "this",
	Timestamp: "block.timestamp", BlockNumber: "block.number", BlockEntropy: "block.entropy",
	Balance: "balance", CodeSize: "code.length", Ref: "storage", Load: "state", Result: "result", Created: "created", Selector: "selector",
	Add: "+", Sub: "-", Mul: "*", Div: "/", Mod: "%", Pow: "**", ShiftLeft: "<<", ShiftRight: ">>",
	BitAnd: "&", BitOr: "|", BitXor: "^", BitNot: "~", Less: "<", Equal: "==", And: "&&", Or: "||", Not: "!",
	Convert: "convert", Narrow: "cast", Hash: "hash", Recover: "ecrecover", Encode: "encode", Struct: "struct",
	Update: "update", Part: "part", Length: "length", Choice: "?:", Varying: "accumulator", Counter: "counter",
}

// String gives the operation's name. It is also its word in the student's vocabulary, so it must never change.
func (op Op) String() string { return opNames[op] }

// String gives the value as an expression, cut off a few levels down.
func (v *Value) String() string {
	const deepest = 5
	return v.format(deepest)
}

func (v *Value) format(depth int) string {
	if depth == 0 {
		return "…"
	}
	v = v.Bare()
	switch {
	case v.Op == Number:
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	case v.Op == Ref, v.Op == Load:
		place := v.Slot.String()
		if place == "" {
			place = "slot"
		}
		if len(v.Args) > 0 {
			place += "[" + formatAll(v.Args, depth-1) + "]"
		}
		return place
	case v.Op == Result:
		return fmt.Sprintf("result#%d", v.Event.Index)
	case len(v.Args) == 0 && v.Name != "":
		return v.Name
	case len(v.Args) == 0:
		return v.Op.String()
	case len(v.Args) == 2 && v.Op >= Add && v.Op <= Or:
		return fmt.Sprintf("(%s %s %s)", v.Args[0].format(depth-1), v.Op, v.Args[1].format(depth-1))
	}
	return fmt.Sprintf("%s(%s)", strings.TrimSuffix(v.Op.String()+"."+v.Name, "."), formatAll(v.Args, depth-1))
}

func formatAll(values []*Value, depth int) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.format(depth)
	}
	return strings.Join(texts, ", ")
}

var callNames = [...]string{Method: "call", LowLevel: "low-level call", Stipend: "send", Static: "staticcall", Delegate: "delegatecall"}

// String says on one line what the event does.
func (e *Event) String() string {
	const depth = 4
	switch e.Kind {
	case Check:
		return "check " + e.Value.String()
	case Branch:
		return "if " + e.Value.String()
	case Write:
		return fmt.Sprintf("write %s = %s", e.Target, e.Value)
	case Call:
		text := fmt.Sprintf("%s %s with (%s)", callNames[e.How], e.Target, formatAll(e.Args, depth))
		if e.Method != "" {
			text = fmt.Sprintf("%s %s.%s(%s)", callNames[e.How], e.Target, e.Method, formatAll(e.Arguments, depth))
		}
		if e.Value != nil {
			text += " paying " + e.Value.String()
		}
		return text
	case Create:
		return "create with (" + formatAll(e.Args, depth) + ")"
	case Wrap:
		return "may wrap " + e.Value.String()
	case Emit:
		return "emit (" + formatAll(e.Args, depth) + ")"
	case Return:
		return "return " + formatAll(e.Args, depth)
	case Destroy:
		return "selfdestruct to " + e.Target.String()
	}
	return fmt.Sprintf("missing %s(%s)", e.Method, formatAll(e.Args, depth))
}

// String lists the trace's events, each with its number, and indented by how deep it is inlined.
func (t *Trace) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s.%s\n", t.Entry.Contract.Decl.Name, t.Entry.Decl.Name)
	for _, event := range t.Events {
		fmt.Fprintf(&text, "%4d %s%s", event.Index, strings.Repeat("  ", event.Frame.Depth), event)
		if event.Reverts {
			text.WriteString(" (reverts)")
		}
		text.WriteByte('\n')
	}
	return text.String()
}
