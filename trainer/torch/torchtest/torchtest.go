// Package torchtest runs tests on libtorch, and skips them where it is not installed.
package torchtest

import (
	"os"
	"testing"

	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Options gives one CPU thread, or skips the test.
func Options(t testing.TB) torch.Options {
	t.Helper()
	if os.Getenv(torch.EnvLibrary) == "" {
		t.Skipf("set %s to a folder that holds libtorch", torch.EnvLibrary)
	}
	return torch.Options{Device: torch.CPU, Threads: 1}
}

// Run calls work with a session.
func Run(t testing.TB, work func(*torch.Session)) {
	t.Helper()
	if err := torch.Run(Options(t), func(s *torch.Session) error { work(s); return nil }); err != nil {
		t.Fatal(err)
	}
}
