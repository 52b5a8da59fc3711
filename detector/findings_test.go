package detector

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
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

// outlines gives each function of the wallet a token of word 1 in itself, and one of word 0 at the modifier's check.
func outlines(source *project.Source) []segment.Sequence {
	text := source.Tree.Text
	check := solparser.Span{Start: int32(strings.Index(text, "require")), End: int32(strings.Index(text, "; _;"))}
	var sequences []segment.Sequence
	for _, f := range source.Tree.Contracts[0].Functions[1:] {
		function := segment.Function{Contract: "Wallet", Name: f.Name, Place: segment.Place{Source: source, Span: f.Span}}
		tokens := []segment.Token{{Word: 1, Place: function.Place}, {Word: 0, Place: segment.Place{Source: source, Span: check}}}
		sequences = append(sequences, segment.Sequence{Tokens: tokens, Site: function.Place, Function: function, Entry: function})
	}
	return sequences
}

func taughtFindings(t *testing.T, outlines []segment.Sequence) []Finding {
	d := newDetector(t, teach("mine", segment.Words()[0]), nil)
	return d.Findings(d.TaughtSequences(outlines))
}

func TestOneFindingHasAFlowForEachEntryPoint(t *testing.T) {
	findings := taughtFindings(t, outlines(parse("a.sol", wallet)))
	if len(findings) != 1 {
		t.Fatalf("got %+v, want one finding", findings)
	}
	got := findings[0]
	if len(got.Flows) != 2 || got.Flows[0].Entry != "Wallet.close" || got.Flows[1].Entry != "Wallet.pay" || got.Flows[1].Steps[0].Location.Line != 3 {
		t.Errorf("flows: %+v", got.Flows)
	}
	got.Flows = nil
	want := Finding{
		Rule: "mine", Level: Warning, Confidence: 0.731, Message: "Flawed", Remedy: "Mend it",
		Location: Location{"a.sol", 2, 26, 2, 52, strings.Split(wallet, "\n")[1]},
		Contract: "Wallet", Function: "guarded", FunctionLine: 2,
		Fingerprint: "7833829f9af643ac95f64fa8", // baselines hold these: it must never change
		LineHash:    hashLines(wallet).of(2),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestFingerprintsFollowTheCodeAlone(t *testing.T) {
	original := taughtFindings(t, outlines(parse("a.sol", wallet)))[0].Fingerprint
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
		got := taughtFindings(t, outlines(parse("b.sol", strings.ReplaceAll(wallet, c.from, c.to))))[0].Fingerprint
		if got == original != c.same {
			t.Errorf("%q to %q: fingerprint %s, was %s", c.from, c.to, got, original)
		}
	}
}

func TestATaughtSinkInADependencyIsReportedInOwnCode(t *testing.T) {
	sequences, dependency := outlines(parse("a.sol", wallet))[:1], parse("lib/b.sol", wallet)
	dependency.Dependency = true
	sequences[0].Tokens[1].Place.Source = dependency
	if got := taughtFindings(t, sequences); len(got) != 1 || got[0].Location.Path != "a.sol" || got[0].Function != "pay" {
		t.Errorf("got %+v, want a finding in pay", got)
	}
}

func TestEverySinkOfALongFunctionGetsABoundedSequence(t *testing.T) {
	outline := outlines(parse("a.sol", wallet))[0]
	outline.Tokens = slices.Repeat(outline.Tokens, 500)
	sequences := newDetector(t, teach("mine", segment.Words()[0]), nil).TaughtSequences([]segment.Sequence{outline})
	if len(sequences) != 500 {
		t.Fatalf("got %d sequences, want 500", len(sequences))
	}
	for _, sequence := range sequences {
		sink := sequence.Tokens[sequence.Sink]
		if len(sequence.Tokens) > 2*taughtReach+1 || sink.Word != 0 || fmt.Sprintf("%v", slices.Collect(sink.Facts.All())) != "[sink]" {
			t.Fatalf("%d tokens, with the sink at %d", len(sequence.Tokens), sequence.Sink)
		}
	}
}

func TestMergeKeepsTheStrongestInAnyOrder(t *testing.T) {
	finding := func(line int, rule, entry string, level Level, confidence float64) Finding {
		return Finding{Rule: rule, Level: level, Confidence: confidence, Message: "from " + entry, Location: Location{Line: line},
			Flows: []Flow{{Entry: entry, strength: strength{level, confidence}}}}
	}
	all := []Finding{
		finding(1, "a", "x", Error, 0.6), finding(1, "a", "w", Note, 0.99), finding(1, "a", "y", Error, 0.9),
		finding(1, "a", "x", Note, 0.7), finding(1, "a", "z", Error, 0.9), finding(1, "b", "x", Note, 0.5), finding(2, "a", "x", Note, 0.5),
	}
	want := []Finding{all[2], all[5], all[6]}
	want[0].Flows = slices.Concat(all[2].Flows, all[4].Flows, all[0].Flows, all[1].Flows)

	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		random.Shuffle(len(all), reflect.Swapper(all))
		cut := random.IntN(len(all))
		if got := Merge(append(Merge(slices.Clone(all[:cut])), Merge(slices.Clone(all[cut:]))...)); !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %+v\nwant %+v", got, want)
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
	sequences, err := segment.Select(resolve.NewProgram(), source, segment.Reentrancy, nil)
	if err != nil || len(sequences) != 3 {
		t.Fatalf("%d sequences, error %v", len(sequences), err)
	}
	d := newDetector(t, weights.File{Student: weightstest.Constant(2, 1, segment.Reentrancy)}, nil)
	slices.Reverse(sequences)
	got := d.Findings(sequences)
	if len(got) != 2 || got[0].Location.Line != 5 || got[1].Location.Line != 10 || !strings.Contains(got[0].Message, "owed") {
		t.Errorf("got %+v, want findings on lines 5 and 10", got)
	}
}

func TestAnEnormousLineIsNoSnippet(t *testing.T) {
	got := taughtFindings(t, outlines(parse("a.sol", strings.Replace(wallet, "modifier", strings.Repeat(" ", maxSnippet)+"modifier", 1))))
	if at := got[0].Location; at.Snippet != "" || at.Column != maxSnippet+26 {
		t.Errorf("column %d, and a snippet of %d bytes", at.Column, len(at.Snippet))
	}
}

func TestATaughtSinkHasTheFactsOfItsStatement(t *testing.T) {
	source := parse("a.sol", "contract C { address last; function f() public { require(msg.sender == tx.origin); last = tx.origin; } }")
	outlines, err := segment.Outlines(resolve.NewProgram(), source)
	if err != nil {
		t.Fatal(err)
	}
	var inCondition []bool
	for _, sequence := range newDetector(t, teach("mine", "tx.origin"), nil).TaughtSequences(outlines) {
		inCondition = append(inCondition, strings.Contains(fmt.Sprintf("%v", slices.Collect(sequence.Tokens[sequence.Sink].Facts.All())), "caller-anyone"))
	}
	if !slices.Equal(inCondition, []bool{true, false}) {
		t.Errorf("got %v, want the fact of the require on its own sink alone", inCondition)
	}
}
