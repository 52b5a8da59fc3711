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

// stakingPool gives a contract whose function f mints its receipt at the price that an oracle gives for token.
func stakingPool(token string) string {
	return ruletest.Contract(`Oracle oracle; IERC20 receipt;
		function f() external payable { receipt.mint(msg.sender, msg.value * 1e18 / oracle.price()); }`) +
		`contract Oracle { IERC20 receipt; IERC20 collateral; address pool;
			function price() external view returns (uint) {
				uint supply = ` + token + `.totalSupply();
				return supply == 0 ? 1e18 : pool.balance * 1e18 / supply;
			} }`
}

// lendingPool gives a contract whose function f mints at an index, which a flash loan raises by growth.
func lendingPool(growth string) string {
	return ruletest.Contract(`IERC20 asset; IScaled receipt; uint index;
		function f(uint amount) external { asset.transferFrom(msg.sender, address(receipt), amount); receipt.mint(msg.sender, amount, index); }
		function lend(uint amount) external {
			uint fee = amount / 1000;
			index = index * (1e27 + ` + growth + `) / 1e27;
			asset.transferFrom(msg.sender, address(receipt), fee);
		}`)
}

const (
	byRate     = `shares = amount * 1e18 / rate;`
	byBalance  = `shares = supply == 0 ? amount : amount * supply / balance;`
	byBooks    = `shares = supply == 0 ? amount : amount * supply / pooled;`
	byReserves = `shares = supply == 0 ? amount : amount * supply / (pooled - reserves);`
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
					uint shares = supply == 0 ? amount : amount * supply / asset.balanceOf(address(this));
					(, supply) = plus(supply, shares); (, held[msg.sender]) = plus(held[msg.sender], shares);
				}`),
			Want: "assets-are-a-balance supply-can-be-tiny",
		},
		{
			Name: "a missing mulDiv that is told how to round",
			Text: vault(`shares = supply == 0 ? amount : Math.mulDiv(amount, supply, balance, Math.Rounding.Floor);`),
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
		{
			Name: "balance valued by another vault",
			Text: vault(`shares = supply == 0 ? amount : amount * supply / IVault(address(asset)).convertToAssets(balance);`),
			Want: "assets-are-a-balance",
		},
		{
			Name: "worth of the shares is checked",
			Text: vault(byBalance + `require(shares * (balance + amount) / (supply + shares) + 10 >= amount);`),
			Want: "rounding-loss-bounded -supply-can-be-tiny",
		},
		{
			Name: "shares must reach a setting",
			Text: vault(byBalance+`require(shares >= fewest);`, `uint immutable fewest;`),
			Want: "rounding-loss-bounded",
		},
		{
			Name: "shares must stay under a setting",
			Text: vault(byBalance+`require(shares <= most);`, `uint immutable most;`),
			Want: "-rounding-loss-bounded supply-can-be-tiny",
		},
		{
			Name: "no way to make the first shares",
			Text: vault(`shares = amount * supply / balance;`),
			Want: "first-deposit-restricted",
		},
		{
			Name: "factory deposits first",
			Text: vault(byBalance) + `contract Factory { function make() external { C made = new C(); made.f(1e9, address(1)); } }`,
			Want: "factory-deposits-first -supply-can-be-tiny",
		},
		{
			Name: "router deposits later",
			Text: vault(byBalance) + `contract Router { C vault; function route(uint amount) external { vault.f(amount, 0); } }`,
			Want: "-factory-deposits-first supply-can-be-tiny",
		},
		{
			Name: "rate that anyone refreshes",
			Text: vault(byRate, `uint rate; function refresh() external { rate = asset.balanceOf(address(this)) * 1e18 / supply; }`),
			Want: "shares-at-stored-rate assets-can-be-given supply-can-be-tiny",
		},
		{
			Name: "rate that an admin refreshes",
			Text: vault(byRate, `uint rate; address admin;
				function refresh() external { require(msg.sender == admin); rate = asset.balanceOf(address(this)) * 1e18 / supply; }`),
			Want: "-",
		},
		{
			Name: "index that the fee of a loan raises",
			Text: lendingPool(`fee * 1e27 / receipt.totalSupply()`),
			Want: "shares-at-stored-rate shares-are-outside-token",
		},
		{
			Name: "index that grows with time",
			Text: lendingPool(`block.timestamp * 1e27 / receipt.totalSupply()`),
			Want: "-",
		},
		{
			Name: "missing token with a variable for its supply",
			Text: `contract C is ERC20 { ERC20 asset;
				function f(uint amount) external {
					_mint(msg.sender, totalSupply == 0 ? amount : amount.mulDivDown(totalSupply, asset.balanceOf(address(this))));
				} }`,
			Want: "assets-are-a-balance supply-can-be-tiny",
		},
		{
			Name: "factory deposits for the creator",
			Text: vault(byBalance) + `contract Factory { function make() external { new C().f(1e9, msg.sender); } }`,
			Want: "-factory-deposits-first",
		},
		{
			Name: "large deposits and whole exits",
			Text: vault(`require(amount >= 1e18);`+byBalance, `function exit() external { supply -= held[msg.sender]; held[msg.sender] = 0; }`),
			Want: "holdings-cannot-be-dust",
		},
		{
			Name: "large deposits and partial exits",
			Text: vault(`require(amount >= 1e18);`+byBalance, `function exit(uint n) external { supply -= n; held[msg.sender] -= n; }`),
			Want: "-holdings-cannot-be-dust supply-can-be-tiny",
		},
		{
			Name: "overload with a limit",
			Text: ruletest.Contract(`IERC20 asset; uint supply; mapping(address => uint) held;
				function f(uint amount) public returns (uint shares) {
					shares = supply == 0 ? amount : amount * supply / asset.balanceOf(address(this));
					supply += shares; held[msg.sender] += shares;
				}
				function fAtLeast(uint amount, uint least) external { require(f(amount) >= least); }`),
			Want: "variant-takes-limit -supply-can-be-tiny",
		},
		{
			Name: "price from an oracle of the project",
			Text: stakingPool(`receipt`),
			Want: "assets-are-a-balance supply-can-be-tiny empty-supply-handled",
		},
		{
			Name: "price of another token",
			Text: stakingPool(`collateral`),
			Want: "-",
		},
		{
			Name: "gift that is booked as reserves",
			Text: vault(byReserves, `uint reserves; function absorb() external { reserves += asset.balanceOf(address(this)) - pooled;
				pooled = asset.balanceOf(address(this)); }`),
			Want: "-",
		},
		{
			Name: "gift that is booked as assets",
			Text: vault(byReserves, `uint reserves; function absorb() external { pooled = asset.balanceOf(address(this)); }`),
			Want: "assets-refreshed-from-balance",
		},
		{
			Name: "bonding curve",
			Text: vault(`shares = (balance + amount) * supply / balance - supply;`),
			Want: "-",
		},
	})
}
