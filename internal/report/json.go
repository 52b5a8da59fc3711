package report

import (
	"io"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// jsonVersion rises when a field of the JSON report goes or changes its meaning.
const jsonVersion = 1

// maxSnippet keeps a file of one long line from being repeated for every step of every finding.
const maxSnippet = 1000

type jsonReport struct {
	Version     int                     `json:"version"`
	Scanner     string                  `json:"scanner"`
	Complete    bool                    `json:"complete"`
	Findings    []finding.Finding       `json:"findings"`
	Problems    []finding.Problem       `json:"problems"`
	Changes     []jsonChange            `json:"changes"`
	EntryPoints []guardremoved.Exposure `json:"entryPoints"`
	Counts      jsonCounts              `json:"counts"`
}

type jsonChange struct {
	Kind     scan.ChangeKind  `json:"kind"`
	Message  string           `json:"message"`
	Location finding.Location `json:"location"`
}

type jsonCounts struct {
	Scanned    int `json:"filesScanned"`
	Skipped    int `json:"filesSkipped"`
	Unchanged  int `json:"filesUnchanged"`
	Doubles    int `json:"filesOnlyForTests"`
	Hidden     int `json:"findingsHidden"`
	Suppressed int `json:"findingsSuppressed"`
	Known      int `json:"findingsKnown"`
}

func writeJSON(w io.Writer, result *scan.Result, version string) error {
	report := jsonReport{
		Version:     jsonVersion,
		Scanner:     version,
		Complete:    !result.Incomplete(),
		Findings:    []finding.Finding{},
		Problems:    []finding.Problem{},
		Changes:     []jsonChange{},
		EntryPoints: []guardremoved.Exposure{},
		Counts: jsonCounts{
			result.Scanned, result.Skipped, result.Unchanged, result.DoublesSpared, result.NotesHidden, result.Suppressed, result.Known,
		},
	}
	for _, found := range result.Findings {
		report.Findings = append(report.Findings, found.Relocated(clipped))
	}
	for _, problem := range result.Problems {
		problem.Location = clipped(problem.Location)
		report.Problems = append(report.Problems, problem)
	}
	for _, change := range result.Changes {
		report.Changes = append(report.Changes, jsonChange{change.Kind, change.Text, clipped(change.Location)})
	}
	for _, exposed := range result.EntryPoints {
		exposed.Location = clipped(exposed.Location)
		report.EntryPoints = append(report.EntryPoints, exposed)
	}
	return escape.WriteJSON(w, report)
}

func clipped(at finding.Location) finding.Location {
	at.Snippet = escape.Clip(at.Snippet, maxSnippet)
	return at
}
