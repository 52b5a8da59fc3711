package collect

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

type files = map[string]string

// options gives a full clone of the trunk as it is now.
func options(t *testing.T, hub *githubtest.Hub) Options {
	job := hub.Schedule()
	job.Checkout(githubtest.Trunk, "--unshallow")
	client, err := api.New(api.Config{URL: hub.APIURL, Repository: githubtest.Repository, Token: githubtest.Token})
	if err != nil {
		t.Fatal(err)
	}
	return Options{Dir: job.Workspace, GitHub: client}
}

func collect(t *testing.T, options Options, want ...string) *Result {
	t.Helper()
	result, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range result.Rows {
		label, _ := row.Label.MarshalJSON()
		got = append(got, fmt.Sprintf("%s %s.%s %s %s", row.Path, row.Contract, row.Function, row.Rule, label))
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("rows %q, want %q\nnotes %q", got, want, result.Notes)
	}
	return result
}

func wantNotes(t *testing.T, result *Result, parts ...string) {
	t.Helper()
	notes := strings.Join(result.Notes, "\n")
	for _, part := range parts {
		if !strings.Contains(notes, part) {
			t.Errorf("no %q in the notes:\n%s", part, notes)
		}
	}
	if len(result.Notes) != len(parts) {
		t.Errorf("want %d notes:\n%s", len(parts), notes)
	}
}

func above(contract, code, comment string) string {
	return strings.Replace(contract, code, comment+"\n"+code, 1)
}

func TestOnlyFalsePositivesAndRealFixesBecomeRows(t *testing.T) {
	hub := githubtest.New(t)
	hub.PageSize = 3
	names := []string{"False", "WontFix", "Open", "Fixed", "Deleted", "Gutted", "Untouched", "Silenced", "Reworded", "Foreign"}
	first := files{}
	for _, name := range names {
		first[name+".sol"] = githubtest.FlawedVault(name)
	}
	commit := hub.Commit(githubtest.Trunk, first)
	for i, name := range names {
		if alert := hub.Alert("reentrancy", commit, name+".sol", githubtest.CallLine); i >= 3 {
			alert.State = new("fixed")
		}
	}
	hub.Alerts[len(names)-1].Tool.Name = new("another tool")
	hub.Dismiss("False.sol", "false positive")
	hub.Dismiss("WontFix.sol", "won't fix")
	reworded := func(name string) string { return strings.ReplaceAll(githubtest.FlawedVault(name), "ok", "sent") }
	hub.Commit(githubtest.Trunk, files{
		"False.sol":    "// moved down\n\n\n\n\n\n\n" + githubtest.FlawedVault("False"),
		"Fixed.sol":    githubtest.SafeVault("Fixed"),
		"Foreign.sol":  githubtest.SafeVault("Foreign"),
		"Deleted.sol":  "",
		"Gutted.sol":   "contract Gutted {}",
		"Silenced.sol": above(reworded("Silenced"), "(bool", "// stip-ci-disable-next-line reentrancy -- accepted"),
		"Reworded.sol": reworded("Reworded"),
	})

	o := options(t, hub)
	result := collect(t, o, "False.sol False.withdraw reentrancy 0", "Fixed.sol Fixed.withdraw reentrancy 1")
	wantNotes(t, result, "won't fix", "file was deleted", "function was deleted", "has not changed", "was suppressed", "still reported")
	for _, row := range result.Rows {
		if row.Commit != commit || row.Hash == "" || row.Start != 10 || row.Sink {
			t.Errorf("%+v is not tied to its function at %s", row, commit)
		}
	}

	hub.Alerts[0].State, hub.Alerts[0].DismissedReason = new("open"), nil
	o.Earlier = result.Rows
	collect(t, o, "Fixed.sol Fixed.withdraw reentrancy 1")
}

