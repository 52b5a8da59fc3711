package derive

import (
	"fmt"
	"reflect"
	"slices"
)

// maxLookahead matches the padding that the lexer leaves after the last token.
const maxLookahead = 4

// prediction picks an alternative of a decision. One without branches has picked it.
type prediction struct {
	alternative int
	branches    []branch
	otherwise   *prediction
}

// branch goes on with the next token of lookahead if this one is among its tokens.
type branch struct {
	tokens symbolSet
	next   *prediction
}

// predict settles a decision. Input that fits no alternative goes to the preferred one if that is still open,
// or else to the last open one, and fails there on the very token that does not fit.
func (n *network) predict(decision, preferred int) (*prediction, error) {
	rule := n.rules[n.states[decision].rule].name
	wins := make([]bool, len(n.states[decision].edges))
	known := map[string]*prediction{}
	var settle func(open paths, seen []string) (*prediction, error)
	settle = func(open paths, seen []string) (*prediction, error) {
		fallback := &prediction{alternative: open[len(open)-1].alternative}
		if open[0].alternative == fallback.alternative {
			wins[fallback.alternative] = true
			return fallback, nil
		}
		if len(seen) == maxLookahead {
			return nil, fmt.Errorf("rule %s: a decision is still open after %v", rule, seen)
		}
		key := fmt.Sprint(len(seen), open.key())
		if p := known[key]; p != nil {
			return p, nil
		}
		if open[0].alternative == preferred {
			fallback.alternative = preferred
		}
		p := &prediction{otherwise: fallback}
		for token, name := range n.tokens {
			left := n.read(open, token)
			if len(left) == 0 {
				continue
			}
			next, err := settle(left, append(slices.Clip(seen), name))
			if err != nil {
				return nil, err
			}
			p.add(token, next)
		}
		if len(p.branches) == 0 {
			p = fallback
		}
		known[key] = p
		return p, nil
	}
	p, err := settle(n.alternatives(decision), nil)
	if loser := slices.Index(wins, false); err == nil && loser >= 0 {
		return nil, fmt.Errorf("rule %s: alternative %d of a decision is never taken", rule, loser+1)
	}
	return p, err
}

func (p *prediction) add(token int, next *prediction) {
	if reflect.DeepEqual(next, p.otherwise) {
		return
	}
	i := slices.IndexFunc(p.branches, func(b branch) bool { return reflect.DeepEqual(b.next, next) })
	if i < 0 {
		i = len(p.branches)
		p.branches = append(p.branches, branch{next: next})
	}
	p.branches[i].tokens.add(token)
}
