package overflow

import (
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func explain(e *segment.Explanation, event *flow.Event) {
	v, at := event.Value, segment.Quote(event.Where)
	e.Path(event.Where, "has no bound or overflow check")
	consequence := "decides what happens next"
	switch v.Use.Kind {
	case flow.Write:
		consequence = "is stored in `" + segment.Written(v.Use) + "`"
	case flow.Check:
		consequence = "is used in a check"
	case flow.Call:
		consequence = "reaches a transfer or another call"
	}
	e.Step(v.Use.Where, "uses the result")
	switch v.Op {
	case flow.Narrow:
		e.Conclude("Check the range before the cast, or use SafeCast.", "Truncation: `%s` can change the number, and the result %s.", at, consequence)
	case flow.Sub:
		e.Conclude("Require that the amount is covered first, or use checked arithmetic.", "Underflow: `%s` can wrap below zero, and the result %s.", at, consequence)
	default:
		e.Conclude("Bound the operands first, or use checked arithmetic.", "Overflow: `%s` can wrap round, and the result %s.", at, consequence)
	}
}
