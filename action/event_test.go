package action_test

import (
	"net/http"
	"testing"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/action/githubtest"
)

func TestEveryCheckoutOfAPullRequestFindsItsBase(t *testing.T) {
	const head = "refs/pull/1/head"
	for name, test := range map[string]struct {
		prepare func(*githubtest.Hub, *githubtest.Job)
		ref     string
	}{
		"head": {func(_ *githubtest.Hub, job *githubtest.Job) { job.Checkout(head, "--depth=1") }, head},
		"head, with the compare API refused": {func(hub *githubtest.Hub, job *githubtest.Job) {
			job.Checkout(head, "--depth=1")
			hub.Fail(githubtest.Fault{Request: "GET /compare", Status: http.StatusNotFound})
		}, head},
		"pull_request_target": {func(_ *githubtest.Hub, job *githubtest.Job) {
			job.Env["GITHUB_EVENT_NAME"], job.Env["GITHUB_REF"] = "pull_request_target", "refs/heads/main"
		}, "refs/pull/1/merge"},
		"whole history": {func(_ *githubtest.Hub, job *githubtest.Job) { job.Checkout("refs/pull/1/merge", "--unshallow") }, "refs/pull/1/merge"},
		"stale credentials": {func(hub *githubtest.Hub, job *githubtest.Job) {
			job.Git("config", "http."+hub.ServerURL+"/.extraheader", "Authorization: Basic old")
		}, "refs/pull/1/merge"},
		"partial clone": {func(hub *githubtest.Hub, job *githubtest.Job) {
			job.Git("config", "remote.origin.promisor", "true")
			job.Git("config", "remote.origin.partialclonefilter", "blob:none")
		}, "refs/pull/1/merge"},
		"a commit of the job's own": {func(hub *githubtest.Hub, job *githubtest.Job) {
			job.Checkout(head, "--depth=1")
			job.Git("commit", "--allow-empty", "--message", "Format")
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newHub(t)
			hub.Commit(trunk, files{"src/Other.sol": flawed("Other")})
			hub.Commit("work", files{"src/New.sol": flawed("New"), "src/Old.sol": flawed("Old") + "// touched\n"})
			// Against the trunk's tip, and not the merge base, this flaw would seem to be the pull request's.
			hub.Commit(trunk, files{"src/Other.sol": safe("Other")})
			job := hub.PullRequest("work")
			test.prepare(hub, job)
			run(t, job, action.Failed)
			if job.Outputs()["findings"] != "1" || len(hub.LineComments) != 1 {
				t.Errorf("outputs %q, %d comments", job.Outputs(), len(hub.LineComments))
			}
			if test.ref == "" && len(hub.Uploads) > 0 || test.ref != "" && (len(hub.Uploads) != 1 || hub.Uploads[0].Ref != test.ref) {
				t.Errorf("want an upload for %q: %q", test.ref, hub.Requests)
			}
		})
	}
}

func TestCheckoutWithoutThePullRequestIsNeverClean(t *testing.T) {
	for want, prepare := range map[string]func(*githubtest.Hub, *githubtest.Job){
		"does not hold the pull request's code": func(hub *githubtest.Hub, job *githubtest.Job) {
			job.Checkout(trunk, "--depth=1")
			job.Env["GITHUB_EVENT_NAME"], job.Env["GITHUB_REF"] = "pull_request_target", "refs/heads/main"
			job.Env["GITHUB_SHA"] = job.Git("rev-parse", "HEAD")
		},
		"sparse checkout lacks src/New.sol": func(hub *githubtest.Hub, job *githubtest.Job) {
			job.Git("sparse-checkout", "set", "--no-cone", "/src/Old.sol")
		},
		"cannot fetch the commit to compare with": func(_ *githubtest.Hub, job *githubtest.Job) { job.Env["GITHUB_TOKEN"] = "expired" },
	} {
		t.Run(want, func(t *testing.T) {
			hub := newHub(t)
			job := flawedPull(hub)
			job.Env["INPUT_FAIL_ON"] = "never"
			prepare(hub, job)
			log := run(t, job, action.NotDone)
			has(t, log, "::error title=", want)
			has(t, job.Summary(), "incomplete")
			lacks(t, log+job.Summary(), "No new findings", "No findings")
			wantState(t, hub, state{})
		})
	}
}

func TestWithoutGitEveryFindingCounts(t *testing.T) {
	hub := newHub(t)
	job := flawedPull(hub)
	job.Remove(".git")
	has(t, run(t, job, action.NotDone), "::error file=src/New.sol", "::error file=src/Old.sol", "with git installed")
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1})

	job = hub.Schedule()
	job.Remove(".git")
	has(t, run(t, job, action.Failed), "Nothing is uploaded")
}

func TestPushFailsOnlyOnWhatItBrings(t *testing.T) {
	hub := newHub(t)
	before := hub.Commit(trunk, files{"README.md": "one"})
	after := hub.Commit(trunk, files{"README.md": "two"})
	run(t, hub.Push(trunk, before), action.Passed)
	wantUpload(t, hub, "refs/heads/main", 1)

	hub.Commit(trunk, files{"src/New.sol": flawed("New")})
	lacks(t, run(t, hub.Push(trunk, after), action.Failed), "Old.sol")
	wantUpload(t, hub, "refs/heads/main", 2)

	hub.Commit("work", files{"README.md": "three"})
	run(t, hub.Push("work", ""), action.Passed)
	const lostInAForcePush = "123456"
	run(t, hub.Push("work", lostInAForcePush), action.Passed)
	wantUpload(t, hub, "refs/heads/work", 2)
	has(t, run(t, hub.Push(trunk, lostInAForcePush), action.Failed), "2 errors")
	wantState(t, hub, state{uploads: 5})
}

func TestMergeGroupIsJudgedAndNotUploaded(t *testing.T) {
	hub := newHub(t)
	hub.Commit("work", files{"src/New.sol": flawed("New")})
	job := hub.MergeGroup("work")
	lacks(t, run(t, job, action.Failed), "Old.sol")
	job.Checkout(trunk, "--depth=1")
	run(t, job, action.NotDone)
	if len(hub.Requests) > 0 {
		t.Errorf("it asked for %q", hub.Requests)
	}
}

func TestAPushIsNotBlamedForWhatItTakesFromTheTrunk(t *testing.T) {
	for _, way := range []string{"rebase", "merge"} {
		t.Run(way, func(t *testing.T) {
			hub := newHub(t)
			before := hub.Commit("work", files{"src/Earlier.sol": flawed("Earlier")})
			hub.Commit(trunk, files{"src/Theirs.sol": flawed("Theirs"), "src/Broken.sol": "contract {"})
			hub.CatchUp("work", way)
			run(t, hub.Push("work", before), action.Passed)

			hub.Commit("work", files{"src/New.sol": flawed("New")})
			log := run(t, hub.Push("work", before), action.Failed)
			has(t, log, "::error file=src/New.sol", "1 new error")
		})
	}
}

func TestDeletingTheLastSolidityFilePasses(t *testing.T) {
	for _, paths := range []string{"", "src"} {
		t.Run(paths, func(t *testing.T) {
			hub := newHub(t)
			hub.Commit("work", files{"src/Old.sol": "", "README.md": "moved"})
			job := hub.PullRequest("work")
			job.Env["INPUT_PATHS"] = paths
			run(t, job, action.Passed)
			wantUpload(t, hub, "refs/pull/1/merge", 0)
		})
	}
}
