package dataset_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
)

// functions gives some functions, one a line, whose shapes depend on the seed alone.
func functions(seed uint64, count int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for range count {
		text.WriteString("function f() public {")
		for range 12 {
			fmt.Fprintf(&text, " a.m%d = b;", random.IntN(1000))
		}
		text.WriteString(" }\n")
	}
	return text.String()
}

func TestNearCopies(t *testing.T) {
	var index dataset.ShapeIndex
	index.Add(dataset.ShapeOf(datasettest.Dice))
	index.Add(dataset.ShapeOf(datasettest.Bank))
	copied := strings.NewReplacer("owed", "due", "\n", " // why\n", "= 0", "= 7", "external payable", "payable").Replace(datasettest.Bank)
	if near := index.NearCopies(dataset.ShapeOf(copied)); len(near) != 1 || near[0] != 1 {
		t.Errorf("a renamed copy is near %v", near)
	}
	if near := index.NearCopies(dataset.ShapeOf(functions(1, 1))); len(near) != 0 {
		t.Errorf("other code is near %v", near)
	}
}

func TestSplitKeepsCopiesTogetherButNotLibraries(t *testing.T) {
	const projects = 100
	files := map[string]string{
		"manifest.toml": "split = 'split.tsv'\n[[set]]\nname = 'a'\nproject-depth = 1\nlabels = 'labels.jsonl'\n[[set]]\nname = 'b'",
	}
	for i := range uint64(projects) {
		own := functions(i+1, 6)
		labelled, _, _ := strings.Cut(own, "\n")
		files[fmt.Sprintf("a/p%d/Own.sol", i)] = own
		files[fmt.Sprintf("a/p%d/Library.sol", i)] = functions(0, 20)
		files["a/labels.jsonl"] += fmt.Sprintf(`{"path":"p%d/Own.sol","rule":"r","label":1,"start":1,"end":1}`+"\n", i)
		files[fmt.Sprintf("b/fork%d.sol", i)] = strings.TrimPrefix(own, labelled) + functions(1000+i, 2)
	}
	manifest := datasettest.Manifest(t, files)
	splits, err := manifest.DrawSplits()
	if err != nil {
		t.Fatal(err)
	}
	var counts [3]int
	for i := range projects {
		split := splits.Of(manifest.Set("a"), fmt.Sprintf("p%d/Library.sol", i))
		if counts[split]++; splits.Of(manifest.Set("b"), fmt.Sprintf("fork%d.sol", i)) != split {
			t.Errorf("project %d and its fork lie apart", i)
		}
	}
	if counts != [3]int{60, 15, 25} {
		t.Errorf("train, validation and test hold %v projects", counts)
	}

	var text strings.Builder
	if err := splits.Write(&text); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(manifest.Split, []byte(strings.ReplaceAll(text.String(), "\n", "\r\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	if read, err := manifest.ReadSplits(); err != nil || !maps.Equal(read, splits) {
		t.Errorf("the split did not survive its file: %v", err)
	}
}

func TestThePinnedSplitIsTheDrawnOne(t *testing.T) {
	data := fixture.Data(t)
	manifest, err := dataset.ReadManifest("../manifest.toml", data)
	if err != nil {
		t.Fatal(err)
	}
	pinned, err := manifest.ReadSplits()
	if err != nil {
		t.Fatal(err)
	}
	// The packages were split last, and the other sets' splits do not depend on them. They are not among the packed sets.
	manifest.Sets = slices.DeleteFunc(manifest.Sets, func(set *dataset.Set) bool { return set.Name == "packages" })
	added := []*dataset.Set{manifest.Set("recent"), manifest.Set("contests"), manifest.Set("hacks")}
	if drawn, err := manifest.ExtendSplits(added); err != nil || !maps.Equal(drawn, pinned) {
		t.Errorf("%d projects are held out, and the file lists %d: %v", len(drawn), len(pinned), err)
	}
}
