package accesscontrol_test

import (
	"slices"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

// vault adds to members a token that users deposit and withdraw, and another that the contract only names.
func vault(members string) string {
	return ruletest.Contract(members + ` IERC20 kept; IERC20 other; uint reserve;
		function put(uint n) external { kept.transferFrom(msg.sender, address(this), n); owed[msg.sender] += n; }
		function get(uint n) external { owed[msg.sender] -= n; kept.transfer(msg.sender, n); }`)
}

func TestWhereHarmIsShown(t *testing.T) {
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "a payout of deposits",
			Text: vault(`function f(uint n) external { kept.transfer(msg.sender, n); }`),
			Want: "pay-out asset-is-kept harm-is-shown harm-is-unhindered",
		},
		{
			Name: "a payout of deposits once a day",
			Text: vault(`function f(uint n) external { require(block.timestamp > reserve); reserve += 1 days; kept.transfer(msg.sender, n); }`),
			Want: "harm-is-shown -harm-is-unhindered",
		},
		{
			Name: "an allowance over a fixed account's tokens",
			Text: vault(`address founder; mapping(address => mapping(address => uint)) public allowance;
				function f(address spender, uint n) external { allowance[founder][spender] = n; }`),
			Want: "take-tokens harm-is-unhindered",
		},
		{
			Name: "a payout of any token",
			Text: vault(`function f(IERC20 t, uint n) external { t.transfer(msg.sender, n); }`),
			Want: "pay-out asset-is-kept harm-is-shown",
		},
		{
			Name: "a payout of another token",
			Text: vault(`function f() external { other.transfer(msg.sender, other.balanceOf(address(this))); }`),
			Want: "pay-out -asset-is-kept -harm-is-shown",
		},
		{
			Name: "a refund of ether beside deposits of a token",
			Text: vault(`function f() external { payable(msg.sender).transfer(address(this).balance); }`),
			Want: "pay-out -asset-is-kept -harm-is-shown",
		},
		{
			Name: "a skim through a cast",
			Text: vault(`function f() external { kept.transfer(msg.sender, uint128(kept.balanceOf(address(this)) - reserve)); }`),
			Want: "value-is-surplus asset-is-kept -harm-is-shown",
		},
		{
			Name: "a sweep of at least an amount",
			Text: vault(`function f(uint least) external {
				uint n = kept.balanceOf(address(this)); require(n >= least); kept.transfer(msg.sender, n); }`),
			Want: "caller-expects-amount -harm-is-shown",
		},
		{
			Name: "a payout from a treasury",
			Text: vault(`function f(uint n) external { kept.transferFrom(owner, msg.sender, n); }`),
			Want: "pay-out value-is-argument",
		},
		{
			Name: "a claim that the balance falls short of",
			Text: vault(`function f() external {
				uint n = kept.balanceOf(address(this)); if (owed[msg.sender] > n) kept.transfer(msg.sender, n); }`),
			Want: "-",
		},
		{
			Name: "a credit that can be withdrawn",
			Text: vault(`function f(uint n) external { owed[msg.sender] += n; }`),
			Want: "credit slot-is-cashed harm-is-shown",
		},
		{
			Name: "a counter of the caller's",
			Text: vault(`mapping(address => uint) epoch; function f(uint n) external { epoch[msg.sender] += n; }`),
			Want: "credit -slot-is-cashed -harm-is-shown",
		},
		{
			Name: "a payout from an owner's bot",
			Text: ruletest.Contract(`function f(IERC20 t, uint n) external { t.transfer(msg.sender, n); }
				function g(T pool) external { require(msg.sender == owner); pool.pull(owner); }`),
			Want: "pay-out serves-only-admins harm-is-shown -asset-is-kept",
		},
		{
			Name: "a swap of deposits for an outsider",
			Text: vault(`IRouter router; function f(uint n, address[] calldata path) external {
				router.swapExactTokensForTokens(n, 0, path, msg.sender, 0); }`),
			Want: "pay-out harm-is-shown -serves-only-admins",
		},
		{
			Name: "the token's own stock",
			Text: token(`function f(address to, uint n) external { balanceOf[address(this)] -= n; balanceOf[to] += n; }`),
			Want: "take-tokens pays-outsider harm-is-shown",
		},
	})
}

