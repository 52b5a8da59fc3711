package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// wrapping makes statements wrap round in any version.
func (s *site) wrapping(at *spot, statements string) string {
	if s.version.Wraps() || at.unchecked {
		return statements
	}
	return "unchecked { " + statements + " }"
}

var operatorTexts = map[solparser.Operator]struct{ sign, opcode string }{solparser.Add: {"+", "add"}, solparser.Sub: {"-", "sub"}}

// raw is w with its arithmetic unchecked.
func (s *site) raw(w *write) string {
	operand, form := s.text(w.operand), pick(s, "$T $op= $x;", "$T $op= $x;", "$T $op= $x;", "$T = $T $op ($x);")
	if s.locals[operand] != nil && s.oneIn(8) {
		form = "{ uint256 next_ = $T; assembly { next_ := $code(next_, $x) } $T = next_; }"
	}
	texts := operatorTexts[w.op]
	return s.wrapping(w.spot, fill(form, "$T", s.text(w.target), "$op", texts.sign, "$code", texts.opcode, "$x", operand))
}

// amountUse is a write that adds or subtracts a parameter, in a function whose other uses of it are all understood.
type amountUse struct {
	*site
	*write
	amount  string
	bounds  []*spot // the guards that mention the amount
	credits []*write
	debits  []*write // other than the write itself, like credits
	pulled  bool     // the caller pays the amount in tokens
	paid    bool     // the contract pays the amount out
}

func (s *site) amountUse(w *write) *amountUse {
	u := &amountUse{site: s, write: w, amount: s.parameter(w.operand, "uint", "uint256")}
	if u.amount == "" || w.inLoop || named(s.text(w.target), "allow", "approv") || w.op != solparser.Add && w.op != solparser.Sub ||
		s.givesToModifier(u.amount) {
		return nil
	}
	for _, at := range s.spots {
		if at != w.spot && mentions(at.Stmt, u.amount) && !isEvent(at.Stmt) && !u.classify(at) {
			return nil
		}
	}
	return u
}

func (u *amountUse) classify(at *spot) bool {
	other, call := u.writeAt(at), callOf(at.Stmt)
	switch stmt := at.Stmt.(type) {
	case *solparser.Block:
		return true
	case *solparser.If:
		if guardOf(stmt) == nil {
			return !mentions(stmt.Cond, u.amount) && u.holdsSpots(at)
		}
	}
	switch {
	case find(at.Stmt, isPull) != nil:
		u.pulled = true
	case u.paymentAt(at) != nil:
		u.paid = true
	case guardOf(at.Stmt) != nil && u.isInert(at.Stmt):
		u.bounds = append(u.bounds, at)
	case other != nil && identName(other.operand) == u.amount && other.op == solparser.Add:
		u.credits = append(u.credits, other)
	case other != nil && identName(other.operand) == u.amount && other.op == solparser.Sub:
		u.debits = append(u.debits, other)
	default:
		return call != nil && named(identName(call.Callee), "beforetoken", "aftertoken")
	}
	return true
}

// unbounded drops the bounds, and puts code in the place of the write.
func (u *amountUse) unbounded(code string) change {
	return join(u.publish(), drop(u.bounds), replace(u.spot, u.fill(code)))
}

func (u *amountUse) fill(code string) string {
	return fill(code, "$T", u.text(u.target), "$x", u.amount)
}

// editAmounts takes the checks off sums of a user's amount, and puts right and wrong ones back.
func editAmounts(s *site) {
	if !s.access.plain || !s.canBeAction() {
		return
	}
	for _, w := range s.writes() {
		u := s.amountUse(w)
		switch {
		case u == nil:
			continue
		case w.op == solparser.Sub && w.perAccount() && !slices.ContainsFunc(u.debits, u.boundsAccount):
			u.editDebit()
		case w.op == solparser.Add && len(u.debits) == 0 && u.pulled:
			s.add("integer-overflow/deposit", dataset.NotFinding, u.publish(), s.open(), replace(w, focus(s.raw(w))))
		case w.op == solparser.Add && len(u.debits) == 0 && !u.paid:
			u.editCredit()
		default:
			continue
		}
		if s.oneIn(2) {
			u.editCast()
		}
		return
	}
}

