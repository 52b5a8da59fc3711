package pairs

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// delegate is a delegatecall in focus. data names bytes in memory.
func (s *site) delegate(target, data string) string {
	if s.oneIn(4) {
		return focus("address code_ = " + target + ";\n" +
			"assembly { if iszero(delegatecall(gas(), code_, add(" + data + ", 32), mload(" + data + "), 0, 0)) { revert(0, 0) } }")
	}
	return focus(s.lowLevel(target, "delegatecall", "", data))
}

// isUnvetted reports whether the site tests a parameter for nothing but zero.
func (s *site) isUnvetted(name string) bool {
	return !s.givesToModifier(name) &&
		!slices.ContainsFunc(s.spots, func(at *spot) bool {
			test := guardOf(at.Stmt)
			if branch, ok := at.Stmt.(*solparser.If); ok {
				test = branch.Cond
			}
			if comparison, ok := test.(*solparser.Binary); ok && isLiteral(uncast(comparison.Y)) &&
				identName(uncast(comparison.X)) == name {
				return false
			}
			return test != nil && mentions(test, name) && callTo(test, "call", "delegatecall") == nil
		})
}

// editCallTarget turns a call on an address that the caller gives into a delegatecall.
func editCallTarget(s *site) {
	if !s.isAction() || !s.access.plain {
		return
	}
	for _, at := range slices.Backward(s.spots) { // innermost first
		call := find(at.Stmt, func(call *solparser.Call) bool {
			on := receiver(call)
			return on != nil && s.parameter(uncast(on), "address") != ""
		})
		if call == nil || capitalised(calleeName(call)) {
			continue
		}
		target := identName(uncast(receiver(call)))
		if !s.isUnvetted(target) {
			return
		}
		var flaw change
		if name := calleeName(call); (name == "call" || name == "delegatecall") && len(call.Args) == 1 {
			flaw = replace(call, focus(target+".delegatecall("+s.text(call.Args[0])+")"))
		} else if call == callOf(at.Stmt) {
			data := `bytes memory data_ = abi.encodeWithSignature("` + name + `()"` + s.arguments(call) + ");\n"
			flaw = replace(at, data+s.delegate(target, "data_"))
		} else {
			return
		}
		s.byPrivilege("delegatecall", "chosen-target", flawed, silence, flaw)
		switch s.random.IntN(4) {
		case 0:
			s.add("delegatecall/listed-target", dataset.NotFinding, s.open(), s.prepend("require(listed_["+target+"]);"), s.listing(), flaw)
		case 1:
			s.add("delegatecall/self-only", silence, s.open(), s.prepend("require(msg.sender == address(this));"), flaw)
		case 2:
			decode := s.prepend(target + " = abi.decode(order_, (address));")
			s.add("delegatecall/decoded-target", flawed, s.open(), s.addParameter("bytes memory order_"), decode, flaw)
		}
		return
	}
}

func (s *site) arguments(call *solparser.Call) (list string) {
	for _, arg := range call.Args {
		list += ", " + s.text(arg)
	}
	return list
}

// editSetter forwards calls to an address that a real setter stores, with and without the setter's guard.
func editSetter(s *site) {
	if !s.isAction() || !s.access.plain || !s.isAdmin() {
		return
	}
	// A setter that tests state may be one that runs once, at deployment.
	if s.testsState() {
		return
	}
	for _, w := range s.writes() {
		name := identName(w.target)
		if kind := w.variable.Type().Kind; name == "" || w.operand == nil || kind != resolve.Address && kind != resolve.Instance {
			continue
		}
		given := s.parameter(uncast(w.operand), "address")
		if given == "" || !s.isUnvetted(given) || w.variable.Contract != s.contract || named(name, "owner", "admin", "gov") ||
			s.setElsewhere(name) {
			continue
		}
		target, fallback := "address("+name+")", "function () external payable"
		if s.version >= 6 {
			fallback = "fallback() external payable"
		}
		forwarder := s.declare(pick(s,
			"function forward_(bytes memory data) public {\n"+
				s.delegate(target, "data")+"\n}",
			"function sync_(uint256 n) public {\nbytes memory data = abi.encodeWithSignature(\"sync(uint256)\", n);\n"+s.delegate(target,
				"data")+"\n}",
			fallback+" {\naddress code = "+target+";\nassembly {\ncalldatacopy(0, 0, calldatasize())\n"+
				focus("let ok := delegatecall(gas(), code, 0, calldatasize(), 0, 0)")+
				"\nreturndatacopy(0, 0, returndatasize())\n"+
				"switch ok case 0 { revert(0, returndatasize()) } default { return(0, returndatasize()) }\n}\n}",
		))
		s.add("delegatecall/guarded-setter", silence, forwarder)
		s.add("delegatecall/open-setter", flawed, pick(s, s.open(), s.open(), s.open(), s.restrictInVain()), forwarder)
		return
	}
}

func (s *site) setElsewhere(name string) bool {
	return slices.ContainsFunc(s.others(name), func(function *solparser.Function) bool {
		return function.Kind != solparser.Constructor &&
			find(function.Body(), func(assign *solparser.Assign) bool { return mentions(assign.Target, name) }) != nil
	})
}

// editMulticall adds a multicall beside a function that credits msg.value.
func editMulticall(s *site) {
	takesEther := s.isAction() && s.access.plain && s.function.Mutability == solparser.Payable
	creditsEther := func(w *write) bool {
		return w.op == solparser.Add && w.perAccount() && isMember(w.operand, "msg", "value")
	}
	if !takesEther || s.inherits("2771", "relay", "meta") || !slices.ContainsFunc(s.writes(), creditsEther) {
		return
	}
	loop := " {\nfor (uint256 i = 0; i < calls.length; i++) {\nbytes memory data = calls[i];\n" +
		s.delegate("address(this)", "data") + "\n}\n}"
	s.add("delegatecall/payable-multicall", flawed, s.open(), s.declare("function batch_(bytes[] memory calls) public payable"+loop))
	s.add("delegatecall/multicall", silence, s.open(), s.declare("function batch_(bytes[] memory calls) public"+loop))
}
