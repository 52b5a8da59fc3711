package derive

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// parserWriter writes one function for each rule. A state that several edges lead to becomes a label, and
// everything else is written in line.
type parserWriter struct {
	*network
	code
	hooks              []hook
	recursive, guarded []bool
	entries            []int       // how many edges lead to each state
	labels             []int       // states of the current rule that are jumped to
	sets               []symbolSet // token sets that are tested by table
	err                error
}

func parserSource(n *network, hooks []hook) ([]byte, error) {
	w := &parserWriter{network: n, hooks: hooks, entries: make([]int, len(n.states))}
	w.recursive, w.guarded = n.recursion()
	for _, s := range n.states {
		for _, e := range s.edges {
			w.entries[e.target]++
		}
	}
	w.line("%s", header)
	for rule := range n.rules {
		if _, inlined := w.singleToken(rule); !inlined {
			w.writeRule(rule)
		}
	}
	for i, set := range w.sets {
		w.line("var tokenSet%d = [256]bool{%s: true}\n", i, strings.Join(w.names(set), ": true, "))
	}
	return w.Bytes(), w.err
}

func (w *parserWriter) writeRule(rule int) {
	r := w.rules[rule]
	w.line("func (p *parser) parse%s() bool {", title(r.name))
	if w.guarded[rule] {
		w.line("if p.depth++; p.depth > MaxDepth {\nreturn p.refuseDepth()\n}")
	}
	if w.hooks[rule].takesMark {
		w.line("m := p.mark()")
	}
	w.labels = nil
	w.writeState(r.start, symbolSet{})
	for i := 0; i < len(w.labels); i++ {
		w.line("s%d:", i)
		w.writeState(w.labels[i], symbolSet{})
	}
	w.line("}\n")
}

// writeState writes the code from a state on. The next token is known to be in `known`, unless that is empty.
func (w *parserWriter) writeState(number int, known symbolSet) {
	s := w.states[number]
	switch {
	case s.stop:
		if w.guarded[s.rule] {
			w.line("p.depth--")
		}
		w.line("%s", w.hooks[s.rule].finish(w.rules[s.rule].name))
	case len(s.edges) > 1:
		w.writeDecision(number)
	default:
		w.writeEdge(s.edges[0], known)
	}
}

func (w *parserWriter) writeEdge(e edge, known symbolSet) {
	if e.callee >= 0 {
		if tokens, inlined := w.singleToken(e.callee); inlined {
			e.symbols = tokens
		} else {
			w.writeCall(e.callee)
			known = symbolSet{}
		}
	}
	if !e.symbols.empty() {
		if known.empty() || !known.without(e.symbols).empty() {
			w.line("if %s {\nreturn false\n}", w.test(0, e.symbols, false))
		}
		w.line("p.at++")
		known = symbolSet{}
	}
	if w.entries[e.target] > 1 {
		w.writeJump(e.target)
	} else {
		w.writeState(e.target, known)
	}
}

func (w *parserWriter) writeCall(rule int) {
	prefix := "parse"
	if w.hooks[rule].around {
		prefix = "around"
	}
	w.line("if !p.%s%s() {\nreturn false\n}", prefix, title(w.rules[rule].name))
}

func (w *parserWriter) writeJump(state int) {
	if !slices.Contains(w.labels, state) {
		w.labels = append(w.labels, state)
	}
	w.line("goto s%d", slices.Index(w.labels, state))
}

func (w *parserWriter) writeDecision(decision int) {
	edges := w.states[decision].edges
	p, err := w.predict(decision, w.preferredAlternative(decision))
	if err != nil {
		w.err = errors.Join(w.err, err)
		return
	}
	uses := make([]int, len(edges))
	p.countUses(uses)
	w.writePrediction(p, 0, symbolSet{}, func(alternative int, known symbolSet) {
		if uses[alternative] > 1 {
			w.writeJump(edges[alternative].target)
		} else {
			w.writeEdge(edges[alternative], known)
		}
	})
}

// preferredAlternative sends bad input into a loop over a rule with an around hook, which can recover from it.
func (w *parserWriter) preferredAlternative(decision int) int {
	s := w.states[decision]
	if len(s.edges) == 2 {
		body := w.states[s.edges[0].target]
		for len(body.edges) == 1 && body.edges[0].callee < 0 && body.edges[0].symbols.empty() {
			body = w.states[body.edges[0].target]
		}
		if len(body.edges) == 1 && body.edges[0].callee >= 0 && w.hooks[body.edges[0].callee].around {
			return 0
		}
	}
	return -1
}

func (p *prediction) countUses(uses []int) {
	if p.branches == nil {
		uses[p.alternative]++
		return
	}
	for _, b := range p.branches {
		b.next.countUses(uses)
	}
	p.otherwise.countUses(uses)
}

func (w *parserWriter) writePrediction(p *prediction, ahead int, known symbolSet, take func(int, symbolSet)) {
	if p.branches == nil {
		take(p.alternative, known)
		return
	}
	follow := func(b branch) {
		first := known
		if ahead == 0 {
			first = b.tokens
		}
		w.writePrediction(b.next, ahead+1, first, take)
	}
	if len(p.branches) == 1 {
		w.line("if %s {", w.test(ahead, p.branches[0].tokens, true))
		follow(p.branches[0])
	} else {
		w.line("switch %s {", lookahead(ahead))
		for _, b := range p.branches {
			w.line("case %s:", strings.Join(w.names(b.tokens), ", "))
			follow(b)
		}
	}
	w.line("}")
	take(p.otherwise.alternative, known)
}

func lookahead(ahead int) string {
	if ahead == 0 {
		return "p.kinds[p.at]"
	}
	return fmt.Sprintf("p.kinds[p.at+%d]", ahead)
}

// test gives the condition that a token is, or is not, in a set.
func (w *parserWriter) test(ahead int, set symbolSet, in bool) string {
	comparison, negation := " == ", ""
	if !in {
		comparison, negation = " != ", "!"
	}
	if names := w.names(set); len(names) == 1 {
		return lookahead(ahead) + comparison + names[0]
	}
	if !slices.Contains(w.sets, set) {
		w.sets = append(w.sets, set)
	}
	return fmt.Sprintf("%stokenSet%d[%s]", negation, slices.Index(w.sets, set), lookahead(ahead))
}

func (w *parserWriter) names(set symbolSet) []string {
	var names []string
	for token, name := range w.tokens {
		if set.has(token) {
			names = append(names, "tok"+name)
		}
	}
	return names
}
