package pricemanipulation_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/pricemanipulation"
)

func TestCases(t *testing.T) { ruletest.Cases(t, pricemanipulation.Rule) }

// running gives a contract whose function f runs body, and then whatever else is to be declared.
func running(body string, more ...string) string {
	return ruletest.Contract(`IPair pair; IRouter router; IPool pool; IERC20 token; IERC20 dollar; IFeed feed; Source source;
		address[] path; uint weight; uint seen;
		function claim() external { token.transfer(msg.sender, weight); }
		function f(uint amount) external { `+body+` }`) + strings.Join(more, "")
}

const (
	reserves = `(uint r0, uint r1, uint time) = pair.getReserves(); `
	source   = `contract Source { IPair pair; function price() external view returns (uint) { ` + reserves + `return r1 / r0; } }`
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, pricemanipulation.Rule, []ruletest.FactCase{
		{
			Name: "ratio of reserves",
			Text: running(reserves + `token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "price.reserves priced.payment price-taken-as-it-is priced-for-user",
		},
		{
			Name: "time of the last trade",
			Text: running(reserves + `token.transfer(msg.sender, amount * time);`),
			Want: "-",
		},
		{
			Name: "product of reserves",
			Text: running(reserves + `token.transfer(msg.sender, amount * (r0 * r1));`),
			Want: "reserves-only-as-product -price-taken-as-it-is",
		},
		{
			Name: "checked against a feed",
			Text: running(reserves + `require(r1 / r0 < feed.latestAnswer()); token.transfer(msg.sender, amount * r1 / r0);`),
			Want: "spot-checked-against-oracle -price-taken-as-it-is",
		},
		{
			Name: "only multiplied by a feed",
			Text: running(reserves + `uint due = amount * r1 / r0 * feed.latestAnswer(); require(due > 5); token.mint(msg.sender, due);`),
			Want: "priced.mint -spot-checked-against-oracle",
		},
		{
			Name: "the worse of two prices",
			Text: running(reserves + `token.transfer(msg.sender, amount * Math.min(r1 / r0, feed.latestAnswer()));`),
			Want: "price-clamped-by-oracle",
		},
		{
			Name: "last moments of an average",
			Text: running(reserves + `weight = pair.price0CumulativeLast() + r1 / r0 * (block.timestamp - time);`),
			Want: "-",
		},
		{
			Name: "balance of a pair",
			Text: running(`token.transferFrom(msg.sender, owner, amount / dollar.balanceOf(address(pair)));`),
			Want: "price.pool-balance priced.charge",
		},
		{
			Name: "what was sent to a pair",
			Text: running(reserves + `token.transfer(msg.sender, (dollar.balanceOf(address(pair)) - r0) / amount);`),
			Want: "-",
		},
		{
			Name: "stored and paid later",
			Text: running(`weight = router.getAmountsOut(amount, path)[1];`),
			Want: "price.quote priced.state price-moves-value",
		},
		{
			Name: "a statistic",
			Text: running(`seen = router.getAmountsOut(amount, path)[1];`),
			Want: "priced.state -price-moves-value",
		},
		{
			Name: "sizes a real trade",
			Text: running(reserves + `uint out = amount * r1 / r0; token.transfer(address(pair), out); pair.swap(0, out, owner, "");`),
			Want: "price-sizes-trade -price-taken-as-it-is",
		},
		{
			Name: "read in another contract",
			Text: running(`token.transfer(msg.sender, amount * source.price());`, source),
			Want: "price.reserves price-taken-as-it-is",
		},
	})
}
