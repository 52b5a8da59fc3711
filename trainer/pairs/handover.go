package pairs

import "strings"

// handover is one way to make a payout, with the call that may run other code in focus.
type handover struct {
	name    string
	code    string
	support change // parameters and declarations that code needs
}

const hookInterface = `interface IHook_ {
	function notify(address account, uint256 amount) external;
	function transfer(address to, uint256 amount) external returns (bool);
	function transferFrom(address from, address to, uint256 amount) external returns (bool);
	function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes calldata data) external;
}`

// callback runs code that the caller chose.
func (s *site) callback(amount string) handover {
	h := handover{name: "callback", support: s.declareOutside(hookInterface)}
	notify := func(target string) string { return focus("IHook_(" + target + ").notify(msg.sender, " + amount + ");") }
	pull := func(token string) string {
		return focus("IHook_(" + token + ").transferFrom(msg.sender, address(this), 1);")
	}
	switch s.random.IntN(8) {
	case 0:
		h.code = notify("msg.sender")
	case 1:
		h.code, h.support = notify("hook_"), join(h.support, s.addParameter("address hook_"))
	case 2:
		h.code = "if (hook_ != address(0)) {\n" + notify("hook_") + "\n}"
		h.support = join(h.support, s.addParameter("address hook_"))
	case 3:
		h.code, h.support = notify("hooks_[msg.sender]"), join(h.support, s.chosenEarlier())
	case 4:
		h.code = focus(s.lowLevel("hook_", "call", "", "data_"))
		h.support = s.addParameter("address hook_, bytes memory data_")
	case 5:
		h.code, h.support = pull("hook_"), join(h.support, s.addParameter("address hook_"))
	case 6:
		h.code, h.support = pull("offers_[offer_]"), join(h.support, s.offeredEarlier())
	case 7:
		h.code, h.support = notify("offers_[offer_]"), join(h.support, s.offeredEarlier())
	}
	return h
}

// routedByCaller has a fixed router act on the caller's commands, which can make it call anyone.
func (s *site) routedByCaller() handover {
	code := pick(s, "router_.execute(commands_);", s.lowLevel("address(router_)", "call", "", "commands_"))
	support := join(s.addParameter("bytes memory commands_"), s.curated("IRouter_ private router_;", "router_ = IRouter_(next);"),
		s.declareOutside("interface IRouter_ { function execute(bytes calldata commands) external; }"))
	return handover{"router", focus(code), support}
}

// offeredEarlier declares a list of contracts that anyone extends, and a parameter that picks one.
func (s *site) offeredEarlier() change {
	offers := s.declare("address[] private offers_;\nfunction post_(address asset) public { offers_.push(asset); }")
	return join(s.addParameter("uint256 offer_"), offers)
}

// chosenEarlier declares an address that each user stores in a call of its own.
func (s *site) chosenEarlier() change {
	return s.declare("mapping(address => address) private hooks_;\nfunction choose_(address hook) public { hooks_[msg.sender] = hook; }")
}

// asWritten is the payout as it stands, paying the hoisted amount.
func (t *settlement) asWritten() string { return t.spliced(t.payout.span, t.payout.amount, t.amount) }

