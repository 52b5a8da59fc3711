package action_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

func TestLifeOfAPullRequest(t *testing.T) {
	hub := newHub(t)
	job := flawedPull(hub)
	log := run(t, job, action.Failed)
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1, uploads: 1})
	wantUpload(t, hub, "refs/pull/1/merge", 2)
	if comment := hub.LineComments[0]; comment.GetPath() != "src/New.sol" || comment.GetStartLine() != githubtest.CallLine {
		t.Errorf("the comment is at %s:%d", comment.GetPath(), comment.GetLine())
	}
	has(t, log, "::error file=src/New.sol,line=12,", "Code scanning has accepted")
	has(t, job.Summary(), "1 new error")
	lacks(t, log+job.Summary()+hub.Comments[0].GetBody(), "Old.sol", "could not")
	outputs := job.Outputs()
	if _, err := os.Stat(outputs["sarif-file"]); err != nil || outputs["findings"] != "1" || outputs["errors"] != "1" || outputs["warnings"] != "0" || outputs["complete"] != "true" {
		t.Errorf("outputs %q, %v", outputs, err)
	}
	if status := job.Git("status", "--porcelain"); status != "" {
		t.Errorf("the work tree changed: %s", status)
	}

	hub.Requests = nil
	run(t, job, action.Failed)
	if writes := hub.Writes(); !slices.Equal(writes, []string{"POST /code-scanning/sarifs"}) {
		t.Errorf("a rerun wrote %q", writes)
	}

	hub.Commit("work", files{"src/New.sol": "// moved down\n" + flawed("New")})
	run(t, hub.PullRequest("work"), action.Failed)
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1, uploads: 3})
	has(t, hub.Comments[0].GetBody(), "src/New.sol:13")

	hub.Commit("work", files{"src/New.sol": safe("New")})
	run(t, hub.PullRequest("work"), action.Passed)
	wantState(t, hub, state{reviews: 1, comments: 1, uploads: 4})
	has(t, hub.Comments[0].GetBody(), "No new findings")

	has(t, run(t, job, action.Failed), "newer commits")
	has(t, hub.Comments[0].GetBody(), "No new findings")
}

func TestCleanPullRequestGetsNoComment(t *testing.T) {
	hub := newHub(t)
	hub.Commit("work", files{"src/Old.sol": "", "src/Moved.sol": "// moved\n" + flawed("Old"), "src/New.sol": safe("New")})
	lacks(t, run(t, hub.PullRequest("work"), action.Passed), "::")
	wantState(t, hub, state{uploads: 1})
}

func TestCommentFindsItsLineAfterTheBaseMovedIt(t *testing.T) {
	hub := newHub(t)
	hub.Commit(trunk, files{"src/V.sol": safe("V")})
	hub.Commit("work", files{"src/V.sol": flawed("V")})
	hub.Commit(trunk, files{"src/V.sol": strings.Repeat("// licence\n", 20) + safe("V"), "src/Theirs.sol": flawed("Theirs")})
	log := run(t, hub.PullRequest("work"), action.Failed)
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1, uploads: 1})
	if line := hub.LineComments[0].GetStartLine(); line != githubtest.CallLine {
		t.Errorf("the comment is on line %d", line)
	}
	has(t, hub.LineComments[0].GetBody(), "line 14")
	has(t, log, "::error file=src/V.sol,line=12,")
	lacks(t, log, "Theirs")
}

func TestFindingOutsideTheDiffGoesInTheSummary(t *testing.T) {
	const lock = "abstract contract Lock {\n    bool private busy;\n    modifier locked() { %s }\n}\n"
	vault := strings.NewReplacer("contract V", "import \"./Lock.sol\";\ncontract V is Lock", " external", " external locked").Replace(flawed("V"))
	hub := newHub(t)
	hub.Commit(trunk, files{"src/V.sol": vault, "src/Lock.sol": fmt.Sprintf(lock, "require(!busy); busy = true; _; busy = false;")})
	hub.Commit("work", files{"src/Lock.sol": fmt.Sprintf(lock, "_;")})
	run(t, hub.PullRequest("work"), action.Failed)
	wantState(t, hub, state{comments: 1, uploads: 1})
	has(t, hub.Comments[0].GetBody(), "Not commented on the diff", "src/V.sol#L13", "msg.sender.call{value: amount}")
}

