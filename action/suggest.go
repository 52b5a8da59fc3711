package action

import (
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
)

// draft makes the comment on a finding that lies on a file's patch. A suggestion replaces all the lines that its comment is on,
// so a comment with one goes on the lines of the fix. Any other fix is shown as a diff.
func (d *discussion) draft(key string, found finding.Finding, patch string) *github.DraftReviewComment {
	draft := &github.DraftReviewComment{Path: &found.Location.Path, Line: &found.Location.Line, Side: new("RIGHT")}
	if !fitsPatch(found, patch) {
		draft.Body = new(d.mark(key, d.Comment(found)))
		return draft
	}
	lines := found.Fixes[0].Preview.Location
	draft.Line, draft.Body = &lines.EndLine, new(d.mark(key, d.Suggestion(found)))
	if lines.Line < lines.EndLine {
		draft.StartLine, draft.StartSide = &lines.Line, new("RIGHT")
	}
	return draft
}

// fitsPatch reports whether one hunk shows all the lines that a finding's best fix replaces, exactly as they were scanned.
// They differ where the base branch has changed them too, and where they end in CRLF, which a suggestion cannot say.
func fitsPatch(found finding.Finding, patch string) bool {
	if len(found.Fixes) == 0 {
		return false
	}
	preview := found.Fixes[0].Preview
	at := preview.Location
	return at.Path == found.Location.Path && report.CanSuggest(preview) && slices.Equal(newLines(patch, at.Line, at.EndLine), preview.Old())
}

// newLines gives the lines first to last of a patch's new side, or nil unless they lie in one hunk.
func newLines(patch string, first, last int) []string {
	var lines []string
	next := 0
	for line := range strings.SplitSeq(patch, "\n") {
		switch {
		case strings.HasPrefix(line, "@@ -"):
			lines = nil
			for _, header := range parseHunks(line) {
				next = header.new.start
			}
		case strings.HasPrefix(line, " "), strings.HasPrefix(line, "+"):
			if next >= first {
				lines = append(lines, line[1:])
			}
			if next == last && len(lines) == last-first+1 {
				return lines
			}
			next++
		}
	}
	return nil
}

// withoutSuggestion keeps an old comment from offering to commit its fix.
func withoutSuggestion(comment string) string {
	return strings.ReplaceAll(comment, "```"+report.SuggestionLanguage+"\n", "```solidity\n")
}