func TestACallbackShowsHarmOnlyIfItPaysWhatIsKept(t *testing.T) {
	for paid, want := range map[string]bool{"kept": true, "other": false} {
		callback := `function uniswapV3SwapCallback(int n, int, bytes calldata) external { ` + paid + `.transfer(msg.sender, uint(n)); }`
		sequences := ruletest.Sequences(t, accesscontrol.Rule, vault(callback))
		if len(sequences) != 1 || has(sequences[0], "harm-is-shown") != want {
			t.Errorf("paying %s: got %d sequences, want one whose harm-is-shown is %v", paid, len(sequences), want)
		}
	}
}

func TestOnlyAnUnguardedContractAmongManyMayBeAStandIn(t *testing.T) {
	const (
		setter  = `uint price; function set(uint n) external { price = n; } `
		admin   = `address owner; function hand(address to) external { require(msg.sender == owner); owner = to; }`
		deposit = `mapping(address => uint) paid; function pay() external payable { paid[msg.sender] += msg.value; }`
		many    = `contract A {} contract B {} contract C {} contract D {}`
	)
	for name, c := range map[string]struct {
		members, others string
		want            bool
	}{
		"among many":    {setter, many, true},
		"with an admin": {setter + admin, many, false},
		"imported":      {setter, `import "./Feed.sol"; ` + many, false},
		"with deposits": {setter + deposit, many, false},
		"beside one":    {setter, "contract A {}", false},
	} {
		if got := showsAmongOthers(t, c.members, c.others, "may-be-stand-in"); got != c.want {
			t.Errorf("%s: may-be-stand-in is %v", name, got)
		}
	}
}

func TestOnlyAContractOfOpenSettersAmongManyMayBeAHarness(t *testing.T) {
	const (
		first  = `uint price; function set(uint n) external { price = n; } `
		second = `uint time; function warp(uint n) external { time = n; } `
		admin  = `address owner; function hand(address to) external { require(msg.sender == owner); owner = to; }`
		many   = `contract A {} contract B {} contract C {} contract D {}`
	)
	for name, c := range map[string]struct {
		members, others string
		want            bool
	}{
		"among many":    {first + second, many, true},
		"one setter":    {first, many, false},
		"with an admin": {first + second + admin, many, false},
		"imported":      {first + second, `import "./Feed.sol"; ` + many, false},
	} {
		if got := showsAmongOthers(t, c.members, c.others, "may-be-harness"); got != c.want {
			t.Errorf("%s: may-be-harness is %v", name, got)
		}
	}
}

// showsAmongOthers reports whether the first sequence of a contract has a fact, in a project with one other file.
func showsAmongOthers(t *testing.T, members, others, fact string) bool {
	t.Helper()
	files := fixture.Files{"src/Feed.sol": "contract Feed { " + members + " }", "src/System.sol": others}
	sources, err := project.Load(project.Options{Dir: fixture.New(t, files).Path, Paths: []string{"src/Feed.sol"}})
	if err != nil {
		t.Fatal(err)
	}
	sequences, err := segment.Cut(resolve.NewProgram(), sources[0], segment.Options{Rules: []*segment.Rule{accesscontrol.Rule}})
	if err != nil || len(sequences) == 0 {
		t.Fatalf("got %d sequences and %v", len(sequences), err)
	}
	return has(sequences[0], fact)
}

func has(sequence segment.Sequence, fact string) bool {
	return slices.Contains(ruletest.Names(sequence.Tokens...), fact)
}
