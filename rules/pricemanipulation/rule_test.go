package pricemanipulation_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/pricemanipulation"
)

func TestCases(t *testing.T) { ruletest.Cases(t, pricemanipulation.Rule) }

// running gives a contract whose function f runs body, and then whatever else is to be declared.
func running(body string, more ...string) string {
	return ruletest.Contract(`IPair pair; IRouter router; IPool pool; IERC20 token; IERC20 dollar; IFeed feed; Source source;
		address[] path; uint weight; uint seen;
		function claim() external { token.transfer(msg.sender, weight); }
		function f(uint amount) external { `+body+` }`) + strings.Join(more, "")
}

// quoting gives a contract that answers with a stored rate, and also declares setter.
func quoting(setter string) string {
	return `contract Source { address admin; uint rate;
		function getAmountOut(uint amount) external view returns (uint) { return amount * rate; } ` + setter + ` }`
}

const (
	paysQuote = `token.transfer(msg.sender, source.getAmountOut(amount));`
	reserves  = `(uint r0, uint r1, uint time) = pair.getReserves(); `
	source    = `contract Source { IPair pair; function price() external view returns (uint) { ` + reserves + `return r1 / r0; } }`
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, pricemanipulation.Rule, []ruletest.FactCase{
		{
			Name: "ratio of reserves",
			Text: running(reserves + `token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "price.reserves priced.payment price-taken-as-it-is priced-for-user",
		},
		{
			Name: "time of the last trade",
			Text: running(reserves + `token.transfer(msg.sender, amount * time);`),
			Want: "-",
		},
		{
			Name: "product of reserves",
			Text: running(reserves + `token.transfer(msg.sender, amount * (r0 * r1));`),
			Want: "reserves-only-as-product -price-taken-as-it-is",
		},
		{
			Name: "checked against a feed",
			Text: running(reserves + `require(r1 / r0 < feed.latestAnswer()); token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "spot-checked-against-oracle -price-taken-as-it-is",
		},
		{
			Name: "only multiplied by a feed",
			Text: running(reserves + `uint due = amount * r1 / r0 * feed.latestAnswer(); require(due > 5); token.mint(msg.sender, due);`),
			Want: "priced.mint -spot-checked-against-oracle",
		},
		{
			Name: "the worse of two prices",
			Text: running(reserves + `token.transfer(msg.sender, amount * Math.min(r1 / r0, feed.latestAnswer()));`),
			Want: "price-clamped-by-oracle",
		},
		{
			Name: "last moments of an average",
			Text: running(reserves + `weight = pair.price0CumulativeLast() + r1 / r0 * (block.timestamp - time);`),
			Want: "-",
		},
		{
			Name: "balance of a pair",
			Text: running(`token.transferFrom(msg.sender, owner, amount / dollar.balanceOf(address(pair)));`),
			Want: "price.pool-balance priced.charge",
		},
		{
			Name: "what was sent to a pair",
			Text: running(reserves + `token.transfer(msg.sender, (dollar.balanceOf(address(pair)) - r0) / amount);`),
			Want: "-",
		},
		{
			Name: "stored and paid later",
			Text: running(`weight = router.getAmountsOut(amount, path)[1];`),
			Want: "price.quote priced.state price-moves-value",
		},
		{
			Name: "a statistic",
			Text: running(`seen = router.getAmountsOut(amount, path)[1];`),
			Want: "priced.state -price-moves-value",
		},
		{
			Name: "sizes a real trade",
			Text: running(reserves + `uint out = amount * r1 / r0; token.transfer(address(pair), out); pair.swap(0, out, owner, "");`),
			Want: "price-sizes-trade -price-taken-as-it-is",
		},
		{
			Name: "read in another contract",
			Text: running(`token.transfer(msg.sender, amount * source.price());`, source),
			Want: "price.reserves price-taken-as-it-is",
		},
		{
			Name: "a tick that passes only through tests of its bits",
			Text: running(`(, int tick) = pool.slot0(); uint price = tick & 1 != 0 ? 7 : 5; token.mint(msg.sender, amount * price);`),
			Want: "price.pool priced.mint price-taken-as-it-is",
		},
		{
			Name: "the token's own side of its pool",
			Text: running(`token.mint(msg.sender, amount * dollar.balanceOf(owner) / owed[owner]);`),
			Want: "price.holder-balance priced.mint",
		},
		{
			Name: "the contract's own holdings",
			Text: running(`token.transferFrom(msg.sender, address(this), amount);
				dollar.transfer(msg.sender, amount * dollar.balanceOf(address(this)) / token.balanceOf(address(this)));`),
			Want: "price.own-holdings priced.payment",
		},
		{
			Name: "a payment up to what is in stock",
			Text: running(reserves + `token.transfer(msg.sender, Math.min(amount * r1 / r0, token.balanceOf(address(this))));`),
			Want: "priced.payment -price-is-one-of-two-bounds",
		},
		{
			Name: "a limit on a size",
			Text: running(reserves + `token.transfer(msg.sender, Math.min(amount, r0 / 100));`),
			Want: "price-is-one-of-two-bounds",
		},
		{
			Name: "a cap in dollars is no check of the price",
			Text: running(reserves + `uint due = amount * r1 / r0; require(due < feed.latestAnswer()); token.mint(msg.sender, due);`),
			Want: "-spot-checked-against-oracle",
		},
		{
			Name: "stored two slots from its payment",
			Text: ruletest.Contract(`IRouter router; IERC20 token; address[] path; uint power; uint due;
				function accrue() external { due += power; }
				function claim() external { token.transfer(msg.sender, due); }
				function f(uint amount) external { power += router.getAmountsOut(amount, path)[1]; }`),
			Want: "priced.state price-moves-value",
		},
		{
			Name: "held within a band",
			Text: running(reserves + `require(r1 / r0 > 98 && r1 / r0 < 102); token.mint(msg.sender, amount * r1 / r0);`),
			Want: "price-held-in-band -price-taken-as-it-is",
		},
		{
			Name: "for a user of the protocol's token",
			Text: running(`require(msg.sender == address(token)); ` + reserves + `
				dollar.mint(address(uint160(amount)), weight * r1 / r0);`),
			Want: "priced-for-user-of-own-contract",
		},
		{
			Name: "the quote of a real swap",
			Text: running(`weight = router.getAmountsOut(amount, path)[1]; router.swapExactTokensForTokens(amount, 0, path, owner, 1);`),
			Want: "quote-of-real-swap",
		},
		{
			Name: "solvency",
			Text: running(reserves + `require(amount <= owed[msg.sender] * r1 / r0); token.transfer(msg.sender, amount);`),
			Want: "priced.test price-tests-solvency",
		},
		{
			Name: "a test of the price alone",
			Text: running(reserves + `require(r1 / r0 < 2 ** 112);`),
			Want: "-",
		},
		{
			Name: "a reward beside a real trade",
			Text: running(reserves + `pair.swap(0, amount * r1 / r0, owner, ""); token.mint(msg.sender, amount * r1 / r0 / 10);`),
			Want: "price-sizes-trade -priced-amount-is-traded price-taken-as-it-is",
		},
		{
			Name: "a deposit of two tokens",
			Text: running(reserves + `token.transferFrom(msg.sender, owner, amount * r0 / weight);
				dollar.transferFrom(msg.sender, owner, amount * r1 / weight);`),
			Want: "priced-in-two-tokens -price-taken-as-it-is",
		},
		{
			Name: "liquidity for a claim in dollars",
			Text: running(reserves + `router.removeLiquidity(token, dollar, amount * weight / r1, 0, 0, msg.sender, block.timestamp);`),
			Want: "priced.liquidity price-taken-as-it-is",
		},
		{
			Name: "stored for a lender to ask",
			Text: ruletest.Contract(`IPair pair; uint last;
				function f() external { ` + reserves + `last = r1 / r0; }
				function latestAnswer() external view returns (uint) { return last; }`),
			Want: "priced.state stored-price-is-published",
		},
		{
			Name: "a missing library reads the pool",
			Text: running(`(uint root,,,) = StateLibrary.getSlot0(pool, 1);
				token.mint(msg.sender, amount * root);`),
			Want: "price.pool priced.mint price-taken-as-it-is -price-only-gives-liquidity",
		},
		{
			Name: "the manager's storage is read",
			Text: running(`token.mint(msg.sender, amount * State.getSlot0(pool));`,
				`library State { function getSlot0(IPool pool) internal view returns (uint160) { return uint160(pool.extsload(6)); } }`),
			Want: "price.pool priced.mint",
		},
		{
			Name: "liquidity for two amounts",
			Text: running(`(uint root,,,) = StateLibrary.getSlot0(pool, 1);
				token.mint(msg.sender, Amounts.getLiquidityForAmounts(root, 1, 9, amount, amount));`),
			Want: "price-only-gives-liquidity -price-taken-as-it-is",
		},
		{
			Name: "checked against a missing library's average",
			Text: running(`(uint root,,,) = StateLibrary.getSlot0(pool, 1);
				require(root < Twap.getSqrtTwap(pool, 600) * 2); token.mint(msg.sender, amount * root);`),
			Want: "spot-checked-against-oracle",
		},
		{
			Name: "checked by a missing library",
			Text: running(`(uint root,,,) = StateLibrary.getSlot0(pool, 1);
				Deviation.ensure(root, feed.latestAnswer()); token.mint(msg.sender, amount * root);`),
			Want: "spot-checked-against-oracle",
		},
		{
			Name: "handed to an unknown contract's check",
			Text: running(`(uint root,,,) = StateLibrary.getSlot0(pool, 1);
				feed.requireFair(root); token.mint(msg.sender, amount * root);`),
			Want: "spot-checked-against-oracle",
		},
		{
			Name: "a stable pair's invariant",
			Text: running(reserves + `token.mint(msg.sender, amount * (r0 * r1 * (r0 * r0 + r1 * r1)));`),
			Want: "reserves-only-as-product",
		},
		{
			Name: "a vault's assets over its supply",
			Text: running(`token.mint(msg.sender, amount * pool.totalAssets() / pool.totalSupply() * feed.latestAnswer());`),
			Want: "price.share priced.mint",
		},
		{
			Name: "both sides of burned liquidity",
			Text: running(reserves + `pair.burn(address(this));
				token.transfer(msg.sender, amount * r0 / seen); dollar.transfer(msg.sender, amount * r1 / seen);`),
			Want: "priced-in-two-tokens",
		},
		{
			Name: "reserves asked by selector",
			Text: running(`(, bytes memory data) = address(pair).staticcall(abi.encodeWithSelector(0x0902f1ac));
				(uint r0, uint r1) = abi.decode(data, (uint, uint)); token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "price.reserves priced.payment",
		},
		{
			Name: "router divides a pool's balances",
			Text: running(`token.transfer(msg.sender, Maths(owner).quote(amount, token.balanceOf(address(pair)), dollar.balanceOf(address(pair))));`,
				`interface Maths { function quote(uint, uint, uint) external pure returns (uint); }`),
			Want: "price.pool-balance priced.payment",
		},
		{
			Name: "own holdings less what is set aside",
			Text: running(`token.transferFrom(msg.sender, address(this), amount);
				dollar.transfer(msg.sender, amount * (dollar.balanceOf(address(this)) - seen) / (token.balanceOf(address(this)) + 1));`),
			Want: "price.own-holdings",
		},
		{
			Name: "ratio of balances in another contract",
			Text: running(`token.transfer(msg.sender, amount * source.price());`, `contract Source { IERC20 a; IERC20 b; address market;
				function price() external view returns (uint) { return a.balanceOf(market) / b.balanceOf(market); } }`),
			Want: "price.holder-balance priced.payment",
		},
		{
			Name: "helper with no telling name",
			Text: running(`token.transfer(msg.sender, source.toU(amount));`, `contract Source { IRouter router; address[] path;
				function toU(uint n) external view returns (uint) { return router.getAmountsOut(n, path)[1]; } }`),
			Want: "price.quote priced.payment",
		},
		{
			Name: "loan against a vault's shares",
			Text: ruletest.Contract(`IVault vault; IERC20 dollar; mapping(address => uint) pledged;
				function f(uint amount) external {
					owed[msg.sender] += amount; require(owed[msg.sender] <= vault.convertToAssets(pledged[msg.sender]));
					dollar.transfer(msg.sender, amount); }`),
			Want: "price.share price-tests-solvency",
		},
		{
			Name: "token credits its pool in proportion",
			Text: running(reserves + `owed[address(pair)] += amount * r1 / r0; pair.mint(address(this));`),
			Want: "priced-amount-is-traded",
		},
		{
			Name: "token buys itself back at the ratio of its holdings",
			Text: running(`uint due = amount * dollar.balanceOf(address(this)) / owed[address(this)];
				owed[msg.sender] -= amount; owed[address(this)] += amount; dollar.transfer(msg.sender, due);`),
			Want: "price.own-holdings priced.payment",
		},
		{
			Name: "stored price over the tokens in circulation",
			Text: running(`dollar.transferFrom(msg.sender, address(this), amount);
				weight = dollar.balanceOf(address(this)) * 1e18 / (seen - owed[address(this)]);`),
			Want: "price.own-holdings priced.state price-moves-value",
		},
		{
			Name: "quote from a rate that an admin sets",
			Text: running(paysQuote, quoting(`function set(uint to) external { require(msg.sender == admin); rate = to; }`)),
			Want: "-",
		},
		{
			Name: "quote from a rate that trades move",
			Text: running(paysQuote, quoting(`function buy(uint amount) external { rate += amount; }`)),
			Want: "price.quote priced.payment",
		},
		{
			Name: "price near an admin's",
			Text: running(reserves + `require((r1 / r0 - weight) * 100 <= weight); token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "price-held-in-band",
		},
		{
			Name: "share price under a ceiling",
			Text: running(`token.transfer(msg.sender, amount * Math.min(pool.pricePerShare(), seen) * uint(feed.latestAnswer()));`),
			Want: "price.share price-is-one-of-two-bounds",
		},
		{
			Name: "share price over a floor",
			Text: running(`token.transfer(msg.sender, amount * Math.max(pool.pricePerShare(), seen) * uint(feed.latestAnswer()));`),
			Want: "price.share -price-is-one-of-two-bounds",
		},
		{
			Name: "verdict of another contract",
			Text: running(`owed[msg.sender] += amount; require(source.isSolvent(token.balanceOf(msg.sender), owed[msg.sender]));
				dollar.transfer(msg.sender, amount);`, `contract Source { IPair pair;
				function isSolvent(uint pledge, uint debt) external view returns (bool) { `+reserves+`return pledge * r1 / r0 > debt; } }`),
			Want: "priced.test price-tests-solvency",
		},
		{
			Name: "zap that sizes a purchase",
			Text: running(reserves + `dollar.transferFrom(msg.sender, address(this), amount);
				router.swapExactTokensForTokens(amount, 0, path, address(this), 0); source.issue(amount * r1 / r0, msg.sender);`),
			Want: "prices-only-callers-funds -price-taken-as-it-is",
		},
		{
			Name: "zap that pays a bonus",
			Text: running(reserves + `dollar.transferFrom(msg.sender, address(this), amount);
				router.swapExactTokensForTokens(amount, 0, path, address(this), 0); token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "-prices-only-callers-funds price-taken-as-it-is",
		},
		{
			Name: "balances of an account in a record that missing code writes",
			Text: ruletest.Contract(`IERC20 pledge; IERC20 debt; mapping(uint => address) borrowers;
				function f(uint id) external {
					pledge.transfer(msg.sender, id * pledge.balanceOf(borrowers[id]) / debt.balanceOf(borrowers[id]));
				}`),
			Want: "-",
		},
		{
			Name: "loan of the contract's own token",
			Text: running(reserves + `owed[msg.sender] += amount;
				require(token.balanceOf(msg.sender) * r1 / r0 >= owed[msg.sender]); _mint(msg.sender, amount);`),
			Want: "priced.test price-tests-solvency price-test-releases-funds",
		},
	})
}
