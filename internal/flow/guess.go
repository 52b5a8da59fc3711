package flow

import (
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Parts of the names of functions that check their caller, in lower case.
var (
	demandingVerbs = []string{"only", "require", "check", "ensure", "assert", "enforce", "verify", "validate", "auth", "caller"}
	askingVerbs    = []string{"is", "has"}
	roleNouns      = []string{
		"owner", "admin", "auth", "role", "govern", "operator", "manager", "guardian", "minter", "permission", "access",
	}
)

// guess runs a function with no source as its name says, if it reverts, requires something or checks the caller. Else it gives nil.
// declared is the function's declaration with no body, or nil.
func (m *machine) guess(name string, declared *resolve.Function, args []*Value) *Value {
	name = strings.ToLower(strings.TrimLeft(name, "_"))
	namesRole := slices.ContainsFunc(roleNouns, func(noun string) bool { return strings.Contains(name, noun) })
	takesCondition := len(args) > 0 && args[0].Type.Kind == resolve.Bool
	returnsNothing := declared == nil || len(declared.Decl.Returns) == 0
	switch {
	case name == "revert", name == "rrevert", strings.HasPrefix(name, "revertwith"):
		m.revert()
	case takesCondition && (name == "require" || name == "that"):
		m.check(args[0])
	case len(args) == 0 && strings.HasPrefix(name, "msgsender"):
		return m.inline(stubFunctions("_msgSender")[0], nil)
	case !asksOnlyOfCaller(args):
		return nil
	case namesRole && returnsNothing && hasAnyPrefix(name, demandingVerbs...):
		m.inline(stubFunctions("_checkOwner")[0], nil)
	case namesRole && hasAnyPrefix(name, askingVerbs...), leavesPermissionToHeirs(name, declared):
		return m.inline(stubFunctions("_callerIsOwner")[0], nil)
	default:
		return nil
	}
	return m.unknown(resolve.UnknownType)
}

// demandsRole matches a name such as `_requirePermissionFrom`, which may be a guard whatever its arguments.
func demandsRole(name string) bool {
	name = strings.ToLower(strings.TrimLeft(name, "_"))
	return hasAnyPrefix(name, demandingVerbs...) && slices.ContainsFunc(privilegeNouns, func(noun string) bool { return strings.Contains(name, noun) })
}

// privilegeNouns are those of roleNouns that do not also speak of the owner of an item.
var privilegeNouns = []string{"admin", "role", "govern", "guardian", "permission", "access"}

// leavesPermissionToHeirs matches a declaration such as `function _canSetFee() internal virtual returns (bool);`.
func leavesPermissionToHeirs(name string, declared *resolve.Function) bool {
	return declared != nil && strings.HasPrefix(name, "can") && len(declared.Returns()) == 1 && declared.Returns()[0].Kind == resolve.Bool
}

// asksOnlyOfCaller matches the arguments of a function that may be a check of the caller: the caller, and what no user picks.
func asksOnlyOfCaller(args []*Value) bool {
	namesCaller := slices.ContainsFunc(args, (*Value).IsCaller)
	return !slices.ContainsFunc(args, func(arg *Value) bool {
		isSetting := namesCaller && arg.Influence&FromCaller == 0 && arg.Type.Kind != resolve.Integer
		return !arg.Constant() && !arg.IsCaller() && !isSetting && !arg.IsOwnSelector()
	})
}
