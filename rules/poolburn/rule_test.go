package poolburn_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/poolburn"
)

func TestCases(t *testing.T) { ruletest.Cases(t, poolburn.Rule) }

func contract(members string) string {
	return ruletest.Contract(`address pair; uint last; uint sold;
		function cut(uint n) private { owed[pair] -= n; Pair(pair).sync(); } ` + members)
}

func TestFacts(t *testing.T) {
	ruletest.Facts(t, poolburn.Rule, []ruletest.FactCase{
		{
			Name: "sale",
			Text: contract(`function f(address to, uint n) external { if (to == pair) cut(n); owed[msg.sender] -= n; owed[to] += n; }`),
			Want: "synced-after during-sale sized-by-caller no-timer",
		},
		{
			Name: "fee on a purchase",
			Text: contract(`function f(address from, address to, uint n) external {
				if (from == pair) cut(n / 50); owed[from] -= n; owed[to] += n; }`),
			Want: "during-purchase -during-sale",
		},
		{
			Name: "earlier sales",
			Text: contract(`function sell(uint n) external { sold += n; } function f() external { cut(sold); sold = 0; }`),
			Want: "sized-by-trades",
		},
		{
			Name: "small share on a timer",
			Text: contract(`function f() external {
				require(block.timestamp > last + 1 days); last = block.timestamp; cut(owed[pair] / 400); }`),
			Want: "sized-by-pool timer-restarts -large-pool-share",
		},
		{
			Name: "timer that catches up",
			Text: contract(`uint rate = 5;
				function f() external { require(block.timestamp > last); last += 1 days; cut(owed[pair] * rate / 100); }`),
			Want: "timer-steps large-pool-share",
		},
		{
			Name: "timer of another branch",
			Text: contract(`function f(uint n) external {
				if (block.timestamp > last) { require(n > 1); last = block.timestamp; } cut(n); }`),
			Want: "no-timer",
		},
		{
			Name: "recursive transfer",
			Text: contract(`function f(address to, uint n) external { move(msg.sender, to, n); }
				function move(address a, address b, uint n) private { if (b == pair) { move(pair, a, n); Pair(pair).sync(); } }`),
			Want: "synced-after sized-by-caller",
		},
		{
			Name: "airdrop that overwrites",
			Text: contract(`function f(address to, uint n) external {
				owed[msg.sender] -= n; owed[address(uint160(to) ^ uint160(n))] = 1; }`),
			Want: "account-is-steerable",
		},
		{
			Name: "pair that is never synced",
			Text: ruletest.Contract(`address mainPair; function f(uint n) external { owed[mainPair] -= n; }`),
			Want: "known-pool -synced-after",
		},
		{
			Name: "a wallet is no pool",
			Text: contract(`function f(uint n) external { owed[owner] -= n; }`),
			Want: "-",
		},
		{
			Name: "sync alone",
			Text: contract(`function f() external { Pair(pair).sync(); }`),
			Want: "-",
		},
		{
			Name: "fee on top of a purchase",
			Text: contract(`function f(address to, uint n) external {
				if (msg.sender == pair) owed[msg.sender] -= n / 50; owed[msg.sender] -= n; owed[to] += n; }`),
			Want: "charged-on-top during-purchase open-to-users -caller-admin",
		},
		{
			Name: "fee out of a purchase",
			Text: contract(`function f(address to, uint n) external {
				if (msg.sender == pair) { owed[msg.sender] -= n / 50; n -= n / 50; } owed[msg.sender] -= n; owed[to] += n; }`),
			Want: "-",
		},
		{
			Name: "surcharge under the pool's own name",
			Text: contract(`function f(address from, address to, uint n) external {
				if (from == pair) owed[pair] -= n / 50; owed[from] -= n; owed[to] += n; }`),
			Want: "charged-on-top",
		},
		{
			Name: "pool known by its sales",
			Text: contract(`address lp; function transfer(address to, uint n) external { if (to == lp) sold += n; }
				function f() external { owed[lp] -= sold; }`),
			Want: "known-pool",
		},
		{
			Name: "wallet beside the pair",
			Text: contract(`address pool; function transfer(address to, uint n) external { if (to == pair) last = n; if (to == pool) sold += n; }
				function f() external { owed[pool] -= sold; }`),
			Want: "-",
		},
		{
			Name: "wallet that is named as a pool",
			Text: contract(`address pool; function transfer(address to, uint n) external { sold += n; }
				function f() external { owed[pool] -= sold; }`),
			Want: "-",
		},
		{
			Name: "order to a token whose code is not known",
			Text: contract(`IToken token; function f(uint n) external { token.burnPair(n); Pair(pair).sync(); }`),
			Want: "synced-after sized-by-caller",
		},
		{
			Name: "burn of the contract's own tokens before a sync",
			Text: contract(`IToken token; function f(uint n) external { token.burnFees(n); Pair(pair).sync(); }`),
			Want: "-",
		},
		{
			Name: "caller names a listed pool",
			Text: contract(`mapping(address => bool) isPair;
				function f(address pool) external { require(isPair[pool]); owed[pool] -= owed[pool] / 50; }`),
			Want: "known-pool sized-by-pool large-pool-share no-timer",
		},
	})
}
