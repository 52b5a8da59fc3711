package protocol

import "strings"

// priceMethods are what pools, routers, oracles and vaults can be asked.
var priceMethods = []Method{
	{Effect: Reads, names: "factory WETH asset totalAssets"},
	{Effect: Reads, Answer: PoolToken, names: "token0 token1"},
	{Effect: Reads, Answer: PoolAddress, names: "getPair pairFor"},
	{names: "createPair", Answer: PoolAddress},

	{
		Effect: Reads, Answer: Reserves,
		names: "getReserves reserve0 reserve1 getPoolTokens getCurrentLiveBalances get_balances getVaultReserve",
	},
	{Effect: Reads, Answer: Reserves, names: "_BASE_RESERVE_ _QUOTE_RESERVE_ getPMMState"},
	// Gamma's and Arrakis's vaults tell what their positions in a concentrated pool hold at its present price.
	{Effect: Reads, Answer: Reserves, names: "getTotalAmounts getUnderlyingBalances"},
	{Effect: Reads, Answer: SpotPrice, names: `slot0 getSlot0 globalState safelyGetStateOfAMM getActiveId
		get_p last_price last_prices getSpotPriceSansFee getMidPrice`},
	{Effect: Reads, Answer: Quote, Params: []Role{Amount, Path}, names: "getAmountsOut getAmountsIn"},
	{Effect: Reads, Answer: Quote, names: `getAmountOut getAmountIn getSwapOut getSwapIn quoteAddLiquidity quoteRemoveLiquidity
		quoteExactInput quoteExactInputSingle quoteExactOutput quoteExactOutputSingle
		get_dy get_dx get_dy_underlying get_dx_underlying get_exchange_amount get_best_rate calc_token_amount calc_withdraw_one_coin
		calculateSwap calculateTokenAmount calculateRemoveLiquidityOneToken quotePotentialSwap queryBatchSwap querySellBase querySellQuote
		getExpectedRate getExpectedReturn
		getEthToTokenInputPrice getEthToTokenOutputPrice getTokenToEthInputPrice getTokenToEthOutputPrice`},

	{
		Effect: Reads, Answer: SharePrice, Params: []Role{Amount},
		names: "convertToAssets convertToShares previewDeposit previewMint previewRedeem previewWithdraw",
	},
	{Effect: Reads, Answer: SharePrice, names: "pricePerShare getPricePerFullShare"},
	{Effect: Reads, Answer: VirtualPrice, names: "get_virtual_price getVirtualPrice get_virtual_price_from_lp_token"},
	{Effect: Reads, Answer: OraclePrice, names: `latestRoundData latestAnswer getRoundData getPriceUnsafe getPriceNoOlderThan getEmaPrice getReferenceData
		observe getTimepoints price0CumulativeLast price1CumulativeLast currentCumulativePrices getTimeWeightedAverage
		price_oracle lp_price ema_price`},
}

