package sarif_test

import (
	"bytes"
	"cmp"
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
	for _, c := range []struct {
		rule         string
		inForce, at  finding.Level
		id, severity string
	}{
		{"reentrancy", finding.Error, finding.Error, "reentrancy", "8.8"},
		{"reentrancy", finding.Error, finding.Note, "reentrancy/note", "3.9"},
		{"reentrancy", finding.Warning, finding.Warning, "reentrancy", "6.9"},
		{"reentrancy", finding.Note, finding.Note, "reentrancy", "3.9"},
		{"timestamp-dependence", finding.Error, finding.Error, "timestamp-dependence", "7.0"},
	} {
		found := reporttest.Reentrancy("V.sol", 12)
		found.Rule, found.Level = c.rule, c.at
		atRulesLevel := found
		atRulesLevel.Level = c.inForce
		for _, scanned := range []*scan.Result{reporttest.Result(found), reporttest.Result(found, atRulesLevel, found)} {
			for i := range scanned.Rules {
				scanned.Rules[i].Level = c.inForce
			}
			run := run(t, scanned)
			result := run.Results[len(run.Results)-1]
			rule := run.Tool.Driver.Rules[*result.RuleIndex]
			severity := rule.Properties["security-severity"]
			if *result.RuleID != c.id || rule.ID != c.id || severity != c.severity || sarif.RuleOf(c.id) != c.rule {
				t.Errorf("%+v: got %s under %s with %v", c, *result.RuleID, rule.ID, rule.Properties)
			}
			if added := len(run.Tool.Driver.Rules) - len(scanned.Rules); added != strings.Count(c.id, "/") {
				t.Errorf("%+v: %d rules were added", c, added)
			}
		}
	}
}
