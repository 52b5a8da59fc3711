package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// access is who may call a site.
type access struct {
	admin, locks []*solparser.Invocation
	// plain says that anyone may call once those modifiers are gone, and that the others only check.
	plain bool
}

func isAdminModifier(modifier *solparser.Invocation) bool {
	name := strings.ToLower(resolve.LastName(modifier.Name))
	if name == "onlyrole" {
		return true
	}
	return len(modifier.Args) == 0 && slices.Contains([]string{
		"owner", "admin", "gov", "governance", "governor", "operator", "manager", "minter", "ceo", "auth", "authorized",
		"requiresauth", "controller", "contractowner", "proxyowner", "ifadmin", "dao", "timelock", "guardian", "clevel",
	}, strings.TrimSuffix(strings.TrimPrefix(name, "only"), "only"))
}

func isLock(modifier *solparser.Invocation) bool {
	name := resolve.LastName(modifier.Name)
	return len(modifier.Args) == 0 && named(name, "nonreentran", "noreentran")
}

func (s *site) readAccess() access {
	a := access{plain: !s.checksCaller(s.body)}
	for _, modifier := range s.function.Modifiers {
		switch {
		case isAdminModifier(modifier):
			a.admin = append(a.admin, modifier)
		case isLock(modifier):
			a.locks = append(a.locks, modifier)
		case !s.onlyChecks(modifier):
			a.plain = false
		}
	}
	return a
}

// checksCaller errs towards true: it holds for anything that may be an authorisation.
func (s *site) checksCaller(body *solparser.Block) bool {
	compared := func(expr solparser.Expr) bool {
		switch expr := expr.(type) {
		case *solparser.Binary:
			return (expr.Op == solparser.Equal || expr.Op == solparser.NotEqual) &&
				(s.isCaller(expr.X) && !s.isAnyone(expr.Y) || s.isCaller(expr.Y) && !s.isAnyone(expr.X))
		case *solparser.Call:
			return named(calleeName(expr), "only", "auth", "verify", "recover", "owner", "admin", "role", "signature", "access", "permi")
		case *solparser.Index:
			return expr.Index != nil && s.isCaller(expr.Index) &&
				named(rootName(expr), "admin", "owners", "auth", "minter", "operator", "manager", "whitelist", "role", "wards")
		}
		return isMember(expr, "tx", "origin")
	}
	return holds(body, compared) || slices.ContainsFunc(body.Stmts, func(stmt solparser.Stmt) bool {
		call := callOf(stmt)
		if call != nil && strings.HasPrefix(identName(call.Callee), "_") && named(calleeName(call), "require", "check") {
			return true
		}
		// A bare flag or predicate of the caller's may be a role.
		guard := guardOf(stmt)
		_, isComparison := guard.(*solparser.Binary)
		_, isNegation := guard.(*solparser.Unary)
		_, isBranch := stmt.(*solparser.If)
		return guard != nil && !isComparison && isNegation == isBranch && holds(guard, isCaller) && paymentCall(guard) == nil &&
			callTo(guard, "transferFrom") == nil
	})
}

// isAnyone reports whether comparing the caller with expr grants no privilege: it is a literal, or the holder of one item of many.
func (s *site) isAnyone(expr solparser.Expr) bool {
	if isLiteral(uncast(expr)) {
		return true
	}
	_, isField := expr.(*solparser.Member)
	root := s.storageRoot(expr)
	if !isField || root == nil || named(root.Decl.Name, "config", "setting", "admin", "role") {
		return false
	}
	holdsMany := root.Type().Kind == resolve.Mapping || root.Type().Kind == resolve.Array
	return holdsMany && named(resolve.LastName(expr), "user", "staker", "holder", "buyer", "bidder", "player", "beneficiary", "recipient")
}

