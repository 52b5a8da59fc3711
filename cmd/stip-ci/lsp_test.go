package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestNeovimWithTheSetUpFromTheDocs(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not on PATH; .ci/tools installs it")
	}
	here := fixture.New(t, nil)
	here.Path = "."
	_, setUp, _ := strings.Cut(here.Read("../../docs/editors.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	folder := fixture.New(
		t,
		fixture.Files{"foundry.toml": "", "Vault.sol": fixture.Vault, "test.lua": setUp + here.Read("testdata/neovim.lua")},
	)

	cmd := exec.Command("nvim", "--headless", "--clean", "-n", "-l", "test.lua")
	cmd.Dir, cmd.Env = folder.Path, []string{"HOME=" + t.TempDir(), "PATH=" + binFolder + string(os.PathListSeparator) + os.Getenv("PATH")}
	if got := finish(t, cmd); got.status != 0 || !strings.Contains(got.stdout, "saw a clean exit") {
		t.Errorf("got %+v", got)
	}
	if folder.Read("Vault.sol") != fixture.Vault {
		t.Error("the file was saved, so the edits prove nothing of unsaved text")
	}
}
