package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

func (s *site) entropy() string {
	return pick(s, "block.timestamp", "block.number", "block.difficulty", "blockhash(block.number - 1)",
		"block.timestamp, block.difficulty", "block.coinbase, block.gaslimit", "blockhash(block.number - 1), block.timestamp")
}

func hashOf(values string) string { return "uint256(keccak256(abi.encodePacked(" + values + ")))" }

// editPrize lets block values decide a real payout, or only name it or time it.
func editPrize(s *site) {
	p := s.firstPayout()
	if p == nil {
		return
	}
	values := s.entropy() + pick(s, "", ", msg.sender", ", msg.sender, "+s.text(p.amount))
	roll, support := focus(hashOf(values)), change(nil)
	switch s.random.IntN(5) {
	case 0:
		roll = focus(pick(s, "block.timestamp", "uint256(blockhash(block.number - 1))", "block.difficulty"))
	case 1:
		roll, support = "roll_()", s.declare("function roll_() internal view returns (uint256) { return "+roll+"; }")
	case 2:
		body := "{ seed_ = " + focus(hashOf("seed_, "+values)) + "; return seed_; }"
		roll, support = "roll_()", s.declare("uint256 private seed_;\nfunction roll_() internal returns (uint256) "+body)
	}
	pay := s.text(p.span)
	with := func(code string) change { return replace(p.span, focus(code)) }
	// What an admin pays itself is no prize, so under a guard the payout goes to one of many players.
	prize := "require(players_.length > 0);\nwinner_ = players_[$roll % players_.length];\n" + s.spliced(p.span, p.to, "payable(winner_)")
	caller := pick(s, s.open(), s.restrict())
	if s.access.plain && !s.oneIn(4) {
		caller, prize = s.open(), pick(s,
			"if ($roll % 10 == 0) {\n"+pay+"\n}",
			"uint256 luck_ = $roll % 100;\nif (luck_ < 45) {\n"+pay+"\n}",
			s.spliced(p.span, p.amount, "("+s.text(p.amount)+") * (1 + $roll % 3)"),
		)
	}
	players := s.declare("address[] private players_;\naddress public winner_;\nfunction enter_() public { players_.push(msg.sender); }")
	s.add("weak-randomness/prize", flawed, caller, with(fill(prize, "$roll", roll)), support, players)

	switch s.random.IntN(5) {
	case 0, 1:
		period := pick(s, "block.timestamp % 1 days < 12 hours", "(block.timestamp - opened_) % period_ < 1 hours",
			"block.timestamp / 1 weeks % 2 == 0", "(block.number - opened_) % period_ < 100")
		state := s.declare("uint256 private opened_ = block.timestamp;\nuint256 private period_ = 7 days;")
		s.add("weak-randomness/period", silence, with(pick(s, "if ("+period+") {\n"+pay+"\n}", "require("+period+");\n"+pay)), state)
	case 2, 3:
		receipt := "uint256 id_ = " + hashOf(values+", msg.sender") + ";\n" +
			pick(s, "", "require(receipts_[id_] == 0);\n") + "receipts_[id_] = " + s.text(p.amount) + ";\n"
		s.add("weak-randomness/id", silence, with(receipt+pay), s.declare("mapping(uint256 => uint256) public receipts_;"))
	case 4:
		oracle := join(s.addParameter("uint256 word_"), s.prepend("require(msg.sender == oracle_);"),
			s.curated("address private oracle_;", "oracle_ = next;"))
		s.add("weak-randomness/oracle-word", silence, oracle, with(fill(prize, "$roll", hashOf("word_, "+values))), players)
	}
}

// editDraw changes the block value in a real draw: a hash that is reduced by a modulo, with no secret in it.
func editDraw(s *site) {
	isGame := named(s.function.Name, "rand", "roll", "draw", "winner", "luck", "pick", "dice", "spin", "flip", "bet", "play", "lott")
	mayBeSecret := func(p *solparser.Variable) bool {
		return named(p.Name, "secret", "reveal", "random", "proof", "result") || identName(p.Type) == "string"
	}
	if !isGame || slices.ContainsFunc(s.function.Params, mayBeSecret) {
		return
	}
	draw := find(s.body, func(expr solparser.Expr) bool {
		op, x, _ := arithmetic(expr)
		if op != solparser.Mod {
			return false
		}
		hash := callTo(x, "keccak256", "sha3", "sha256")
		return hash != nil && holds(hash, isBlockValue)
	})
	if draw == nil {
		return
	}
	value := find(draw, isBlockValue)
	other := pick(s, "block.timestamp", "block.difficulty", "uint256(blockhash(block.number - 1))")
	s.add("weak-randomness/other-block-value", flawed, focusOn(draw), replace(value, other))
}

// editOracleWord puts a block hash in the place of a VRF's word.
func editOracleWord(s *site) {
	reducesWord := func(expr solparser.Expr) bool {
		op, x, _ := arithmetic(expr)
		return op == solparser.Mod && mentions(x, s.function.Params[1].Name)
	}
	if !named(s.function.Name, "fulfillrandom") || len(s.function.Params) != 2 || !holds(s.body, reducesWord) {
		return
	}
	word := s.function.Params[1].Name
	if identName(s.function.Params[1].Type) == "" {
		word += "[0]"
	}
	s.add("weak-randomness/drop-oracle", flawed, s.publish(), s.prepend(focus(word+" = "+hashOf(s.entropy())+";")))
}

// editTimedPayout lets seconds decide a real payout, or only days.
func editTimedPayout(s *site) {
	p := s.firstPayout()
	if p == nil {
		return
	}
	state := s.declare("uint256 private opens_;\nfunction schedule_(uint256 wait) public { opens_ = wait; }")
	when := func(test string) change { return replace(p.span, "if ("+focus(test)+") {\n"+s.text(p.span)+"\n}") }
	within := pick(s, "block.timestamp < opens_ + $span", "block.timestamp - opens_ <= $span", "opens_ + $span > block.timestamp")
	if s.oneIn(3) {
		s.add("timestamp-dependence/exact-moment", note, when(pick(s, "block.timestamp == opens_", "opens_ + 1 days == block.timestamp")),
			state)
	} else {
		s.add("timestamp-dependence/short-window", note, when(fill(within, "$span", pick(s, "12", "30 seconds", "5 minutes"))), state)
	}
	s.add("timestamp-dependence/long-window", silence, when(fill(within, "$span", pick(s, "6 hours", "1 days", "30 days"))), state)
}

// editDeadline makes a real deadline, which only reverts, decide a branch that pays. Seconds still gain nobody anything.
func editDeadline(s *site) {
	if !s.isAction() {
		return
	}
	for i, stmt := range s.body.Stmts {
		test := guardOf(stmt)
		if test == nil || callOf(stmt) == nil || !holds(test, isClock) || !s.isInert(stmt) {
			continue
		}
		if strings.ContainsAny(s.text(test), "0123456789") {
			continue // the number may be a short window
		}
		if slices.ContainsFunc(s.body.Stmts[i+1:], func(later solparser.Stmt) bool { return paymentCall(later) != nil }) {
			s.add("timestamp-dependence/paying-branch", silence, replace(stmt, "if ("+focus(s.text(test))+") {"),
				insert(s.body.End-1, "}\n"))
		}
		return
	}
}

// editStoredTime shows a real store of the time as it is.
func editStoredTime(s *site) {
	if !s.isAction() {
		return
	}
	for _, w := range s.writes() {
		if w.op == solparser.NoOperator && w.operand != nil && isClock(w.operand) {
			s.add("timestamp-dependence/stored-time", silence, focusOn(w))
			return
		}
	}
}
