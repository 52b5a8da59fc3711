package pairs

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// shortFunction is the most statements of a function whose purpose can be told from its form.
const shortFunction = 8

// Parts of the names of settings that other people's funds depend on, and of those that only describe.
var (
	weightySettings = []string{
		"fee", "tax", "price", "rate", "oracle", "feed", "router", "pair", "wallet", "treasury",
		"signer", "root", "reward", "token", "vault",
		"strateg", "owner", "admin", "minter", "operator", "gov", "keeper", "blacklist", "whitelist", "exclu", "exempt", "maxtx", "paused",
	}
	cosmeticSettings = []string{"uri", "name", "symbol", "description", "provenance"}
)

// editAdminFunction takes the guard off a short admin function, or puts one that does not work in its place.
func editAdminFunction(s *site) {
	if !s.isAction() || !s.access.plain || !s.isAdmin() || len(s.spots) > shortFunction {
		return
	}
	kind, label, ok := s.adminPurpose()
	if !ok {
		return
	}
	opened := join(s.open(), focusOn(s.function.NameSpan))
	if !s.oneIn(4) {
		s.add("access-control/open-"+kind, label, opened)
		return
	}
	s.add("access-control/broken-guard", label, opened, s.declare("address private keeper_ = msg.sender;"), pick(s,
		s.prepend("require(msg.sender != keeper_);"),
		s.prepend("msg.sender == keeper_;"),
		s.prepend("require(msg.sender == tx.origin);"),
		join(s.addParameter("address caller_"), s.prepend("require(caller_ == keeper_);")),
	))
}

// adminPurpose says what the function is for, and how bad it is if anyone can do that.
func (s *site) adminPurpose() (kind string, label dataset.Range, ok bool) {
	isArgument := func(expr solparser.Expr) bool {
		return s.parameter(uncast(expr), "address", "uint", "uint256", "bool", "bytes32", "string") != ""
	}
	if burn := callTo(s.body, "_burn"); burn != nil && len(burn.Args) == 2 && isArgument(burn.Args[0]) {
		return "burn", flawed, true
	}
	for _, payout := range s.payouts() {
		if payout.asset != grant && calleeName(payout.call) != "mint" {
			return "withdrawal", s.openWithdrawalLabel(), !slices.ContainsFunc(s.writes(), (*write).perAccount)
		}
		if isArgument(payout.amount) && !s.inherits("721", "1155") {
			return "mint", flawed, true
		}
	}
	for _, w := range s.writes() {
		if w.op != solparser.NoOperator || w.operand == nil {
			continue
		}
		isListed := w.variable.Type().Kind == resolve.Mapping && slices.Contains([]string{"true", "false"}, s.text(w.operand))
		if !isArgument(w.operand) && !isListed {
			continue
		}
		switch name := w.variable.Decl.Name; {
		case s.testsState():
		case w.variable.Type().Kind == resolve.Bytes && named(name, cosmeticSettings...):
			return "description", note, len(s.writes()) == 1
		case named(name, weightySettings...) && s.isUsedElsewhere(name):
			return "setting", flawed, true
		default:
			return "other-setting", dataset.AtLeastNote, true
		}
	}
	return "", label, false
}

// openWithdrawalLabel leaves the grade open in a contract that keeps no records, since it may hold nothing between calls.
func (s *site) openWithdrawalLabel() dataset.Range {
	isMapping := func(variable *solparser.Variable) bool {
		declared := s.stateVariable(variable.Name)
		return declared != nil && declared.Type().Kind == resolve.Mapping
	}
	if slices.ContainsFunc(s.contract.Decl.Variables, isMapping) {
		return flawed
	}
	return dataset.AtLeastNote
}

// testsState reports whether a guard reads a plain state variable, as that of a setter which runs once does.
func (s *site) testsState() bool {
	return slices.ContainsFunc(s.spots, func(at *spot) bool {
		return holds(guardOf(at.Stmt), func(expr solparser.Expr) bool { return s.stateVariable(identName(expr)) != nil })
	})
}

// isUsedElsewhere reports whether a function that is more than a getter or a setter mentions a variable.
func (s *site) isUsedElsewhere(name string) bool {
	return slices.ContainsFunc(s.others(name), func(function *solparser.Function) bool {
		return function.Kind != solparser.Constructor && len(function.Body().Stmts) > 2 && mentions(function.Body(), name)
	})
}

