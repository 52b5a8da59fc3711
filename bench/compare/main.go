//go:build bench

// Compare prints the findings, or the sequences, that one build of the scanner gains and loses against another.
// Without --old it prints all those of the new build. It exits with 1 if there is a difference.
//
//	go run -tags bench ./bench/compare --old OLD/stip-ci --new NEW/stip-ci [--sequences] FOLDER...
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/stip-ci/stip-ci/bench/dump"
)

type comparison struct {
	old, new  dump.Build
	sequences bool
	level     string
}

func main() {
	var c comparison
	pflag.StringVar(&c.old.Program, "old", "", "the earlier build's `program`")
	pflag.StringVar(&c.new.Program, "new", "stip-ci", "the later build's `program`")
	pflag.StringVar(&c.old.Weights, "old-weights", "", "a weights `file` for the earlier build")
	pflag.StringVar(&c.new.Weights, "new-weights", "", "a weights `file` for the later build")
	pflag.BoolVar(&c.sequences, "sequences", false, "compare what the model sees, in place of the findings")
	pflag.StringVar(&c.level, "level", "warning", "the least `level` of finding to compare")
	pflag.Parse()
	changes, err := c.run(context.Background(), pflag.Args())
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(2)
	}
	if c.old.Program != "" && changes > 0 {
		os.Exit(1)
	}
}

func (c *comparison) run(ctx context.Context, folders []string) (count int, err error) {
	if len(folders) == 0 {
		return 0, errors.New("name at least one folder")
	}
	if err := errors.Join(anchor(&c.old), anchor(&c.new)); err != nil {
		return 0, err
	}
	for _, folder := range folders {
		before, errBefore := c.list(ctx, c.old, folder)
		after, errAfter := c.list(ctx, c.new, folder)
		if err := errors.Join(errBefore, errAfter); err != nil {
			return 0, err
		}
		changes := dump.Difference(before, after)
		count += len(changes)
		fmt.Printf("# %s: %d before, %d after\n", folder, len(before), len(after))
		for _, change := range changes {
			fmt.Println(change)
		}
	}
	return count, nil
}

// anchor makes a build's paths absolute, since it runs inside each folder.
func anchor(build *dump.Build) (err error) {
	if build.Program == "" {
		return nil
	}
	if build.Program, err = exec.LookPath(build.Program); err != nil {
		return err
	}
	if build.Program, err = filepath.Abs(build.Program); err != nil || build.Weights == "" {
		return err
	}
	build.Weights, err = filepath.Abs(build.Weights)
	return err
}

func (c *comparison) list(ctx context.Context, build dump.Build, folder string) ([]string, error) {
	switch {
	case build.Program == "":
		return nil, nil
	case c.sequences:
		return build.Sequences(ctx, folder)
	}
	return build.Findings(ctx, folder, c.level)
}
