package scan

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/project"
)

// Some rules ask how the rest of a project uses a function: whether a router bounds an adapter's trade, a factory seeds a vault
// or sets up a clone, or a front guards the logic that it delegates to. This file finds the contracts that a client may so bear on.

// clients finds the files whose contracts some others may call or delegate to, in a way that changes state.
type clients struct {
	*Session
	used map[string]bool

	read      map[string]bool // the files whose calls were followed
	delegated map[delegation]bool
	offers    map[string][]offer // by method
}

// delegation is a method that some contract of a project may delegate to.
type delegation struct{ folder, method string }

// offer is a contract of a project that has some method, and the names by which a caller of that may know it.
type offer struct {
	file, folder string
	types        []string
}

func (s *Session) newClients() *clients {
	return &clients{
		Session: s, used: map[string]bool{}, read: map[string]bool{}, delegated: map[delegation]bool{}, offers: map[string][]offer{},
	}
}

// add takes in the contracts of a file, which lie with their bases in the files of a lineage.
func (c *clients) add(path string, lineage []string) {
	if len(lineage) == 0 || c.graph.nodes[path].dependency {
		return
	}
	for _, file := range lineage {
		if c.read[file] || c.graph.nodes[file].dependency {
			continue
		}
		c.read[file] = true
		code := c.codeOf(file)
		// Like the rules, this takes a part of a word for the name, and so finds Name in IName.
		isNamed := func(name string) bool { return strings.Contains(code.text, name) }
		for method, mayBeForeign := range code.callsMade(true).methods {
			if mayBeForeign {
				c.use(file, method, func(o offer) bool { return slices.ContainsFunc(o.types, isNamed) })
			}
		}
	}

	methods, forwards := c.delegatedMethods(path, lineage)
	folder := c.Workspace.ProjectFolder(path)
	for _, method := range methods {
		// A delegatecall goes to a plain address, whose type need not be named.
		if made := (delegation{folder, method}); !c.delegated[made] {
			c.delegated[made] = true
			c.use(path, method, func(offer) bool { return true })
		}
	}
	if forwards {
		for _, file := range c.graph.laidOutLike(path) {
			if c.Workspace.ProjectFolder(file) == folder {
				c.used[file] = true
			}
		}
	}
}

// use notes the contracts with a method that a client's file may mean. Only the files of its own project bear on a contract.
func (c *clients) use(client, method string, mayBeMeant func(offer) bool) {
	if len(c.graph.changersNamed(method)) == 0 {
		return
	}
	absolute := c.Workspace.Abs(client)
	for _, o := range c.offersOf(method) {
		if !c.used[o.file] && project.Within(o.folder, absolute) && mayBeMeant(o) {
			c.used[o.file] = true
		}
	}
}

func (c *clients) offersOf(method string) []offer {
	offers, known := c.offers[method]
	if !known {
		for _, contract := range c.graph.withHeirs(c.graph.changersNamed(method)) {
			if folder := c.Workspace.ProjectFolder(contract.file); folder != "" {
				offers = append(offers, offer{contract.file, folder, c.graph.typesWith(method, contract.name)})
			}
		}
		c.offers[method] = offers
	}
	return offers
}

// delegatedMethods names what the contracts of a file may run by a delegatecall, and says whether they may pass on their calldata.
func (c *clients) delegatedMethods(path string, lineage []string) (methods []string, forwards bool) {
	delegates := func(file string) bool { return c.codeOf(file).callsMade(true).delegates }
	if !slices.ContainsFunc(lineage, delegates) {
		return nil, false
	}
	isOwn := func(file string) bool { return c.graph.has(file) && !c.graph.nodes[file].dependency }
	own := filter.Where(lineage, isOwn)
	forwards = slices.ContainsFunc(lineage, func(file string) bool { return c.codeOf(file).callsMade(true).takesCalldata })
	// A front may leave it to a library to put the call together.
	if slices.ContainsFunc(own, delegates) {
		for file := range c.graph.imports(path) {
			if isOwn(file) && c.graph.nodes[file].sharesCode {
				made := c.codeOf(file).callsMade(false)
				methods, forwards = slices.AppendSeq(methods, maps.Keys(made.methods)), forwards || made.takesCalldata
			}
		}
	} else if !forwards {
		return nil, false
	}
	for _, file := range own {
		methods = slices.AppendSeq(methods, maps.Keys(c.codeOf(file).callsMade(true).methods))
		if forwards {
			methods = append(methods, c.codeOf(file).exposed...)
		}
	}
	return methods, forwards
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
	// methods has the words that follow a dot or open a string. It is false for one that follows only `this` or `super`,
	// which a front may still use for its selector.
	methods                  map[string]bool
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
	// A batch of calls delegates to its own contract, and runs no other's code.
	toItself := strings.Count(text, "address(this).delegatecall") + strings.Count(text, "DelegateCall(address(this),")
	c.delegates = c.delegates || strings.Count(text, "delegatecall")+strings.Count(text, "DelegateCall") > toItself
	// What merely hands out msg.data, as every Context does, passes on nothing.
	c.takesCalldata = c.takesCalldata || strings.Contains(text, "calldatacopy") || strings.Contains(text, "_msgData()") ||
		strings.Count(text, "msg.data") > strings.Count(text, "return msg.data")
	for at := strings.IndexAny(text, `."'`); at >= 0; at = strings.IndexAny(text, `."'`) {
		isOwn := strings.HasSuffix(text[:at], "super") || strings.HasSuffix(text[:at], "this")
		text = text[at+1:]
		if end := strings.IndexFunc(text, endsName); end > 0 {
			c.methods[text[:end]] = c.methods[text[:end]] || !isOwn
		}
	}
}

func endsName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
}
