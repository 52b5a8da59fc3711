package protocol

// poolMethods are those of trading pools, their routers, oracles and vaults.
var poolMethods = []Method{
	{Name: "token0", Effect: Reads},
	{Name: "token1", Effect: Reads},
	{Name: "factory", Effect: Reads},
	{Name: "WETH", Effect: Reads},
	{Name: "getPair", Effect: Reads},
	{Name: "getReserves", Effect: Reads, Answer: Reserves},
	{Name: "slot0", Effect: Reads, Answer: SpotPrice},
	{Name: "getAmountsOut", Effect: Reads, Answer: SpotPrice, Params: []Role{Amount, Path}},
	{Name: "getAmountsIn", Effect: Reads, Answer: SpotPrice, Params: []Role{Amount, Path}},
	{Name: "sync", Effect: Syncs},
	{Name: "swapExactTokensForTokens", Effect: Swaps, Params: []Role{Amount, LeastOutput, Path, Payee, Deadline}},
	{Name: "latestRoundData", Effect: Reads, Answer: OraclePrice},
	{Name: "asset", Effect: Reads},
	{Name: "totalAssets", Effect: Reads},
	{Name: "convertToAssets", Effect: Reads, Answer: SharePrice, Params: []Role{Amount}},
	{Name: "convertToShares", Effect: Reads, Answer: SharePrice, Params: []Role{Amount}},
	{Name: "previewDeposit", Effect: Reads, Answer: SharePrice, Params: []Role{Amount}},
	{Name: "previewMint", Effect: Reads, Answer: SharePrice, Params: []Role{Amount}},
	{Name: "previewRedeem", Effect: Reads, Answer: SharePrice, Params: []Role{Amount}},
	{Name: "previewWithdraw", Effect: Reads, Answer: SharePrice, Params: []Role{Amount}},
}
