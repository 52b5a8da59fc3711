// Package reproduce repeats the paper's experiments on its data set, by its protocol.
package reproduce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/torch"
)

// Options say what to reproduce.
type Options struct {
	Dir, Out  string
	Rule      string // empty for all
	Repeats   int
	Ablations bool
	// Validate scores a fifth of each training part and leaves the test part unseen. It is for choosing settings.
	Validate bool
	// Resume reuses the trials that an earlier run into Out finished on the same data with the same settings.
	Resume bool
	Jobs   int // trials at a time; 0 chooses

	Settings trainer.Settings
	Torch    torch.Options
	Progress *trainer.Progress
}

// study is every trial of a run.
type study struct {
	Options
	vocabulary *vocabulary
	rules      []string
	files      map[string][]*file
	variants   []*variant
	trials     []*trial
}

// Run writes the tables, plots and predictions into Out, and returns the tables.
func Run(ctx context.Context, options Options) (tables string, err error) {
	s, err := newStudy(options)
	if err != nil {
		return "", err
	}
	if err := s.train(ctx); err != nil {
		return "", err
	}
	tables = s.tables()
	return tables, errors.Join(s.write("results.md", []byte(tables)), s.writePredictions(), s.plotCurves(), s.plotCloud())
}

// paperRules are in the paper's order.
var paperRules = []string{"reentrancy", "timestamp-dependence", "delegatecall", "integer-overflow"}

func newStudy(options Options) (s *study, err error) {
	if options.Repeats < 1 || options.Repeats > 100 {
		return nil, fmt.Errorf("repeats is %d, want 1 to 100", options.Repeats)
	}
	if options.Jobs < 0 {
		return nil, fmt.Errorf("jobs is %d, want 0 or more", options.Jobs)
	}
	s = &study{Options: options, vocabulary: newVocabulary(), variants: variants(options.Settings, options.Ablations)}
	if err := cmp.Or(options.Settings.Check(), s.vocabulary.check()); err != nil {
		return nil, err
	}
	s.files, err = readFiles(s.Dir, s.Rule, s.vocabulary)
	if err != nil {
		return nil, err
	}
	isPapers := func(rule string) bool { return slices.Contains(paperRules, rule) }
	s.rules = filter.Where(paperRules, func(rule string) bool { return len(s.files[rule]) > 0 })
	s.rules = append(s.rules, slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), isPapers)...)
	var splits []*split
	for _, rule := range s.rules {
		if flawed, clean := byLabel(s.files[rule]); min(len(flawed), len(clean)) < leastPerClass {
			return nil, fmt.Errorf("%s has %d files labelled 1 and %d labelled 0, want at least %d of each",
				rule, len(flawed), len(clean), leastPerClass)
		}
		for repeat := 1; repeat <= s.Repeats; repeat++ {
			splits = append(splits, newSplit(rule, s.files[rule], repeat, s.Settings.Seed, s.Validate))
		}
	}
	for _, v := range s.variants {
		for _, sp := range splits {
			s.trials = append(s.trials, &trial{split: sp, variant: v})
		}
	}
	return s, nil
}

func (s *study) train(ctx context.Context) error {
	if err := errors.Join(torch.Load(s.Torch.Library), atomicfile.MakeFolder(filepath.Join(s.Out, trialsFolder))); err != nil {
		return err
	}
	jobs := trainer.Jobs{Torch: s.Torch, Limit: s.Jobs, Progress: s.Progress}
	return jobs.Run(ctx, "trials", len(s.trials), func(ctx context.Context, session *torch.Session, i int) error {
		t := s.trials[i]
		if err := s.runOrRecall(ctx, t, session); err != nil {
			return fmt.Errorf("%s, repeat %d: %w", t.rule, t.repeat, err)
		}
		return nil
	})
}
