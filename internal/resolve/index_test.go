package resolve_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// unitOf loads one file of a folder, with the rest as its project.
func unitOf(t *testing.T, files fixture.Files, path string) *resolve.Unit {
	t.Helper()
	sources, err := project.Load(project.Options{Dir: fixture.New(t, files).Path, Paths: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	return resolve.NewProgram().Unit(sources[0])
}

func TestImplementersAreFoundInFilesThatTheCallerDoesNotImport(t *testing.T) {
	unit := unitOf(t, fixture.Files{
		"src/Types.sol":      "interface IOracle {} interface IVault {} interface ILone {}",
		"src/Caller.sol":     `import "./Types.sol"; contract Caller {}`,
		"src/deep/Feed.sol":  `import "../Types.sol"; contract Feed is IOracle {} contract NewFeed is Feed {} contract MockFeed is IOracle {}`,
		"src/Vault.sol":      "contract Vault {}",
		"test/Elsewhere.sol": `import "../src/Types.sol"; contract Elsewhere is ILone {}`,
	}, "src/Caller.sol")
	for declared, want := range map[string]string{"IOracle": "NewFeed", "IVault": "Vault", "ILone": ""} {
		var got []string
		for _, contract := range unit.Index().Implementers(unit.Lookup(declared).(*resolve.Contract)) {
			got = append(got, contract.Decl.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %q", declared, got, want)
		}
	}
}

func TestOnlyEvidenceMakesAContractATestDouble(t *testing.T) {
	const importsIt = `import "./mocks/A.sol"; `
	for name, c := range map[string]struct {
		path, text, neighbour string
		want                  bool
	}{
		"its name":                  {"src/A.sol", "contract ERC20Mock {}", "", true},
		"a word inside a name":      {"src/A.sol", "contract Testament {}", "", false},
		"its comment":               {"src/A.sol", "/// For testing only.\ncontract Coin {}", "", true},
		"a testing base":            {"src/A.sol", "contract Probe is DSTest {}", "", true},
		"a folder of tests":         {"src/test/A.sol", "contract Coin {}", "", true},
		"a folder called mocks":     {"src/mocks/A.sol", "contract Coin {}", "", false},
		"a hint in a name":          {"src/A.sol", "contract MintableCoin {}", "", false},
		"that name among mocks":     {"src/mocks/A.sol", "contract MintableCoin {}", "", true},
		"a hint in a comment":       {"src/A.sol", "/// Simulates a pool.\ncontract Coin {}", "", false},
		"that comment among mocks":  {"src/mocks/A.sol", "/// Simulates a pool.\ncontract Coin {}", "", true},
		"an import among mocks":     {"src/mocks/A.sol", `import "../mocks/B.sol"; contract Coin {}`, "", false},
		"a hinted base in use":      {"src/mocks/A.sol", "contract MintableCoin {}", importsIt + "contract Coin is MintableCoin {}", false},
		"a deployed heir":           {"src/mocks/A.sol", "contract MockCoin {}", importsIt + "contract Coin is MockCoin {}", false},
		"a deployed creator":        {"src/mocks/A.sol", "contract MockCoin {}", importsIt + "contract Mint { MockCoin c = new MockCoin(); }", false},
		"a creator in a comment":    {"src/mocks/A.sol", "contract MockCoin {}", importsIt + "contract Mint { /* new MockCoin() */ }", true},
		"a longer name created":     {"src/mocks/A.sol", "contract MockCoin {}", importsIt + "contract Mint { X c = new MockCoinage(); }", true},
		"tests of one kind":         {"src/system_tests/A.sol", "contract Coin {}", "", true},
		"a linter's inputs":         {"semgrep-rules/A.sol", "contract Coin {}", "", true},
		"an example's name":         {"src/A.sol", "contract ExampleCoin {}", "", false},
		"a folder called examples":  {"src/examples/A.sol", "contract Coin {}", "contract Bank {}", false},
		"an example among examples": {"src/examples/A.sol", "contract ExampleCoin {}", "contract Bank {}", true},
		"an example by its title":   {"src/examples/A.sol", "/// @title Example token\ncontract Coin {}", "contract Bank {}", true},
		"helpers of tests":          {"src/testhelpers/A.sol", "contract Coin {}", "", true},
		"a word inside a folder":    {"src/testament/A.sol", "contract Coin {}", "", false},
		"a mock's file":             {"src/mocks/MockPool.sol", "contract Coin {}", "", true},
		"tests beside the sources":  {"tests/A.sol", "contract Coin {}", "", false},
		"a client of the sources":   {"tests/contracts/A.sol", `import "../../src/B.sol"; contract User {}`, "", true},
		"a project below tests":     {"tests/bank/src/A.sol", "contract FaucetCoin {}", "", false},
		"a hint among scripts":      {"scripts/A.sol", "contract FaucetCoin {}", "", true},
		"a script that is deployed": {"scripts/A.sol", `import "../src/B.sol"; contract Payload {}`, "", false},
		"scripts among the sources": {"src/scripts/A.sol", "contract FaucetCoin {}", "", false},
		"an heir that is a mock":    {"src/mocks/A.sol", "contract MockCoin {}", importsIt + "contract CoinHarness is MockCoin {}", true},
	} {
		unit := unitOf(t, fixture.Files{c.path: c.text, "src/B.sol": c.neighbour}, c.path)
		if got := unit.Contracts[0].OnlyForTests(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestRealCodeAmongMocksIsStillReal(t *testing.T) {
	const path = "src/mocks/Coin.sol"
	files := fixture.Files{path: "contract Coin {}", "src/Bank.sol": "contract Bank {}"}
	for _, double := range []string{"MockA", "MockB", "MockC"} {
		files["src/mocks/"+double+".sol"] = "contract " + double + " {}"
	}
	if unitOf(t, files, path).Contracts[0].OnlyForTests() {
		t.Error("its neighbours made it a test double")
	}
}
