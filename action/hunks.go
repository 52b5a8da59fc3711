package action

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// lineRange is one side of a hunk. An empty one lies after its start.
type lineRange struct{ start, count int }

func (r lineRange) holds(line int) bool { return line >= r.start && line < r.start+r.count }

// next gives the first line after the range.
func (r lineRange) next() int { return r.start + max(r.count, 1) }

type hunk struct{ old, new lineRange }

// parseHunks reads the "@@ -1,2 +3,4 @@" lines of one file's patch.
func parseHunks(patch string) (hunks []hunk) {
	side := func(text string) lineRange {
		start, count, counted := strings.Cut(text[1:], ",")
		r := lineRange{count: 1}
		r.start, _ = strconv.Atoi(start)
		if counted {
			r.count, _ = strconv.Atoi(count)
		}
		return r
	}
	for line := range strings.Lines(patch) {
		if !strings.HasPrefix(line, "@@ -") {
			continue
		}
		if fields := strings.Fields(line); len(fields) >= 3 {
			hunks = append(hunks, hunk{side(fields[1]), side(fields[2])})
		}
	}
	return hunks
}

// oldLine takes a line back through hunks that have no context. One that they changed goes to where the change is.
func oldLine(hunks []hunk, line int) int {
	shift := 0
	for _, hunk := range hunks {
		if hunk.new.holds(line) {
			return max(hunk.old.start, 1)
		}
		if line >= hunk.new.next() {
			shift = hunk.old.next() - hunk.new.next()
		}
	}
	return line + shift
}

// atHead renumbers the lines of a result for the pull request's last commit. That is what its page shows, while the
// scan saw the test merge, in which the base branch may have changed the same files.
func (j *job) atHead(ctx context.Context, result scan.Result) *scan.Result {
	if j.pull == 0 || j.head == j.commit || j.base == "" {
		return &result
	}
	top := checkout{dir: result.Root}
	byPath := map[string][]hunk{}
	differing := sync.OnceValue(func() []string {
		names, _ := top.git(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", j.head, j.commit)
		return strings.Split(names, "\x00")
	})
	moved := func(at finding.Location) finding.Location {
		if at.Line == 0 {
			return at
		}
		hunks, known := byPath[at.Path]
		if !known && slices.Contains(differing(), at.Path) {
			// A file that git cannot compare keeps its numbers.
			patch, _ := top.git(ctx, "diff-tree", "-r", "--unified=0", "--text", "--diff-filter=M", j.head, j.commit, "--", at.Path)
			hunks = parseHunks(patch)
			byPath[at.Path] = hunks
		}
		at.Line, at.EndLine = oldLine(hunks, at.Line), oldLine(hunks, at.EndLine)
		return at
	}

	result.Findings = slices.Clone(result.Findings)
	result.Problems = slices.Clone(result.Problems)
	result.Changes = slices.Clone(result.Changes)
	for i, found := range result.Findings {
		result.Findings[i] = found.Relocated(moved)
	}
	for i, problem := range result.Problems {
		if problem.Level == finding.Error {
			result.Problems[i].Location = moved(problem.Location)
		}
	}
	result.EntryPoints = slices.Clone(result.EntryPoints)
	for i, exposed := range result.EntryPoints {
		result.EntryPoints[i].Location = moved(exposed.Location)
	}
	for i, change := range result.Changes {
		result.Changes[i].Location = moved(change.Location)
	}
	return &result
}
