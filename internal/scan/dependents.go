package scan

import (
	"maps"
	"slices"
	"strings"

	traced "github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/protocol"
)

// edits is what a change does to files.
type edits struct {
	// reshaped are the files of which anything may differ.
	reshaped []string
	// inBodies has the files that declare what they did. Of each it lists the functions of libraries that differ or are new.
	// Its other contracts are all taken to differ.
	inBodies map[string][]string
	// former are the links that the files, and their heirs, used to have. formerlyUsed are the files that they were clients of.
	former       links
	formerlyUsed []string
	// recast are the files whose contracts differ in name, bases or being deployable. rewired adds those whose imports differ.
	recast, rewired []string
}

// noteFormer takes the links that some files have in a session of the old version.
func (e *edits) noteFormer(old *Session, paths []string, linksOf func(path string) links) {
	clients := old.newClients()
	for _, path := range paths {
		l := linksOf(path)
		e.former.add(l)
		clients.add(path, l.lineage)
	}
	e.formerlyUsed = slices.Collect(maps.Keys(clients.used))
}

// dependents gives the files whose results some edits can alter. The rebuilt ones run edited code, or import a reshaped file.
// The affected ones are those, the ones that call a rebuilt contract or share its storage, the ones that call a function which
// leads to such a call, and the ones that a rebuilt contract is built on or is a client of.
func (s *Session) dependents(e edits, linksOf func(path string) links) (rebuilt, affected map[string]bool) {
	search := s.newSearch()
	search.takeImporters(e.reshaped...)
	for path, functions := range e.inBodies {
		search.takeContracts(path)
		for _, name := range functions {
			search.follow(symbol{declaration{path, name}, asMember})
		}
	}
	rebuilt = maps.Clone(search.reached)
	rebuiltContracts := maps.Clone(search.hasContracts)

	// What one function does to storage bears on all the others, so any call of a rebuilt contract may have another outcome.
	clear(search.followed)
	clear(search.searched)
	search.callers = map[string]map[string]bool{}
	reliedOn, clients := slices.Concat(e.former.builtOn, e.formerlyUsed), s.newClients()
	search.followLinks(e.former, nil)
	for path := range rebuiltContracts {
		l := linksOf(path)
		reliedOn = append(reliedOn, l.builtOn...)
		clients.add(path, l.lineage)
		search.followLinks(l, nil)
	}
	search.followCallers(rebuiltContracts, linksOf)

	for _, path := range slices.AppendSeq(reliedOn, maps.Keys(clients.used)) {
		if s.graph.has(path) && !s.graph.nodes[path].dependency {
			search.reached[path] = true
		}
	}
	return rebuilt, search.reached
}

// followCallers goes on from the contracts that were reached as callers. A summary of one of their functions follows
// only the calls in its own trace, so it can differ only if that function leads to what was reached.
func (s *search) followCallers(rebuilt map[string]bool, linksOf func(path string) links) {
	type callee struct {
		links   links
		methods []string
	}
	known, callersSeen, done := map[string]links{}, map[string]int{}, maps.Clone(rebuilt)
	// That goes one contract further than summaries do, since the deepest still sees whether its calls are bound.
	for range traced.DeepestSummary {
		var callees []callee
		for path := range s.hasContracts {
			if done[path] {
				continue
			}
			l, isKnown := known[path]
			if !isKnown {
				l = linksOf(path)
				known[path] = l
			}
			callers := map[string]bool{}
			for _, file := range l.lineage {
				maps.Copy(callers, s.callers[file])
			}
			if s.hasImporters[path] {
				done[path], callees = true, append(callees, callee{l, nil})
			} else if len(callers) > callersSeen[path] {
				callersSeen[path], callees = len(callers), append(callees, callee{l, s.methodsLeadingTo(callers, l.lineage)})
			}
		}
		for _, next := range callees {
			s.followLinks(next.links, next.methods)
		}
	}
}

// methodsLeadingTo gives the exposed functions of a lineage that are among some functions, or run one.
// It is nil where any call of the contract may lead there.
func (s *search) methodsLeadingTo(functions map[string]bool, lineage []string) []string {
	exposed := []string{}
	leading := reach(slices.Collect(maps.Keys(functions)), func(name string) (callers []string) {
		for _, file := range lineage {
			callers = append(callers, s.codeOf(file).callersOf(name)...)
		}
		return callers
	})
	for name := range leading {
		// A callback is summarised together with the call that asks for it.
		if strings.HasSuffix(name, "Callback") {
			return nil
		}
		if slices.ContainsFunc(lineage, func(file string) bool { return slices.Contains(s.codeOf(file).exposed, name) }) {
			exposed = append(exposed, name)
		}
	}
	return exposed
}

// followLinks reaches the code that shares a contract's storage, and that calls one of its methods. With nil, any method will do.
func (s *search) followLinks(l links, methods []string) {
	for _, d := range l.types {
		if methods == nil {
			s.follow(symbol{d, asType})
		}
		for _, method := range methods {
			switch {
			case !s.methodsOf(d)[method]:
			case protocol.Lookup(method, 0) != protocol.Unknown: // a stub can call it without naming it
				s.follow(symbol{d, asType})
			default:
				s.follow(symbol{declaration{d.file, method}, asMethod})
			}
		}
	}
	for _, shared := range l.storage {
		s.follow(symbol{shared.declaration, asMember})
	}
}

// methodsOf gives names, among which are those of all the methods of a type.
func (s *search) methodsOf(d declaration) map[string]bool {
	if s.methods[d] == nil {
		var files []string
		for _, part := range s.graph.lineage([]string{d.name}, s.graph.imports(d.file)) {
			files = append(files, part.file)
		}
		s.methods[d] = s.graph.membersIn(files)
	}
	return s.methods[d]
}

// runners gives some files, and all that can run code of one. Every finding that lies in one of them comes from those.
func (s *Session) runners(paths []string) map[string]bool {
	search := s.newSearch()
	take := func(path string) {
		if s.graph.has(path) && !s.graph.nodes[path].sharesCode {
			search.takeContracts(path)
		} else {
			search.takeImporters(path)
		}
	}
	for _, path := range paths {
		take(path)
	}
	// A constructor also runs as part of whatever creates its contract.
	isReached := func(name string) bool { return len(s.graph.declaring(name, search.reached)) > 0 }
	var creators []string
	for path := range s.graph.importers(paths) {
		if s.graph.has(path) && slices.ContainsFunc(s.graph.nodes[path].creates, isReached) {
			creators = append(creators, path)
		}
	}
	for _, path := range creators {
		take(path)
	}
	return search.reached
}
