package market

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// ClientCall is a call that one contract of the project makes of another.
type ClientCall struct {
	// Type is the name of the contract or interface through which Method is called, or "" for a plain address.
	Type, Method string
	// Bounded is for a summary to set, where the client holds the outcome to a limit.
	Bounded bool
}

// ClientCallOf describes a call.
func ClientCallOf(call *flow.Event) ClientCall {
	return ClientCall{Type: strings.Clone(call.Target.Type.Name), Method: strings.Clone(call.Method)}
}

// mostClients is how many contracts are traced to learn how one function is called.
const mostClients = 12

// CallsByClients gives the calls of an entry point among those that list finds in the project's other contracts.
func CallsByClients(c *analysis.Contract, entry *resolve.Function, summary *analysis.Summary[[]ClientCall],
	list func(*analysis.Contract) []ClientCall,
) (calls []ClientCall) {
	if !c.CanAsk() || !entry.Exposed() {
		return nil
	}
	types := typeNames(c.Resolved)
	for _, client := range likelyClients(c.Resolved, entry.Decl.Name, types) {
		for _, call := range summary.OfContract(c, client, list) {
			if call.Method == entry.Decl.Name && (call.Type == "" || slices.Contains(types, call.Type)) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// likelyClients lists the other contracts whose text names both a method and one of the types. An abstract one gives way to its heirs.
func likelyClients(contract *resolve.Contract, method string, types []string) (clients []*resolve.Contract) {
	index, call := contract.Unit.Index(), "."+method
	for _, other := range index.Contracts {
		if other.Decl.Kind == solparser.Interface {
			continue
		}
		text := other.Text()
		isNamed := func(name string) bool { return strings.Contains(text, name) }
		if !isNamed(call) || !slices.ContainsFunc(types, isNamed) {
			continue
		}
		deployed := index.Implementers(other)
		if len(deployed) == 0 {
			deployed = []*resolve.Contract{other}
		}
		for _, client := range deployed {
			if client != contract && len(clients) < mostClients && !slices.Contains(clients, client) {
				clients = append(clients, client)
			}
		}
	}
	return clients
}

// typeNames lists the types by which a contract may be called: its own, its bases, and the interface that is named after it.
func typeNames(contract *resolve.Contract) []string {
	names := append([]string{"I" + contract.Decl.Name}, contract.Lineage().Missing...)
	for _, base := range contract.Lineage().Order {
		names = append(names, base.Decl.Name)
	}
	return names
}

// Deploying marks a function of another contract, or one whose source is missing, that may make a contract.
var Deploying = TermsOf("clone deploy create")

// IsNewContract reports whether an address is that of a contract which the transaction deploys, itself or through a factory.
func IsNewContract(c *analysis.Contract, address *flow.Value) bool {
	return MadeOf(c, address, func(v *flow.Value) bool {
		return v.Op == flow.Created || v.Op == flow.Unknown && Deploying.In(v.Name) || analysis.IsProceeds(v) && Deploying.In(v.Event.Method)
	})
}
