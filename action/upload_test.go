package action_test

import (
	"net/http"
	"testing"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/internal/scan"
)

func TestBaselineFiltersTheVerdictAndNotTheUpload(t *testing.T) {
	hub := newHub(t)
	job := hub.Schedule()
	run(t, job, action.Failed)
	result, err := scan.Run(t.Context(), scan.Options{Dir: job.Workspace})
	if err != nil {
		t.Fatal(err)
	}
	known, err := result.Baseline()
	if err != nil {
		t.Fatal(err)
	}
	hub.Commit(trunk, files{"known.json": string(known), "stip-ci.toml": `baseline = "known.json"`})
	run(t, hub.Schedule(), action.Passed)
	wantUpload(t, hub, "refs/heads/main", 1)
}

func TestPartOfAScanIsNeverUploaded(t *testing.T) {
	hub := newHub(t)
	broken := hub.Commit(trunk, files{"src/Broken.sol": "contract {"})
	has(t, run(t, hub.Schedule(), action.NotDone), "could not upload")

	// The push left the broken file alone and so passes, but that file's alerts must stay open.
	hub.Commit(trunk, files{"README.md": "text"})
	has(t, run(t, hub.Push(trunk, broken), action.Passed), "could not upload")

	hub.Commit("other", files{"src/Broken.sol": "", "src/Old.sol": safe("Old")})
	job := hub.Schedule()
	job.Checkout("other", "--depth=1")
	has(t, run(t, job, action.Passed), "Nothing is uploaded")
	if len(hub.Requests) > 0 {
		t.Errorf("it asked for %q", hub.Requests)
	}
}

func TestUploadThatDoesNotSucceed(t *testing.T) {
	for want, test := range map[string]struct {
		prepare func(*githubtest.Hub)
		outcome action.Outcome
	}{
		"::warning title=stip-ci::stip-ci could not upload to code scanning (403 Code Security must be enabled": {
			func(hub *githubtest.Hub) { hub.NoCodeScanning = true }, action.Passed},
		"::error title=stip-ci::code scanning failed to process the SARIF: too many results": {
			func(hub *githubtest.Hub) { hub.ProcessingError = "too many results" }, action.NotDone},
		"::warning title=stip-ci::stip-ci could not upload to code scanning (rejecting delivery": {
			func(hub *githubtest.Hub) {
				hub.ProcessingError = "rejecting delivery as the repository has too many logical alerts"
			}, action.Passed},
		"::error title=stip-ci::code scanning refused the SARIF: 413": {
			func(hub *githubtest.Hub) { hub.Fail(githubtest.Fault{Status: http.StatusRequestEntityTooLarge}) }, action.NotDone},
		"could not learn whether": {
			func(hub *githubtest.Hub) { hub.Fail(githubtest.Fault{Request: "GET", Status: http.StatusForbidden}) }, action.Passed},
	} {
		t.Run("", func(t *testing.T) {
			hub := newHub(t)
			test.prepare(hub)
			job := hub.Schedule()
			job.Env["INPUT_FAIL_ON"] = "never"
			log := run(t, job, test.outcome)
			has(t, log, want)
			lacks(t, log, "has accepted")
		})
	}
}

func TestChangesOnlyJudgesAPullRequestAndUploadsOnlyBranches(t *testing.T) {
	hub := newHub(t)
	job := flawedPull(hub)
	job.Env["INPUT_CHANGES_ONLY"] = "true"
	log := run(t, job, action.Failed)
	has(t, log, "::error file=src/New.sol", "1 file unchanged", "Nothing is uploaded")
	lacks(t, log, "could not")
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1})
	if outputs := job.Outputs(); outputs["sarif-file"] != "" || outputs["complete"] != "false" || outputs["findings"] != "1" {
		t.Errorf("the outputs are %v", outputs)
	}

	before := hub.Commit(trunk, files{"README.md": "text"})
	hub.Commit(trunk, files{"src/Safe.sol": safe("Safe")})
	job = hub.Push(trunk, before)
	job.Env["INPUT_CHANGES_ONLY"] = "true"
	run(t, job, action.Passed)
	wantUpload(t, hub, "refs/heads/main", 1)
}
