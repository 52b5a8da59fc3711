// Package suppress finds the comments that silence findings, those written for other scanners included.
package suppress

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/internal/settings"
)

// Directive opens a comment that silences the rules which it goes on to name.
const Directive = "stip-ci-disable-next-line"

// attempt matches what someone might write who means Directive.
var attempt = lazy.Regexp(`(?i)\bstip.?ci.{0,3}(disable|ignore|suppress)`)

// MaxComments bounds the work for one finding.
const MaxComments = 10_000

// Comment silences some rules on some lines. It keeps no source alive.
type Comment struct {
	Location finding.Location
	// Scanner is the tool that the comment was written for, where it may well be needed. It is empty for our own.
	Scanner finding.Scanner
	// Rules are those whose findings it silences. It may silence the notes of others too.
	Rules       []string
	Reason      string
	First, Last int // the lines that it covers
	// Target is the start of the covered code without its layout, which tells one comment from another across a diff.
	Target string

	checks         []check
	wholeFunctions bool // so it covers the way in through an entry point among them
}

// check is a rule that a comment names, perhaps by another scanner's name for it.
type check struct {
	rule string
	finding.Alias
}

// Find gives a file's comments in order, and a problem for each that is malformed.
func Find(source *project.Source, rules []finding.Rule) ([]Comment, []finding.Problem) {
	tree := source.Tree
	spoken := filter.Where(dialects, func(d dialect) bool { return hasMarker(tree.Text, d.marker) })
	if len(spoken) == 0 && !mentionsUs(tree.Text) {
		return nil, nil
	}
	f := finder{source: source, rules: rules, open: map[region][]int{}}
	for i, span := range tree.Comments {
		text := tree.Source(span)
		if mentionsUs(text) {
			f.readOurs(i, plainText(text))
		}
		for j := range spoken {
			if strings.Contains(text, spoken[j].marker) {
				f.readForeign(i, &spoken[j], plainText(text))
			}
		}
		if len(f.comments)+len(f.problems) > MaxComments {
			message := fmt.Sprintf("the file is over the limit of %d suppressions, so none was applied", MaxComments)
			return nil, []finding.Problem{{Level: finding.Error, Message: message, Location: finding.Location{Path: source.Path}}}
		}
	}
	return f.comments, f.problems
}

// hasMarker is strings.Contains for a word with a hyphen. Going by that, and not by the first letter, is several times as quick.
func hasMarker(text, marker string) bool {
	lead := strings.IndexByte(marker, '-')
	for from := lead; from < len(text); from++ {
		skipped := strings.IndexByte(text[from:], '-')
		if skipped < 0 {
			break
		}
		from += skipped
		if strings.HasPrefix(text[from-lead:], marker) {
			return true
		}
	}
	return false
}

func mentionsUs(text string) bool {
	return strings.Contains(text, "stip") || strings.Contains(text, "Stip") || strings.Contains(text, "STIP")
}

type finder struct {
	source   *project.Source
	rules    []finding.Rule
	comments []Comment
	problems []finding.Problem
	open     map[region][]int // the comments whose regions have not ended
	next     nextCode         // after the last comment
}

// region is what the comments that start and end one have in common.
type region struct {
	scanner finding.Scanner
	check   string
}

func (f *finder) readOurs(index int, text string) {
	if !attempt().MatchString(text) {
		return
	}
	text, reason := cutReason(text)
	names := words(text)
	if len(names) == 0 || names[0] != Directive {
		f.warn(index, "this comment suppresses nothing; the form is '%s RULE -- reason', with nothing before it", Directive)
		return
	}
	f.add(index, "", directive{reach: nextStatement, reason: reason}, f.ourChecks(index, names[1:]))
}

func (f *finder) ourChecks(index int, names []string) (checks []check) {
	known := finding.RuleIDs(f.rules)
	if len(names) == 0 {
		f.warn(index, "this suppression names no rule, so it suppresses nothing; the rules are %s", strings.Join(known, ", "))
	}
	if unknown := filter.Where(names, func(name string) bool { return !slices.Contains(known, name) }); len(unknown) > 0 {
		f.warn(index, "this suppression names the unknown rule %q (a reason goes after '--'); %s",
			escape.Clip(unknown[0], 100), settings.SuggestRule(unknown[0], f.rules))
	}
	for _, id := range known {
		if slices.Contains(names, id) {
			checks = append(checks, check{rule: id})
		}
	}
	return checks
}

func (f *finder) readForeign(index int, d *dialect, text string) {
	said, ok := d.parse(text)
	if !ok {
		return
	}
	var checks []check
	for _, name := range slices.Compact(slices.Sorted(slices.Values(said.names))) {
		key := region{d.scanner, name}
		switch said.reach {
		case regionStart:
			if f.add(index, d.scanner, said, d.checks(name, f.rules)) {
				f.open[key] = append(f.open[key], len(f.comments)-1)
			}
		case regionEnd:
			for _, started := range f.open[key] {
				f.comments[started].Last = f.location(index).Line
			}
			delete(f.open, key)
		default:
			checks = append(checks, d.checks(name, f.rules)...)
		}
	}
	f.add(index, d.scanner, said, checks)
}

// add keeps a comment if it matches some rule, and reports whether it did.
func (f *finder) add(index int, scanner finding.Scanner, said directive, checks []check) bool {
	if len(checks) == 0 {
		return false
	}
	comment := Comment{Location: f.location(index), Scanner: scanner, Reason: said.reason, checks: checks}
	for _, check := range checks {
		if !check.Mild && !slices.Contains(comment.Rules, check.rule) {
			comment.Rules = append(comment.Rules, check.rule)
		}
	}
	covered := f.coverage(index, said.reach, comment.Location)
	comment.First, comment.Last = covered.first, covered.last
	comment.Target, comment.wholeFunctions = covered.target, covered.wholeFunctions
	f.comments = append(f.comments, comment)
	return true
}

func (f *finder) coverage(index int, reach reach, at finding.Location) coverage {
	tree := f.source.Tree
	switch reach {
	case regionStart:
		return coverage{first: at.Line, last: math.MaxInt, wholeFunctions: true}
	case sameLine:
		return lineCoverage(tree, at.Line)
	case previousLine:
		return lineCoverage(tree, max(at.Line-1, 1))
	}
	// Stacked comments share their target.
	if tree.Comments[index].End > f.next.start {
		f.next = codeAfter(tree, index)
	}
	return f.next.coverage(reach)
}

func (f *finder) location(index int) finding.Location {
	return segment.Place{Source: f.source, Span: f.source.Tree.Comments[index]}.Location()
}

func (f *finder) warn(index int, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	f.problems = append(f.problems, finding.Problem{Level: finding.Warning, Message: message, Location: f.location(index)})
}
