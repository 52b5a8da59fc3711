package project

import (
	"slices"
	"strings"
	"sync"
)

// maxNeighbours bounds the files that are taken for one project. The largest protocols have about a thousand.
const maxNeighbours = 2000

// Project is the user's own Solidity files that are built together, whether or not a scan names them.
type Project struct {
	// Sources loads them, in the order of their paths. A file that cannot be read is left out.
	Sources func() []*Source
	// Loose says that the files merely lie in one folder, with nothing to show that they belong together.
	Loose bool
}

// Project gives the project that a source belongs to: the user's own files in the nearest folder that has a
// configuration or is called src or contracts, or else those beside it. It is nil for a dependency, for a source that
// no loader gave, and where that would be more than maxNeighbours files. Sources of one loader share one Project.
func (s *Source) Project() *Project {
	if s.loader == nil || s.Dependency {
		return nil
	}
	return s.loader.projectOf(s.loader.workspace.root.find(s.Path))
}

func (l *Loader) projectOf(file *node) *Project {
	folder, files := l.workspace.neighbours(file)
	if files == nil {
		return nil
	}
	loose := !isSourceName(folder.name) && l.workspace.layoutOf(folder) == nil
	known, _ := l.projects.LoadOrStore(folder, &Project{Loose: loose, Sources: sync.OnceValue(func() (sources []*Source) {
		for _, neighbour := range files {
			if source, err := l.Load(l.workspace.Rel(neighbour.path)); err == nil {
				sources = append(sources, source)
			}
		}
		return sources
	})})
	return known.(*Project)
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
			if len(files) > maxNeighbours || entered > maxNeighbours {
				return nil
			}
		}
		slices.SortFunc(files, func(a, b *node) int { return strings.Compare(a.path, b.path) })
		return files
	}))
	return list.(func() []*node)()
}
