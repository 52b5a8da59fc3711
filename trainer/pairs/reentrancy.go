package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// settlement is a payout with the writes of its block, one of which stops it from being had twice.
type settlement struct {
	*site
	payout *payment
	gate   *write
	moved  []*spot
	amount string // what is paid, wherever the writes stand
	hoist  string // declares amount where the writes would change it
}

func (s *site) settlement(payout *payment) *settlement {
	t := &settlement{site: s, payout: payout}
	for _, at := range s.spots {
		w, call := s.writeAt(at), callOf(at.Stmt)
		moves := at.block == payout.block && (w != nil || call != nil && identName(call.Callee) == "_burn")
		if moves {
			t.moved = append(t.moved, at)
		}
		follows := at.Range().Start > payout.span.Start && at.block.Contains(payout.span)
		if w != nil && (moves || follows) && (t.gate == nil || t.gate.checkedDebit()) && t.gates(w) {
			t.gate = w
		}
	}
	if t.gate == nil || !t.movable() {
		return nil
	}
	t.amount = s.text(t.payout.amount)
	if t.readsMoved(t.payout.amount) {
		t.hoist, t.amount = "uint256 due_ = "+t.amount+";\n", "due_"
	}
	return t
}

func (w *write) checkedDebit() bool { return w.op == solparser.Sub && w.checked }

// gates reports whether the old value of w's target lets the payout happen or sets its size.
func (t *settlement) gates(w *write) bool {
	if identName(w.target) != "" && w.op == solparser.Sub || named(w.variable.Decl.Name, "status", "lock", "entered") && !w.perAccount() {
		return false // a total, or a lock
	}
	if t.derivesFrom(t.payout.amount, w.target) {
		return w.perAccount()
	}
	if w.op == solparser.NoOperator && w.operand != nil && !isLiteral(w.operand) && !isClock(w.operand) {
		return false
	}
	checks := slices.Clone(w.conditions)
	for _, at := range t.before(w) {
		if guard := guardOf(at.Stmt); guard != nil && at.Range().End <= t.payout.span.Start {
			checks = append(checks, guard)
		}
	}
	return slices.ContainsFunc(checks, func(check solparser.Expr) bool { return t.derivesFrom(check, w.target) })
}

func (t *settlement) readsMoved(node solparser.Node) bool {
	return slices.ContainsFunc(t.moved, func(at *spot) bool {
		w := t.writeAt(at)
		return w != nil && t.reads(node, w.target)
	})
}

// movable reports whether the writes can stand on either side of the payout, with nothing left before it to stop a second one.
func (t *settlement) movable() bool {
	first, last := t.payout.span.Start, t.payout.span.Start
	if len(t.moved) > 0 {
		first, last = t.moved[0].Range().Start, t.moved[len(t.moved)-1].Range().Start
	}
	for _, at := range t.before(t.payout.span) {
		if !slices.Contains(t.moved, at) && !isEvent(at.Stmt) && (at.Range().Start > first && t.readsMoved(at.Stmt) || t.maySettle(at)) {
			return false
		}
	}
	for _, at := range t.after(t.payout.span) {
		if _, declares := at.Stmt.(*solparser.Declaration); declares && at.Range().Start < last {
			return false
		}
	}
	return first >= t.payout.span.Start || !t.readsMoved(t.payout.amount)
}

// maySettle reports whether a statement that stays before the payout could stop a second one.
func (t *settlement) maySettle(at *spot) bool {
	if w := t.writeAt(at); w != nil {
		return w.perAccount() || t.gates(w) || w.operand != nil && isLiteral(w.operand)
	}
	if t.isInert(at.Stmt) || t.paymentAt(at) != nil || t.holdsSpots(at) {
		return false
	}
	// A call such as updatePool(pid), or one that reads a token, may stay. One that is told of an account may settle it.
	return find(at.Stmt, func(call *solparser.Call) bool {
		name := calleeName(call)
		mayStay := named(name, "updatepool", "balanceof", "totalsupply", "decimals", "ownerof") || strings.HasPrefix(name, "get")
		return t.changes(call) && !mayStay
	}) != nil || find(at.Stmt, func(assign *solparser.Assign) bool { return t.storageRoot(assign.Target) != nil }) != nil
}

// nothingFollows reports whether the moved writes are all that can change state after the payout.
func (t *settlement) nothingFollows() bool {
	return !slices.ContainsFunc(t.after(t.payout.span), func(at *spot) bool {
		if p := t.paymentAt(at); p != nil {
			return p.asset == grant
		}
		return !slices.Contains(t.moved, at) && !t.isInert(at.Stmt)
	})
}

// gain is the label of a late write after foreign code. A checked debit of the account reverts the second payout
// as the calls unwind, and people differ on whether that is a finding.
func (t *settlement) gain() dataset.Range {
	for _, at := range slices.Concat(t.moved, t.after(t.payout.span)) {
		w, call := t.writeAt(at), callOf(at.Stmt)
		burns := call != nil && identName(call.Callee) == "_burn"
		if burns || w != nil && w.checkedDebit() && w.perAccount() {
			return dataset.AtLeastNote
		}
	}
	return flawed
}

func (t *settlement) writesText() string {
	var writes strings.Builder
	for _, at := range t.moved {
		writes.WriteString(t.text(at) + "\n")
	}
	return writes.String()
}

// arrange replaces the payout and its writes by code.
func (t *settlement) arrange(h handover, code string) change {
	return join(t.publish(), drop(t.moved), replace(t.payout.span, t.hoist+code), h.support)
}

func (t *settlement) late(h handover) change  { return t.arrange(h, h.code+"\n"+t.writesText()) }
func (t *settlement) early(h handover) change { return t.arrange(h, t.writesText()+h.code) }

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

func (t *settlement) edit() {
	s := t.site
	foreign, trusted, gain := t.foreignHandover(), t.trustedHandover(), t.gain()
	unlocked := drop(s.access.locks)
	bare := join(s.open(), unlocked)

	s.byPrivilege("reentrancy", "late-"+foreign.name, gain, silence, unlocked, t.late(foreign))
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

// ownsState reports whether only this contract's functions can change what the payout writes.
func (t *settlement) ownsState() bool {
	late := slices.Concat(t.moved, t.after(t.payout.span))
	return !t.inherits("erc", "bep", "token") && t.isLeaf() && !slices.ContainsFunc(late, func(at *spot) bool {
		if w := t.writeAt(at); w != nil {
			return w.variable.Contract != t.contract
		}
		return !t.isInert(at.Stmt) && t.paymentAt(at) == nil && !t.holdsSpots(at)
	})
}

// isLeaf reports whether no contract of the file inherits from the site's.
func (s *site) isLeaf() bool {
	for _, other := range s.contract.Unit.Contracts {
		if slices.Contains(other.Lineage().Order[1:], s.contract) {
			return false
		}
	}
	return true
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

// isPull matches `token.transferFrom(msg.sender, address(this), amount)`.
func isPull(call *solparser.Call) bool {
	return named(calleeName(call), "transferfrom") && receiver(call) != nil && len(call.Args) == 3 &&
		isCaller(uncast(call.Args[0])) && identName(uncast(call.Args[1])) == "this"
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
	s.byPrivilege("reentrancy", "late-safe-mint", flawed, silence, with(mint+"\n"+q.count))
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
