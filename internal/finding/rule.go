package finding

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/lazy"
)

// Rule is what `stip-ci explain`, the reports and docs/rules.md say about a rule.
type Rule struct {
	ID string `json:"id"`
	Doc
	// Level is that of the rule's findings, unless the settings say otherwise.
	Level Level `json:"level"`
	// SecuritySeverity is on GitHub's scale, where 7 and above fails a pull request's code scanning check.
	SecuritySeverity float64 `json:"securitySeverity,omitempty"`
	CWE              []int   `json:"cwe,omitempty"`
	SWC              int     `json:"swc,omitempty"`
	Aliases          []Alias `json:"-"`
	// Taught marks a rule from a weights file. Its Doc is plain text, which is not ours to trust.
	Taught bool `json:"-"`
}

// Doc is a rule's page, in Markdown.
type Doc struct {
	Title string `json:"title"`
	What  string `json:"what"` // the first paragraph
	Rest  string `json:"-"`
}

// ParseDoc takes apart a rule's doc.md, which opens with a heading and a paragraph that defines the flaw.
func ParseDoc(page string) Doc {
	heading, body, _ := strings.Cut(strings.ReplaceAll(page, "\r\n", "\n"), "\n\n")
	what, rest, _ := strings.Cut(body, "\n\n")
	return Doc{Title: strings.TrimPrefix(heading, "# "), What: strings.ReplaceAll(what, "\n", " "), Rest: rest}
}

var solidityBlock = lazy.Regexp("(?s)```solidity\n(.*?)```")

// Examples gives the Solidity of the page: the flawed example, and then the mended one.
func (d Doc) Examples() (examples []string) {
	for _, block := range solidityBlock().FindAllStringSubmatch(d.Rest, 2) {
		examples = append(examples, block[1])
	}
	return examples
}

// Scanner is another tool whose ignore comments are honoured.
type Scanner string

// The values of Scanner.
const (
	Slither   Scanner = "Slither"
	ForgeLint Scanner = "forge lint"
	Solhint   Scanner = "solhint"
	Aderyn    Scanner = "Aderyn"
)

// Alias is another scanner's check for the same flaw. That scanner's ignore comments for it silence the rule too.
type Alias struct {
	Scanner Scanner
	Check   string
	// Mild marks a check for a harmless form of the flaw. Whoever waved that through did not vouch for more than a note.
	Mild bool
	// AtSteps marks a check that points at other steps of a flow than the finding's own place, such as the write after a call.
	AtSteps bool
	// Subject, if set, is among the subjects of the only findings that the check matches.
	Subject string
}

// Override is what the settings change about one rule.
type Override struct {
	// Level replaces that of the rule's findings, unless it is nil. Silent turns the rule off.
	Level *Level
	// Threshold replaces the least score of a finding, unless it is zero.
	Threshold float64
}

// FindRule looks an id up in a list of rules.
func FindRule(rules []Rule, id string) (Rule, bool) {
	at := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id })
	if at < 0 {
		return Rule{}, false
	}
	return rules[at], true
}

// RuleIDs gives the id of each rule.
func RuleIDs(rules []Rule) []string {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	return ids
}
