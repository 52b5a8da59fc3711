package project

import (
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/parallel"
)

// MaxNeighbours bounds the files that are taken for one project. The largest protocols have about a thousand.
const MaxNeighbours = 2000

// Project is the user's own Solidity files that are built together, whether or not a scan names them.
type Project struct {
	// Sources loads them, in the order of their paths. A file that cannot be read is left out.
	Sources func() []*Source
	// Loose says that the files merely lie in one folder, with nothing to show that they belong together.
	Loose bool
}

// Project gives the project that a source belongs to: the user's own files in the nearest folder that has a
// configuration or is called src or contracts, or else those beside it. It is nil for a dependency, for a source that
// no loader gave, and where that would be more than MaxNeighbours files. Sources of one loader share one Project.
func (s *Source) Project() *Project {
	if s.loader == nil || s.Dependency {
		return nil
	}
	return s.loader.projectOf(s.loader.workspace.root.find(s.Path))
}

// ProjectFolder gives the absolute folder of a file's Project without reading the file, or nothing if it has none.
func (w *Workspace) ProjectFolder(path string) string {
	file := w.root.find(path)
	if file == nil || w.isDependency(file) {
		return ""
	}
	if folder, files := w.neighbours(file); files != nil {
		return folder.path
	}
	return ""
}

func (l *Loader) projectOf(file *node) *Project {
	folder, files := l.workspace.neighbours(file)
	if files == nil {
		return nil
	}
	loose := !isSourceName(folder.name) && l.workspace.layoutOf(folder) == nil
	sources := sync.OnceValue(func() []*Source { return l.loadAll(files) })
	known, _ := l.projects.LoadOrStore(folder, &Project{Loose: loose, Sources: sources})
	return known.(*Project)
}

// loadAll uses all cores, since whoever else needs the project waits for it. It leaves out a file that cannot be read.
func (l *Loader) loadAll(files []*node) []*Source {
	sources := parallel.Map(files, func(file *node) *Source {
		source, _ := l.Load(l.workspace.nameOf(file))
		return source
	})
	return slices.DeleteFunc(sources, func(source *Source) bool { return source == nil })
}

// neighbours gives the folder of a file's project, and the user's files in it.
func (w *Workspace) neighbours(file *node) (*node, []*node) {
	var candidates []*node
	if layouts := w.layoutsAround(file.parent); len(layouts) > 0 {
		candidates = append(candidates, layouts[0].root)
	}
	for folder := range file.parent.upward() {
		if isSourceName(folder.name) {
			candidates = append(candidates, folder)
			break
		}
	}
	for _, folder := range append(candidates, file.parent) {
		if w.InGit && !w.root.contains(folder) {
			continue
		}
		if files := w.ownFilesIn(folder); files != nil {
			return folder, files
		}
	}
	return nil, nil
}

// ownFilesIn lists the user's Solidity files below a folder, or gives nil if there are too many. Links are not followed.
func (w *Workspace) ownFilesIn(folder *node) []*node {
	list, _ := w.ownFiles.LoadOrStore(folder, sync.OnceValue(func() []*node {
		var files []*node
		for queue, entered := []*node{folder}, 0; len(queue) > 0; queue, entered = queue[1:], entered+1 {
			children, _ := queue[0].list()
			for _, child := range children {
				switch {
				case !child.isFolder() && !child.isSolidity(), w.roleOf(child) != own:
				case child.isFolder():
					queue = append(queue, child)
				default:
					files = append(files, child)
				}
			}
			if len(files) > MaxNeighbours || entered > MaxNeighbours {
				return nil
			}
		}
		slices.SortFunc(files, func(a, b *node) int { return strings.Compare(a.path, b.path) })
		return files
	}))
	return list.(func() []*node)()
}
