package classify

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

const wallet = `contract Wallet {
    modifier guarded() { require(uint(x) == f('a')); _; }
    function pay() external guarded {}
    function close() external guarded {}
}`

func parse(path, text string) *project.Source {
	return &project.Source{Path: path, Tree: solparser.Parse(text)}
}

func TestOneFindingHasAFlowForEachEntryPoint(t *testing.T) {
	findings := taughtFindings(t, parse("a.sol", wallet))
	if len(findings) != 1 {
		t.Fatalf("got %+v, want one finding", findings)
	}
	got := findings[0]
	if len(got.Flows) != 2 || got.Flows[0].Entry != "Wallet.close" || got.Flows[1].Entry != "Wallet.pay" || got.Flows[1].Steps[0].Location.Line != 3 {
		t.Errorf("flows: %+v", got.Flows)
	}
	got.Flows = nil
	want := finding.Finding{
		Rule: "mine", Level: finding.Warning, Confidence: 0.731, Message: "Flawed", Remedy: "Mend it",
		Location: finding.Location{Path: "a.sol", Line: 2, Column: 26, EndLine: 2, EndColumn: 52, Snippet: strings.Split(wallet, "\n")[1]},
		Contract: "Wallet", Function: "guarded", FunctionLine: 2,
		Fingerprint: "7833829f9af643ac95f64fa8", // baselines hold these: it must never change
		LineHash:    finding.HashLines(wallet).Of(2),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestFingerprintsFollowTheCodeAlone(t *testing.T) {
	original := taughtFindings(t, parse("a.sol", wallet))[0].Fingerprint
	for _, c := range []struct {
		from, to string
		same     bool
	}{
		{"contract", "\n\n// moved\ncontract", true},
		{"\n", "\r\n", true},
		{" == ", " /* why */\n\t==", true},
		{"uint(x) == f('a')", `uint256(x) == f("a")`, true},
		{"==", "!=", false},
		{"uint(", "uint8(", false},
		{"guarded", "other", false},
	} {
		got := taughtFindings(t, parse("b.sol", strings.ReplaceAll(wallet, c.from, c.to)))[0].Fingerprint
		if got == original != c.same {
			t.Errorf("%q to %q: fingerprint %s, was %s", c.from, c.to, got, original)
		}
	}
}

func TestSitesOfOneFlawGiveOneFinding(t *testing.T) {
	source := parse("a.sol", `pragma solidity ^0.8.0;
contract Bank {
    mapping(address => uint) owed;
    function a(address to) external {
        to.call{value: owed[msg.sender]}("");
        msg.sender.call("");
        owed[msg.sender] = 0;
    }
    function b() external {
        msg.sender.call{value: owed[msg.sender]}("");
        owed[msg.sender] = 0;
    }
}`)
	sequences, err := rules.CutOne(resolve.NewProgram(), source, "reentrancy", nil)
	if err != nil || len(sequences) != 3 {
		t.Fatalf("%d sequences, error %v", len(sequences), err)
	}
	d := newClassifier(t, weights.File{Student: weightstest.Constant(2, 1, "reentrancy")}, nil)
	slices.Reverse(sequences)
	got := d.Findings(sequences, finding.Note)
	if len(got) != 2 || got[0].Location.Line != 5 || got[1].Location.Line != 10 || !strings.Contains(got[0].Message, "owed") {
		t.Errorf("got %+v, want findings on lines 5 and 10", got)
	}
}

func TestAnEnormousLineIsNoSnippet(t *testing.T) {
	const padding = 5000
	got := taughtFindings(t, parse("a.sol", strings.Replace(wallet, "modifier", strings.Repeat(" ", padding)+"modifier", 1)))
	if at := got[0].Location; at.Snippet != "" || at.Column != padding+26 {
		t.Errorf("column %d, and a snippet of %d bytes", at.Column, len(at.Snippet))
	}
}

func TestATaughtSinkHasTheFactsOfItsStatement(t *testing.T) {
	source := parse("a.sol", "contract C { address last; function f() public { require(msg.sender == tx.origin); last = tx.origin; } }")
	flags, err := newClassifier(t, teach("mine", "tx.origin"), nil).Flagged(resolve.NewProgram(), source, finding.Silent)
	if err != nil {
		t.Fatal(err)
	}
	var inCondition []bool
	for _, sequence := range filter.Where(flags.Sequences, func(s segment.Sequence) bool { return s.Rule == "mine" }) {
		inCondition = append(inCondition, strings.Contains(fmt.Sprintf("%v", slices.Collect(sequence.Tokens[sequence.Sink].Facts.All())), "caller-anyone"))
	}
	if !slices.Equal(inCondition, []bool{true, false}) {
		t.Errorf("got %v, want the fact of the require on its own sink alone", inCondition)
	}
}

func findingsOf(t *testing.T, c *Classifier, source *project.Source) []finding.Finding {
	t.Helper()
	flags, err := c.Flagged(resolve.NewProgram(), source, finding.Silent)
	if err != nil {
		t.Fatal(err)
	}
	return c.Findings(flags.Sequences, finding.Note)
}

// taughtFindings flags every check.
func taughtFindings(t *testing.T, source *project.Source) []finding.Finding {
	return findingsOf(t, newClassifier(t, teach("mine", "require"), nil), source)
}

func TestATaughtSinkInADependencyIsReportedInOwnCode(t *testing.T) {
	source := parse("a.sol", `import "lib/b.sol"; contract Mine is Wallet { function spend() external guarded {} }`)
	source.Imports = []*project.Source{parse("lib/b.sol", wallet)}
	source.Imports[0].Dependency = true
	if got := taughtFindings(t, source); len(got) != 1 || got[0].Location.Path != "a.sol" || got[0].Function != "spend" {
		t.Errorf("got %+v, want a finding in spend", got)
	}
}

func TestEverySinkOfALongFunctionGetsABoundedSequence(t *testing.T) {
	source := parse("a.sol", "contract C { function f(uint n) public {"+strings.Repeat("require(n > 1);", 500)+"} }")
	flags, err := newClassifier(t, teach("mine", "require"), nil).Flagged(resolve.NewProgram(), source, finding.Silent)
	if err != nil || len(flags.Sequences) != 500 {
		t.Fatalf("got %d sequences, want 500: %v", len(flags.Sequences), err)
	}
	for _, sequence := range flags.Sequences {
		sinks := filter.Where(sequence.Tokens, func(token segment.Token) bool { return token.Facts.Has(segment.Sink) })
		if len(sequence.Tokens) > 100 || len(sinks) != 1 || sinks[0] != sequence.Tokens[sequence.Sink] {
			t.Fatalf("%d tokens and %d sinks, with the sink at %d", len(sequence.Tokens), len(sinks), sequence.Sink)
		}
	}
}

func TestAFindingYieldsToAnotherRulesAtTheSameEntryPoint(t *testing.T) {
	source := parse("a.sol", wallet)
	sequence := func(rule, yieldsTo string, entry int32) segment.Sequence {
		place := segment.Place{Source: source, Span: solparser.Span{Start: entry, End: entry + 1}}
		function := segment.Function{Place: place}
		return segment.Sequence{
			Rule: rule, Tokens: make([]segment.Token, 3), Site: place, Function: function, Entry: function,
			Evidence: segment.Evidence{YieldsTo: yieldsTo},
		}
	}
	const access, call = "access-control", "arbitrary-call"
	classifier := newClassifier(t, weights.File{Student: weightstest.Constant(2, 1, builtInIDs()...)}, nil)
	for name, c := range map[string]struct {
		sequences []segment.Sequence
		want      []string
	}{
		"same entry point":    {[]segment.Sequence{sequence(call, access, 0), sequence(access, "", 0)}, []string{access}},
		"another entry point": {[]segment.Sequence{sequence(call, access, 0), sequence(access, "", 9)}, []string{call, access}},
		"each yields":         {[]segment.Sequence{sequence(call, access, 0), sequence(access, call, 0)}, []string{access, call}},
	} {
		var got []string
		for _, found := range classifier.Findings(c.sequences, finding.Note) {
			got = append(got, found.Rule)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