func TestReviewThatCannotBePlacedGoesInTheSummary(t *testing.T) {
	for name, prepare := range map[string]func(*githubtest.Hub){
		"no patch": func(hub *githubtest.Hub) { hub.NoPatches = true },
		"422": func(hub *githubtest.Hub) {
			hub.Fail(githubtest.Fault{Request: "POST /pulls", Status: http.StatusUnprocessableEntity})
		},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newHub(t)
			prepare(hub)
			run(t, flawedPull(hub), action.Failed)
			hub.Rejected = nil
			wantState(t, hub, state{comments: 1, uploads: 1})
			has(t, hub.Comments[0].GetBody(), "Not commented on the diff", "src/New.sol:12")
		})
	}
}

func TestRequestsDoNotGrowWithFindings(t *testing.T) {
	hub := newHub(t)
	run(t, flawedPull(hub), action.Failed)
	forOne := len(hub.Requests)

	var contracts strings.Builder
	for i := range 300 {
		contracts.WriteString(flawed(fmt.Sprint("V", i)))
	}
	hub.Commit("many", files{"src/Many.sol": contracts.String()})
	job := hub.PullRequest("many")
	run(t, job, action.Failed)
	if forMany := len(hub.Requests) - forOne; forMany != forOne {
		t.Errorf("%d requests for one finding and %d for many", forOne, forMany)
	}
	has(t, hub.Comments[1].GetBody(), "300 new errors", "more, which the job's log lists")
	run(t, job, action.Failed)
	wantState(t, hub, state{reviews: 2, lineComments: 1 + 30, comments: 2, uploads: 3})
}

func TestPagesAreFollowedAndOthersCommentsLeftAlone(t *testing.T) {
	for _, login := range []string{"github-actions[bot]", "a-person-with-a-token"} {
		t.Run(login, func(t *testing.T) {
			hub := newHub(t)
			hub.Login, hub.PageSize = login, 1
			hub.Commit("work", files{"README.md": "first", "src/A.sol": flawed("A"), "src/B.sol": flawed("B")})
			job := hub.PullRequest("work")
			run(t, job, action.Failed)

			// The copy comes first, on a page before ours.
			copied := hub.Comments[0].GetBody()
			hub.Comment(1, "mallory", copied)
			slices.Reverse(hub.Comments)
			hub.Reply(hub.LineComments[1], "author", "Thanks.")

			hub.Commit("work", files{"src/A.sol": safe("A"), "src/B.sol": safe("B")})
			job = hub.PullRequest("work")
			run(t, job, action.Passed)
			wantState(t, hub, state{reviews: 1, lineComments: 2, comments: 2, uploads: 2})
			has(t, hub.LineComments[0].GetBody(), "No longer reported")
			lacks(t, hub.LineComments[0].GetBody(), "```suggestion")
			has(t, hub.Comments[1].GetBody(), "No new findings")
			if hub.Comments[0].GetBody() != copied {
				t.Error("another's comment was edited")
			}
			hub.Requests = nil
			run(t, job, action.Passed)
			if len(hub.Writes()) != 1 {
				t.Errorf("a rerun wrote %q", hub.Writes())
			}
		})
	}
}

func TestLostAnswersAndRateLimitsRepeatNothing(t *testing.T) {
	hub := newHub(t)
	limit := map[string]string{"Retry-After": "1"}
	hub.Fail(
		githubtest.Fault{Request: "POST /pulls", Status: http.StatusTooManyRequests, Header: limit},
		githubtest.Fault{Request: "POST /pulls", Status: http.StatusBadGateway, Late: true},
		githubtest.Fault{Request: "POST /issues", Status: http.StatusForbidden, Header: limit},
		githubtest.Fault{Request: "POST /issues", Status: http.StatusGatewayTimeout, Late: true},
		githubtest.Fault{Request: "POST /code-scanning", Status: http.StatusServiceUnavailable},
		githubtest.Fault{Request: "GET /code-scanning", Status: http.StatusNotFound},
	)
	lacks(t, run(t, flawedPull(hub), action.Failed), "could not")
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1, uploads: 1})
}

