// Package corpus builds a corpus from a manifest's sets: labelled rows, edits of real code, and unlabelled sinks.
package corpus

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/pairs"
)

// Options say what goes into a corpus.
type Options struct {
	Rules dataset.Selection
	// Edits and Unlabelled are factors on the numbers of edited functions and of projects that lend unlabelled sinks.
	Edits, Unlabelled float64
	// Without leaves out the kinds of edit that start with one of its prefixes.
	Without []string
}

// Build reads the manifest's sets, and tells log what it leaves out.
func Build(ctx context.Context, manifest *dataset.Manifest, options Options, log *trainer.Progress) (*dataset.Corpus, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	gathered, err := manifest.Gather(ctx, options.Rules)
	if err != nil {
		return nil, err
	}
	for _, problem := range gathered.Problems {
		log.Say("left out: %v", problem)
	}
	if gathered.TestProblems > 0 {
		log.Say("%d test rows left out, as their code is missing or has changed", gathered.TestProblems)
	}
	if gathered.Copies > 0 {
		log.Say("%d rows left out as near copies of test rows", gathered.Copies)
	}
	edited, err := options.edit(ctx, manifest, gathered)
	if err != nil {
		return nil, err
	}
	built := &dataset.Corpus{Examples: append(gathered.Examples, edited...)}
	for _, set := range manifest.Sets {
		built.Sources = append(built.Sources, set.Source)
	}
	built.Unlabelled, err = manifest.Sinks(ctx, gathered.Splits, options.Rules, options.Unlabelled)
	return built, err
}

func (o Options) check() error {
	const largestFactor = 1000
	if !(min(o.Edits, o.Unlabelled) >= 0 && max(o.Edits, o.Unlabelled) <= largestFactor) {
		return fmt.Errorf("--edits and --unlabelled must lie between 0 and %d", largestFactor)
	}
	return o.Rules.Check()
}

func (o Options) edit(ctx context.Context, manifest *dataset.Manifest, gathered *dataset.Gathered) (edited []dataset.Example, err error) {
	options := pairs.Options{Splits: gathered.Splits, HeldOut: gathered.HeldOut, Scale: o.Edits, Rules: o.Rules}
	for _, set := range manifest.Sets {
		if set.EditWeight <= 0 || o.Edits == 0 {
			continue
		}
		examples, err := pairs.Generate(set, options, func(edit *pairs.Edit) (dataset.Example, error) {
			example, _ := edit.Example(rules.CutOne) // one that fails has an empty bag; `pairs` counts those
			example.Weight = set.EditWeight
			return example, ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		edited = append(edited, filter.Where(examples, func(e dataset.Example) bool { return len(e.Bag) > 0 })...)
	}
	for _, prefix := range o.Without {
		count := len(edited)
		edited = slices.DeleteFunc(edited, func(e dataset.Example) bool { return strings.HasPrefix(e.Origin.Edit, prefix) })
		if len(edited) == count {
			return nil, fmt.Errorf("--without: no kind of edit starts with %q; `stip-ci trainer pairs` lists them", prefix)
		}
	}
	return dataset.Merge(edited), nil
}
