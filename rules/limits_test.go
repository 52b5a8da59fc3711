package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules"
)

// callChain has f0 call f1 and so on, each `fanOut` times, down to a flaw.
func callChain(depth, fanOut int) string {
	var text strings.Builder
	text.WriteString("contract C { mapping(address => uint) owed; function run() external { f0(); }\n")
	for i := range depth {
		fmt.Fprintf(&text, "function f%d() private { %s }\n", i, strings.Repeat(fmt.Sprintf("f%d();", i+1), fanOut))
	}
	fmt.Fprintf(&text, "function f%d() private { %s } }", depth, ruletest.PayThenClear)
	return text.String()
}

func TestHostileShapesEndAndKeepTheirFlaw(t *testing.T) {
	for name, text := range map[string]string{
		"exploding calls": callChain(60, 3),
		"deep calls":      callChain(900, 1),
		"recursion":       ruletest.Contract(`function a() public { b(); } function b() public { a(); ` + ruletest.PayThenClear + ` }`),
		"repeated bodies": ruletest.Contract(`modifier twice { _; _; } function a() public ` + strings.Repeat("twice ", 60) + `{ ` + ruletest.PayThenClear + ` }`),
		"cyclic constant": ruletest.Contract(`uint constant A = B; uint constant B = A; function a() public { require(A > 1); ` + ruletest.PayThenClear + ` }`),
		"shared parts":    ruletest.Contract(`function a(bool c) public { ` + strings.Repeat("c = c && c || !c;", 500) + ` require(c); ` + ruletest.PayThenClear + ` }`),
		"many balances":   ruletest.Contract(`function a(uint x) public { ` + strings.Repeat("if (x > 1) x += address(this).balance;", 1500) + ruletest.PayThenClear + ` require(address(this).balance > x); }`),
		"last line":       ruletest.Contract(`uint n; function a(uint x) public { ` + strings.Repeat("if (x > n) n += x;", 5000) + ruletest.PayThenClear + ` }`),
	} {
		t.Run(name, func(t *testing.T) {
			if len(ruletest.Sequences(t, rules.Find("reentrancy"), text)) == 0 {
				t.Error("the flaw has no sequence")
			}
		})
	}
}

func TestCostlyFilesAreRefused(t *testing.T) {
	var constants strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&constants, "uint constant K%d = K%d + 1;", i, i+1)
	}
	for name, text := range map[string]string{
		"sinks":     ruletest.Contract(`function f(address t) external { ` + strings.Repeat(`t.delegatecall("");`, 30_000) + ` }`),
		"constants": ruletest.Contract(constants.String() + `function f() external { owed[owner] = K0; }`),
	} {
		if _, err := rules.Cut(resolve.NewProgram(), ruletest.Source(t, text)); !errors.As(err, new(*flow.LimitError)) {
			t.Errorf("%s: got %v, want a limit error", name, err)
		}
	}
}

func TestContractOverALimitIsRefusedAndOthersAreKept(t *testing.T) {
	text := callChain(1100, 1) + `contract D { mapping(address => uint) owed; function a() public { ` + ruletest.PayThenClear + ` } }`
	sequences, err := rules.Cut(resolve.NewProgram(), ruletest.Source(t, text))
	if limit := new(flow.LimitError); !errors.As(err, &limit) || limit.Name != "C.run" {
		t.Errorf("got %v, want a limit error for C.run", err)
	}
	if len(sequences) == 0 || slices.ContainsFunc(sequences, func(s segment.Sequence) bool { return s.Function.Contract != "D" }) {
		t.Errorf("got %d sequences, want only those of D", len(sequences))
	}
}

func TestPublicFunctionsThatCallEachOtherInRungsAreNotRefused(t *testing.T) {
	const rungs = 400
	var text strings.Builder
	for i := range rungs {
		for _, side := range "lr" {
			fmt.Fprintf(&text, "function %c%d(uint s) public returns (uint) { if (s * 7 > 9) return l%[3]d(s + 1); return r%[3]d(s); }", side, i, i+1)
		}
	}
	fmt.Fprintf(&text, "function l%d(uint s) public returns (uint) { return s; } function r%[1]d(uint s) public returns (uint) {}", rungs)
	flawed := ruletest.Contract(text.String() + "function take() external { l0(1); " + ruletest.PayThenClear + " }")
	if len(ruletest.Sequences(t, rules.Find("reentrancy"), flawed)) == 0 {
		t.Error("the flaw has no sequence")
	}
}
