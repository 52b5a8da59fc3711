package scan_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/weights"
	"github.com/stip-ci/stip-ci/weights/weightstest"
)

const (
	clears = "balances[msg.sender] = 0;"
	debts  = `pragma solidity ^0.8.20;
contract Debts {
    uint256 constant RANGE = 1_000_000;
    mapping(address => uint256) public owed; uint256 public lucky;
    function add(uint256 v) external { unchecked { owed[msg.sender] += v; } }
    function draw() external { lucky = uint256(blockhash(block.number - 1)) % 1000000; }
}`
	coin = `pragma solidity ^0.8.20;
contract Coin {
    address public owner;
    function sweep() external { require(msg.sender == owner); payable(owner).transfer(1 ether); }
    function setOwner(address next) external { owner = next; }
}`
	// stakes pays twice. Only the balance is cleared late.
	stakes = `pragma solidity ^0.8.20;
contract Stakes {
    mapping(address => uint256) public balances; mapping(address => uint256) public staked;
    function put() external payable { balances[msg.sender] += msg.value; }
    function stake() external payable { staked[msg.sender] += msg.value; }
    function exit() external {
        uint256 held = staked[msg.sender];
        staked[msg.sender] = 0; // early
        (bool ok, ) = msg.sender.call{value: balances[msg.sender] + held}("");
        require(ok);
        balances[msg.sender] = 0;
        // late
    }
}`
)