// onlyChecks reports whether a modifier is a few guards that do not look at the caller.
func (s *site) onlyChecks(modifier *solparser.Invocation) bool {
	name := resolve.LastName(modifier.Name)
	declared, _ := s.contract.Member(name).(*resolve.Function)
	if name == "whenNotPaused" || name == "updateReward" {
		return true // the second brings the caller's reward up to date, and does the same again on re-entry
	}
	if declared == nil || declared.Decl.Body() == nil {
		return false
	}
	return !holds(modifier, isCaller) && !slices.ContainsFunc(declared.Decl.Body().Stmts, func(stmt solparser.Stmt) bool {
		_, isBody := stmt.(*solparser.Placeholder)
		guard := guardOf(stmt)
		return !isBody && (guard == nil || holds(guard, func(expr solparser.Expr) bool {
			call, isCall := expr.(*solparser.Call)
			return isCall && identName(call.Callee) != "address" || isMember(expr, "msg", "sender") || isMember(expr, "tx", "origin")
		}))
	})
}

func (s *site) isAdmin() bool { return len(s.access.admin) > 0 }

func drop[T solparser.Node](nodes []T) (c change) {
	for _, node := range nodes {
		c = append(c, replace(node, "")...)
	}
	return c
}

// open lets anyone call a plain site.
func (s *site) open() change { return drop(s.access.admin) }

// restrict lets only an admin call. A guard that the site has already is kept, for the variety of real ones.
func (s *site) restrict() change {
	if s.isAdmin() {
		return nil
	}
	for _, function := range s.contract.Decl.Functions {
		if at := slices.IndexFunc(function.Modifiers, isAdminModifier); at >= 0 && !s.oneIn(3) {
			return s.addModifier(s.function, s.text(function.Modifiers[at]))
		}
	}
	return s.keeperGuard("require(msg.sender == keeper_);")
}

// restrictInVain gives the site a guard whose admin anyone can appoint.
func (s *site) restrictInVain() change { return join(s.open(), s.keeperGuard("")) }

func (s *site) keeperGuard(setterGuard string) change {
	type role struct{ check, grant string }
	single := role{"require(msg.sender == keeper_);", "keeper_ = next;"}
	r := pick(s,
		single,
		role{"if (keeper_ != msg.sender) revert();", "keeper_ = next;"},
		role{"require(keepers_[msg.sender]);", "keepers_[next] = true;"},
		role{"require(msg.sender == keeper_ || msg.sender == address(this));", "keeper_ = next;"},
	)
	if s.hasOneAdmin && setterGuard != "" && strings.Contains(r.check, "keepers_") {
		r = single
	}
	state := s.declare("address private keeper_ = msg.sender;\nmapping(address => bool) private keepers_;\n" +
		"function appoint_(address next) public { " + setterGuard + r.grant + " }")
	switch s.random.IntN(3) {
	case 0:
		return join(state, s.prepend(r.check))
	case 1:
		return join(state, s.prepend("screen_();"), s.declare("function screen_() internal view { "+r.check+" }"))
	}
	return join(state, s.addModifier(s.function, "screened_"), s.declare("modifier screened_() { "+r.check+" _; }"))
}

// curated declares state that only an admin sets, with the statement that does so from the address `next`.
func (s *site) curated(state, assignment string) change {
	return s.declare(state + "\naddress private curator_ = msg.sender;\n" +
		"function curate_(address next) public { require(msg.sender == curator_); " + assignment + " }")
}

func (s *site) listing() change {
	return s.curated("mapping(address => bool) private listed_;", "listed_[next] = true;")
}

// byPrivilege adds a flaw that is a finding when anyone can cause it, and has the label admin when only an admin can.
func (s *site) byPrivilege(rule, name string, open, admin dataset.Range, flaw ...change) {
	s.add(rule+"/"+name, open, s.open(), join(flaw...))
	if s.isAdmin() || s.oneIn(2) {
		s.add(rule+"/admin-only", admin, s.restrict(), join(flaw...))
	}
	if s.oneIn(8) {
		s.add(rule+"/open-admin-setter", open, s.restrictInVain(), join(flaw...))
	}
}
