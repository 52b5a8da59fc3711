package segment_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
)

const payThenClear = `msg.sender.call{value: owed[msg.sender]}(""); owed[msg.sender] = 0;`

// callChain has f0 call f1 and so on, each `fanOut` times, down to a flaw.
func callChain(depth, fanOut int) string {
	var text strings.Builder
	text.WriteString("contract C { mapping(address => uint) owed; function run() external { f0(); }\n")
	for i := range depth {
		fmt.Fprintf(&text, "function f%d() private { %s }\n", i, strings.Repeat(fmt.Sprintf("f%d();", i+1), fanOut))
	}
	fmt.Fprintf(&text, "function f%d() private { %s } }", depth, payThenClear)
	return text.String()
}

func TestHostileShapesEndAndKeepTheirFlaw(t *testing.T) {
	for name, text := range map[string]string{
		"exploding calls": callChain(60, 3),
		"deep calls":      callChain(900, 1),
		"recursion":       contract(`function a() public { b(); } function b() public { a(); ` + payThenClear + ` }`),
		"repeated bodies": contract(`modifier twice { _; _; } function a() public ` + strings.Repeat("twice ", 60) + `{ ` + payThenClear + ` }`),
		"cyclic constant": contract(`uint constant A = B; uint constant B = A; function a() public { require(A > 1); ` + payThenClear + ` }`),
		"shared parts":    contract(`function a(bool c) public { ` + strings.Repeat("c = c && c || !c;", 500) + ` require(c); ` + payThenClear + ` }`),
		"last line":       contract(`uint n; function a(uint x) public { ` + strings.Repeat("if (x > n) n += x;", 5000) + payThenClear + ` }`),
	} {
		t.Run(name, func(t *testing.T) {
			if len(sequencesOf(t, text, segment.Reentrancy)) == 0 {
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
		"sinks":     contract(`function f(address t) external { ` + strings.Repeat(`t.delegatecall("");`, 30_000) + ` }`),
		"constants": contract(constants.String() + `function f() external { owed[owner] = K0; }`),
	} {
		if _, err := segment.File(resolve.NewProgram(), sourceOf(t, text)); !errors.As(err, new(*flow.LimitError)) {
			t.Errorf("%s: got %v, want a limit error", name, err)
		}
	}
}

func TestContractOverALimitIsRefusedAndOthersAreKept(t *testing.T) {
	text := callChain(1100, 1) + `contract D { mapping(address => uint) owed; function a() public { ` + payThenClear + ` } }`
	sequences, err := segment.File(resolve.NewProgram(), sourceOf(t, text))
	if limit := new(flow.LimitError); !errors.As(err, &limit) || limit.Name != "C.run" {
		t.Errorf("got %v, want a limit error for C.run", err)
	}
	if len(sequences) != 1 || sequences[0].Function.Contract != "D" {
		t.Errorf("got %d sequences, want the one of D", len(sequences))
	}
}
