//go:build bench

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stip-ci/stip-ci/action/githubtest"
)

// action compares CPU time, git's included: the Action's wall time is mostly the pauses that GitHub asks for.
func (b *benchmark) action() error {
	dir, err := b.largeRepository()
	if err != nil {
		return err
	}
	trunk := map[string]string{}
	if err := eachSolidity(filepath.Join(dir, "src"), func(path string, text []byte) error {
		trunk["src/"+path] = string(text)
		return nil
	}); err != nil {
		return err
	}
	host := &host{work: b.work}
	defer host.cleanUp()
	hub := githubtest.New(host)
	hub.Commit(githubtest.Trunk, trunk)

	table("The Action on a pull request", "New findings", "`changes-only`", "Requests", "CPU", "Memory", "CPU of a full scan", "Ratio")
	for _, flaws := range []int{1, 20} {
		branch, change := fmt.Sprint("flaws-", flaws), map[string]string{}
		for i := range 3 {
			change[changedFile(3+i)] = vault(3+i, flaws)
		}
		hub.Commit(branch, change)
		for _, changesOnly := range []bool{false, true} {
			step := command{args: []string{b.scanner, "action"}, maxExit: 1, proof: changedFile(3)}
			step.before = func(c *command) {
				job := hub.PullRequest(branch)
				job.Env["INPUT_CHANGES_ONLY"] = fmt.Sprint(changesOnly)
				hub.Requests, hub.Comments, hub.LineComments = nil, nil, nil
				c.dir, c.env = job.Workspace, job.Environ()
			}
			costs, err := b.compare(b.scan(dir, "--sarif"), step)
			if err != nil {
				return err
			}
			fmt.Printf("| %d | %t | %d | %s | %.0f MB | %s | %.2f |\n", 3*flaws, changesOnly, len(hub.Requests),
				duration(costs[1].cpu), costs[1].peakMB, duration(costs[0].cpu), float64(costs[1].cpu)/float64(costs[0].cpu))
		}
	}
	return nil
}

// host is as much of a test as the stand-in for GitHub needs.
type host struct {
	testing.TB
	work     string
	cleanups []func()
}

func (h *host) Helper()                           {}
func (h *host) Cleanup(cleanup func())            { h.cleanups = append(h.cleanups, cleanup) }
func (h *host) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }
func (h *host) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func (h *host) TempDir() string {
	dir, err := os.MkdirTemp(h.work, "hub")
	if err != nil {
		h.Fatal(err)
	}
	h.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (h *host) cleanUp() {
	for _, cleanup := range h.cleanups {
		cleanup()
	}
}
