package protocol

import (
	"slices"
	"strings"
)

// views makes a method that changes nothing of each name in a list.
func views(answer Answer, names string, params ...Role) (methods []Method) {
	for name := range strings.FieldsSeq(names) {
		methods = append(methods, Method{Name: name, Effect: Reads, Answer: answer, Params: params})
	}
	return methods
}

// priceMethods are what pools, routers, oracles and vaults can be asked.
var priceMethods = slices.Concat(
	views(OtherAnswer, "factory WETH asset totalAssets"),
	views(PoolToken, "token0 token1"),
	views(PoolAddress, "getPair pairFor"),
	[]Method{{Name: "createPair", Answer: PoolAddress}},

	views(Reserves, "getReserves reserve0 reserve1 getPoolTokens getCurrentLiveBalances get_balances getVaultReserve"),
	views(Reserves, "_BASE_RESERVE_ _QUOTE_RESERVE_ getPMMState"),
	// Gamma's and Arrakis's vaults tell what their positions in a concentrated pool hold at its present price.
	views(Reserves, "getTotalAmounts getUnderlyingBalances"),
	views(SpotPrice, `slot0 getSlot0 globalState safelyGetStateOfAMM getActiveId
		get_p last_price last_prices getSpotPriceSansFee getMidPrice`),
	views(Quote, "getAmountsOut getAmountsIn", Amount, Path),
	views(Quote, `getAmountOut getAmountIn getSwapOut getSwapIn quoteAddLiquidity quoteRemoveLiquidity
		quoteExactInput quoteExactInputSingle quoteExactOutput quoteExactOutputSingle
		get_dy get_dx get_dy_underlying get_dx_underlying get_exchange_amount get_best_rate calc_token_amount calc_withdraw_one_coin
		calculateSwap calculateTokenAmount calculateRemoveLiquidityOneToken quotePotentialSwap queryBatchSwap querySellBase querySellQuote
		getExpectedRate getExpectedReturn
		getEthToTokenInputPrice getEthToTokenOutputPrice getTokenToEthInputPrice getTokenToEthOutputPrice`),

	views(SharePrice, "convertToAssets convertToShares previewDeposit previewMint previewRedeem previewWithdraw", Amount),
	views(SharePrice, "pricePerShare getPricePerFullShare"),
	views(VirtualPrice, "get_virtual_price getVirtualPrice get_virtual_price_from_lp_token"),
	views(OraclePrice, `latestRoundData latestAnswer getRoundData getPriceUnsafe getPriceNoOlderThan getEmaPrice getReferenceData
		observe getTimepoints price0CumulativeLast price1CumulativeLast currentCumulativePrices getTimeWeightedAverage
		price_oracle lp_price ema_price`),
)

