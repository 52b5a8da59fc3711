package scan

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
)

// links are the ways in which a file bears on files that do not import it.
type links struct {
	// types are the contracts and interfaces through which a call can be bound to its code.
	types []declaration
	// storage are the functions through which it may share storage with other contracts, as the facets of a diamond do.
	storage []accessor
	// builtOn are the user's files whose contracts it inherits, creates, imports or sets up, which decides how those are deployed.
	builtOn []string
	// lineage are the files of its contracts and of their bases.
	lineage []string
}

// declaration is what one file declares under a name.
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
	for _, d := range g.lineage(own, imported) {
		l.types, l.lineage = append(l.types, d), append(l.lineage, d.file)
	}
	l.types, l.builtOn = append(l.types, g.matchedInterfaces(own, l.lineage)...), slices.Clone(l.lineage)
	for _, name := range n.creates {
		l.builtOn = append(l.builtOn, g.declaring(name, imported)...)
	}
	l.builtOn = append(l.builtOn, g.contractsUsedBy(n)...)
	l.types = slices.DeleteFunc(l.types, isTokenStandard)
	for file := range imported {
		if other := g.nodes[file]; other != nil && !other.dependency {
			for _, shared := range other.accessors {
				shared.file = file
				l.storage = append(l.storage, shared)
			}
		}
	}
	return l
}

// declaring gives those of some files that declare a contract or an interface of a name.
func (g *graph) declaring(name string, files map[string]bool) []string {
	return filter.Where(g.declaredIn[name], func(file string) bool { return files[file] })
}

// lineage gives the contracts or interfaces of some names, and their bases, as far as some files declare them.
func (g *graph) lineage(names []string, files map[string]bool) (found []declaration) {
	reach(names, func(name string) (bases []string) {
		for _, file := range g.declaring(name, files) {
			found, bases = append(found, declaration{file, name}), append(bases, g.nodes[file].basesOf(name)...)
		}
		return bases
	})
	return found
}

// membersIn gives the names of the functions and variables of some files.
func (g *graph) membersIn(files []string) map[string]bool {
	held := map[string]bool{}
	for _, file := range files {
		for member := range strings.FieldsSeq(g.nodes[file].members.names) {
			held[member] = true
		}
	}
	return held
}

// matchedInterfaces gives the interfaces that one of some contracts may pass for, given the files of those and of their bases.
func (g *graph) matchedInterfaces(contracts, lineage []string) (matched []declaration) {
	held := g.membersIn(lineage)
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
