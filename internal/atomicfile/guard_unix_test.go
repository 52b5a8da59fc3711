//go:build unix

package atomicfile_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNothingPreciousIsOverwritten(t *testing.T) {
	const planted, input, solidity = "could have planted", "this command reads it", "never overwritten"
	folder := fixture.New(t, fixture.Files{
		"outside/kept": "kept", "work/A.sol": "kept", "work/read": "kept", "work/config": "kept", "repo/.git": "", "scanned/A.sol": "",
		"work/link": "-> ../outside/kept", "work/dangling": "-> ../outside/new", "work/folder": "-> ../outside",
		"repo/deep/link": "-> ../../outside/kept", "scanned/link": "-> ../outside/kept", "outside/loop": "-> loop",
		"outside/source": "-> ../work/A.sol", "outside/input": "-> ../work/read", "outside/chain": "-> ../repo/deep/link",
	})
	t.Chdir(folder.Join("work"))
	must(t, os.Link("read", "twin"))
	_, err := atomicfile.ReadFile("read")
	must(t, err)
	_, err = project.Disk{}.ReadFile(folder.Join("work/config"), 100)
	must(t, err)
	_, err = project.Open(project.Options{Paths: []string{"../scanned"}})
	must(t, err)

	for path, want := range map[string]string{
		"A.sol": solidity, "New.SOL": solidity, "../outside/source": solidity,
		"read": input, "./../work/read": input, "twin": input, "../outside/input": input, "config": input,
		"link": planted, "dangling": planted, "folder/kept": planted, "folder/new": planted, "folder/../outside/kept": planted,
		"../repo/deep/link": planted, "../scanned/link": planted, "../outside/chain": planted,
		"../outside/loop": "too many links", "../outside": "it is a folder", "absent/new": "absent is not a folder",
	} {
		for _, err := range []error{atomicfile.Check(path), atomicfile.Write(path, []byte("lost"))} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", path, err, want)
			}
		}
	}
	if err := atomicfile.MakeFolder("folder/new"); err == nil {
		t.Error("a folder was made through a planted link")
	}
	for _, name := range []string{"outside/kept", "work/A.sol", "work/read", "work/config"} {
		if folder.Read(name) != "kept" {
			t.Errorf("%s was overwritten", name)
		}
	}
	if _, err := os.Lstat(folder.Join("outside/new")); err == nil {
		t.Error("a file was made through a planted link")
	}
}

func TestCheckKnowsTheRunsOtherFiles(t *testing.T) {
	t.Chdir(fixture.New(t, fixture.Files{"old": ""}).Path)
	if atomicfile.Check("old", "./old") == nil || atomicfile.Check("new", "./new") == nil {
		t.Error("one file serves two purposes")
	}
	must(t, atomicfile.Check("old", "", "new"))
	must(t, atomicfile.Check("new", "", "old"))
}

func TestAReleasedInputIsReplaced(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"labels": "old"})
	_, err := atomicfile.ReadFile(folder.Join("labels"))
	must(t, err)
	atomicfile.Release(folder.Join("labels"))
	if must(t, atomicfile.Write(folder.Join("labels"), []byte("new"))); folder.Read("labels") != "new" {
		t.Errorf("got %q", folder.Read("labels"))
	}
}

func TestPipesAndOpenFilesAreWrittenInPlace(t *testing.T) {
	folder := fixture.New(t, fixture.Files{".git": "", "log": "earlier "})
	t.Chdir(folder.Path)
	must(t, syscall.Mkfifo("fifo", 0o600))
	named, err := os.OpenFile("fifo", os.O_RDWR, 0)
	must(t, err)
	reader, writer, err := os.Pipe()
	must(t, err)
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	for _, path := range []string{"fifo", fmt.Sprintf("/dev/fd/%d", writer.Fd()), fmt.Sprintf("/dev/fd/%d", log.Fd())} {
		must(t, atomicfile.Write(path, []byte("report")))
	}
	for _, pipe := range []io.Reader{named, reader} {
		if got, err := io.ReadAll(io.LimitReader(pipe, 6)); string(got) != "report" {
			t.Errorf("a pipe got %q, %v", got, err)
		}
	}
	if folder.Read("log") != "earlier report" {
		t.Errorf("the open file holds %q", folder.Read("log"))
	}
	for _, file := range []*os.File{named, reader, writer, log} {
		must(t, file.Close())
	}
}
