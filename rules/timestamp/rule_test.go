package timestamp_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/timestamp"
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, timestamp.Rule, []ruletest.FactCase{
		{
			Name: "deadline",
			Text: ruletest.Contract(`function f(uint d) external { require(block.timestamp < d); owed[owner] = 0; }`),
			Want: "-",
		},
		{
			Name: "short window",
			Text: ruletest.Contract(`uint t; function f() external { if (block.timestamp < t + 30) payable(msg.sender).transfer(1); }`),
			Want: "short-window seconds-move-funds",
		},
		{
			Name: "long window",
			Text: ruletest.Contract(`uint t;
				function f() external { if (block.timestamp < t + 1 days) payable(msg.sender).transfer(1); }`),
			Want: "switches-a-payment -seconds-move-funds",
		},
		{
			Name: "same block",
			Text: ruletest.Contract(`uint t; function f() external {
				if (block.timestamp != t) payable(msg.sender).transfer(1); t = block.timestamp; }`),
			Want: "-exact-moment",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, timestamp.Rule) }
