package detector

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/weights"
)

// taughtReach is how many tokens a taught rule sees on either side of its sink. Every sink of a long function is
// still scored, at a cost that grows with their number alone. Facts carry what lies further off.
const taughtReach = 48

// Gate finds the sinks of a taught rule.
type Gate struct {
	rule  string
	words []segment.Word
	facts []segment.Fact
	sink  segment.Fact // marks the sink, as in the slices that the student first learned from
}

// NewGate checks a rule's definition against this build.
func NewGate(rule weights.TaughtRule) (*Gate, error) {
	if err := rule.Check(); err != nil {
		return nil, fmt.Errorf("rule %q: %w", rule.ID, err)
	}
	if _, builtIn := FindRule(Rules(), rule.ID); builtIn {
		return nil, fmt.Errorf("rule %q: a built-in rule has that id", rule.ID)
	}
	words, err := numbers[segment.Word](rule.Words, segment.Words())
	if err != nil {
		return nil, fmt.Errorf("rule %q: word %w", rule.ID, err)
	}
	facts, err := numbers[segment.Fact](rule.Facts, segment.FactNames())
	if err != nil {
		return nil, fmt.Errorf("rule %q: fact %w", rule.ID, err)
	}
	return &Gate{rule.ID, words, facts, segment.Fact(slices.Index(segment.FactNames(), "sink"))}, nil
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

// Sequences gives one sequence for each token of the outlines that the rule looks at.
func (g *Gate) Sequences(outlines []segment.Sequence) []segment.Sequence {
	var sequences []segment.Sequence
	for _, outline := range outlines {
		site, statement := outline.Site, segment.Facts{}
		for at, token := range outline.Tokens {
			// A sink inside a dependency is reported where the user's code last ran.
			if source := token.Place.Source; source != nil && !source.Dependency {
				site = token.Place
			}
			if token.Word.StartsStatement() {
				statement = token.Facts
			}
			if !g.matches(token) {
				continue
			}
			from := max(at-taughtReach, 0)
			tokens := slices.Clone(outline.Tokens[from:min(at+taughtReach+1, len(outline.Tokens))])
			// The statement's facts say what the value is for, but its token may lie beyond a convolution's reach.
			tokens[at-from].Facts = token.Facts.With(statement)
			tokens[at-from].Facts.Add(g.sink)
			sequences = append(sequences, segment.Sequence{
				Rule:     g.rule,
				Tokens:   tokens,
				Sink:     at - from,
				Site:     site,
				Function: holder(site, outline.Function),
				Entry:    outline.Entry,
			})
		}
	}
	return sequences
}

func (g *Gate) matches(token segment.Token) bool {
	return (len(g.words) == 0 || slices.Contains(g.words, token.Word)) &&
		!slices.ContainsFunc(g.facts, func(fact segment.Fact) bool { return !token.Facts.Has(fact) })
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
	return segment.Function{Contract: contract, Name: functions[at].Name, Place: segment.Place{Source: site.Source, Span: functions[at].Span}}
}

// taughtRule is what a judge needs beyond a built-in rule's.
type taughtRule struct {
	gate   *Gate
	remedy string
}

func taughtJudge(rule weights.TaughtRule, scorer *Scorer) (*judge, error) {
	gate, err := NewGate(rule)
	if err != nil {
		return nil, fmt.Errorf("the weights' %w", err)
	}
	level, err := ParseLevel(rule.Level)
	if err != nil {
		return nil, err
	}
	j := newJudge(Rule{ID: rule.ID, Title: rule.Message, Level: level, What: rule.Help}, scorer)
	j.taught = &taughtRule{gate, rule.Remedy}
	return j, nil
}

// TaughtWords gives the words to ask segment.OutlinesWith for, and whether a scan needs outlines at all.
func (d *Detector) TaughtWords() (words []segment.Word, needed bool) {
	for _, j := range d.judges {
		if j.taught == nil || j.rule.Level == Silent {
			continue
		}
		if len(j.taught.gate.words) == 0 {
			return nil, true
		}
		words = append(words, j.taught.gate.words...)
	}
	return words, len(words) > 0
}

// TaughtSequences gives what the taught rules score in a file's outlines.
func (d *Detector) TaughtSequences(outlines []segment.Sequence) []segment.Sequence {
	var sequences []segment.Sequence
	for _, j := range d.judges {
		if j.taught != nil {
			sequences = append(sequences, j.taught.gate.Sequences(outlines)...)
		}
	}
	return sequences
}

func (j *judge) evidence(sequence *segment.Sequence) segment.Evidence {
	if j.taught == nil {
		return sequence.Evidence()
	}
	var steps []segment.Step
	if entry := sequence.Entry; entry != sequence.Function && entry.Place.Source != nil {
		steps = append(steps, segment.Step{Place: entry.Place, Text: "reached from `" + qualified(entry) + "`"})
	}
	steps = append(steps, segment.Step{Place: sequence.Site, Text: j.rule.Title})
	return segment.Evidence{Message: j.rule.Title, Remedy: j.taught.remedy, Steps: steps}
}
