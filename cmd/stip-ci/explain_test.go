package main

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestExplain(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"stip-ci.toml": "[rules.timestamp-dependence]\nlevel = \"error\"\n"})
	finish(t, command(folder, "explain reentrancy")).expect(t, outcome{stdout: "SWC-107"})
	finish(t, command(folder, "explain")).expect(t, outcome{stdout: "timestamp-dependence  error"})
	finish(t, command(folder, "explain reentrency")).expect(t, outcome{status: 2, stderr: "\nreentrancy "})
}

func TestExplainShowsATaughtRuleAsText(t *testing.T) {
	page, err := explain(
		[]finding.Rule{{ID: "own", Level: finding.Warning, Taught: true, Doc: finding.Doc{Title: "Ours", What: "Why\x1b[2J"}}},
		[]string{"own"},
	)
	if err != nil || !strings.Contains(page, "Ours\n\nWhy\\x1b[2J") {
		t.Errorf("%v\n%s", err, page)
	}
}
