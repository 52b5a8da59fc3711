package scan

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/project"
)

// Some rules ask how the rest of a project uses a function: whether a router bounds an adapter's trade, a factory seeds a vault
// or sets up a clone, or a front guards the logic that it delegates to. This file finds the contracts that a client may so bear on.

// client is how some contracts use others, as far as their text shows.
type client struct {
	texts   []string        // of the user's own files
	methods map[string]bool // that those name as another contract's
	// delegates is set if the user's own code may make a delegatecall, and forwards if one may pass on the calldata as it is.
	delegates, forwards bool
}

// clientOf reads the contracts of a file, which lie with their bases in the files of a lineage.
func (s *Session) clientOf(path string, lineage []string) client {
	c, exposed := client{methods: map[string]bool{}}, []string(nil)
	var mayDelegate, takesCalldata bool
	for _, file := range lineage {
		code := s.codeOf(file)
		made := code.callsMade(true)
		mayDelegate, takesCalldata = mayDelegate || made.delegates, takesCalldata || made.takesCalldata
		if !s.graph.nodes[file].dependency {
			c.texts, exposed = append(c.texts, code.text), append(exposed, code.exposed...)
			c.delegates = c.delegates || made.delegates
			maps.Copy(c.methods, made.methods)
		}
	}
	// A front may leave it to a library to put the call together.
	if c.delegates {
		for file := range s.graph.imports(path) {
			if n := s.graph.nodes[file]; n != nil && n.sharesCode && !n.dependency {
				made := s.codeOf(file).callsMade(false)
				takesCalldata = takesCalldata || made.takesCalldata
				maps.Copy(c.methods, made.methods)
			}
		}
	}
	if c.forwards = mayDelegate && takesCalldata; c.forwards {
		for _, method := range exposed {
			c.methods[method] = true
		}
	}
	return c
}

// usedBy gives the files whose contracts those of another file may call or delegate to, in a way that changes state.
func (s *Session) usedBy(path string, l links) (files []string) {
	if len(l.lineage) == 0 || s.graph.nodes[path].dependency {
		return nil
	}
	g, c := s.graph, s.clientOf(path, l.lineage)
	for method := range c.methods {
		for _, used := range g.withHeirs(g.changersNamed(method)) {
			// A delegatecall goes to a plain address, whose type need not be named.
			if c.delegates || c.forwards || slices.ContainsFunc(g.typesWith(method, used.name), c.names) {
				files = append(files, used.file)
			}
		}
	}
	if c.forwards {
		files = append(files, g.laidOutLike(path)...)
	}
	return slices.DeleteFunc(files, func(file string) bool {
		folder := s.Workspace.ProjectFolder(file)
		return folder == "" || !project.Within(folder, s.Workspace.Abs(path))
	})
}

// names also matches a part of a word, as the rules do, and so finds Name in IName.
func (c client) names(name string) bool {
	return slices.ContainsFunc(c.texts, func(text string) bool { return strings.Contains(text, name) })
}

// typesWith gives the names of those of a contract's types that may have a method. A standard token's is left out,
// since no rule asks who moves a token, but a standard vault's is not.
func (g *graph) typesWith(method, contract string) (types []string) {
	for name := range g.ancestors(contract) {
		if isTokenStandard(declaration{name: name}) && !strings.Contains(name, "4626") {
			continue
		}
		for base := range g.ancestors(name) {
			hasMethod := func(file string) bool { return strings.Contains(g.nodes[file].members.names, method) }
			if files := g.declaredIn[base]; len(files) == 0 || slices.ContainsFunc(files, hasMethod) {
				types = append(types, name)
				break
			}
		}
	}
	return types
}

// laidOutLike gives the files of the contracts that declare all their storage in bases which the contracts of a file have too.
func (g *graph) laidOutLike(path string) (files []string) {
	var layout []declaration
	for _, contract := range g.stateful(path) {
		layout = append(layout, g.layoutOf(contract.name)...)
	}
	isForeign := func(base declaration) bool { return !slices.Contains(layout, base) }
	for _, heir := range g.withHeirs(layout) {
		if !slices.ContainsFunc(g.layoutOf(heir.name), isForeign) {
			files = append(files, heir.file)
		}
	}
	return files
}

// layoutOf gives those of a contract and its bases that declare storage.
func (g *graph) layoutOf(contract string) (layout []declaration) {
	for name := range g.ancestors(contract) {
		for _, file := range g.declaredIn[name] {
			if slices.Contains(g.nodes[file].members.withStorage, name) {
				layout = append(layout, declaration{file, name})
			}
		}
	}
	return layout
}

// changersNamed gives the contracts that implement an exposed function of a name, which can change state.
func (g *graph) changersNamed(method string) []declaration {
	if g.changers == nil {
		g.changers = map[string][]declaration{}
		for file, n := range g.nodes {
			for contract, methods := range n.members.changers {
				for name := range strings.FieldsSeq(methods) {
					g.changers[name] = append(g.changers[name], declaration{file, contract})
				}
			}
		}
	}
	return g.changers[method]
}

// calls is what some code may do to other contracts.
type calls struct {
	methods                  map[string]bool // the words that follow a dot or open a string
	delegates, takesCalldata bool
}

// callsMade reads the file's contracts, or else its libraries and free functions.
func (c *code) callsMade(inContract bool) *calls {
	if made := c.calls[inContract]; made != nil {
		return made
	}
	made := &calls{methods: map[string]bool{}}
	for _, p := range c.passages {
		if p.inContract == inContract {
			made.read(p.text)
		}
	}
	if c.calls == nil {
		c.calls = map[bool]*calls{}
	}
	c.calls[inContract] = made
	return made
}

func (c *calls) read(text string) {
	c.delegates = c.delegates || strings.Contains(text, "delegatecall") || strings.Contains(text, "DelegateCall")
	// What merely hands out msg.data, as every Context does, passes on nothing.
	c.takesCalldata = c.takesCalldata || strings.Contains(text, "calldatacopy") || strings.Contains(text, "_msgData()") ||
		strings.Count(text, "msg.data") > strings.Count(text, "return msg.data")
	for at := strings.IndexAny(text, `."'`); at >= 0; at = strings.IndexAny(text, `."'`) {
		text = text[at+1:]
		if end := strings.IndexFunc(text, endsName); end > 0 {
			c.methods[text[:end]] = true
		}
	}
}

func endsName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
}
