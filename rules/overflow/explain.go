package overflow

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

// explain takes the event of the operation, and the one that credits or pays its whole input, if there is one.
func explain(e *segment.Explanation, event, gain *flow.Event) {
	v := event.Value
	kind, harm, remedy := describe(v)
	if v.Op == flow.Narrow {
		e.Subjects = []string{"cast"}
		// The casts that one argument goes through in its own function are one flaw: it lacks a bound.
		if input := castArgument(v); input != nil && event.Frame == input.Frame && !segment.InDependency(event.Where) {
			e.Flaw = segment.PlaceOf(input.Where)
		}
	}
	e.Path(event.Where, harm)
	e.Step(v.Use.Where, "uses the result")
	contrast := ""
	if gain != nil {
		e.Step(gain.Where, "uses the whole input")
		contrast = ", while the whole input " + outcome(gain)
	}
	at := segment.Quote(segment.InOwnCodeOr(event.Where))
	e.Conclude(remedy, "%s: `%s` %s, and the result %s%s.", kind, at, harm, outcome(v.Use), contrast)
}

// castArgument gives the entry point's parameter that a cast's operand is made from, or nil if none is near.
func castArgument(cast *flow.Value) *flow.Value {
	const most = 40
	pending := []*flow.Value{cast}
	for i := 0; i < len(pending) && i < most; i++ {
		switch v := pending[i]; {
		case v.Op == flow.Param && v.Type.Kind == resolve.Integer:
			return v
		case v.Origin&flow.FromInput != 0:
			pending = append(pending, v.Content()...)
		}
	}
	return nil
}

func describe(v *flow.Value) (kind, harm, remedy string) {
	const checkCast = "Check the range before the cast, or use SafeCast."
	switch {
	case dropsSign(v):
		return "Truncation", "can turn a negative number into a huge one", checkCast
	case v.Op == flow.Narrow && v.Args[0].Width() <= v.Width():
		return "Truncation", "can turn a large number into a negative one", checkCast
	case v.Op == flow.Narrow:
		return "Truncation", "can drop the high bits", checkCast
	case v.Op == flow.ShiftLeft:
		return "Overflow", "can drop the high bits", "Bound the operands first: no compiler checks a shift."
	case v.Op == flow.Sub && !v.Type.Signed:
		return "Underflow", "can wrap below zero", "Require that the amount is covered first, or use checked arithmetic."
	}
	return "Overflow", "can wrap round", "Bound the operands first, or use checked arithmetic."
}

// outcome describes what an event does with a number.
func outcome(use *flow.Event) string {
	switch {
	case use.Kind == flow.Write:
		return "goes into `" + segment.Written(use) + "`"
	case use.Kind == flow.Check:
		return "is used in a check"
	case use.Kind == flow.Call && use.Pays():
		return "goes into a transfer"
	case use.Kind == flow.Call:
		return "goes to another contract"
	}
	return "decides what happens next"
}
