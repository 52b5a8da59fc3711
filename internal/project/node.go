package project

import (
	"errors"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// node is a file, folder or link, and remembers what the file system said of it. No link lies in its path,
// so one file has one node however it is reached.
type node struct {
	files  FS
	path   string
	name   string
	parent *node // nil at the top of a volume
	mode   fs.FileMode

	mu       sync.Mutex
	children map[string]*node // nil for a name known to be absent
	listing  []*node          // sorted by name
	listed   bool
	listErr  error

	layoutOnce sync.Once
	layout     *layout

	aroundOnce sync.Once
	around     []*layout // of the projects that hold a folder

	manifestOnce sync.Once
	manifest     *manifest
}

func (n *node) isFolder() bool { return n != nil && n.mode.IsDir() }
func (n *node) isFile() bool   { return n != nil && n.mode.IsRegular() }
func (n *node) isLink() bool   { return n != nil && n.mode&fs.ModeSymlink != 0 }

func (n *node) isSolidity() bool { return n.isFile() && IsSolidity(n.name) }

// IsSolidity reports whether a file's name ends in .sol, in any case.
func IsSolidity(name string) bool { return strings.EqualFold(path.Ext(name), ".sol") }

// upward yields n and then the folders around it.
func (n *node) upward() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for at := n; at != nil && yield(at); at = at.parent {
		}
	}
}

func (n *node) contains(inner *node) bool { return n != nil && Within(n.path, inner.path) }

// Within reports whether inner is folder or lies below it. Both are clean and absolute.
func Within(folder, inner string) bool {
	const separator = string(filepath.Separator)
	rest, ok := strings.CutPrefix(inner, strings.TrimSuffix(folder, separator))
	return ok && (rest == "" || strings.HasPrefix(rest, separator))
}

// adopt records a child. The caller holds n.mu.
func (n *node) adopt(name string, child *node) *node {
	if n.children == nil {
		n.children = map[string]*node{}
	}
	n.children[name] = child
	return child
}

func (n *node) newChild(name string, mode fs.FileMode) *node {
	const separator = string(filepath.Separator)
	return &node{files: n.files, path: strings.TrimSuffix(n.path, separator) + separator + name, name: name, parent: n, mode: mode}
}

// entry gives a child without following it, or nil.
func (n *node) entry(name string) *node {
	if !n.isFolder() {
		return nil
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if child, known := n.children[name]; known || n.listed && n.listErr == nil {
		return child
	}
	mode, err := n.files.Type(filepath.Join(n.path, name))
	if err != nil {
		return n.adopt(name, nil)
	}
	return n.adopt(name, n.newChild(name, mode))
}

func (n *node) list() ([]*node, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.listed {
		var entries []Entry
		entries, n.listErr = n.files.ReadDir(n.path)
		n.listed = true
		for _, entry := range entries {
			child := n.children[entry.Name]
			if child == nil {
				child = n.adopt(entry.Name, n.newChild(entry.Name, entry.Type))
			}
			n.listing = append(n.listing, child)
		}
		slices.SortFunc(n.listing, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	}
	return n.listing, n.listErr
}

// folders yields the folders in n, with links followed. It yields nothing for a file or nil.
func (n *node) folders() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if !n.isFolder() {
			return
		}
		children, _ := n.list()
		for _, child := range children {
			if folder, _ := child.follow(); folder.isFolder() && !yield(folder) {
				return
			}
		}
	}
}

// follow gives what a link leads to, and any other node itself.
func (n *node) follow() (*node, error) {
	if !n.isLink() {
		return n, nil
	}
	target, err := n.files.EvalSymlinks(n.path)
	if err != nil {
		return nil, Cause(err)
	}
	if found := n.descend(target, (*node).entry); found != nil {
		return found, nil
	}
	return nil, fs.ErrNotExist
}

// find gives what a path leads to from the folder n, or nil. Either may be missing.
func (n *node) find(to string) *node {
	return n.descend(to, func(folder *node, name string) *node {
		found, _ := folder.entry(name).follow()
		return found
	})
}

// findFolded is find for projects written where file names ignore case.
func (n *node) findFolded(to string) *node {
	return n.descend(to, func(folder *node, name string) *node {
		child := folder.entry(name)
		if child == nil && folder.isFolder() {
			children, _ := folder.list()
			if at := slices.IndexFunc(children, func(c *node) bool { return strings.EqualFold(c.name, name) }); at >= 0 {
				child = children[at]
			}
		}
		found, _ := child.follow()
		return found
	})
}

func (n *node) descend(to string, step func(folder *node, name string) *node) *node {
	if n == nil {
		return nil
	}
	to = filepath.Clean(to)
	if filepath.IsAbs(to) {
		for n.parent != nil {
			n = n.parent
		}
		var sameVolume bool
		to, sameVolume = strings.CutPrefix(to, n.path)
		if !sameVolume {
			return nil
		}
	}
	for name := range strings.SplitSeq(to, string(filepath.Separator)) {
		switch name {
		case "", ".":
		case "..":
			n = n.parent
		default:
			n = step(n, name)
		}
		if n == nil {
			break
		}
	}
	return n
}

// whyAbsent explains a nil from find.
func (n *node) whyAbsent(to string) error {
	if !filepath.IsAbs(to) {
		to = filepath.Join(n.path, to)
	}
	if _, err := n.files.EvalSymlinks(to); err != nil {
		return Cause(err)
	}
	return errors.New("not on the same volume as the other paths")
}
