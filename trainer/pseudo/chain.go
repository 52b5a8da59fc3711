package pseudo

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

const (
	// order is how many tokens a state of the chain remembers at most.
	order = 3
	// leastSupport is how many distinct sequences must share a token, or a run of tokens, for it to be stored.
	leastSupport = 3
)

// side says where a token stands to the sink.
type side uint8

const (
	before side = iota
	atSink
	after
	silent // a state that emits nothing
)

// symbol is what a state emits.
type symbol struct {
	dataset.Token
	side side
}

// chain is a Markov chain over the tokens of one class. State 0 begins and ends every walk.
type chain struct {
	states []state
}

type state struct {
	symbol
	links []link
}

type link struct{ to, count int }

// support counts the distinct sequences in which each key occurs.
type support[K comparable] map[K]struct{ count, last int }

func (s support[K]) add(key K, sequence int) {
	if entry := s[key]; entry.count == 0 || entry.last != sequence {
		entry.count, entry.last = entry.count+1, sequence
		s[key] = entry
	}
}

// run is the latest symbols of a walk, latest first, as indices from 1; zeros fill what it has forgotten.
type run [order]int

// newChain counts the transitions of distinct sequences. A state is the longest run that enough sequences share.
// A transition that too few share is split in two at a silent state, which joins all those into the same word.
func newChain(sequences []dataset.Sequence) *chain {
	least := max(leastSupport, len(sequences)/400) // keeps a large class's chain small
	symbols, walks := commonSymbols(sequences, least)
	runs := support[run]{}
	for i, walk := range walks {
		for t := range walk {
			for length := 2; length <= order; length++ {
				runs.add(runAt(walk, t, length), i)
			}
		}
	}
	c := &chain{states: []state{{symbol: symbol{side: silent}}}}
	byRun, byWord := map[run]int{}, map[symbol]int{}
	transitions := support[[2]int]{}
	for i, walk := range walks {
		path := make([]int, len(walk)+2)
		for t := range walk {
			length := order
			for length > 1 && runs[runAt(walk, t, length)].count < least {
				length--
			}
			path[t+1] = stateFor(c, byRun, runAt(walk, t, length), symbols[walk[t]])
			transitions.add([2]int(path[t:]), i)
		}
		walks[i] = path
	}
	for _, path := range walks {
		for t, to := range path[1:] {
			from := path[t]
			if to != 0 && transitions[[2]int{from, to}].count < least {
				word := symbol{dataset.Token{Word: c.states[to].Word}, c.states[to].side}
				between := stateFor(c, byWord, word, symbol{side: silent})
				c.count(from, between)
				from = between
			}
			c.count(from, to)
		}
	}
	c.sortStates()
	return c
}

func runAt(walk []int, t, length int) (r run) {
	for i := range min(length, t+1) {
		r[i] = walk[t-i]
	}
	return r
}

func stateFor[K comparable](c *chain, known map[K]int, key K, emits symbol) int {
	if _, ok := known[key]; !ok {
		known[key] = len(c.states)
		c.states = append(c.states, state{symbol: emits})
	}
	return known[key]
}

func (c *chain) count(from, to int) {
	links := &c.states[from].links
	if i := slices.IndexFunc(*links, func(l link) bool { return l.to == to }); i >= 0 {
		(*links)[i].count++
	} else {
		*links = append(*links, link{to, 1})
	}
}

// sortStates sorts states and links. In the order in which they were met, they would spell out the first sequence.
func (c *chain) sortStates() {
	ranked := rand.New(rand.NewPCG(0, 0)).Perm(len(c.states) - 1)
	slices.SortStableFunc(ranked, func(i, j int) int {
		a, b := c.states[i+1], c.states[j+1]
		return cmp.Or(cmp.Compare(a.side, b.side), cmp.Compare(a.Word, b.Word), slices.Compare(a.Facts[:], b.Facts[:]))
	})
	sorted, place := []state{c.states[0]}, make([]int, len(c.states))
	for _, i := range ranked {
		place[i+1] = len(sorted)
		sorted = append(sorted, c.states[i+1])
	}
	for _, s := range sorted {
		for i := range s.links {
			s.links[i].to = place[s.links[i].to]
		}
		slices.SortFunc(s.links, func(a, b link) int { return cmp.Compare(a.to, b.to) })
	}
	c.states = sorted
}

// commonSymbols turns sequences into indices of symbols, from 1. A token that too few share loses its rarest fact,
// until enough share what is left.
func commonSymbols(sequences []dataset.Sequence, least int) (symbols []symbol, walks [][]int) {
	facts := map[segment.Fact]int{}
	rows := make([][]symbol, len(sequences))
	for i, sequence := range sequences {
		for t, token := range sequence.Tokens {
			rows[i] = append(rows[i], symbol{token, side(1 + cmp.Compare(t, sequence.Sink))})
			for fact := range token.Facts.All() {
				facts[fact]++
			}
		}
	}
	for changed := true; changed; {
		changed = false
		shared := support[symbol]{}
		for i, row := range rows {
			for _, s := range row {
				shared.add(s, i)
			}
		}
		for _, row := range rows {
			for t, s := range row {
				if shared[s].count < least && !s.Facts.Empty() {
					rarest := slices.MinFunc(slices.Collect(s.Facts.All()), func(a, b segment.Fact) int {
						return cmp.Compare(facts[a], facts[b])
					})
					row[t].Facts.Remove(rarest)
					changed = true
				}
			}
		}
	}
	symbols, walks = []symbol{{}}, make([][]int, len(rows))
	indices := map[symbol]int{}
	for i, row := range rows {
		for _, s := range row {
			if indices[s] == 0 {
				indices[s] = len(symbols)
				symbols = append(symbols, s)
			}
			walks[i] = append(walks[i], indices[s])
		}
	}
	return symbols, walks
}
