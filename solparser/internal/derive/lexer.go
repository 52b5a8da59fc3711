package derive

import (
	"fmt"
	"slices"
	"strings"
)

// lexerState is a state of the deterministic automaton. State 0 is dead, and state 1 starts a token.
type lexerState struct {
	token int // what has been read if the token ends here, or 0
	next  [beyondASCII + 1]int
}

func determinize(n *network) []lexerState {
	pending := []paths{nil, n.alternatives(n.lexerStart)}
	numbers := map[string]int{pending[0].key(): 0, pending[1].key(): 1}
	var states []lexerState
	for len(states) < len(pending) {
		from := pending[len(states)]
		var s lexerState
		if i := slices.IndexFunc(from, func(p path) bool { return n.states[p.state].stop }); i >= 0 {
			s.token = n.rules[n.states[from[i].state].rule].token
		}
		for symbol := range s.next {
			to := n.read(from, symbol)
			key := to.key()
			if _, known := numbers[key]; !known {
				numbers[key] = len(pending)
				pending = append(pending, to)
			}
			s.next[symbol] = numbers[key]
		}
		states = append(states, s)
	}
	return states
}

// minimize merges states with equal rows until there are none. That makes each plain loop of the grammar
// one state that leads to itself, which the lexer runs through quickly.
func minimize(states []lexerState) []lexerState {
	for {
		var merged []lexerState
		numbers := map[lexerState]int{}
		renamed := make([]int, len(states))
		for i, s := range states {
			if _, known := numbers[s]; !known {
				numbers[s] = len(merged)
				merged = append(merged, s)
			}
			renamed[i] = numbers[s]
		}
		if len(merged) == len(states) {
			return states
		}
		for i := range merged {
			for symbol, to := range merged[i].next {
				merged[i].next[symbol] = renamed[to]
			}
		}
		states = merged
	}
}

// classify groups the characters that no state tells apart. It gives each byte's class, and one character of each class.
func classify(states []lexerState) (classes, samples []int) {
	for b := range 256 {
		symbol := min(b, beyondASCII)
		class := slices.IndexFunc(samples, func(sample int) bool {
			return !slices.ContainsFunc(states, func(s lexerState) bool { return s.next[sample] != s.next[symbol] })
		})
		if class < 0 {
			class = len(samples)
			samples = append(samples, symbol)
		}
		classes = append(classes, class)
	}
	return classes, samples
}

// exits packs the one or two characters that lead out of a state, or gives 0 if there are more.
func exits(number int, s lexerState) int {
	var leaving []int
	for symbol, to := range s.next {
		if to != number {
			leaving = append(leaving, symbol)
		}
	}
	if len(leaving) == 0 || len(leaving) > 2 || slices.Contains(leaving, beyondASCII) {
		return 0
	}
	return leaving[0]<<8 | leaving[len(leaving)-1]
}

func lexerSource(n *network) []byte {
	states := minimize(determinize(n))
	classes, samples := classify(states)
	const classesAt = 2 // after the token and the exits
	width := classesAt + len(samples)
	for b := range classes {
		classes[b] += classesAt
	}

	var c code
	c.line("%sconst (\ntokEOF tokenKind = iota", header)
	for _, name := range n.tokens[1:] {
		c.line("tok%s", name)
	}
	c.line("tokenKinds\n)\n")
	c.line("const startRow, spaceRow = %d, %d\n", width, states[1].next[' ']*width)
	c.line("var byteColumns = [256]uint8{%s}\n", numberList(classes))
	c.line("var lexerRows = [...]uint16{")
	for number, s := range states {
		row := []int{s.token, exits(number, s)}
		for _, sample := range samples {
			row = append(row, s.next[sample]*width)
		}
		c.line("%s,", numberList(row))
	}
	c.line("}")
	return c.Bytes()
}

func numberList(numbers []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}
