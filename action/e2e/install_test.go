package e2e

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// pack makes a release's archive, whose program says "released".
func pack(t *testing.T, name string) []byte {
	program := &fstest.MapFile{Data: []byte("#!/bin/sh\necho released\n"), Mode: 0o755}
	var archive bytes.Buffer
	var err error
	if strings.HasSuffix(name, ".zip") {
		files := zip.NewWriter(&archive)
		err = errors.Join(files.AddFS(fstest.MapFS{"stip-ci.exe": program}), files.Close())
	} else {
		packer := gzip.NewWriter(&archive)
		files := tar.NewWriter(packer)
		err = errors.Join(files.AddFS(fstest.MapFS{"stip-ci": program}), files.Close(), packer.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// runner has a small program, which says "built", in place of the Action's sources.
type runner struct {
	sources     fixture.Folder
	environment []string
}

func newRunner(t *testing.T, variables ...string) runner {
	sources := fixture.New(t, fixture.Files{
		"go.mod":              "module small\n\ngo 1.21\n",
		"cmd/stip-ci/main.go": "package main\n\nfunc main() { println(\"built\") }\n",
		"install.sh":          read(t, root+"/action/install.sh"),
	})
	environment := append(newHome(t),
		"GITHUB_ACTION_PATH="+sources.Path, "RUNNER_TEMP="+fixture.New(t, fixture.Files{"a b/other": ""}).Join("a b"),
		"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "STIP_CI_REPOSITORY=stip-ci/stip-ci",
		"GOOS=plan9", "GOFLAGS=-mod=vendor -race", // the caller's own, which must not reach our build
	)
	return runner{sources, append(environment, variables...)}
}

// install runs both steps as action.yml does, and gives the program's path.
func (r runner) install(t *testing.T, status int) (program, log string) {
	t.Helper()
	outputs := map[string]string{}
	for line := range strings.Lines(run(t, r.sources.Path, r.environment, 0, "bash", "install.sh", "plan")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		outputs[name] = value
	}
	environment := append(r.environment, "STIP_CI_PROGRAM="+outputs["program"], "STIP_CI_RELEASE="+outputs["release"])
	return outputs["program"], run(t, r.sources.Path, environment, status, "bash", "install.sh", "install")
}

func TestInstallTakesAVerifiedReleaseOrBuilds(t *testing.T) {
	need(t, "bash", "curl", "tar", "unzip")
	releases := fstest.MapFS{}
	publish := func(tag string, tampered bool, names ...string) {
		folder, checksums := "stip-ci/stip-ci/releases/download/"+tag+"/", ""
		for _, name := range names {
			archive := pack(t, name)
			checksums += fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name)
			if tampered {
				archive = append(archive, 0)
			}
			releases[folder+name] = &fstest.MapFile{Data: archive}
		}
		releases[folder+"checksums.txt"] = &fstest.MapFile{Data: []byte(checksums)}
	}
	publish("v1.2.3", false, "stip-ci_1.2.3_linux_amd64.tar.gz", "stip-ci_1.2.3_darwin_arm64.tar.gz", "stip-ci_1.2.3_windows_amd64.zip")
	publish("v6.6.6", true, "stip-ci_6.6.6_linux_amd64.tar.gz")
	server := httptest.NewServer(http.FileServerFS(releases))
	defer server.Close()
	on := func(variables string) runner {
		return newRunner(t, append(strings.Fields(variables), "GITHUB_SERVER_URL="+server.URL)...)
	}

	for variables, want := range map[string]string{
		"STIP_CI_REF=v1.2.3": "released",
		"STIP_CI_REF=v1.2.3 RUNNER_OS=macOS RUNNER_ARCH=ARM64": "released",
		"STIP_CI_REF=v1.2.3 RUNNER_OS=Windows":                 "released",
		"STIP_CI_REF=v1.2.3 RUNNER_ARCH=ARM64":                 "built",
		"STIP_CI_REF=v9.9.9":                                   "built",
		"STIP_CI_REF=main":                                     "built",
	} {
		program, _ := on(variables).install(t, 0)
		if got := strings.TrimSpace(run(t, "", nil, 0, program)); got != want {
			t.Errorf("with %s the program is %s, want %s", variables, got, want)
		}
	}

	program, log := on("STIP_CI_REF=v6.6.6").install(t, 2)
	has(t, log, "does not match its checksum")
	if _, err := os.Stat(program); err == nil {
		t.Error("a tampered program was installed")
	}
}

func TestInstallBuildsAgainOnlyForNewSources(t *testing.T) {
	need(t, "bash")
	r := newRunner(t)
	r.install(t, 0)
	if _, log := r.install(t, 0); log != "" {
		t.Errorf("a cached program gave: %s", log)
	}
	r.sources.Write(fixture.Files{"weights/student.safetensors": "retrained"})
	_, log := r.install(t, 0)
	has(t, log, "Building")
}

func TestTheCacheKeyCoversEmbeddedFilesAndTheRelease(t *testing.T) {
	need(t, "bash")
	r := newRunner(t, "GITHUB_SERVER_URL=https://github.example")
	keys := map[string]bool{}
	wantNewKey := func(cause string, variables ...string) {
		plan := run(t, r.sources.Path, append(r.environment, variables...), 0, "bash", "install.sh", "plan")
		key := regexp.MustCompile(`key=.*`).FindString(plan)
		if keys[key] {
			t.Errorf("%s leaves %s as it was", cause, key)
		}
		keys[key] = true
	}
	for _, ref := range []string{"main", "v1.2.3", "v1.2.4"} {
		wantNewKey(ref, "STIP_CI_REF="+ref)
	}
	for _, name := range []string{"internal/flow/stubs.sol", "rules/reentrancy/doc.md"} {
		r.sources.Write(fixture.Files{name: "changed"})
		wantNewKey(name)
	}
}

func TestEveryActionThatOursUsesIsPinned(t *testing.T) {
	pinned := regexp.MustCompile(`@[0-9a-f]{40}$`)
	for _, use := range usedActions(t) {
		if !pinned.MatchString(use) {
			t.Errorf("a repository that demands full commit ids cannot run %s", use)
		}
	}
}

func usedActions(t *testing.T) (uses []string) {
	for _, match := range regexp.MustCompile(`uses: (\S+)`).FindAllStringSubmatch(read(t, root+"/action.yml"), -1) {
		uses = append(uses, match[1])
	}
	return uses
}

// Go before 1.23 looks for a toolchain of exactly the name in go.mod, and none is called 1.26.
func TestGoModNamesAToolchainThatExists(t *testing.T) {
	if !regexp.MustCompile(`(?m)^go 1\.\d+\.\d+$`).MatchString(read(t, root+"/go.mod")) {
		t.Error("go.mod's go line lacks a patch number")
	}
}
