package fix

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
)

const byteOrderMark = "\ufeff"

var errStale = errors.New("the edits do not fit the text")

func compareEdits(a, b finding.Edit) int {
	return cmp.Or(a.Location.Line-b.Location.Line, a.Location.Column-b.Location.Column,
		a.Location.EndLine-b.Location.EndLine, a.Location.EndColumn-b.Location.EndColumn)
}

// Apply gives a file's text with edits made. It keeps a byte-order mark, and lines that end in a lone CR.
// It fails if edits overlap, or were made for other text.
func Apply(text string, edits []finding.Edit) (string, error) {
	body, marked := strings.CutPrefix(text, byteOrderMark)
	loneCR := !strings.Contains(body, "\n") && strings.Contains(body, "\r")
	if loneCR {
		body = strings.ReplaceAll(body, "\r", "\n")
	}
	body, err := applyToLines(strings.SplitAfter(body, "\n"), 1, edits)
	if loneCR {
		body = strings.ReplaceAll(body, "\n", "\r")
	}
	if marked {
		body = byteOrderMark + body
	}
	return body, err
}

// applyToLines edits lines that have their endings, and are numbered from first.
func applyToLines(lines []string, first int, edits []finding.Edit) (string, error) {
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line)
	}
	text, done := strings.Join(lines, ""), 0
	var edited strings.Builder
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), compareEdits) {
		at := edit.Location
		from, to := at.Line-first, at.EndLine-first
		if from < 0 || to < from || to >= len(lines) || !strings.HasPrefix(lines[from], at.Snippet) {
			return "", errStale
		}
		start, end := starts[from]+finding.ByteOffset(lines[from], at.Column), starts[to]+finding.ByteOffset(lines[to], at.EndColumn)
		if start < done || end < start {
			return "", errStale
		}
		edited.WriteString(text[done:start] + edit.Text)
		done = end
	}
	return edited.String() + text[done:], nil
}

// Preview gives the lines of a parsed text that edits change, with those between them. Apply must accept the edits,
// and they must be in order. At least one line of the old text is among them.
func Preview(text string, edits []finding.Edit) finding.Preview {
	lines := strings.SplitAfter(text, "\n")
	first := edits[0].Location.Line
	var diff []finding.DiffLine
	add := func(mark finding.DiffMark, lines []string) {
		for _, line := range lines {
			diff = append(diff, finding.DiffLine{Mark: mark, Text: strings.Clone(strings.TrimRight(line, "\r\n"))})
		}
	}
	path, next := edits[0].Location.Path, first
	for len(edits) > 0 {
		count := 1
		for count < len(edits) && edits[count].Location.Line <= edits[count-1].Location.EndLine {
			count++
		}
		from, to := edits[0].Location.Line, edits[count-1].Location.EndLine
		old := lines[from-1 : to]
		edited, _ := applyToLines(old, from, edits[:count])
		head, removed, added, tail := splitDifference(old, slices.Collect(strings.Lines(edited)))
		add(finding.Kept, slices.Concat(lines[next-1:from-1], head))
		add(finding.Removed, removed)
		add(finding.Added, added)
		add(finding.Kept, tail)
		edits, next = edits[count:], to+1
	}
	last := next - 1
	for last > first && diff[len(diff)-1].Mark == finding.Kept {
		diff, last = diff[:len(diff)-1], last-1
	}
	return finding.Preview{Location: finding.Location{Path: path, Line: first, EndLine: last}, Lines: diff}
}

// splitDifference sets apart the lines that two lists start and end with.
func splitDifference(old, edited []string) (head, removed, added, tail []string) {
	start, end, shorter := 0, 0, min(len(old), len(edited))
	for start < shorter && old[start] == edited[start] {
		start++
	}
	for start+end < shorter && old[len(old)-1-end] == edited[len(edited)-1-end] {
		end++
	}
	return old[:start], old[start : len(old)-end], edited[start : len(edited)-end], old[len(old)-end:]
}
