package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// qualityIssue is an item of GitLab's Code Quality report, which every tier shows on a merge request.
type qualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeCodeQuality(w io.Writer, result *scan.Result) error {
	issues := []qualityIssue{}
	copies := map[string]int{}
	add := func(check, severity, description, identity string, at finding.Location) {
		// GitLab folds issues with equal fingerprints into one.
		copies[identity]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", identity, copies[identity]))
		issue := qualityIssue{
			Description: escape.Line(description),
			CheckName:   check,
			Severity:    severity,
			Fingerprint: fmt.Sprintf("%x", sum[:16]),
		}
		issue.Location.Path, issue.Location.Lines.Begin = cmp.Or(at.Path, "."), max(at.Line, 1)
		issues = append(issues, issue)
	}
	for _, found := range result.Findings {
		severity := [...]string{finding.Note: "info", finding.Warning: "major", finding.Error: "critical"}[found.Level]
		add(found.Rule, severity, strings.TrimSpace(found.Message+" "+found.Remedy), found.Fingerprint, found.Location)
	}
	// The format has no other way to say that a scan is incomplete.
	for _, problem := range result.Problems {
		if problem.Level == finding.Error {
			add("not-scanned", "blocker", problem.Message, problem.Location.Path+" "+problem.Message, problem.Location)
		}
	}
	return escape.WriteJSON(w, issues)
}