func TestCommentsBecomeRowsThatOutliveThem(t *testing.T) {
	hub := githubtest.New(t)
	commit := hub.Commit(githubtest.Trunk, files{
		"app/A.sol": above(githubtest.FlawedVault("A"), "(bool", "// stip-ci-disable-next-line reentrancy -- False positive: trusted"),
		"app/B.sol": above(githubtest.FlawedVault("B"), "(bool", "// stip-ci-disable-next-line reentrancy -- not a false positive"),
		"app/C.sol": above(githubtest.SafeVault("C"), "function deposit",
			"/* stip-ci-missed integer-overflow -- see the audit */\n// more"),
		"app/D.sol": "// stip-ci-missed\n// stip-ci-missed reentrancy\ncontract D {}",
		"other.sol": above(githubtest.SafeVault("E"), "(bool", "// stip-ci-missed reentrancy"),
	})
	o := options(t, hub)
	o.Dir = filepath.Join(o.Dir, "app")
	o.Earlier = []dataset.Row{
		{Path: "B.sol", Contract: "B", Function: "withdraw", Start: 10, End: 16, Rule: "reentrancy", Label: dataset.Flawed},
	}
	rows := []string{"A.sol A.withdraw reentrancy 0", "B.sol B.withdraw reentrancy 1", "C.sol C.deposit integer-overflow 1"}
	first := collect(t, o, rows...)
	wantNotes(t, first, "the form is", "in no function")
	if first.Rows[0].Commit != commit {
		t.Errorf("%+v lacks its commit", first.Rows[0])
	}

	hub.Commit(githubtest.Trunk, files{"app/A.sol": githubtest.SafeVault("A"), "app/D.sol": ""})
	o = options(t, hub)
	o.Dir, o.Earlier = filepath.Join(o.Dir, "app"), first.Rows
	again := collect(t, o, rows...)
	wantNotes(t, again)
	if !reflect.DeepEqual(again.Rows, first.Rows) {
		t.Errorf("a second run changed the rows to %+v", again.Rows)
	}

	if err := os.RemoveAll(filepath.Join(o.Dir, "../.git")); err != nil {
		t.Fatal(err)
	}
	o.GitHub = nil
	wantNotes(t, collect(t, o, rows...), "A.sol: the reentrancy row for withdraw is stale")
}

func TestOneFalsePositiveDoesNotClearItsNeighbour(t *testing.T) {
	hub := githubtest.New(t)
	hub.Commit(githubtest.Trunk, files{
		"A.sol": above(githubtest.FlawedVault("A"), "uint256 amount", "// stip-ci-disable-next-line reentrancy -- false positive"),
	})
	if row := collect(t, options(t, hub), "A.sol A.withdraw reentrancy 0").Rows[0]; !row.Sink || row.Line != githubtest.CallLine {
		t.Errorf("%+v speaks for the call on the next line too", row)
	}
}

func TestAlertsThatCannotBeReadAreAnError(t *testing.T) {
	hub := githubtest.New(t)
	hub.Alert("reentrancy", hub.Commit(githubtest.Trunk, files{"A.sol": githubtest.FlawedVault("A")}), "A.sol",
		githubtest.CallLine).State = new("fixed")
	hub.Commit(githubtest.Trunk, files{"A.sol": githubtest.SafeVault("A")})
	o := options(t, hub)

	hub.Fail(githubtest.Fault{Status: http.StatusForbidden, Message: "Resource not accessible by integration"})
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "security-events: read") {
		t.Errorf("without the permission: %v", err)
	}
	o.Dir = hub.Schedule().Workspace
	if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "fetch-depth: 0") {
		t.Errorf("in a shallow clone: %v", err)
	}
}

func TestSaysFalsePositive(t *testing.T) {
	for reason, want := range map[string]bool{
		"false positive": true, "False-Positive: the token has no hooks": true, "no hooks, so a false positive": true,
		"not a false positive": false, "isn't really a false positive": false, "maybe a false positive": false,
		"false positive?": false, "won't fix": false, "": false,
	} {
		if saysFalsePositive(reason) != want {
			t.Errorf("%q: want %t", reason, want)
		}
	}
}
