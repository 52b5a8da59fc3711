package resolve

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// link parses files and follows imports by their exact path.
func link(t *testing.T, files map[string]string) map[string]*project.Source {
	t.Helper()
	sources := map[string]*project.Source{}
	for path, text := range files {
		sources[path] = &project.Source{Path: path, Tree: solparser.Parse(text)}
		if errs := sources[path].Tree.Errors; len(errs) > 0 {
			t.Fatalf("%s: %v", path, errs[0])
		}
	}
	for _, source := range sources {
		for _, directive := range source.Tree.Imports {
			source.Imports = append(source.Imports, sources[directive.Path])
		}
	}
	return sources
}

func unitOf(t *testing.T, text string) *Unit {
	t.Helper()
	return NewProgram().Unit(link(t, map[string]string{"a": text})["a"])
}

func TestLineageFollowsC3(t *testing.T) {
	unit := unitOf(t, `contract O {} contract A is O {} contract B is O {} contract C is O, Gone {} contract D is B, A, C {}`)
	lineage := unit.Lookup("D").(*Contract).Lineage()
	var order []string
	for _, contract := range lineage.Order {
		order = append(order, contract.Decl.Name)
	}
	if want := []string{"D", "C", "A", "B", "O"}; !slices.Equal(order, want) || !slices.Equal(lineage.Missing, []string{"Gone"}) {
		t.Errorf("order %v, missing %v; want %v and Gone", order, lineage.Missing, want)
	}
}

