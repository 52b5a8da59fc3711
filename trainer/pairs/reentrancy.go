package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// longFunction is a number of statements.
const longFunction = 10

// editSettlement moves the writes of a payout to either side of it, with and without locks and guards.
func editSettlement(s *site) {
	if !s.canBeAction() || !s.access.plain || s.inherits("erc721") { // no token id is minted twice
		return
	}
	for _, payout := range s.payouts() {
		if t := s.settlement(payout); t != nil {
			// Such functions are few, so each is drawn twice, and a long one more often.
			for range 2 + min(len(s.spots)/longFunction, 2) {
				t.edit()
			}
		}
	}
}

// byOneAdmin is byPrivilege for a reentrancy in the caller's own record, which a list of callers does not make safe.
func (s *site) byOneAdmin(name string, open dataset.Range, flaw ...change) {
	s.hasOneAdmin = true
	s.byPrivilege("reentrancy", name, open, silence, flaw...)
	s.hasOneAdmin = false
}

func (t *settlement) edit() {
	s := t.site
	foreign, trusted, gain := t.foreignHandover(), t.trustedHandover(), t.gain()
	unlocked := drop(s.access.locks)
	bare := join(s.open(), unlocked)

	s.byOneAdmin("late-"+foreign.name, gain, unlocked, t.late(foreign))
	s.add("reentrancy/late-"+trusted.name, note, bare, t.late(trusted))
	if t.nothingFollows() {
		s.add("reentrancy/effects-first", silence, bare, t.early(pick(s, foreign, foreign, trusted)))
		if s.oneIn(2) {
			tally := pick(s, "tally_ += "+t.amount+";", "tally_++;", "tally_ = block.number;")
			counted := t.arrange(foreign, t.writesText()+foreign.code+"\n"+tally)
			s.add("reentrancy/late-statistic", silence, bare, counted, s.declare("uint256 public tally_;"))
		}
	}
	if t.ownsState() && exposed(s.function) && !s.sparesWriter(t.gate.variable.Decl.Name) {
		s.add("reentrancy/lock-everywhere", silence, s.open(), s.lockAll(), t.late(pick(s, foreign, foreign, trusted)))
	}
	switch s.random.IntN(6) {
	case 0:
		s.add("reentrancy/broken-lock", gain, bare, s.brokenLock(), t.late(foreign))
	case 1:
		if exposed(s.function) {
			s.add("reentrancy/unlocked-twin", gain, bare, t.lockBesideTwin(), t.late(foreign))
		}
	case 2:
		s.add("reentrancy/origin-check", gain, bare, s.prepend("require(tx.origin == msg.sender);"), t.late(foreign))
	case 3, 4:
		first := t.callback("0")
		s.add("reentrancy/call-before-checks", silence, bare, s.publish(), s.prepend(first.code), first.support)
	}
	if t.nothingFollows() && s.oneIn(2) {
		t.addRegister(foreign, bare)
	}
	if t.gate.op == solparser.Sub && t.gate.operand != nil && len(t.moved) <= 3 && t.nothingFollows() {
		t.addStaleCopy(foreign, bare)
	}
}

// addStaleCopy takes the balance before the call and stores what is left of it after, which no checked arithmetic stops.
func (t *settlement) addStaleCopy(foreign handover, bare change) {
	target := t.text(t.gate.target)
	others := strings.Replace(t.writesText(), t.text(t.gate), "", 1)
	take, store := "uint256 held_ = "+target+";\n"+others, target+" = held_ - "+t.text(t.gate.operand)+";\n"
	t.add("reentrancy/stale-copy", flawed, bare, t.arrange(foreign, take+foreign.code+"\n"+store))
	if exposed(t.function) {
		t.add("reentrancy/unlocked-twin", flawed, bare, t.lockBesideTwin(), t.arrange(foreign, take+foreign.code+"\n"+store))
	}
	t.add("reentrancy/effects-first", silence, bare, t.arrange(foreign, take+store+foreign.code))
}

// addRegister has another contract, in place of the function's own writes, remember who has been paid.
func (t *settlement) addRegister(foreign handover, bare change) {
	type register struct{ check, mark string }
	r := pick(t.site,
		register{"require(!register_.paid(msg.sender));", "register_.markPaid(msg.sender);"},
		register{"require(register_.count() < 100);", "register_.markPaid(msg.sender);"},
		register{"require(register_.holder(ticket_) == msg.sender);", "register_.release(ticket_);"},
	)
	state := t.curated("Register_ private register_;\nuint256 private ticket_;", "register_ = Register_(next);")
	support := join(state, t.declareOutside(`contract Register_ {
address private keeper = msg.sender;
uint256 public count;
mapping(address => bool) public paid;
mapping(uint256 => address) public holder;
function markPaid(address account) public { require(msg.sender == keeper); paid[account] = true; count += 1; }
function release(uint256 id) public { require(msg.sender == keeper); delete holder[id]; }
}`))
	t.add("reentrancy/late-in-other-contract", flawed, bare, support, t.arrange(foreign, r.check+"\n"+foreign.code+"\n"+r.mark))
	t.add("reentrancy/other-contract-first", silence, bare, support, t.arrange(foreign, r.check+"\n"+r.mark+"\n"+foreign.code))
}

