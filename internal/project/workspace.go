// Package project decides which files to scan and where their imports lead, with no compiler and no build.
package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
)

// Options say where a workspace is.
type Options struct {
	Dir   string   // the working folder; empty for the process's own
	Paths []string // files and folders, relative to Dir; none means Dir
	FS    FS       // nil for the disk
}

// Workspace is a view of the projects around some paths. After Select it is safe for concurrent use.
type Workspace struct {
	// Root is the folder that paths are relative to: git's top level, or the working folder outside git.
	Root string
	// InGit says that Root is the top level of a repository.
	InGit bool
	// Start is the innermost folder that holds all of Options.Paths.
	Start string
	// Paths are those of Options.Paths that exist, absolute and with links followed.
	Paths []string

	root     *node
	named    []*node
	exclude  func(path string) bool
	selected map[*node]bool
	ownFiles sync.Map // for each folder, a function that lists them once

	mu       sync.Mutex
	problems []Problem
	configs  []string
	// importFaults are those of files that were read for the sake of others. A file that is scanned as well reports its own.
	importFaults map[Problem]bool
	scanned      map[string]bool
}

// Problem is a file or folder that could not be used.
type Problem struct {
	Path         string
	Line, Column int // 0 when the whole file is meant
	Message      string
	// Unscanned says that Solidity which should have been scanned may be missing.
	Unscanned bool
}

// Open finds the root. A path that does not exist becomes one of the Problems, so that the others are still scanned.
func Open(options Options) (*Workspace, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w", err)
	}
	volume := &node{files: cmp.Or[FS](options.FS, Disk{}), path: filepath.VolumeName(dir) + string(filepath.Separator), mode: fs.ModeDir}
	working := volume.find(dir)
	if !working.isFolder() {
		return nil, fmt.Errorf("the working folder %s does not exist", dir)
	}

	w := &Workspace{importFaults: map[Problem]bool{}, scanned: map[string]bool{}}
	if len(options.Paths) == 0 {
		w.named = []*node{working}
	}
	for _, path := range options.Paths {
		switch found := working.find(path); {
		case found == nil:
			w.fail(filepath.ToSlash(path), "cannot be read: %v", working.whyAbsent(path))
		case !found.isFolder() && !found.isSolidity() && working.find(filepath.Dir(path)).entry(filepath.Base(path)).isLink():
			// A script may be naming whatever files a change brought.
			w.fail(filepath.ToSlash(path), linksElsewhere)
		default:
			w.named = append(w.named, found)
		}
	}

	start := cmp.Or(commonFolder(w.named), working)
	top := gitTop(working)
	if !top.contains(start) {
		top = cmp.Or(gitTop(start), top)
	}
	w.root, w.InGit = cmp.Or(top, working), top != nil
	w.Root, w.Start = w.root.path, start.path
	for _, n := range w.named {
		w.Paths = append(w.Paths, n.path)
		atomicfile.Distrust(commonFolder([]*node{n}).path)
	}
	return w, nil
}

func commonFolder(nodes []*node) (common *node) {
	for _, n := range nodes {
		common = cmp.Or(common, n)
		for !common.isFolder() || !common.contains(n) {
			common = common.parent
		}
	}
	return common
}

func gitTop(folder *node) *node {
	for at := range folder.upward() {
		if at.entry(".git") != nil {
			return at
		}
	}
	return nil
}

// Abs turns a path as reports show it into an absolute one.
func (w *Workspace) Abs(path string) string { return filepath.Join(w.Root, path) }

// Rel turns an absolute path into the form that reports show.
func (w *Workspace) Rel(path string) string {
	if relative, err := filepath.Rel(w.Root, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// nameOf is Rel for a node, whose path needs no cleaning.
func (w *Workspace) nameOf(n *node) string {
	if below, ok := strings.CutPrefix(n.path, w.Root); ok && len(below) > 1 && below[0] == filepath.Separator {
		return filepath.ToSlash(below[1:])
	}
	return w.Rel(n.path)
}

// Problems gives what has gone wrong so far, in no fixed order. Loading can add to it, since configuration is read on first use.
func (w *Workspace) Problems() []Problem {
	w.mu.Lock()
	defer w.mu.Unlock()
	problems := slices.Clone(w.problems)
	for fault := range w.importFaults {
		if !w.scanned[fault.Path] {
			problems = append(problems, fault)
		}
	}
	return problems
}

// Configs gives the projects' configuration files that have been read so far, as reports show them.
func (w *Workspace) Configs() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.configs
}

func (w *Workspace) report(problem Problem) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.problems = append(w.problems, problem)
}

func (w *Workspace) fail(path, format string, args ...any) {
	w.report(Problem{Path: path, Message: fmt.Sprintf(format, args...), Unscanned: true})
}

// linksElsewhere refuses a file whose lines a syntax error would quote.
const linksElsewhere = "is a link to something other than a Solidity file"

// around lists n and the folders around it, innermost first, as far as the top of the repository.
func (w *Workspace) around(n *node) []*node {
	var folders []*node
	for at := range n.upward() {
		folders = append(folders, at)
		if at == w.root && w.InGit {
			break
		}
	}
	return folders
}
