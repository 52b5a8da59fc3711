// Package resolve says what names mean: imports, inheritance order, types, `using for` and compiler versions.
// It needs no compiler, and a name that cannot be found is simply unknown.
package resolve

import (
	"sync"

	"github.com/stip-ci/stip-ci/internal/project"
)

// Program caches what is known about sources. It is safe for concurrent use.
type Program struct {
	units   sync.Map // *project.Source to *Unit
	indexes sync.Map // *project.Project, or a *Unit that stands alone, to a function that gives its *Index
	// Summaries is for those who work out, once for the whole program, what a function of another contract does.
	Summaries sync.Map
}

// NewProgram returns an empty cache.
func NewProgram() *Program { return &Program{} }

// Unit is one source with its declarations.
type Unit struct {
	Source    *project.Source
	Contracts []*Contract

	program *Program
	names   names

	mu       sync.RWMutex
	imported map[string]Symbol // what the searches so far gave, nil too
}

// Unit returns the declarations of source.
func (p *Program) Unit(source *project.Source) *Unit {
	if known, ok := p.units.Load(source); ok {
		return known.(*Unit)
	}
	known, _ := p.units.LoadOrStore(source, p.newUnit(source))
	return known.(*Unit)
}

func (p *Program) newUnit(source *project.Source) *Unit {
	unit := &Unit{Source: source, program: p, imported: map[string]Symbol{}}
	unit.names, _ = declare(&source.Tree.Members, Scope{Unit: unit})
	for _, decl := range source.Tree.Contracts {
		contract := &Contract{Decl: decl, Unit: unit}
		contract.namesakes = []*Contract{contract}
		if earlier, ok := unit.names.symbols[decl.Name].(*Contract); ok {
			contract.namesakes = append(earlier.namesakes, contract)
		}
		unit.names.add(decl.Name, contract)
		unit.Contracts = append(unit.Contracts, contract)
	}
	return unit
}

// Program gives the cache that the unit belongs to.
func (u *Unit) Program() *Program { return u.program }

// Lookup finds a name at file level, or returns nil.
func (u *Unit) Lookup(name string) Symbol {
	if symbol := u.names.find(name, filterBit(name)); symbol != nil || len(u.Source.Imports) == 0 {
		return symbol
	}
	u.mu.RLock()
	symbol, known := u.imported[name]
	u.mu.RUnlock()
	if known {
		return symbol
	}
	seen := searchTables.Get().(map[searched]bool)
	symbol = u.search(name, seen)
	clear(seen)
	searchTables.Put(seen)
	u.mu.Lock()
	defer u.mu.Unlock()
	u.imported[name] = symbol
	return symbol
}

type searched struct {
	unit *Unit
	name string
}

// searchTables keeps the tables of visited files, since growing a new one is most of what a search costs.
var searchTables = sync.Pool{New: func() any { return map[searched]bool{} }}

func (u *Unit) search(name string, seen map[searched]bool) Symbol {
	if symbol := u.names.find(name, filterBit(name)); symbol != nil || len(u.Source.Imports) == 0 {
		return symbol
	}
	if seen[searched{u, name}] {
		return nil
	}
	seen[searched{u, name}] = true
	for i, directive := range u.Source.Tree.Imports {
		source := u.Source.Imports[i]
		if source == nil {
			continue
		}
		if directive.Alias == name {
			return u.program.Unit(source)
		}
		original := ""
		if directive.Alias == "" && len(directive.Symbols) == 0 {
			original = name
		}
		for _, symbol := range directive.Symbols {
			if symbol.Alias == name {
				original = symbol.Name
			}
		}
		if original == "" {
			continue
		}
		if symbol := u.program.Unit(source).search(original, seen); symbol != nil {
			return symbol
		}
	}
	return nil
}
