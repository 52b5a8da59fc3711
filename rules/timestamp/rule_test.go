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
	})
}
