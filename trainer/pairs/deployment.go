package pairs

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// creation is a statement that deploys a contract with `new` and keeps its address.
type creation struct {
	*site
	*spot
	call   *solparser.Call
	name   string // of the contract
	called bool   // a method of the new contract is called later
}

func (s *site) creation() *creation {
	for _, at := range slices.Backward(s.spots) { // innermost first
		call := find(at.Stmt, func(call *solparser.Call) bool {
			created, ok := call.Callee.(*solparser.New)
			return ok && capitalised(identName(created.Type)) && call.Names == nil
		})
		if call == nil {
			continue
		}
		c := &creation{site: s, spot: at, call: call, name: resolve.LastName(call.Callee.(*solparser.New).Type)}
		holder := ""
		if declaration, ok := at.Stmt.(*solparser.Declaration); ok && declaration.Variables[0] != nil {
			holder = declaration.Variables[0].Name
		} else if assign := find(at.Stmt, func(a *solparser.Assign) bool { return a.Contains(call.Span) }); assign != nil &&
			assign.Start == at.Range().Start {
			holder = rootName(assign.Target)
		} else if _, returns := at.Stmt.(*solparser.Return); !returns {
			return nil
		}
		for _, later := range s.after(at) {
			if guard := guardOf(later.Stmt); guard != nil && mentions(guard, holder) {
				return nil
			}
			c.called = c.called || find(later.Stmt, func(method *solparser.Call) bool {
				on := receiver(method)
				return on != nil && rootName(uncast(on)) == holder
			}) != nil
		}
		return c
	}
	return nil
}

// instead puts statements that deploy to `made_` in the place of `new`.
func (c *creation) instead(statements string) change {
	return join(c.publish(), insertBefore(c.spot, "address made_;\n"+statements), replace(c.call, c.name+"(made_)"))
}

// editCreation deploys in assembly with and without a test for zero, and with a salt that does or does not bind the owner.
func editCreation(s *site) {
	if !s.canBeAction() || !s.access.plain {
		return
	}
	c := s.creation()
	if c == nil {
		return
	}
	code := "bytes memory code_ = abi.encodePacked(type(" + c.name + ").creationCode, abi.encode(msg.sender" + s.arguments(c.call) + "));\n"
	create := code + focus(pick(s,
		"assembly { made_ := create(0, add(code_, 32), mload(code_)) }",
		"bytes32 salt_ = keccak256(abi.encode(msg.sender, block.number));\n"+
			"assembly { made_ := create2(0, add(code_, 32), mload(code_), salt_) }",
	))
	if c.called {
		s.byPrivilege("deployment-address", "untested-then-called", note, silence, c.instead(create))
	} else {
		s.byPrivilege("deployment-address", "untested-result", flawed, silence, c.instead(create))
	}
	test := pick(s, "require(made_ != address(0));", "if (made_ == address(0)) revert();",
		"assembly { if iszero(extcodesize(made_)) { revert(0, 0) } }", "assembly { if iszero(made_) { revert(0, 0) } }")
	s.add("deployment-address/tested-result", silence, s.open(), c.instead(create+"\n"+test))
	c.editSalt()
}

func (c *creation) editSalt() {
	s := c.site
	deploy := pick(s,
		"made_ = address(new "+c.name+"{salt: $salt}());",
		"made_ = Clones.cloneDeterministic(model_, $salt);",
		"bytes memory code_ = type("+c.name+").creationCode; bytes32 mixed_ = $salt;\n"+
			"assembly { made_ := create2(0, add(code_, 32), mload(code_), mixed_) }\nrequire(made_ != address(0));",
	)
	owner, parameters := "msg.sender", "bytes32 salt_"
	if s.oneIn(2) {
		owner, parameters = "holder_", "bytes32 salt_, address holder_"
	}
	salted := func(salt string) change {
		setUp := "\n" + c.name + "(made_).initialize(" + owner + s.arguments(c.call) + ");"
		return join(s.addParameter(parameters), s.curated("address private model_;", "model_ = next;"),
			c.instead(focus(fill(deploy, "$salt", salt))+setUp))
	}
	s.byPrivilege("deployment-address", "unbound-salt", flawed, silence, salted(pick(s, "salt_", "salt_", "keccak256(abi.encode(salt_))")))
	bound := pick(s, "msg.sender", owner+s.arguments(c.call))
	s.add("deployment-address/bound-salt", silence, s.open(), salted("keccak256(abi.encode(salt_, "+bound+"))"))
}

// editZeroTest drops the test after a real `create`.
func editZeroTest(s *site) {
	assign := find(s.body, func(assign *solparser.Assign) bool {
		call, ok := assign.Value.(*solparser.Call)
		return ok && slices.Contains([]string{"create", "create2"}, identName(call.Callee))
	})
	if assign == nil || !s.access.plain || !s.canBeAction() {
		return
	}
	var tests []solparser.Stmt
	find(s.body, func(stmt solparser.Stmt) bool {
		if guard := guardOf(stmt); guard != nil && stmt.Range().Start > assign.End && mentions(guard, identName(assign.Target)) {
			tests = append(tests, stmt)
		}
		return false
	})
	if len(tests) > 0 {
		s.byPrivilege("deployment-address", "drop-zero-test", dataset.AtLeastNote, silence, s.publish(), focusOn(assign.Value), drop(tests))
	}
}

// editCodeSize gives a real payout a test of code size, as proof of a plain account or for a sound purpose.
func editCodeSize(s *site) {
	if !s.access.plain || s.firstPayout() == nil {
		return
	}
	hasCode, helper := "hasCode_(msg.sender)", s.declare("function hasCode_(address account) internal view returns (bool) {\n"+
		focus("uint256 size;\nassembly { size := extcodesize(account) }\nreturn "+pick(s, "size > 0;", "size != 0;"))+"\n}")
	noCode := "!" + hasCode
	if !s.version.Wraps() && s.oneIn(2) {
		hasCode, noCode, helper = "msg.sender.code.length > 0", "msg.sender.code.length == 0", nil
	}
	check := func(statements string) change {
		if s.oneIn(2) {
			return join(s.open(), helper, s.prepend(focus(statements)))
		}
		return join(s.open(), helper, s.addModifier(s.function, "vetted_"), s.declare("modifier vetted_() {\n"+focus(statements)+"\n_;\n}"))
	}
	plain := pick(s, "require("+noCode+");", "if ("+hasCode+") revert();")
	s.add("deployment-address/no-code-as-proof", flawed, check(plain))
	switch s.random.IntN(3) {
	case 0:
		s.add("deployment-address/no-code-and-origin", silence,
			check(pick(s, plain+"\nrequire(msg.sender == tx.origin);", "require("+noCode+" && tx.origin == msg.sender);")))
	case 1:
		s.add("deployment-address/code-required", silence, check(pick(s, "require("+hasCode+");", "if ("+noCode+") revert();")))
	case 2:
		s.add("deployment-address/code-decides-callback", silence,
			check("if ("+hasCode+") { IHook_(msg.sender).notify(msg.sender, 0); }"), s.declareOutside(hookInterface))
	}
}
