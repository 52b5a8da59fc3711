package protocol

import "testing"

func TestLookup(t *testing.T) {
	for _, c := range []struct {
		name        string
		arguments   int
		effect      Effect
		leastOutput int
	}{
		{"swapExactTokensForETH", 5, Swaps, 1},
		{"swapExactAVAXForTokens", 4, Swaps, 0},
		{"swapExactTokensForNativeSupportingFeeOnTransferTokens", 6, Swaps, 1},
		{"removeLiquidityBNB", 6, RemovesLiquidity, 2},
		{"swapExactTokensForETH", 2, Swaps, -1}, // an overload that is not listed
		{"token1", 0, Reads, -1},
		{"swapBNB", 1, OtherEffect, -1},
		{"WBNB", 0, OtherEffect, -1},
	} {
		method := Lookup(c.name, c.arguments)
		if method.Effect != c.effect || method.Index(LeastOutput) != c.leastOutput {
			t.Errorf("%s with %d arguments is %+v", c.name, c.arguments, method)
		}
	}
}