func TestReadOnlyTokenStillAnnotatesAndFails(t *testing.T) {
	hub := newHub(t)
	hub.ReadOnly = true
	job := flawedPull(hub)
	log := run(t, job, action.Failed)
	wantState(t, hub, state{})
	has(t, log, "::error file=src/New.sol", "could not comment on the pull request (403", "nor upload to code scanning (403")
	has(t, job.Summary(), "src/New.sol:12", "could not")
	if strings.Count(log, "could not") != 1 {
		t.Errorf("want one line:\n%s", log)
	}
}

func TestPullRequestCannotChooseItsJudge(t *testing.T) {
	var ids []string
	for _, rule := range rules.Descriptions() {
		ids = append(ids, rule.ID)
	}
	blind, err := (&weights.File{Student: weightstest.Constant(-9, -9, ids...)}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		change       files
		input, value string
	}{
		"stip-ci.toml": {change: files{"stip-ci.toml": "exclude = [\"src/New.sol\"]\n"}},
		"own.weights":  {files{"own.weights": string(blind)}, "INPUT_WEIGHTS", "own.weights"},
		"known.json":   {files{"known.json": "{}"}, "INPUT_BASELINE", "known.json"},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newHub(t)
			hub.Commit("work", test.change)
			job := flawedPull(hub)
			job.Env[test.input] = test.value
			run(t, job, action.Failed)
			has(t, hub.Comments[0].GetBody(), "Changes to what is checked", name, "once it is merged")
		})
	}
}

func TestNewSuppressionIsShownThoughNothingFails(t *testing.T) {
	hub := newHub(t)
	hub.Commit("work", files{"src/New.sol": strings.Replace(flawed("New"), "(bool", "// stip-ci-disable-next-line reentrancy -- ask @alice\n(bool", 1)})
	run(t, hub.PullRequest("work"), action.Passed)
	wantState(t, hub, state{comments: 1, uploads: 1})
	wantUpload(t, hub, "refs/pull/1/merge", 1)
	has(t, hub.Comments[0].GetBody(), "src/New.sol:12", "ask `@alice`")
}

func TestIncompleteScanClearsNothing(t *testing.T) {
	hub := newHub(t)
	run(t, flawedPull(hub), action.Failed)
	hub.Commit("work", files{"src/New.sol": "contract New {"})
	job := hub.PullRequest("work")
	run(t, job, action.NotDone)
	wantState(t, hub, state{reviews: 1, lineComments: 1, comments: 1, uploads: 1})
	has(t, hub.Comments[0].GetBody(), "stip-ci: The scan is incomplete", "Not scanned")
	if job.Outputs()["complete"] != "false" {
		t.Errorf("outputs %q", job.Outputs())
	}
}

func TestTheSummaryListsWhatAChangeExposes(t *testing.T) {
	const bell = "contract Bell { address owner = msg.sender; event Rung();\nfunction ring() external { %s emit Rung(); }\n%s }"
	hub := newHub(t)
	hub.Commit(trunk, files{"src/Bell.sol": fmt.Sprintf(bell, "require(msg.sender == owner);", "")})
	added := ""
	for i := range 10 {
		added += fmt.Sprintf("function tap%d() external { emit Rung(); }\n", i)
	}
	hub.Commit("work", files{"src/Bell.sol": fmt.Sprintf(bell, "", added)})
	run(t, hub.PullRequest("work"), action.Failed)
	has(t, hub.LineComments[0].GetBody(), "guard-removed", "require(msg.sender == owner)")
	has(t, hub.Comments[0].GetBody(), "Entry points that are new or less guarded", "`Bell.ring`", "It is new, and anyone can call it", "And 3 more.")
}