// editBalanceDifference credits a deposit by what the contract's balance gained across a call.
func editBalanceDifference(s *site) {
	if !s.isAction() || !s.access.plain {
		return
	}
	for _, at := range s.spots {
		pull := callOf(at.Stmt)
		if pull == nil || !isPull(pull) || at.inLoop || !s.isFixed(receiver(pull)) {
			continue
		}
		amount := s.parameter(pull.Args[2], "uint", "uint256")
		if amount == "" || !slices.ContainsFunc(s.writes(), func(w *write) bool {
			return w.Range().Start > pull.End && w.perAccount() && w.op == solparser.Add && mentions(w.operand, amount)
		}) {
			continue
		}
		balance := s.text(receiver(pull)) + ".balanceOf(address(this))"
		measured := func(code string) change {
			between := "uint256 had_ = " + balance + ";\n" + code + "\n" + amount + " = " + balance + " - had_;"
			return join(s.open(), drop(s.access.locks), replace(at, between))
		}
		callback := s.callback(amount)
		s.add("reentrancy/balance-difference", flawed, measured(callback.code), callback.support)
		routed := s.routedByCaller()
		s.add("reentrancy/balance-difference", flawed, measured(routed.code), routed.support)
		s.add("reentrancy/balance-difference-of-token", note, measured(focus(s.text(at))))
		return
	}
}

// editMint caps each account's mints, and counts before or after the receiver's hook has run.
func editMint(s *site) {
	// ERC721A reverts a mint that is entered again, and _safeMint itself runs any override of _mint.
	isPlainERC721 := s.inherits("erc721") && !s.inherits("erc721a")
	if !s.canBeAction() || !s.access.plain || !isPlainERC721 || named(s.function.Name, "_mint", "_safemint") {
		return
	}
	mints := s.where(func(at *spot) bool {
		return callOf(at.Stmt) != nil && callTo(at.Stmt, "_mint", "_safeMint") == callOf(at.Stmt)
	})
	if len(mints) != 1 || mints[0].inLoop {
		return
	}
	type quota struct{ check, count, grant string }
	q := pick(s,
		quota{"require(minted_[msg.sender] < 3);", "minted_[msg.sender] += 1;", ""},
		quota{"if (minted_[msg.sender] != 0) revert();", "minted_[msg.sender] = 1;", ""},
		quota{"require(minted_[msg.sender] > 0);", "delete minted_[msg.sender];",
			"\nfunction buy_() public payable { require(msg.value == 1 ether); minted_[msg.sender] = 1; }"},
	)
	with := func(code string) change {
		return join(s.publish(), drop(s.access.locks), s.prepend(q.check), replace(mints[0], "serial_ += 1;\n"+code),
			s.declare("uint256 private serial_;\nmapping(address => uint256) private minted_;"+q.grant))
	}
	mint := focus("_safeMint(msg.sender, serial_);")
	s.byOneAdmin("late-safe-mint", flawed, with(mint+"\n"+q.count))
	if s.isLastEffect(mints[0]) {
		s.add("reentrancy/effects-first", silence, s.open(), with(q.count+"\n"+mint))
	}
}

// editGuardedCalls shows real functions that write after a call, under their own admin guard or lock.
func editGuardedCalls(s *site) {
	writes := s.writes()
	mayCall := func(at *spot) bool { return !s.isInert(at.Stmt) && s.writeAt(at) == nil }
	if !s.isAction() || len(writes) == 0 || !slices.ContainsFunc(s.before(writes[len(writes)-1]), mayCall) {
		return
	}
	whole := focusOn(solparser.Span{Start: s.body.Start + 1, End: s.body.End - 1})
	if s.isAdmin() {
		s.add("reentrancy/admin-as-written", silence, whole)
		return
	}
	const longestLineage = 5
	standsAlone := s.isLeaf() && len(s.contract.Lineage().Order) <= longestLineage && !s.inherits("erc", "bep", "token")
	staysUnlocked := func(w *write) bool { return w.perAccount() && s.sparesWriter(w.variable.Decl.Name) }
	if len(s.access.locks) > 0 && standsAlone && !slices.ContainsFunc(writes, staysUnlocked) {
		s.add("reentrancy/lock-spread", silence, s.lockAll(), whole)
	}
}
