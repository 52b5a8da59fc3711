package e2e

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

const ciPage = root + "/docs/ci.md"

var update = flag.Bool("update", false, "rewrite the sample comment in docs/ci.md and the README")

func flawedPull(t *testing.T) (*githubtest.Hub, *githubtest.Job) {
	hub := githubtest.New(t)
	hub.Commit(githubtest.Trunk, fixture.Files{"src/Old.sol": githubtest.FlawedVault("Old")})
	hub.Commit("work", fixture.Files{"src/Vault.sol": fixture.Vault})
	return hub, hub.PullRequest("work")
}

// checksAfter are further steps of the documented workflow. They see what a user's own steps would.
const checksAfter = `        id: stip
      - if: always()
        env:
          FOUND: ${{ steps.stip.outputs.findings }}
          SARIF: ${{ steps.stip.outputs.sarif-file }}
        run: |
          test -s "$SARIF" && echo "the outputs say $FOUND"
          test "$(command -v stip-ci)${GOTOOLCHAIN:-}$(git status --porcelain 2>&1)" = "$INSTALLED" && echo "nothing is" "left behind"
`

func TestDocumentedWorkflowUnderAct(t *testing.T) {
	need(t, "act", "bash")
	hub, job := flawedPull(t)
	const oneStep = "runs:\n  using: composite\n  steps:\n    - shell: bash\n      run: %q\n"
	files := fixture.New(t, fixture.Files{
		"workflow.yml":             yamlBlocks(t, ciPage, "jobs")[0] + checksAfter,
		"cache/restore/action.yml": fmt.Sprintf(oneStep, "true"),
		"cache/save/action.yml":    fmt.Sprintf(oneStep, `echo "the program" "is saved"`),
		// act's own checkout leaves .git behind.
		"checkout/action.yml": fmt.Sprintf(oneStep, "cp -R '"+job.Workspace+"/.' ."),
	})
	installed, _ := exec.LookPath("stip-ci") // by whoever runs the tests
	_, cacheCommit, _ := strings.Cut(usedActions(t)[0], "@")
	out := run(t, job.Workspace, append(newHome(t), "ACT_DISABLE_VERSION_CHECK=1"), 1,
		"act", "pull_request", "--workflows", files.Join("workflow.yml"), "--eventpath", job.Env["GITHUB_EVENT_PATH"],
		"-P", "ubuntu-latest=-self-hosted", "--no-cache-server", "--action-offline-mode", "--container-daemon-socket", "-",
		"--no-skip-checkout", "--local-repository", "actions/checkout@v5="+files.Join("checkout"),
		"--local-repository", "stip-ci/stip-ci@main="+copySources(t).Path,
		"--local-repository", "actions/cache@"+cacheCommit+"="+files.Join("cache"),
		"--secret", "GITHUB_TOKEN="+githubtest.Token, "--env", "GITHUB_REPOSITORY="+githubtest.Repository,
		"--env", "GITHUB_API_URL="+hub.APIURL, "--env", "GITHUB_SERVER_URL="+hub.ServerURL, "--env", "INSTALLED="+installed)
	has(t, out, "::error file=src/Vault.sol,line=12", "Code scanning has accepted", "the outputs say 1", "nothing is left behind",
		"the program is saved")
	if len(hub.LineComments) != 1 || len(hub.Comments) != 1 || len(hub.Uploads) != 1 {
		t.Errorf("requests %q\n%s", hub.Requests, out)
	}
}

func TestActionlintPassesEveryDocumentedWorkflow(t *testing.T) {
	need(t, "actionlint")
	pages, _ := filepath.Glob(root + "/docs/*.md")
	files := fixture.Files{"stip-ci/action.yml": read(t, root+"/action.yml")}
	readme, _ := filepath.Glob(root + "/*.md")
	for _, page := range append(pages, readme...) {
		for i, workflow := range yamlBlocks(t, page, "jobs") {
			// As a local action, ours has its metadata, inputs and outputs checked too.
			files[fmt.Sprintf(".github/workflows/%s-%d.yml", filepath.Base(page), i)] = regexp.MustCompile(`stip-ci/stip-ci@\S+`).ReplaceAllString(workflow, "./stip-ci")
		}
	}
	run(t, fixture.Repository(t, files).Path, nil, 0, "actionlint")
}

func TestSampleComment(t *testing.T) {
	hub, job := flawedPull(t)
	noWait := func(context.Context, time.Duration) error { return nil }
	if _, err := action.Run(t.Context(), action.Options{Getenv: job.Getenv, Log: io.Discard, Sleep: noWait}); err != nil || len(hub.LineComments) != 1 {
		t.Fatalf("%v, %d comments", err, len(hub.LineComments))
	}
	_, comment, _ := strings.Cut(hub.LineComments[0].GetBody(), "\n") // after the marker
	var quoted strings.Builder
	for line := range strings.SplitSeq(comment, "\n") {
		fmt.Fprintln(&quoted, strings.TrimSpace("> "+line))
	}
	// The figure moves a little with every training.
	confidence := regexp.MustCompile(`Confidence \d+%`)
	for _, path := range []string{ciPage, "../../README.md"} {
		page := read(t, path)
		span := regexp.MustCompile(`(?s)<!-- sample.*?-->\n(.*)<!-- end of sample`).FindStringSubmatchIndex(page)
		want := page[:span[2]] + quoted.String() + "\n" + page[span[3]:]
		switch {
		case *update:
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		case confidence.ReplaceAllString(page, "") != confidence.ReplaceAllString(want, ""):
			t.Errorf("the sample in %s is stale: run this test with -update. It is now:\n%s", path, comment)
		}
	}
}
