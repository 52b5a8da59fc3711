package pairs

import (
	"slices"

	"github.com/stip-ci/stip-ci/solparser"
)

// deposit is the one statement by which a site pulls tokens from its caller.
type deposit struct {
	*spot
	pull *solparser.Call
	// amount names the parameter that is pulled. It is empty unless the token is fixed, and the caller is credited
	// with the amount whatever the pull really delivers.
	amount string
}

// findDeposit gives nil unless anyone can pay in.
func (s *site) findDeposit() *deposit {
	pulls := s.where(func(at *spot) bool {
		return !s.holdsSpots(at) && callTo(at.Stmt, "transferFrom", "safeTransferFrom") != nil
	})
	if !s.isAction() || !s.access.plain || s.isAdmin() || len(pulls) != 1 || pulls[0].inLoop {
		return nil
	}
	d := &deposit{spot: pulls[0], pull: callTo(pulls[0].Stmt, "transferFrom", "safeTransferFrom")}
	if !isPull(d.pull) {
		return nil
	}
	measures := slices.ContainsFunc(s.after(d), func(at *spot) bool {
		return find(at.Stmt, func(call *solparser.Call) bool { return named(calleeName(call), "balance") }) != nil
	})
	if !measures && s.isFixed(receiver(d.pull)) && s.creditsCaller(d.pull.Args[2]) {
		d.amount = s.parameter(d.pull.Args[2], "uint", "uint256")
	}
	return d
}

func (s *site) creditsCaller(amount solparser.Expr) bool {
	if mint := callTo(s.body, "_mint"); mint != nil && len(mint.Args) == 2 {
		return s.isCaller(mint.Args[0]) && s.derivesFrom(mint.Args[1], amount)
	}
	return slices.ContainsFunc(s.writes(), func(w *write) bool {
		place := append([]solparser.Expr{w.target}, s.values[rootName(w.target)]...)
		ofCaller := slices.ContainsFunc(place, func(expr solparser.Expr) bool { return holds(expr, s.isCaller) })
		return w.perAccount() && w.op == solparser.Add && w.operand != nil && ofCaller && s.derivesFrom(w.operand, amount)
	})
}

// assetInterface is what the edits call on a token, or on a contract that the caller names.
const assetInterface = `interface Asset_ {
function approve(address spender, uint256 amount) external returns (bool);
function transferFrom(address from, address to, uint256 amount) external returns (bool);
function withdrawFor(address account, uint256 amount) external;
function claim(address account) external returns (uint256);
}`

// editLentIdentity lets the caller of a deposit pick its payer, a call for it to make, or a spender for it to approve.
func editLentIdentity(s *site) {
	d := s.findDeposit()
	if d == nil {
		return
	}
	if d.amount != "" {
		s.editPayer(d)
		s.editSpender(d)
	}
	s.editFreeCall(d)
}

func (s *site) editPayer(d *deposit) {
	s.add("arbitrary-call/chosen-payer", flawed, s.addParameter("address payer_"), focusOn(d), replace(d.pull.Args[0], "payer_"))
}

func (s *site) editFreeCall(d *deposit) {
	call := focus(s.lowLevel("target_", "call", "", "data_"))
	parameters := s.addParameter("address target_, bytes memory data_")
	flaw := join(parameters, insert(d.Range().End, "\n"+call))
	s.add("arbitrary-call/chosen-call", flawed, flaw)
	switch s.random.IntN(3) {
	case 0:
		s.add("arbitrary-call/denied-target", flawed, s.prepend("require(target_ != address(this));"), flaw)
	case 1:
		s.add("arbitrary-call/listed-target", note, s.prepend("require(listed_[target_]);"), s.listing(), flaw)
	}
}

func (s *site) editSpender(d *deposit) {
	approval := focus("Asset_(address(" + s.text(receiver(d.pull)) + ")).approve(spender_, " + pick(s, d.amount, "~uint256(0)") + ");")
	flaw := insert(d.Range().End, "\n"+approval)
	s.add("arbitrary-call/chosen-spender", flawed, s.addParameter("address spender_"), flaw, s.declareOutside(assetInterface))
}

// editBelievedSource has a deposit take its payment from a contract that the caller names.
func editBelievedSource(s *site) {
	d := s.findDeposit()
	if d == nil || d.amount == "" {
		return
	}
	source := join(s.addParameter("address source_"), s.declareOutside(assetInterface))
	switch s.random.IntN(3) {
	case 0:
		pull := "require(Asset_(source_).transferFrom(msg.sender, address(this), " + d.amount + "));"
		s.add("untrusted-contract/any-token", flawed, source, replace(d, focus(pull)))
	case 1:
		s.add("untrusted-contract/told-to-pay", flawed, source, replace(d, focus("Asset_(source_).withdrawFor(msg.sender, "+d.amount+");")))
	default:
		asked := s.prepend(focus(d.amount + " = Asset_(source_).claim(msg.sender);"))
		s.add("untrusted-contract/asked-amount", flawed, source, asked, replace(d, "{}"))
	}
}

// isPull matches `token.transferFrom(msg.sender, address(this), amount)`.
func isPull(call *solparser.Call) bool {
	return named(calleeName(call), "transferfrom") && receiver(call) != nil && len(call.Args) == 3 &&
		isCaller(uncast(call.Args[0])) && identName(uncast(call.Args[1])) == "this"
}
