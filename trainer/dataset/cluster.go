package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// leastFunctionTokens leaves out getters and setters, which unrelated projects write alike.
	leastFunctionTokens = 50
	// libraryProjects is how many projects may hold a function before it counts as a shared library, which ties none of them.
	libraryProjects = 8
	// Two projects are copies when they share this part of the smaller one's own functions, and at least this many.
	copiedShare     = 0.4
	copiedFunctions = 4
)

// unit is a project as the split sees it.
type unit struct {
	set       *Set
	name      string
	files     []string
	rows      []Row    // published labels only: ours come after the split
	shapes    []Shape  // of rows
	functions []uint64 // sorted hashes of its functions' tokens
}

func (u *unit) key() ProjectKey { return ProjectKey{u.set.Name, u.name} }

// units lists the real projects of every set.
func (m *Manifest) units() ([]*unit, error) {
	var units []*unit
	for _, set := range m.Sets {
		files, err := set.Files()
		if err != nil {
			return nil, err
		}
		byFile := map[string]*unit{}
		for _, project := range set.Projects(slices.DeleteFunc(files, set.IsWritten)) {
			units = append(units, &unit{set: set, name: set.Project(project[0]), files: project})
			for _, path := range project {
				byFile[path] = units[len(units)-1]
			}
		}
		rows, err := set.publishedRows(set.Labels)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if holder := byFile[row.Path]; holder != nil {
				holder.rows = append(holder.rows, row)
			} else if !set.IsWritten(row.Path) {
				return nil, fmt.Errorf("%s: %s is not a Solidity file of the set", row.From, row.Path)
			}
		}
	}
	return Parallel(units, func(u *unit) (*unit, error) { return u, u.read() })
}

func (u *unit) read() error {
	for _, path := range u.files {
		text, err := os.ReadFile(filepath.Join(u.set.Folder, path))
		if err != nil {
			return err
		}
		u.functions = append(u.functions, functionHashes(shapeTokens(string(text)))...)
		for _, row := range u.rows {
			if row.Path == path {
				u.shapes = append(u.shapes, row.Shape(string(text)))
			}
		}
	}
	slices.Sort(u.functions)
	u.functions = slices.Compact(u.functions)
	return nil
}

// Shape gives the shape of the lines of text that the row covers.
func (r *Row) Shape(text string) Shape {
	var code strings.Builder
	number := 0
	for line := range strings.Lines(text) {
		number++
		if r.Covers(number) {
			code.WriteString(line)
		}
	}
	return ShapeOf(code.String())
}

// functionHashes hashes each run of tokens from `function` to the brace that closes it.
func functionHashes(tokens []uint64) (hashes []uint64) {
	keyword, start, depth := tokenHash("function"), -1, 0
	for i, token := range tokens {
		switch {
		case token == keyword && depth == 0:
			start = i
		case start < 0:
		case token == ';' && depth == 0:
			start = -1
		case token == '{':
			depth++
		case token == '}' && depth > 0:
			depth--
			if depth == 0 {
				if i-start >= leastFunctionTokens {
					hashes = append(hashes, combine(tokens[start:i]))
				}
				start = -1
			}
		}
	}
	return hashes
}

// disjointSets is a union-find over the numbers of units.
type disjointSets []int

func (s disjointSets) root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(a, b int) {
	a, b = s.root(a), s.root(b)
	s[max(a, b)] = min(a, b)
}

// clusters groups the projects that must lie on one side of the split.
func clusters(units []*unit) [][]*unit {
	joined := make(disjointSets, len(units))
	for i := range joined {
		joined[i] = i
	}
	joinClones(units, joined)
	joinForks(units, joined)
	joinLabelledCopies(units, joined)
	groups := make([][]*unit, len(units))
	for i, u := range units {
		groups[joined.root(i)] = append(groups[joined.root(i)], u)
	}
	return slices.DeleteFunc(groups, func(group []*unit) bool { return group == nil })
}

// joinClones joins projects with the same functions, libraries included.
func joinClones(units []*unit, joined disjointSets) {
	first := map[uint64]int{}
	for i, u := range units {
		if len(u.functions) < copiedFunctions {
			continue
		}
		whole := combine(u.functions)
		if other, seen := first[whole]; seen {
			joined.join(i, other)
		} else {
			first[whole] = i
		}
	}
}

// joinForks joins projects that share much of what is their own.
func joinForks(units []*unit, joined disjointSets) {
	holders := map[uint64][]int{}
	for i, u := range units {
		for _, function := range u.functions {
			holders[function] = append(holders[function], i)
		}
	}
	own, shared := make([]int, len(units)), map[[2]int]int{}
	for _, projects := range holders {
		if len(projects) > libraryProjects {
			continue
		}
		for i, a := range projects {
			own[a]++
			for _, b := range projects[:i] {
				shared[[2]int{a, b}]++
			}
		}
	}
	for pair, count := range shared {
		if count >= copiedFunctions && float64(count) >= copiedShare*float64(min(own[pair[0]], own[pair[1]])) {
			joined.join(pair[0], pair[1])
		}
	}
}

// joinLabelledCopies joins projects whose labelled functions are near copies.
func joinLabelledCopies(units []*unit, joined disjointSets) {
	var index ShapeIndex
	var holders []int
	for i, u := range units {
		for _, shape := range u.shapes {
			for _, near := range index.NearCopies(shape) {
				joined.join(i, holders[near])
			}
			index.Add(shape)
			holders = append(holders, i)
		}
	}
}
