package slippage_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/slippage"
)

func TestCases(t *testing.T) { ruletest.Cases(t, slippage.Rule) }

// running gives a contract whose function f runs body, and then whatever else is to be declared.
func running(body string, more ...string) string {
	return ruletest.Contract(`IRouter router; IPool pool; IERC20 token; IFeed feed; Seller seller; address[] path; uint unset;
		function sell(uint amount, uint limit) internal returns (uint) {
			return router.swapExactTokensForTokens(amount, limit, path, address(this), block.timestamp)[1];
		}
		function f(uint amount, uint least) external { `+body+` }`) + strings.Join(more, "")
}

const seller = `contract Seller {
	address vault; IPool pool;
	function sell(uint amount, uint limit) external { require(msg.sender == vault); pool.exchange(0, 1, amount, limit); }
}`

const handsOn = `token.transfer(msg.sender, sell(amount, 0));`

// client gives a contract that calls f, and then runs check.
func client(check string) string {
	return `contract Client { C adapter; IERC20 token; function route(uint amount, uint floor) external { adapter.f(amount, 0); ` + check + ` } }`
}

// unlocking gives a contract whose function f asks to be called back for an action. The first action swaps.
func unlocking(action string) string {
	return ruletest.Contract(`IManager manager; PoolKey key;
		function f(uint amount) external { manager.unlock(abi.encode(` + action + `, amount)); }
		function unlockCallback(bytes calldata data) external {
			require(msg.sender == address(manager));
			(uint action, int amount) = abi.decode(data, (uint, int));
			if (action == 1) manager.swap(key, IManager.SwapParams(true, amount, 4295128740), "");
		}`)
}

// taxed gives a token that sells its fees in a transfer, with more members.
func taxed(members string) string {
	return ruletest.Contract(`IRouter router; address pair; address weth; mapping(address => uint) held;
		function transfer(address to, uint amount) external { move(msg.sender, to, amount); }
		function move(address from, address to, uint amount) private {
			if (to == pair) sellFees(held[address(this)]);
			held[from] -= amount; held[to] += amount;
		}
		function sellFees(uint amount) private {
			address[] memory path = new address[](2); path[0] = address(this); path[1] = weth;
			router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp);
		}` + members)
}

