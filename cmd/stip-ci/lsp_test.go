package main

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

var update = flag.Bool("update", false, "rewrite the screen in docs/editors.md and the README")

const editorsPage = "../../docs/editors.md"

// neovim runs a script of testdata, headless, in a project of one file. The set-up from the docs is its init.lua.
func neovim(t *testing.T, script, vault string) (output string) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not on PATH; .ci/tools installs it")
	}
	_, setUp, _ := strings.Cut(packageFolder(t).Read(editorsPage), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	files := fixture.Files{"foundry.toml": "", "Vault.sol": vault, "init.lua": setUp, script: packageFolder(t).Read("testdata/" + script)}
	folder := fixture.New(t, files)

	cmd := exec.Command("nvim", "--headless", "--clean", "-n", "-u", "init.lua", "-l", script)
	cmd.Dir, cmd.Env = folder.Path, []string{"HOME=" + t.TempDir(), "PATH=" + binFolder + string(os.PathListSeparator) + os.Getenv("PATH")}
	got := finish(t, cmd)
	if got.status != 0 {
		t.Fatalf("got %+v", got)
	}
	if folder.Read("Vault.sol") != vault {
		t.Error("the file was saved, so the edits prove nothing of unsaved text")
	}
	return got.stdout
}

func packageFolder(t *testing.T) fixture.Folder {
	folder := fixture.New(t, nil)
	folder.Path = "."
	return folder
}

func TestNeovimWithTheSetUpFromTheDocs(t *testing.T) {
	if got := neovim(t, "neovim.lua", fixture.Vault); !strings.Contains(got, "saw a clean exit") {
		t.Errorf("got %s", got)
	}
}

func TestSampleScreen(t *testing.T) {
	here := packageFolder(t)
	screen := neovim(t, "screen.lua", here.Read("../../examples/Vault.sol"))
	// The sample leaves out the lines above the function, and the empty ones below the file.
	screen = regexp.MustCompile(`(?m)\A(?s:.*?)^   10\n|^~?\n`).ReplaceAllString(screen, "")
	for _, path := range []string{editorsPage, "../../README.md"} {
		page := here.Read(path)
		want := regexp.MustCompile("(?s)```text\n.*?```").ReplaceAllLiteralString(page, "```text\n"+screen+"```")
		switch {
		case *update:
			here.Write(fixture.Files{path: want})
		case page != want:
			t.Errorf("the screen in %s is stale: run this test with -update. It is now:\n%s", path, screen)
		}
	}
}
