package report_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/report/reporttest"
	"github.com/stip-ci/stip-ci/internal/scan"
)

func render(t *testing.T, format report.Format, result *scan.Result) string {
	t.Helper()
	var out strings.Builder
	if err := report.Write(&out, format, result, report.Options{Version: "v1.2.3"}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestText(t *testing.T) {
	result := reporttest.Result(reporttest.Reentrancy("src/Vault.sol", 12))
	result.Skipped, result.NotesHidden = 1, 2
	equal(
		t,
		render(t, report.Text, result),
		strings.ReplaceAll(`src/Vault.sol:12:23: error: ~balances[msg.sender]~ is written after a call to the caller. [reentrancy]
   12 | (bool ok, ) = msg.sender.call{value: amount}("");
      |               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  From Vault.withdraw:
    1. line 11: ~balances[msg.sender]~ is read
    2. line 12: the caller's code runs
    3. line 14: ~balances[msg.sender]~ is written
  Fix: Write it before the call.
  Confidence 97%. More: stip-ci explain reentrancy

1 error in 3 files scanned (1 file skipped, 2 notes hidden).
`, "~", "`"),
	)

	var coloured strings.Builder
	if err := report.Write(&coloured, report.Text, result, report.Options{Colour: true}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(coloured.String(), "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("no colour in %q", coloured.String())
	}
}

func TestUnderlineSitsBelowItsCode(t *testing.T) {
	long := strings.Repeat("a", 5000)
	for _, test := range []struct {
		name, snippet        string
		column, endLine, end int
		source, underline    string
	}{
		{"tabs", "\t\ta\tb();", 5, 1, 8, "a    b();", "     ^^^"},
		{"wide characters", "/*汉😀*/ b();", 9, 1, 12, "/*汉😀*/ b();", "         ^^^"},
		{"Latin-1", "/*\xe9*/ b();", 7, 1, 10, `/*\xe9*/ b();`, "         ^^^"},
		{"several lines", "  x = b(  ", 7, 3, 2, "x = b(", "    ^^"},
		{"end of line", "x = 1", 6, 0, 0, "x = 1", "     ^"},
		{"long line", long + "b()" + long, 5001, 1, 5004, "…" + long[:80] + "b()" + long[:194] + "…", strings.Repeat(" ", 81) + "^^^"},
	} {
		t.Run(test.name, func(t *testing.T) {
			source, underline := report.Excerpt(
				finding.Location{Line: 1, Column: test.column, EndLine: test.endLine, EndColumn: test.end, Snippet: test.snippet},
			)
			equal(t, source+"\n"+underline, test.source+"\n"+test.underline)
		})
	}
}

func TestAnnotationsPutTheGravestFirst(t *testing.T) {
	note := finding.Finding{
		Rule:     "r",
		Level:    finding.Note,
		Message:  "100%",
		Location: finding.Location{Path: "a,b:c.sol", Line: 1, Column: 2, EndLine: 3, EndColumn: 4},
	}
	flaw := reporttest.Reentrancy("V.sol", 12)
	flaw.Message, flaw.Flows = "Late.", nil
	equal(t, render(t, report.GitHub, reporttest.Result(note, flaw)),
		"::error file=V.sol,line=12,endLine=12,col=23,endColumn=57,title=stip-ci%3A reentrancy::Late.%0AFix: Write it before the call.\n"+
			"::notice file=a%2Cb%3Ac.sol,line=1,endLine=3,title=stip-ci%3A r::100%25\n")
}

func TestGitLabKeepsCopiesApart(t *testing.T) {
	var issues []struct {
		Description, Fingerprint, Severity string
		Check                              string `json:"check_name"`
		Location                           struct {
			Path  string
			Lines struct{ Begin int }
		}
	}
	text := render(t, report.GitLab, reporttest.Result(reporttest.Reentrancy("V.sol", 12), reporttest.Reentrancy("V.sol", 30)))
	if err := json.Unmarshal([]byte(text), &issues); err != nil {
		t.Fatal(err)
	}
	if len(issues) != 2 || issues[0].Fingerprint == issues[1].Fingerprint {
		t.Fatal(text)
	}
	if got := issues[1]; got.Check != "reentrancy" || got.Severity != "critical" || got.Description == "" || got.Location.Path != "V.sol" ||
		got.Location.Lines.Begin != 30 {
		t.Errorf("%+v", got)
	}
	equal(t, render(t, report.GitLab, reporttest.Result()), "[]\n")
}

func TestJSONGivesTheFindingsBack(t *testing.T) {
	want := reporttest.Reentrancy("##[x]\u202e\U000e0001.sol", 12)
	var got struct {
		Version  int
		Complete bool
		Findings []finding.Finding
	}
	if err := json.Unmarshal([]byte(render(t, report.JSON, reporttest.Result(want))), &got); err != nil {
		t.Fatal(err)
	}
	want.LineHash = ""
	if got.Version != 1 || !got.Complete || !reflect.DeepEqual(got.Findings, []finding.Finding{want}) {
		t.Errorf("%+v", got)
	}
	if empty := render(t, report.JSON, reporttest.Result()); strings.Contains(empty, "null") {
		t.Errorf("an empty list is null:\n%s", empty)
	}
}

func TestIncompleteScanNeverLooksClean(t *testing.T) {
	result := reporttest.Result()
	result.Problems = []finding.Problem{reporttest.Broken("B.sol")}
	for format, want := range map[report.Format]string{
		report.Text:   "The scan is incomplete.",
		report.SARIF:  `"executionSuccessful": false`,
		report.JSON:   `"complete": false`,
		report.GitHub: "::error file=B.sol,line=4",
		report.GitLab: `"blocker"`,
	} {
		if got := render(t, format, result); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", format, want, got)
		}
	}
	var out strings.Builder
	if err := report.WriteProblems(&out, result.Problems, false); err != nil {
		t.Fatal(err)
	}
	equal(t, out.String(), "B.sol:4:15: error: expected ';'\n    4 | uint x = 1\n      |           ^\n")
}

func TestRepositoryTextStaysText(t *testing.T) {
	result := reporttest.HostileResult()
	var problems strings.Builder
	if err := report.WriteProblems(&problems, result.Problems, false); err != nil {
		t.Fatal(err)
	}
	outputs := map[string]string{"problems": problems.String()}
	for _, format := range report.Formats() {
		outputs[format] = render(t, report.Format(format), result)
	}
	for name, out := range outputs {
		if !utf8.ValidString(out) || strings.ContainsAny(out, "\r\x1b\u009b\u202e") || strings.Contains(out, "##[") {
			t.Errorf("%s lets something through: %q", name, out)
		}
		commands, want := 0, 0
		for line := range strings.Lines(out) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") {
				commands++
			}
		}
		if name == "github" {
			want = 3 // the finding, the problem and the change
		}
		if commands != want {
			t.Errorf("%s has %d workflow commands, want %d:\n%s", name, commands, want, out)
		}
	}
}

func TestUnknownFormatIsRefused(t *testing.T) {
	var format report.Format
	if err := format.Set("xml"); err == nil || !strings.Contains(err.Error(), "gitlab") {
		t.Errorf("got %v", err)
	}
}
