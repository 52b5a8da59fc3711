package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// maxOtherEntries is how many entry points are named beside the one whose steps are shown.
const maxOtherEntries = 5

func writeText(out *bytes.Buffer, result *scan.Result, colours palette) {
	for _, found := range result.Findings {
		writeHeading(out, found.Location, found.Level, found.Message+" ["+found.Rule+"]", colours)
		writeExcerpt(out, found.Location, found.Level, colours)
		if len(found.Flows) > 0 {
			fmt.Fprintf(out, "  From %s:\n", escape.Line(Entries(found)))
			for i, step := range found.Flows[0].Steps {
				place := escape.Line(Near(step.Location, found.Location))
				fmt.Fprintf(out, "    %d. %s %s\n", i+1, colours.dim(place+":"), escape.Line(step.Text))
			}
		}
		if found.Remedy != "" {
			fmt.Fprintf(out, "  %s %s\n", colours.bold("Fix:"), escape.Line(found.Remedy))
		}
		writeFix(out, found, colours)
		footer := fmt.Sprintf("Confidence %s. More: stip-ci explain %s", Confidence(found), escape.Line(found.Rule))
		fmt.Fprintf(out, "  %s\n\n", colours.dim(footer))
	}
	for _, change := range result.Changes {
		writeHeading(out, change.Location, finding.Note, change.Text, colours)
	}
	writeUntried(out, result)
	fmt.Fprintln(out, colours.bold(Closing(result)))
}

// WriteProblems names what a scan could not do, for standard error.
func WriteProblems(w io.Writer, problems []finding.Problem, colour bool) error {
	var out bytes.Buffer
	for _, problem := range problems {
		writeHeading(&out, problem.Location, problem.Level, problem.Message, palette(colour))
		if problem.Level == finding.Error {
			writeExcerpt(&out, problem.Location, problem.Level, palette(colour))
		}
	}
	_, err := out.WriteTo(w)
	return err
}

// writeHeading writes the line that editors and terminals know how to follow.
func writeHeading(out *bytes.Buffer, at finding.Location, level finding.Level, message string, colours palette) {
	place := Place(at)
	if at.Line > 0 && at.Column > 0 {
		place += ":" + strconv.Itoa(at.Column)
	}
	if place != "" {
		fmt.Fprint(out, colours.bold(escape.Line(place+":")), " ")
	}
	fmt.Fprintln(out, colours.level(level, level.String()+":"), escape.Line(message))
}

func writeExcerpt(out *bytes.Buffer, at finding.Location, level finding.Level, colours palette) {
	if at.Snippet == "" {
		return
	}
	source, underline := Excerpt(at)
	number := fmt.Sprintf("%5d", at.Line)
	fmt.Fprintln(out, colours.dim(number+" |"), source)
	fmt.Fprintln(out, colours.dim(strings.Repeat(" ", len(number))+" |"), colours.level(level, underline))
}

// Place gives path:line, or the path alone for a whole file.
func Place(at finding.Location) string {
	if at.Line == 0 {
		return at.Path
	}
	return at.Path + ":" + strconv.Itoa(at.Line)
}

// Near is Place for a reader who is already looking at the file of site.
func Near(at, site finding.Location) string {
	if at.Path == site.Path {
		return "line " + strconv.Itoa(at.Line)
	}
	return Place(at)
}

// Entries names the entry point of a finding's first flow, and then the others.
func Entries(found finding.Finding) string {
	first, others := found.Flows[0].Entry, found.Flows[1:]
	if len(others) == 0 {
		return first
	}
	var names []string
	for _, flow := range others[:min(len(others), maxOtherEntries)] {
		names = append(names, flow.Entry)
	}
	if len(others) > len(names) {
		names = append(names, fmt.Sprintf("and %d more", len(others)-len(names)))
	}
	return fmt.Sprintf("%s (also from %s)", first, strings.Join(names, ", "))
}

// Confidence gives the student's score in whole percent. It rounds down, since no model is certain.
func Confidence(found finding.Finding) string {
	return fmt.Sprintf("%d%%", min(int(found.Confidence*100+1e-9), 99))
}
