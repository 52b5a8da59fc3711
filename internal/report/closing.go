package report

import (
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// Closing gives the line that ends a report: what was found, and all that was left out.
func Closing(result *scan.Result) string {
	line := fmt.Sprintf("%s in %s scanned", Tally(result), Count(result.Scanned, "file"))
	var leftOut []string
	for _, part := range []struct {
		count      int
		noun, what string
	}{
		{result.Skipped, "file", "skipped"},
		{result.Unchanged, "file", "unchanged"},
		{result.Excused, "unchanged file", "not fully scanned"},
		{result.WarningsHidden, "warning", "hidden"},
		{result.NotesHidden - result.InTests, "note", "hidden"},
		{result.InTests, "note", "in mocks or tests hidden"},
		{result.DoublesSpared, "file", "of mocks or tests not searched for notes"},
		{result.Suppressed, "finding", "suppressed"},
		{result.Known, "old finding", "not shown"},
	} {
		if part.count > 0 {
			leftOut = append(leftOut, Count(part.count, part.noun)+" "+part.what)
		}
	}
	if len(leftOut) > 0 {
		line += " (" + strings.Join(leftOut, ", ") + ")"
	}
	if result.Incomplete() {
		return "The scan is incomplete. " + line + "."
	}
	return line + "."
}

// Tally counts the findings in words: "2 errors, 1 warning", or "No findings".
func Tally(result *scan.Result) string {
	age := ""
	if result.Filtered {
		age = "new "
	}
	var parts []string
	for level := finding.Error; level > finding.Silent; level-- {
		if count := AtLevel(result.Findings, level); count > 0 {
			parts = append(parts, Count(count, age+level.String()))
		}
	}
	if len(parts) == 0 {
		return "No " + age + "findings"
	}
	return strings.Join(parts, ", ")
}

// AtLevel counts the findings of one level.
func AtLevel(findings []finding.Finding, level finding.Level) (count int) {
	for _, found := range findings {
		if found.Level == level {
			count++
		}
	}
	return count
}

// Count gives "1 file" or "2 files".
func Count(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
