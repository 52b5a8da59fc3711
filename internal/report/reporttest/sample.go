// Package reporttest gives results of a scan for the tests of whatever presents them.
package reporttest

import (
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// Reentrancy gives a finding whose call is on line, between a read and a late write.
func Reentrancy(path string, line int) finding.Finding {
	at := func(line, column, end int, snippet string) finding.Location {
		return finding.Location{Path: path, Line: line, Column: column, EndLine: line, EndColumn: end, Snippet: snippet}
	}
	call := at(line, 23, 57, `        (bool ok, ) = msg.sender.call{value: amount}("");`)
	return finding.Finding{
		Rule: "reentrancy", Level: finding.Error, Confidence: 0.97,
		Message:  "`balances[msg.sender]` is written after a call to the caller.",
		Remedy:   "Write it before the call.",
		Location: call, Contract: "Vault", Function: "withdraw", FunctionLine: line - 2,
		Flows: []finding.Flow{{Entry: "Vault.withdraw", Steps: []finding.Step{
			{Location: at(line-1, 26, 46, "        uint256 amount = balances[msg.sender];"), Text: "`balances[msg.sender]` is read"},
			{Location: call, Text: "the caller's code runs"},
			{Location: at(line+2, 9, 33, "        balances[msg.sender] = 0;"), Text: "`balances[msg.sender]` is written"},
		}}},
		Fingerprint: "fingerprint of " + path, LineHash: "271789c17abda88f:1",
	}
}

// Result wraps findings in a complete scan of three files.
func Result(findings ...finding.Finding) *scan.Result {
	return &scan.Result{Findings: findings, All: findings, Rules: rules.Descriptions(), Scanned: 3}
}

// Broken gives a file that could not be scanned.
func Broken(path string) finding.Problem {
	at := finding.Location{Path: path, Line: 4, Column: 15, Snippet: "    uint x = 1"}
	return finding.Problem{Level: finding.Error, Message: "expected ';'", Location: at}
}

// Hostile is text that tries every way out of being text.
const Hostile = "::error::forged\n::warning::forged\r##[error]forged \x1b[2J\u009b2J \u202e \xff %0A " +
	"@someone #1 GH-2 [link](https://example.invalid) www.example.invalid <img src=x> {0} ``` ` | <!--"

// HostileResult has Hostile wherever a repository or a weights file can put text.
func HostileResult() *scan.Result {
	at := finding.Location{Path: Hostile, Line: 2, Column: 3, EndLine: 2, EndColumn: 9, Snippet: Hostile}
	elsewhere := at
	elsewhere.Path += ".sol"
	flow := finding.Flow{Entry: Hostile, Steps: []finding.Step{{Location: elsewhere, Text: Hostile}}}
	fix := finding.Fix{
		Title: Hostile, Edits: []finding.Edit{{Location: at, Text: Hostile}},
		Preview: finding.Preview{Location: elsewhere, Lines: []finding.DiffLine{{Mark: finding.Added, Text: Hostile}}},
	}
	result := Result(finding.Finding{
		Rule: Hostile, Level: finding.Warning, Message: Hostile, Remedy: Hostile, Location: at, Contract: Hostile,
		Function: Hostile, Flows: []finding.Flow{flow, flow}, Fingerprint: "f", LineHash: "a:1", Fixes: []finding.Fix{fix},
	})
	result.Rules = append(
		result.Rules,
		finding.Rule{ID: Hostile, Doc: finding.Doc{Title: Hostile, What: Hostile}, Taught: true, Level: finding.Warning},
	)
	result.Problems = []finding.Problem{{Level: finding.Error, Message: Hostile, Location: at}}
	result.EntryPoints = []guardremoved.Exposure{{Entry: Hostile, Location: at, Text: Hostile}}
	result.Changes = []scan.Change{{Kind: scan.SuppressionAdded, Location: at, Text: Hostile}}
	return result
}
