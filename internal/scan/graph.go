package scan

import (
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

	importedBy map[string][]string // by the imported file
	declaredIn map[string][]string // by the name of a contract or interface
	interfaces []askedMethods      // of all files; nil until asked for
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
	typesUsed              map[string]bool // nil until asked for
}

func newGraph() *graph {
	return &graph{nodes: map[string]*node{}, importedBy: map[string][]string{}, declaredIn: map[string][]string{}}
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
				g.importedBy[imported.Path] = append(g.importedBy[imported.Path], next.Path)
			}
		}
		for _, contract := range n.contracts {
			g.declaredIn[contract.name] = append(g.declaredIn[contract.name], next.Path)
		}
		g.nodes[next.Path], g.interfaces = n, nil
		added, queue = append(added, next), append(queue, next.Imports...)
	}
	return added
}

// refresh takes in a file's new text, and reports whether the graph still holds.
func (g *graph) refresh(path string, tree *solparser.File) bool {
	n := g.nodes[path]
	n.typesUsed, n.members, g.interfaces = nil, membersOf(tree), nil
	return reflect.DeepEqual(n.header, headerOf(tree))
}

// reach gives the files, and all that next leads to from them however indirectly.
func reach(files []string, next func(path string) []string) map[string]bool {
	reached := map[string]bool{}
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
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

// imports gives a file, and all that it imports however indirectly.
func (g *graph) imports(file string) map[string]bool {
	return reach([]string{file}, func(path string) []string {
		if n := g.nodes[path]; n != nil {
			return n.targets
		}
		return nil
	})
}

// links are the ways in which a file bears on files that do not import it.
type links struct {
	// types are the contracts and interfaces through which a call can be bound to its code.
	types []declaration
	// storage are the libraries through which it shares storage with other contracts, as the facets of a diamond do.
	storage []string
	// builtOn are the user's files whose contracts it inherits, creates, imports or sets up, which decides how those are deployed.
	builtOn []string
}

// declaration is a contract or an interface of one file.
type declaration struct{ file, name string }

func (l *links) add(other links) {
	l.types = append(l.types, other.types...)
	l.storage = append(l.storage, other.storage...)
	l.builtOn = append(l.builtOn, other.builtOn...)
}

// linksOf goes by names, and so may find more than the analysis would bind, but never less.
func (g *graph) linksOf(path string) (l links) {
	n := g.nodes[path]
	if n == nil || n.dependency || !slices.ContainsFunc(n.contracts, func(c declared) bool { return c.holdsState }) {
		return l
	}
	imported := g.imports(path)
	declaring := func(name string) []string {
		return slices.DeleteFunc(slices.Clone(g.declaredIn[name]), func(file string) bool { return !imported[file] })
	}
	var own []string
	for _, contract := range n.contracts {
		if !contract.holdsState {
			continue
		}
		own = append(own, contract.name)
		for _, file := range g.declaredIn["I"+contract.name] {
			l.types = append(l.types, declaration{file, "I" + contract.name})
		}
	}
	lineage := reach(own, func(name string) (bases []string) {
		for _, file := range declaring(name) {
			bases = append(bases, g.nodes[file].basesOf(name)...)
		}
		return bases
	})
	for name := range lineage {
		for _, file := range declaring(name) {
			l.types, l.builtOn = append(l.types, declaration{file, name}), append(l.builtOn, file)
		}
	}
	l.types = append(l.types, g.matchedInterfaces(own, l.builtOn)...)
	for _, name := range n.creates {
		l.builtOn = append(l.builtOn, declaring(name)...)
	}
	l.builtOn = append(l.builtOn, g.contractsUsedBy(n)...)
	l.types = slices.DeleteFunc(l.types, isTokenStandard)
	for file := range imported {
		if other := g.nodes[file]; other != nil && other.sharesStorage && !other.dependency {
			l.storage = append(l.storage, file)
		}
	}
	return l
}

// matchedInterfaces gives the interfaces that one of some contracts may pass for, given the files of those and of their bases.
func (g *graph) matchedInterfaces(contracts, lineage []string) (matched []declaration) {
	held := map[string]bool{}
	for _, file := range lineage {
		for member := range strings.FieldsSeq(g.nodes[file].members.names) {
			held[member] = true
		}
	}
	has := func(member string) bool { return held[member] }
	for _, asked := range g.allInterfaces() {
		if slices.ContainsFunc(contracts, func(contract string) bool { return asked.MatchedBy(contract, has) }) {
			matched = append(matched, asked.declaration)
		}
	}
	return matched
}

func (g *graph) allInterfaces() []askedMethods {
	if g.interfaces == nil {
		g.interfaces = []askedMethods{}
		for file, n := range g.nodes {
			for name, methods := range n.members.interfaces {
				g.interfaces = append(g.interfaces, askedMethods{declaration{file, name}, methods})
			}
		}
	}
	return g.interfaces
}

// contractsUsedBy gives the files of the contracts that a file imports itself, or may set up through an imported interface.
func (g *graph) contractsUsedBy(n *node) (files []string) {
	for _, target := range n.targets {
		if !g.has(target) {
			continue
		}
		for _, imported := range g.nodes[target].contracts {
			if imported.holdsState {
				files = append(files, target)
			} else if name, isInterface := strings.CutPrefix(imported.name, "I"); isInterface && n.setsUp {
				files = append(files, g.declaredIn[name]...)
			}
		}
	}
	return files
}

// isTokenStandard matches the types that stand for any token, and are never bound to the project's own.
func isTokenStandard(d declaration) bool {
	number, found := strings.CutPrefix(strings.TrimPrefix(d.name, "I"), "ERC")
	return found && number != "" && number[0] >= '0' && number[0] <= '9'
}

// dependents gives the changed files and all whose results can differ for it: those that import one, that call one through an
// interface or share its storage, and so on from those. Former are the links that the changed files used to have.
func (g *graph) dependents(changed []string, former links, outline func(path string) *solparser.File) map[string]bool {
	followed := map[declaration]bool{}
	linked := func(l links) []string {
		files := slices.Clone(l.storage)
		for _, d := range l.types {
			if !followed[d] {
				followed[d] = true
				files = append(files, g.usersOf(d, outline)...)
			}
		}
		return files
	}
	isChanged, builtOn := map[string]bool{}, slices.Clone(former.builtOn)
	for _, path := range changed {
		isChanged[path] = true
	}
	reached := reach(append(linked(former), changed...), func(path string) []string {
		l := g.linksOf(path)
		if isChanged[path] {
			builtOn = append(builtOn, l.builtOn...)
		}
		return append(linked(l), g.importedBy[path]...)
	})
	for _, path := range builtOn {
		if g.has(path) && !g.nodes[path].dependency {
			reached[path] = true
		}
	}
	return reached
}

// usersOf gives the files that hold or make a value of a contract's type. Whoever gets such a value from them imports them.
func (g *graph) usersOf(d declaration, outline func(path string) *solparser.File) (users []string) {
	for path := range g.importers([]string{d.file}) {
		n := g.nodes[path]
		if n == nil {
			continue // the change deletes it
		}
		if n.typesUsed == nil {
			n.typesUsed = typesUsed(outline(path))
		}
		if n.typesUsed[d.name] {
			users = append(users, path)
		}
	}
	return users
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
