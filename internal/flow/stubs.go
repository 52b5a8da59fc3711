package flow

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

//go:embed stubs.sol
var stubText string

const stubPath = "(stubs)"

var stubs = sync.OnceValue(func() *resolve.Unit {
	return resolve.NewProgram().Unit(&project.Source{Path: stubPath, Tree: solparser.ParseDependency(stubText), Dependency: true})
})

// IsStub reports whether a declaration stands in for one whose source is missing.
func IsStub(scope resolve.Scope) bool { return scope.Unit.Source.Path == stubPath }

func stubsOf(contract, name string) []*resolve.Function {
	function, _ := resolve.MemberOf(stubs().Lookup(contract), name).(*resolve.Function)
	return appendChain(nil, function)
}

func stubFunctions(name string) []*resolve.Function { return stubsOf("Inherited", name) }

// inheritedStub gives what a function of a missing base is taken to do, or nil.
func (m *machine) inheritedStub(name string, args []*Value) *resolve.Function {
	var specific []*resolve.Function
	switch missing := m.contract.Resolved.Lineage().Missing; {
	case slices.ContainsFunc(missing, mintsByID):
		specific = stubsOf("InheritedNFT", name)
	case slices.ContainsFunc(missing, isVault):
		specific = stubsOf(vaultStub, name)
	}
	return cmp.Or(pick(specific, args), pick(stubFunctions(name), args))
}

const vaultStub = "InheritedVault"

// isVault matches the name of an ERC-4626 base.
func isVault(base string) bool { return strings.HasPrefix(base, "ERC4626") }

// heirsOverride gives the deployed contract's own version of a function that the stub of a vault calls, or nil.
func (m *machine) heirsOverride(name string, args []*Value) *resolve.Function {
	if scope := m.scope(); !IsStub(scope) || scope.Contract.Decl.Name != vaultStub {
		return nil
	}
	if override := pick(m.contract.Resolved.Overloads(nil, name, nil), args); override != nil && override.Implemented() {
		return override
	}
	return nil
}

