package market

import (
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for identifier, want := range map[string]string{
		"_minAmountOut": "min Amount Out",
		"min_dy":        "min dy",
		"getUSDPrice":   "get USD Price",
		"amount0Min":    "amount Min",
		"MATIC_LP":      "MATIC LP",
		"admin":         "admin",
		"":              "",
	} {
		if got := strings.Join(slices.Collect(words(identifier)), " "); got != want {
			t.Errorf("%q has the words %q, want %q", identifier, got, want)
		}
	}
}

func TestNamesLeastOutput(t *testing.T) {
	for name, want := range map[string]bool{
		"amountOutMinimum": true, "_min_mint_amount": true, "minShares": true,
		"admin": false, "mintAmount": false, "minDelay": false, "minAmountIn": false,
	} {
		if got := namesLeastOutput(name); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
