package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// maxDiffLines keeps a fix that is shown short, and a comment that holds it far below GitHub's limit.
const maxDiffLines = 30

// diffLines gives a preview escaped and without its common indentation, with a long run of kept lines cut short.
func diffLines(preview finding.Preview) (lines []finding.DiffLine) {
	indent := maxExcerpt
	for _, line := range preview.Lines {
		if text := visible(line.Text); strings.TrimSpace(text) != "" {
			indent = min(indent, len(text)-len(strings.TrimLeft(text, " ")))
		}
	}
	gap := finding.DiffLine{Mark: finding.Kept, Text: "…"}
	isChange := func(line finding.DiffLine) bool { return line.Mark != finding.Kept }
	for i, line := range preview.Lines {
		const around = 2
		text := visible(escape.Clip(line.Text, 2*maxExcerpt))
		switch near := preview.Lines[max(i-around, 0):min(i+around+1, len(preview.Lines))]; {
		case len(lines) >= maxDiffLines:
			return append(lines, gap)
		case slices.ContainsFunc(near, isChange):
			lines = append(lines, finding.DiffLine{Mark: line.Mark, Text: text[min(indent, len(text)):]})
		case len(lines) == 0 || lines[len(lines)-1] != gap:
			lines = append(lines, gap)
		}
	}
	return lines
}

func fixHeading(found finding.Finding) string {
	best := found.Fixes[0]
	return fmt.Sprintf("%s, at %s:", best.Title, Near(best.Preview.Location, found.Location))
}

// writeFix shows a finding's best fix as a small diff.
func writeFix(out *bytes.Buffer, found finding.Finding, colours palette) {
	if len(found.Fixes) == 0 {
		return
	}
	best := found.Fixes[0]
	fmt.Fprintf(out, "  %s %s\n", colours.bold("Suggested:"), escape.Line(fixHeading(found)))
	for _, line := range diffLines(best.Preview) {
		text := strings.TrimRight(string(line.Mark)+" "+line.Text, " ")
		switch line.Mark {
		case finding.Added:
			text = colours.paint("32", text)
		case finding.Removed:
			text = colours.paint("31", text)
		}
		fmt.Fprintln(out, "    "+text)
	}
}

// writeUntried tells of the fixes that a scan with very many findings did not get to.
func writeUntried(out *bytes.Buffer, result *scan.Result) {
	if result.FixesUntried > 0 {
		fmt.Fprintf(out, "To save time, no fix was tried for %s; --fix tries them all.\n", Count(result.FixesUntried, "finding"))
	}
}

// fixAsDiff gives a finding's best fix as Markdown that is only to be read, or nothing.
func fixAsDiff(found finding.Finding) string {
	if len(found.Fixes) == 0 {
		return ""
	}
	best := found.Fixes[0]
	var diff strings.Builder
	for _, line := range diffLines(best.Preview) {
		diff.WriteString(string(line.Mark) + " " + line.Text + "\n")
	}
	return prose(fixHeading(found)) + "\n\n" + escape.Block("diff", diff.String()) + "\n"
}

// SuggestionLanguage marks the fenced block that GitHub offers to commit.
const SuggestionLanguage = "suggestion"

// CanSuggest reports whether a suggestion can hold a fix as it is: it is short, and has no character that would need escaping.
func CanSuggest(preview finding.Preview) bool {
	lines := preview.New()
	isUnfit := func(line string) bool {
		return len(line) > 2*maxExcerpt || visible(line) != strings.ReplaceAll(line, "\t", "    ")
	}
	endsInBlank := len(lines) == 0 || lines[len(lines)-1] == ""
	return len(lines) <= 2*maxDiffLines && !endsInBlank && !slices.ContainsFunc(lines, isUnfit)
}

// Suggestion is Comment for a comment that lies on exactly the lines of the finding's best fix, which CanSuggest accepts.
func (p Page) Suggestion(found finding.Finding) string {
	best := found.Fixes[0]
	return comment(found, prose(best.Title)+":\n\n"+escape.Block(SuggestionLanguage, strings.Join(best.Preview.New(), "\n"))+"\n")
}

// WriteMended says what --fix changed and what it could not, for standard error.
func WriteMended(w io.Writer, files []scan.Mended, colour bool) error {
	var out bytes.Buffer
	fixed := 0
	for _, file := range files {
		if file.Err != nil {
			level := finding.Error
			if errors.Is(file.Err, scan.ErrOutside) {
				level = finding.Warning
			}
			writeHeading(&out, finding.Location{Path: file.Path}, level, "was not fixed: "+file.Err.Error(), palette(colour))
		}
		for _, found := range file.Fixed {
			line := fmt.Sprintf("%s: fixed %s in %s: %s", file.Path, found.Rule, found.Function, found.Fixes[0].Title)
			fmt.Fprintln(&out, escape.Line(line))
		}
		fixed += len(file.Fixed)
	}
	changed := filter.Where(files, func(file scan.Mended) bool { return len(file.Fixed) > 0 })
	if fixed == 0 {
		fmt.Fprintln(&out, "No file was changed.")
	} else {
		fmt.Fprintf(&out, "Fixed %s in %s. Read the changes and run your tests.\n", Count(fixed, "finding"), Count(len(changed), "file"))
	}
	_, err := out.WriteTo(w)
	return err
}
