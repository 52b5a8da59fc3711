package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// compareGuards makes a finding for each entry point that the change opens, and notes those that it exposes.
func (c *comparison) compareGuards(ctx context.Context) error {
	level := c.now.config.guardLevel
	if level == finding.Silent {
		return nil
	}
	head, err := c.now.analyse(ctx, c.now.among(c.affected))
	if err != nil {
		return err
	}
	// A test double gives only notes, and exposes nothing. One that the change alters may have been more than a double.
	isWanted := func(name string) bool {
		isSpared := head.scanned(name) && head.results[name].spared && !c.changed[name]
		return c.rebuilt[name] && !isSpared || c.gone[name]
	}
	var old, current []guardremoved.EntryPoint
	var sides errgroup.Group
	sides.Go(func() (err error) {
		old, err = c.then.entryPoints(ctx, filter.Where(c.then.Files, isWanted))
		return err
	})
	sides.Go(func() (err error) {
		current, err = c.now.entryPoints(ctx, filter.Where(c.now.Files, isWanted))
		return err
	})
	if err := sides.Wait(); err != nil {
		return err
	}
	c.oldEntries = old
	c.opened, c.exposures = guardremoved.Compare(old, current, level)
	return nil
}

// entryPoints gives those of sorted files, in that order.
func (s *Session) entryPoints(ctx context.Context, files []string) (entries []guardremoved.EntryPoint, err error) {
	var mu sync.Mutex
	byFile := map[string][]guardremoved.EntryPoint{}
	var crash error
	err = s.inBatches(ctx, files, true, func(batch *Batch, path string) {
		found, err := inventory(batch, path)
		mu.Lock()
		defer mu.Unlock()
		byFile[path], crash = found, cmp.Or(crash, err)
	})
	if err != nil {
		return nil, err
	}
	for _, path := range files {
		entries = append(entries, byFile[path]...)
	}
	return entries, crash
}

// inventory gives nothing for a file that cannot be read, which its scan reports.
func inventory(batch *Batch, path string) (entries []guardremoved.EntryPoint, crash error) {
	defer func() {
		if cause := recover(); cause != nil {
			crash = fmt.Errorf("the guards of %s cannot be compared, because of a bug in stip-ci: %v", path, cause)
		}
	}()
	if source, err := batch.Load(path); err == nil {
		entries = guardremoved.Inventory(batch.Program, source)
	}
	return entries, nil
}

func (s *Session) isComparison(rule string) bool {
	return rule == guardremoved.Rule.ID && s.config.guardLevel != finding.Silent
}

// dropRepeatedGuards lets a removed guard give way to a new finding, at least as grave, that runs through the function it opened.
// That finding says what can be done there, and takes over the words on what the guard was.
func (r *run) dropRepeatedGuards(result *Result) {
	repeated := map[flaw]bool{}
	for _, opened := range result.Findings {
		if !r.isComparison(opened.Rule) || len(opened.Flows) > 1 {
			continue
		}
		at := slices.IndexFunc(result.Findings, func(other finding.Finding) bool {
			return !r.isComparison(other.Rule) && other.Level >= opened.Level && sharesStep(other, opened.Flows[0])
		})
		if at >= 0 {
			repeated[flawOf(opened)] = true
			result.Findings[at].Message += " " + opened.Message
			result.Findings[at].Drafts = slices.Concat(opened.Drafts, result.Findings[at].Drafts)
		}
	}
	isRepeated := func(found finding.Finding) bool { return repeated[flawOf(found)] }
	result.Findings, result.All = slices.DeleteFunc(result.Findings, isRepeated), slices.DeleteFunc(result.All, isRepeated)
}

// sharesStep reports whether a finding starts where a flow does, or passes the line of the flow's last step.
func sharesStep(found finding.Finding, way finding.Flow) bool {
	effect := way.Steps[len(way.Steps)-1].Location
	isEffect := func(step finding.Step) bool {
		return step.Location.Path == effect.Path && step.Location.Line == effect.Line
	}
	return slices.ContainsFunc(found.Flows, func(flow finding.Flow) bool {
		return flow.Entry == way.Entry || slices.ContainsFunc(flow.Steps, isEffect)
	})
}

// gainedByFixes is fix.Gained, but for the functions that are already reported as having lost their guard. Putting one guard back
// makes another open function look overlooked, and that is no new flaw.
func gainedByFixes(before, after []finding.Finding) map[string]bool {
	opened := filter.Where(before, func(found finding.Finding) bool { return found.Rule == guardremoved.Rule.ID })
	return fix.Gained(before, filter.Where(after, func(found finding.Finding) bool {
		return !slices.ContainsFunc(opened, func(open finding.Finding) bool {
			return open.Location.Path == found.Location.Path && open.Contract == found.Contract && open.Function == found.Function
		})
	}))
}
