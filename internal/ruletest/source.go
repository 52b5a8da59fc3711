// Package ruletest checks a rule: the facts that it states, and what the student makes of its cases.
package ruletest

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// Source parses Solidity that must be valid. Its imports are all missing.
func Source(t testing.TB, text string) *project.Source {
	t.Helper()
	tree := solparser.Parse(text)
	if len(tree.Errors) > 0 {
		t.Fatalf("line %d: %v", tree.Line(tree.Errors[0].Start), tree.Errors[0])
	}
	return &project.Source{Path: "test.sol", Tree: tree, Imports: make([]*project.Source, len(tree.Imports))}
}

// Sequences gives one rule's sequences for a text.
func Sequences(t testing.TB, rule *segment.Rule, text string) []segment.Sequence {
	t.Helper()
	sequences, err := segment.Cut(resolve.NewProgram(), Source(t, text), segment.Options{Rules: []*segment.Rule{rule}})
	if err != nil {
		t.Fatal(err)
	}
	return sequences
}

// Contract wraps members in a contract C that has a missing base, a mapping `owed` and an `owner`, beside an interface T.
func Contract(members string) string {
	return "pragma solidity ^0.8.20;\n" +
		"interface T { function pull(address a) external; function balanceOf(address a) external view returns (uint); }\n" +
		"contract C is Missing { mapping(address => uint) owed; address owner; " + members + " }"
}

// OldContract is Contract for a compiler whose arithmetic wraps.
func OldContract(members string) string {
	return strings.Replace(Contract(members), "0.8.20", "0.6.0", 1)
}

// PayThenClear is the textbook reentrancy, as statements for a Contract.
const PayThenClear = `msg.sender.call{value: owed[msg.sender]}(""); owed[msg.sender] = 0;`
