package mine

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/dataset/datasettest"
)

func TestLeads(t *testing.T) {
	list := func(labels, heldOut string, wanted bool) ([]Lead, *dataset.Set) {
		manifest := datasettest.Manifest(t, map[string]string{
			"manifest.toml": "split = 'split.tsv'\n[[set]]\nname = 's'\nour-labels = 'ours.jsonl'",
			"split.tsv":     datasettest.Split("s\tcopy.sol\tvalidation\n" + heldOut),
			"ours.jsonl":    labels,
			"s/bank.sol":    datasettest.Bank,
			"s/copy.sol":    strings.ReplaceAll(datasettest.Bank, "owed", "due"),
			"s/dice.sol":    datasettest.Dice,
			"s/mock.sol":    "contract MockPayer { bool paid; function pay() external { require(!paid); msg.sender.call{value: 1}(\"\"); paid = true; } }",
		})
		leads, err := Leads(manifest, manifest.Set("s"), rules.Cut, Options{
			Splits: []dataset.Split{dataset.Train, dataset.Validation}, Rules: []string{"reentrancy", "weak-randomness"}, Limit: 10,
			Rank: func(*segment.Sequence) (float64, bool) { return 0, wanted },
		})
		if err != nil {
			t.Fatal(err)
		}
		slices.SortFunc(leads, func(a, b Lead) int { return strings.Compare(a.Path, b.Path) })
		return leads, manifest.Set("s")
	}

	leads, set := list("", "", true)
	if len(leads) != 2 || leads[0].Path != "bank.sol" || leads[0].Entry != "Bank.withdraw" || !slices.Contains(leads[0].Flow, "7") {
		t.Fatalf("got %+v", leads)
	}
	for _, lead := range leads {
		lead.Label = dataset.Flawed
		if labelled, err := dataset.Folder(set.Folder, []dataset.Row{lead.Row}, dataset.Exact, rules.Cut); err != nil || len(labelled[0].Example.Bag) != 1 {
			t.Errorf("once labelled, %+v gives %+v, %v", lead.Row, labelled, err)
		}
	}

	labelledCopy := `{"path":"copy.sol","rule":"reentrancy","start":4,"end":8,"label":1}`
	if leads, _ := list(labelledCopy, "s\tdice.sol\ttest\n", true); len(leads) != 0 {
		t.Errorf("a labelled cluster or a test project was listed: %+v", leads)
	}
	if leads, _ := list("", "", false); len(leads) != 0 {
		t.Errorf("unwanted sinks were listed: %+v", leads)
	}
}

func TestRerankingDecidesWhichLeadsComeFirst(t *testing.T) {
	manifest := datasettest.Manifest(t, map[string]string{
		"manifest.toml": "split = 'split.tsv'\n[[set]]\nname = 's'",
		"split.tsv":     datasettest.Split(""),
		"s/bank.sol":    datasettest.Bank,
		"s/dice.sol":    datasettest.Dice,
	})
	selection := []string{"reentrancy", "weak-randomness"}
	for _, favoured := range selection {
		leads, err := Leads(manifest, manifest.Set("s"), rules.Cut, Options{
			Splits: []dataset.Split{dataset.Train}, Rules: selection, Limit: 10,
			Rank: func(*segment.Sequence) (float64, bool) { return 0, true },
			Rerank: func(sinks []dataset.Example) ([]float64, error) {
				ranks := make([]float64, len(sinks))
				ranks[slices.IndexFunc(sinks, func(sink dataset.Example) bool { return sink.Rule == favoured })] = 1
				return ranks, nil
			},
		})
		if err != nil || len(leads) < 2 || leads[0].Rule != favoured {
			t.Errorf("want %s first, got %+v, %v", favoured, leads, err)
		}
	}
}
