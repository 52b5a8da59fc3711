package resolve

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// Version is the N of Solidity 0.N, which is all that changes what code means.
type Version int

// Wraps reports whether plain arithmetic wraps round.
func (v Version) Wraps() bool { return v < 8 }

// StaticViews reports whether calling a view function is a staticcall.
func (v Version) StaticViews() bool { return v >= 5 }

// BlockScoped reports whether a local ends with its block.
func (v Version) BlockScoped() bool { return v >= 5 }

// versions has bit N set when 0.N is allowed.
type versions uint16

const (
	oldest, newest          = 4, 8
	anyVersion     versions = 1<<(newest+1) - 1<<oldest
)

func upTo(minor int) versions   { return anyVersion & (1<<(min(max(minor, -1), newest)+1) - 1) }
func onward(minor int) versions { return anyVersion &^ upTo(minor-1) }

// narrow ignores evidence that contradicts what is already known.
func (v *versions) narrow(to versions) {
	if *v&to != 0 {
		*v &= to
	}
}

func (v versions) settled() bool { return bits.OnesCount16(uint16(v)) == 1 }

func (v versions) latest() Version { return Version(bits.Len16(uint16(v)) - 1) }

// VersionOf gives the compiler that source is built with: the newest that fits its pragmas, then those of its imports,
// then the project's configuration, then the syntax that it uses. Where VersionIsGuessed, it is one whose arithmetic wraps.
func VersionOf(source *project.Source) Version {
	allowed := allowedVersions(source)
	if leavesArithmeticOpen(source, allowed) {
		allowed.narrow(upTo(7))
	}
	return allowed.latest()
}

// VersionIsGuessed reports whether source could be built with checked arithmetic or without, and nothing says which.
func VersionIsGuessed(source *project.Source) bool {
	return leavesArithmeticOpen(source, allowedVersions(source))
}

// leavesArithmeticOpen reports whether a file allows compilers on both sides of 0.8, and no tool picks one. It is false for a file with
// nothing to deploy, which takes the version of each file that imports it, and for one with no pragma, which is taken for 0.8.
func leavesArithmeticOpen(source *project.Source, allowed versions) bool {
	spansChecks := allowed&upTo(7) != 0 && allowed&onward(8) != 0
	fits := func(constraint string) bool { return allowed&parseConstraint(constraint) != 0 }
	return spansChecks && !slices.ContainsFunc(source.Compilers, fits) && len(source.Tree.Versions) > 0 &&
		slices.ContainsFunc(source.Tree.Contracts, isDeployed)
}

func isDeployed(contract *solparser.Contract) bool {
	isExposed := func(f *solparser.Function) bool {
		return f.Visibility == solparser.Public || f.Visibility == solparser.External
	}
	return contract.Kind == solparser.PlainContract ||
		contract.Kind == solparser.Library && slices.ContainsFunc(contract.Functions, isExposed)
}

func allowedVersions(source *project.Source) versions {
	allowed := allowedByPragmas(source)
	allowed.narrow(allowedByTools(source.Compilers, allowed))
	if len(source.Tree.ValueTypes) > 0 {
		allowed.narrow(onward(8))
	}
	for _, contract := range source.Tree.Contracts {
		for _, function := range contract.Functions {
			if !allowed.settled() {
				allowed.narrow(allowedBySyntax(source.Tree, function))
			}
		}
	}
	if slices.ContainsFunc(source.Tree.Contracts, looksOld) {
		allowed.narrow(upTo(7))
	}
	return allowed
}

// allowedByTools follows the tool that picks the oldest compiler, since any of them may build what is deployed.
func allowedByTools(ranges []string, byPragmas versions) versions {
	chosen := byPragmas
	for _, constraint := range ranges {
		fitting := byPragmas & parseConstraint(constraint)
		isOlder := fitting.latest() < chosen.latest() || fitting.latest() == chosen.latest() && fitting < chosen
		if fitting != 0 && isOlder {
			chosen = fitting
		}
	}
	return chosen
}

