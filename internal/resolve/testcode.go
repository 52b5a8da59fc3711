package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/lazy"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/solparser"
)

// testName matches the words by which a contract calls itself a stand-in or a test, each as a whole word of its name.
// A bare "Test" counts only at either end, and "Testament" does not count.
var testName = lazy.Regexp(
	`(Mock(ed|s|up)?|Harness|Fake|Stub|Dummy|Tester|Testable|Echidna|Crytic|Fuzz(er|ing)?|Malicious|Attacker|Exploiter|Certora|Spy|NoAuth|ForTest(s|ing)?)([A-Z0-9_]|$)` +
		`|^_?(Test|Testing|Testnet|mock|test|MOCK)([A-Z0-9_]|$)|_(mock|test)$|^Exposed[A-Z]|Exposed$|^Reentrant[A-Z]|^Reverter$|^Revert(ing|On)[A-Z]` +
		`|^Mock[a-z]{1,2}[A-Z]|^Evil(ERC|Token|Receiver)|Simulations$|Reentrancy(Attack|Exploit)` +
		`|[a-z0-9_]Test(s|ing|net)?(V?[0-9]+)?$|Test(Helper|Util|Base|Setup)`)

// isTestName runs testName only on the few names that have one of its stems, and not on the commonest of those.
func isTestName(name string) bool {
	if strings.HasSuffix(name, "Mock") {
		return true
	}
	return containsAny(strings.ToLower(name), "mock", "harness", "fake", "stub", "dummy", "test", "echidna", "crytic", "fuzz", "malicious",
		"attack", "exploit", "certora", "spy", "noauth", "exposed", "reentrant", "revert", "evil", "simulations") && testName().MatchString(name)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// testFolder matches the name of a folder of tests or of what serves them, such as `Test`, `test-utils` and `system_tests`.
var testFolder = lazy.Regexp(`(?i)^_*((for|unit|system|integration|e2e|fork|fuzz|hardhat|foundry)[-_]?)?test(s|ing)?` +
	`[-_]?(helpers?|utils?|contracts|doubles|tokens)?_*$|^(harness(es)?|fuzzing|invariants)$`)

func isTestFolder(name string) bool {
	return containsAny(strings.ToLower(name), "test", "harness", "fuzzing", "invariants") && testFolder().MatchString(name)
}

// testNotice matches a comment by which a file says that it is not for deployment.
var testNotice = lazy.Regexp(`(?i)(for|in) (unit )?test(s|ing)( purposes?)? only|only (be )?(used |intended |meant )?(for|in) (unit )?test|` +
	`(not|never) (be )?(for|used? in|meant for|intended for|deploy(ed)? (to|in|on)) (production|mainnet)|\bmock (contract|implementation|of|version|token)|` +
	`\b(is a|this) mock\b|\b(contract|helper) (is )?(used )?(for (internal |unit |e2e )?testing|to test)\b|` +
	`\* +(@\w+ +)?used to test\b|only used to test\b|\btestnet only`)

// LooksLikeTest reports whether the contract itself says that it is a mock, a test, a harness or an example: by its name,
// by the comment above it, by being built on a testing library, or by lying among tests. A folder called mocks is not enough.
func (c *Contract) LooksLikeTest() bool {
	c.testOnce.Do(func() {
		lineage := c.Lineage()
		c.looksLikeTest = isTestName(c.Decl.Name) || c.hasTestNotice() ||
			slices.ContainsFunc(lineage.Missing, isTestBase) ||
			slices.ContainsFunc(lineage.Order[1:], func(base *Contract) bool { return isTestBase(base.Decl.Name) }) ||
			c.usesCheatCodes() || liesAmongTests(c.Unit.Source.Path) || c.isExample() || c.isFiledAsDouble()
	})
	return c.looksLikeTest
}

// liesAmongTests matches the folder in which a prover, a fuzzer or a linter keeps its inputs, and a folder of tests inside
// the source folder, which is where Dapptools and old Hardhat projects keep them.
func liesAmongTests(path string) bool {
	amongTests := false
	for _, folder := range slices.Backward(strings.Split(path, "/")) {
		switch folder {
		case "certora", "echidna", "halmos", "semgrep", "semgrep-rules", "semgrep_rules":
			return true
		case "src", "contracts":
			return amongTests
		}
		amongTests = amongTests || isTestFolder(folder)
	}
	return false
}

// What an example and its folder say of themselves.
var (
	exampleFolder = lazy.Regexp(`(^|[-_/])(example|sample|demo|mock)s?([-_][^/]*)?/`)
	exampleName   = lazy.Regexp(`(Example|Sample|Demo|Disposable)s?([A-Z0-9_]|$)`)
	exampleNotice = lazy.Regexp(`(?i)@(title|notice|dev)\s+(this is )?(just )?(an? )?(\w+ ){0,2}(example|demo|sample)\b`)
)

// isExample needs both the contract's word and its folder's, since deployed code that began as an example often still says so.
func (c *Contract) isExample() bool {
	path := strings.ToLower(c.Unit.Source.Path)
	mayMatch := containsAny(path, "ample", "demo", "mock")
	return mayMatch && exampleFolder().MatchString(path) &&
		(exampleName().MatchString(c.Decl.Name) || exampleNotice().MatchString(c.textAbove()))
}

// What a double and its folder say of themselves. None of these words is enough by itself.
var (
	doubleFolder = lazy.Regexp(`(?i)(^|[-_/])(mock|stub|fake)s?([-_][^/]*)?/`)
	doubleName   = lazy.Regexp(`(?i:mock)|^(W(ETH|BTC|BNB|MATIC)9?|USD[CT]|DAI|Dai)$|` +
		`(Evil|Bad|Broken|Faulty|Failing|Faucet|Mintable|FeeOnTransfer|NonStandard|NoReturn|Reentrant|Settable|` +
		`Scenario|Shim|Sim|Simulator|Simple)([A-Z0-9_]|$)`)
	doubleNotice = lazy.Regexp(`(?i)\b(mock(s|ed|ing)?|test(s|ing|nets?)?|simulates?)\b`)
)

// LiesAmongDoubles reports whether the contract's folder is named for mocks, or is one of tests or scripts outside the sources.
// Deployed code is sometimes kept in each.
func (c *Contract) LiesAmongDoubles() bool {
	path := strings.ToLower(c.Unit.Source.Path)
	mayMatch := containsAny(path, "mock", "stub", "fake")
	return mayMatch && doubleFolder().MatchString(path) || folderBesideSources(path) != ""
}

// folderBesideSources gives the folder of tests or scripts that holds a file, up to its closing slash, or "".
// A source folder of a project that merely lies below such a folder does not count, but one directly in it does.
func folderBesideSources(path string) string {
	if !containsAny(path, "test", "script") {
		return ""
	}
	folders := strings.Split(path, "/")
	isSources := func(folder string) bool { return folder == "src" || folder == "contracts" }
	at := slices.IndexFunc(folders[:len(folders)-1], func(folder string) bool {
		return folder == "script" || folder == "scripts" || isTestFolder(folder)
	})
	if at < 0 || slices.ContainsFunc(folders[:at], isSources) {
		return ""
	}
	if below := folders[at+1:]; slices.IndexFunc(below, isSources) > 0 {
		return ""
	}
	return strings.Join(folders[:at+1], "/") + "/"
}

// isFiledAsDouble needs both the folder's word and a hint from the contract: its name or its file's, its comment, a base that
// is a double, or that it is built around the code which is under test.
func (c *Contract) isFiledAsDouble() bool {
	if !c.LiesAmongDoubles() {
		return false
	}
	file := strings.TrimSuffix(path.Base(c.Unit.Source.Path), ".sol")
	isDouble := func(base *Contract) bool { return isTestName(base.Decl.Name) }
	return doubleName().MatchString(c.Decl.Name) || doubleName().MatchString(file) || isTestName(file) ||
		doubleNotice().MatchString(c.commentsAbove()) || slices.ContainsFunc(c.Lineage().Order[1:], isDouble) || c.testsSources()
}

// testsSources reports whether the contract lies among tests beside the sources, and imports code of the project from outside them.
func (c *Contract) testsSources() bool {
	folder := folderBesideSources(strings.ToLower(c.Unit.Source.Path))
	isUnderTest := func(source *project.Source) bool {
		return source != nil && !source.Dependency && !strings.HasPrefix(strings.ToLower(source.Path), folder)
	}
	return isTestFolder(path.Base(folder)) && slices.ContainsFunc(c.Unit.Source.Imports, isUnderTest)
}

// commentsAbove is textAbove from after the last import, whose paths may have any word in them.
func (c *Contract) commentsAbove() string {
	above := c.textAbove()
	return above[max(strings.LastIndex(above, `";`), strings.LastIndex(above, `';`), 0):]
}

func isTestBase(name string) bool {
	switch name {
	case "Test", "DSTest", "PRBTest", "Script", "CommonBase", "StdCheats", "StdInvariant", "SymTest", "BaseTest":
		return true
	}
	return false
}

// textAbove gives what lies between the contract and the one before it, or the start of the file.
func (c *Contract) textAbove() string {
	tree, from := c.Unit.Source.Tree, int32(0)
	if at := slices.Index(c.Unit.Contracts, c); at > 0 {
		from = c.Unit.Contracts[at-1].Decl.End
	}
	return tree.Text[from:max(from, c.Decl.Start)]
}

func (c *Contract) hasTestNotice() bool {
	for line := range strings.Lines(strings.ToLower(c.textAbove())) {
		if containsAny(line, "test", "mock", "production", "mainnet") && testNotice().MatchString(line) {
			return true
		}
	}
	return false
}

// usesCheatCodes looks for the address or the interface through which Foundry and hevm take orders from tests.
func (c *Contract) usesCheatCodes() bool {
	tree := c.Unit.Source.Tree
	importsVM := slices.ContainsFunc(tree.Imports, func(i *solparser.Import) bool {
		return strings.Contains(i.Path, "forge-std/") && !strings.Contains(i.Path, "console") && !strings.Contains(i.Path, "interfaces/")
	})
	text := tree.Source(c.Decl)
	return importsVM && strings.Contains(text, "vm.") || strings.Contains(text, "hevm cheat code") || strings.Contains(text, cheatCodeAddress)
}

const cheatCodeAddress = "0x7109709ECfa91a80626fF3989D68f67F5b1DD12D"

// OnlyForTests reports whether the contract looks like a test double, and no contract that is meant to be deployed
// is built on it, creates it or, if it is a library, imports it.
func (c *Contract) OnlyForTests() bool {
	if !c.LooksLikeTest() {
		return false
	}
	index := c.Unit.Index()
	if c.Decl.Kind == solparser.Library {
		return !slices.ContainsFunc(index.Contracts, func(user *Contract) bool { return user.Unit.Lookup(c.Decl.Name) == Symbol(c) })
	}
	return len(index.Heirs(c)) == 0 && len(c.Makers()) == 0
}

// createdInItsFile reports whether a contract beside it, which is no test, creates the contract.
func (c *Contract) createdInItsFile() bool {
	return slices.ContainsFunc(c.Unit.Contracts, func(user *Contract) bool { return !user.LooksLikeTest() && user.creates(c.Decl.Name) })
}
