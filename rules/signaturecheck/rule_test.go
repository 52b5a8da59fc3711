package signaturecheck_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/signaturecheck"
)

func TestCases(t *testing.T) { ruletest.Cases(t, signaturecheck.Rule) }

func contract(members string) string {
	return ruletest.Contract(`address clerk = msg.sender; mapping(bytes32 => bool) used;
		function who(bytes memory m, bytes32 r) private view returns (address) {
			return ecrecover(keccak256(abi.encode(block.chainid, this, m)), 27, r, r);
		}
		function pay(uint n) private { payable(msg.sender).transfer(n); } ` + members)
}

func TestFacts(t *testing.T) {
	ruletest.Facts(t, signaturecheck.Rule, []ruletest.FactCase{
		{
			Name: "no nonce",
			Text: contract(`function f(uint n, bytes32 r) external { require(who(abi.encode(msg.sender, n), r) == clerk); pay(n); }`),
			Want: "unspent-proof pays-from-contract pays-again -no-domain -unsigned-argument",
		},
		{
			Name: "nonce",
			Text: contract(`function f(uint n, bytes32 r) external {
				require(who(abi.encode(msg.sender, n, owed[msg.sender]++), r) == clerk); pay(n); }`),
			Want: "-",
		},
		{
			Name: "stored hash that is matched and replaced",
			Text: contract(`bytes32 last; function f(uint old, uint n, bytes32 r) external { require(keccak256(abi.encode(old)) == last);
				require(who(abi.encode(msg.sender, old, n), r) == clerk); last = keccak256(abi.encode(n)); pay(n); }`),
			Want: "-",
		},
		{
			Name: "only a price is signed",
			Text: contract(`function f(uint n, uint price, bytes32 r) external {
				require(who(abi.encode(msg.sender, price), r) == clerk); pay(n * price); }`),
			Want: "unspent-proof -pays-again",
		},
		{
			Name: "signature marked",
			Text: contract(`function f(uint n, bytes32 r) external {
				require(!used[r] && who(abi.encode(msg.sender, n), r) == clerk); used[r] = true; pay(n); }`),
			Want: "marks-signature-bytes -one-encoding",
		},
		{
			Name: "recipient left out",
			Text: contract(`function f(uint n, bytes32 r) external { require(who(abi.encode(n, owed[clerk]++), r) == clerk); pay(n); }`),
			Want: "recipient-unsigned -amount-unsigned",
		},
		{
			Name: "mark that nothing sets",
			Text: contract(`function f(uint n, bytes32 id, bytes32 r) external {
				require(!used[id] && who(abi.encode(msg.sender, n, id), r) == clerk); pay(n); }`),
			Want: "mark-is-never-set pays-again",
		},
		{
			Name: "verdict dropped",
			Text: contract(`function f(uint n, bytes32 r) external { who(abi.encode(msg.sender, n), r) == clerk; pay(n); }`),
			Want: "untrusted-signer verdict-dropped",
		},
		{
			Name: "zero passes",
			Text: contract(`function f(address a, bytes32 r) external { require(who(abi.encode(owed[a]++), r) == a); used[r] = true; }`),
			Want: "signer-may-be-zero signer-named-by-caller",
		},
		{
			Name: "one signer many times",
			Text: contract(`uint need; function f(uint n, bytes32[] calldata r) external { require(r.length >= need);
				for (uint i; i < r.length; i++) require(owed[who(abi.encode(n), r[i])] > 0); pay(n); }`),
			Want: "signer-list signers-counted -signers-distinct",
		},
		{
			Name: "proof of a missing library",
			Text: contract(`bytes32 root; function f(uint n, bytes32[] calldata p) external {
				require(MerkleProof.verify(p, root, keccak256(abi.encode(msg.sender, n)))); pay(n); }`),
			Want: "merkle-proof unspent-proof -no-domain",
		},
		{
			Name: "curve arithmetic",
			Text: contract(`function f(uint n, bytes32 r) external { require(ecrecover(bytes32(7 - n), 27, r, r) == clerk); pay(n); }`),
			Want: "-",
		},
		{
			Name: "view",
			Text: contract(`function f(bytes32 r) external view returns (address) { return who("", r); }`),
			Want: "-",
		},
		{
			Name: "nonce that must equal the signer's",
			Text: contract(`function f(uint nonce, bytes32 r) external {
				address signer = who(abi.encode(nonce), r); require(signer != address(0) && nonce == owed[signer]++); }`),
			Want: "-",
		},
	})
}

func TestListsOfSigners(t *testing.T) {
	const each = `for (uint i; i < r.length; i++) `
	const signer = `who(abi.encode(n, owed[clerk]), r[i])`
	ruletest.Facts(t, signaturecheck.Rule, []ruletest.FactCase{
		{
			Name: "marked in memory", Want: "signer-list signers-distinct",
			Text: contract(`mapping(address => uint) seats; function f(uint n, bytes32[] calldata r) external { bool[9] memory seen; ` + each +
				`{ uint seat = seats[` + signer + `]; require(seat > 0 && !seen[seat]); seen[seat] = true; } owed[clerk] = n; }`),
		},
		{
			Name: "recovered and hashed", Want: "signers-distinct -untrusted-signer",
			Text: contract(`bytes32 board; function f(uint n, bytes32[] calldata r) external { address[] memory all = new address[](r.length); ` +
				each + `{ all[i] = ` + signer + `; require(all[i] != owner); } require(keccak256(abi.encode(all)) == board); owed[clerk] = n; }`),
		},
		{
			Name: "named and looked up", Want: "signer-list -untrusted-signer",
			Text: contract(`function f(uint n, address[] calldata all, bytes32[] calldata r) external {
				require(used[keccak256(abi.encode(all))]); ` + each + `require(` + signer + ` == all[i]); owed[clerk] = n; }`),
		},
	})
}

func TestBooksThatSpendNothing(t *testing.T) {
	claim := func(leaf, body string) string {
		return contract(`mapping(uint => bytes32) roots; mapping(uint => uint) left;
			function f(uint id, uint n, bytes32[] calldata proof) external {
				require(MerkleProof.verify(proof, roots[id], keccak256(abi.encode(` + leaf + `)))); ` + body + ` pay(n); }`)
	}
	const drawsOnRound, marks = `require(n <= left[id]); left[id] -= n;`, `require(owed[msg.sender] == 0); owed[msg.sender] = 1;`
	ruletest.Facts(t, signaturecheck.Rule, []ruletest.FactCase{
		{Name: "a round's budget", Text: claim(`msg.sender, n`, drawsOnRound), Want: "unspent-proof pays-again"},
		{Name: "a budget and a mark", Text: claim(`msg.sender, n`, drawsOnRound+marks), Want: "-"},
		{Name: "an amount within the budget", Text: claim(`msg.sender`, drawsOnRound+marks), Want: "amount-unsigned -rewards-the-prover"},
		{Name: "an amount with a floor", Text: claim(`msg.sender`, `require(n > left[0]);`+marks), Want: "amount-unsigned"},
		{Name: "an amount with a cap", Text: claim(`msg.sender`, `owed[msg.sender] += n; require(owed[msg.sender] <= left[0]);`), Want: "-"},
		{Name: "a history", Want: "unspent-proof", Text: contract(`mapping(address => mapping(uint => uint)) history;
			function f(uint n, bytes32 r) external { require(who(abi.encode(msg.sender, n), r) == clerk); uint count = owed[msg.sender];
				require(history[msg.sender][count - 1] < 1e30); history[msg.sender][count] = n; owed[msg.sender] = count + 1; pay(n); }`)},
	})
}
