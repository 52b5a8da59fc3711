package shareinflation_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/shareinflation"
)

func TestCases(t *testing.T) { ruletest.Cases(t, shareinflation.Rule) }

// vault gives a contract whose function f mints the number of shares that body works out, and that also declares members.
func vault(body string, members ...string) string {
	return ruletest.Contract(`IERC20 asset; uint supply; uint pooled; mapping(address => uint) held;
		function f(uint amount, uint least) external {
			uint shares; uint balance = asset.balanceOf(address(this));
			` + body + `
			supply += shares; held[msg.sender] += shares; pooled += amount;
			asset.transferFrom(msg.sender, address(this), amount);
		}` + strings.Join(members, ""))
}

const (
	byBalance = `shares = supply == 0 ? amount : amount * supply / balance;`
	byBooks   = `shares = supply == 0 ? amount : amount * supply / pooled;`
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, shareinflation.Rule, []ruletest.FactCase{
		{
			Name: "live balance",
			Text: vault(byBalance),
			Want: "assets-are-a-balance supply-can-be-tiny empty-supply-handled",
		},
		{
			Name: "through an exchange rate",
			Text: vault(`shares = amount * 1e18 / (balance * 1e18 / supply);`),
			Want: "assets-are-a-balance",
		},
		{
			Name: "fixed rate",
			Text: vault(`shares = amount * 1e18 / pooled;`),
			Want: "-",
		},
		{
			Name: "virtual shares",
			Text: vault(`shares = amount * (supply + 1e3) / (balance + 1);`),
			Want: "virtual-shares -supply-can-be-tiny",
		},
		{
			Name: "rounded up by one",
			Text: vault(`shares = amount * supply / balance + 1;`),
			Want: "-virtual-shares",
		},
		{
			Name: "locked shares",
			Text: vault(`shares = supply == 0 ? amount - 1000 : amount * supply / balance;`),
			Want: "first-shares-locked",
		},
		{
			Name: "least shares",
			Text: vault(byBalance + `require(shares >= least);`),
			Want: "depositor-limits-shares",
		},
		{
			Name: "seeded",
			Text: vault(byBalance, `constructor() { supply += 1e9; }`),
			Want: "supply-seeded",
		},
		{
			Name: "least supply",
			Text: vault(byBalance, `function leave(uint n) external { supply -= n; require(supply > 1e9); }`),
			Want: "least-supply-kept",
		},
		{
			Name: "admin goes first",
			Text: vault(`if (supply == 0) require(msg.sender == owner);` + byBalance),
			Want: "first-deposit-restricted",
		},
		{
			Name: "own books",
			Text: vault(byBooks),
			Want: "-",
		},
		{
			Name: "refreshed books",
			Text: vault(byBooks, `function sync() external { pooled = asset.balanceOf(address(this)); }`),
			Want: "assets-refreshed-from-balance",
		},
		{
			Name: "a gift that is offset",
			Text: vault(`shares = amount * supply / (pooled + lent);`, `uint lent; function sync() external {
				lent -= asset.balanceOf(address(this)) - pooled; pooled = asset.balanceOf(address(this)); }`),
			Want: "-",
		},
		{
			Name: "rewards that anyone pays in",
			Text: vault(byBooks, `function give() external payable { pooled += msg.value; }`),
			Want: "assets-raised-by-payment assets-raised-by-whole-payment",
		},
		{
			Name: "maths that answers with zero on a fault",
			Text: ruletest.Contract(`IERC20 asset; uint supply; mapping(address => uint) held;
				function plus(uint a, uint b) internal pure returns (bool, uint) {
					if (a + b >= a) return (true, a + b);
					return (false, 0);
				}
				function f(uint amount) external {
					uint shares = amount * supply / asset.balanceOf(address(this));
					(, supply) = plus(supply, shares); (, held[msg.sender]) = plus(held[msg.sender], shares);
				}`),
			Want: "assets-are-a-balance supply-can-be-tiny",
		},
		{
			Name: "a missing mulDiv that is told how to round",
			Text: vault(`shares = Math.mulDiv(amount, supply, balance, Math.Rounding.Floor);`),
			Want: "assets-are-a-balance supply-can-be-tiny",
		},
		{
			Name: "an offset from a missing base",
			Text: vault(`shares = amount * (supply + 10 ** _decimalsOffset()) / (balance + 1);`),
			Want: "virtual-shares",
		},
		{
			Name: "many shares demanded",
			Text: vault(byBalance + `require(shares >= 1e6);`),
			Want: "deposit-needs-many-shares",
		},
		{
			Name: "few shares demanded",
			Text: vault(byBalance + `require(shares <= 1e6);`),
			Want: "-deposit-needs-many-shares",
		},
		{
			Name: "a balance that the books cap",
			Text: vault(`shares = amount * supply / Math.min(balance, pooled);`),
			Want: "-",
		},
		{
			Name: "only an admin can start the supply",
			Text: vault(`shares = amount * supply / balance;`,
				`function seed(uint n) external { require(msg.sender == owner); supply += n; }`),
			Want: "first-deposit-restricted -supply-can-be-tiny",
		},
		{
			Name: "a missing library converts",
			Text: vault(`shares = SharesMath.toSharesDown(amount, supply, balance);`),
			Want: "-",
		},
		{
			Name: "rate refreshed on some paths",
			Text: vault(`if (supply > 0) rate = balance * 1e18 / supply; shares = amount * 1e18 / rate;`, `uint rate = 1e18;`),
			Want: "assets-are-a-balance supply-can-be-tiny",
		},
	})
}
