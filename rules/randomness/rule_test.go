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
			Text: ruletest.Contract(`address[] all;
				function r() private view returns (uint) { return uint(keccak256(abi.encode(block.prevrandao))); }
				function f() external { payable(all[r() % all.length]).transfer(1); }`),
			Want: "hashed by-length decides-payee foreseeable-outcome",
		},
		{
			Name: "start of day",
			Text: ruletest.Contract(`function f() external { owed[owner] = block.timestamp % 1 days; }`),
			Want: "by-period -hashed",
		},
		{
			Name: "bit test on the time",
			Text: ruletest.Contract(`function f() external { if (block.timestamp & 8 != 0) owed[owner] = 1; }`),
			Want: "-",
		},
		{
			Name: "rounding",
			Text: ruletest.Contract(`function f(uint p) external { owed[owner] = block.timestamp - block.timestamp % p; }`),
			Want: "rounds-down",
		},
		{
			Name: "stored seed",
			Text: ruletest.Contract(`uint seed; function g() external { seed = uint(blockhash(1)); }
				function f() external { owed[owner] = seed % 6; }`),
			Want: "stored-earlier scrambled-then-reduced",
		},
		{
			Name: "commitment",
			Text: ruletest.Contract(`bytes32 last; function f() external { last = blockhash(1); }`),
			Want: "-later-drawn-from -is-number",
		},
		{
			Name: "jitter",
			Text: ruletest.Contract(`uint next; function f() external { next = block.timestamp + block.prevrandao % 90; }`),
			Want: "sets-a-delay nothing-to-win -foreseeable-outcome",
		},
		{
			Name: "point on a curve",
			Text: ruletest.Contract(`function f(uint y) external { require(uint(blockhash(1)) % (2**255 - 19) == y); owed[owner] = 1; }`),
			Want: "in-proof-check -nothing-to-win",
		},
		{
			Name: "id",
			Text: ruletest.Contract(`mapping(uint => address) by; function f() external { by[block.prevrandao % 1e12] = msg.sender; }`),
			Want: "is-an-id -foreseeable-outcome",
		},
		{
			Name: "id that skips",
			Text: ruletest.Contract(`uint last; function f() external { last += block.number % 1000 + 1; }`),
			Want: "steps-a-counter",
		},
		{
			Name: "jackpot that grows",
			Text: ruletest.Contract(`uint pot; function f() external { pot += block.prevrandao % 1000; }
				function g() external { payable(msg.sender).transfer(pot); }`),
			Want: "foreseeable-outcome -steps-a-counter",
		},
		{
			Name: "number of an epoch",
			Text: ruletest.Contract(`function f(uint n) external { owed[owner] = block.number / n + (block.number % n == 0 ? 0 : 1); }`),
			Want: "counts-periods",
		},
		{
			Name: "numbered token",
			Text: ruletest.Contract(`mapping(uint => address) by; function f() external { by[block.prevrandao % 1000] = msg.sender; }`),
			Want: "foreseeable-outcome -is-an-id",
		},
		{
			Name: "guard against a reorganisation",
			Text: ruletest.Contract(`function f(bytes32 h) external { require(blockhash(1) == h); owed[owner] = 1; }`),
			Want: "only-matched",
		},
		{
			Name: "remainder as an ingredient",
			Text: ruletest.Contract(`function f() external { owed[owner] = uint(keccak256(abi.encode(block.timestamp % 200))); }`),
			Want: "hashed-again",
		},
		{
			Name: "operator from a fixed list",
			Text: ruletest.Contract(`T[] all; function f() external { all[block.prevrandao % all.length].work(); }`),
			Want: "picks-a-service -foreseeable-outcome",
		},
		{
			Name: "validator for a deposit",
			Text: ruletest.Contract(`address[] all; T t;
				function f() external payable { t.pull{value: msg.value}(all[block.prevrandao % all.length]); }`),
			Want: "picks-a-service",
		},
		{
			Name: "winner from a fixed list",
			Text: ruletest.Contract(`address[] all; T t; function f() external { t.pull(all[block.prevrandao % all.length]); }`),
			Want: "-picks-a-service",
		},
		{
			Name: "prize of which a part is swapped",
			Text: ruletest.Contract(`T t; address[] path; function f() external { uint n = block.prevrandao % 100;
				t.swapExactETHForTokens{value: n / 5}(0, path, owner, 0); payable(msg.sender).transfer(n); }`),
			Want: "foreseeable-outcome -sizes-a-trade",
		},
		{
			Name: "prize from a fixed list",
			Text: ruletest.Contract(`T[] all; function f() external { all[block.prevrandao % all.length].pull(msg.sender); }`),
			Want: "foreseeable-outcome -picks-a-service",
		},
		{
			Name: "oracle's word in a stored seed",
			Text: ruletest.Contract(`T oracle; uint seed;
				function g(uint word) external { require(msg.sender == address(oracle)); seed = uint(keccak256(abi.encode(word, block.number))); }
				function f() external { owed[owner] = seed % 6; }`),
			Want: "stored-with-secret -foreseeable-outcome",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, randomness.Rule) }

func TestDrawsFromOneBlockHashAreOneFlaw(t *testing.T) {
	sequences := ruletest.Sequences(t, randomness.Rule, ruletest.Contract(`uint first;
		function g(uint n) external { first = uint(blockhash(1)) % n; }
		function f() external { owed[owner] = first % 6; }`))
	if len(sequences) != 2 {
		t.Fatalf("got %d sequences, want one for each draw", len(sequences))
	}
	if sequences[0].Flaw != sequences[1].Flaw {
		t.Error("the two draws are separate flaws")
	}
}