// tradeMethods are the ways of dealing with a pool. Where the one argument is a struct, the limit is among its fields.
var tradeMethods = []Method{
	// Uniswap V1.
	{names: "ethToTokenSwapInput", Effect: Swaps, Params: []Role{LeastOutput, Deadline}},
	{names: "tokenToEthSwapInput", Effect: Swaps, Params: []Role{Amount, LeastOutput, Deadline}},
	// Uniswap V2.
	{names: "sync", Effect: Syncs},
	{names: "swap", Effect: Swaps, Params: []Role{ExactOutput, ExactOutput, Payee, Data}},
	{names: "addLiquidity", Effect: AddsLiquidity, Params: []Role{Token, Token, Amount, Amount, LeastOutput, LeastOutput, Payee, Deadline}},
	{names: "removeLiquidity", Effect: RemovesLiquidity, Params: []Role{Token, Token, Amount, LeastOutput, LeastOutput, Payee, Deadline}},
	// Solidly says whether the pool is a stable one.
	{
		names: "addLiquidity", Effect: AddsLiquidity,
		Params: []Role{Token, Token, OtherRole, Amount, Amount, LeastOutput, LeastOutput, Payee, Deadline},
	},
	{
		names: "removeLiquidity", Effect: RemovesLiquidity,
		Params: []Role{Token, Token, OtherRole, Amount, LeastOutput, LeastOutput, Payee, Deadline},
	},
	{
		names: "swapExactTokensForTokensSimple", Effect: Swaps,
		Params: []Role{Amount, LeastOutput, Token, Token, OtherRole, Payee, Deadline},
	},
	// Uniswap's router for both V2 and V3 takes no deadline.
	{names: "swapExactTokensForTokens", Effect: Swaps, Params: []Role{Amount, LeastOutput, Path, Payee}},
	// Uniswap V3. A pool's own swap has a limit on the price, in the place where Saddle's has a least output.
	{names: "swap", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, OtherRole}},
	{names: "exactInput", Effect: Swaps, Params: []Role{LeastOutput}},
	{names: "exactInputSingle", Effect: Swaps, Params: []Role{LeastOutput}},
	{names: "exactOutput", Effect: Swaps, Params: []Role{GreatestInput}},
	{names: "exactOutputSingle", Effect: Swaps, Params: []Role{GreatestInput}},
	{names: "increaseLiquidity", Effect: AddsLiquidity, Params: []Role{LeastOutput}},
	{names: "decreaseLiquidity", Effect: RemovesLiquidity, Params: []Role{LeastOutput}},
	// Curve. A further argument is a recipient or a flag.
	{names: "exchange", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput}},
	{names: "exchange", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, OtherRole}},
	{names: "exchange_received", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput}},
	{names: "exchange_received", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, Payee}},
	{names: "exchange_multiple", Effect: Swaps, Params: []Role{Path, OtherRole, Amount, LeastOutput}},
	{names: "exchange_multiple", Effect: Swaps, Params: []Role{Path, OtherRole, Amount, LeastOutput, OtherRole}},
	{names: "exchange_underlying", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput}},
	{names: "exchange_underlying", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Amount, LeastOutput, OtherRole}},
	{names: "add_liquidity", Effect: AddsLiquidity, OneSided: true, Params: []Role{Amount, LeastOutput}},
	{names: "add_liquidity", Effect: AddsLiquidity, OneSided: true, Params: []Role{Amount, LeastOutput, OtherRole}},
	{names: "remove_liquidity", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput}},
	{names: "remove_liquidity", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput, OtherRole}},
	{names: "remove_liquidity_one_coin", Effect: RemovesLiquidity, OneSided: true, Params: []Role{Amount, OtherRole, LeastOutput}},
	{
		names: "remove_liquidity_one_coin", Effect: RemovesLiquidity, OneSided: true,
		Params: []Role{Amount, OtherRole, LeastOutput, OtherRole},
	},
	{names: "remove_liquidity_imbalance", Effect: RemovesLiquidity, OneSided: true, Params: []Role{Amount, GreatestInput}},
	// Saddle.
	{names: "addLiquidity", Effect: AddsLiquidity, OneSided: true, Params: []Role{Amount, LeastOutput, Deadline}},
	{names: "removeLiquidity", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput, Deadline}},
	{names: "removeLiquidityOneToken", Effect: RemovesLiquidity, OneSided: true, Params: []Role{Amount, OtherRole, LeastOutput, Deadline}},
	// Balancer V1 and V2.
	{names: "swapExactAmountIn", Effect: Swaps, Params: []Role{Token, Amount, OtherRole, LeastOutput, OtherRole}},
	{names: "swapExactAmountOut", Effect: Swaps, Params: []Role{Token, GreatestInput, OtherRole, Amount, OtherRole}},
	{names: "joinswapExternAmountIn", Effect: AddsLiquidity, OneSided: true, Params: []Role{Token, Amount, LeastOutput}},
	{names: "exitswapPoolAmountIn", Effect: RemovesLiquidity, OneSided: true, Params: []Role{OtherRole, Amount, LeastOutput}},
	{names: "joinPool", Effect: AddsLiquidity, OneSided: true, Params: []Role{OtherRole, Payer, Payee, LeastOutput}},
	{names: "exitPool", Effect: RemovesLiquidity, Params: []Role{Amount, LeastOutput}},
	{names: "exitPool", Effect: RemovesLiquidity, OneSided: true, Params: []Role{OtherRole, Payer, Payee, LeastOutput}},
	// The limits of a batch are on what the vault gains of each token, so a least output is negative.
	{names: "batchSwap", Effect: Swaps, Params: []Role{OtherRole, OtherRole, Path, OtherRole, LeastOutput, Deadline}},
	// Balancer V3.
	{names: "swapSingleTokenExactIn", Effect: Swaps, Params: []Role{OtherRole, Token, Token, Amount, LeastOutput, Deadline, OtherRole, Data}},
	{names: "addLiquidityUnbalanced", Effect: AddsLiquidity, OneSided: true, Params: []Role{OtherRole, Amount, LeastOutput, OtherRole, Data}},
	{
		names: "removeLiquiditySingleTokenExactIn", Effect: RemovesLiquidity, OneSided: true,
		Params: []Role{OtherRole, Amount, Token, LeastOutput, OtherRole, Data},
	},
	// Kyber takes a least rate.
	{names: "trade", Effect: Swaps, Params: []Role{Token, Amount, OtherRole, Payee, OtherRole, LeastOutput, OtherRole}},
	{names: "tradeWithHint", Effect: Swaps, Params: []Role{Token, Amount, OtherRole, Payee, OtherRole, LeastOutput, OtherRole, Data}},
}

