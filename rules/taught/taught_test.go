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
	} {
		folder := fixture.New(t, fixture.Files{
			"A.sol": "import './B.sol'; contract A is B { function f(address a) external { g(a); } }",
			"B.sol": "import './C.sol'; contract B is C {}",
			"C.sol": "contract C { function g(address a) internal { " + test.statement + " } }",
		})
		sources, err := project.Load(project.Options{Dir: folder.Path, Paths: []string{"A.sol"}})
		if err != nil {
			t.Fatal(err)
		}
		rule, err := taught.New(weights.TaughtRule{ID: "r", Message: "m", Help: "h", Level: "note", Words: []string{test.word}})
		if err != nil {
			t.Fatal(err)
		}
		sequences, err := segment.Cut(resolve.NewProgram(), sources[0], segment.Options{Rules: []*segment.Rule{rule}})
		if err != nil || len(sequences) != test.want {
			t.Errorf("%s: %d sequences and %v, want %d", test.statement, len(sequences), err, test.want)
		}
	}
}
