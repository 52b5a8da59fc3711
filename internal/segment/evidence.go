package segment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/flow"
)

// Quote gives the code at a place on one line, without comments, shortened in the middle if it is long.
func Quote(where flow.Where) string {
	const most = 60
	c := PlaceOf(where)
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

// Written names what a write changes: the variable, or else the code that gives its slot.
func Written(write *flow.Event) string {
	if variable := write.Target.Slot.String(); variable != "" {
		return variable
	}
	return Quote(InOwnCodeOr(write.Where))
}

// Explanation collects the evidence of a flaw. A rule fills one in only for a sequence that is kept.
type Explanation struct {
	Evidence
	// Flaw, if set, makes one finding of all the rule's sequences that share it, wherever their sites are.
	Flaw Place
	// Subjects name what is at stake, such as a variable that is stale, where one place can be wrong in several ways.
	// An old finding that gains a subject is new to a diff and to a baseline. Use the names of state, not of locals.
	Subjects []string

	wantsFixes bool
}

// Offer adds the fixes that draft makes. It calls draft only if fixes are wanted.
func (e *Explanation) Offer(draft func() []finding.Fix) {
	if e.wantsFixes {
		e.Drafts = append(e.Drafts, draft()...)
	}
}

// Conclude words the finding: how to mend it, and what is wrong.
func (e *Explanation) Conclude(remedy, format string, subjects ...any) {
	e.Remedy, e.Message = remedy, fmt.Sprintf(format, subjects...)
}

// maxDrafted is how many of a file's sequences can get fixes, since a draft reads its whole trace.
const maxDrafted = 500

// newExplanation starts with the step that says who calls the entry point.
func (p *Pass) newExplanation() *Explanation {
	wantsFixes := p.out.pending.WantsFixes && len(p.out.sequences) <= maxDrafted
	e, entry := &Explanation{wantsFixes: wantsFixes}, p.Trace.Entry
	name := entry.Decl.Name
	if InDependency(p.EntryWhere()) {
		name = functionOf(entry).String()
		e.Steps = append(e.Steps, Step{p.inheritedAt(), p.whoCalls() + " the inherited " + name})
	}
	e.Step(p.EntryWhere(), p.whoCalls()+" "+name)
	return e
}

// whoCalls words who can reach the sink, in front of the entry point's name.
func (p *Pass) whoCalls() string {
	facts := p.EntryFacts()
	if facts.Among(FactsOf(CallerFacts[:]...)) == (Facts{}) {
		facts = facts.With(p.Access(nil))
	}
	switch {
	case facts.Has(Internal):
		return "a contract built on this one calls"
	case facts.Has(Constructor):
		return "deployment runs the"
	case !facts.Has(OpenToUsers):
		return "a permitted caller calls"
	case facts.Has(GuardSourceMissing):
		return "past a check whose source is missing, a caller calls"
	case facts.Has(CallerFacts[analysis.Holder]):
		return "any user on record can call"
	}
	return "anyone can call"
}

// Step adds a place in the user's own code, once.
func (e *Explanation) Step(where flow.Where, text string) {
	where = InOwnCode(where)
	if where.Frame == nil {
		return
	}
	place := PlaceOf(where)
	if at := slices.IndexFunc(e.Steps, func(step Step) bool { return step.Place == place }); at < 0 {
		e.Steps = append(e.Steps, Step{place, text})
	}
}

// Path adds the calls that lead to where, and then where itself.
func (e *Explanation) Path(where flow.Where, text string) {
	const mostCalls = 8
	where = InOwnCode(where)
	if where.Frame == nil {
		return
	}
	var frames []*flow.Frame
	for frame := where.Frame; frame.Caller.Frame != nil; frame = frame.Caller.Frame {
		frames = append(frames, frame)
	}
	for i, frame := range slices.Backward(frames) {
		if !InDependency(frame.Caller) && (i < mostCalls || i == len(frames)-1) {
			e.Step(frame.Caller, "runs "+frame.Function.Decl.Name)
		}
	}
	e.Step(where, text)
}
