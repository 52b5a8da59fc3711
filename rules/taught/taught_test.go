package taught_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/taught"
	"github.com/stip-ci/stip-ci/weights"
)

func TestARareWordIsFoundHoweverItIsSpelledAndWhereverItLies(t *testing.T) {
	for _, test := range []struct {
		word, statement string
		want            int
	}{
		{"tx.origin", "require(tx . origin == a);", 1},
		{"tx.origin", "address b; assembly { b := origin() } require(a == b);", 1},
		{"tx.origin", "require(msg.sender == a); // not tx.origin\n", 0},
		{"block.timestamp", "require(block.timestamp > 9);", 1},
		{"block.timestamp", "require(now > 9);", 1},
		{"selfdestruct", "selfdestruct(a);", 1},
		{"selfdestruct", "suicide(a);", 1},
		{"block.number", "/* a number */ require(block.number > 9);", 1},
		{"block.entropy", "require(gasleft() > 9);", 1},
		{"balance", "require(a.balance > 9);", 1},
		{"code.length", "require(Address.isContract(a));", 1},
		{"ecrecover", "require(ECDSA.recover(0, msg.data) == a);", 1},
		{"create", "new C();", 1},
		{"create2", "Clones.cloneDeterministic(a, 0);", 1},
		{"delegatecall", "Address.functionDelegateCall(a, msg.data);", 1},
		{"call.low-level", "Address.sendValue(a, 1);", 1},
	} {
		sequences := sequencesOf(t, test.word, fixture.Files{
			"A.sol": "import './B.sol'; contract A is B { function f(address a) external { g(a); } }",
			"B.sol": "import './C.sol'; contract B is C {}",
			"C.sol": "contract C { function g(address a) internal { " + test.statement + " } }",
		})
		if len(sequences) != test.want {
			t.Errorf("%s: %d sequences, want %d", test.statement, len(sequences), test.want)
		}
	}
}

func TestACallInALibraryIsFoundWhereverItsTypeComesFrom(t *testing.T) {
	const view = "library L { function f(T t) internal view { t.g(); } }"
	for _, files := range []fixture.Files{
		{"A.sol": "pragma solidity ^0.4.24; import './B.sol';" + view, "B.sol": "interface T { function g() external view; }"},
		{"A.sol": "pragma solidity ^0.8.0; import './Missing.sol';" + view},
		{"A.sol": "pragma solidity ^0.8.0; library L { function f(function() external g) internal { g(); } }"},
		{"A.sol": "pragma solidity ^0.4.24; library L { function f(function() external view g) internal view { g(); } }"},
	} {
		if got := len(sequencesOf(t, "call", files)); got != 1 {
			t.Errorf("%s: %d sequences, want 1", files["A.sol"], got)
		}
	}
}

// sequencesOf gives those of A.sol, for a rule that looks at one word.
func sequencesOf(t *testing.T, word string, files fixture.Files) []segment.Sequence {
	t.Helper()
	sources, err := project.Load(project.Options{Dir: fixture.New(t, files).Path, Paths: []string{"A.sol"}})
	if err != nil {
		t.Fatal(err)
	}
	rule, err := taught.New(weights.TaughtRule{ID: "r", Message: "m", Help: "h", Level: "note", Words: []string{word}})
	if err != nil {
		t.Fatal(err)
	}
	sequences, err := segment.Cut(resolve.NewProgram(), sources[0], segment.Options{Rules: []*segment.Rule{rule}})
	if err != nil {
		t.Fatal(err)
	}
	return sequences
}
