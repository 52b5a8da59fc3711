package protocol

// selectors are those that code writes as numbers, where it calls a token, a pool or a router without its interface.
var selectors = map[float64]string{
	0xa9059cbb: "transfer",
	0x23b872dd: "transferFrom",
	0x095ea7b3: "approve",
	0x0902f1ac: "getReserves",
	0x3850c7bd: "slot0",
	0xfff6cae9: "sync",
	0x022c0d9f: "swap",
	0xd06ca61f: "getAmountsOut",
	0x1f00ca74: "getAmountsIn",
	0x38ed1739: "swapExactTokensForTokens",
	0x5c11d795: "swapExactTokensForTokensSupportingFeeOnTransferTokens",
	0x18cbafe5: "swapExactTokensForETH",
	0x791ac947: "swapExactTokensForETHSupportingFeeOnTransferTokens",
	0x7ff36ab5: "swapExactETHForTokens",
	0xb6f9de95: "swapExactETHForTokensSupportingFeeOnTransferTokens",
}

// MethodOfSelector names the method of a token, a pool or a router that has a selector, or gives "".
func MethodOfSelector(number float64) string { return selectors[number] }
