package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
)

// A flattened or minified file may hold a whole contract on one line. These bound what is shown of it, in bytes.
const (
	maxBefore  = 80
	maxExcerpt = 200
)

// Excerpt gives a location's first line, escaped and without its indentation, and the carets that go below it.
func Excerpt(at finding.Location) (source, underline string) {
	start, end := finding.ByteOffset(at.Snippet, at.Column), len(at.Snippet)
	if at.EndLine <= at.Line {
		end = max(start, finding.ByteOffset(at.Snippet, at.EndColumn))
	}
	before := strings.TrimLeft(at.Snippet[:start], " \t")
	if len(before) > maxBefore {
		before = "…" + strings.ToValidUTF8(before[len(before)-maxBefore:], "")
	}
	source = visible(before + strings.TrimRight(escape.Clip(at.Snippet[start:], maxExcerpt), " \t"))
	indent := uniseg.StringWidth(visible(before))
	marked := uniseg.StringWidth(visible(escape.Clip(at.Snippet[start:end], maxExcerpt)))
	return source, strings.Repeat(" ", indent) + strings.Repeat("^", max(1, min(marked, uniseg.StringWidth(source)-indent)))
}

func visible(code string) string { return escape.Line(strings.ReplaceAll(code, "\t", "    ")) }
