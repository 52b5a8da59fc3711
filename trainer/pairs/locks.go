package pairs

import (
	"slices"

	"github.com/stip-ci/stip-ci/solparser"
)

// lock declares a working modifier `exclusive_`.
func (s *site) lock() change {
	locks := []string{
		"bool private busy_;\nmodifier exclusive_() { require(!busy_); busy_ = true; _; busy_ = false; }",
		"uint256 private free_ = 1;\nmodifier exclusive_() { require(free_ == 1); free_ = 0; _; free_ = 1; }",
		"uint256 private phase_;\nmodifier exclusive_() { enter_(); _; phase_ = 1; }\n" +
			"function enter_() private { if (phase_ == 2) revert(); phase_ = 2; }",
	}
	if !s.version.Wraps() {
		locks = append(locks,
			"modifier exclusive_() { assembly { if tload(0) { revert(0, 0) } tstore(0, 1) } _; assembly { tstore(0, 0) } }")
	}
	return s.declare(pick(s, locks...))
}

// lockAll puts one lock on every function of the contract with which a user can change state: the site's own if it has one.
// It spares those that the contract calls itself, such as a farm's updatePool, which would then always revert.
func (s *site) lockAll() (c change) {
	own := len(s.access.locks) > 0
	name := "exclusive_"
	if own {
		name = s.text(s.access.locks[0])
	} else {
		c = s.lock()
	}
	for _, function := range s.contract.Decl.Functions {
		locked := own && slices.ContainsFunc(function.Modifiers, isLock)
		admin := function != s.function && slices.ContainsFunc(function.Modifiers, isAdminModifier)
		if exposed(function) && changesState(function) && !locked && !admin && !s.isHelper(function) {
			c = append(c, s.addModifier(function, name)...)
		}
	}
	return c
}

func (s *site) isHelper(function *solparser.Function) bool {
	return function != s.function && slices.ContainsFunc(s.contract.Decl.Functions, func(caller *solparser.Function) bool {
		return find(caller, func(call *solparser.Call) bool { return identName(call.Callee) == function.Name }) != nil
	})
}

// sparesWriter reports whether lockAll leaves a function unlocked that mentions a variable.
func (s *site) sparesWriter(variable string) bool {
	return slices.ContainsFunc(s.contract.Decl.Functions, func(function *solparser.Function) bool {
		return exposed(function) && changesState(function) && s.isHelper(function) &&
			!slices.ContainsFunc(function.Modifiers, isLock) && mentions(function.Body(), variable)
	})
}

func (s *site) brokenLock() change {
	body := pick(s, "busy_ = true; _; busy_ = false;", "require(!busy_); _; busy_ = false;", "require(!busy_); _;")
	return join(s.addModifier(s.function, "exclusive_"), s.declare("bool private busy_;\nmodifier exclusive_() { "+body+" }"))
}

// lockBesideTwin locks the site and leaves an unlocked copy of it, through which the stale state pays out again.
func (t *settlement) lockBesideTwin() change {
	header := t.file.Text[t.function.NameSpan.End:t.body.Start]
	for _, modifier := range slices.Concat(t.access.admin, t.access.locks) {
		header = fill(header, t.text(modifier), "")
	}
	twin := "function twin_" + header + t.text(t.body)
	return join(t.lock(), t.addModifier(t.function, "exclusive_"), t.declare(twin))
}
