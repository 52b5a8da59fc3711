package delegatecall_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/delegatecall"
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, delegatecall.Rule, []ruletest.FactCase{
		{
			Name: "open setter",
			Text: ruletest.Contract(`address to; function set(address a) external { to = a; }
				function f() external { to.delegatecall(msg.data); }`),
			Want: "setter by-stored-user",
		},
		{
			Name: "a diamond's initialiser",
			Text: `library L { struct S { uint n; } function s() internal pure returns (S storage p) { assembly { p.slot := 7 } }
				function run(address a) internal { a.delegatecall(""); } }
				contract C { function f(address a) external { L.run(a); } }`,
			Want: "stateless-contract logic-of-a-proxy",
		},
		{
			Name: "a call of what only the proxy has",
			Text: `interface I { function g() external; }
				contract C { function f(address a) external { a.delegatecall(""); I(address(this)).g(); } }`,
			Want: "logic-of-a-proxy",
		},
		{
			Name: "any other stateless contract",
			Text: `contract C { function f(address a) external { a.delegatecall(""); } }`,
			Want: "stateless-contract -logic-of-a-proxy",
		},
		{
			Name: "a listed code hash",
			Text: ruletest.Contract(`mapping(bytes32 => bool) known; function f(address a) external { require(known[a.codehash]); a.delegatecall(""); }`),
			Want: "target-may-be-vetted -open-to-abuse",
		},
		{
			Name: "a payment that is refused inside the batch",
			Text: ruletest.Contract(`bool busy; function pay() external payable { require(!busy); owed[msg.sender] += msg.value; }
				function f(bytes[] calldata d) external payable { busy = true;
				for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); busy = false; }`),
			Want: "payable-loop -spends-msg.value",
		},
		{
			Name: "slot in assembly",
			Text: ruletest.Contract(`function set(address a) external onlyOwner { assembly { sstore(7, a) } }
				function f() external { assembly { pop(delegatecall(gas(), sload(7), 0, 0, 0, 0)) } }`),
			Want: "setter by-admin",
		},
		{
			Name: "set in the admin's arm",
			Text: ruletest.Contract(`address to;
				function f(address a) external { if (msg.sender == owner) to = a; else to.delegatecall(msg.data); }`),
			Want: "by-admin",
		},
		{
			Name: "multisig",
			Text: ruletest.Contract(`uint need; mapping(address => bool) keys;
				function f(address a, bytes32[] calldata s) external { for (uint i; i < need; i++)
				require(keys[ecrecover(keccak256(abi.encode(a)), 27, s[i], s[i])]); a.delegatecall(""); }`),
			Want: "caller-has-signature",
		},
		{
			Name: "as many signatures as the caller likes",
			Text: ruletest.Contract(`mapping(address => bool) keys;
				function f(address a, bytes32[] calldata s) external { for (uint i; i < s.length; i++)
				require(keys[ecrecover(keccak256(abi.encode(a)), 27, s[i], s[i])]); a.delegatecall(""); }`),
			Want: "caller-anyone",
		},
		{
			Name: "payable batch",
			Text: ruletest.Contract(`function pay() external payable { owed[msg.sender] += msg.value; }
				function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`),
			Want: "is-this payable-loop spends-msg.value",
		},
		{
			Name: "batch whose ether is sent on",
			Text: ruletest.Contract(`Target desk; function pay() external payable { desk.add{value: msg.value}(); }
				function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`),
			Want: "value-is-forwarded -open-to-abuse",
		},
		{
			Name: "batch whose price is paid to the seller",
			Text: ruletest.Contract(`function buy(address a) external payable { require(msg.value >= owed[a]); payable(a).transfer(owed[a]); }
				function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`),
			Want: "value-is-forwarded -open-to-abuse",
		},
		{
			Name: "batch that keeps most of the price",
			Text: ruletest.Contract(`function buy(address a) external payable { require(msg.value >= owed[a]); payable(a).transfer(owed[a] / 9); }
				function sweep() external onlyOwner { payable(owner).transfer(address(this).balance); }
				function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`),
			Want: "open-to-abuse -value-is-forwarded",
		},
		{
			Name: "batch in a contract that no ether can be taken from",
			Text: ruletest.Contract(`function buy(address a) external payable { require(msg.value >= owed[a]); payable(a).transfer(Feed(a).part()); }
				function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`),
			Want: "value-is-forwarded -open-to-abuse",
		},
		{
			Name: "any target",
			Text: ruletest.Contract(`uint n; function f(address a) external { n++; a.delegatecall(""); }`),
			Want: "open-to-abuse",
		},
		{
			Name: "listed in an earlier loop",
			Text: ruletest.Contract(`mapping(address => bool) listed; function f(address[] calldata a) external {
				for (uint i; i < a.length; i++) require(listed[a[i]]);
				for (uint j; j < a.length; j++) a[j].delegatecall(""); }`),
			Want: "target-may-be-vetted -open-to-abuse",
		},
		{
			Name: "batch that only tests for ether",
			Text: ruletest.Contract(`function pay() external payable { require(msg.value == 0); }
				function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`),
			Want: "payable-loop -spends-msg.value",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, delegatecall.Rule) }