// foreignHandover pays in a way that runs the attacker's code.
func (t *settlement) foreignHandover() handover {
	if t.paysByRawCall() && t.oneIn(2) {
		return handover{name: "as-written", code: focus(t.asWritten())}
	}
	way := t.random.IntN(13)
	if t.payout.asset != ether && way < 3 || t.payout.asset == grant {
		h := t.callback(t.amount)
		h.code = pick(t.site, t.asWritten()+"\n"+h.code, h.code+"\n"+t.asWritten())
		return h
	}
	send := func(to, amount string) string { return focus(t.lowLevel(to, "call", amount, `""`)) }
	switch way {
	case 4:
		return handover{"ether-call", send("to_", t.amount), t.addParameter("address to_")}
	case 5:
		return handover{"ether-call", send("hooks_[msg.sender]", t.amount), t.chosenEarlier()}
	case 6:
		helper := t.declare("function pay_(address to, uint256 amount) internal {\n" + send("to", "amount") + "\n}")
		return handover{"ether-call", focus("pay_(msg.sender, " + t.amount + ");"), helper}
	case 7:
		code := "uint256 wei_ = " + t.amount + "; address to_ = msg.sender;\n" +
			"assembly { if iszero(call(gas(), to_, wei_, 0, 0, 0, 0)) { revert(0, 0) } }"
		return handover{name: "ether-call", code: focus(code)}
	case 8:
		code := focus("collection_.safeTransferFrom(address(this), msg.sender, 1, " + t.amount + `, "");`)
		collection := t.curated("IHook_ private collection_;", "collection_ = IHook_(next);")
		return handover{"receiver-hook", code, join(t.declareOutside(hookInterface), collection)}
	case 9, 10:
		return t.throughTreasury("behind-callee", t.lowLevel("to", "call", "amount", `""`))
	case 11:
		return t.throughRouter("behind-callee", "swapExactTokensForETH")
	}
	return handover{name: "ether-call", code: send("msg.sender", t.amount)}
}

// paysByRawCall reports whether the real payout already gives its payee all the gas.
func (t *settlement) paysByRawCall() bool {
	name := calleeName(t.payout.call)
	return t.payout.asset == ether && name != "transfer" && name != "send" && !strings.Contains(t.text(t.payout.call), "gas")
}

// throughTreasury has a contract of the project make the payment, by the statements of payment.
func (t *settlement) throughTreasury(name, payment string) handover {
	treasury := "contract Treasury_ {\naddress private payer_ = msg.sender;\nIHook_ private asset_;\n" +
		"function pay_(address to, uint256 amount) public {\nrequire(msg.sender == payer_);\n" + payment + "\n}\n}"
	support := join(t.declareOutside(hookInterface+"\n"+treasury),
		t.curated("Treasury_ private treasury_;", "treasury_ = Treasury_(next);"))
	return handover{name, focus("treasury_.pay_(msg.sender, " + t.amount + ");"), support}
}

// throughRouter sells the payout on a fixed route, for the caller.
func (t *settlement) throughRouter(name, method string) handover {
	router := "interface IRouter_ { function " + method + "(uint256, uint256, address[] calldata, address, uint256) external; }"
	if t.version < 5 {
		router = strings.Replace(router, " calldata", "", 1)
	}
	support := join(t.declareOutside(router),
		t.curated("IRouter_ private router_;\naddress[] private route_;", "router_ = IRouter_(next);"))
	return handover{name, focus("router_." + method + "(" + t.amount + ", 1, route_, msg.sender, block.timestamp);"), support}
}

// trustedHandover pays in a way that runs foreign code only with a strange token, a trusted party or cheaper gas.
func (t *settlement) trustedHandover() handover {
	fixedToken := t.payout.asset == token && t.isFixed(receiver(t.payout.call))
	way := t.random.IntN(7)
	switch {
	case way == 6 && t.oneIn(2):
		return t.throughRouter("trusted-callee", "swapExactTokensForTokens")
	case way == 6:
		return t.throughTreasury("trusted-callee", "asset_.transfer(to, amount);")
	case fixedToken && way < 4:
		return handover{name: "fixed-token", code: focus(t.asWritten())}
	case way == 4:
		code := "require(listed_[asset_]);\n" + focus("IHook_(asset_).transfer(msg.sender, "+t.amount+");")
		return handover{"listed-token", code, join(t.declareOutside(hookInterface), t.addParameter("address asset_"), t.listing())}
	case way == 5:
		code := focus("asset_." + pick(t.site, "transfer", "notify") + "(msg.sender, " + t.amount + ");")
		support := join(t.declareOutside(hookInterface), t.curated("IHook_ private asset_;", "asset_ = IHook_(next);"))
		return handover{"fixed-token", code, support}
	}
	caller := "msg.sender"
	if !t.version.Wraps() {
		caller = "payable(msg.sender)"
	}
	payment := pick(t.site, "$to.transfer($amount);", "$to.transfer($amount);", "require($to.send($amount));")
	return handover{name: "stipend", code: focus(fill(payment, "$to", caller, "$amount", t.amount))}
}
