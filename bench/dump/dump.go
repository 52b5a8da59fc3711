// Package dump lists what a build of the scanner sees and finds, one line for each thing, so that two builds can be compared.
// It reads only the documented output of `scan` and `tokens`, so it works with any release.
package dump

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Build is a scanner's program, with the weights that it is to use.
type Build struct{ Program, Weights string }

// run gives a command's output. The exit statuses 1 and 2 mean findings and files that failed, which the output then shows.
func (b Build) run(ctx context.Context, folder string, args ...string) ([]byte, error) {
	if b.Weights != "" {
		args = append(args, "--weights", b.Weights)
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, b.Program, args...)
	cmd.Dir, cmd.Stderr = folder, &complaints
	out, err := cmd.Output()
	if err != nil && len(out) == 0 {
		return nil, fmt.Errorf("%s %s in %s: %w: %s", b.Program, strings.Join(args, " "), folder, err, bytes.TrimSpace(complaints.Bytes()))
	}
	return out, nil
}

// Findings lists a folder's results from a level up, and the files that could not be scanned.
// A finding's message is left out, so that rewording one is no change.
func (b Build) Findings(ctx context.Context, folder, level string) (lines []string, err error) {
	out, err := b.run(ctx, folder, "scan", "--format", "json", "--level", level)
	if err != nil {
		return nil, err
	}
	var report struct {
		Findings []finding.Finding
		Problems []finding.Problem
	}
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("the report of %s: %w", b.Program, err)
	}
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %v in %s.%s", f.Location.Path, f.Location.Line, f.Rule, f.Level, f.Contract, f.Function))
	}
	for _, problem := range report.Problems {
		if problem.Level == finding.Error {
			lines = append(lines, problem.Location.Path+": not fully scanned")
		}
	}
	return lines, nil
}

// Sequences lists the sequences of each file that a scan of the folder covers, without their scores.
func (b Build) Sequences(ctx context.Context, folder string) ([]string, error) {
	workspace, err := dataset.OpenWorkspace(folder, nil)
	if err != nil {
		return nil, err
	}
	lines, err := dataset.Parallel(workspace.Files, func(path string) ([]string, error) {
		out, err := b.run(ctx, folder, "tokens", "./"+path)
		return parseSequences(string(out)), err
	})
	return slices.Concat(lines...), err
}

var (
	heading   = regexp.MustCompile(`^(.*): \w+ \(scores: `)
	columnGap = regexp.MustCompile(`\s{2,}`)
)

// parseSequences puts each sequence of `tokens` on one line. Builds number their facts differently, so it sorts them.
func parseSequences(text string) (lines []string) {
	for block := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		rows := strings.Split(block, "\n")
		match := heading.FindStringSubmatch(rows[0])
		if match == nil {
			continue
		}
		parts := []string{match[1]}
		for _, row := range rows[1:] {
			columns := columnGap.Split(strings.TrimSpace(row), -1)
			facts := slices.Sorted(strings.FieldsSeq(columns[len(columns)-1]))
			parts = append(parts, strings.Join(append(columns[:len(columns)-1], facts...), " "))
		}
		lines = append(lines, strings.Join(parts, " | "))
	}
	return lines
}

// Difference gives the lines that only one side has, each after "-" or "+", sorted by their text. Repeated lines count.
func Difference(before, after []string) (changes []string) {
	gained := map[string]int{}
	for _, line := range before {
		gained[line]--
	}
	for _, line := range after {
		gained[line]++
	}
	for _, line := range slices.Sorted(maps.Keys(gained)) {
		changes = append(changes, slices.Repeat([]string{"- " + line}, max(-gained[line], 0))...)
		changes = append(changes, slices.Repeat([]string{"+ " + line}, max(gained[line], 0))...)
	}
	return changes
}
