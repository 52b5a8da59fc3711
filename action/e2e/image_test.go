package e2e

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

// TestDockerfileSteps needs no Docker: it runs the build as a command, and then the entry point and GitLab's script.
func TestDockerfileSteps(t *testing.T) {
	need(t, "sh")
	dockerfile := read(t, root+"/Dockerfile")
	instruction := func(pattern string) string {
		match := regexp.MustCompile("(?m)^" + pattern + "$").FindStringSubmatch(dockerfile)
		if match == nil {
			t.Fatalf("the Dockerfile has no line like %s", pattern)
		}
		return match[1]
	}
	has(t, read(t, root+"/go.mod"), "\ngo "+instruction(`FROM golang:([\d.]+)-alpine AS build`))

	image := t.TempDir()
	environment := append(newHome(t), "VERSION=1.2.3")
	run(t, root, environment, 0, "sh", "-c", strings.ReplaceAll(instruction(`RUN (.*go build.*)`), "/out/", image+"/out/"))
	built, installed, _ := strings.Cut(instruction(`COPY --from=build (.*)`), " ")
	run(t, "", nil, 0, "install", "-D", image+built, image+installed)
	var command []string
	if err := json.Unmarshal([]byte("["+instruction(`ENTRYPOINT \[(.*)\]`)+","+instruction(`CMD \[(.*)\]`)+"]"), &command); err != nil {
		t.Fatal(err)
	}
	command[0] = image + command[0]
	project := fixture.Repository(t, fixture.Files{"Old.sol": githubtest.FlawedVault("Old")})
	has(t, run(t, project.Path, environment, 1, command...), "Old.sol:12:")
	has(t, run(t, project.Path, environment, 0, command[0], "--version"), "1.2.3")

	script := "PATH=" + filepath.Dir(command[0]) + ":$PATH\n"
	for _, line := range regexp.MustCompile(`(?m)^    - (base=.*|.*stip-ci scan.*)$`).FindAllStringSubmatch(yamlBlocks(t, ciPage, "stip-ci")[0], -1) {
		script += line[1] + "\n"
	}
	run(t, project.Path, environment, 0, "sh", "-ec", script)
	has(t, project.Read("gl-code-quality-report.json"), `"path": "Old.sol"`)
	environment = append(environment, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+project.Git("rev-parse", "HEAD"))
	project.Write(fixture.Files{"Vault.sol": fixture.Vault})
	project.Commit()
	has(t, run(t, project.Path, environment, 1, "sh", "-ec", script), "1 new error")

	// A merged-results pipeline checks out a merge with the target's tip, which has a flaw that the diff's base lacks.
	environment = append(environment, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA="+project.Git("rev-parse", "HEAD"))
	project.Write(fixture.Files{"Clean.sol": fixture.Clean})
	project.Commit()
	has(t, run(t, project.Path, environment, 0, "sh", "-ec", script), "No new findings")
}
