package report_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/escape/escapetest"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/report/reporttest"
)

func TestRepositoryTextStaysTextInMarkdown(t *testing.T) {
	const room = 60_000
	p := report.Page{Result: reporttest.HostileResult(), Category: reporttest.Hostile, Blobs: "https://github.example/blob/"}
	ownLink := regexp.MustCompile(`^https://github\.example/blob/[^ ()<>#]+#L2$`)
	texts := []string{p.Comment(p.Result.Findings[0]), p.Summary(nil, room), p.Summary([]bool{true}, room)}
	for _, text := range append(texts, render(t, report.Markdown, p.Result)) {
		for _, active := range escapetest.Active(text) {
			if !ownLink.MatchString(active) {
				t.Errorf("%q is active in:\n%s", active, text)
			}
		}
	}
}

func TestMarkdownLeavesNothingOut(t *testing.T) {
	result := reporttest.Result()
	for line := range 3000 {
		result.Findings = append(result.Findings, reporttest.Reentrancy("V.sol", line+12))
	}
	result.Root = "/project"
	result.Problems = []finding.Problem{reporttest.Broken("B.sol"), {Level: finding.Warning, Message: "an import is missing"}}
	text := render(t, report.Markdown, result)
	for _, want := range []string{
		"### stip-ci: The scan is incomplete\n", "#### Not scanned\n\n- `B.sol:4", "**error** `reentrancy` in `V.sol:3011",
		"```solidity\n", "**Fix:** Write it before the call.", "3000 errors in 3 files scanned", "- an import is missing\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.1000s", want, text)
		}
	}
}
