// Package diff tells how a work tree differs from a commit, and gives that commit as a file system.
package diff

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/weights"
)

// Base is the commit that a diff compares with. Paths are as reports show them. It is safe for concurrent use, and must be closed.
type Base struct {
	ctx   context.Context
	head  *project.Workspace
	index func() (gittree.Index, error) // of the work tree

	mu         sync.Mutex
	trees      []*gittree.Tree
	files      map[string]gittree.File
	submodules map[string]string // the commit of each that is not yet listed
	unlisted   []string          // submodules whose old files git cannot give
}

// Open finds the commit at which HEAD parted from ref. With exact, it takes ref itself.
func Open(ctx context.Context, w *project.Workspace, ref string, exact bool) (*Base, error) {
	if !w.InGit || !project.Within(w.Root, w.Start) {
		return nil, errors.New("a diff needs all paths to lie in one git repository")
	}
	find := gittree.MergeBase
	if exact {
		find = gittree.Resolve
	}
	commit, err := find(ctx, w.Root, ref)
	if err != nil {
		return nil, err
	}
	b := &Base{ctx: ctx, head: w, files: map[string]gittree.File{}, submodules: map[string]string{}}
	b.index = sync.OnceValues(func() (gittree.Index, error) { return gittree.ReadIndex(ctx, w.Root) })
	return b, b.list(".", commit)
}

func (b *Base) list(folder, commit string) error {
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

// Close gives an error if git failed to give a file, since the comparison is then worthless.
func (b *Base) Close() (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, tree := range b.trees {
		err = cmp.Or(err, tree.Close())
	}
	b.trees = nil
	return err
}

// lookup lists the submodules on the way to a file when it first meets them.
func (b *Base) lookup(name string) (gittree.File, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for end := range len(name) {
		if name[end] != '/' {
			continue
		}
		if commit, ok := b.submodules[name[:end]]; ok {
			delete(b.submodules, name[:end])
			b.listSubmodule(name[:end], commit)
		}
	}
	file, ok := b.files[name]
	return file, ok
}

// Tracks reports whether the base has a file.
func (b *Base) Tracks(name string) bool {
	_, tracked := b.lookup(name)
	return tracked
}

// Folders gives the folders that hold the base's files.
func (b *Base) Folders() map[string]bool {
	folders := map[string]bool{}
	for name := range b.listed() {
		for folder := path.Dir(name); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	return folders
}

// listed gives the base's files, with those of the submodules that have been met so far.
func (b *Base) listed() map[string]gittree.File {
	b.mu.Lock()
	defer b.mu.Unlock()
	return maps.Clone(b.files)
}

// listedWhere gives, sorted, the names of the listed files that keep accepts. That must not ask the base.
func (b *Base) listedWhere(keep func(name string) bool) (names []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for name := range b.files {
		if keep(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Exists reports whether anything is on the disk at an absolute path, even a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// holdsText allows for git's conversion of line endings, whose filters are not run.
func holdsText(file gittree.File, text string) bool {
	return file.HoldsText(text) || strings.Contains(text, "\r\n") && file.HoldsText(strings.ReplaceAll(text, "\r\n", "\n"))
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

// Differs reports whether the work tree has added, changed or removed a file.
func (b *Base) Differs(name string) bool {
	if file, tracked := b.lookup(name); tracked {
		return !holdsFile(file, b.head.Abs(name))
	}
	return Exists(b.head.Abs(name))
}

// AltersConfiguration reports whether the work tree has changed or removed a file that can say where an import leads.
func (b *Base) AltersConfiguration() bool {
	return slices.ContainsFunc(b.listedWhere(func(name string) bool { return project.IsConfig(path.Base(name)) }), b.Differs)
}

// Renamed reports whether the work tree's file called name is the one that the base called old.
func (b *Base) Renamed(old, name string) bool {
	file, tracked := b.lookup(old)
	return tracked && holdsFile(file, b.head.Abs(name))
}

// Changed is Differs for a file in hand. A dependency that git does not track counts as unchanged.
func (b *Base) Changed(source *project.Source) bool {
	file, tracked := b.lookup(source.Path)
	if !tracked {
		return !source.Dependency
	}
	// The tree's text lacks a byte-order mark, so the disk has the last word.
	return !holdsText(file, source.Tree.Text) && b.Differs(source.Path)
}

// Only gives a file system that holds the base's version of one file, if there is one.
func (b *Base) Only(absolute string) project.FS {
	files := project.NewOverlay(nil)
	if file, tracked := b.lookup(b.head.Rel(absolute)); tracked && !file.Link {
		files.SetFunc(absolute, func() (string, error) { return file.Read(weights.MaxSize + 1) })
	}
	return files
}

// View gives the base as a file system, without the hidden files and folders.
// What git does not track, such as node_modules, is taken as it is now.
func (b *Base) View(hidden []string) project.FS {
	view, files := project.NewOverlay(b.head.WithListings(project.Disk{})), b.listed()
	for _, name := range hidden {
		view.Remove(b.head.Abs(name))
		delete(files, name)
	}
	for name, file := range files {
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
