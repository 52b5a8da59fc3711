package derive

import (
	"cmp"
	"fmt"
	"slices"
)

// place is a state with the calls that led to it.
type place struct {
	state int
	stack string // the states to return to, two bytes each, innermost first
}

// path is one way of reading the input so far, begun in the given alternative.
type path struct {
	place
	alternative int
}

// paths are sorted, and each waits for a symbol or has ended.
type paths []path

func (ps paths) key() string { return fmt.Sprint([]path(ps)) }

// spread follows every edge that reads nothing. A path that leaves its first rule goes on in each caller of
// that rule, as in ANTLR's SLL prediction. Where paths meet, the earliest alternative wins.
func (n *network) spread(seeds paths) paths {
	var reached paths
	seen := map[place]bool{}
	var visit func(at place, alternative int)
	visit = func(at place, alternative int) {
		if seen[at] {
			return
		}
		seen[at] = true
		s := n.states[at.state]
		switch {
		case s.stop && at.stack != "":
			visit(place{int(at.stack[0])<<8 | int(at.stack[1]), at.stack[2:]}, alternative)
		case s.stop:
			for _, follow := range n.rules[s.rule].follows {
				visit(place{state: follow}, alternative)
			}
			if len(n.rules[s.rule].follows) == 0 {
				reached = append(reached, path{at, alternative})
			}
		}
		for _, e := range s.edges {
			switch {
			case e.callee >= 0:
				back := string([]byte{byte(e.target >> 8), byte(e.target)})
				visit(place{n.rules[e.callee].start, back + at.stack}, alternative)
			case e.symbols.empty():
				visit(place{e.target, at.stack}, alternative)
			default:
				reached = append(reached, path{at, alternative})
			}
		}
	}
	for _, seed := range seeds {
		visit(seed.place, seed.alternative)
	}
	slices.SortFunc(reached, func(a, b path) int {
		return cmp.Or(a.alternative-b.alternative, a.state-b.state, cmp.Compare(a.stack, b.stack))
	})
	return reached
}

// alternatives starts one path in each alternative of a decision.
func (n *network) alternatives(decision int) paths {
	var seeds paths
	for i, e := range n.states[decision].edges {
		seeds = append(seeds, path{place{state: e.target}, i})
	}
	return n.spread(seeds)
}

// read gives the paths that are left after one more symbol.
func (n *network) read(from paths, symbol int) paths {
	var moved paths
	for _, p := range from {
		for _, e := range n.states[p.state].edges {
			if e.symbols.has(symbol) {
				moved = append(moved, path{place{e.target, p.stack}, p.alternative})
			}
		}
	}
	return n.spread(moved)
}
