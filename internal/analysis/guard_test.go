package analysis_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/analysis"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
)

const guardedContract = `pragma solidity ^0.8.20;
interface A {
	function onlyAdmin(address who) external;
	function hasRole(bytes32 role, address who) external returns (bool);
	function canCall(address who, address target, bytes4 selector) external view returns (bool);
	function permits(address who, bytes4 selector) external returns (bool);
	function stakeOf(address who) external view returns (uint);
	function deposit(address who) external;
	function isApprovedForAll(address who, address operator) external view returns (bool);
	function xDomainMessageSender() external view returns (address);
	function isValidSignature(bytes32 digest, bytes calldata signature) external view returns (bytes4);
}
contract C { address owner; A authority; uint value; bool flag; address[] owners; mapping(address => bool) list;
`

// withEntry analyses a contract of these members, and hands over the trace of its first function.
func withEntry(t *testing.T, members string, use func(*analysis.Contract, *flow.Trace)) {
	t.Helper()
	source := ruletest.Source(t, guardedContract+members+"}")
	contract := resolve.NewProgram().Unit(source).Contracts[1]
	err := analysis.Run(contract, resolve.VersionOf(source), &flow.Budget{}, func(c *analysis.Contract) {
		use(c, c.Trace(contract.Member(contract.Decl.Functions[0].Name).(*resolve.Function)))
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhoGetsPastAGuard(t *testing.T) {
	const loan = `function onFlashLoan(address began, address, uint, uint, bytes calldata) external { require(msg.sender == owner); `
	const queue = `mapping(bytes32 => bool) queued; mapping(address => mapping(bytes32 => uint)) approved;
		function f(address to, uint amount, bytes calldata data) external { bytes32 id = keccak256(abi.encode(to, amount, data)); `
	const message = `function handle(uint32, bytes32 sender, bytes calldata) external { require(msg.sender == owner); `
	const packed = `struct Origin { uint32 chain; address sender; }
		function lzReceive(Origin calldata origin, bytes32, bytes calldata, address, bytes calldata) external { require(msg.sender == owner); `
	const bitmap = `mapping(address => uint) roles; function f() external { require(roles[msg.sender] & 2 != 0); } `
	const ranks = `enum Rank { None, User, Chief } mapping(address => Rank) ranks;
		function f() external { require(ranks[msg.sender] == Rank.Chief); } `
	const relay = `function f() external { require(flag); } function relay() external { `
	const votes = `mapping(uint => uint) ayes; mapping(uint => mapping(address => bool)) voted;
		function f(uint id) external { require(ayes[id] >= value); }
		function vote(uint id) external { require(!voted[id][msg.sender]); voted[id][msg.sender] = true; ayes[id]++; `
	for name, c := range map[string]struct {
		members string
		want    analysis.Authority
	}{
		"an owner":         {`function f() external { require(owner == msg.sender); }`, analysis.Admin},
		"an inverted test": {`function f() external { require(owner != msg.sender); }`, analysis.Anyone},
		"an argument":      {`function f(address who) external { require(who == owner); }`, analysis.Anyone},
		"a list":           {`function f() external { require(list[msg.sender]); }`, analysis.Listed},
		"a list anyone joins": {`function f() external { require(list[msg.sender]); }
			function join() external { list[msg.sender] = true; }`, analysis.Holder},
		"an authority reverts": {`function f() external { authority.onlyAdmin(msg.sender); }`, analysis.Listed},
		"any other call":       {`function f() external { authority.deposit(msg.sender); }`, analysis.Anyone},
		"a chosen authority":   {`function f(A any) external { any.onlyAdmin(msg.sender); }`, analysis.Anyone},
		"asked on one path":    {`function f(bool ask) external { if (ask) authority.onlyAdmin(msg.sender); }`, analysis.Anyone},
		"a role, not a view":   {`function f() external { require(authority.hasRole(0, msg.sender)); }`, analysis.Listed},
		"an access manager": {`function f() external {
			address(authority).staticcall(abi.encodeCall(A.canCall, (msg.sender, address(this), msg.sig))); }`, analysis.Listed},
		"a search": {`function f() external { bool found;
			for (uint i; i < owners.length; i++) { if (owners[i] == msg.sender) found = true; } require(found); }`, analysis.Admin},
		"an error code": {`function f() external { require(code() == 0); }
			function code() internal view returns (uint) { if (msg.sender != owner) return 1; return 0; }`, analysis.Admin},
		"a contract's signature": {`function f(bytes32 h, bytes calldata s) external {
			require(authority.isValidSignature(h, s) == 0x1626ba7e); }`, analysis.Signed},
		"a chosen contract's signature": {`function f(A any, bytes32 h, bytes calldata s) external {
			require(any.isValidSignature(h, s) == 0x1626ba7e); }`, analysis.Anyone},
		"a set that members can leave": {`function f() external { require(set.index[msg.sender] != 0); }
			struct Set { address[] all; mapping(address => uint) index; } Set set;
			function leave() external { set.index[set.all[set.all.length - 1]] = set.index[msg.sender] - 1 + 1; }`, analysis.Listed},
		"a master that the first caller sets": {`function f() external { require(msg.sender == owner); }
			function hand(address to) external { if (owner != address(0)) require(msg.sender == owner); owner = to; }`, analysis.Admin},
		"an argument that is both": {`function f(address who) external { require(who == msg.sender); require(who == owner); }`, analysis.Admin},
		"an operator while unset":  {`function f() external { if (owner != address(0)) require(msg.sender == owner); }`, analysis.Admin},
		"a number that anyone draws": {`mapping(address => uint) ids; function f() external { require(ids[msg.sender] != 0); }
			function join() external { value++; ids[msg.sender] = value; }`, analysis.Holder},
		"a check left to heirs": {`function f() external { _onlyOwner(); }
			function _onlyOwner() internal view virtual;`, analysis.Admin},
		"a question left to heirs": {`function f() external { require(_canSet()); }
			function _canSet() internal virtual returns (bool);`, analysis.Admin},
		"a missing check":            {`function f() external { Lib.enforceIsContractOwner(); }`, analysis.Admin},
		"a missing check of an item": {`function f(uint id) external { _checkOwnerOf(id); }`, analysis.Anyone},
		"a missing revert": {`function f() external {
			if (msg.sender != owner) Errors.Denied().rrevert(); }`, analysis.Admin},
		"a missing require": {`function f() external { _require(msg.sender == owner, 401); }`, analysis.Admin},
		"a missing sender":  {`function f() external { require(Meta.msgSender() == owner); }`, analysis.Admin},
		"a relayed sender": {`function f() external {
			require((msg.sender == address(authority) ? owners[0] : msg.sender) == owner); }`, analysis.Admin},
		"an aliased sender": {`function f() external {
			require(address(uint160(msg.sender) - 0x1111) == owner); }`, analysis.Listed},
		"a role that expires": {`mapping(address => uint) until;
			function f() external { require(until[msg.sender] > block.timestamp); }`, analysis.Listed},
		"a wait that is over": {`mapping(address => uint) until;
			function f() external { require(until[msg.sender] <= block.timestamp); }`, analysis.Anyone},
		"a missing set": {`Sets.Set set; function f() external { require(Sets.contains(set, msg.sender)); }`, analysis.Listed},
		"a pool from the caller's route": {`function f() external { require(msg.sender == owner); }
			function swap(bytes calldata route) external { owner = Stream.read(route); }`, analysis.Holder},
		"a kind other than the first": {`enum Kind { None, Clerk } mapping(address => Kind) kinds;
			function f() external { require(kinds[msg.sender] != Kind.None); }`, analysis.Listed},
		"the first kind": {`enum Kind { None, Clerk } mapping(address => Kind) kinds;
			function f() external { require(kinds[msg.sender] == Kind.None); }`, analysis.Anyone},
		"a record that anyone can refresh": {`mapping(address => uint) scale; function f() external { require(scale[msg.sender] != 0); }
			function accrue(address who) external { require(scale[who] != 0); scale[who] = block.timestamp; }`, analysis.Listed},
		"a master that hands itself over": {`function f(address to) external {
			if (address(authority) != address(0)) { require(address(authority) == msg.sender); } authority = A(to); }`, analysis.Admin},
		"a queued call": {queue + `require(queued[id]); }`, analysis.Signed},
		"a barred call": {queue + `require(!queued[id]); }`, analysis.Anyone},
		"a call that anyone queues": {queue + `require(queued[id]); }
			function add(bytes32 id) external { queued[id] = true; }`, analysis.Anyone},
		"counted approvals": {queue + `uint n; for (uint i; i < owners.length; i++) { if (approved[owners[i]][id] != 0) n++; }
			require(n > value); }`, analysis.Signed},
		"a call that was announced":      {`mapping(bytes => uint) due; function f(uint n) external { require(due[msg.data] != 0); }`, analysis.Signed},
		"a function that is switched on": {`mapping(bytes4 => bool) on; function f() external { require(on[msg.sig]); }`, analysis.Anyone},
		"a call that anyone announces": {`mapping(bytes => uint) due; function f(uint n) external { require(due[msg.data] != 0); }
			function add(bytes calldata data) external { due[data] = 1; }`, analysis.Anyone},
		"an access list that is no view": {`function f() external { require(authority.permits(msg.sender, msg.sig)); }`, analysis.Listed},
		"a selector of the caller's":     {`function f(bytes4 any) external { require(authority.permits(msg.sender, any)); }`, analysis.Anyone},
		"an argument that is listed":     {`function f(address who) external { require(who == msg.sender); require(list[who]); }`, analysis.Listed},
		"a simulation":                   {`function f() external { require(tx.origin == address(0)); }`, analysis.Admin},
		"an owner set while initialising": {`function f() external { require(msg.sender == owner); }
			function start() external { require(value == 0); value = 1; flag = true; step(msg.sender); flag = false; }
			function step(address first) public { require(flag); owner = first; }`, analysis.Admin},
		"an owner set once open": {`function f() external { require(msg.sender == owner); }
			function start() external { require(value == 0); value = 1; flag = true; }
			function step(address first) public { require(flag); owner = first; }`, analysis.Holder},
		"a view that only the contract calls": {`function f() external { this.g(); }
			function g() external view { require(msg.sender == address(this)); }`, analysis.Anyone},
		"a stake elsewhere":            {`function f() external { require(authority.stakeOf(msg.sender) > 0); }`, analysis.Holder},
		"a rank":                       {`mapping(address => uint) rank; function f() external { require(rank[msg.sender] >= value); }`, analysis.Listed},
		"an account from missing code": {`function f() external { require(msg.sender == Clone.argument(0)); }`, analysis.Listed},
		"a hashed account":             {`function f() external { require(keccak256(abi.encode(msg.sender)) == 0x1234); }`, analysis.Admin},
		"a hashed account in storage":  {`bytes32 digest; function f() external { require(keccak256(abi.encode(msg.sender)) == digest); }`, analysis.Admin},
		"roles that can be renounced":  {bitmap + `function drop(uint bits) external { roles[msg.sender] &= ~bits; }`, analysis.Listed},
		"roles that are masked off":    {bitmap + `function drop(uint bits) external { roles[msg.sender] ^= roles[msg.sender] & bits; }`, analysis.Listed},
		"roles that can be flipped":    {bitmap + `function drop(uint bits) external { roles[msg.sender] ^= bits; }`, analysis.Holder},
		"no role is lacking":           {`mapping(address => uint) roles; function f() external { require(~roles[msg.sender] & 6 == 0); }`, analysis.Listed},
		"a rank above the open one":    {ranks + `function join() external { ranks[msg.sender] = Rank.User; }`, analysis.Listed},
		"the open rank":                {ranks + `function join() external { ranks[msg.sender] = Rank.Chief; }`, analysis.Holder},
		"a rank of the caller's choice": {ranks + `function join() external { ranks[msg.sender] = Rank.User; }
			function pick(Rank any) external { ranks[msg.sender] = any; }`, analysis.Holder},
		"a copy of a registry": {`function f() external { require(list[msg.sender]); }
			function copy(address who) external { list[who] = authority.canCall(who, owner, 0); }`, analysis.Listed},
		"a copy of an approval": {`function f() external { require(list[msg.sender]); }
			function join() external { list[msg.sender] = authority.isApprovedForAll(msg.sender, owner); }`, analysis.Holder},
		"a copy of another's bits": {`mapping(address => uint) bits; function f() external { require(bits[msg.sender] & 1 != 0); }
			function inherit(address from, uint mask) external { bits[msg.sender] = bits[from] & mask; }`, analysis.Holder},
		"a copy of any contract": {`function f() external { require(list[msg.sender]); }
			function copy(A any, address who) external { list[who] = any.canCall(who, owner, 0); }`, analysis.Holder},
		"a role that can be given to all": {`function f() external { require(list[address(0)] || list[msg.sender]); }`, analysis.Listed},
		"a function that can be made public": {`mapping(bytes4 => bool) on;
			function f() external { require(msg.sender == owner || on[msg.sig]); }`, analysis.Listed},
		"a list until trading opens": {`function f() external { require(flag || list[msg.sender]); }`, analysis.Anyone},
		"an owner or the deployer":   {`function f() external { require(address(this).code.length == 0 || msg.sender == owner); }`, analysis.Admin},
		"a question in assembly": {`function f() external { assembly { mstore(0, 0x12345678) mstore(32, caller())
			pop(staticcall(gas(), sload(authority.slot), 28, 36, 0, 32)) if iszero(mload(0)) { revert(0, 0) } } }`, analysis.Listed},
		"a question to missing code":     {`function f(uint id) external { require(_maySpend(msg.sender, id)); }`, analysis.Holder},
		"a relay under way":              {relay + `require(msg.sender == owner); flag = true; authority.deposit(owner); flag = false; }`, analysis.Admin},
		"anyone's relay under way":       {relay + `flag = true; authority.deposit(owner); flag = false; }`, analysis.Anyone},
		"a flag that stays up":           {relay + `require(msg.sender == owner); flag = true; }`, analysis.Anyone},
		"a flag that vouches for itself": {`function f(bool first) external { if (first) flag = true; require(flag); flag = false; }`, analysis.Anyone},
		"the votes of a committee":       {votes + `require(list[msg.sender]); }`, analysis.Signed},
		"the votes of anyone":            {votes + `}`, analysis.Anyone},
		"a loan that anyone begins":      {loan + `}`, analysis.Anyone},
		"a loan of its own":              {loan + `require(began == address(this)); }`, analysis.Admin},
		"a loan under way": {loan + `require(flag); }
			function borrow() external { flag = true; authority.deposit(owner); flag = false; }`, analysis.Admin},
		"a message from anyone":                  {message + `}`, analysis.Anyone},
		"a message from its peer":                {message + `require(sender == bytes32(value)); }`, analysis.Admin},
		"a message that a missing base reads":    {message + `_deliver(sender); }`, analysis.Admin},
		"a message from any sender of one chain": {packed + `require(origin.chain == 1); }`, analysis.Anyone},
		"a message from a listed sender":         {packed + `require(list[origin.sender]); }`, analysis.Admin},
		"a messenger's word":                     {`function f() external { require(authority.xDomainMessageSender() == owner); }`, analysis.Listed},
		"any messenger's word":                   {`function f(A any) external { require(any.xDomainMessageSender() == owner); }`, analysis.Anyone},
		"a role for all, in a helper": {`function f() external { require(may(msg.sender)); }
			function may(address who) internal view returns (bool) { if (list[who]) return true; return list[address(1)]; }`, analysis.Listed},
		"a token's hook": {`function onERC721Received(address, address, uint, bytes calldata) external {
			require(msg.sender == owner); }`, analysis.Anyone},
	} {
		withEntry(t, c.members, func(contract *analysis.Contract, trace *flow.Trace) {
			if got := contract.AuthorityAt(trace, nil); got != c.want {
				t.Errorf("%s: got authority %d, want %d, in\n%v", name, got, c.want, trace)
			}
		})
	}
}

func TestWhatRunsOnlyOnce(t *testing.T) {
	for members, want := range map[string]bool{
		`function f() external { require(!flag); flag = true; }`:                                                            true,
		`function f() external { if (flag) return; flag = true; value = 1; }`:                                               true,
		`function f(address a) external { require(owner == address(0)); owner = a; }`:                                       true,
		`function f() external { require(value++ == 0); }`:                                                                  true,
		`function f() external { require(value < 2); value = 2; }`:                                                          true,
		`function f() external { require(flag || value == 0); flag = true; value = 1; flag = false; }`:                      true,
		`function f() external { require(value == 0 || address(this).code.length == 0); value = 1; }`:                       true,
		`struct S { uint price; } S s; function f(uint p) external { require(s.price == 0); s = S(p); }`:                    true,
		`function f() external { require(value < 2); value = 2; } function g() external { require(value < 1); value = 1; }`: true,
		`function f() external { require(flag); flag = true; }`:                                                             false,
		`function f() external { require(value < 3); value = 2; }`:                                                          false,
		`function f() external { require(!flag); flag = true; value = 1; flag = false; }`:                                   false,
		`function f() external { require(!list[msg.sender]); list[msg.sender] = true; }`:                                    false,
		`function f() external { require(value < block.number); value = block.number; }`:                                    false,
		`function f() external { require(!flag); flag = true; } function undo() external { flag = false; }`:                 false,
	} {
		withEntry(t, members, func(contract *analysis.Contract, trace *flow.Trace) {
			if got := contract.RunsOnce(trace); got != want {
				t.Errorf("%s: runs once is %v", members, got)
			}
		})
	}
}

func TestAGuardNamesItsSubjectAndSlot(t *testing.T) {
	members := `function f() external { require(!list[msg.sender]); require(tx.origin == owner); }`
	withEntry(t, members, func(contract *analysis.Contract, trace *flow.Trace) {
		guards := contract.Guards(trace)
		if len(guards) != 1 || !guards[0].ByOrigin() || guards[0].Slot().Name != "owner" || !contract.IsRole(guards[0]) {
			t.Errorf("got %+v, want only the test of tx.origin against the role owner", guards)
		}
	})
}

func TestAMissingFunctionMayBeAGuardByItsName(t *testing.T) {
	for call, want := range map[string]bool{"_requirePermission(id, 3)": true, "_checkOwnerOf(id)": false, "_gate(msg.sig)": true} {
		withEntry(t, `function f(uint id) external { `+call+`; value = id; }`, func(_ *analysis.Contract, trace *flow.Trace) {
			if got := trace.MissingGuardBefore(int32(len(trace.Events))); got != want {
				t.Errorf("%s: got %v", call, got)
			}
		})
	}
}
