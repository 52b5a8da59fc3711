package deployment_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/deployment"
)

func TestFacts(t *testing.T) {
	ruletest.Facts(t, deployment.Rule, []ruletest.FactCase{
		{
			Name: "unchecked create",
			Text: ruletest.Contract(`function f(bytes memory c) external { address a;
				assembly { a := create(0, add(c, 32), mload(c)) } owner = a; }`),
			Want: "result-untested is-stored",
		},
		{
			Name: "no code",
			Text: ruletest.Contract(`function f() external { if (msg.sender.code.length > 0) revert(); owed[owner] = 0; }`),
			Want: "demands-no-code -tx.origin-tested",
		},
		{
			Name: "needs code",
			Text: ruletest.Contract(`function f(address a) external { require(a.code.length != 0); owner = a; }`),
			Want: "demands-code",
		},
		{
			Name: "particular code",
			Text: ruletest.Contract(`function f(address a, bytes32 h) external { require(a.codehash == h); owner = a; }`),
			Want: "-",
		},
		{
			Name: "salt starts with the signer",
			Text: ruletest.Contract(`function f(bytes32 s, bytes32 r) external {
				require(address(bytes20(s)) == ecrecover(s, 27, r, r)); owner = address(new C{salt: s}()); }`),
			Want: "binds-signer",
		},
		{
			Name: "sibling with no test",
			Text: ruletest.Contract(`function put(address a) private { owed[a] += 1; } function g(address a) external { put(a); }
				function f() external { require(msg.sender.code.length == 0); put(msg.sender); }`),
			Want: "same-is-open-to-contracts",
		},
		{
			Name: "sibling for the owner",
			Text: ruletest.Contract(`function put(address a) private { owed[a] += 1; }
				function g(address a) external { require(msg.sender == owner); put(a); }
				function f() external { require(msg.sender.code.length == 0); put(msg.sender); }`),
			Want: "-same-is-open-to-contracts",
		},
		{
			Name: "caller made the owner",
			Text: ruletest.Contract(`function f(bytes32 s) external { T(address(new C{salt: s}())).pull(msg.sender); }`),
			Want: "owner-can-be-taken",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, deployment.Rule) }