func TestFacts(t *testing.T) {
	ruletest.Facts(t, slippage.Rule, []ruletest.FactCase{
		{
			Name: "zero",
			Text: running(`sell(amount, 0);`),
			Want: "trade.swap limit-none trade-unbounded trades-others-funds",
		},
		{
			Name: "a variable that is never set",
			Text: running(`sell(amount, unset);`),
			Want: "limit-none",
		},
		{
			Name: "quoted",
			Text: running(`sell(amount, router.getAmountsOut(amount, path)[1] * 99 / 100);`),
			Want: "limit-from-quote trade-unbounded",
		},
		{
			Name: "from a feed",
			Text: running(`sell(amount, amount * feed.latestAnswer());`),
			Want: "limit-from-oracle -trade-unbounded",
		},
		{
			Name: "the caller's funds and limit",
			Text: running(`token.transferFrom(msg.sender, address(this), amount); sell(amount, least);`),
			Want: "limit-from-caller trades-callers-payment",
		},
		{
			Name: "checked afterwards",
			Text: running(`require(sell(amount, 0) >= least);`),
			Want: "trade-result-checked -trade-unbounded",
		},
		{
			Name: "only checked for zero",
			Text: running(`require(sell(amount, 0) > 0);`),
			Want: "trade-unbounded",
		},
		{
			Name: "only the amount is checked",
			Text: running(`require(amount <= pool.cap()); sell(amount, 0);`),
			Want: "trade-unbounded",
		},
		{
			Name: "limited in the last step",
			Text: running(`sell(sell(amount, 0), least);`),
			Want: "later-trade-limited -trade-unbounded",
		},
		{
			Name: "a field of a struct",
			Text: running(`router.exactInput(IRouter.ExactInputParams({amountIn: amount, amountOutMinimum: 0}));`),
			Want: "limit-none",
		},
		{
			Name: "unlimited input",
			Text: running(`router.swapTokensForExactTokens(amount, type(uint).max, path, owner, block.timestamp);`),
			Want: "limit-none",
		},
		{
			Name: "an array of zeros",
			Text: running(`pool.remove_liquidity(amount, [uint(0), 0]);`),
			Want: "trade.remove-both-sides limit-none",
		},
		{
			Name: "a quoter",
			Text: ruletest.Contract(`IPool pool;
				function uniswapV3SwapCallback(int paid, int, bytes memory) external view {
					require(paid > 0); assembly { mstore(0, paid) revert(0, 32) }
				}
				function f(int amount) external { try pool.swap(owner, true, amount, 4295128740, "") {} catch {} }`),
			Want: "trade.pool-swap limit-none trade-only-simulated -trade-unbounded",
		},
		{
			Name: "made by another contract",
			Text: running(`seller.sell(amount, 1);`, seller),
			Want: "trade-made-elsewhere limit-none",
		},
		{
			Name: "on a pool that the caller names",
			Text: ruletest.Contract(`function f(IPool pool, uint amount) external { pool.exchange(0, 1, amount, 0); }`),
			Want: "trades-where-caller-says",
		},
		{
			Name: "an outsider's limit for the contract's funds",
			Text: running(`sell(token.balanceOf(address(this)), least);`),
			Want: "outsider-limits-others-funds",
		},
		{
			Name: "checked in another contract",
			Text: running(`sell(amount, 0); pool.checkLoss();`),
			Want: "trade-then-unseen-check -trade-unbounded",
		},
		{
			Name: "a module on another's funds",
			Text: ruletest.Contract(`address immutable self; IPool pool;
				function f(uint amount) external { require(address(this) != self); pool.exchange(0, 1, amount, 0); }`),
			Want: "trader-runs-by-delegatecall",
		},
		{
			Name: "in a new token",
			Text: running(`path[0] = address(new Seller()); sell(amount, 0);`, seller),
			Want: "trade-in-new-pool",
		},
		{
			Name: "a router that names a referrer",
			Text: running(`router.swapExactTokensForTokensSupportingFeeOnTransferTokens(amount, 0, path, owner, owner, block.timestamp);`),
			Want: "trade.swap limit-none",
		},
		{
			Name: "a struct whose declaration is missing",
			Text: running(`router.exactInputSingle(IRouter.ExactInputSingleParams(owner, owner, 500, owner, amount, 0, 0));`),
			Want: "trade.swap limit-none",
		},
		{
			Name: "straight into a pair",
			Text: running(`token.transfer(owner, amount); IPair(owner).mint(owner);`),
			Want: "trade.add-both-sides trade-unbounded",
		},
		{
			Name: "a position at the present price",
			Text: running(`(uint root, ) = pool.slot0(); pool.mint(owner, int24(-60), int24(60), unset * root, "");`),
			Want: "trade.add-both-sides trade-unbounded",
		},
		{
			Name: "only checked for overflow",
			Text: running(`require(sell(amount, 0) <= type(uint128).max);`),
			Want: "trade-unbounded",
		},
		{
			Name: "only an index is checked",
			Text: running(`sell(amount, 0); require(least < path.length); token.transfer(path[least], 1);`),
			Want: "trade-unbounded",
		},
		{
			Name: "a rate times a quoted amount",
			Text: running(`uint sold = router.getAmountsIn(amount, path)[0]; sell(sold, sold * 99 / 100);`),
			Want: "limit-from-elsewhere -trade-unbounded",
		},
		{
			Name: "checked by a missing library",
			Text: running(`Slippage.enforce(sell(amount, 0), least);`),
			Want: "trade-result-checked",
		},
		{
			Name: "worth compared before and after",
			Text: running(`uint worth = pool.totalAssets(); sell(amount, 0); require(pool.totalAssets() >= worth * 99 / 100);`),
			Want: "trade-result-checked",
		},
		{
			Name: "a round of trades that must profit",
			Text: running(`uint held = token.balanceOf(address(this)); sell(sell(held, 0), 0);
				require(token.balanceOf(address(this)) > held);`),
			Want: "trade-result-checked -trade-unbounded",
		},
		{
			Name: "one trade that must give something",
			Text: running(`uint held = token.balanceOf(address(this)); sell(amount, 0); require(token.balanceOf(address(this)) > held);`),
			Want: "trade-unbounded",
		},
		{
			Name: "skipped at an unfair quote",
			Text: running(`if (pool.get_dy(0, 1, amount) < amount * feed.latestAnswer()) return; sell(amount, 0);`),
			Want: "quote-checked-first",
		},
		{
			Name: "an amount that the caller names",
			Text: running(`token.transferFrom(msg.sender, address(this), least); sell(least, 0); pool.issue(amount, msg.sender);`),
			Want: "caller-names-outcome -trade-unbounded",
		},
		{
			Name: "the payment passed on",
			Text: running(`token.transferFrom(msg.sender, address(this), amount); sell(amount, 0); pool.issue(amount, msg.sender);`),
			Want: "-caller-names-outcome",
		},
		{
			Name: "an aggregator afterwards",
			Text: ruletest.Contract(`IPool pool; address aggregator;
				function f(uint amount, bytes calldata route) external { pool.exchange(0, 1, amount, 0); aggregator.call(route); }`),
			Want: "later-trade-by-calldata -trade-unbounded",
		},
		{
			Name: "a payment sized by reserves",
			Text: running(`(uint reserve,,) = pool.getReserves(); amount -= reserve; token.transferFrom(msg.sender, address(this), amount); sell(amount, 0);`),
			Want: "payment-sized-by-pool",
		},
		{
			Name: "a position of one token",
			Text: running(`pool.mint(MintParams({amount0Desired: amount, amount1Desired: 0, amount0Min: 0, amount1Min: 0}));`),
			Want: "adds-one-token -trade-known-by-parameter",
		},
		{
			Name: "a pair that may exist",
			Text: running(`if (pool.getPair(token, owner) == address(0)) pool.createPair(token, owner);
				router.addLiquidity(token, owner, amount, amount, 0, 0, owner, 0);`),
			Want: "trade-in-new-pool new-pool-may-exist",
		},
		{
			Name: "a pair that must be new",
			Text: running(`pool.createPair(token, owner); router.addLiquidity(token, owner, amount, amount, 0, 0, owner, 0);`),
			Want: "trade-in-new-pool -new-pool-may-exist",
		},
		{
			Name: "a token's other holding",
			Text: running(`router.addLiquidity(address(this), token, 1e24, token.balanceOf(address(this)), 0, 0, owner, 0);`),
			Want: "token-spends-other-holding trades-own-balance",
		},
		{
			Name: "a guard that starts on",
			Text: ruletest.Contract(`IPool pool; bool open;
				function f(uint amount) external { require(open || msg.sender == owner); pool.exchange(0, 1, amount, 0); }
				function set(bool to) external { require(msg.sender == owner); open = to; }`),
			Want: "guard-can-be-switched-off",
		},
		{
			Name: "a guard that starts off",
			Text: ruletest.Contract(`IPool pool; bool closed;
				function f(uint amount) external { if (closed) require(msg.sender == owner); pool.exchange(0, 1, amount, 0); }
				function set(bool to) external { require(msg.sender == owner); closed = to; }`),
			Want: "open-to-users -guard-can-be-switched-off",
		},
		{
			Name: "a universal router's command",
			Text: running(`bytes[] memory inputs = new bytes[](1); inputs[0] = abi.encode(owner, amount, 0, path, true);
				router.execute(hex"08", inputs);`),
			Want: "trade.swap limit-none",
		},
		{
			Name: "the action that swaps in the manager's callback",
			Text: unlocking("1"),
			Want: "trade.pool-swap limit-none open-to-users -trade-made-elsewhere",
		},
		{
			Name: "another action of that callback",
			Text: unlocking("2"),
			Want: "-",
		},
		{
			Name: "least size of an order",
			Text: running(`require(router.getAmountsOut(amount, path)[1] >= 100e18); sell(amount, 0);`),
			Want: "trade-unbounded -quote-checked-first",
		},
		{
			Name: "open trade of an owner's funds",
			Text: ruletest.Contract(`IRouter router; IERC20 token;
				function rescue(uint amount) external { require(msg.sender == owner); token.transfer(owner, amount); }
				function f(uint amount, uint least, address[] calldata path) external {
					router.swapExactTokensForTokens(amount, least, path, address(this), block.timestamp); }`),
			Want: "outsider-limits-others-funds",
		},
		{
			Name: "module with no funds of its own",
			Text: running(`sell(amount, least);`),
			Want: "limit-from-caller -outsider-limits-others-funds",
		},
		{
			Name: "dust as the least output",
			Text: running(`sell(amount, 100);`),
			Want: "limit-none trade-unbounded",
		},
		{
			Name: "real number as the least output",
			Text: running(`sell(amount, 1e18);`),
			Want: "limit-from-elsewhere",
		},
		{
			Name: "ceiling on the output",
			Text: running(`require(sell(amount, 0) <= 5e18);`),
			Want: "trade-unbounded -trade-result-checked",
		},
		{
			Name: "ceiling on a total, as a revert",
			Text: running(`unset += sell(amount, 0); if (unset > 5e18) revert();`),
			Want: "trade-unbounded -trade-result-checked",
		},
		{
			Name: "floor on the output, as a revert",
			Text: running(`if (sell(amount, 0) < 5e18) revert();`),
			Want: "trade-result-checked",
		},
		{
			Name: "caller's tolerance",
			Text: running(`uint held = token.balanceOf(address(this)); sell(held, held * (10000 - least) / 10000);`),
			Want: "limit-from-caller outsider-limits-others-funds",
		},
		{
			Name: "caller's tolerance is capped",
			Text: running(`require(least < 100); uint held = token.balanceOf(address(this)); sell(held, held * (10000 - least) / 10000);`),
			Want: "limit-from-elsewhere",
		},
		{
			Name: "output must equal an argument",
			Text: running(`require(sell(amount, 0) == least);`),
			Want: "trade-result-checked",
		},
		{
			Name: "debt is taken from the output",
			Text: running(`token.transfer(msg.sender, sell(amount, 0) - least);`),
			Want: "trade-result-checked",
		},
		{
			Name: "debt is taken only from an output that covers it",
			Text: running(`uint got = sell(amount, 0); if (got > least) token.transfer(msg.sender, got - least);`),
			Want: "trade-unbounded",
		},
		{
			Name: "fee is taken from the output",
			Text: running(`uint got = sell(amount, 0); token.transfer(msg.sender, got - got / 100);`),
			Want: "trade-unbounded",
		},
		{
			Name: "number goes to missing code",
			Text: running(`sell(amount, 0); settle(least);`),
			Want: "limit-may-be-in-missing-code -trade-unbounded",
		},
		{
			Name: "traded amount goes to missing code",
			Text: running(`sell(amount, 0); settle(amount);`),
			Want: "-limit-may-be-in-missing-code",
		},
		{
			Name: "client limits the outcome",
			Text: running(handsOn, client(`require(token.balanceOf(address(this)) >= floor);`)),
			Want: "clients-limit-outcome -trade-unbounded",
		},
		{
			Name: "client takes any outcome",
			Text: running(handsOn, client(``)),
			Want: "-clients-limit-outcome trade-unbounded",
		},
		{
			Name: "token from a factory",
			Text: running(`router.addLiquidity(seller.deployToken(), address(token), 1e27, amount, 0, 0, address(0), block.timestamp);`),
			Want: "trade-in-new-pool",
		},
		{
			Name: "recipient and token in a struct",
			Text: running(`router.exactInputSingle(IRouter.Params({
				tokenIn: address(uint160(least)), recipient: address(uint160(amount)), amountIn: 1e18, amountOutMinimum: 0}));`),
			Want: "trade-output-to-user trades-what-caller-says",
		},
		{
			Name: "executor whom a user has named",
			Text: ruletest.Contract(`IPool pool; mapping(address => address) executors;
				function name(address executor) external { executors[msg.sender] = executor; }
				function f(address account) external { require(executors[account] == msg.sender); pool.exchange(0, 1, 1e18, 0); }`),
			Want: "trader-appointed-by-user",
		},
		{
			Name: "run by delegatecall",
			Text: running(`sell(token.balanceOf(address(this)), 0);`, `contract Host { address module;
				function run() external { module.delegatecall(abi.encodeCall(C.f, (1, 2))); } }`),
			Want: "trader-is-delegatecalled",
		},
		{
			Name: "callback holds the payment to a limit",
			Text: ruletest.Contract(`IPool pool;
				function f(int amount, uint most) external { pool.swap(msg.sender, true, amount, 4295128740, abi.encode(most)); }
				function uniswapV3SwapCallback(int owes, int, bytes calldata data) external { require(uint(owes) <= abi.decode(data, (uint))); }`),
			Want: "trade-result-checked",
		},
		{
			Name: "missing modifier that tests the pool",
			Text: ruletest.Contract(`IPool pool; function f() external whenCalm { pool.exchange(0, 1, 1e18, 0); }`),
			Want: "spot-checked-against-oracle",
		},
		{
			Name: "batch that limits only its input",
			Text: running(`int[] memory limits = new int[](2); limits[0] = int(amount);
				pool.batchSwap(0, steps, path, funds, limits, block.timestamp);`),
			Want: "trade.swap limit-none",
		},
		{
			Name: "batch with a least output",
			Text: running(`int[] memory limits = new int[](2); limits[1] = -int(least); limits[0] = int(amount);
				pool.batchSwap(0, steps, path, funds, limits, block.timestamp);`),
			Want: "trade.swap -limit-none",
		},
		{
			Name: "open helper that sells fees",
			Text: taxed(`function f(uint amount) external { sellFees(amount); }`),
			Want: "trade-shared-with-transfer token-sells-own-holding",
		},
		{
			Name: "open helper that sells for the caller",
			Text: taxed(`function f(uint amount) external { held[msg.sender] -= amount; sellFees(amount); }`),
			Want: "trades-callers-claim -trade-shared-with-transfer -token-sells-own-holding",
		},
		{
			Name: "airdrop through the helper of transfer",
			Text: taxed(`function f(address to) external { move(msg.sender, to, 1); }`),
			Want: "trades-in-token-transfer",
		},
		{
			Name: "stored path that ends in the token",
			Text: taxed(`address[] back; constructor() { back.push(weth); back.push(address(this)); }
				function f() external { router.swapExactETHForTokens{value: 1 ether}(0, back, pair, block.timestamp); }`),
			Want: "trades-own-token -token-sells-own-holding",
		},
		{
			Name: "handler that a token calls",
			Text: running(`sell(amount, 0);`, `contract Token { C handler;
				function transfer(address to, uint amount) external { handler.f(amount, 0); } }`),
			Want: "trade-ordered-by-token-transfer",
		},
		{
			Name: "handler that a vault calls",
			Text: running(`sell(amount, 0);`, client(``)),
			Want: "-trade-ordered-by-token-transfer",
		},
		{
			Name: "liquidity after a limited swap",
			Text: running(`sell(amount, least);
				router.addLiquidity(address(token), path[1], amount, amount, 0, 0, msg.sender, block.timestamp);`),
			Want: "earlier-swap-limited",
		},
		{
			Name: "liquidity after a swap that may be skipped",
			Text: running(`if (amount > 9) sell(amount, least);
				router.addLiquidity(address(token), path[1], amount, amount, 0, 0, msg.sender, block.timestamp);`),
			Want: "trade.add-both-sides -earlier-swap-limited",
		},
		{
			Name: "flash swap",
			Text: running(`(uint reserve,,) = pool.getReserves(); pool.swap(reserve / 2, 0, address(this), abi.encode(amount));`),
			Want: "-",
		},
		{
			Name: "price limit from a tick",
			Text: running(`uint160 limit = uint160((unset & 1 != 0 ? 2 ** 120 : 2 ** 128) >> 32);
				pool.swap(address(this), true, int(amount), limit, "");`),
			Want: "trade.pool-swap -limit-none",
		},
		{
			Name: "exact outcome",
			Text: running(`require(sell(amount, 0) == least);`),
			Want: "caller-limits-outcome",
		},
		{
			Name: "caller's limit for funds that are fetched for them",
			Text: running(`seller.withdrawFor(msg.sender); sell(token.balanceOf(address(this)), least);`),
			Want: "limit-from-caller -outsider-limits-others-funds",
		},
	})
}
