//go:build unix

package atomicfile_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestRewriteChangesOnlyTheFileThatWasRead(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"src/A.sol": "old", "Link.sol": "-> src/A.sol", "linked": "-> src"})
	for _, c := range []struct{ path, old, why string }{
		{"src/A.sol", "older", "changed since"},
		{"Link.sol", "old", "symbolic link"},
		{"linked/A.sol", "old", "symbolic link"},
		{"src", "old", "not a regular file"},
		{"src/B.sol", "old", "no such file"},
	} {
		err := atomicfile.Rewrite(folder.Join(c.path), c.old, "new")
		if err == nil || !strings.Contains(err.Error(), c.why) || folder.Read("src/A.sol") != "old" {
			t.Errorf("%s: got %v, want %q", c.path, err, c.why)
		}
	}
	if err := atomicfile.Rewrite(folder.Join("src/A.sol"), "old", "new"); err != nil || folder.Read("src/A.sol") != "new" {
		t.Errorf("the file was not rewritten: %v", err)
	}
	if entries, _ := os.ReadDir(folder.Join("src")); len(entries) != 1 {
		t.Errorf("files were left behind: %v", entries)
	}
}
