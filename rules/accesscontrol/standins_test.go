package accesscontrol_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
)

func TestFrontsThatForwardTheirCalldata(t *testing.T) {
	const logic = `pragma solidity ^0.8.20;
		contract Layout { address owner; address code; address payable treasury; }
		contract Logic is Layout { function f(address payable to) external { treasury = to; }
			function pay() external payable { treasury.transfer(msg.value); } }
		contract Front is Layout { `
	const guard, forward = `require(msg.sender == owner); `, `code.delegatecall(msg.data); } }`
	const inAssembly = `address to = code;
		assembly { calldatacopy(0, 0, calldatasize()) pop(delegatecall(gas(), to, 0, calldatasize(), 0, 0)) } } }`
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{Name: "a guarded namesake", Text: logic + `function f(address) external { ` + guard + forward, Want: "runs-behind-front"},
		{Name: "in assembly", Text: logic + `function f(address) external { ` + guard + inAssembly, Want: "runs-behind-front"},
		{Name: "an open namesake", Text: logic + `function f(address) external { ` + forward, Want: "-runs-behind-front"},
		{Name: "another function", Text: logic + `function g(address) external { ` + guard + forward, Want: "-runs-behind-front"},
		{Name: "a guarded fallback", Text: logic + `fallback() external { ` + guard + forward, Want: "runs-behind-front"},
		{Name: "an open fallback", Text: logic + `fallback() external { ` + forward, Want: "-runs-behind-front"},
		{
			Name: "a guarded fallback with another layout",
			Text: logic + `} contract Wallet { address owner; address code; Logic known; fallback() external { ` + guard + forward,
			Want: "-runs-behind-front",
		},
	})
}

func TestContractsThatMayServeTests(t *testing.T) {
	const token = `{ mapping(address => uint) public balanceOf; function f(uint n) external { balanceOf[msg.sender] += n; } }`
	ruletest.Facts(t, accesscontrol.Rule, []ruletest.FactCase{
		{Name: "a well-known token", Text: `pragma solidity ^0.8.20; contract USDC ` + token, Want: "named-as-stand-in -harm-is-unhindered"},
		{Name: "a name that only starts alike", Text: `pragma solidity ^0.8.20; contract USDCash ` + token, Want: "-named-as-stand-in harm-is-unhindered"},
	})
}
