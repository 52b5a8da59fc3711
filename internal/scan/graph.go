package scan

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// graph holds what files import and declare, which is enough to tell whose results a change can alter without scanning any.
type graph struct {
	nodes map[string]*node
	// complete is set once every selected file is here.
	complete bool

	importedBy map[string][]string        // by the imported file
	declaredIn map[string][]string        // by the name of a contract or interface
	heirs      map[string][]declaration   // by the name of a direct base
	changers   map[string][]declaration   // by the name of a method; nil until asked for
	ancestry   map[string]map[string]bool // what ancestors has given
	interfaces []askedMethods             // of all files; nil until asked for
}

// askedMethods is what a contract must have to pass for an interface.
type askedMethods struct {
	declaration
	resolve.Methods
}

// node is one file.
type node struct {
	header
	members                members
	targets                []string // where each import leads, or empty if nowhere
	dependency, unreadable bool
	code                   *code  // nil until asked for
	frame                  string // what frameOf gave, if the file is remembered
}

func newGraph() *graph {
	return &graph{
		nodes: map[string]*node{}, importedBy: map[string][]string{}, declaredIn: map[string][]string{}, heirs: map[string][]declaration{},
	}
}

func (g *graph) has(path string) bool { return g.nodes[path] != nil }

// add takes in a file, whose source is nil if it cannot be read, and all that it imports. It gives those that were new.
func (g *graph) add(path string, source *project.Source) (added []*project.Source) {
	if source == nil && !g.has(path) {
		g.nodes[path] = &node{unreadable: true}
	}
	for queue := []*project.Source{source}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if next == nil || g.has(next.Path) {
			continue
		}
		n := &node{
			header: headerOf(next.Tree), members: membersOf(next.Tree),
			targets: make([]string, len(next.Imports)), dependency: next.Dependency,
		}
		for i, imported := range next.Imports {
			if imported != nil {
				n.targets[i] = imported.Path
			}
		}
		g.put(next.Path, n)
		added, queue = append(added, next), append(queue, next.Imports...)
	}
	return added
}

func (g *graph) put(path string, n *node) {
	g.nodes[path], g.interfaces, g.changers, g.ancestry = n, nil, nil, nil
	for _, target := range n.targets {
		if target != "" {
			g.importedBy[target] = append(g.importedBy[target], path)
		}
	}
	for _, contract := range n.contracts {
		g.declaredIn[contract.name] = append(g.declaredIn[contract.name], path)
		for _, base := range contract.bases {
			g.heirs[base] = append(g.heirs[base], declaration{path, contract.name})
		}
	}
}

// borrow takes in the files of another version's graph that it lacks, but for those that differ.
func (g *graph) borrow(other *graph, differs map[string]bool) {
	for path, n := range other.nodes {
		if !differs[path] && !g.has(path) {
			g.put(path, n)
		}
	}
}

// remember keeps the text of the user's own files, which cannot be read again once they change.
func (g *graph) remember(sources []*project.Source) {
	for _, source := range sources {
		if n := g.nodes[source.Path]; !n.dependency {
			n.code, n.frame = newCode(source.Tree), frameOf(source.Tree)
		}
	}
}

// frameOf gives the text around a file's contracts, and their kinds. Its imports and comments can make one a test or bring one into use.
func frameOf(tree *solparser.File) string {
	var frame strings.Builder
	from := int32(0)
	for _, contract := range tree.Contracts {
		fmt.Fprint(&frame, tree.Text[from:max(from, contract.Start)], contract.Kind)
		from = contract.End
	}
	return frame.String()
}

// refresh takes in a file's new text, and reports whether the graph still holds.
func (g *graph) refresh(path string, tree *solparser.File) bool {
	n := g.nodes[path]
	n.code, n.members, g.interfaces, g.changers = newCode(tree), membersOf(tree), nil, nil
	return reflect.DeepEqual(n.header, headerOf(tree)) && n.frame == frameOf(tree)
}

// reach gives some files or contracts, and all that next leads to from them however indirectly.
func reach[T comparable](start []T, next func(T) []T) map[T]bool {
	reached := map[T]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]] = true
			queue = append(queue, next(queue[0])...)
		}
	}
	return reached
}

// importers gives the files, and all that import one of them however indirectly.
func (g *graph) importers(files []string) map[string]bool {
	return reach(files, func(path string) []string { return g.importedBy[path] })
}

// imports gives some files, and all that they import however indirectly.
func (g *graph) imports(files ...string) map[string]bool {
	return reach(files, func(path string) []string {
		if n := g.nodes[path]; n != nil {
			return n.targets
		}
		return nil
	})
}

// ancestors gives a contract's name and those of all its bases. It takes namesakes for one contract.
func (g *graph) ancestors(contract string) map[string]bool {
	if known := g.ancestry[contract]; known != nil {
		return known
	}
	if g.ancestry == nil {
		g.ancestry = map[string]map[string]bool{}
	}
	g.ancestry[contract] = reach([]string{contract}, func(name string) (bases []string) {
		for _, file := range g.declaredIn[name] {
			bases = append(bases, g.nodes[file].basesOf(name)...)
		}
		return bases
	})
	return g.ancestry[contract]
}

// withHeirs gives some contracts, and all that may be built on one.
func (g *graph) withHeirs(contracts []declaration) []declaration {
	return slices.Collect(maps.Keys(reach(contracts, func(base declaration) []declaration { return g.heirs[base.name] })))
}

// redirected gives the files with an import that leads elsewhere in another workspace.
func (g *graph) redirected(other *project.Workspace) (files []string) {
	for path, n := range g.nodes {
		for i, written := range n.imports {
			if target, _ := other.Resolve(path, written); target != n.targets[i] {
				files = append(files, path)
				break
			}
		}
	}
	return files
}
