package randomness_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/randomness"
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, randomness.Rule, []ruletest.FactCase{
		{
			Name: "draw in a helper",
			Text: ruletest.Contract(`address[] all; function r() private view returns (uint) { return uint(keccak256(abi.encode(block.prevrandao))); } function f() external { payable(all[r() % all.length]).transfer(1); }`),
			Want: "hashed by-length decides-payee",
		},
		{
			Name: "start of day",
			Text: ruletest.Contract(`function f() external { owed[owner] = block.timestamp % 1 days; }`),
			Want: "by-period -hashed",
		},
	})
}
