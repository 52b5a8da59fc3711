package resolve

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/solparser"
)

// Methods is what a contract must have to pass for an interface that it does not inherit. Many projects declare beside each
// caller just the methods that it needs. It keeps no source alive.
type Methods struct {
	names []string
	// uncommon counts those that are not well known.
	uncommon int
	// subject is the interface's name in lower case, without a leading I or a closing Interface.
	subject string
}

// MethodsOf reads an interface.
func MethodsOf(declared *solparser.Contract) Methods {
	subject := strings.TrimSuffix(strings.TrimPrefix(declared.Name, "I"), "Interface")
	m := Methods{subject: strings.Clone(strings.ToLower(subject))}
	for _, method := range declared.Functions {
		m.names = append(m.names, strings.Clone(method.Name))
		if protocol.Lookup(method.Name, len(method.Params)) == protocol.Unknown {
			m.uncommon++
		}
	}
	return m
}

// MatchedBy reports whether a contract has all the methods. Fewer than three uncommon ones can match by chance,
// so then its name must hold the interface's too.
func (m Methods) MatchedBy(name string, has func(member string) bool) bool {
	const enough = 3
	if m.uncommon == 0 || slices.ContainsFunc(m.names, func(method string) bool { return !has(method) }) {
		return false
	}
	return m.uncommon >= enough || strings.Contains(strings.ToLower(name), m.subject)
}

// Matching lists the deployable contracts that pass for an interface by their methods alone.
func (x *Index) Matching(declared *Contract) []*Contract {
	found, known := x.matching.Load(declared)
	if !known {
		methods := MethodsOf(declared.Decl)
		found = filter.Where(x.Contracts, func(candidate *Contract) bool {
			has := func(member string) bool { return candidate.Member(member) != nil }
			return methods.MatchedBy(candidate.Decl.Name, has) && candidate.Deployable()
		})
		x.matching.Store(declared, found)
	}
	return found.([]*Contract)
}
