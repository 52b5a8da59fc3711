package pairs

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// write is a statement that changes storage.
type write struct {
	*spot
	target   solparser.Expr
	variable *resolve.Variable
	// op is Add or Sub when the old value is changed by operand, which is nil for ++ and --.
	// Otherwise operand is the new value, or nil for `delete`.
	op      solparser.Operator
	operand solparser.Expr
	checked bool // whether op reverts when it would wrap
}

// writeAt gives nil for any other statement.
func (s *site) writeAt(at *spot) *write {
	statement, ok := at.Stmt.(*solparser.ExprStmt)
	if !ok {
		return nil
	}
	w := &write{spot: at, checked: !s.version.Wraps() && !at.unchecked}
	switch expr := statement.X.(type) {
	case *solparser.Unary:
		w.target = expr.X
		w.op = map[solparser.Operator]solparser.Operator{solparser.Inc: solparser.Add, solparser.Dec: solparser.Sub}[expr.Op]
	case *solparser.Assign:
		w.target, w.op, w.operand = expr.Target, expr.Op, expr.Value
		if op, x, y := arithmetic(expr.Value); expr.Op == solparser.NoOperator && x != nil && s.code(x) == s.code(expr.Target) {
			_, byHelper := expr.Value.(*solparser.Call)
			w.op, w.operand, w.checked = op, y, w.checked || byHelper
		}
	default:
		return nil
	}
	w.variable = s.storageRoot(w.target)
	if w.variable == nil {
		return nil
	}
	return w
}

func (s *site) writes() (writes []*write) {
	for _, at := range s.spots {
		if w := s.writeAt(at); w != nil {
			writes = append(writes, w)
		}
	}
	return writes
}

// perAccount reports whether the target is one entry of many, and so no total.
func (w *write) perAccount() bool {
	return identName(w.target) == "" && w.variable.Type().Kind == resolve.Mapping
}

// isFixed reports whether a contract's address is a state variable, or that of one of a farm's pools.
func (s *site) isFixed(contract solparser.Expr) bool {
	contract = uncast(contract)
	root := s.storageRoot(contract)
	return root != nil && (identName(contract) != "" || root.Decl.Name == "poolInfo")
}

// asset is what a payment hands over.
type asset uint8

const (
	ether asset = iota
	token       // by a call to another contract
	grant       // by the contract's own mint or transfer
)

// payment is a statement that hands something to an account.
type payment struct {
	*spot
	span       solparser.Span // with the check of a low-level call's result
	call       *solparser.Call
	asset      asset
	to, amount solparser.Expr
}

func paymentCall(root solparser.Node) *solparser.Call {
	return find(root, func(call *solparser.Call) bool { return readPayment(call) != nil })
}

func readPayment(call *solparser.Call) *payment {
	name, on, args := calleeName(call), receiver(call), call.Args
	if options, ok := call.Callee.(*solparser.CallOptions); ok && name == "call" && slices.Equal(options.Names, []string{"value"}) {
		return &payment{call: call, to: on, amount: options.Values[0]}
	}
	if inner, ok := call.Callee.(*solparser.Call); ok && calleeName(inner) == "value" && len(inner.Args) == 1 {
		if member, ok := receiver(inner).(*solparser.Member); ok && member.Name == "call" {
			return &payment{call: call, to: member.X, amount: inner.Args[0]}
		}
	}
	isOnOther := on != nil && identName(on) != "super" && identName(on) != "this"
	switch {
	case on != nil && len(args) == 1 && slices.Contains([]string{"transfer", "send", "sendValue"}, name):
		return &payment{call: call, to: on, amount: args[0]}
	case len(args) != 2:
		return nil
	case isOnOther && slices.Contains([]string{"transfer", "safeTransfer", "mint"}, name):
		return &payment{call: call, asset: token, to: args[0], amount: args[1]}
	case on == nil && (name == "_mint" || name == "_safeMint" || strings.HasPrefix(name, "safe") && strings.HasSuffix(name, "Transfer")):
		return &payment{call: call, asset: grant, to: args[0], amount: args[1]}
	}
	return nil
}

// paymentAt gives nil for any other statement.
func (s *site) paymentAt(at *spot) *payment {
	span := at.Range()
	var expr solparser.Expr = callOf(at.Stmt)
	if guard := guardOf(at.Stmt); guard != nil {
		expr = guard
		if negation, ok := guard.(*solparser.Unary); ok {
			expr = negation.X
		}
	} else if declaration, ok := at.Stmt.(*solparser.Declaration); ok && declaration.Variables[0] != nil {
		result := declaration.Variables[0].Name
		users := slices.DeleteFunc(s.after(at), func(later *spot) bool { return !mentions(later.Stmt, result) })
		if len(users) != 1 || users[0] != s.after(at)[0] || users[0].block != at.block || guardOf(users[0].Stmt) == nil {
			return nil
		}
		expr, span.End = declaration.Value, users[0].Range().End
	}
	call, _ := expr.(*solparser.Call)
	if call == nil {
		return nil
	}
	p := readPayment(call)
	if p != nil {
		p.spot, p.span = at, span
	}
	return p
}

// payouts lists the payments, outside loops, to the caller or to an address that the caller gives.
func (s *site) payouts() (payouts []*payment) {
	for _, at := range s.spots {
		if p := s.paymentAt(at); p != nil && !at.inLoop && (s.isCaller(p.to) || s.parameter(uncast(p.to), "address") != "") {
			payouts = append(payouts, p)
		}
	}
	return payouts
}

// firstPayout gives nil unless the site is an action that has a payout.
func (s *site) firstPayout() *payment {
	if payouts := s.payouts(); s.isAction() && len(payouts) > 0 {
		return payouts[0]
	}
	return nil
}

// isInert reports whether a statement neither changes state nor calls anything but arithmetic and conversions.
func (s *site) isInert(stmt solparser.Stmt) bool {
	if isEvent(stmt) {
		return true
	}
	if _, isAssembly := stmt.(*solparser.Assembly); isAssembly {
		return false
	}
	return !holds(stmt, func(expr solparser.Expr) bool {
		switch expr := expr.(type) {
		case *solparser.Assign:
			return s.locals[identName(expr.Target)] == nil
		case *solparser.Unary:
			return expr.Op >= solparser.Inc && s.locals[identName(expr.X)] == nil
		case *solparser.Call:
			return s.changes(expr)
		}
		return false
	})
}

// isLastEffect reports whether all the statements after a node are inert.
func (s *site) isLastEffect(node solparser.Node) bool {
	return !slices.ContainsFunc(s.after(node), func(at *spot) bool { return !s.isInert(at.Stmt) })
}

// changes reports whether a call may change state.
func (s *site) changes(call *solparser.Call) bool {
	name := calleeName(call)
	if declared, ok := s.contract.Member(identName(call.Callee)).(*resolve.Function); ok {
		return !declared.ReadOnly() && safeMathOperator(name) == solparser.NoOperator
	}
	return uncast(call) == solparser.Expr(call) && safeMathOperator(name) == solparser.NoOperator &&
		!slices.Contains([]string{"require", "assert", "revert", "_msgSender", "keccak256", "encode", "encodePacked", "min", "max"}, name)
}
