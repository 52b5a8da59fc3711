package action_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/action/githubtest"
)

type files = map[string]string

const trunk = githubtest.Trunk

var flawed, safe = githubtest.FlawedVault, githubtest.SafeVault

// newHub gives a repository with one old flaw, which must never trouble anyone.
func newHub(t *testing.T) *githubtest.Hub {
	t.Parallel()
	hub := githubtest.New(t)
	hub.Commit(trunk, files{"src/Old.sol": flawed("Old")})
	return hub
}

// flawedPull opens a pull request that adds one flaw.
func flawedPull(hub *githubtest.Hub) *githubtest.Job {
	hub.Commit("work", files{"src/New.sol": flawed("New")})
	return hub.PullRequest("work")
}

// run runs the Action and gives its log.
func run(t *testing.T, job *githubtest.Job, want action.Outcome) string {
	t.Helper()
	var log strings.Builder
	noWait := func(context.Context, time.Duration) error { return nil }
	outcome, err := action.Run(t.Context(), action.Options{Getenv: job.Getenv, Log: &log, Version: "1.2.3", Sleep: noWait})
	if err != nil || outcome != want {
		t.Fatalf("outcome %d, %v; want %d\n%s", outcome, err, want, log.String())
	}
	lacks(t, log.String()+job.Summary(), githubtest.Token)
	return log.String()
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q in:\n%s", part, text)
		}
	}
}

// state counts what the Action has left on GitHub.
type state struct{ reviews, lineComments, comments, uploads int }

func wantState(t *testing.T, hub *githubtest.Hub, want state) {
	t.Helper()
	if got := (state{len(hub.Reviews), len(hub.LineComments), len(hub.Comments), len(hub.Uploads)}); got != want || len(hub.Rejected) > 0 {
		t.Fatalf("got %+v, want %+v\nrejected: %q\nrequests: %q", got, want, hub.Rejected, hub.Requests)
	}
}

func wantUpload(t *testing.T, hub *githubtest.Hub, ref string, results int) {
	t.Helper()
	if len(hub.Uploads) == 0 {
		t.Fatalf("nothing was uploaded: %q", hub.Requests)
	}
	if last := hub.Uploads[len(hub.Uploads)-1]; last.Ref != ref || len(last.Run.Results) != results {
		t.Errorf("%d results went to %s, want %d to %s", len(last.Run.Results), last.Ref, results, ref)
	}
}

func TestInputsDecideWhatFailsAndWhatIsSent(t *testing.T) {
	hub := newHub(t)
	job := flawedPull(hub)
	job.Env["INPUT_FAIL_ON"], job.Env["INPUT_COMMENT"], job.Env["INPUT_UPLOAD"] = "never", "false", "False"
	has(t, run(t, job, action.Passed), "::error file=src/New.sol")
	if len(hub.Requests) > 0 {
		t.Errorf("it asked for %q", hub.Requests)
	}

	job.Env["INPUT_FAIL_ON"] = "high"
	if _, err := action.Run(t.Context(), action.Options{Getenv: job.Getenv}); err == nil || !strings.Contains(err.Error(), `fail-on is "high": use one of never`) {
		t.Errorf("got %v", err)
	}
}

func TestLevelErrorStillUploadsWarnings(t *testing.T) {
	hub := newHub(t)
	hub.Commit(trunk, files{"stip-ci.toml": "[rules.reentrancy]\nlevel = \"warning\"\n"})
	job := hub.Schedule()
	job.Env["INPUT_LEVEL"], job.Env["INPUT_FAIL_ON"] = "error", "error"
	has(t, run(t, job, action.Passed), "1 warning hidden")
	wantUpload(t, hub, "refs/heads/main", 1)
}

func TestNotesAreUploadedOnlyIfAskedFor(t *testing.T) {
	hub := newHub(t)
	hub.Commit(trunk, files{"stip-ci.toml": "[rules.reentrancy]\nlevel = \"note\"\n"})
	job := hub.Schedule()
	run(t, job, action.Passed)
	wantUpload(t, hub, "refs/heads/main", 0)
	job.Env["INPUT_LEVEL"] = "note"
	run(t, job, action.Passed)
	wantUpload(t, hub, "refs/heads/main", 1)
}

func TestScansOfTwoFoldersLeaveEachOtherAlone(t *testing.T) {
	hub := newHub(t)
	hub.Commit("work", files{"a b/A.sol": flawed("A"), "c/C.sol": flawed("C")})
	job := hub.PullRequest("work")
	job.Env["INPUT_PATHS"] = "a b\n"
	run(t, job, action.Failed)
	job.Env["INPUT_PATHS"], job.Env["INPUT_WORKING_DIRECTORY"] = "", "./c"
	run(t, job, action.Failed)
	wantState(t, hub, state{reviews: 2, lineComments: 2, comments: 2, uploads: 2})
	for i, want := range []string{"stip-ci/a b/", "stip-ci/c/"} {
		if got := *hub.Uploads[i].Run.AutomationDetails.ID; got != want {
			t.Errorf("category %q, want %q", got, want)
		}
	}
}
