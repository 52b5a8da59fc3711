//go:build unix

package atomicfile_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/fixture"
)

func TestWriteKeepsTheUsersOwnLinkAndPermissions(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"real": "a longer old text", "link": "-> real"})
	if err := os.Chmod(folder.Join("real"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := atomicfile.Write(folder.Join("link"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(folder.Join("real")); err != nil || info.Mode() != 0o600 || folder.Read("real") != "new" {
		t.Errorf("got %q, %v, %v", folder.Read("real"), info, err)
	}
}

// A limit on file size fails a write half way, as a full disk does.
func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"report": "old"})
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: old.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old) }()

	err := atomicfile.Write(folder.Join("report"), make([]byte, 2<<20))
	entries, _ := os.ReadDir(folder.Path)
	if err == nil || !strings.HasSuffix(err.Error(), "report: file too large") || folder.Read("report") != "old" || len(entries) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, entries)
	}
}
