package derive

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// network is ANTLR's augmented transition network. The runtime can read one too, but does not export its edges.
type network struct {
	tokens     []string // symbolic names by token type; 0 is EOF
	rules      []rule
	states     []state
	lexerStart int
}

type rule struct {
	name    string
	start   int
	token   int   // what a lexer rule yields
	follows []int // the states that its callers go on from
}

type state struct {
	rule  int
	stop  bool
	edges []edge // in the order of the alternatives
}

// edge reads one symbol, calls a rule, or does neither.
type edge struct {
	target  int // for a call, the state after it
	callee  int // -1 unless this is a call
	symbols symbolSet
}

// symbolSet holds token types, or characters with all of those beyond ASCII as one.
type symbolSet [4]uint64

const beyondASCII = 128

func (s *symbolSet) add(symbol int)     { s[symbol/64] |= 1 << (symbol % 64) }
func (s symbolSet) has(symbol int) bool { return s[symbol/64]&(1<<(symbol%64)) != 0 }
func (s symbolSet) empty() bool         { return s == symbolSet{} }

func (s symbolSet) union(other symbolSet) symbolSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

func (s symbolSet) without(other symbolSet) symbolSet {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

// Numbers in version 4 of ANTLR's serialised form.
const (
	serialVersion = 4
	lexerGrammar  = 0

	invalidState, blockStart, plusBlockStart, starBlockStart, ruleStop, loopEnd = 0, 3, 4, 5, 7, 12

	epsilonEdge, rangeEdge, ruleEdge, atomEdge, actionEdge, setEdge, notSetEdge, wildcardEdge = 1, 2, 3, 5, 6, 7, 8, 9
)

// readNetwork reads a .interp file: sections of a title line and values, with blank lines between them.
func readNetwork(path string) (*network, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sections := map[string][]string{}
	for section := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r", ""), "\n\n") {
		title, values, _ := strings.Cut(strings.TrimSpace(section), ":\n")
		sections[title] = strings.Split(values, "\n")
	}
	d := decoder{network: &network{tokens: sections["token symbolic names"]}}
	if err := json.Unmarshal([]byte(strings.Join(sections["atn"], "")), &d.numbers); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.tokens[0] = "EOF"
	if err := d.decode(sections["rule names"]); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d.network, nil
}

type decoder struct {
	*network
	numbers    []int
	lexer      bool
	lastSymbol int
	sets       []symbolSet
}

func (d *decoder) next() int {
	number := d.numbers[0]
	d.numbers = d.numbers[1:]
	return number
}

func (d *decoder) decode(ruleNames []string) error {
	if version := d.next(); version != serialVersion {
		return fmt.Errorf("network of version %d, want %d", version, serialVersion)
	}
	d.lexer = d.next() == lexerGrammar
	d.lastSymbol = d.next()
	if d.lexer {
		d.lastSymbol = beyondASCII
	}
	d.decodeStates()
	if nonGreedy := d.next(); nonGreedy != 0 {
		return fmt.Errorf("non-greedy loops are not supported")
	}
	if leftRecursive := d.next(); leftRecursive != 0 {
		return fmt.Errorf("left recursion is not supported")
	}
	for i := range d.next() {
		r := rule{name: ruleNames[i], start: d.next()}
		if d.lexer {
			r.token = d.next()
		}
		d.rules = append(d.rules, r)
	}
	for mode := range d.next() {
		if mode > 0 {
			return fmt.Errorf("lexer modes are not supported")
		}
		d.lexerStart = d.next()
	}
	d.decodeSets()
	for range d.next() {
		if err := d.decodeEdge(); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) decodeStates() {
	d.states = make([]state, d.next())
	for i := range d.states {
		kind := d.next()
		if kind == invalidState {
			continue
		}
		d.states[i] = state{rule: d.next(), stop: kind == ruleStop}
		switch kind {
		case blockStart, plusBlockStart, starBlockStart, loopEnd:
			d.next() // the state at the other end
		}
	}
}

func (d *decoder) decodeSets() {
	for range d.next() {
		var set symbolSet
		intervals := d.next()
		if hasEOF := d.next(); hasEOF != 0 {
			set.add(0)
		}
		for range intervals {
			set = set.union(d.interval(d.next(), d.next()))
		}
		d.sets = append(d.sets, set)
	}
}

func (d *decoder) decodeEdge() error {
	from := &d.states[d.next()]
	e := edge{target: d.next(), callee: -1}
	kind, first, second, _ := d.next(), d.next(), d.next(), d.next()
	everything := d.interval(1, d.lastSymbol)
	if d.lexer {
		everything.add(0)
	}
	switch kind {
	case epsilonEdge, actionEdge:
	case ruleEdge:
		e.callee = second
		d.rules[second].follows = append(d.rules[second].follows, e.target)
	case atomEdge: // EOF is written as 0
		e.symbols = d.interval(first, first)
	case rangeEdge:
		e.symbols = d.interval(first, second)
	case setEdge:
		e.symbols = d.sets[first]
	case notSetEdge:
		e.symbols = everything.without(d.sets[first])
	case wildcardEdge:
		e.symbols = everything
	default:
		return fmt.Errorf("rule %s: predicates are not supported", d.rules[from.rule].name)
	}
	from.edges = append(from.edges, e)
	return nil
}

func (d *decoder) interval(first, last int) (set symbolSet) {
	for symbol := min(first, d.lastSymbol); symbol <= min(last, d.lastSymbol); symbol++ {
		set.add(symbol)
	}
	return set
}
