package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAClosedPipe(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal(err)
	}
	defer func() { _ = writer.Close() }()
	cmd := command(fixture.New(t, fixture.Files{"A.sol": fixture.Clean}), "scan")
	cmd.Stdout = writer
	finish(t, cmd).expect(t, outcome{2, "", "broken pipe"})
}

func TestAFullDisk(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": fixture.Clean})
	for _, args := range []string{"scan", "baseline"} {
		cmd := command(folder, args)
		cmd.Stdout = must(os.OpenFile("/dev/full", os.O_WRONLY, 0))
		finish(t, cmd).expect(t, outcome{2, "", "no space left"})
	}
}

// A shell's `--output /dev/stdout >> log` must add to the log, not replace it.
func TestOutputToAnOpenFile(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": fixture.Clean, "log": "earlier\n"})
	cmd := command(folder, "scan --output /proc/self/fd/1")
	cmd.Stdout = must(os.OpenFile(folder.Join("log"), os.O_WRONLY|os.O_APPEND, 0))
	if finish(t, cmd); !strings.HasPrefix(folder.Read("log"), "earlier\nNo findings") {
		t.Errorf("got %q", folder.Read("log"))
	}
}

// withPrograms puts shell scripts first on a command's PATH.
func withPrograms(t *testing.T, cmd *exec.Cmd, scripts map[string]string) *exec.Cmd {
	folder := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	cmd.Env = append(os.Environ(), "PATH="+folder+":/usr/bin:/bin")
	return cmd
}

func TestCtrlCLeavesTheOldReport(t *testing.T) {
	folder := fixture.New(t, fixture.Files{".git/HEAD": "", "A.sol": fixture.Clean, "report": "old"})
	// The stand-in for git sends the signal, so that it comes in the middle of the scan.
	cmd := withPrograms(t, command(folder, "scan --diff main --output report"), map[string]string{"git": "kill -INT $PPID; exec sleep 60"})
	if finish(t, cmd).expect(t, outcome{2, "", "interrupted"}); folder.Read("report") != "old" {
		t.Errorf("the report is now %q", folder.Read("report"))
	}
}

func TestAPlainScanStartsNoGit(t *testing.T) {
	folder := fixture.Repository(t, fixture.Files{"A.sol": fixture.Clean})
	finish(t, withPrograms(t, command(folder, "scan"), map[string]string{"git": "touch ran"})).expect(t, outcome{0, "No findings", ""})
	if syscall.Access(folder.Join("ran"), 0) == nil {
		t.Error("git was run")
	}
}

func TestTrainerHandOver(t *testing.T) {
	folder := fixture.New(t, nil)
	cmd := withPrograms(t, command(folder, "trainer train --help"), map[string]string{trainerProgram: `echo "given $*"; exit 7`})
	finish(t, cmd).expect(t, outcome{7, "given train --help", ""})
	finish(t, withPrograms(t, command(folder, "trainer"), nil)).expect(t, outcome{2, "", "go install"})
}
