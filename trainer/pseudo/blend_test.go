package pseudo

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/network"
)

func TestBlendsMixTheFactsOfOneHeadAndLeaveTheOriginals(t *testing.T) {
	item := func(head int, facts ...segment.Fact) network.Item {
		return network.Item{Head: head, Sequence: dataset.Sequence{Tokens: []dataset.Token{{Facts: segment.FactsOf(facts...)}}}}
	}
	items := slices.Repeat([]network.Item{item(0, 0, 1), item(0, 0, 2), item(1, 3)}, 100)
	seen := map[segment.Facts]bool{}
	for _, blended := range Blend(items, rand.New(rand.NewPCG(1, 1))) {
		if facts := blended.Tokens[0].Facts; blended.Head == 0 {
			seen[facts] = true
		} else if facts != segment.FactsOf(3) {
			t.Fatal("a blend took facts from another head")
		}
	}
	want := []segment.Facts{segment.FactsOf(0), segment.FactsOf(0, 1), segment.FactsOf(0, 2), segment.FactsOf(0, 1, 2)}
	if len(seen) != len(want) || slices.ContainsFunc(want, func(facts segment.Facts) bool { return !seen[facts] }) {
		t.Errorf("got %d sets of facts, want the four that keep the shared one", len(seen))
	}
	if items[0].Tokens[0].Facts != segment.FactsOf(0, 1) {
		t.Error("an original changed")
	}
}
