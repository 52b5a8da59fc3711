package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestChecksThatAreMadeOutOfSight(t *testing.T) {
	const pay = `kept.transfer(msg.sender, n); }`
	const logic = `pragma solidity ^0.8.20;
		contract Layout { address owner; address code; address payable treasury; }
		contract Logic is Layout { function f(address payable to) external { treasury = to; }
			function pay() external payable { treasury.transfer(msg.value); } }
		contract Front is Layout { function set(address payable to) external { `
	const delegate = `code.delegatecall(abi.encodeCall(Logic.f, (to))); } }`
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "a precompile",
			Text: vault(`function f(uint n, uint r) external { (bool ok, ) = address(256).staticcall(abi.encode(n, r)); require(ok); ` + pay),
			Want: "asks-contract -asks-nothing",
		},
		{Name: "a missing library", Text: vault(`function f(uint n) external { Lib.charge(n); ` + pay), Want: "runs-unknown-code -asks-nothing"},
		{Name: "another function called _mint", Text: vault(`function f(uint n, address to) external { _mint(n, to); }`), Want: "-"},
		{
			Name: "a missing library that keeps the books",
			Text: vault(`Queue.Book book; function f(uint id) external { uint n = Queue.claim(book, id); ` + pay),
			Want: "runs-unknown-code -asks-nothing",
		},
		{
			Name: "a known code hash",
			Text: vault(`function f(address to, uint n) external { require(to.codehash == owner.codehash); kept.transfer(to, n); }`),
			Want: "matches-record -asks-nothing",
		},
		{Name: "a log", Text: vault(`function f(uint n) external { console.log(n); ` + pay), Want: "asks-nothing"},
		{
			Name: "a test mode",
			Text: vault(`bool test; constructor(bool on) { test = on; } function f(uint n) external { require(test); ` + pay),
			Want: "needs-deployment-switch -asks-nothing",
		},
		{
			Name: "a flag that only says that the contract is set up",
			Text: vault(`bool ready; constructor() { ready = true; } function f(uint n) external { require(ready); ` + pay),
			Want: "-needs-deployment-switch asks-nothing",
		},
		{Name: "a guarded front", Text: logic + `require(msg.sender == owner); ` + delegate, Want: "runs-behind-front -harm-is-unhindered"},
		{Name: "an open front", Text: logic + delegate, Want: "-runs-behind-front harm-is-unhindered"},
		{
			Name: "a base with no heir",
			Text: `pragma solidity ^0.8.20; abstract contract C { uint fee; function f(uint n) public virtual { fee = n; } }`,
			Want: "heirs-are-unseen",
		},
		{
			Name: "a router that runs batches",
			Text: `pragma solidity ^0.8.20; contract C is Multicall {
				function pull(IERC20 t, uint n) external { t.transferFrom(msg.sender, address(this), n); }
				function f(IERC20 t, uint n) external { t.transfer(msg.sender, n); } }`,
			Want: "pay-out -asset-is-kept",
		},
	})
}

func TestChecksThatAnyonePasses(t *testing.T) {
	const pay = `kept.transfer(to, n); }`
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{
			Name: "a password",
			Text: vault(`bytes32 lock; function f(bytes32 word, address to, uint n) external { require(keccak256(abi.encode(word)) == lock); ` + pay),
			Want: "takes-password harm-is-unhindered",
		},
		{
			Name: "a secret that is bound to the payee",
			Text: vault(`bytes32 lock; function f(bytes32 word, address to, uint n) external { require(keccak256(abi.encode(word, to)) == lock); ` + pay),
			Want: "-",
		},
		{
			Name: "an announced amount",
			Text: vault(`bytes32 lock; function f(address to, uint n) external { require(keccak256(abi.encode(n)) == lock); ` + pay),
			Want: "-",
		},
	})
}
