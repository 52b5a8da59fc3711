// Package taught makes a rule from the definition that a team has stored in a weights file.
package taught

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/weights"
)

// reach is how many tokens a taught rule sees on either side of its sink. Every sink of a long function is
// still scored, at a cost that grows with their number alone. Facts carry what lies further off.
const reach = 48

// New checks a definition against this build. The rule's sinks are the tokens of an outline that have one of
// the definition's words and all of its facts.
func New(definition weights.TaughtRule) (*segment.Rule, error) {
	if err := definition.Check(); err != nil {
		return nil, fmt.Errorf("rule %q: %w", definition.ID, err)
	}
	words, err := numbers[segment.Word](definition.Words, segment.Words())
	if err != nil {
		return nil, fmt.Errorf("rule %q: word %w", definition.ID, err)
	}
	facts, err := numbers[segment.Fact](definition.Facts, segment.FactNames())
	if err != nil {
		return nil, fmt.Errorf("rule %q: fact %w", definition.ID, err)
	}
	level, err := finding.ParseLevel(definition.Level)
	if err != nil {
		return nil, fmt.Errorf("rule %q: %w", definition.ID, err)
	}
	doc := finding.Doc{Title: definition.Message, What: definition.Help}
	return &segment.Rule{
		Rule:          finding.Rule{ID: definition.ID, Doc: doc, Level: level, Taught: true},
		OnlyNotes:     level == finding.Note,
		EveryFunction: true,
		Words:         words,
		Slice:         (&gate{definition, words, facts}).slice,
	}, nil
}

func numbers[T segment.Word | segment.Fact](names, known []string) ([]T, error) {
	var found []T
	for _, name := range names {
		number := slices.Index(known, name)
		if number < 0 {
			return nil, fmt.Errorf("%q is not known to this stip-ci: `stip-ci tokens --outlines FILE` shows those of your code", name)
		}
		found = append(found, T(number))
	}
	return found, nil
}

// gate finds the sinks of a taught rule.
type gate struct {
	definition weights.TaughtRule
	words      []segment.Word
	facts      []segment.Fact
}

func (g *gate) slice(p *segment.Pass) {
	if len(g.words) > 0 && !slices.ContainsFunc(g.words, p.MayOutline) {
		return
	}
	site, statement := segment.PlaceOf(p.EntryWhere()), segment.Facts{}
	if site.Source.Dependency {
		p.Outline() // the user's code may have last run far from a sink
	} else {
		p.OutlineAround(g.words, reach)
	}
	outline := p.Tokens
	for at := range outline {
		token := &outline[at]
		// A sink inside a dependency is reported where the user's code last ran.
		if !token.Place.Source.Dependency {
			site = token.Place
		}
		if token.Word.StartsStatement() {
			statement = token.Facts
		}
		if !g.matches(token) {
			continue
		}
		// The statement's facts say what the value is for, but its token may lie beyond a convolution's reach.
		own := token.Facts
		token.Facts = own.With(statement).With(segment.FactsOf(segment.Sink))
		from := max(at-reach, 0)
		p.Record(segment.Sequence{Tokens: outline[from:min(at+reach+1, len(outline))], Sink: at - from, Site: site}, g.explain)
		token.Facts = own
	}
}

func (g *gate) matches(token *segment.Token) bool {
	return (len(g.words) == 0 || slices.Contains(g.words, token.Word)) &&
		!slices.ContainsFunc(g.facts, func(fact segment.Fact) bool { return !token.Facts.Has(fact) })
}

func (g *gate) explain(sequence *segment.Sequence) {
	var steps []segment.Step
	sequence.Function = holder(sequence.Site, sequence.Entry)
	if entry := sequence.Entry; entry != sequence.Function {
		steps = append(steps, segment.Step{Place: entry.Place, Text: "reached from `" + entry.String() + "`"})
	}
	steps = append(steps, segment.Step{Place: sequence.Site, Text: g.definition.Message})
	sequence.Evidence = segment.Evidence{Message: g.definition.Message, Remedy: g.definition.Remedy, Steps: steps}
}

// holder gives the function or modifier in which site lies, which inlining may have made another than outlined.
func holder(site segment.Place, outlined segment.Function) segment.Function {
	if site.Source == outlined.Place.Source && outlined.Place.Contains(site.Span) {
		return outlined
	}
	contract, functions := "", site.Source.Tree.Functions
	for _, c := range site.Source.Tree.Contracts {
		if c.Contains(site.Span) {
			contract, functions = c.Name, c.Functions
		}
	}
	at := slices.IndexFunc(functions, func(f *solparser.Function) bool { return f.Contains(site.Span) })
	if at < 0 {
		return segment.Function{Contract: contract, Place: site}
	}
	place := segment.Place{Source: site.Source, Span: functions[at].Span}
	return segment.Function{Contract: contract, Name: functions[at].Name, Place: place}
}
