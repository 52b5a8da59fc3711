package dump

import (
	"slices"
	"testing"
)

func TestScoresLayoutAndTheOrderOfFactsAreNoChange(t *testing.T) {
	before := parseSequences(`a.sol:3:9: A.f: delegatecall: error (scores: note 0.911, finding 0.902)
    2  entry         f                      open-to-users caller-anyone
->  3  delegatecall  to.delegatecall(data)  sink by-caller

a.sol:7:9: A.g: delegatecall: silent (scores: note 0.003, finding 0.003)
->  7  delegatecall  to.delegatecall(data)  sink caller-admin
`)
	after := parseSequences(`a.sol:3:9: A.f: delegatecall: note (scores: note 0.8, finding 0.1)
    2  entry          f                       caller-anyone open-to-users
->  3  delegatecall   to.delegatecall(data)   by-caller sink

a.sol:7:9: A.g: delegatecall: silent (scores: note 0.003, finding 0.003)
->  7  delegatecall  to.delegatecall(data)  sink caller-holder
`)
	want := []string{
		"- a.sol:7:9: A.g: delegatecall | -> 7 delegatecall to.delegatecall(data) caller-admin sink",
		"+ a.sol:7:9: A.g: delegatecall | -> 7 delegatecall to.delegatecall(data) caller-holder sink",
	}
	if got := Difference(before, after); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASecondCopyOfALineIsAChange(t *testing.T) {
	if got := Difference([]string{"a", "b"}, []string{"b", "a", "a"}); !slices.Equal(got, []string{"+ a"}) {
		t.Errorf("got %q", got)
	}
}
