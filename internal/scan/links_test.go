package scan_test

import (
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

const (
	treasuryInterface = "interface ITreasury { " + payMethod + " external; }"
	treasuryBody      = " { " + payMethod + " external { " + pays + " } }"

	// adapter trades with no limit, and router calls it through an interface.
	adapter = `interface IRouter { function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256)
			external returns (uint256[] memory); }
		interface IToken { function transferFrom(address, address, uint256) external returns (bool); }
		import "./IStep.sol"; contract Adapter is IStep { IRouter immutable router;
		function sell(address[] calldata path, uint256 amount) external returns (uint256) {
			IToken(path[0]).transferFrom(msg.sender, address(this), amount);
			return router.swapExactTokensForTokens(amount, 0, path, msg.sender, block.timestamp)[1]; } }`
	stepInterface = "interface IStep { function sell(address[] calldata path, uint256 amount) external returns (uint256); }"
	router        = `import "./IStep.sol"; contract Route { IStep immutable step;
		function run(address[] calldata path, uint256 amount, uint256 least) external {
			uint256 got = step.sell(path, amount); <<require(got >= least);|>> } }`

	// logic guards nothing but close, and so relies on a front.
	layout = `interface IERC20 { function transfer(address, uint256) external returns (bool); }
		contract Layout { address governor; address module; IERC20 coin; }`
	logic = `import "./Layout.sol"; contract Logic is Layout {
		function close() external { require(msg.sender == governor); delete coin; }
		function sweep(address to, uint256 amount) external { coin.transfer(to, amount); } }`
	front       = `import "./Layout.sol"; contract Front is Layout { constructor(address code) { (governor, module) = (msg.sender, code); }`
	frontsGuard = " { <<require(msg.sender == governor);|>> "

	openToken = `pragma solidity ^0.8.20;
		contract Token { mapping(address => uint) public balanceOf; uint public totalSupply;
		function mint(address to, uint n) external { balanceOf[to] += n; totalSupply += n; }
		function transfer(address to, uint n) external { balanceOf[msg.sender] -= n; balanceOf[to] += n; } }`

	escrow = `interface IToken { function transfer(address, uint256) external returns (bool);
			function transferFrom(address, address, uint256) external returns (bool); }
		contract Escrow { IToken token; mapping(address => uint256) credit;
		function initialize(IToken chosen) external { require(address(token) == address(0)); token = chosen; }
		function pay(uint256 amount) external { token.transferFrom(msg.sender, address(this), amount); credit[msg.sender] += amount; } }`
)

// Each project has one edit, `<<old|new>>`, which alters the findings of a file that it leaves alone. An empty file is absent.
var farEdits = map[string]fixture.Files{
	"an implementation that imports no interface comes": {
		"ITreasury.sol": treasuryInterface, "Direct.sol": linked["Direct.sol"], "Treasury.sol": "<<|contract Treasury" + treasuryBody + ">>",
	},
	"the second contract that matches an interface goes": {
		"ITreasury.sol": treasuryInterface, "Direct.sol": linked["Direct.sol"], "Main.sol": "contract MainTreasury" + treasuryBody,
		"Spare.sol": "<<contract SpareTreasury" + treasuryBody + "|>>",
	},
	"a base loses the method by which its heir matched": {
		"ITreasury.sol": treasuryInterface, "Direct.sol": linked["Direct.sol"], "Main.sol": "contract MainTreasury" + treasuryBody,
		"Base.sol":  "abstract contract Base { <<" + payMethod + " external {}|>> }",
		"Spare.sol": `import "./Base.sol"; contract SpareTreasury is Base {}`,
	},
	"an interface gains a base": {
		"ITreasury.sol": treasuryInterface, "Direct.sol": linked["Direct.sol"],
		"IBank.sol": `import "./ITreasury.sol"; interface IBank <<|is ITreasury>> {}`,
		"Bank.sol":  `import "./IBank.sol"; contract Bank is IBank` + treasuryBody,
	},
	"an interface loses a base": {
		"ITreasury.sol": treasuryInterface, "Direct.sol": linked["Direct.sol"], "Treasury.sol": "contract Treasury" + treasuryBody,
		"IBank.sol": `import "./ITreasury.sol"; interface IBank <<is ITreasury|>> {}`,
		"Bank.sol":  `import "./IBank.sol"; contract Bank is IBank { ` + payMethod + " external {} }",
	},
	"the contract that an interface is named after loses its heir": {
		"ITreasury.sol": edit(treasuryInterface, "external;", "external; function other() external;"), "Direct.sol": linked["Direct.sol"],
		"Treasury.sol": "contract Treasury" + treasuryBody, "Next.sol": `<<import "./Treasury.sol"; contract Next is Treasury {}|>>`,
	},
	"an interface has its contract's very name": {
		"ITreasury.sol": "interface Treasury { " + payMethod + " external; function other() external; }",
		"Direct.sol":    edit(linked["Direct.sol"], "{ ITreasury", "{ Treasury"),
		"Treasury.sol":  "contract Treasury { " + payMethod + " external { " + paysOrNot + " } }",
	},
	"a dependency that is called by its own type": {
		"foundry.toml": "", "lib/bank/src/Treasury.sol": "contract Treasury { " + payMethod + " external { " + paysOrNot + " } }",
		"src/Direct.sol": payer(`import "bank/Treasury.sol"; contract Direct { Treasury immutable treasury;`,
			"treasury.pay(msg.sender, amount);"),
	},
	"storage that a dependency hands out": {
		"foundry.toml": "", "lib/store/src/Store.sol": linked["Store.sol"],
		"src/Setter.sol": edit(linked["Setter.sol"], "./", "store/"), "src/Runner.sol": edit(linked["Runner.sol"], "./", "store/"),
	},
	"a router drops its limit": {"IStep.sol": stepInterface, "Adapter.sol": adapter, "Route.sol": router},
	"a router stops calling": {
		"IStep.sol": stepInterface, "Adapter.sol": adapter,
		"Route.sol": edit(router, "<<require(got >= least);|>>", "require(got >= least);",
			"step.sell(path, amount)", "<<step.sell(path, amount)|amount>>"),
	},
	"a router's heir drops its limit": {
		"IStep.sol": stepInterface, "Adapter.sol": adapter,
		"Route.sol": edit(router, "contract", "abstract contract", "<<require(got >= least);|>> }",
			"check(got, least); } function check(uint256, uint256) internal virtual;"),
		"Heir.sol": `import "./Route.sol"; contract Heir is Route {
			function check(uint256 got, uint256 least) internal override { <<require(got >= least);|>> } }`,
	},
	"a front that names a method drops its guard": {"Layout.sol": layout, "Logic.sol": logic,
		"Front.sol": front + "function pay(address to, uint256 amount) external" + frontsGuard +
			`(bool ok, ) = module.delegatecall(abi.encodeWithSignature("sweep(address,uint256)", to, amount)); require(ok); } }`,
	},
	"a front that forwards one call drops its guard": {"Layout.sol": layout, "Logic.sol": logic,
		"Front.sol": "contract Front { address governor = msg.sender; address module; function sweep(address, uint256) external" +
			frontsGuard + "(bool ok, ) = module.delegatecall(msg.data); require(ok); } }",
	},
	"a front that forwards all calls drops its guard": {"Layout.sol": layout, "Logic.sol": logic,
		"Front.sol": front + "fallback() external" + frontsGuard + "(bool ok, ) = module.delegatecall(msg.data); require(ok); } }",
	},
	"a token is imported from afar": system(fixture.Files{
		"All.sol": `import "./Token.sol";`, "User.sol": `<<|import "./All.sol";>> contract User {}`,
	}),
	"a file with no contract imports a token": system(fixture.Files{
		"All.sol": `<<|import "./Token.sol";>> error None();`, "User.sol": `import "./All.sol"; contract User {}`,
	}),
	"a token's only user loses its heir": system(fixture.Files{
		"User.sol": `import "./Token.sol"; contract User {}`, "Heir.sol": `<<import {User} from "./User.sol"; contract Heir is User {}|>>`,
	}),
	"a comment makes a test of the fourth contract": system(fixture.Files{"D.sol": "<<|// For testing only.>>\ncontract D {}"}),
	"the fourth contract is made abstract":          system(fixture.Files{"D.sol": "<<|abstract>> contract D {}"}),
	"a factory creates a mock through an alias of its file": {
		"src/Mock.sol": edit(vault, "Vault", "MockVault"),
		"src/Factory.sol": `import "./Mock.sol" as All; import "./Mock.sol";
			contract Factory { function make() external { <<|new All.MockVault ();>> } }`,
	},
	"a front's library drops its guard": {"Layout.sol": layout, "Logic.sol": logic,
		"Auth.sol": "library Auth { function check(address governor) internal view" + frontsGuard + "} }",
		"Front.sol": `import "./Auth.sol"; ` + front +
			"fallback() external { Auth.check(governor); (bool ok, ) = module.delegatecall(msg.data); require(ok); } }",
	},
	"a front that delegates through a library drops its guard": {"Layout.sol": layout, "Logic.sol": logic,
		"Calls.sol": "library Calls { function functionDelegateCall(address to) internal { (bool ok, ) = to.delegatecall(msg.data); require(ok); } }",
		"Front.sol": `import "./Calls.sol"; ` + front + "fallback() external" + frontsGuard + "Calls.functionDelegateCall(module); } }",
	},
	"a front whose library names the method drops its guard": {"Layout.sol": layout, "Logic.sol": logic,
		"Calls.sol": `library Calls { function payment(address to, uint256 amount) internal pure returns (bytes memory) {
			return abi.encodeWithSignature("sweep(address,uint256)", to, amount); } }`,
		"Front.sol": `import "./Calls.sol"; ` + front + "function pay(address to, uint256 amount) external" + frontsGuard +
			"(bool ok, ) = module.delegatecall(Calls.payment(to, amount)); require(ok); } }",
	},
	"a factory sets up a base": {
		"Escrow.sol": escrow,
		"Refunds.sol": `import "./Escrow.sol"; contract Refunds is Escrow {
			function refund() external { token.transfer(msg.sender, credit[msg.sender]); credit[msg.sender] = 0; } }`,
		"Factory.sol": `import "./Escrow.sol"; contract Factory { address immutable curator = msg.sender; address template;
			function make(IToken token) external { <<require(msg.sender == curator);|>> Escrow(Clones.clone(template)).initialize(token); } }`,
	},
}

// system adds to some files an open token, and as many contracts as make a whole system of them.
func system(files fixture.Files) fixture.Files {
	files["Token.sol"] = openToken
	others := []string{"A", "B", "C"}
	if files["D.sol"] == "" {
		others = append(others, "D", "E", "F", "G")
	}
	for _, name := range others {
		files[name+".sol"] = "contract " + name + " {}"
	}
	sources := fixture.Files{}
	for name, text := range files {
		sources["src/"+name] = text
	}
	return sources
}

// side gives the files before their edits, for "$1", or after them, for "$2".
func side(files fixture.Files, which string) fixture.Files {
	picked := fixture.Files{}
	for name, text := range files {
		if edited := choice.ReplaceAllString(text, which); edited != "" || text == "" {
			picked[name] = edited
		}
	}
	return picked
}

func TestADiffFindsWhatAnEditBringsToAFileThatDoesNotImportIt(t *testing.T) {
	for name, files := range farEdits {
		t.Run(name, func(t *testing.T) {
			brought := compareWithBaseline(t, side(files, "$1"), side(files, "$2")) +
				compareWithBaseline(t, side(files, "$2"), side(files, "$1"))
			if brought == 0 {
				t.Error("neither the edit nor its reverse brings a finding to another file")
			}
		})
	}
}

func TestASessionForgetsWhatAnEditAltersInAFileThatDoesNotImportIt(t *testing.T) {
	for name, files := range farEdits {
		versions := []fixture.Files{side(files, "$1"), side(files, "$2")}
		if len(versions[0]) != len(versions[1]) {
			continue // a session does not notice files that come or go
		}
		for first := range versions {
			before, after := versions[first], versions[1-first]
			folder := fixture.New(t, before)
			s, err := scan.Open(scan.Options{Dir: folder.Path})
			if err != nil {
				t.Fatal(err)
			}
			report := func() []string {
				_, err := s.Importers(t.Context(), nil)
				result, reportErr := s.Report(t.Context(), s.Files)
				if err != nil || reportErr != nil {
					t.Fatal(err, reportErr)
				}
				return places(result)
			}
			report()
			folder.Write(after)
			for path := range after {
				if before[path] != after[path] {
					s.Changed(path)
				}
			}
			if got, want := report(), places(run(t, folder, scan.Options{})); !slices.Equal(got, want) {
				t.Errorf("%s, from version %d: got %v, want %v", name, first, got, want)
			}
		}
	}
}

// compareWithBaseline checks a diff against a full scan, and counts the new findings in files that stay the same.
func compareWithBaseline(t *testing.T, before, after fixture.Files) (brought int) {
	t.Helper()
	repo := fixture.Repository(t, before)
	recorded, err := run(t, repo, scan.Options{Level: finding.Note}).Baseline()
	if err != nil {
		t.Fatal(err)
	}
	for name := range before {
		if _, stays := after[name]; !stays {
			repo.Remove(name)
		}
	}
	repo.Write(after)
	repo.Write(fixture.Files{"old.json": string(recorded)})
	for _, level := range []finding.Level{finding.Note, finding.Warning} {
		whole, result := run(t, repo, scan.Options{Level: level, Baseline: "old.json"}), run(t, repo, scan.Options{Level: level, Diff: "main"})
		result.Findings = slices.DeleteFunc(result.Findings, func(found finding.Finding) bool { return found.Rule == "guard-removed" })
		if got, want := places(result), places(whole); !slices.Equal(got, want) {
			t.Errorf("from the level %v: got %v, want %v", level, got, want)
		}
		for _, found := range whole.Findings {
			if path := found.Location.Path; before[path] == after[path] {
				brought++
				if len(run(t, repo, scan.Options{Level: level, Diff: "main", Paths: []string{path}}).Findings) == 0 {
					t.Errorf("from the level %v: a diff of %s alone finds nothing", level, path)
				}
			}
		}
	}
	return brought
}

// remoteTrade has a flaw in Desk that only Till, which calls it through an interface, shows.
var remoteTrade = fixture.Files{
	"IDesk.sol": "interface IDesk { function sell(uint256 amount) external; }",
	"Desk.sol": `import "./IDesk.sol";
		interface IRouter { function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external; }
		contract Desk is IDesk { IRouter immutable router; address immutable till; address[] path;
		function sell(uint256 amount) external { require(msg.sender == till);
			router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp); } }`,
	"Till.sol": `import "./IDesk.sol"; interface IToken { function balanceOf(address) external view returns (uint256); }
		contract Till { IDesk immutable desk; IToken immutable income;
		function convert() external { desk.sell(income.balanceOf(address(this))); } }`,
}

func TestASecondCallerOfAnOldFlawBringsNoFinding(t *testing.T) {
	repo := fixture.Repository(t, remoteTrade)
	repo.Write(fixture.Files{"Zinc.sol": edit(remoteTrade["Till.sol"], "contract Till", "contract Zinc")})
	for _, everything := range []bool{false, true} {
		expect(t, run(t, repo, scan.Options{Rules: []string{"missing-slippage"}, Diff: "main", Everything: everything}), "")
	}
}
