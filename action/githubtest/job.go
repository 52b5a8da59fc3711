package githubtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// Job is a runner, ready for the Action's step: an event, and a shallow checkout that has kept no credentials.
type Job struct {
	Workspace      string
	fixture.Folder // the workspace
	Env            map[string]string
	hub            *Hub
}

type object = map[string]any

// PullRequest opens a pull request from a branch to the trunk, or brings it up to date.
func (h *Hub) PullRequest(branch string) *Job {
	if !slices.Contains(h.pulls, branch) {
		h.pulls = append(h.pulls, branch)
	}
	number := slices.Index(h.pulls, branch) + 1
	h.origin.Git("update-ref", fmt.Sprintf("refs/pull/%d/head", number), branch)
	ref := fmt.Sprintf("refs/pull/%d/merge", number)
	h.merge(branch, ref)
	return h.job("pull_request", ref, object{"action": "synchronize", "number": number, "pull_request": object{
		"number": number, "base": object{"ref": Trunk, "sha": h.tip(Trunk)}, "head": object{"ref": branch, "sha": h.tip(branch)},
	}})
}

// MergeGroup puts a branch in the merge queue.
func (h *Hub) MergeGroup(branch string) *Job {
	ref := "refs/heads/gh-readonly-queue/" + Trunk + "/" + branch
	return h.job("merge_group", ref, object{"merge_group": object{"head_sha": h.merge(branch, ref), "base_sha": h.tip(Trunk)}})
}

// Push announces a branch's last commit. An empty before makes the branch a new one.
func (h *Hub) Push(branch, before string) *Job {
	return h.job("push", "refs/heads/"+branch, object{"before": fmt.Sprintf("%040s", before), "after": h.tip(branch)})
}

// Schedule starts a job on the trunk.
func (h *Hub) Schedule() *Job { return h.job("schedule", "refs/heads/"+Trunk, object{}) }

func (h *Hub) job(name, ref string, event object) *Job {
	temp := h.t.TempDir()
	folder := fixture.New(h.t, nil)
	j := &Job{Workspace: folder.Path, Folder: folder, hub: h}
	j.Env = map[string]string{
		"GITHUB_API_URL": h.APIURL, "GITHUB_SERVER_URL": h.ServerURL, "GITHUB_REPOSITORY": Repository, "GITHUB_TOKEN": Token,
		"GITHUB_EVENT_NAME": name, "GITHUB_REF": ref, "GITHUB_SHA": h.tip(ref), "GITHUB_WORKSPACE": j.Workspace, "RUNNER_TEMP": temp,
	}
	event["repository"] = object{"default_branch": Trunk, "full_name": Repository}
	payload, _ := json.Marshal(event) // only maps, strings and numbers
	for variable, content := range map[string][]byte{"GITHUB_EVENT_PATH": payload, "GITHUB_OUTPUT": nil, "GITHUB_STEP_SUMMARY": nil} {
		j.Env[variable] = filepath.Join(temp, variable)
		if err := os.WriteFile(j.Env[variable], content, 0o644); err != nil {
			h.t.Fatal(err)
		}
	}
	j.Git("init")
	j.Git("remote", "add", "origin", h.ServerURL+"/"+Repository)
	j.Checkout(ref, "--depth=1")
	return j
}

// Checkout fetches a ref, with options of git fetch, and checks it out.
func (j *Job) Checkout(ref string, options ...string) {
	j.Git(append([]string{"fetch", "file://" + filepath.ToSlash(j.hub.origin.Path), ref}, options...)...)
	j.Git("checkout", "--detach", "FETCH_HEAD")
}

// Getenv reads Env.
func (j *Job) Getenv(name string) string { return j.Env[name] }

// Environ gives the process's environment with Env added, for a program that is to run as the job's step.
func (j *Job) Environ() []string {
	environment := os.Environ()
	for name, value := range j.Env {
		environment = append(environment, name+"="+value)
	}
	return environment
}

// Summary gives the job's summary.
func (j *Job) Summary() string { return j.read("GITHUB_STEP_SUMMARY") }

// Outputs gives the step's outputs.
func (j *Job) Outputs() map[string]string {
	outputs := map[string]string{}
	for line := range strings.Lines(j.read("GITHUB_OUTPUT")) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		outputs[name] = value
	}
	return outputs
}

func (j *Job) read(variable string) string {
	text, err := os.ReadFile(j.Env[variable])
	if err != nil {
		j.hub.t.Fatal(err)
	}
	return string(text)
}
