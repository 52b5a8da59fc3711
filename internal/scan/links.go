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
	// builtOn are the files of the contracts that it inherits or creates, and of their bases, since it decides how those are deployed.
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
func (s *Session) linksOf(path string) (l links) {
	g := s.graph
	var own []string
	for _, contract := range g.stateful(path) {
		own = append(own, contract.name)
	}
	if len(own) == 0 {
		return l
	}
	imported := g.imports(path)
	lineage := g.lineage(own, imported)
	l.lineage = filesOf(lineage)
	if g.nodes[path].dependency { // it is no part of a project, so only a call by its own type is bound to it
		l.types = filter.Where(lineage, func(d declaration) bool { return d.file == path && !isTokenStandard(d) })
		return l
	}
	l.types = slices.Concat(lineage, g.interfacesNamedAfter(lineage), g.matchedInterfaces(own, l.lineage))
	l.types = slices.DeleteFunc(l.types, isTokenStandard)
	l.builtOn = slices.Concat(l.lineage, filesOf(g.lineage(g.nodes[path].creates, imported)))
	for file := range imported {
		if !g.has(file) {
			continue
		}
		for _, shared := range g.nodes[file].accessors {
			if slices.ContainsFunc(l.lineage, func(user string) bool { return strings.Contains(s.codeOf(user).text, shared.owner) }) {
				shared.file = file
				l.storage = append(l.storage, shared)
			}
		}
	}
	return l
}

func filesOf(declarations []declaration) (files []string) {
	for _, d := range declarations {
		files = append(files, d.file)
	}
	return files
}

// interfacesNamedAfter gives the interfaces Name and IName of each contract Name in a lineage.
// A base counts, since a call is bound to it by its name only as long as it has no heir.
func (g *graph) interfacesNamedAfter(lineage []declaration) (named []declaration) {
	for _, contract := range lineage {
		_, mayBeInterface := g.nodes[contract.file].members.interfaces[contract.name]
		if g.nodes[contract.file].dependency || mayBeInterface {
			continue
		}
		for _, name := range []string{contract.name, "I" + contract.name} {
			for _, file := range g.declaredIn[name] {
				_, isInterface := g.nodes[file].members.interfaces[name]
				if isInterface || name != contract.name {
					named = append(named, declaration{file, name})
				}
			}
		}
	}
	return named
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

// isTokenStandard matches the types that stand for any token, and are never bound to the project's own.
func isTokenStandard(d declaration) bool {
	number, found := strings.CutPrefix(strings.TrimPrefix(d.name, "I"), "ERC")
	return found && number != "" && number[0] >= '0' && number[0] <= '9'
}
