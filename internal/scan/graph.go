package scan

import (
	"context"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/project"
)

// importGraph holds the imports of the selected files and of all that they reach, and which of them a diff has touched.
type importGraph struct {
	imports map[string][]edge
	changed map[string]bool
}

// edge is an import as written, and the file that it leads to, if any.
type edge struct{ written, target string }

// readGraph parses no function body, which is most of what makes a diff cheap. With no base, nothing has changed.
// When every file is to be scanned anyway, everything is the analysis that does so in the same pass.
func readGraph(ctx context.Context, w *project.Workspace, files []string, b *base, everything *analysis) (*importGraph, error) {
	g := &importGraph{map[string][]edge{}, map[string]bool{}}
	var mu sync.Mutex
	claim := func(path string) bool {
		mu.Lock()
		defer mu.Unlock()
		_, claimed := g.imports[path]
		if !claimed {
			g.imports[path] = nil
		}
		return !claimed
	}
	record := func(path string, edges []edge, changed bool) {
		mu.Lock()
		defer mu.Unlock()
		g.imports[path] = edges
		if changed {
			g.changed[path] = true
		}
	}
	return g, inBatches(ctx, files, func(batch []string) func(string) {
		loader, scan := w.NewLoader(nil), func(string) {}
		if everything != nil {
			loader, scan = everything.scanAhead(batch)
		}
		return func(path string) {
			scan(path)
			start, err := loader.Load(path)
			if err != nil {
				record(path, nil, b != nil && b.differs(path))
				return
			}
			for queue := []*project.Source{start}; len(queue) > 0; queue = queue[1:] {
				source := queue[0]
				if source == nil || !claim(source.Path) {
					continue
				}
				record(source.Path, edgesOf(source), b != nil && b.changed(source))
				queue = append(queue, source.Imports...)
			}
		}
	})
}

func edgesOf(source *project.Source) []edge {
	edges := make([]edge, len(source.Imports))
	for i, imported := range source.Imports {
		edges[i].written = strings.Clone(source.Tree.Imports[i].Path)
		if imported != nil {
			edges[i].target = imported.Path
		}
	}
	return edges
}

// redirected gives the files with an import that led elsewhere in the base.
func (g *importGraph) redirected(before *project.Workspace) (files []string) {
	for path, edges := range g.imports {
		for _, edge := range edges {
			if target, _ := before.Resolve(path, edge.written); target != edge.target {
				files = append(files, path)
				break
			}
		}
	}
	return files
}

// reaching gives the files, and all that import one of them however indirectly.
func (g *importGraph) reaching(files []string) map[string]bool {
	importers := map[string][]string{}
	for path, edges := range g.imports {
		for _, edge := range edges {
			importers[edge.target] = append(importers[edge.target], path)
		}
	}
	reached := map[string]bool{}
	for ; len(files) > 0; files = files[1:] {
		if !reached[files[0]] {
			reached[files[0]] = true
			files = append(files, importers[files[0]]...)
		}
	}
	return reached
}
