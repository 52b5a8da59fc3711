//go:build bench

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// patience is how long a comparison goes on, once it has three runs of each command.
const patience = 5 * time.Second

// command is a process to time.
type command struct {
	dir  string
	args []string
	env  []string
	// maxExit is the highest exit status that still counts as the job done.
	maxExit int
	// proof is text that the output must hold, so that a command which gave up early is not taken for a fast one.
	proof string
	// before, if set, prepares each run and is not timed.
	before func(*command)
}

// cost is what a command took.
type cost struct {
	wall, cpu time.Duration
	peakMB    float64
}

func (c cost) String() string {
	return fmt.Sprintf("%s | %s | %.0f MB", duration(c.wall), duration(c.cpu), c.peakMB)
}

func duration(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func ratio(a, b cost) float64 { return float64(a.wall) / float64(b.wall) }

func (b *benchmark) scan(dir string, args ...string) command {
	return command{dir: dir, args: append([]string{b.scanner, "scan", "--fail-on", "never"}, args...)}
}

// compare runs the commands in turn, so that a change in the machine's load falls on all alike.
func (b *benchmark) compare(commands ...command) ([]cost, error) {
	costs := make([]cost, len(commands))
	for i, c := range commands {
		var err error
		if costs[i].peakMB, err = b.warmUp(c); err != nil {
			return nil, err
		}
	}
	walls, cpus := make([][]time.Duration, len(commands)), make([][]time.Duration, len(commands))
	for round, start := 0, time.Now(); round == 0 || round < b.runs && (round < 3 || time.Since(start) < patience); round++ {
		for i, c := range commands {
			process := c.process()
			began := time.Now()
			if err := c.judge(process.Run()); err != nil {
				return nil, err
			}
			walls[i] = append(walls[i], time.Since(began))
			cpus[i] = append(cpus[i], process.ProcessState.UserTime()+process.ProcessState.SystemTime())
		}
	}
	for i := range costs {
		costs[i].wall, costs[i].cpu = median(walls[i]), median(cpus[i])
	}
	return costs, nil
}

// warmUp checks the command's output and gives its peak memory. That comes from GNU time, because the kernel's figure
// for a child of ours is never below our own size.
func (b *benchmark) warmUp(c command) (peakMB float64, err error) {
	report := filepath.Join(b.work, "peak")
	c.args = append([]string{"time", "--quiet", "--format", "%M", "--output", report}, c.args...)
	output, err := c.process().CombinedOutput()
	if err := c.judge(err); err != nil {
		return 0, fmt.Errorf("%w\n%s", err, tail(output))
	}
	if !bytes.Contains(output, []byte(c.proof)) {
		return 0, fmt.Errorf("%v did not print %q:\n%s", c.args, c.proof, tail(output))
	}
	text, err := os.ReadFile(report)
	if err != nil {
		return 0, err
	}
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	return kilobytes * 1024 / 1e6, err
}

func (c command) process() *exec.Cmd {
	if c.before != nil {
		c.before(&c)
	}
	process := exec.Command(c.args[0], c.args[1:]...)
	process.Dir, process.Env = c.dir, append(os.Environ(), c.env...)
	return process
}

func (c command) judge(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.Exited() && exit.ExitCode() <= c.maxExit {
		return nil
	}
	return fmt.Errorf("%v in %s: %w", c.args, c.dir, err)
}

// execute runs a step of the set-up.
func execute(dir string, args ...string) error {
	c := command{dir: dir, args: args}
	if output, err := c.process().CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", c.judge(err), tail(output))
	}
	return nil
}

func tail(output []byte) []byte { return output[max(len(output)-2000, 0):] }

func median[T cmp.Ordered](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

// table prints a heading and the head of a table.
func table(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}