// mintsByID matches the name of an ERC-721 base. ERC721A and ERC721Psi mint by quantity, and the others here are no tokens.
func mintsByID(base string) bool {
	kind, isNFT := strings.CutPrefix(base, "ERC721")
	return isNFT && !hasAnyPrefix(kind, "A", "Psi", "Holder", "Receiver", "TokenReceiver")
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// conditionPrefixes start the names of modifiers that ask about the time, the state or the arguments, and not about the caller.
var conditionPrefixes = []string{
	"onlywhile", "onlywhen", "onlyif", "onlyafter", "onlybefore", "onlyduring", "onlyuntil", "onlyonce", "onlyin", "onlyat",
	"onlynot", "onlynon", "onlyvalid", "onlyactive", "onlyopen", "onlylive", "onlyenabled", "onlyunlocked", "onlyunpaused",
	"onlyexist", "onlysupported", "onlystate", "onlystatus", "onlyphase", "onlypositive", "onlypayload", "onlyhuman",
}

// stubModifier gives what a missing modifier is taken to do, or nil if its name does not say.
func stubModifier(name string) *resolve.Function {
	switch lower := strings.ToLower(strings.TrimLeft(name, "_")); {
	case strings.Contains(lower, "reentr"), lower == "lock", lower == "mutex":
		name = "nonReentrant"
	case strings.HasSuffix(lower, "initializer"), lower == "onlyinitializing":
		name = "initializer"
	case name == "whenNotPaused", name == "whenPaused":
	case hasAnyPrefix(lower, "when", "notpaused", "onlyallowedoperator", "onlyeoa", "onlyproxy"):
		name = "harmless"
	case hasAnyPrefix(lower, conditionPrefixes...):
		return nil
	case hasAnyPrefix(lower, "only", "auth", "requiresauth", "restricted", "isowner", "isadmin", "adminrequired"),
		strings.HasSuffix(lower, "only"):
		name = "onlyOwner"
	default:
		return nil
	}
	return stubFunctions(name)[0]
}

// missingLibrary is `Library.name(args)` where the library's source is missing.
func (m *machine) missingLibrary(name string, args []*Value) *Value {
	if function := pick(stubsOf("Libraries", name), args); function != nil {
		return m.inline(function, args)
	}
	if len(args) > 0 && args[0].Op == Ref && args[0].Type.Kind == resolve.Struct && hasAnyPrefix(name, "contains", "add", "remove") {
		return m.missingCollection(args[0], name, args[1:])
	}
	args = m.loadAll(args)
	if guessed := m.guess(name, nil, args); guessed != nil {
		return guessed
	}
	if len(args) == 1 && (name == "wrap" || name == "unwrap") { // of a value type whose declaration is missing
		return m.retype(args[0], resolve.UnknownType)
	}
	typ := resolve.UnknownType
	if target, isCast := strings.CutPrefix(name, "to"); isCast && resolve.Elementary(strings.ToLower(target)) != nil {
		typ = resolve.Elementary(strings.ToLower(target))
		if len(args) == 1 && args[0].Type.Kind == resolve.Integer && typ.Kind == resolve.Integer {
			return m.retype(args[0], typ) // SafeCast keeps the value or reverts
		}
	} else if asksOnlyOfCaller(args) {
		m.noteMissingGuard()
	}
	result := m.unknown(typ, args...)
	result.Name = name
	return result
}

// missingMember is `receiver.name(...)` where no declaration was found. The receiver leads call.args.
func (m *machine) missingMember(receiver *Value, name string, call invocation) *Value {
	typ := receiver.Type
	if receiver.Op == Ref && (typ.Kind == resolve.Struct || typ.Kind == resolve.Unknown && name == "contains") {
		return m.missingCollection(receiver, name, call.args[1:])
	}
	isContract := typ.Kind == resolve.Instance || typ.Kind == resolve.Unknown && typ.Name != ""
	// An NFT has a safeTransferFrom of its own, and a contract's add or deploy is not SafeMath's or Create2's.
	isNFT := strings.Contains(typ.Name, "721") || strings.Contains(typ.Name, "1155")
	fromLibrary := !isNFT && hasAnyPrefix(name, "safe", "force") && pick(stubsOf("Libraries", name), call.args) != nil
	if !isContract || fromLibrary {
		return m.missingLibrary(name, call.args)
	}
	call.args = call.args[1:]
	if protocol.Lookup(name, len(call.args)).Effect == protocol.Reads {
		return m.view(receiver, name, call).Result
	}
	return m.external(Method, receiver, name, call).Result
}

// missingCollection stands in for counters, sets and maps kept in storage.
func (m *machine) missingCollection(collection *Value, name string, args []*Value) *Value {
	args = m.loadAll(args)
	place := m.ref(collection.Slot, resolve.UnknownType, slices.Concat(collection.Args, args[:min(len(args), 1)])...)
	one := m.number(resolve.LiteralType, 1)
	switch name {
	case "increment":
		m.store(place, m.arithmetic(Add, m.load(place), one, false))
	case "decrement":
		m.store(place, m.arithmetic(Sub, m.load(place), one, false))
	case "add", "set", "push", "insert":
		m.store(place, m.value(Encode, resolve.UnknownType, append(args, one)...))
	case "remove", "reset", "unset", "pop":
		m.store(place, m.number(resolve.LiteralType, 0))
	}
	return m.load(place)
}

// missingStruct is `Name({field: value, ...})` where the struct's declaration is missing.
func (m *machine) missingStruct(name string, call invocation) *Value {
	typ := &resolve.Type{Name: name}
	whole := m.value(Encode, typ)
	for i, field := range call.Names {
		whole = m.named(Update, typ, field, whole, m.load(call.args[i]))
	}
	return whole
}
