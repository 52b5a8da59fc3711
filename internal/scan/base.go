package scan

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/weights"
)

// base is the commit that a diff compares with. Paths are as reports show them.
type base struct {
	ctx  context.Context
	head *project.Workspace

	mu         sync.Mutex
	trees      []*gittree.Tree
	files      map[string]gittree.File
	submodules map[string]string // those not yet listed
}

func openBase(ctx context.Context, w *project.Workspace, options Options) (*base, error) {
	if !w.InGit || !project.Within(w.Root, w.Start) {
		return nil, errors.New("a diff needs all paths to lie in one git repository")
	}
	find := gittree.MergeBase
	if options.ExactBase {
		find = gittree.Resolve
	}
	commit, err := find(ctx, w.Root, options.Diff)
	if err != nil {
		return nil, err
	}
	b := &base{ctx: ctx, head: w, files: map[string]gittree.File{}, submodules: map[string]string{}}
	return b, b.list(".", commit)
}

func (b *base) list(folder, commit string) error {
	tree, err := gittree.Open(b.ctx, b.head.Abs(folder), commit)
	if err != nil {
		return err
	}
	b.trees = append(b.trees, tree)
	for name, file := range tree.Files {
		b.files[path.Join(folder, name)] = file
	}
	for name, commit := range tree.Submodules {
		b.submodules[path.Join(folder, name)] = commit
	}
	return nil
}

// close gives an error if git failed to give a file, since the comparison is then worthless.
func (b *base) close() (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, tree := range b.trees {
		err = cmp.Or(err, tree.Close())
	}
	b.trees = nil
	return err
}

// lookup lists the submodules on the way to a file when it first meets them.
func (b *base) lookup(name string) (gittree.File, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for end := range len(name) {
		if name[end] != '/' {
			continue
		}
		if commit, ok := b.submodules[name[:end]]; ok {
			delete(b.submodules, name[:end])
			// A shallow submodule may lack the commit. Its files then count as untracked: dependencies as unchanged, the rest as new.
			if exists(b.head.Abs(name[:end] + "/.git")) {
				_ = b.list(name[:end], commit)
			}
		}
	}
	file, ok := b.files[name]
	return file, ok
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// holdsText allows for git's conversion of line endings, whose filters are not run.
func holdsText(file gittree.File, text string) bool {
	holds := func(text string) bool { return file.Holds(strings.NewReader(text), int64(len(text))) }
	return holds(text) || strings.Contains(text, "\r\n") && holds(strings.ReplaceAll(text, "\r\n", "\n"))
}

// holdsFile reports whether what is on the disk, of any size, is the base's file.
func holdsFile(file gittree.File, path string) bool {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return false
	case !info.Mode().IsRegular():
		target, err := os.Readlink(path)
		return err == nil && file.Link && holdsText(file, filepath.ToSlash(target))
	case info.Size() <= project.MaxFileSize:
		text, err := project.Disk{}.ReadFile(path, project.MaxFileSize)
		return err == nil && holdsText(file, text)
	}
	var content io.ReadCloser
	if content, err = os.Open(path); err != nil {
		return false
	}
	defer func() { _ = content.Close() }()
	return file.Holds(content, info.Size())
}

// differs reports whether the work tree has added, changed or removed a file.
func (b *base) differs(name string) bool {
	if file, tracked := b.lookup(name); tracked {
		return !holdsFile(file, b.head.Abs(name))
	}
	return exists(b.head.Abs(name))
}

// changed is differs for a file in hand. A dependency that git does not track counts as unchanged.
func (b *base) changed(source *project.Source) bool {
	file, tracked := b.lookup(source.Path)
	if !tracked {
		return !source.Dependency
	}
	// The tree's text lacks a byte-order mark, so the disk has the last word.
	return !holdsText(file, source.Tree.Text) && b.differs(source.Path)
}

// only gives a file system that holds the base's version of one file, if there is one.
func (b *base) only(absolute string) project.FS {
	files := project.NewOverlay(nil)
	if file, tracked := b.lookup(b.head.Rel(absolute)); tracked && !file.Link {
		files.SetFunc(absolute, func() (string, error) { return file.Read(weights.MaxSize + 1) })
	}
	return files
}

// view gives the base as a file system. What git does not track, such as node_modules, is taken as it is now, but for added.
func (b *base) view(added []string) project.FS {
	view := project.NewOverlay(project.Disk{})
	for _, name := range added {
		view.Remove(b.head.Abs(name))
	}
	for name, file := range b.files {
		if file.Link || !project.IsSolidity(name) && !project.IsConfig(path.Base(name)) {
			continue
		}
		absolute := b.head.Abs(name)
		view.SetFunc(absolute, func() (string, error) {
			// The disk is quicker than git, and has what a partial clone has not fetched.
			if text, err := (project.Disk{}).ReadFile(absolute, project.MaxFileSize); err == nil && holdsText(file, text) {
				return text, nil
			}
			return file.Read(project.MaxFileSize + 1)
		})
	}
	return view
}
