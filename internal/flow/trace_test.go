package flow_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
)

var update = flag.Bool("update", false, "rewrite testdata/*.trace")

// inLastContract analyses the contract that a text declares last.
func inLastContract(t *testing.T, text string, use func(*flow.Contract)) {
	t.Helper()
	source := ruletest.Source(t, text)
	contracts := resolve.NewProgram().Unit(source).Contracts
	contract, err := flow.Open(contracts[len(contracts)-1], resolve.VersionOf(source), &flow.Budget{})
	if err != nil {
		t.Fatal(err)
	}
	defer contract.Close()
	if err := contract.Attempt(func() { use(contract) }); err != nil {
		t.Fatal(err)
	}
}

func TestTracesAreAsRecorded(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.sol")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		inLastContract(t, string(text), func(contract *flow.Contract) {
			for _, entry := range contract.Exposed() {
				fmt.Fprintln(&got, contract.Trace(entry))
			}
		})
		recorded := strings.TrimSuffix(path, ".sol") + ".trace"
		if *update {
			if err := os.WriteFile(recorded, []byte(got.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(recorded); err != nil || got.String() != string(want) {
			t.Errorf("%s differs (%v). Run this test with -update, and read the change. Got:\n%s", recorded, err, &got)
		}
	}
}

func TestInitialValuesComeFromDeclarationsAndConstructors(t *testing.T) {
	const text = `contract Base { uint immutable fee; constructor(uint given) { fee = given; } }
		contract C is Base(1) {
			uint slippage = 2 * 50; uint unset; address owner; uint immutable chain = block.chainid;
			constructor() { owner = msg.sender; }
			function f() external view returns (uint, uint, address, uint, uint) { return (slippage, unset, owner, fee, chain); }
		}`
	inLastContract(t, text, func(contract *flow.Contract) {
		var got []string
		for _, v := range contract.Trace(contract.Exposed()[0]).Values {
			if v.Op == flow.Load || v.Op == flow.Immutable {
				got = append(got, fmt.Sprint(v, contract.InitialValues(v.Slot)))
			}
		}
		if want := "slippage [100]; unset []; owner [msg.sender]; fee [given]; chain [chainid]"; strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestEveryCallSiteOfALargeHelperIsFollowed(t *testing.T) {
	const sites = 20
	text := ruletest.Contract("function large(uint n) private { " + strings.Repeat("owed[owner] += n / 3;", 40) + " }" +
		"function f(uint n) external { " + strings.Repeat("large(n);", sites) + " }")
	inLastContract(t, text, func(contract *flow.Contract) {
		if events := contract.Trace(contract.Exposed()[0]).Events; len(events) != sites*40 {
			t.Errorf("got %d writes, want %d", len(events), sites*40)
		}
	})
}

func TestEveryValueLiesInTheFunctionOfItsFrame(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.sol")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		inLastContract(t, string(text), func(contract *flow.Contract) {
			for _, entry := range contract.Exposed() {
				for _, v := range contract.Trace(entry).Values {
					if function := v.Frame.Function.Decl; !function.Contains(v.Span) {
						t.Errorf("%s: %s lies outside %s", path, v, function.Name)
					}
				}
			}
		})
	}
}

func TestACopyInMemoryDoesNotSeeLaterWrites(t *testing.T) {
	const text = `contract C { struct S { uint n; } S s;
		function f() external returns (uint) { S memory copy = s; s.n = 0; return copy.n; } }`
	inLastContract(t, text, func(contract *flow.Contract) {
		events := contract.Trace(contract.Exposed()[0]).Events
		if returned := events[len(events)-1].Args[0].Bare(); returned.Op != flow.Load || returned.Stored != nil {
			t.Errorf("got %s, which holds %v; want the value from before the write", returned, returned.Stored)
		}
	})
}

func TestAReadOfWhatWasJustStoredRestsOnTheSameParameters(t *testing.T) {
	text := `pragma solidity ^0.8.0; contract C { uint total; function add(uint, uint n) external { total += n; require(total <= 9); } }`
	inLastContract(t, text, func(c *flow.Contract) {
		events := c.Trace(c.Exposed()[0]).Events
		if check := events[len(events)-1]; check.Kind != flow.Check || check.Value.Params != 1<<1 {
			t.Errorf("the check rests on the parameters %b, want the second", check.Value.Params)
		}
	})
}
