package scan

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// header is what a file says of other files. It keeps no source alive.
type header struct {
	imports   []string // as written
	contracts []declared
	creates   []string // the contracts that follow `new`
	// sharesStorage is set if a library or a free function of the file points at a slot of its own choosing.
	sharesStorage bool
	// setsUp is set if the file may call another contract's initialiser, as a factory of clones does.
	setsUp bool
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
	h.sharesStorage = pointsAtSlot(tree, tree.Functions)
	h.setsUp = callsInitialiser(tree.Text)
	for _, contract := range tree.Contracts {
		holdsState := contract.Kind == solparser.PlainContract || contract.Kind == solparser.AbstractContract
		d := declared{name: strings.Clone(contract.Name), holdsState: holdsState}
		for _, base := range contract.Bases {
			d.bases = append(d.bases, original(resolve.LastName(base.Name)))
		}
		h.contracts = append(h.contracts, d)
		h.sharesStorage = h.sharesStorage || contract.Kind == solparser.Library && pointsAtSlot(tree, contract.Functions)
	}
	for rest, more := tree.Text, true; more; {
		var before string
		// The search stops at each first letter, and w is far rarer than n.
		if before, rest, more = strings.Cut(rest, "w "); !strings.HasSuffix(before, "ne") {
			continue
		}
		end := strings.IndexAny(rest[:min(len(rest), maxName)], "({ \n")
		if end > 0 && rest[end] != ' ' && rest[end] != '\n' {
			h.creates = append(h.creates, original(rest[:end]))
		}
	}
	return h
}

// callsInitialiser looks for a member whose name starts as an initialiser's does.
func callsInitialiser(text string) bool {
	for more := true; more; {
		_, text, more = strings.Cut(text, ".")
		if resolve.StartsLikeInitialiser(text) {
			return true
		}
	}
	return false
}

// members is what the contracts of a file have, and what its interfaces ask for. It keeps no source alive.
type members struct {
	names      string // of all its contracts' functions and variables, with spaces between, since one string is cheap to make
	interfaces map[string]resolve.Methods
}

func membersOf(tree *solparser.File) members {
	m, names := members{interfaces: map[string]resolve.Methods{}}, make([]string, 0, 64)
	for _, contract := range tree.Contracts {
		if contract.Kind == solparser.Library {
			continue
		}
		// Before 0.6 an interface was often a contract whose functions have no body.
		lacksBody := func(function *solparser.Function) bool { return function.BodySpan.End == 0 }
		if contract.Kind == solparser.AbstractContract || slices.ContainsFunc(contract.Functions, lacksBody) {
			m.interfaces[strings.Clone(contract.Name)] = resolve.MethodsOf(contract)
		}
		for _, function := range contract.Functions {
			names = append(names, function.Name)
		}
		for _, variable := range contract.Variables {
			names = append(names, variable.Name)
		}
	}
	m.names = strings.Clone(strings.Join(names, " "))
	return m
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

func pointsAtSlot(tree *solparser.File, functions []*solparser.Function) bool {
	return slices.ContainsFunc(functions, func(function *solparser.Function) bool {
		returnsStorage := slices.ContainsFunc(function.Returns, func(v *solparser.Variable) bool { return v.Location == solparser.Storage })
		return returnsStorage && strings.Contains(tree.Source(function), "slot")
	})
}

func (h header) basesOf(name string) (bases []string) {
	for _, contract := range h.contracts {
		if contract.name == name {
			bases = append(bases, contract.bases...)
		}
	}
	return bases
}

// typesUsed gives the words of a file that may name the type of a value. That leaves out imports, the names of declarations and
// bases, the overrides and base constructors in a function's head, and a name before a dot.
func typesUsed(tree *solparser.File) map[string]bool {
	used := map[string]bool{}
	if tree == nil {
		return used
	}
	note := func(span solparser.Span) {
		previous := ""
		for token := range tree.Tokens(span) {
			if previous != "" && token.Text != "." {
				used[previous] = true
			}
			previous = token.Text
		}
	}
	members := []*solparser.Members{&tree.Members}
	for _, contract := range tree.Contracts {
		members = append(members, &contract.Members)
	}
	for _, m := range members {
		variables := slices.Clone(m.Variables)
		for _, definition := range m.Structs {
			variables = append(variables, definition.Fields...)
		}
		for _, function := range m.Functions {
			variables = slices.Concat(variables, function.Params, function.Returns)
			note(function.BodySpan)
			for _, modifier := range function.Modifiers {
				note(solparser.Span{Start: modifier.Name.Range().End, End: modifier.End})
			}
		}
		for _, variable := range variables {
			note(solparser.Span{Start: variable.Start, End: min(variable.End+1, int32(len(tree.Text)))})
		}
	}
	original, names := originalNames(tree), map[string]bool{}
	for word := range used {
		names[original(word)] = true
	}
	return names
}
