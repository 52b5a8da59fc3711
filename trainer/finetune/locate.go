package finetune

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/rules/taught"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// Locate gives each row's example, in order. Where the function has changed since the row's commit, as that of a fixed
// alert always has, the code is read from that commit.
func Locate(ctx context.Context, folder string, rows []dataset.Row, definitions []weights.TaughtRule) ([]dataset.Labelled, error) {
	labelled := make([]dataset.Labelled, len(rows))
	// Group 0 is for the built-in rules, which share one pass over the code.
	groups := make([][]*dataset.Labelled, 1+len(definitions))
	for i, row := range rows {
		group := 1 + slices.IndexFunc(definitions, func(rule weights.TaughtRule) bool { return rule.ID == row.Rule })
		if group == 0 && rules.Find(row.Rule) == nil {
			return nil, fmt.Errorf("%s: there is no rule %q: a new rule needs its file, given with --rule", row.From, row.Rule)
		}
		labelled[i].Row = row
		groups[group] = append(groups[group], &labelled[i])
	}
	locators := []locator{{folder, rules.Cut}}
	for _, definition := range definitions {
		rule, err := taught.New(definition)
		if err != nil {
			return nil, err
		}
		locators = append(locators, locator{folder, through(rule)})
	}
	for i, l := range locators {
		if err := l.locate(ctx, groups[i]); err != nil {
			return nil, err
		}
	}
	return labelled, nil
}

func through(rule *segment.Rule) dataset.Segmenter {
	return func(program *resolve.Program, source *project.Source) ([]segment.Sequence, error) {
		sequences, err := segment.Cut(program, source, segment.Options{Rules: []*segment.Rule{rule}})
		for i := range sequences {
			sequences[i].Rule = "" // like an outline, it has no evidence and joins a row by its site
		}
		return sequences, err
	}
}

type locator struct {
	folder    string
	segmenter dataset.Segmenter
}

func (l locator) locate(ctx context.Context, rows []*dataset.Labelled) error {
	if err := l.fill(project.Disk{}, rows); err != nil {
		return err
	}
	stale := map[string][]*dataset.Labelled{}
	for _, row := range rows {
		if errors.Is(row.Problem, dataset.ErrStale) && row.Row.Commit != "" {
			stale[row.Row.Commit] = append(stale[row.Row.Commit], row)
		}
	}
	for _, commit := range slices.Sorted(maps.Keys(stale)) {
		if err := l.fillAt(ctx, commit, stale[commit]); err != nil {
			for _, row := range stale[commit] {
				row.Problem = fmt.Errorf("%s: %w, and its commit cannot be read (is the clone shallow?): %w", row.Row.From, dataset.ErrStale, err)
			}
		}
	}
	return ctx.Err()
}

// fill replaces each of labelled with what its row gives in files.
func (l locator) fill(files project.FS, labelled []*dataset.Labelled) error {
	rows := make([]dataset.Row, len(labelled))
	for i := range rows {
		rows[i] = labelled[i].Row
	}
	found, err := dataset.FolderIn(files, l.folder, rows, dataset.Exact, l.segmenter)
	for i := range found {
		*labelled[i] = found[i]
	}
	return err
}

// fillAt lays a commit's sources over the disk, which still supplies what git does not hold, such as node_modules.
func (l locator) fillAt(ctx context.Context, commit string, labelled []*dataset.Labelled) error {
	workspace, err := project.Open(project.Options{Dir: l.folder})
	if err != nil {
		return err
	}
	tree, err := gittree.Open(ctx, workspace.Root, commit)
	if err != nil {
		return err
	}
	files := project.NewOverlay(project.Disk{})
	for name, file := range tree.Files {
		if !file.Link && (project.IsSolidity(name) || project.IsConfig(path.Base(name))) {
			files.SetFunc(filepath.Join(tree.Dir, name), func() (string, error) { return file.Read(project.MaxFileSize + 1) })
		}
	}
	return errors.Join(l.fill(files, labelled), tree.Close())
}
