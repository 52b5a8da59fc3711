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
	})
}