// boundsAccount reports whether another debit may keep books that run parallel to the write's.
func (u *amountUse) boundsAccount(other *write) bool {
	return identName(other.target) == "" && !named(u.text(other.target), "allow", "approv", "total")
}

func (u *amountUse) editDebit() {
	raw := focus(u.raw(u.write))
	u.byPrivilege("integer-overflow", "unbounded-debit", flawed, note, u.unbounded(raw))
	bound := pick(u.site,
		"require($T >= $x);\n"+raw, "require($x <= $T);\n"+raw, "if ($T < $x) revert();\n"+raw, "require($x > 0 && $T >= $x);\n"+raw,
		"uint256 held_ = $T;\nrequire(held_ >= $x);\n"+raw, "if ($T >= $x) {\n"+raw+"\n}", "if ($x > $T) { $x = $T; }\n"+raw,
		"cover_($T, $x);\n"+raw, "uint256 held_ = $T;\n"+raw+"\nrequire($T <= held_);",
	)
	helper := u.declare("function cover_(uint256 have, uint256 want) internal pure { require(want <= have); }")
	u.add("integer-overflow/bounded-debit", silence, u.open(), u.unbounded(bound), helper)
	if u.oneIn(2) {
		wrong := pick(u.site, "require($x > 0);\n", "require($T > 0);\n", u.wrapping(u.spot, "require($T - $x >= 0);")+"\n",
			"require($T >= $x / 2);\n"+u.wrapping(u.spot, "$T -= $x / 2;")+"\n",
			"require($x >= $T);\n", "require($x <= address(this).balance);\n")
		u.add("integer-overflow/wrong-bound", flawed, u.open(), u.unbounded(wrong+raw))
	}
}

func (u *amountUse) editCredit() {
	var others change
	for _, other := range u.credits {
		others = append(others, replace(other, u.raw(other))...)
	}
	raw := focus(u.raw(u.write))
	u.byPrivilege("integer-overflow", "unbounded-credit", flawed, note, u.unbounded(raw), others)
	test := pick(u.site,
		raw+"\nrequire($T >= $x);", u.wrapping(u.spot, "require($T + $x >= $T);")+"\n"+raw,
		"uint256 held_ = $T;\n"+raw+"\nassert($T >= held_);", "require($x <= 1000000 ether);\n"+raw, "require($x == msg.value);\n"+raw,
	)
	u.add("integer-overflow/tested-credit", silence, pick(u.site, u.open(), nil), u.unbounded(test), others)
}

func (u *amountUse) editCast() {
	bits := pick(u.site, "32", "64", "64", "96", "128")
	paysForCutDebit := u.paid && u.op == solparser.Sub && len(u.debits) == 0
	backed := (u.pulled || u.paid || len(u.debits) > 0) && !paysForCutDebit
	if len(u.debits) > 0 && u.op == solparser.Add || backed && bits != "32" && bits != "64" {
		return // no balance is that large
	}
	with := func(cast string) string { return u.spliced(u.spot, u.operand, fill(cast, "$N", bits)) }
	cut := with(focus("uint$N($x)"))
	// Where nothing else sees the whole amount, the caller might as well have given the cut one.
	label := dataset.NotFinding
	if u.pulled || u.paid || len(u.debits)+len(u.credits) > 0 {
		label = flawed
	}
	u.byPrivilege("integer-overflow", "narrowing-cast", label, dataset.NotFinding, u.unbounded(cut))
	bound := pick(u.site, "require($x < 2**$N);\n", "require(uint256(uint$N($x)) == $x);\n", "if ($x > type(uint$N).max) revert();\n",
		"require($x <= 10000);\n")
	if u.oneIn(3) {
		body := "{ require(n < 2**$N); return " + focus("uint$N(n)") + "; }"
		helper := u.declare(fill("function narrow_(uint256 n) internal pure returns (uint$N) "+body, "$N", bits))
		u.add("integer-overflow/bounded-cast", silence, u.open(), u.unbounded(with("narrow_($x)")), helper)
	} else {
		u.add("integer-overflow/bounded-cast", silence, u.open(), u.unbounded(fill(bound, "$N", bits)+cut))
	}
}

