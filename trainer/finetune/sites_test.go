package finetune

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
	"github.com/stip-ci/stip-ci/weights"
)

// tills has contracts that each pay out an amount that they debit unchecked. They differ in what they do besides.
func tills(extras ...string) string {
	var text strings.Builder
	text.WriteString("pragma solidity ^0.8.20;\n")
	for i, extra := range extras {
		fmt.Fprintf(&text, "contract T%d { mapping(address => uint) held; function take(uint n) external { "+
			"unchecked { held[msg.sender] -= n; } %s payable(msg.sender).transfer(n); } }\n", i, extra)
	}
	return text.String()
}

// capped is a check that bounds nothing that matters, and tells a till from the check set's plain flaws.
const capped = "require(n < 1e30 && held[msg.sender] != 7);"

const dismissFirstTill = `{"path":"a.sol","start":2,"end":2,"rule":"integer-overflow","label":0}`

func retrain(t *testing.T, files fixture.Files, rows ...string) (report Report) {
	t.Helper()
	labels, err := readLabels(t, fixture.New(t, files), rows...)
	if err != nil {
		t.Fatal(err)
	}
	torchtest.Run(t, func(session *torch.Session) {
		if _, report, err = (&Tuner{Session: session, Seed: 1}).Run(t.Context(), weights.Shipped(), nil, labels); err != nil {
			t.Fatal(err)
		}
	})
	return report
}

func TestADismissalDoesNotTakeAnUnlabelledTwinAlong(t *testing.T) {
	report := retrain(t, fixture.Files{"a.sol": tills(""), "b.sol": tills("")}, dismissFirstTill)
	if len(report.Changes) != 0 ||
		!strings.Contains(report.String(), "a.sol:2 looks like the finding at b.sol:2, which no label dismisses") {
		t.Errorf("got\n%s", report)
	}
	wantError(t, report.Refusal(), "findings that no label dismisses")
}

func TestADismissalLeavesASimilarFindingAndIsListed(t *testing.T) {
	report := retrain(t, fixture.Files{"a.sol": tills(capped, "")}, dismissFirstTill)
	const want = "Lowered:\n\n    a.sol:2: integer-overflow in T0.take: from finding to silence\n"
	if len(report.Changes) != 1 || report.Refusal() != nil || !strings.Contains(report.String(), want) {
		t.Errorf("got %v after\n%s", report.Refusal(), report)
	}
}

func TestALabelInALibraryFindsItsSinksThroughTheCallers(t *testing.T) {
	labels, err := readLabels(t, fixture.New(t, fixture.Files{
		"Run.sol": "library Run { function on(address code) internal { (bool ok, ) = code.delegatecall(msg.data); require(ok); } }",
		"Use.sol": `import "./Run.sol"; contract Use { function run(address code) external { Run.on(code); } }`,
	}), `{"path":"Run.sol","start":1,"end":1,"rule":"delegatecall","label":0}`)
	if err != nil || len(labels.Examples) != 1 || len(labels.Sites) == 0 {
		t.Fatalf("got %+v, %v", labels, err)
	}
	scorer := detector.Scorers(weights.Shipped())["delegatecall"]
	protected := slices.ContainsFunc(labels.Sites, func(site *Site) bool { return len(site.protected(scorer, nil)) > 0 })
	if right, _ := CountRight(weights.Shipped(), labels.Examples); right != 0 || protected {
		t.Error("the label should be wrong so far, and dismiss every site")
	}
}

func TestWeightsThatHideAnUnlabelledFindingAreRefused(t *testing.T) {
	labels, err := readLabels(t, fixture.New(t, fixture.Files{"a.sol": tills("", "")}), dismissFirstTill)
	if err != nil {
		t.Fatal(err)
	}
	before, silent := detector.Scorers(weights.Shipped()), map[string]*detector.Scorer{}
	report := Report{Changes: changesAt(labels.Sites, before, silent, nil)}
	wantError(t, report.Refusal(), "would hide findings")
	if !strings.Contains(report.String(), "covers them:\n\n    a.sol:3: integer-overflow in T1.take") {
		t.Errorf("got\n%s", report)
	}
	coversAll := []*pattern{{class: class{"integer-overflow", dataset.Finding}}}
	if err := (Report{Changes: changesAt(labels.Sites, before, silent, coversAll)}).Refusal(); err != nil {
		t.Errorf("a pattern covers both: %v", err)
	}
}

func TestTheComparisonGoesByTheSettings(t *testing.T) {
	const settings = "weights = \"not-made-yet.safetensors\"\nexclude = [\"old\"]\n[rules.integer-overflow]\nthreshold = 1\n"
	files := fixture.Files{"a.sol": tills("", ""), "old/b.sol": tills(""), "stip-ci.toml": settings}
	labels, err := readLabels(t, fixture.New(t, files), dismissFirstTill)
	if err != nil {
		t.Fatal(err)
	}
	report := Report{Changes: changesAt(labels.Sites, detector.Scorers(weights.Shipped()), nil, nil)}
	const want = "a.sol:3: integer-overflow in T1.take: from note to silence"
	if text := report.String(); report.Refusal() != nil || !strings.Contains(text, want) || strings.Contains(text, "b.sol") {
		t.Errorf("got %v after\n%s", report.Refusal(), text)
	}

	files["stip-ci.toml"] = "excludes = []"
	_, err = readLabels(t, fixture.New(t, files), dismissFirstTill)
	wantError(t, err, `unknown key "excludes"`)
}

func TestALineAloneDoesNotLabelTheWholeFile(t *testing.T) {
	const row = `{"path":"a.sol","line":2,"rule":"integer-overflow","label":0}`
	labels, err := readLabels(t, fixture.New(t, fixture.Files{"a.sol": tills("", "")}), row)
	if err != nil || len(labels.Examples) > 0 || !strings.Contains(strings.Join(labels.LeftOut, ""), "no start and end") {
		t.Errorf("got %+v, %v", labels, err)
	}
}
