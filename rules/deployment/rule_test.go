package deployment_test

import (
	"slices"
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
		{
			Name: "owner in the init code",
			Text: ruletest.Contract(`function f(bytes32 s, address o) external { owed[address(new P{salt: s}(abi.encode(o)))] = 1; }`),
			Want: "init-code-holds-set-up",
		},
		{
			Name: "only a name in the init code",
			Text: ruletest.Contract(`function f(bytes32 s, string memory n) external { owed[address(new P{salt: s}(n))] = 1; }`),
			Want: "salted -init-code-holds-set-up",
		},
		{
			Name: "funded afterwards",
			Text: ruletest.Contract(`function f(bytes32 s, uint n) external { payable(address(new C{salt: s}())).transfer(n); }`),
			Want: "uses-or-funds-it -applies-unbound-input",
		},
		{
			Name: "set-up of another new contract",
			Text: ruletest.Contract(`function f(bytes32 s, address o) external { new C{salt: s}(); T(address(new C())).pull(o); }`),
			Want: "salted -owner-can-be-taken",
		},
		{
			Name: "caller acts for the account in the salt",
			Text: ruletest.Contract(`function f(address o, address g) external { require(o == msg.sender || owed[msg.sender] > 0);
				T(address(new C{salt: keccak256(abi.encode(o))}())).pull(g); }`),
			Want: "binds-caller -owner-can-be-taken",
		},
		{
			Name: "owner must match the salt",
			Text: ruletest.Contract(`function f(bytes32 s, address o) external {
				require(bytes20(s) == bytes20(o)); T(address(new C{salt: s}())).pull(o); }`),
			Want: "salted -owner-can-be-taken",
		},
		{
			Name: "data copied into the init code",
			Text: ruletest.Contract(`function f(bytes calldata d, bytes32 s) external { address a;
				assembly { a := create2(0, mload(0x40), add(d.length, 55), s) } (bool ok,) = a.call(d); require(ok); }`),
			Want: "salted -applies-unbound-input",
		},
		{
			Name: "caller has a role in the token in the salt",
			Text: ruletest.Contract(`function f(T t) external { require(t.hasRole(0, msg.sender));
				T(address(new C{salt: keccak256(abi.encode(t))}())).pull(msg.sender); }`),
			Want: "binds-caller -owner-can-be-taken",
		},
		{
			Name: "check in a missing library",
			Text: ruletest.Contract(`function f(address o, address g) external { Requests.verify(o, g);
				T(address(new C{salt: keccak256(abi.encode(o))}())).pull(g); }`),
			Want: "guard-source-missing -owner-can-be-taken",
		},
		{
			Name: "salt is a new id",
			Text: ruletest.Contract(`function f(address o) external {
				T(address(new C{salt: bytes32(T(owner).register(o))}())).pull(msg.sender); }`),
			Want: "binds-state -owner-can-be-taken",
		},
		{
			Name: "caller is in a proof",
			Text: ruletest.Contract(`bytes32 root; function f(bytes32[] calldata p) external { require(msg.sender.code.length == 0);
				require(MerkleProof.verify(p, root, keccak256(abi.encode(msg.sender)))); owed[msg.sender] = 1; }`),
			Want: "caller-is-vouched-for",
		},
		{
			Name: "not deployed yet",
			Text: ruletest.Contract(`function f(address a) external { require(a.code.length == 0); T(owner).deploy(); T(a).start(); }`),
			Want: "gets-code-later",
		},
		{
			Name: "deployed under another name",
			Text: ruletest.Contract(`function f(address a) external { require(a.code.length == 0);
				address made = T(owner).deploy(); require(made == a); require(made.code.length != 0); }`),
			Want: "gets-code-later",
		},
		{
			Name: "enrolled",
			Text: ruletest.Contract(`function f(address a) external { if (a.code.length == 0) owner = a; }`),
			Want: "only-enrols decides-write",
		},
		{
			Name: "given a bonus",
			Text: ruletest.Contract(`function f(address a) external { if (a.code.length == 0) owed[a] += 50; }`),
			Want: "acts-only-without-code -only-enrols",
		},
		{
			Name: "recipient must be an account",
			Text: ruletest.Contract(`function f(address a) external { require(a.code.length == 0); owner = a; }`),
			Want: "refuses-a-named-contract",
		},
		{
			Name: "recipient must be an account at first",
			Text: ruletest.Contract(`function f(address a) external { if (block.number < 9) require(a.code.length == 0); owner = a; }`),
			Want: "demands-no-code -refuses-a-named-contract",
		},
		{
			Name: "early return that skips a payment",
			Text: ruletest.Contract(`function f() external { if (msg.sender.code.length > 0) return; owed[msg.sender] += 5; }`),
			Want: "acts-only-without-code",
		},
		{
			Name: "early return that only gives an answer",
			Text: ruletest.Contract(`function g(address a) private view returns (bool) { if (a.code.length > 0) return true; return false; }
				function f() external { require(g(msg.sender)); owed[msg.sender] += 5; }`),
			Want: "-acts-only-without-code",
		},
	})
}

func TestCases(t *testing.T) { ruletest.Cases(t, deployment.Rule) }

func TestOnlyAStandardApprovalOnlyApproves(t *testing.T) {
	for name, want := range map[string]bool{"setApprovalForAll": true, "claim": false} {
		text := ruletest.Contract(`function ` + name + `(address a, bool b) external { require(msg.sender.code.length == 0); owner = a; }`)
		sequences := ruletest.Sequences(t, deployment.Rule, text)
		if len(sequences) != 1 || slices.Contains(ruletest.Names(sequences[0].Tokens...), "only-approves") != want {
			t.Errorf("%s: want one sequence, with only-approves being %v", name, want)
		}
	}
}