// editInternalHelper exposes a token's own `_mint`, `_burn`, `_transfer` or `_approve`.
func editInternalHelper(s *site) {
	helpers := []string{"_mint", "_burn", "_transfer", "_basicTransfer", "_tokenTransfer", "_approve"}
	params := s.function.Params
	if !s.canBeAction() || exposed(s.function) || !s.access.plain || !slices.Contains(helpers, s.function.Name) || len(params) < 2 {
		return
	}
	if identName(params[0].Type) == "address" && !named(params[len(params)-1].Name, "id") && len(s.others("balanceOf")) > 0 {
		s.add("access-control/public-helper", flawed, s.publish(), focusOn(s.function.NameSpan))
	}
}

// editAllowance takes the allowance out of a token's `transferFrom` or `burnFrom`.
func editAllowance(s *site) {
	params := s.function.Params
	spendsForOwner := s.function.Name == "transferFrom" || s.function.Name == "burnFrom"
	if !spendsForOwner || !s.isAction() || len(s.function.Modifiers) > 0 || len(params) < 2 || named(params[len(params)-1].Name, "id") {
		return
	}
	var spends []solparser.Stmt
	debitsOwner := false
	for _, stmt := range s.body.Stmts {
		if named(s.text(stmt), "allow", "approve") {
			spends = append(spends, stmt)
			continue
		}
		if holds(stmt, s.isCaller) {
			return
		}
		move := callTo(stmt, "_transfer", "_transferFrom", "_burn")
		debitsOwner = debitsOwner || move != nil && len(move.Args) > 1 && identName(move.Args[0]) == params[0].Name
	}
	if debitsOwner && len(spends) > 0 {
		s.add("access-control/no-allowance", flawed, drop(spends), focusOn(s.function.NameSpan))
	}
}

// editCallback takes the tests of the caller and of the initiator out of a pool's or a lender's callback.
func editCallback(s *site) {
	isCallback := named(s.function.Name, "callback", "executeoperation", "onflashloan", "receiveflashloan", "pancakecall")
	if !isCallback || len(s.function.Params) < 3 || !s.isAction() || len(s.function.Modifiers) > 0 {
		return
	}
	var guards []solparser.Stmt
	for _, at := range s.spots {
		if guard := guardOf(at.Stmt); guard != nil && holds(guard, isCaller) && paymentCall(guard) == nil {
			guards = append(guards, at.Stmt)
		}
	}
	if len(guards) > 0 {
		s.add("access-control/open-callback", dataset.AtLeastNote, drop(guards), focusOn(s.function.NameSpan))
	}
}

// editInitialiser lets an initialiser that stores an address run again.
func editInitialiser(s *site) {
	at := slices.IndexFunc(s.function.Modifiers, func(modifier *solparser.Invocation) bool {
		return resolve.LastName(modifier.Name) == "initializer"
	})
	callsBase := find(s.body, func(call *solparser.Call) bool { return named(calleeName(call), "init") }) != nil
	if at < 0 || len(s.function.Modifiers) > 1 || !s.isAction() || callsBase || s.checksCaller(s.body) || s.testsState() {
		return
	}
	storesAddress := func(w *write) bool { return w.operand != nil && s.parameter(uncast(w.operand), "address") != "" }
	if slices.ContainsFunc(s.writes(), storesAddress) {
		s.add("access-control/repeatable-initialiser", flawed, drop(s.function.Modifiers), focusOn(s.function.NameSpan))
	}
}

// editUnpaidDeposit takes the payment out of a deposit, and leaves the credit.
func editUnpaidDeposit(s *site) {
	if d := s.findDeposit(); d != nil && d.amount != "" {
		s.add("access-control/unpaid-deposit", flawed, replace(d, "{}"), focusOn(s.function.NameSpan))
	}
}

// editAnothersClaim has a withdrawal spend the claim of an account that the caller names, and still pay the caller.
func editAnothersClaim(s *site) {
	paid, spend := s.soleSpend()
	if spend == nil || !s.access.plain || s.isAdmin() || !isCaller(uncast(paid.to)) || !holds(spend.target, isCaller) {
		return
	}
	var renamed change
	solparser.Walk(s.body, func(node solparser.Node) bool {
		if expr, ok := node.(solparser.Expr); ok && isCaller(expr) && !paid.to.Range().Contains(expr.Range()) {
			renamed = append(renamed, replace(expr, "holder_")...)
		}
		return true
	})
	s.add("access-control/anothers-claim", flawed, s.addParameter("address holder_"), renamed, focusOn(s.function.NameSpan))
}
