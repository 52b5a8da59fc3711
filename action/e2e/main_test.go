// Package e2e runs the ways to install stip-ci with the real tools: act, actionlint, pre-commit, bash and git.
package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

const root = "../.."

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not on PATH", program)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// run gives all that a command prints, and fails the test unless it ends with status.
func run(t *testing.T, dir string, environment []string, status int, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env = dir, environment
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%q: %v, want status %d\n%s", command, err, status, out)
	}
	return string(out)
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// newHome gives the environment of a user with no settings. It shares Go's caches, so that a build is quick and offline.
func newHome(t *testing.T) []string {
	environment := []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "GOPROXY=off", "GIT_CONFIG_NOSYSTEM=1"}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "CGO_ENABLED"} {
		environment = append(environment, name+"="+strings.TrimSpace(run(t, root, nil, 0, "go", "env", name)))
	}
	return environment
}

// copySources copies the project as it is now, committed or not.
func copySources(t *testing.T) fixture.Folder {
	files := fixture.Files{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		switch unwanted := path == ".git" || path == "dist"; {
		case unwanted && entry.IsDir():
			return fs.SkipDir
		case !unwanted && entry.Type().IsRegular():
			files[path] = read(t, filepath.Join(root, path))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return fixture.New(t, files)
}

// yamlBlocks gives those of a page's YAML examples that have a key at their top level.
func yamlBlocks(t *testing.T, page, key string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```ya?ml\n(.*?)^```").FindAllStringSubmatch(read(t, page), -1) {
		if strings.Contains("\n"+match[1], "\n"+key+":") {
			blocks = append(blocks, match[1])
		}
	}
	return blocks
}
