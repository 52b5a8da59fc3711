package solparser_test

import (
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/solparser"
)

func TestOnlyWholeWordsOccur(t *testing.T) {
	const text = "pay _pay pay2 $pay repay a.pay(); // pay"
	if got := slices.Collect(solparser.Occurrences(text, "pay")); !slices.Equal(got, []int{0, 27, 37}) {
		t.Errorf("got %v", got)
	}
}

func TestWords(t *testing.T) {
	if got := slices.Collect(solparser.Words("$a_1.b (c)//d")); !slices.Equal(got, []string{"$a_1", "b", "c", "d"}) {
		t.Errorf("got %q", got)
	}
}
