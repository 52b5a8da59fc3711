package main

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestExplain(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"stip-ci.toml": "[rules.timestamp-dependence]\nlevel = \"error\"\n"})
	finish(t, command(folder, "explain reentrancy")).expect(t, outcome{stdout: "SWC-107"})
	finish(t, command(folder, "explain")).expect(t, outcome{stdout: "timestamp-dependence  error"})
	finish(t, command(folder, "explain reentrency")).expect(t, outcome{status: 2, stderr: "\nreentrancy "})
}

func TestExplainShowsATaughtRuleAsText(t *testing.T) {
	page, err := explain([]detector.Rule{{ID: "own", Level: detector.Warning, Title: "Ours", What: "Why\x1b[2J"}}, []string{"own"})
	if err != nil || !strings.Contains(page, "Ours\n\nWhy\\x1b[2J") {
		t.Errorf("%v\n%s", err, page)
	}
}

// A rule's page promises that its first example is reported and that its second is not.
func TestRuleExamplesAreTrue(t *testing.T) {
	for _, rule := range detector.Rules() {
		const pragma = "pragma solidity ^0.8.20;\n"
		folder := fixture.New(t, fixture.Files{"Bad.sol": pragma + rule.Bad, "Good.sol": pragma + rule.Good})
		level := rule.Level.String()
		finish(t, command(folder, "scan Bad.sol --fail-on "+level+" --level "+level)).expect(t, outcome{status: 1, stdout: "[" + rule.ID + "]"})
		finish(t, command(folder, "scan Good.sol --level "+min(rule.Level, detector.Warning).String())).expect(t, outcome{stdout: "No findings"})
	}
}
