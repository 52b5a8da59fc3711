package suppress

import (
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/lazy"
)

// reach is which code a directive speaks of.
type reach uint8

const (
	nextStatement reach = iota + 1 // or the function that starts there
	nextLine                       // with the rest of its statement
	nextItem                       // a whole contract, function or statement
	sameLine
	previousLine
	regionStart
	regionEnd
)

// everyCheck stands for the checks of a directive that names none.
const everyCheck = "all"

// directive is what a comment says, in any scanner's spelling.
type directive struct {
	reach  reach
	names  []string
	reason string
}

// dialect is how another scanner spells its ignore comments.
type dialect struct {
	scanner finding.Scanner
	marker  string       // is in every such comment, and has a hyphen
	form    lazy.Pattern // captures the verb and the names
	verbs   map[string]reach
	// bareMeansAll is set where a directive that names no check covers all of them.
	bareMeansAll bool
	// linter marks a tool that mostly checks style. Turning off all its checks says nothing of security, so it covers notes only.
	linter bool
}

var dialects = []dialect{
	{
		scanner: finding.Slither, marker: "slither-disable",
		form:  lazy.Regexp(`(?s)^slither-(\S+)(.*)`),
		verbs: map[string]reach{"disable-next-line": nextStatement, "disable-start": regionStart, "disable-end": regionEnd},
	},
	{
		scanner: finding.ForgeLint, marker: "forge-lint:", bareMeansAll: true, linter: true,
		form: lazy.Regexp(`^forge-lint:\s*([a-z-]+)\s*(?:\(([^)]*)\)|$)`),
		verbs: map[string]reach{
			"disable-next-line": nextLine, "disable-next-item": nextItem, "disable-line": sameLine,
			"disable-start": regionStart, "disable-end": regionEnd,
		},
	},
	{
		scanner: finding.Solhint, marker: "solhint-", bareMeansAll: true, linter: true,
		form: lazy.Regexp(`(?s)\bsolhint-([a-z-]+)(.*)`),
		verbs: map[string]reach{
			"disable-next-line": nextLine, "disable-line": sameLine, "disable-previous-line": previousLine,
			"disable": regionStart, "enable": regionEnd,
		},
	},
	{
		scanner: finding.Aderyn, marker: "aderyn-", bareMeansAll: true,
		form:  lazy.Regexp(`\baderyn-([a-z-]+)\s*(?:\(([^)]*)\)|[^(\s]|$)`),
		verbs: map[string]reach{"ignore-next-line": nextStatement, "fp-next-line": nextStatement, "ignore": sameLine, "fp": sameLine},
	},
}

func (d *dialect) parse(text string) (directive, bool) {
	text, reason := cutReason(text)
	parts := d.form().FindStringSubmatch(text)
	if parts == nil || d.verbs[parts[1]] == 0 {
		return directive{}, false
	}
	names := words(parts[2])
	if len(names) == 0 && d.bareMeansAll {
		names = []string{everyCheck}
	}
	return directive{d.verbs[parts[1]], names, reason}, true
}

// checks gives what a check of this scanner matches among the rules.
func (d *dialect) checks(name string, rules []finding.Rule) (checks []check) {
	for _, rule := range rules {
		for _, alias := range rule.Aliases {
			if alias.Scanner == d.scanner && (alias.Check == name || name == everyCheck) {
				alias.Mild = alias.Mild || name == everyCheck && d.linter
				checks = append(checks, check{rule.ID, alias})
			}
		}
	}
	return checks
}

// typography undoes what word processors and chat programs do to hyphens.
var typography = strings.NewReplacer("\u2010", "-", "\u2011", "-", "\u2212", "-", "\u2013", "--", "\u2014", "--")

// plainText gives a comment's text without its delimiters, with ordinary spaces and hyphens and nothing invisible.
func plainText(comment string) string {
	text := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, typography.Replace(comment))
	return strings.Clone(strings.Trim(text, "/* "))
}

func cutReason(text string) (before, reason string) {
	before, reason, _ = strings.Cut(text, "--")
	return before, strings.Join(strings.Fields(reason), " ")
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '*' || r == ' ' })
}
