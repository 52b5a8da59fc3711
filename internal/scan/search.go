package scan

import "slices"

// mostSymbols is how many of one file's symbols a search follows one by one. After that it takes all that import the file.
const mostSymbols = 200

// search finds the code that uses some symbols, however indirectly. It tells apart the functions of a library,
// and takes the contracts of a file together.
type search struct {
	*Session

	reached      map[string]bool
	hasContracts map[string]bool // the reached files whose contracts are
	hasImporters map[string]bool // those that are reached whole, with all that import them
	// callers, if set, gets the functions of each file's contracts that use a symbol.
	callers map[string]map[string]bool

	followed    map[symbol]bool
	searched    map[symbol]bool // by the file that was searched
	symbolsOf   map[string]int
	importersOf map[string]map[string]bool
	methods     map[declaration]map[string]bool
}

func (s *Session) newSearch() *search {
	return &search{
		Session: s, reached: map[string]bool{}, hasContracts: map[string]bool{}, hasImporters: map[string]bool{},
		followed: map[symbol]bool{}, searched: map[symbol]bool{}, symbolsOf: map[string]int{}, importersOf: map[string]map[string]bool{},
		methods: map[declaration]map[string]bool{},
	}
}

// takeImporters reaches all of some files, and all that import one.
func (s *search) takeImporters(files ...string) {
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; !s.hasImporters[path] {
			s.reached[path], s.hasContracts[path], s.hasImporters[path] = true, true, true
			queue = append(queue, s.graph.importedBy[path]...)
		}
	}
}

// takeContracts reaches the contracts of a file, and their heirs.
func (s *search) takeContracts(path string) {
	if s.hasContracts[path] {
		return
	}
	s.reached[path], s.hasContracts[path] = true, true
	for _, contract := range s.graph.stateful(path) {
		s.follow(symbol{declaration{path, contract.name}, asBase})
	}
}

// follow reaches the code that uses a symbol. Only a file that imports the symbol's own, however indirectly, can.
func (s *search) follow(used symbol) {
	if s.followed[used] || s.hasImporters[used.file] {
		return
	}
	s.followed[used] = true
	s.symbolsOf[used.file]++
	if s.symbolsOf[used.file] > mostSymbols {
		s.takeImporters(used.file)
		return
	}
	if s.importersOf[used.file] == nil {
		s.importersOf[used.file] = s.graph.importers([]string{used.file})
	}
	for path := range s.importersOf[used.file] {
		if s.graph.has(path) && !s.hasImporters[path] { // the change may have deleted it
			s.followIn(path, used)
		}
	}
}

func (s *search) followIn(path string, used symbol) {
	here := symbol{declaration{path, used.name}, used.role}
	if s.searched[here] {
		return
	}
	s.searched[here] = true
	for p := range s.codeOf(path).using(used) {
		s.take(path, p, used.role)
	}
}

// take reaches a passage of a file, and the code that gets something from it.
func (s *search) take(path string, p *passage, as role) {
	passOn := func(as role) { s.follow(symbol{declaration{path, p.name}, as}) }
	switch {
	case p.kind == importedName:
		passOn(as)
	case p.kind == attachment:
		s.takeImporters(path)
	case p.inContract:
		s.takeContracts(path)
		s.noteCaller(path, p.name)
		if p.isExposed && as == asType {
			passOn(asMember)
		}
	case p.kind == statements: // these run as part of their caller
		s.reached[path] = true
		passOn(asMember)
	case p.kind == valueType:
		passOn(asMember)
	}
}

func (s *search) noteCaller(path, function string) {
	if s.callers == nil || function == "" {
		return
	}
	if s.callers[path] == nil {
		s.callers[path] = map[string]bool{}
	}
	s.callers[path][function] = true
}
