// Package collect turns what a team has already decided, in code scanning and in comments, into label rows.
package collect

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Options say where the verdicts are.
type Options struct {
	Dir     string        // the labelled folder, which rows' paths are relative to
	GitHub  *api.Client   // nil to read only comments
	Weights string        // in place of those that the settings name, relative to Dir
	Earlier []dataset.Row // what the labels file holds already
}

// Result is the new content of the labels file.
type Result struct {
	Rows []dataset.Row
	// How many rows each source gave this time.
	Dismissed, Fixed, Suppressed, Missed int
	// Notes say what was passed over and why, and which rows are stale. They may quote the repository.
	Notes []string
}

type collector struct {
	Result
	workspace *project.Workspace
	loader    *project.Loader
	scanned   *scan.Result
	head      string                   // empty outside git
	trees     map[string]*gittree.Tree // by commit
	files     map[[2]string]*solparser.File
	// withdrawn holds the reasons of earlier rows whose alerts now say otherwise.
	withdrawn map[string]bool
}

// Run collects. It writes nothing.
func Run(ctx context.Context, options Options) (*Result, error) {
	scanned, err := scan.Run(ctx, scan.Options{Dir: options.Dir, Weights: options.Weights, NoBaseline: true})
	if err != nil {
		return nil, err
	}
	workspace, err := project.Open(project.Options{Dir: options.Dir})
	if err != nil {
		return nil, err
	}
	workspace.Select(project.Scope{}) // a loader needs it; the scan knows better what the settings select
	c := &collector{
		workspace: workspace, loader: workspace.NewLoader(nil), scanned: scanned,
		trees: map[string]*gittree.Tree{}, files: map[[2]string]*solparser.File{}, withdrawn: map[string]bool{},
	}
	defer func() {
		for _, tree := range c.trees {
			_ = tree.Close() // a failed read has been reported
		}
	}()
	for _, problem := range scanned.Problems {
		if problem.Level == finding.Error {
			c.note("%s: %s", problem.Location.Path, problem.Message)
		}
	}
	c.head, _ = gittree.Resolve(ctx, workspace.Root, "HEAD") // comments count outside git too

	if options.GitHub != nil {
		if err := c.readAlerts(ctx, options.GitHub); err != nil {
			return nil, err
		}
	}
	// Comments come last, and so prevail: they are what the code says today.
	for _, path := range scanned.Files {
		if source, err := c.loader.Load(path); err == nil { // the scan has named those that fail
			c.readComments(ctx, source)
		}
	}
	c.Rows = merge(slices.DeleteFunc(slices.Clone(options.Earlier), func(row dataset.Row) bool { return c.withdrawn[row.Why] }), c.Rows)
	c.noteStale(ctx)
	return &c.Result, ctx.Err()
}

func (c *collector) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// inFolder turns a path from the repository's root into one from the labelled folder.
func (c *collector) inFolder(path string) (string, bool) {
	relative, err := filepath.Rel(c.workspace.Start, c.workspace.Abs(path))
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

var errNoCommit = errors.New("its commit is not in this clone")

// fileAt parses a file as a commit has it.
func (c *collector) fileAt(ctx context.Context, commit, path string) (*solparser.File, error) {
	if file, ok := c.files[[2]string{commit, path}]; ok {
		return file, nil
	}
	tree, ok := c.trees[commit]
	if !ok {
		var err error
		tree, err = gittree.Open(ctx, c.workspace.Root, commit)
		if err != nil {
			return nil, errNoCommit
		}
		c.trees[commit] = tree
	}
	entry, ok := tree.Files[path]
	if !ok {
		return nil, errors.New("its commit has no such file")
	}
	text, err := entry.Read(project.MaxFileSize)
	if err != nil {
		return nil, err
	}
	file := solparser.ParseDependency(text)
	c.files[[2]string{commit, path}] = file
	return file, nil
}

// findingsIn gives the lines of today's findings of a row's rule in its span.
func (c *collector) findingsIn(path string, row dataset.Row) (lines []int) {
	for _, found := range c.scanned.All {
		if at := found.Location; at.Path == path && found.Rule == row.Rule && row.Covers(at.Line) {
			lines = append(lines, at.Line)
		}
	}
	return lines
}

// noteStale names the rows whose function is neither in the work tree nor at their commit.
func (c *collector) noteStale(ctx context.Context) {
	for _, row := range c.Rows {
		path := c.workspace.Rel(filepath.Join(c.workspace.Start, row.Path))
		if source, err := c.loader.Load(path); err == nil && holds(source.Tree, row) {
			continue
		}
		if file, err := c.fileAt(ctx, row.Commit, path); err != nil || !holds(file, row) {
			c.note("%s: the %s row for %s is %v", row.Path, row.Rule, row.Function, dataset.ErrStale)
		}
	}
}

func holds(file *solparser.File, row dataset.Row) bool {
	_, err := row.Locate(file)
	return err == nil
}
