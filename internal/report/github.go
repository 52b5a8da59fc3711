package report

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// Annotation is a GitHub workflow command that marks a place, or the whole run if Location is zero.
type Annotation struct {
	Level    finding.Level
	Location finding.Location
	Title    string
	Lines    []string
}

// String gives the command, on one line.
func (a Annotation) String() string {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	var properties []string
	at := a.Location
	if at.Path != "" && at.Path != "." {
		properties = append(properties, "file="+property.Replace(escape.Line(at.Path)))
	}
	if at.Line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d,endLine=%d", at.Line, max(at.Line, at.EndLine)))
	}
	if at.Column > 0 && at.EndLine <= at.Line { // the runner drops the columns of a longer range
		properties = append(properties, fmt.Sprintf("col=%d,endColumn=%d", at.Column, max(at.Column, at.EndColumn)))
	}
	properties = append(properties, "title="+property.Replace(escape.Line(a.Title)))

	lines := make([]string, len(a.Lines))
	for i, line := range a.Lines {
		lines[i] = escape.Line(line)
	}
	command := [...]string{finding.Note: "notice", finding.Warning: "warning", finding.Error: "error"}[a.Level]
	return fmt.Sprintf("::%s %s::%s", command, strings.Join(properties, ","), data.Replace(strings.Join(lines, "\n")))
}

func writeAnnotations(out *bytes.Buffer, result *scan.Result) {
	var annotations []Annotation
	for _, found := range result.Findings {
		lines := []string{found.Message}
		if len(found.Flows) > 0 {
			for _, step := range found.Flows[0].Steps {
				lines = append(lines, Near(step.Location, found.Location)+": "+step.Text)
			}
		}
		if found.Remedy != "" {
			lines = append(lines, "Fix: "+found.Remedy)
		}
		annotations = append(annotations, Annotation{found.Level, found.Location, "stip-ci: " + found.Rule, lines})
	}
	for _, change := range result.Changes {
		title := "stip-ci: " + string(change.Kind)
		annotations = append(annotations, Annotation{finding.Note, change.Location, title, []string{change.Text}})
	}
	// Lesser problems, such as imports not found, would mark every pull request with things that it did not bring.
	for _, problem := range result.Problems {
		if problem.Level == finding.Error {
			const title = "stip-ci: not scanned"
			annotations = append(annotations, Annotation{problem.Level, problem.Location, title, []string{problem.Message}})
		}
	}
	// GitHub shows only the first few.
	slices.SortStableFunc(annotations, func(a, b Annotation) int { return cmp.Compare(b.Level, a.Level) })
	for _, annotation := range annotations {
		fmt.Fprintln(out, annotation)
	}
}
