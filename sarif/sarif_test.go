package sarif_test

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	gosarif "github.com/owenrumney/go-sarif/v2/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report/reporttest"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/sarif"
)

func write(t *testing.T, result *scan.Result) []byte {
	t.Helper()
	var out bytes.Buffer
	log := sarif.Log{Version: "v1.2.3", Category: "stip-ci", Rules: result.Rules, Findings: result.Findings, Problems: result.Problems}
	if err := log.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func run(t *testing.T, result *scan.Result) *gosarif.Run {
	t.Helper()
	report, err := gosarif.FromBytes(write(t, result))
	if err != nil {
		t.Fatal(err)
	}
	return report.Runs[0]
}

func TestPassesTheSchema(t *testing.T) {
	path := filepath.Join(cmp.Or(os.Getenv("STIP_CI_SHARED"), "../../shared"), "data", "sarif-schema-2.1.0.json")
	if _, err := os.Stat(path); err != nil {
		t.Skipf("set STIP_CI_SHARED to a folder that holds the SARIF schema: %v", err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}

	failed := reporttest.Result(reporttest.Reentrancy("a b/汉:1.sol", 12))
	failed.Problems = []finding.Problem{
		reporttest.Broken("B.sol"),
		{Level: finding.Error, Message: "unreadable", Location: finding.Location{Path: "/outside/C.sol"}},
		{Level: finding.Warning, Message: "no place"},
	}
	failed.Findings = append(failed.Findings, failed.Findings[0])
	failed.Findings[1].Level = finding.Note
	sparse := reporttest.Result(reporttest.Reentrancy("V.sol", 12))
	sparse.Findings[0].Flows = []finding.Flow{{Entry: "no steps"}}
	sparse.Rules[1].Level = finding.Silent
	for name, result := range map[string]*scan.Result{
		"no findings": reporttest.Result(), "no rules": {}, "failed files": failed, "sparse": sparse, "hostile": reporttest.HostileResult(),
	} {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(write(t, result)))
		if err == nil {
			err = schema.Validate(document)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestHoldsWhatGitHubReads(t *testing.T) {
	run := run(t, reporttest.Result(reporttest.Reentrancy("src/a b#1:.sol", 12)))
	result := run.Results[0]
	rule := run.Tool.Driver.Rules[*result.RuleIndex]
	site := result.Locations[0]
	for _, check := range [][2]any{
		{*run.Tool.Driver.SemanticVersion, "1.2.3"},
		{*run.AutomationDetails.ID, "stip-ci/"},
		{run.ColumnKind, "utf16CodeUnits"},
		{rule.ID, "reentrancy"},
		{rule.Properties["security-severity"], "8.8"},
		{*result.Level, "error"},
		{*site.PhysicalLocation.ArtifactLocation.URI, "src/a%20b%231%3A.sol"},
		{*site.PhysicalLocation.Region.EndColumn, 57},
		{*site.LogicalLocations[0].FullyQualifiedName, "Vault.withdraw"},
		{result.PartialFingerprints["primaryLocationLineHash"], "271789c17abda88f:1"},
		{len(result.CodeFlows[0].ThreadFlows[0].Locations), 3},
		{*result.RelatedLocations[1].PhysicalLocation.Region.StartLine, 14},
		{strings.Split(*result.Message.Text, "\n")[2], "[`balances\\[msg.sender\\]` is written](2)"},
	} {
		if check[0] != check[1] {
			t.Errorf("got %v, want %v", check[0], check[1])
		}
	}
	for _, rule := range run.Tool.Driver.Rules {
		if *rule.ShortDescription.Text == "" || strings.HasSuffix(*rule.FullDescription.Text, "…") || !strings.Contains(*rule.Help.Text, "```solidity") {
			t.Errorf("%s is not fully described", rule.ID)
		}
	}
}

func TestRepositoryTextMakesNoLinkOrPlaceholder(t *testing.T) {
	result := run(t, reporttest.HostileResult()).Results[0]
	text := *result.Message.Text
	if links := regexp.MustCompile(`\]\([^)]*\)`).FindAllString(text, -1); len(links) != 1 || links[0] != "](1)" {
		t.Errorf("links %q in %s", links, text)
	}
	if strings.Count(text, "{0}") != strings.Count(text, "{{0}}") {
		t.Errorf("a placeholder in %s", text)
	}
	uri, err := url.Parse(*result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	if err != nil || uri.Scheme != "" || uri.Path != reporttest.Hostile {
		t.Errorf("the path came back as %q, %v", uri, err)
	}
}

func TestFlowsStayWithinGitHubsLimit(t *testing.T) {
	found := reporttest.Reentrancy("V.sol", 12)
	for range 5000 {
		found.Flows = append(found.Flows, found.Flows[0])
	}
	steps := 0
	for _, flow := range run(t, reporttest.Result(found)).Results[0].CodeFlows {
		steps += len(flow.ThreadFlows[0].Locations)
	}
	if steps != 1000 {
		t.Errorf("%d steps", steps)
	}
}

func TestSeverityFollowsTheLevelInForce(t *testing.T) {
	const note, warning, highest = finding.Note, finding.Warning, finding.Error
	for _, c := range []struct {
		severity   float64
		inForce    finding.Level
		found      []finding.Level
		idPerLevel bool
		// Each is "id severity": of the descriptions in order, and of the one that each result points at.
		described, pointedAt string
	}{
		{8.8, highest, nil, false, "r 8.8;", ""},
		{8.8, highest, []finding.Level{note}, false, "r 3.9;", "r 3.9;"},
		{8.8, highest, []finding.Level{note, highest, note}, false, "r 8.8;r 3.9;", "r 3.9;r 8.8;r 3.9;"},
		{8.8, highest, []finding.Level{note}, true, "r 8.8;r/note 3.9;", "r/note 3.9;"},
		{8.8, highest, []finding.Level{note, highest}, true, "r 8.8;r/note 3.9;", "r/note 3.9;r 8.8;"},
		{8.8, warning, []finding.Level{warning}, true, "r 6.9;", "r 6.9;"},
		{8.8, note, []finding.Level{note}, true, "r 3.9;", "r 3.9;"},
		{2, highest, []finding.Level{highest}, false, "r 7.0;", "r 7.0;"},
	} {
		log := sarif.Log{IDPerLevel: c.idPerLevel, Rules: []finding.Rule{{ID: "r", Level: c.inForce, SecuritySeverity: c.severity}}}
		for _, level := range c.found {
			log.Findings = append(log.Findings, finding.Finding{Rule: "r", Level: level})
		}
		var out bytes.Buffer
		if err := log.Write(&out); err != nil {
			t.Fatal(err)
		}
		report, err := gosarif.FromBytes(out.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		rules, described, pointedAt := report.Runs[0].Tool.Driver.Rules, "", ""
		for _, rule := range rules {
			described += fmt.Sprintf("%s %s;", rule.ID, rule.Properties["security-severity"])
		}
		for _, result := range report.Runs[0].Results {
			pointedAt += fmt.Sprintf("%s %s;", *result.RuleID, rules[*result.RuleIndex].Properties["security-severity"])
			if sarif.RuleOf(*result.RuleID) != "r" {
				t.Errorf("%s does not lead back to its rule", *result.RuleID)
			}
		}
		if described != c.described || pointedAt != c.pointedAt {
			t.Errorf("%+v: got %q and %q", c, described, pointedAt)
		}
	}
}
