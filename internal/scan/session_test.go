package scan_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// related has a file for each way of depending on Oracle.sol, and some that merely look as if they did.
var related = fixture.Files{
	"IOracle.sol": "interface IOracle { function price() external returns (uint256); }",
	"Base.sol":    "abstract contract Base {}",
	"Store.sol": "library Store { struct S { uint256 x; } " +
		"function get() internal pure returns (S storage s) { assembly { s.slot := 7 } } }",
	"Oracle.sol": `import {IOracle as Priced} from "./IOracle.sol"; import "./Base.sol"; import "./Store.sol";
		contract Oracle is Priced, Base { function price() external returns (uint256) { Store.get(); return 1; } }`,
	"Importer.sol": `import "./Oracle.sol"; contract Importer {}`,
	"Caller.sol":   `import "./IOracle.sol"; contract Caller { IOracle oracle; function ask() external { oracle.price(); } }`,
	"ICaller.sol":  "interface ICaller { function ask() external; }",
	"Outer.sol":    `import "./ICaller.sol"; contract Outer { function f(address a) external { ICaller(a).ask(); } }`,
	"Facet.sol":    `import "./Store.sol"; contract Facet { function f() external { Store.get(); } }`,
	"Rival.sol":    `import "./IOracle.sol"; contract Rival is IOracle { function price() external returns (uint256) { return 2; } }`,
	"Sibling.sol":  `import "./Base.sol"; contract Sibling is Base {}`,
	"Apart.sol":    clean,
}

// The files that depend on Oracle.sol are itself, Importer, Caller, Outer, Facet, and its bases Base and IOracle.
const dependentsOfOracle = 7

func TestASessionScansAgainOnlyWhatAChangeReaches(t *testing.T) {
	folder, scanned := fixture.New(t, related), 0
	s, err := scan.Open(scan.Options{Dir: folder.Path, Progress: func(int, int) { scanned++ }})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Importers(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		path, text string
		scans      int
		want       string
	}{
		{scans: len(related)},
		{scans: 0},
		{"Oracle.sol", edit(related["Oracle.sol"], "return 1", "return 3"), dependentsOfOracle, ""},
		{"Apart.sol", edit(vault, "Vault", "Clean"), 1, "Apart.sol"},
		{"Apart.sol", `import "./Base.sol";`, len(related), ""},
	} {
		if step.path != "" {
			folder.Write(fixture.Files{step.path: step.text})
			s.Changed(step.path)
		}
		scanned = 0
		result, err := s.Report(t.Context(), s.Files)
		if err != nil {
			t.Fatal(err)
		}
		if expect(t, result, step.want); scanned != step.scans {
			t.Errorf("a change to %q scans %d files, want %d", step.path, scanned, step.scans)
		}
	}
}

func TestDiffRescansTheCallersOfAnImplementation(t *testing.T) {
	repo := fixture.Repository(t, related)
	repo.Write(fixture.Files{"Oracle.sol": related["Oracle.sol"] + "\nerror Edited();"})
	if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != dependentsOfOracle {
		t.Errorf("%d files were scanned", result.Scanned)
	}
	repo.Remove("Oracle.sol")
	if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != dependentsOfOracle-1 {
		t.Errorf("once it is deleted, %d files were scanned", result.Scanned)
	}
}

func TestAFlawThatAnImplementationBringsIsFoundInItsCaller(t *testing.T) {
	t.Run("by inheritance", func(t *testing.T) { findsFlawInCaller(t, `import "./ITreasury.sol"; contract Treasury is ITreasury`) })
	t.Run("by its methods", func(t *testing.T) { findsFlawInCaller(t, "contract MainTreasury") })
}

func findsFlawInCaller(t *testing.T, head string) {
	treasury := head + " { function pay(address to, uint256 amount) external { BODY } }"
	repo := fixture.Repository(t, fixture.Files{
		"ITreasury.sol": "interface ITreasury { function pay(address to, uint256 amount) external; }",
		"Treasury.sol":  edit(treasury, "BODY", ""),
		"Vault.sol": edit(vault, "contract Vault {", `import "./ITreasury.sol"; contract Vault { ITreasury immutable treasury;`,
			`(bool ok, ) = msg.sender.call{value: amount}("");`, "treasury.pay(msg.sender, amount);", "require(ok);", ""),
	})
	only := []string{"reentrancy"}
	expect(t, run(t, repo, scan.Options{Rules: only}), "")
	repo.Write(fixture.Files{"Treasury.sol": edit(treasury, "BODY", pays)})
	for _, options := range []scan.Options{
		{}, {Diff: "main"}, {Diff: "main", Paths: []string{"Vault.sol"}}, {PreCommit: true, Paths: []string{"Treasury.sol"}},
	} {
		options.Rules = only
		expect(t, run(t, repo, options), "Vault.sol")
	}
}

func TestAFlawThatAFactoryBringsIsFoundInItsClone(t *testing.T) {
	const factory = `import "./IEscrow.sol"; contract Factory { address immutable curator = msg.sender; address template;
		function make(IToken token) external { GUARD IEscrow(Clones.clone(template)).initialize(token); } }`
	repo := fixture.Repository(t, fixture.Files{
		"IEscrow.sol": `interface IToken { function transfer(address, uint256) external returns (bool);
			function transferFrom(address, address, uint256) external returns (bool); }
			interface IEscrow { function initialize(IToken token) external; }`,
		"Escrow.sol": `pragma solidity ^0.8.0; import "./IEscrow.sol"; contract Escrow { IToken token; mapping(address => uint256) credit;
			function initialize(IToken chosen) external { require(address(token) == address(0)); token = chosen; }
			function pay(uint256 amount) external { token.transferFrom(msg.sender, address(this), amount); credit[msg.sender] += amount; }
			function refund() external { token.transfer(msg.sender, credit[msg.sender]); credit[msg.sender] = 0; } }`,
		"Factory.sol": edit(factory, "GUARD", "require(msg.sender == curator);"),
	})
	only := []string{"reentrancy"}
	expect(t, run(t, repo, scan.Options{Rules: only}), "")
	repo.Write(fixture.Files{"Factory.sol": edit(factory, "GUARD", "")})
	for _, options := range []scan.Options{{}, {Diff: "main"}, {PreCommit: true, Paths: []string{"Factory.sol"}}} {
		options.Rules = only
		expect(t, run(t, repo, options), "Escrow.sol")
	}
}
