package classify

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/weights"
)

// Commit 74eb6c6 wrote team.safetensors. It teaches the rule tx-origin, and that paying by transfer before a write is a finding.
func TestWeightsThatAnEarlierReleaseRetrainedKeepWorking(t *testing.T) {
	file, err := weights.Load("testdata/released/team.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile("testdata/released/Team.sol")
	if err != nil {
		t.Fatal(err)
	}
	if !file.Superseded() || weights.Shipped().Superseded() {
		t.Fatal("only the earlier release's student is superseded")
	}
	for name, c := range map[string]struct {
		file *weights.File
		want string
	}{
		"shipped":   {weights.Shipped(), "reentrancy in take, access-control in hand"},
		"retrained": {file, "reentrancy in take, reentrancy in takeByTransfer, access-control in hand, tx-origin in hand"},
	} {
		classifier, err := New(c.file, nil)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, found := range findingsOf(t, classifier, parse("Team.sol", string(text))) {
			if found.Level > finding.Note {
				got = append(got, found.Rule+" in "+found.Function)
			}
		}
		if want := strings.Split(c.want, ", "); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
