package segment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

func placeOf(where flow.Where) Place { return Place{where.Frame.Function.Unit.Source, where.Span} }

func functionOf(function *resolve.Function) Function {
	named := Function{Name: function.Decl.Name, Place: Place{function.Unit.Source, function.Decl.Span}}
	if function.Contract != nil {
		named.Contract = function.Contract.Decl.Name
	}
	return named
}

func inDependency(where flow.Where) bool { return where.Frame.Function.Unit.Source.Dependency }

// inOwnCode climbs from where to the nearest call that the user wrote. Its Frame is nil if there is none.
func inOwnCode(where flow.Where) flow.Where {
	for where.Frame != nil && inDependency(where) {
		where = where.Frame.Caller
	}
	return where
}

// inOwnCodeOr is inOwnCode, or where itself if the user wrote no part of the way to it.
func inOwnCodeOr(where flow.Where) flow.Where {
	if own := inOwnCode(where); own.Frame != nil {
		return own
	}
	return where
}

// outsideLibraries climbs out of general-purpose code, where what is wrong is how it is used.
func outsideLibraries(where flow.Where) flow.Where {
	for where.Frame.Caller.Frame != nil {
		if owner := where.Frame.Function.Contract; owner != nil && owner.Decl.Kind != solparser.Library {
			break
		}
		where = where.Frame.Caller
	}
	return where
}

// meet climbs from two places to the innermost function that leads to both.
func meet(a, b flow.Where) (flow.Where, flow.Where) {
	for a.Frame != b.Frame {
		if a.Frame.Depth >= b.Frame.Depth {
			a = a.Frame.Caller
		} else {
			b = b.Frame.Caller
		}
	}
	return a, b
}

// insideModifier gives the line of the modifier used at outer that leads to where, or outer if that is no modifier.
func insideModifier(where, outer flow.Where) flow.Where {
	for ; where.Frame != nil; where = where.Frame.Caller {
		if where.Frame.Caller == outer && where.Frame.Function.Decl.Kind == solparser.Modifier && !inDependency(where) {
			return where
		}
	}
	return outer
}

// code is a quotation from the source, worded only if it comes to a finding.
type code Place

func quote(where flow.Where) code { return code(placeOf(where)) }

// String gives the code on one line, without comments, shortened in the middle if it is long.
func (c code) String() string {
	const most = 60
	var text strings.Builder
	end := c.Start
	for token := range c.Source.Tree.Tokens(c.Span) {
		if token.Start > end && text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
		end = token.End
	}
	runes := []rune(strings.TrimSuffix(text.String(), ";"))
	if len(runes) > most {
		runes = slices.Concat(runes[:most-12], []rune("…"), runes[len(runes)-11:])
	}
	return string(runes)
}

// written names what a write changes: the variable, or else the code that gives its slot.
func written(write *flow.Event) string {
	if variable := write.Target.Slot.String(); variable != "" {
		return variable
	}
	return quote(inOwnCodeOr(write.Where)).String()
}

// story collects a flaw's evidence. It holds no part of a trace, which does not outlive its contract's analysis.
type story struct {
	steps  []Step
	format string
	// subjects fill format's verbs.
	subjects []fmt.Stringer
	remedy   string
}

type name string

func (n name) String() string { return string(n) }

func (s *slicer) story() *story {
	told := &story{steps: make([]Step, 0, 4)}
	text := "anyone can call "
	switch entry := s.tokens[0].Facts; {
	case entry.Has(entryInternal):
		text = "a contract built on this one calls "
	case entry.Has(entryCreation):
		text = "deployment runs the "
	case entry.Has(authorityGrades[flow.Admin]), entry.Has(authorityGrades[flow.Signed]), entry.Has(authorityGrades[flow.Listed]):
		text = "a permitted caller calls "
	}
	told.step(s.entryWhere(), text+s.trace.Entry.Decl.Name)
	return told
}

// step adds a place in the user's own code, once.
func (t *story) step(where flow.Where, text string) {
	if where = inOwnCode(where); where.Frame == nil {
		return
	}
	place := placeOf(where)
	if at := slices.IndexFunc(t.steps, func(step Step) bool { return step.Place == place }); at < 0 {
		t.steps = append(t.steps, Step{place, text})
	}
}

// path adds the calls that lead to where, and then where itself.
func (t *story) path(where flow.Where, text string) {
	const mostCalls = 8
	if where = inOwnCode(where); where.Frame == nil {
		return
	}
	var frames []*flow.Frame
	for frame := where.Frame; frame.Caller.Frame != nil; frame = frame.Caller.Frame {
		frames = append(frames, frame)
	}
	for i, frame := range slices.Backward(frames) {
		if !inDependency(frame.Caller) && (i < mostCalls || i == len(frames)-1) {
			t.step(frame.Caller, "runs "+frame.Function.Decl.Name)
		}
	}
	t.step(where, text)
}

func (t *story) conclude(remedy, format string, subjects ...fmt.Stringer) {
	t.remedy, t.format, t.subjects = remedy, format, subjects
}

func (t *story) evidence() Evidence {
	subjects := make([]any, len(t.subjects))
	for i, subject := range t.subjects {
		subjects[i] = subject
	}
	return Evidence{Message: fmt.Sprintf(t.format, subjects...), Remedy: t.remedy, Steps: t.steps}
}
