package study

import (
	"slices"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Scenario is a team that wants another grade for the sinks of one sort. The trainer is never told the sort.
type Scenario struct {
	wish     string
	Set      string // of the manifest, in which such sinks are common
	rule     string
	from, to dataset.Grade
	hasShape func(dataset.Sequence) bool
}

// Scenarios has some that raise verdicts and some that lower them.
var Scenarios = []Scenario{
	{"Calls to listed tokens are findings", "forge", "reentrancy", dataset.Note, dataset.Finding, callsListedToken},
	{"An admin's calls before a write are findings", "forge", "reentrancy", dataset.Silence, dataset.Finding, adminCallsBeforeWrite},
	{"Ether sent by `transfer` is silent", "wild", "reentrancy", dataset.Note, dataset.Silence, sinkWith("call.stipend")},
	{"Overflows that only an admin can cause are silent", "forge", "integer-overflow", dataset.Note, dataset.Silence,
		sinkWith("caller-admin")},
	{"A router's trades with no limit are false positives", "forge", "missing-slippage", dataset.Finding, dataset.Silence,
		sinkWith("trades-without-books")},
	{"An admin's trades with no limit are findings", "forge", "missing-slippage", dataset.Note, dataset.Finding, sinkWith("caller-admin")},
	{"Unchecked pulls of tokens are findings", "forge", "unchecked-call", dataset.Note, dataset.Finding, sinkWith("pulls-in")},
	{"Open initialisers are silent", "forge", "access-control", dataset.Note, dataset.Silence, sinkWith("runs-once")},
}

func tokenHas(token dataset.Token, names ...string) bool {
	for fact := range token.Facts.All() {
		if slices.Contains(names, fact.String()) {
			return true
		}
	}
	return slices.Contains(names, token.Word.String())
}

func sinkHas(s dataset.Sequence, names ...string) bool { return tokenHas(s.Tokens[s.Sink], names...) }

func sinkWith(name string) func(dataset.Sequence) bool {
	return func(s dataset.Sequence) bool { return sinkHas(s, name) }
}

// callsListedToken reports whether a sink moves ERC-20 tokens of a contract that is fixed or that an admin chose, with no
// lock and no admin check.
func callsListedToken(s dataset.Sequence) bool {
	return sinkHas(s, "erc20-transfer", "erc20-transfer-from") && sinkHas(s, "is-constant", "by-admin", "allow-listed") &&
		!sinkHas(s, "lock-held", "caller-admin")
}

// adminCallsBeforeWrite reports whether only an admin can make a call, with no lock, between a read of some state and its update.
func adminCallsBeforeWrite(s dataset.Sequence) bool {
	return sinkHas(s, "caller-admin") && !sinkHas(s, "lock-held") &&
		slices.ContainsFunc(s.Tokens, func(token dataset.Token) bool { return tokenHas(token, "read-before-call") })
}

// correction gives a function with only its sequences of the kind, and the label that the team wants.
func (c Scenario) correction(function dataset.Example, scorer *detector.Scorer) dataset.Example {
	function.Label = dataset.Exactly(c.to)
	function.Bag = filter.Where(function.Bag, func(s dataset.Sequence) bool {
		return function.Rule == c.rule && c.hasShape(s) && s.ScoreBy(scorer).Grade(scorer.Head) == c.from
	})
	return function
}
