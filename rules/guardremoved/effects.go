package guardremoved

import (
	"unicode"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// leastGuardedEffect gives nil for a trace that changes nothing.
func leastGuardedEffect(c *analysis.Contract, trace *flow.Trace) (effect *flow.Event, least analysis.Authority) {
	for _, event := range trace.Events {
		if !changesState(event) {
			continue
		}
		authority := c.AuthorityAt(trace, event.Given)
		// What a modifier changes, such as a lock, says little of what the function is for.
		tellsMore := effect != nil && inModifier(effect.Where) && !inModifier(event.Where)
		if effect == nil || authority < least || authority == least && tellsMore {
			effect, least = event, authority
		}
	}
	if effect == nil {
		return nil, c.AuthorityAt(trace, trace.Final)
	}
	return effect, least
}

func changesState(event *flow.Event) bool {
	switch event.Kind {
	case flow.Call:
		return !event.Reverts && !analysis.IsView(event)
	case flow.Write, flow.Create, flow.Destroy, flow.Emit, flow.Missing:
		return !event.Reverts
	}
	return false
}

func inModifier(where flow.Where) bool {
	at := segment.InEntry(where)
	return !at.Frame.Function.Decl.BodySpan.Contains(at.Span)
}

func describeEffect(event *flow.Event) string {
	switch event.Kind {
	case flow.Write:
		return "changes " + segment.Written(event)
	case flow.Create:
		return "creates a contract"
	case flow.Destroy:
		return "destroys the contract"
	case flow.Emit:
		return "emits an event"
	}
	return "makes this call"
}

// callsMissingLibrary reports whether a function has a statement such as `Library.act();`, whose effect no trace can show.
func callsMissingLibrary(function *resolve.Function) (found bool) {
	solparser.Walk(function.Decl, func(node solparser.Node) bool {
		statement, ok := node.(*solparser.ExprStmt)
		if !ok {
			return !found
		}
		if call, ok := statement.X.(*solparser.Call); ok {
			if member, ok := call.Callee.(*solparser.Member); ok {
				library, ok := member.X.(*solparser.Ident)
				found = found || ok && unicode.IsUpper(rune(library.Name[0])) && function.Lookup(library.Name) == nil
			}
		}
		return false
	})
	return found
}