func TestLineageRefusesCyclesAndHugeFamilies(t *testing.T) {
	var deep strings.Builder
	deep.WriteString("contract C0 {}")
	for i := 1; i <= MaxBases; i++ {
		fmt.Fprintf(&deep, "contract C%d is C%d {}", i, i-1)
	}
	for text, want := range map[string]error{"contract A is B {} contract B is A {}": errCyclic, deep.String(): errTooLarge} {
		contracts := unitOf(t, text).Contracts
		if got := contracts[len(contracts)-1].Lineage().Err; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestRepeatedNameMeansTheNearestEarlierContract(t *testing.T) {
	contracts := unitOf(t, `contract Base {} contract One is Base {} contract Base {} contract Two is Base {}`).Contracts
	if contracts[1].Lineage().Order[1] != contracts[0] || contracts[3].Lineage().Order[1] != contracts[2] {
		t.Error("a contract took the wrong one of two bases of one name")
	}
}

func TestLookupFollowsEveryFormOfImport(t *testing.T) {
	unit := NewProgram().Unit(link(t, map[string]string{
		"main":  `import "all"; import {Hidden as Shown} from "some"; import * as N from "some"; import "gone";`,
		"all":   `import "main"; import "deep"; contract Near {}`,
		"deep":  `contract Far {}`,
		"some":  `contract Hidden {} contract Other {}`,
		"apart": `contract Apart {}`,
	})["main"])
	for name, want := range map[string]string{"Near": "Near", "Far": "Far", "Shown": "Hidden", "Hidden": "", "Other": "", "Apart": ""} {
		got := ""
		if contract, ok := unit.Lookup(name).(*Contract); ok {
			got = contract.Decl.Name
		}
		if got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if MemberOf(unit.Lookup("N"), "Other") == nil {
		t.Error("N.Other was not found")
	}
}

func TestOverloadsKeepTheOverrideOfEachSignature(t *testing.T) {
	unit := unitOf(t, `
		contract A { function f(uint a) public virtual {} function f(address a) public {} }
		contract B is A { function f(uint256 a) public override {} }`)
	derived := unit.Lookup("B").(*Contract)
	owners := func(after *Contract) (names string) {
		for _, function := range derived.Overloads(nil, "f", after) {
			names += function.Contract.Decl.Name
		}
		return names
	}
	if owners(nil) != "BA" || owners(derived) != "AA" {
		t.Errorf("f is in %q and super.f in %q; want BA and AA", owners(nil), owners(derived))
	}
}

func TestAttachedGoesByTheReceiversType(t *testing.T) {
	scope := unitOf(t, `
		library U { function twice(uint a) internal {} }
		library S { function twice(int a) internal {} }
		contract Base { using U for uint; using S for int; }
		contract C is Base {}`).Lookup("C").(*Contract).Scope()
	for typ, want := range map[string]string{"uint256": "U", "int256": "S", "bool": ""} {
		got := ""
		for _, function := range scope.Attached(nil, Elementary(typ), "twice") {
			got += function.Contract.Decl.Name
		}
		if got != want {
			t.Errorf("%s has twice from %q, want %q", typ, got, want)
		}
	}
}

func TestVersionOf(t *testing.T) {
	for _, test := range []struct {
		text, compiler string
		want           Version
	}{
		{text: "pragma solidity ^0.4.24;", want: 4},
		{text: "pragma solidity 0.7.6;", compiler: "0.8.20", want: 7},
		{text: "pragma solidity >=0.6.0 <0.8.0;", want: 7},
		{text: "pragma solidity >= 0.6.0 < 0.8.5;", want: 8},
		{text: "pragma solidity ^0.5.0 || ^0.6.0;", want: 6},
		{text: "pragma solidity 0.5.0 - 0.7.2;", want: 7},
		{text: "pragma solidity >=0.4.22;", want: 8},
		{text: "pragma solidity >=0.4.22;", compiler: "0.6.12", want: 6},
		{text: `pragma solidity >=0.4.22; import "old";`, compiler: "0.8.1", want: 5},
		{text: "pragma solidity >=0.5.0; contract C {}", want: 7},
		{text: "pragma solidity >=0.5.0; contract C {}", compiler: "*", want: 8},
		{text: "pragma solidity >=0.6.0; contract C {}", compiler: "0.5.16", want: 7},
		{text: "pragma solidity >=0.5.0; contract C {}", compiler: "0.7.6 || 0.8.1", want: 8},
		{text: "pragma solidity >=0.5.0; contract C {}", compiler: "*;0.6.2;0.8.1", want: 6},
		{text: "pragma solidity >=0.5.0 <0.8.0; contract C {}", compiler: "0.5.17 || 0.8.1", want: 5},
		{text: "pragma solidity >=0.5.0; contract C { function f() public { unchecked {} } }", want: 8},
		{text: "pragma solidity >=0.5.0; contract C { function f() public { uint id = block.chainid; } }", want: 8},
		{text: "pragma solidity >=0.5.0; library L { function f() internal {} }", want: 8},
		{text: "contract C { function f() {} }", want: 4},
		{text: "contract C { function f() public { uint t = now; } }", want: 6},
		{text: "contract C { function f() public { /* now */ } }", want: 8},
		{text: "pragma solidity ^0.99.0;", want: 8},
	} {
		source := link(t, map[string]string{"a": test.text, "old": "pragma solidity ^0.5.1;"})["a"]
		source.Compilers = strings.FieldsFunc(test.compiler, func(r rune) bool { return r == ';' })
		if got := VersionOf(source); got != test.want {
			t.Errorf("%q with compiler %q is 0.%d, want 0.%d", test.text, test.compiler, got, test.want)
		}
	}
}

func TestAnHeirOnlyAddsIfItReplacesNothing(t *testing.T) {
	const base = `abstract contract Base { modifier m() virtual { _; } function f() public virtual m {} function hook() internal virtual; }
		contract Mixin { function hook() internal virtual {} }
		interface I { function f() external; }`
	for heir, want := range map[string]bool{
		"is Base, I { constructor() {} function f(uint a) external {} }": true,
		"is Base { function f() public override {} }":                    false,
		"is Base { modifier m() override { revert(); _; } }":             false,
		"is Base, Mixin {}": false,
	} {
		contracts := unitOf(t, base+"contract Heir "+heir).Contracts
		if got := contracts[len(contracts)-1].OnlyAddsTo(contracts[0]); got != want {
			t.Errorf("%s: got %t", heir, got)
		}
	}
}
