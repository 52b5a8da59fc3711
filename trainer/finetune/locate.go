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
	named, err := namedRules(rows, definitions)
	if err != nil {
		return nil, err
	}
	labelled, pending := make([]dataset.Labelled, len(rows)), make([]*dataset.Labelled, len(rows))
	for i, row := range rows {
		labelled[i].Row, pending[i] = row, &labelled[i]
	}
	return labelled, locator{folder, segmenterOf(ctx, named)}.locate(ctx, pending)
}

// namedRules gives the rules that the rows name. A taught rule takes the place of a built-in one with its id.
func namedRules(rows []dataset.Row, definitions []weights.TaughtRule) (named []*segment.Rule, err error) {
	for _, row := range rows {
		if slices.ContainsFunc(named, func(rule *segment.Rule) bool { return rule.ID == row.Rule }) {
			continue
		}
		rule := rules.Find(row.Rule)
		if at := slices.IndexFunc(definitions, func(d weights.TaughtRule) bool { return d.ID == row.Rule }); at >= 0 {
			rule, err = taught.New(definitions[at])
			if err != nil {
				return nil, err
			}
		}
		if rule == nil {
			return nil, fmt.Errorf("%s: there is no rule %q: a new rule needs its file, given with --rule", row.From, row.Rule)
		}
		named = append(named, rule)
	}
	return named, nil
}

// segmenterOf drops the evidence of taught rules, so that a row means only the tokens that stand in its own function.
func segmenterOf(ctx context.Context, named []*segment.Rule) dataset.Segmenter {
	cut := dataset.SegmenterOf(ctx, named)
	return func(program *resolve.Program, source *project.Source) ([]segment.Sequence, error) {
		sequences, err := cut(program, source)
		for i := range sequences {
			if ruleOf(&sequences[i], named).Taught {
				sequences[i].Evidence = segment.Evidence{}
			}
		}
		return sequences, err
	}
}

func ruleOf(sequence *segment.Sequence, named []*segment.Rule) *segment.Rule {
	return named[slices.IndexFunc(named, func(rule *segment.Rule) bool { return rule.ID == sequence.Rule })]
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
				row.Problem = fmt.Errorf("%s: %w, and its commit cannot be read (is the clone shallow?): %w",
					row.Row.From, dataset.ErrStale, err)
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
