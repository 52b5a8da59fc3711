package segment_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

func sourceOf(t testing.TB, text string) *project.Source {
	t.Helper()
	tree := solparser.Parse(text)
	if len(tree.Errors) > 0 {
		t.Fatalf("line %d: %v", tree.Line(tree.Errors[0].Start), tree.Errors[0])
	}
	return &project.Source{Path: "test.sol", Tree: tree, Imports: make([]*project.Source, len(tree.Imports))}
}

func sequencesOf(t testing.TB, text, rule string) []segment.Sequence {
	t.Helper()
	sequences, err := segment.Select(resolve.NewProgram(), sourceOf(t, text), rule, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sequences
}

// namesIn lists a sequence's words and facts.
func namesIn(sequence segment.Sequence) (names []string) {
	for _, token := range sequence.Tokens {
		names = append(names, token.Word.String())
		for fact := range token.Facts.All() {
			names = append(names, fact.String())
		}
	}
	return names
}

func contract(members string) string {
	return "pragma solidity ^0.8.20; interface T { function pull(address a) external; function balanceOf(address a) external view returns (uint); }\n" +
		"contract C is Missing { mapping(address => uint) owed; address owner; " + members + " }"
}

func oldContract(members string) string {
	return strings.Replace(contract(members), "0.8.20", "0.6.0", 1)
}

// payout puts a guard or other code round the textbook flaw.
func payout(members, modifiers, before, after string) string {
	return contract(members + " function f(address a) external " + modifiers + " { " + before + payThenClear + after + " }")
}

// factTests give the names that the sequences of function f must have; one after "-" they must lack, and "-" alone means no sequence.
var factTests = []struct{ name, rule, text, want string }{
	{"late write", segment.Reentrancy, payout("", "", "", ""), "call.low-level is-caller caller-anyone write.zero funded-the-call"},
	{"effects first", segment.Reentrancy, contract(`function f() external { owed[msg.sender] = 0; msg.sender.call(""); }`), "-"},
	{"other arm", segment.Reentrancy, contract(`function f(bool b) external { if (b) msg.sender.call(""); else owed[msg.sender] = 0; }`), "-"},
	{"early return", segment.Reentrancy, contract(`function f(bool b) external { if (b) { msg.sender.call(""); return; } owed[msg.sender] = 0; }`), "-"},
	{"helper's return", segment.Reentrancy, contract(`function g(bool b) private { if (b) { msg.sender.call(""); return; } } function f(bool b) external { g(b); owed[msg.sender] = 0; }`), "write.zero"},
	{"view call", segment.Reentrancy, contract(`function f(T t) external { t.balanceOf(owner); owed[msg.sender] = 0; }`), "-"},
	{"storage pointer", segment.Reentrancy, contract(`struct S { uint a; } mapping(uint => S) all; function f(uint i) external { S storage s = all[i]; require(s.a > 0); msg.sender.call(""); s.a = 0; }`), "checked-before"},
	{"memory copy", segment.Reentrancy, contract(`struct S { uint a; } S one; function f() external { S memory s = one; msg.sender.call(""); s.a++; one = s; }`), "stale-copy"},
	{"balance difference", segment.Reentrancy, contract(`function f(T t) external { uint b = t.balanceOf(address(this)); t.pull(msg.sender); owed[msg.sender] += t.balanceOf(address(this)) - b; }`), "balance-difference by-caller"},
	{"stored by a user", segment.Reentrancy, contract(`T t; function set(T n) external { t = n; } function f() external { t.pull(owner); owed[owner] = 0; }`), "by-stored-user"},
	{"stored by the owner", segment.Reentrancy, contract(`T t; function set(T n) external { require(msg.sender == owner); t = n; } function f() external { t.pull(owner); owed[owner] = 0; }`), "by-admin -by-stored-user"},
	{"allow list", segment.Reentrancy, contract(`mapping(T => bool) ok; function f(T t) external { require(ok[t]); t.pull(owner); owed[owner] = 0; }`), "allow-listed -by-caller"},
	{"lock", segment.Reentrancy, payout("uint s; modifier m { if (s == 2) revert(); s = 2; _; s = 1; }", "m", "", ""), "lock-held -unlocked-sibling"},
	{"transient lock", segment.Reentrancy, payout("", "", "assembly { if tload(0) { revert(0, 0) } tstore(0, 1) }", "assembly { tstore(0, 0) }"), "lock-held"},
	{"counting lock", segment.Reentrancy, payout("uint n; modifier m { n += 1; uint k = n; _; require(k == n); }", "m", "", ""), "lock-held"},
	{"missing lock's name", segment.Reentrancy, payout("", "nonReentrant", "", ""), "lock-held"},
	{"lock in name only", segment.Reentrancy, payout("modifier nonReentrant { _; }", "nonReentrant", "", ""), "-lock-held"},
	{"unlocked sibling", segment.Reentrancy, payout("function give(address to) external { owed[to] += owed[msg.sender]; owed[msg.sender] = 0; }", "nonReentrant", "", ""), "unlocked-sibling"},
	{"lock that anyone resets", segment.Reentrancy, payout("bool s; modifier m { require(!s); s = true; _; s = false; } function r() external { s = false; }", "m", "", ""), "-lock-held"},
	{"owner", segment.Reentrancy, payout("", "", "if (msg.sender != owner) revert();", ""), "caller-admin"},
	{"owner or admin", segment.Reentrancy, payout("mapping(address => bool) admins;", "", "if (msg.sender != owner) { require(admins[msg.sender]); }", ""), "caller-listed"},
	{"owner that anyone sets", segment.Reentrancy, payout("function take() external { owner = msg.sender; }", "", "require(msg.sender == owner);", ""), "-caller-admin"},
	{"no contracts", segment.Reentrancy, payout("", "", "require(msg.sender == tx.origin);", ""), "caller-anyone"},
	{"hook in another contract", segment.Reentrancy, contract(`N nft; function f() external { require(owed[msg.sender] == 0); nft.give(msg.sender); owed[msg.sender] = 1; }`) + `contract N { function give(address to) external { T(to).pull(to); } }`, "runs-foreign-code"},
	{"replaced by an heir", segment.Reentrancy, payout("", "virtual", "", "") + `contract D is C { function f(address) external override {} }`, "funded-the-call"},
	{"guarded by an heir", segment.Reentrancy, contract(`function f() public virtual { `+payThenClear+` }`) + `contract D is C { function f() public override onlyOwner { super.f(); } }`, "caller-admin -caller-anyone"},
	{"missing _safeMint", segment.Reentrancy, contract(`uint n; function f() external { require(n < 9); _safeMint(msg.sender, 1); n++; }`), "receiver-hook checked-before"},

	{"open setter", segment.Delegatecall, contract(`address to; function set(address a) external { to = a; } function f() external { to.delegatecall(msg.data); }`), "setter by-stored-user"},
	{"slot in assembly", segment.Delegatecall, contract(`function set(address a) external onlyOwner { assembly { sstore(7, a) } } function f() external { assembly { pop(delegatecall(gas(), sload(7), 0, 0, 0, 0)) } }`), "setter by-admin"},
	{"set in the admin's arm", segment.Delegatecall, contract(`address to; function f(address a) external { if (msg.sender == owner) to = a; else to.delegatecall(msg.data); }`), "by-admin"},
	{"multisig", segment.Delegatecall, contract(`uint need; mapping(address => bool) keys; function f(address a, bytes32[] calldata s) external { for (uint i; i < need; i++) require(keys[ecrecover(keccak256(abi.encode(a)), 27, s[i], s[i])]); a.delegatecall(""); }`), "caller-has-signature"},
	{"as many signatures as the caller likes", segment.Delegatecall, contract(`mapping(address => bool) keys; function f(address a, bytes32[] calldata s) external { for (uint i; i < s.length; i++) require(keys[ecrecover(keccak256(abi.encode(a)), 27, s[i], s[i])]); a.delegatecall(""); }`), "caller-anyone"},
	{"payable batch", segment.Delegatecall, contract(`function pay() external payable { owed[msg.sender] += msg.value; } function f(bytes[] calldata d) external payable { for (uint i; i < d.length; i++) address(this).delegatecall(d[i]); }`), "is-this payable-loop spends-msg.value"},

	{"checked", segment.IntegerOverflow, contract(`function f(uint n) external { owed[owner] -= n; }`), "-"},
	{"unchecked", segment.IntegerOverflow, contract(`function f(uint n) external { unchecked { owed[owner] -= n; } }`), "has-free-input -covered-by-check"},
	{"bound in a helper", segment.IntegerOverflow, oldContract(`function g(uint n) private view { require(n <= owed[owner]); } function f(uint n) external { g(n); owed[owner] -= n; }`), "covered-by-check"},
	{"bound in one arm", segment.IntegerOverflow, oldContract(`function f(uint n, bool b) external { if (b) require(n <= owed[owner]); owed[owner] -= n; }`), "-covered-by-check"},
	{"clamp", segment.IntegerOverflow, oldContract(`function f(uint n) external { if (n > owed[owner]) n = owed[owner]; owed[owner] -= n; }`), "covered-by-check"},
	{"SafeMath", segment.IntegerOverflow, oldContract(`function add(uint a, uint b) private pure returns (uint c) { c = a + b; require(c >= a); } function f(uint n) external { owed[owner] = add(owed[owner], n); }`), "-"},
	{"variable hidden by a function", segment.IntegerOverflow, oldContract(`uint total; function total() public {} function f(uint n) external { total += n; }`), "has-free-input"},
	{"SafeMath that checks nothing", segment.IntegerOverflow, oldContract(`function add(uint a, uint b) private pure returns (uint c) { c = a + b; require(c >= 0); } function f(uint n) external { owed[owner] = add(owed[owner], n); }`), "has-free-input"},
	{"check before a loop", segment.IntegerOverflow, oldContract(`function f(uint n, uint k) external { require(owed[owner] >= n); for (uint i; i < k; i++) owed[owner] -= n; }`), "-covered-by-check"},
	{"branchless minimum", segment.IntegerOverflow, contract(`function f(uint n) external { uint x = owed[owner]; assembly { n := xor(x, mul(xor(x, n), lt(n, x))) } unchecked { owed[owner] -= n; } }`), "covered-by-check -has-free-input"},
	{"cast", segment.IntegerOverflow, contract(`function f(uint n) external { owed[owner] = uint64(n); }`), "cast truncates -fits"},
	{"bounded cast", segment.IntegerOverflow, contract(`function f(uint n) external { require(n <= type(uint64).max); owed[owner] = uint64(n); }`), "fits"},

	{"draw in a helper", segment.WeakRandomness, contract(`address[] all; function r() private view returns (uint) { return uint(keccak256(abi.encode(block.prevrandao))); } function f() external { payable(all[r() % all.length]).transfer(1); }`), "hashed by-length decides-payee"},
	{"start of day", segment.WeakRandomness, contract(`function f() external { owed[owner] = block.timestamp % 1 days; }`), "by-period -hashed"},
	{"deadline", segment.TimestampDependence, contract(`function f(uint d) external { require(block.timestamp < d); owed[owner] = 0; }`), "-"},

	{"unchecked create", segment.DeploymentAddress, contract(`function f(bytes memory c) external { address a; assembly { a := create(0, add(c, 32), mload(c)) } owner = a; }`), "result-untested is-stored"},
	{"no code", segment.DeploymentAddress, contract(`function f() external { if (msg.sender.code.length > 0) revert(); owed[owner] = 0; }`), "demands-no-code -tx.origin-tested"},
	{"needs code", segment.DeploymentAddress, contract(`function f(address a) external { require(a.code.length != 0); owner = a; }`), "demands-code"},
}

func TestFacts(t *testing.T) {
	for _, test := range factTests {
		t.Run(test.name, func(t *testing.T) {
			var names []string
			for _, sequence := range sequencesOf(t, test.text, test.rule) {
				if sequence.Entry.Name == "f" {
					names = append(names, namesIn(sequence)...)
				}
			}
			if (test.want == "-") != (names == nil) {
				t.Fatalf("got %v, want %q", names, test.want)
			}
			for want := range strings.FieldsSeq(strings.TrimSuffix(test.want, "-")) {
				if name, absent := strings.CutPrefix(want, "-"); slices.Contains(names, name) == absent {
					t.Errorf("got %v, want %s", names, want)
				}
			}
		})
	}
}

func TestVocabularyNamesAreUniqueAndFit(t *testing.T) {
	for _, names := range [][]string{segment.Words(), segment.FactNames()} {
		if unique := slices.Compact(slices.Sorted(slices.Values(names))); len(unique) != len(names) {
			t.Errorf("a name is used twice in %v", names)
		}
	}
	if most := 64 * len(segment.Facts{}); len(segment.FactNames()) > most {
		t.Errorf("there are more than %d facts", most)
	}
}
