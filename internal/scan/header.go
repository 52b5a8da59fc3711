package scan

import (
	"cmp"
	"slices"
	"strings"

	traced "github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// header is what a file says of other files. It keeps no source alive.
type header struct {
	imports   []string // as written
	contracts []declared
	creates   []string // the contracts that follow `new`
	// accessors are the functions, free or of a library, that take nothing and return a pointer to storage.
	accessors []accessor
	// sharesCode is set if the file has functions that run in contracts which do not inherit them.
	sharesCode bool
}

// accessor is a function that hands out storage.
type accessor struct {
	declaration
	owner string // its library, or else its own name
}

// declared is a contract, an interface or a library.
type declared struct {
	name       string
	bases      []string // by the names that they were declared with
	holdsState bool
}

func headerOf(tree *solparser.File) (h header) {
	for _, directive := range tree.Imports {
		h.imports = append(h.imports, strings.Clone(directive.Path))
	}
	original := originalNames(tree)
	h.addShared("", tree.Functions)
	h.addCode(tree, &tree.Members, original)
	for _, contract := range tree.Contracts {
		d := declared{name: strings.Clone(contract.Name), holdsState: contract.HoldsState()}
		for _, base := range contract.Bases {
			d.bases = append(d.bases, original(resolve.LastName(base.Name)))
			h.addText(tree.Source(base), original)
		}
		h.contracts = append(h.contracts, d)
		h.addCode(tree, &contract.Members, original)
		if contract.Kind == solparser.Library {
			h.addShared(d.name, contract.Functions)
		}
	}
	return h
}

// addCode reads functions and variables, and passes over the comments between them, which are much of a file.
func (h *header) addCode(tree *solparser.File, members *solparser.Members, original func(string) string) {
	for _, function := range members.Functions {
		if function.BodySpan.End > 0 {
			h.addText(tree.Source(function), original)
		}
	}
	for _, variable := range members.Variables {
		if variable.Value != nil {
			h.addText(tree.Source(variable), original)
		}
	}
}

func (h *header) addText(text string, original func(string) string) {
	for rest, more := text, true; more; {
		var before string
		// The search stops at each first letter, and w is far rarer than n.
		if before, rest, more = strings.Cut(rest, "w "); !strings.HasSuffix(before, "ne") {
			continue
		}
		end := strings.IndexAny(rest[:min(len(rest), maxName)], "({")
		if name := strings.TrimSpace(rest[:max(end, 0)]); name != "" && !strings.ContainsAny(name, " \n") {
			h.creates = append(h.creates, original(name[strings.LastIndexByte(name, '.')+1:]))
		}
	}
}

// members is what the contracts of a file have, and what its interfaces ask for. It keeps no source alive.
type members struct {
	names      string // of all its contracts' functions and variables, with spaces between, since one string is cheap to make
	interfaces map[string]resolve.Methods
	// changers has, for each contract, the names of the exposed functions with a body that can change state, joined likewise.
	changers    map[string]string
	withStorage []string // the contracts that declare some
}

func membersOf(tree *solparser.File) members {
	m, names := members{interfaces: map[string]resolve.Methods{}, changers: map[string]string{}}, make([]string, 0, 64)
	for _, contract := range tree.Contracts {
		if contract.Kind == solparser.Library {
			continue
		}
		// Before 0.6 an interface was often a contract whose functions have no body.
		lacksBody := func(function *solparser.Function) bool { return function.BodySpan.End == 0 }
		if contract.Kind == solparser.AbstractContract || slices.ContainsFunc(contract.Functions, lacksBody) {
			m.interfaces[strings.Clone(contract.Name)] = resolve.MethodsOf(contract)
		}
		var changers []string
		for _, function := range contract.Functions {
			names = append(names, function.Name)
			f := resolve.Function{Decl: function}
			if function.Kind == solparser.PlainFunction && isExposed(function) && f.Implemented() && !f.ReadOnly() {
				changers = append(changers, function.Name)
			}
		}
		if len(changers) > 0 {
			m.changers[strings.Clone(contract.Name)] = strings.Clone(strings.Join(changers, " "))
		}
		for _, variable := range contract.Variables {
			names = append(names, variable.Name)
		}
		if contract.DeclaresStorage() {
			m.withStorage = append(m.withStorage, strings.Clone(contract.Name))
		}
	}
	m.names = strings.Clone(strings.Join(names, " "))
	return m
}

func isExposed(function *solparser.Function) bool {
	return function.Visibility != solparser.Internal && function.Visibility != solparser.Private
}

// maxName bounds the search for the end of a contract's name.
const maxName = 200

// originalNames gives a way to undo `import {Name as Alias}`. What that gives keeps no source alive.
func originalNames(tree *solparser.File) func(string) string {
	var renamed map[string]string
	for _, directive := range tree.Imports {
		for _, symbol := range directive.Symbols {
			if symbol.Alias == symbol.Name {
				continue
			}
			if renamed == nil {
				renamed = map[string]string{}
			}
			renamed[symbol.Alias] = symbol.Name
		}
	}
	return func(name string) string {
		if original, ok := renamed[name]; ok {
			name = original
		}
		return strings.Clone(name)
	}
}

// addShared takes in the functions of a library, or with no name the free ones.
func (h *header) addShared(library string, functions []*solparser.Function) {
	for _, function := range functions {
		h.sharesCode = true
		if traced.IsStorageAccessor(&resolve.Function{Decl: function}) {
			name := strings.Clone(function.Name)
			h.accessors = append(h.accessors, accessor{declaration{name: name}, cmp.Or(library, name)})
		}
	}
}

func (h header) basesOf(name string) (bases []string) {
	for _, contract := range h.contracts {
		if contract.name == name {
			bases = append(bases, contract.bases...)
		}
	}
	return bases
}
