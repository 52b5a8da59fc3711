// Package suppress finds the comments that silence findings, Slither's included.
package suppress

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/internal/settings"
)

const (
	ourPrefix       = "stip-ci-disable"
	ourNextLine     = ourPrefix + "-next-line"
	slitherPrefix   = "slither-disable"
	slitherNextLine = slitherPrefix + "-next-line"
	slitherStart    = slitherPrefix + "-start"
	slitherEnd      = slitherPrefix + "-end"
)

// MaxComments bounds the work for one finding.
const MaxComments = 10_000

// Comment silences some rules on some lines. It keeps no source alive.
type Comment struct {
	Location    finding.Location
	Rules       []string
	Reason      string
	First, Last int // the lines that it covers
	// Target is the start of the covered code without its layout, which tells one comment from another across a diff.
	Target string
	// Slither marks a comment written for that tool, which may well be needed there and not here.
	Slither bool
}

// Find gives a file's comments in order, and a problem for each that is malformed.
func Find(source *project.Source, rules []finding.Rule) ([]Comment, []finding.Problem) {
	tree := source.Tree
	if !strings.Contains(tree.Text, "-disable") {
		return nil, nil
	}
	f := finder{source: source, rules: rules, open: map[string][]int{}}
	for i, span := range tree.Comments {
		text := strings.TrimLeft(strings.TrimSuffix(tree.Source(span), "*/"), "/* \t\r\n")
		if strings.HasPrefix(text, ourPrefix) || strings.HasPrefix(text, slitherPrefix) {
			f.read(i, strings.Clone(text))
		}
		if len(f.comments)+len(f.problems) > MaxComments {
			message := fmt.Sprintf("the file is over the limit of %d suppressions, so none was applied", MaxComments)
			return nil, []finding.Problem{{Level: finding.Error, Message: message, Location: finding.Location{Path: source.Path}}}
		}
	}
	return f.comments, f.problems
}

type finder struct {
	source   *project.Source
	rules    []finding.Rule
	comments []Comment
	problems []finding.Problem
	open     map[string][]int // by Slither's detector, the regions that have not ended
	covered  coverage         // of the last comment
}

func (f *finder) read(index int, text string) {
	text, reason, _ := strings.Cut(text, "--")
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '*' || unicode.IsSpace(r) })
	directive, names := words[0], slices.Compact(slices.Sorted(slices.Values(words[1:])))
	comment := Comment{
		Location: segment.Place{Source: f.source, Span: f.source.Tree.Comments[index]}.Location(),
		Reason:   strings.Join(strings.Fields(reason), " "),
		Slither:  strings.HasPrefix(directive, slitherPrefix),
	}
	switch directive {
	case ourNextLine:
		f.addNextLine(comment, index, f.ourRules(comment, names))
	case slitherNextLine:
		f.addNextLine(comment, index, f.slitherRules(names...))
	case slitherStart:
		for _, name := range names {
			if comment.Rules = f.slitherRules(name); comment.Rules != nil {
				comment.First, comment.Last = comment.Location.Line, math.MaxInt
				f.open[name] = append(f.open[name], len(f.comments))
				f.comments = append(f.comments, comment)
			}
		}
	case slitherEnd:
		for _, name := range names {
			for _, region := range f.open[name] {
				f.comments[region].Last = comment.Location.Line
			}
			delete(f.open, name)
		}
	default:
		if !comment.Slither {
			f.warn(comment, "this comment suppresses nothing; the form is '%s RULE -- reason'", ourNextLine)
		}
	}
}

func (f *finder) addNextLine(comment Comment, index int, rules []string) {
	if len(rules) == 0 {
		return
	}
	tree := f.source.Tree
	// Stacked comments share their target.
	if tree.Comments[index].End > f.covered.start {
		f.covered = coverageAfter(tree, index)
	}
	comment.Rules, comment.First, comment.Last, comment.Target = rules, f.covered.first, f.covered.last, f.covered.target
	f.comments = append(f.comments, comment)
}

func (f *finder) ourRules(comment Comment, names []string) []string {
	var known []string
	for _, rule := range f.rules {
		known = append(known, rule.ID)
	}
	if len(names) == 0 {
		f.warn(comment, "this suppression names no rule, so it suppresses nothing; the rules are %s", strings.Join(known, ", "))
	}
	if at := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(known, name) }); at >= 0 {
		f.warn(comment, "this suppression names the unknown rule %q; did you mean %q? A reason goes after '--'", escape.Clip(names[at], 100), settings.Nearest(names[at], known))
	}
	return slices.DeleteFunc(known, func(id string) bool { return !slices.Contains(names, id) })
}

func (f *finder) slitherRules(names ...string) (rules []string) {
	for _, rule := range f.rules {
		if slices.ContainsFunc(rule.Aliases, func(alias finding.Alias) bool {
			return slices.Contains(names, alias.Check) || slices.Contains(names, "all")
		}) {
			rules = append(rules, rule.ID)
		}
	}
	return rules
}

func (f *finder) warn(comment Comment, format string, args ...any) {
	f.problems = append(f.problems, finding.Problem{Level: finding.Warning, Message: fmt.Sprintf(format, args...), Location: comment.Location})
}