// flagAll gives options under which every sequence of four rules is a finding, so that retraining changes no test of identity.
func flagAll(t *testing.T) scan.Options {
	t.Helper()
	ids := []string{"reentrancy", "integer-overflow", "weak-randomness", "access-control"}
	student, err := (&weights.File{Student: weightstest.Constant(5, 5, ids...)}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	return scan.Options{Rules: ids, Weights: fixture.New(t, fixture.Files{"student": string(student)}).Join("student")}
}

func record(t *testing.T, folder fixture.Folder, options scan.Options) {
	t.Helper()
	known, err := run(t, folder, options).Baseline()
	if err != nil {
		t.Fatal(err)
	}
	folder.Write(fixture.Files{"known.json": string(known)})
}

func TestADiffAndABaselineAgreeOnWhatIsNew(t *testing.T) {
	all := flagAll(t)
	overloaded := edit(vault, "function deposit", "function withdraw(uint256) external {}\nfunction deposit")
	secondDrain := `(ok, ) = msg.sender.call{value: staked[msg.sender]}(""); require(ok); staked[msg.sender] = 0;`
	for name, c := range map[string]struct {
		before, after string
		isNew         bool
	}{
		"a sum spelled out":     {debts, edit(debts, "+= v", "= (v + owed[msg.sender])"), false},
		"a literal named":       {debts, edit(debts, "% 1000000", "% RANGE"), false},
		"a constant inlined":    {edit(debts, "% 1000000", "% RANGE"), debts, false},
		"a number spelled anew": {debts, edit(debts, "% 1000000", "% 10 ** 6"), false},
		"a local inlined": {vault, edit(vault, "uint256 amount = balances[msg.sender];", "", "value: amount",
			"value: balances[msg.sender]"), false},
		"another number":           {debts, edit(debts, "% 1000000", "% 1e5"), true},
		"another operator":         {debts, edit(debts, "+= v", "-= v"), true},
		"one overload renamed":     {overloaded, edit(overloaded, "withdraw()", "exit()"), false},
		"a state variable renamed": {stakes, edit(stakes, "balances", "credit"), false},
		"an open function renamed": {coin, edit(coin, "setOwner", "handOver"), false},
		"an open function copied": {coin, edit(coin, "function sweep",
			"function handOver(address next) external { owner = next; } function sweep"), true},
		"an open function replaced": {coin, edit(coin, "setOwner(address next) external { owner = next;",
			"drain(address to) external { payable(to).transfer(address(this).balance);"), true},
		"mended, and copied": {vault, edit(vault, clears, "") + edit(vault, "Vault", "Copy"), true},
		"a second drain below": {stakes, edit(stakes, "staked[msg.sender] = 0; // early", "", "= staked[msg.sender]", "= 0",
			"// late", secondDrain), true},
		"a second write moved late": {stakes, edit(stakes, "staked[msg.sender] = 0; // early", "", "// late",
			"staked[msg.sender] = 0;"), true},
	} {
		t.Run(name, func(t *testing.T) {
			repo := fixture.Repository(t, fixture.Files{"A.sol": c.before})
			record(t, repo, all)
			repo.Write(fixture.Files{"A.sol": c.after})
			for _, options := range []scan.Options{{Diff: "main"}, {Baseline: "known.json"}} {
				options.Rules, options.Weights = all.Rules, all.Weights
				if result := run(t, repo, options); len(result.All) == 0 || len(result.Findings) > 0 != c.isNew {
					t.Errorf("with %s%s: %d of %d findings are new", options.Diff, options.Baseline, len(result.Findings), len(result.All))
				}
			}
		})
	}
}

func TestStaleEntriesAreReported(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": vault, "b/B.sol": edit(vault, "Vault", "Other"), "c/C.sol": clean})
	record(t, folder, scan.Options{})
	folder.Write(fixture.Files{"A.sol": clean})
	folder.Remove("b")
	result := run(t, folder, scan.Options{Baseline: "known.json"})
	expect(t, result, "?known.json")
	if !strings.Contains(result.Problems[0].Message, "reentrancy in withdraw (A.sol), reentrancy in withdraw (b/B.sol)") {
		t.Errorf("got %q", result.Problems[0].Message)
	}
	// A scan that did not look cannot tell.
	for _, options := range []scan.Options{{Paths: []string{"c"}}, {Paths: []string{"A.sol"}}, {Rules: []string{"delegatecall"}}} {
		options.Baseline = "known.json"
		expect(t, run(t, folder, options), "")
	}
}

func TestABaselineSaysWhenOtherDependenciesWereInstalled(t *testing.T) {
	const payer = `contract Payer { function pay(uint256 amount) internal {
		(bool ok, ) = msg.sender.call{value: amount}(""); require(ok); } }`
	heir := edit(vault, "contract Vault", `import "@acme/pay/Payer.sol"; contract Heir is Payer`,
		`(bool ok, ) = msg.sender.call{value: amount}("");`, "pay(amount);", "require(ok);", "")
	folder := fixture.New(t, fixture.Files{"A.sol": heir, "B.sol": `import "@acme/pay/Payer.sol";` + vault})
	record(t, folder, scan.Options{})
	folder.Write(fixture.Files{"node_modules/@acme/pay/Payer.sol": payer})
	result := run(t, folder, scan.Options{Baseline: "known.json"})
	expect(t, result, "A.sol ?known.json")
	if !strings.Contains(result.Problems[0].Message, "without dependencies that are now installed (@acme/pay)") {
		t.Errorf("got %q", result.Problems[0].Message)
	}
	record(t, folder, scan.Options{})
	folder.Remove("node_modules")
	result = run(t, folder, scan.Options{Baseline: "known.json"})
	expect(t, result, "?A.sol ?B.sol ?known.json ?known.json")
}

// The first release wrote the baseline in testdata. It made one finding of both drains in exit.
func TestABaselineOfTheFirstRelease(t *testing.T) {
	folder := fixture.New(t, nil)
	if err := os.CopyFS(folder.Path, os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	options, source := flagAll(t), folder.Read("Stakes.sol")
	options.Baseline = "known.json"
	folder.Write(fixture.Files{"Stakes.sol": "// a remark\n" + source})
	if result := run(t, folder, options); summary(result) != "" || result.Known < 2 {
		t.Errorf("got %s", describe(result))
	}
	folder.Write(
		fixture.Files{
			"Stakes.sol": edit(source, "// more", `(ok, ) = msg.sender.call{value: tips[msg.sender]}(""); tips[msg.sender] = 0;`),
		},
	)
	if result := run(t, folder, options); len(result.Findings) == 0 {
		t.Error("a third drain is taken for old")
	}
}