// editImpliedBound unchecks a sum that another, checked one keeps from wrapping.
func editImpliedBound(s *site) {
	if !s.canBeAction() {
		return
	}
	writes := s.writes()
	for i, w := range writes {
		if w.operand != nil && slices.ContainsFunc(writes[:i], func(earlier *write) bool { return s.implies(earlier, w) }) {
			s.add("integer-overflow/implied-bound", silence, s.publish(), replace(w, focus(s.raw(w))))
			return
		}
	}
}

// implies reports whether w cannot wrap once earlier has passed, given that balances add up to the supply.
func (s *site) implies(earlier, w *write) bool {
	if earlier.block != w.block || earlier.operand == nil || s.code(earlier.operand) != s.code(w.operand) {
		return false
	}
	bounded := earlier.checked || earlier.op == solparser.Sub && slices.ContainsFunc(s.before(earlier), func(at *spot) bool {
		guard := guardOf(at.Stmt)
		return guard != nil && callOf(at.Stmt) != nil &&
			strings.Contains(s.code(guard), s.code(earlier.target)+">="+s.code(earlier.operand))
	})
	isBalance := func(w *write) bool { return w.perAccount() && named(w.variable.Decl.Name, "balance") }
	isSupply := func(w *write) bool { return identName(w.target) != "" && named(w.variable.Decl.Name, "totalsupply") }
	if earlier.op == solparser.Sub {
		return bounded && isBalance(earlier) &&
			(w.op == solparser.Add && w.variable == earlier.variable || w.op == solparser.Sub && isSupply(w))
	}
	return bounded && earlier.op == solparser.Add && isSupply(earlier) && w.op == solparser.Add && isBalance(w)
}

// editProduct unchecks a user's count times something else. Often the wrapped result gains nothing, so the label allows a note.
func editProduct(s *site) {
	if !s.isAction() || !s.access.plain {
		return
	}
	for _, at := range s.spots {
		declaration, ok := at.Stmt.(*solparser.Declaration)
		if !ok || len(declaration.Variables) != 1 || at.inLoop || declaration.Value == nil {
			continue
		}
		op, count, price := arithmetic(declaration.Value)
		if op != solparser.Mul {
			continue
		}
		if s.parameter(count, "uint", "uint256") == "" {
			count, price = price, count
		}
		name, result := s.parameter(count, "uint", "uint256"), declaration.Variables[0].Name
		bounds, free := s.freeOfBounds(at, name)
		if name == "" || !free ||
			!slices.ContainsFunc(s.after(at), func(later *spot) bool { return mentions(later.Stmt, result) && !isEvent(later.Stmt) }) {
			continue
		}
		values := []string{"$r", result, "$x", name, "$y", "(" + s.text(price) + ")"}
		product := "uint256 $r = " + focus("$x * $y") + ";"
		if !s.version.Wraps() {
			product = "uint256 $r;\n" + s.wrapping(at, "$r = "+focus("$x * $y")+";")
		}
		with := func(code string) change { return join(drop(bounds), replace(at, fill(code, values...))) }
		s.byPrivilege("integer-overflow", "unbounded-product", dataset.AtLeastNote, note, with(product))
		s.add("integer-overflow/tested-product", silence, s.open(),
			with(product+pick(s, "\nrequire($x == 0 || $r / $x == $y);", "\nassert($r / $y == $x);")))
		s.add("integer-overflow/bounded-product", dataset.NotFinding, s.open(), with("require($x <= 100);\n"+product))
		return
	}
}

// freeOfBounds gives the guards on a parameter, and whether anything else outside at may keep it small.
func (s *site) freeOfBounds(at *spot, name string) (bounds []*spot, free bool) {
	for _, other := range s.spots {
		if other == at || !mentions(other.Stmt, name) || isEvent(other.Stmt) {
			continue
		}
		if w := s.writeAt(other); guardOf(other.Stmt) != nil && s.isInert(other.Stmt) {
			bounds = append(bounds, other)
		} else if w == nil || w.op == solparser.Sub {
			return nil, false
		}
	}
	return bounds, !s.givesToModifier(name)
}