func allowedByPragmas(source *project.Source) versions {
	allowed := anyVersion
	queue, seen := []*project.Source{source}, map[*project.Source]bool{nil: true, source: true}
	for ; len(queue) > 0 && !allowed.settled(); queue = queue[1:] {
		for _, constraint := range queue[0].Tree.Versions {
			allowed.narrow(parseConstraint(constraint))
		}
		for _, imported := range queue[0].Imports {
			if !seen[imported] {
				queue, seen[imported] = append(queue, imported), true
			}
		}
	}
	return allowed
}

// looksOld matches what later compilers accept but have no use for: SafeMath, and a constructor's visibility.
func looksOld(contract *solparser.Contract) bool {
	return slices.ContainsFunc(contract.Usings, func(using *solparser.Using) bool { return LastName(using.Library) == "SafeMath" }) ||
		slices.ContainsFunc(contract.Functions, func(function *solparser.Function) bool {
			return function.Kind == solparser.Constructor && function.Visibility != solparser.DefaultVisibility
		})
}

// parseConstraint reads npm-style ranges: alternatives by `||`, each a list of comparisons or `A - B`.
func parseConstraint(constraint string) versions {
	var allowed versions
	for alternative := range strings.SplitSeq(constraint, "||") {
		if low, high, ok := strings.Cut(alternative, " - "); ok {
			alternative = ">=" + low + " <=" + high
		}
		all := anyVersion
		for {
			at := strings.IndexAny(alternative, "0123456789")
			if at < 0 {
				break
			}
			rest := strings.TrimLeft(alternative[at:], "0123456789.xX*")
			all &= comparison(strings.TrimSpace(alternative[:at]), alternative[at:len(alternative)-len(rest)])
			alternative = rest
		}
		allowed |= all
	}
	return allowed
}

func comparison(operator, number string) versions {
	major, rest, _ := strings.Cut(number, ".")
	minorDigits, rest, _ := strings.Cut(rest, ".")
	patch, _, _ := strings.Cut(rest, ".")
	minor, err := strconv.Atoi(minorDigits)
	if err != nil || major != "0" {
		return anyVersion
	}
	switch operator {
	case ">", ">=":
		return onward(minor)
	case "<":
		if patch == "" || patch == "0" {
			return upTo(minor - 1)
		}
		return upTo(minor)
	case "<=":
		return upTo(minor)
	}
	return onward(minor) & upTo(minor)
}

var membersSince8 = []string{"block.chainid", "block.basefee", "block.prevrandao", "abi.encodeCall", "bytes.concat", "string.concat"}

// allowedBySyntax follows the "breaking changes" pages of Solidity 0.5 to 0.8.
func allowedBySyntax(file *solparser.File, function *solparser.Function) versions {
	allowed := anyVersion
	declaredAsFunction := strings.HasPrefix(file.Source(function), "function")
	switch {
	case declaredAsFunction && (function.Visibility == solparser.DefaultVisibility || function.Kind == solparser.Constructor):
		return upTo(4)
	case declaredAsFunction && function.Kind == solparser.Fallback:
		allowed = upTo(5)
	case function.Virtual:
		allowed = onward(6)
	}
	body := function.Body()
	if body == nil {
		return allowed
	}
	solparser.Walk(body, func(node solparser.Node) bool {
		switch node := node.(type) {
		case *solparser.Block:
			if node.Unchecked {
				allowed.narrow(onward(8))
			}
		case *solparser.Revert:
			if node.Error == nil {
				allowed.narrow(upTo(4))
			} else {
				allowed.narrow(onward(8))
			}
		case *solparser.Ident:
			if node.Name == "now" {
				allowed.narrow(upTo(6))
			}
		case *solparser.Member:
			if slices.Contains(membersSince8, file.Source(node)) {
				allowed.narrow(onward(8))
			}
		case *solparser.Call:
			allowed.narrow(allowedByCallee(file, node.Callee))
		}
		return true
	})
	return allowed
}

func allowedByCallee(file *solparser.File, callee solparser.Expr) versions {
	member, ok := callee.(*solparser.Member)
	switch {
	case !ok:
	case member.Name == "value" && LastName(member.X) == "call":
		return upTo(6)
	case member.Name == "transfer" && file.Source(member.X) == "msg.sender":
		return upTo(7) // msg.sender is no longer payable in 0.8
	}
	return anyVersion
}