// routerMethods are those of Uniswap V2's router that name what they trade.
var routerMethods = []Method{
	{names: "swapTokensForExactTokens swapTokensForExactETH", Effect: Swaps, Params: []Role{Amount, GreatestInput, Path, Payee, Deadline}},
	{
		names:  "swapExactTokensForTokens swapExactTokensForETH " + sellsTaxedTokens,
		Effect: Swaps, Params: []Role{Amount, LeastOutput, Path, Payee, Deadline},
	},
	{names: "swapETHForExactTokens", Effect: Swaps, Params: []Role{Amount, Path, Payee, Deadline}},
	{names: "swapExactETHForTokens " + buysTaxedTokens, Effect: Swaps, Params: []Role{LeastOutput, Path, Payee, Deadline}},
	// Camelot names a referrer.
	{names: sellsTaxedTokens, Effect: Swaps, Params: []Role{Amount, LeastOutput, Path, Payee, OtherRole, Deadline}},
	{names: buysTaxedTokens, Effect: Swaps, Params: []Role{LeastOutput, Path, Payee, OtherRole, Deadline}},
	{names: "addLiquidityETH", Effect: AddsLiquidity, Params: []Role{Token, Amount, LeastOutput, LeastOutput, Payee, Deadline}},
	{
		names:  "removeLiquidityETH removeLiquidityETHSupportingFeeOnTransferTokens",
		Effect: RemovesLiquidity, Params: []Role{Token, Amount, LeastOutput, LeastOutput, Payee, Deadline},
	},
}

const (
	sellsTaxedTokens = "swapExactTokensForTokensSupportingFeeOnTransferTokens swapExactTokensForETHSupportingFeeOnTransferTokens"
	buysTaxedTokens  = "swapExactETHForTokensSupportingFeeOnTransferTokens"
)

// withEtherForCoin gives Uniswap's name for the method of a router that puts its chain's coin for ETH, or else "".
func withEtherForCoin(name string) string {
	if !strings.HasPrefix(name, "swap") && !strings.HasPrefix(name, "addLiquidity") && !strings.HasPrefix(name, "removeLiquidity") {
		return ""
	}
	for _, coin := range [...]string{"BNB", "AVAX", "MATIC", "FTM", "CRO", "ETC", "ROSE", "NATIVE", "Native"} {
		if before, after, found := strings.Cut(name, coin); found {
			return before + "ETH" + after
		}
	}
	return ""
}

// Trades reports whether the method swaps, or adds or removes liquidity.
func (m *Method) Trades() bool {
	return m.Effect == Swaps || m.Effect == AddsLiquidity || m.Effect == RemovesLiquidity
}
