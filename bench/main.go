//go:build bench

// Bench times whole stip-ci processes side by side with a warm `forge lint`, and prints Markdown tables.
// Run it from the root of the checkout, on a quiet Linux machine with npm, git, tar and GNU time:
//
//	go run -tags bench ./bench [--only peers,diff] [--package NAME@VERSION[:FOLDER][+IMPORTED@VERSION]...] [--forge VERSION] [--data DIR]
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/pflag"
)

type benchmark struct {
	work     string // keeps the packages and forge's cache between runs
	scanner  string
	forge    string // its version
	packages []string
	data     string
	runs     int
}

type section struct {
	name string
	run  func() error
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	var b benchmark
	sections := []section{
		{"peers", b.peers}, {"diff", b.diff}, {"action", b.action}, {"taught", b.taught}, {"cores", b.cores},
		{"scaling", b.scaling}, {"memory", b.memory}, {"corpus", b.corpus},
	}
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	only := pflag.StringSlice("only", names, "the sections to run")
	pflag.StringVar(&b.work, "work", filepath.Join(cache, "stip-ci", "bench"), "folder for the inputs")
	pflag.StringSliceVar(&b.packages, "package", packages, "Solidity 0.8 packages of npm to time beside forge")
	pflag.StringVar(&b.forge, "forge", forgeRelease, "the version of forge, from npm")
	pflag.StringVar(&b.data, "data", os.Getenv("STIP_CI_DATA"), "folder that holds the data sets")
	pflag.IntVar(&b.runs, "runs", 21, "timed runs of each command; slow ones get fewer")
	pflag.Parse()
	if at := slices.IndexFunc(*only, func(name string) bool { return !slices.Contains(names, name) }); at >= 0 {
		return fmt.Errorf("there is no section %q: the sections are %v", (*only)[at], names)
	}

	if b.work, err = filepath.Abs(b.work); err != nil {
		return err
	}
	b.scanner = filepath.Join(b.work, "stip-ci")
	if err := execute(".", "env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-o", b.scanner, "./cmd/stip-ci"); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s. Times are medians of whole processes, run in turn.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, s := range sections {
		if slices.Contains(*only, s.name) {
			if err := s.run(); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}
