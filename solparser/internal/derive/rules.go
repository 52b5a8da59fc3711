package derive

import "slices"

// singleToken gives the tokens of a rule that only ever reads one token and has no hook, so that callers can
// read the token themselves.
func (w *parserWriter) singleToken(rule int) (tokens symbolSet, ok bool) {
	if w.hooks[rule] != (hook{}) {
		return tokens, false
	}
	var visit func(state, read int) bool
	visit = func(state, read int) bool {
		if w.states[state].stop || read > 1 {
			return read == 1
		}
		for _, e := range w.states[state].edges {
			symbols, next := e.symbols, read
			if e.callee >= 0 {
				if w.recursive[e.callee] {
					return false
				}
				symbols, ok = w.singleToken(e.callee)
				if !ok {
					return false
				}
			}
			if !symbols.empty() {
				tokens = tokens.union(symbols)
				next++
			}
			if !visit(e.target, next) {
				return false
			}
		}
		return true
	}
	ok = visit(w.rules[rule].start, 0)
	return tokens, ok
}

// recursion tells which rules can call themselves, and picks a few of them that every cycle of calls goes
// through. Those count the depth of nesting.
func (n *network) recursion() (recursive, guarded []bool) {
	callees := make([][]int, len(n.rules))
	for _, s := range n.states {
		for _, e := range s.edges {
			if e.callee >= 0 {
				callees[s.rule] = append(callees[s.rule], e.callee)
			}
		}
	}
	cycles := func(rule int, blocked []bool) bool {
		seen := slices.Clone(blocked)
		var reaches func(from int) bool
		reaches = func(from int) bool {
			if from == rule || seen[from] {
				return from == rule
			}
			seen[from] = true
			return slices.ContainsFunc(callees[from], reaches)
		}
		return slices.ContainsFunc(callees[rule], reaches)
	}
	for rule := range n.rules {
		recursive = append(recursive, cycles(rule, make([]bool, len(n.rules))))
	}
	// The rules with the most callees are kept longest: they lie on the most cycles.
	order := make([]int, len(n.rules))
	for rule := range order {
		order[rule] = rule
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(callees[a]) - len(callees[b]) })
	guarded = slices.Clone(recursive)
	for _, rule := range order {
		guarded[rule] = cycles(rule, guarded)
	}
	return recursive, guarded
}