// tradeMethods are the ways of dealing with a pool. Where the one argument is a struct, the limit is among its fields.
var tradeMethods = []Method{
	// Uniswap V1.
	{Name: "ethToTokenSwapInput", Effect: Swaps, Params: []Role{LeastOutput, Deadline}},
	{Name: "tokenToEthSwapInput", Effect: Swaps, Params: []Role{Amount, LeastOutput, Deadline}},
	// Uniswap V2.
	{Name: "sync", Effect: Syncs},
	{Name: "swap", Effect: Swaps, Params: []Role{ExactOutput, ExactOutput, Payee, Data}},
	{Name: "addLiquidity", Effect: AddsLiquidity, Params: []Role{Token, Token, Amount, Amount, LeastOutput, LeastOutput, Payee, Deadline}},
	{Name: "removeLiquidity", Effect: RemovesLiquidity, Params: []Role{Token, Token, Amount, LeastOutput, LeastOutput, Payee, Deadline}},
	// Solidly says whether the pool is a stable one.
	{
		Name: "addLiquidity", Effect: AddsLiquidity,
		Params: []Role{Token, Token, OtherRole, Amount, Amount, LeastOutput, LeastOutput, Payee, Deadline},
	},
	{
		Name: "removeLiquidity", Effect: RemovesLiquidity,
		Params: []Role{Token, Token, OtherRole, Amount, LeastOutput, LeastOutput, Payee, Deadline},
	},
	{
		Name: "swapExactTokensForTokensSimple", Effect: Swaps,
		Params: []Role{Amount, LeastOutput, Token, Token, OtherRole, Payee, Deadline},
	},
	// Uniswap's router for both V2 and V3 takes no deadline.
	{Name: "swapExactTokensForTokens", Effect: Swaps, Params: []Role{Amount, LeastOutput, Path, Payee}},
	// Uniswap V3. A pool's own swap has a limit on the price, in the place where Saddle's has a least output.
	{Name: "swap", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, OtherRole}},
	{Name: "exactInput", Effect: Swaps, Params: []Role{LeastOutput}},
	{Name: "exactInputSingle", Effect: Swaps, Params: []Role{LeastOutput}},
	{Name: "exactOutput", Effect: Swaps, Params: []Role{GreatestInput}},
	{Name: "exactOutputSingle", Effect: Swaps, Params: []Role{GreatestInput}},
	{Name: "increaseLiquidity", Effect: AddsLiquidity, Params: []Role{LeastOutput}},
	{Name: "decreaseLiquidity", Effect: RemovesLiquidity, Params: []Role{LeastOutput}},
	// Curve. A further argument is a recipient or a flag.
	{Name: "exchange", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput}},
	{Name: "exchange", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, OtherRole}},
	{Name: "exchange_received", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput}},
	{Name: "exchange_received", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, Payee}},
	{Name: "exchange_multiple", Effect: Swaps, Params: []Role{Path, OtherRole, Amount, LeastOutput}},
	{Name: "exchange_multiple", Effect: Swaps, Params: []Role{Path, OtherRole, Amount, LeastOutput, OtherRole}},
	{Name: "exchange_underlying", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput}},
	{Name: "exchange_underlying", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, OtherRole}},
	{Name: "add_liquidity", Effect: AddsLiquidity, OneSided: true, Params: []Role{Amount, LeastOutput}},
	{Name: "add_liquidity", Effect: AddsLiquidity, OneSided: true, Params: []Role{Amount, LeastOutput, OtherRole}},
	{Name: "remove_liquidity", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput}},
	{Name: "remove_liquidity", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput, OtherRole}},
	{Name: "remove_liquidity_one_coin", Effect: RemovesLiquidity, OneSided: true, Params: []Role{Amount, OtherRole, LeastOutput}},
	{
		Name: "remove_liquidity_one_coin", Effect: RemovesLiquidity, OneSided: true,
		Params: []Role{Amount, OtherRole, LeastOutput, OtherRole},
	},
	{Name: "remove_liquidity_imbalance", Effect: RemovesLiquidity, OneSided: true, Params: []Role{Amount, GreatestInput}},
	// Saddle.
	{Name: "addLiquidity", Effect: AddsLiquidity, OneSided: true, Params: []Role{Amount, LeastOutput, Deadline}},
	{Name: "removeLiquidity", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput, Deadline}},
	{Name: "removeLiquidityOneToken", Effect: RemovesLiquidity, OneSided: true, Params: []Role{Amount, OtherRole, LeastOutput, Deadline}},
	// Balancer V1 and V2.
	{Name: "swapExactAmountIn", Effect: Swaps, Params: []Role{Token, Amount, OtherRole, LeastOutput, OtherRole}},
	{Name: "swapExactAmountOut", Effect: Swaps, Params: []Role{Token, GreatestInput, OtherRole, Amount, OtherRole}},
	{Name: "joinswapExternAmountIn", Effect: AddsLiquidity, OneSided: true, Params: []Role{Token, Amount, LeastOutput}},
	{Name: "exitswapPoolAmountIn", Effect: RemovesLiquidity, OneSided: true, Params: []Role{OtherRole, Amount, LeastOutput}},
	{Name: "joinPool", Effect: AddsLiquidity, OneSided: true, Params: []Role{OtherRole, Payer, Payee, LeastOutput}},
	{Name: "exitPool", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput}},
	{Name: "exitPool", Effect: RemovesLiquidity, OneSided: true, Params: []Role{OtherRole, Payer, Payee, LeastOutput}},
	// The limits of a batch are on what the vault gains of each token, so a least output is negative.
	{Name: "batchSwap", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Path, OtherRole, LeastOutput, Deadline}},
	// Balancer V3.
	{Name: "swapSingleTokenExactIn", Effect: Swaps, Params: []Role{OtherRole, Token, Token, Amount, LeastOutput, Deadline, OtherRole, Data}},
	{Name: "addLiquidityUnbalanced", Effect: AddsLiquidity, OneSided: true, Params: []Role{OtherRole, Amount, LeastOutput, OtherRole, Data}},
	{
		Name: "removeLiquiditySingleTokenExactIn", Effect: RemovesLiquidity, OneSided: true,
		Params: []Role{OtherRole, Amount, Token, LeastOutput, OtherRole, Data},
	},
	// Kyber takes a least rate.
	{Name: "trade", Effect: Swaps, Params: []Role{Token, Amount, OtherRole, Payee, OtherRole, LeastOutput, OtherRole}},
	{Name: "tradeWithHint", Effect: Swaps, Params: []Role{Token, Amount, OtherRole, Payee, OtherRole, LeastOutput, OtherRole, Data}},
}

// routerMethods are those of Uniswap V2's router that name what they trade. Its forks put their chain's coin for ETH.
func routerMethods() (methods []Method) {
	add := func(name string, effect Effect, params ...Role) {
		methods = append(methods, Method{Name: name, Effect: effect, Params: params})
	}
	suffixes := [...]string{"", "SupportingFeeOnTransferTokens"}
	for _, bought := range [...]string{"Tokens", "ETH", "BNB", "AVAX", "MATIC", "FTM", "CRO", "ETC", "ROSE", "NATIVE", "Native"} {
		add("swapTokensForExact"+bought, Swaps, Amount, GreatestInput, Path, Payee, Deadline)
		for _, suffix := range suffixes {
			add("swapExactTokensFor"+bought+suffix, Swaps, Amount, LeastOutput, Path, Payee, Deadline)
		}
		// Camelot names a referrer.
		add("swapExactTokensFor"+bought+suffixes[1], Swaps, Amount, LeastOutput, Path, Payee, OtherRole, Deadline)
		if bought == "Tokens" {
			continue
		}
		coin := bought
		add("swap"+coin+"ForExactTokens", Swaps, Amount, Path, Payee, Deadline)
		add("swapExact"+coin+"ForTokens"+suffixes[1], Swaps, LeastOutput, Path, Payee, OtherRole, Deadline)
		add("addLiquidity"+coin, AddsLiquidity, Token, Amount, LeastOutput, LeastOutput, Payee, Deadline)
		for _, suffix := range suffixes {
			add("swapExact"+coin+"ForTokens"+suffix, Swaps, LeastOutput, Path, Payee, Deadline)
			add("removeLiquidity"+coin+suffix, RemovesLiquidity, Token, Amount, LeastOutput, LeastOutput, Payee, Deadline)
		}
	}
	return methods
}

// Trades reports whether the method swaps, or adds or removes liquidity.
func (m *Method) Trades() bool {
	return m.Effect == Swaps || m.Effect == AddsLiquidity || m.Effect == RemovesLiquidity
}
