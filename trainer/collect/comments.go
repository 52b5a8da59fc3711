package collect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/suppress"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// missedMark starts the comment that marks a flaw which the scanner does not report.
const missedMark = "stip-ci-missed"

const denialOrDoubt = `((?:\b(?:no|not|never|maybe|possibly|possible|perhaps)|n['’]t)\s+(?:\w+\s+){0,3})?`

// falsePositive takes a denial or a doubt before the words as its first group, and a question mark after them as its second.
var falsePositive = lazy.Regexp(`(?i)` + denialOrDoubt + `\bfalse[\s_-]*positives?\b(\?)?`)

func saysFalsePositive(reason string) bool {
	match := falsePositive().FindStringSubmatch(reason)
	return match != nil && match[1] == "" && match[2] == ""
}

func (c *collector) readComments(ctx context.Context, source *project.Source) {
	suppressions, _ := suppress.Find(source, c.scanned.Rules)
	for _, comment := range suppressions {
		// A region may span many functions, and says nothing of any one.
		if !saysFalsePositive(comment.Reason) || comment.Target == "" {
			continue
		}
		for _, rule := range comment.Rules {
			row := dataset.Row{Rule: rule, Label: dataset.Clean, Why: "suppressed: " + comment.Reason}
			if c.addComment(ctx, source, comment.First, row) {
				c.Suppressed++
			}
		}
	}

	tree := source.Tree
	for _, span := range tree.Comments {
		text, marked := strings.CutPrefix(strings.TrimLeft(strings.TrimSuffix(tree.Source(span), "*/"), "/* \t\r\n"), missedMark)
		if !marked {
			continue
		}
		text, reason, _ := strings.Cut(text, "--")
		rule := strings.TrimSpace(text)
		if rule == text || len(strings.Fields(rule)) != 1 {
			c.note("%s:%d: the form is '// %s RULE -- reason'", source.Path, tree.Line(span.Start), missedMark)
			continue
		}
		if _, known := finding.FindRule(c.scanned.Rules, rule); !known {
			c.note("%s:%d: %s is no rule in force; its row serves only to teach a new one", source.Path, tree.Line(span.Start), rule)
		}
		why := "missed: " + cmp.Or(strings.Join(strings.Fields(reason), " "), "no reason is given")
		if c.addComment(ctx, source, nextLine(tree, span), dataset.Row{Rule: rule, Label: dataset.Flawed, Why: why}) {
			c.Missed++
		}
	}
}

// nextLine gives the line of the first code after a comment.
func nextLine(tree *solparser.File, comment solparser.Span) int {
	for token := range tree.Tokens(solparser.Span{Start: comment.End, End: int32(len(tree.Text))}) {
		return tree.Line(token.Start)
	}
	return tree.Line(comment.End)
}

// addComment ties a comment's verdict to the function that holds line.
func (c *collector) addComment(ctx context.Context, source *project.Source, line int, verdict dataset.Row) bool {
	row, ok := dataset.RowAt(source.Tree, line)
	if !ok {
		c.note("%s:%d: a comment is left out, since this line is in no function", source.Path, line)
		return false
	}
	row.Path, ok = c.inFolder(source.Path)
	if !ok {
		return false
	}
	row.Rule, row.Label, row.Why = verdict.Rule, verdict.Label, verdict.Why
	// What is still reported in the function was not suppressed, and the verdict does not speak for it.
	row.Sink = row.Label == dataset.Clean &&
		slices.ContainsFunc(c.findingsIn(source.Path, row), func(other int) bool { return other != line })
	if file, err := c.fileAt(ctx, c.head, source.Path); err == nil && holds(file, row) {
		row.Commit = c.head
	}
	c.Rows = append(c.Rows, row)
	return true
}
