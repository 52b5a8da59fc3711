//go:build unix

package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// TestUsagePage follows the page from top to bottom in one repository. A block of code is saved under the name in its
// first line, and each command of a console block must print what the page shows.
func TestUsagePage(t *testing.T) {
	content, err := os.ReadFile("../../docs/usage.md")
	if err != nil {
		t.Fatal(err)
	}
	page, repo := string(content), fixture.Repository(t, nil)
	repo.Git("config", "user.name", "test")
	repo.Git("config", "user.email", "test@example.com")
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if block[1] != "console" {
			repo.Write(fixture.Files{strings.Fields(block[2])[1]: block[2]})
			continue
		}
		for _, step := range strings.Split(block[2], "$ ")[1:] {
			line, want, _ := strings.Cut(step, "\n")
			cmd := exec.Command("sh", "-c", line)
			cmd.Dir, cmd.Env = repo.Path, []string{"PATH=" + binFolder + ":" + os.Getenv("PATH")}
			if got, _ := cmd.CombinedOutput(); string(got) != want {
				t.Errorf("%s\nprints %q\nand the page has %q", line, got, want)
			}
		}
	}

	newScanCommand().Flags().VisitAll(func(flag *pflag.Flag) {
		if !strings.Contains(page, "| `--"+flag.Name) {
			t.Errorf("the page lacks --%s", flag.Name)
		}
	})
}
