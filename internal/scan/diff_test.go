package scan_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/scan"
)

const (
	lock = `pragma solidity ^0.8.20;
contract Guard {
    bool private entered;
    modifier guarded() { require(!entered); entered = true; _; entered = false; }
}`
	noLock = "pragma solidity ^0.8.20;\ncontract Guard { modifier guarded() { _; } }"

	ownerCheck = "require(msg.sender == owner);"
	owned      = "contract Bell { address owner = msg.sender; event Rung();\nfunction ring() external { " + ownerCheck + " emit Rung(); } }"
)

// guarded is the vault, which is safe if the file that it imports has a lock.
func guarded(importPath string) string {
	return edit(vault, "contract Vault", `import "`+importPath+"\";\ncontract Vault is Guard", "external", "external guarded")
}

func changeList(result *scan.Result) string {
	var parts []string
	for _, change := range result.Changes {
		parts = append(parts, string(change.Kind)+":"+change.Location.Path)
	}
	return strings.Join(parts, " ")
}

func TestDiff(t *testing.T) {
	const comment = "stip-ci-disable-next-line reentrancy -- fine"
	aboveFunction := edit(vault, "function withdraw", "// "+comment+"\nfunction withdraw")
	overridable := edit(lock, "guarded()", "guarded() virtual")
	const opens = `import "./Base.sol"; contract Name is Vault { modifier guarded() override { _; } }`

	for name, c := range map[string]struct {
		before, after fixture.Files
		removed       string
		options       scan.Options
		want, changes string
	}{
		"nothing":    {before: fixture.Files{"A.sol": vault}},
		"a new flaw": {before: fixture.Files{"A.sol": clean}, after: fixture.Files{"A.sol": vault}, want: "A.sol"},
		"a copy":     {before: fixture.Files{"B.sol": vault}, after: fixture.Files{"A.sol": vault}, want: "A.sol"},
		"reformatted": {before: fixture.Files{"A.sol": vault},
			after: fixture.Files{"A.sol": edit(vault, "    ", "\t", "(\"\")", "(\n'' // none\n)", "\n", "\r\n")}},
		"renamed": {before: fixture.Files{"old/A.sol": vault}, removed: "old",
			after: fixture.Files{"B.sol": edit(vault, "Vault", "Safe", "withdraw", "exit")}},
		"variables and messages reworded": {before: fixture.Files{"A.sol": edit(vault, "(ok)", "(ok, 'failed')")}, removed: "A.sol",
			after: fixture.Files{"B.sol": edit(vault, "amount", "owed", "balances", "credit", "(ok)", `(ok, "not sent")`)}},
		"moved into a helper": {before: fixture.Files{"A.sol": vault},
			after: fixture.Files{"A.sol": edit(vault, "withdraw() external {",
				"withdraw() external { pay(); }\nfunction pay() private {")}},
		"its contract renamed and its function edited": {before: fixture.Files{"A.sol": vault},
			after: fixture.Files{"A.sol": edit(vault, "Vault", "Safe", "(ok)", "(ok, 'failed')")}},
		"one mended and another like it added": {before: fixture.Files{"A.sol": vault}, want: "A.sol",
			after: fixture.Files{"A.sol": edit(vault, "amount", "owed", "function withdraw()",
				"function withdraw() external {}\nfunction exit()")}},
		"moved into the named folder": {before: fixture.Files{"old/A.sol": vault}, removed: "old", after: fixture.Files{"new/A.sol": vault},
			options: scan.Options{Paths: []string{"new"}}},
		"moved to another file": {before: fixture.Files{"A.sol": vault, "B.sol": clean},
			after: fixture.Files{"A.sol": clean, "B.sol": vault}},
		"a test made a source": {before: fixture.Files{"A.t.sol": vault}, removed: "A.t.sol", after: fixture.Files{"A.sol": vault},
			want: "A.sol"},
		"a lock removed afar": {before: fixture.Files{"A.sol": guarded("./Via.sol"), "Via.sol": `import "./Guard.sol";`, "Guard.sol": lock},
			after: fixture.Files{"Guard.sol": noLock}, want: "A.sol"},
		"a remapping changed": {before: fixture.Files{"A.sol": guarded("g/Guard.sol"), "a/Guard.sol": lock, "b/Guard.sol": noLock,
			"remappings.txt": "g/=a/"},
			after: fixture.Files{"remappings.txt": "g/=b/"}, want: "A.sol"},
		"a file removed that hid another": {removed: "lib/g/src", want: "src/A.sol",
			before: fixture.Files{"foundry.toml": "", "src/A.sol": guarded("g/Guard.sol"), "lib/g/src/Guard.sol": lock,
				"lib/g/Guard.sol": noLock}},
		"ignored dependencies": {before: fixture.Files{".gitignore": "node_modules", "node_modules/g/Guard.sol": noLock,
			"A.sol": guarded("g/Guard.sol")},
			after: fixture.Files{"A.sol": "// edited\n" + guarded("g/Guard.sol")}},
		"a second way to an old flaw": {before: fixture.Files{"Guard.sol": overridable, "Base.sol": guarded("./Guard.sol"),
			"Old.sol": edit(opens, "Name", "Old")}, after: fixture.Files{"New.sol": opens}},
		"the first way to a flaw": {before: fixture.Files{"Guard.sol": overridable, "Base.sol": guarded("./Guard.sol")},
			after: fixture.Files{"New.sol": opens}, want: "Base.sol"},

		"a failing file left alone": {before: fixture.Files{"A.sol": "\ufeff" + `import "./B.sol";` + broken, "B.sol": ""},
			after: fixture.Files{"B.sol": clean}, want: "?A.sol"},
		"a failing file renamed": {before: fixture.Files{"A.sol": broken}, removed: "A.sol", after: fixture.Files{"B.sol": broken},
			want: "?B.sol"},
		"a failing file edited": {before: fixture.Files{"A.sol": broken}, after: fixture.Files{"A.sol": broken + vault},
			want: "A.sol !A.sol"},
		"an old dangling link": {before: fixture.Files{"A.sol": clean, "B.sol": "-> nowhere"},
			after: fixture.Files{"C.sol": "-> nowhere"}, want: "?B.sol !C.sol"},

		"a suppression added": {before: fixture.Files{"A.sol": vault}, after: fixture.Files{"A.sol": suppressed(vault, comment)},
			changes: "suppression:A.sol"},
		"a suppression moved": {before: fixture.Files{"A.sol": suppressed(vault, comment)}, removed: "A.sol",
			after: fixture.Files{"B.sol": "\n" + suppressed(vault, comment)}},
		"a suppression removed": {before: fixture.Files{"A.sol": suppressed(vault, comment)}, after: fixture.Files{"A.sol": vault},
			want: "A.sol"},
		"a flaw added under an old suppression": {changes: "suppressed:A.sol", after: fixture.Files{"A.sol": aboveFunction},
			before: fixture.Files{"A.sol": edit(aboveFunction, clears, "")}},
		"a guard dropped": {before: fixture.Files{"A.sol": owned}, after: fixture.Files{"A.sol": edit(owned, ownerCheck, "")},
			want: "A.sol"},
		"a guard dropped, with a reason": {before: fixture.Files{"A.sol": owned}, changes: "suppression:A.sol",
			options: scan.Options{Rules: []string{"guard-removed"}},
			after: fixture.Files{"A.sol": edit(owned, ownerCheck, "", "function",
				"// stip-ci-disable-next-line guard-removed -- open now\nfunction")}},
		"a guard dropped, with its rule off": {before: fixture.Files{"A.sol": owned, "stip-ci.toml": "rules.guard-removed.level = 'off'"},
			after: fixture.Files{"A.sol": edit(owned, ownerCheck, "")}},
		"sources declared tests": {before: fixture.Files{"A.sol": clean, "core/B.sol": clean},
			after: fixture.Files{"foundry.toml": "[profile.default]\ntest = 'core'", "core/B.sol": vault}, changes: "scope:core/B.sol"},
		"settings loosened": {before: fixture.Files{"A.sol": clean},
			after: fixture.Files{"stip-ci.toml": "exclude = ['B.sol']", "B.sol": vault}, changes: "settings:stip-ci.toml"},
		"settings loosened, untrusted": {before: fixture.Files{"A.sol": clean},
			after:   fixture.Files{"stip-ci.toml": "exclude = ['B.sol']", "B.sol": vault},
			options: scan.Options{TrustBase: true}, want: "B.sol", changes: "settings:stip-ci.toml"},
		"settings mended, untrusted": {before: fixture.Files{"A.sol": clean, "stip-ci.toml": "oops"},
			after:   fixture.Files{"stip-ci.toml": ""},
			options: scan.Options{TrustBase: true}, want: "?stip-ci.toml", changes: "settings:stip-ci.toml"},
		"settings broken, untrusted": {before: fixture.Files{"A.sol": clean}, after: fixture.Files{"stip-ci.toml": "oops"},
			options: scan.Options{TrustBase: true}, want: "!stip-ci.toml", changes: "settings:stip-ci.toml"},
		"weights and a baseline added, untrusted": {before: fixture.Files{"A.sol": clean},
			after:   fixture.Files{"A.sol": vault, "b": "", "w": ""},
			options: scan.Options{TrustBase: true, Baseline: "b", Weights: "w"}, want: "A.sol ?b ?w", changes: "baseline:b weights:w"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := fixture.Repository(t, c.before)
			repo.Remove(strings.Fields(c.removed)...)
			repo.Write(c.after)
			c.options.Diff = "main"
			// Scanning less must change nothing.
			for _, c.options.Everything = range []bool{false, true} {
				result := run(t, repo, c.options)
				if expect(t, result, c.want); changeList(result) != c.changes {
					t.Errorf("got the changes %q, want %q", changeList(result), c.changes)
				}
			}
		})
	}
}

func TestARemovedGuardGivesWayToTheFlawThatItOpens(t *testing.T) {
	const proxy = "contract Proxy { address owner = msg.sender; function run(address to, bytes calldata data) external { " +
		ownerCheck + " (bool ok, ) = to.delegatecall(data); require(ok); } }"
	repo := fixture.Repository(t, fixture.Files{"A.sol": proxy})
	repo.Write(fixture.Files{"A.sol": edit(proxy, ownerCheck, "")})
	result := run(t, repo, scan.Options{Diff: "main", Rules: []string{"delegatecall", "guard-removed"}})
	if len(result.Findings) != 1 || result.Findings[0].Rule != "delegatecall" || len(result.EntryPoints) != 1 ||
		!strings.Contains(result.Findings[0].Message, "was guarded by `require(msg.sender == owner)`") {
		t.Errorf("got %s", describe(result))
	}
}

func TestDiffScansOnlyWhatTheChangeReaches(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"Old.sol": vault, "Broken.sol": broken, "A.sol": `import "./B.sol";`, "B.sol": clean})
	repo.Write(fixture.Files{"B.sol": vault})
	if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != 2 || result.Unchanged != 2 || result.Incomplete() {
		t.Errorf("got %s", describe(result))
	}
	if result := run(
		t,
		repo,
		scan.Options{Diff: "main", Everything: true},
	); len(result.All) != 2 || result.Known != 1 ||
		result.Excused != 1 {
		t.Errorf("with everything: got %+v", result)
	}
}

func TestDiffComparesWithTheMergeBase(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"A.sol": vault})
	repo.Git("branch", "feature")
	repo.Write(fixture.Files{"A.sol": clean})
	repo.Commit()
	repo.Git("checkout", "feature")
	expect(t, run(t, repo, scan.Options{Diff: "main"}), "")
	expect(t, run(t, repo, scan.Options{Diff: "main", ExactBase: true}), "A.sol")
}

func TestDiffLooksIntoSubmodules(t *testing.T) {
	repo := fixture.New(
		t,
		fixture.Files{"A.sol": guarded("./sub/Guard.sol"), "sub/Guard.sol": lock, "sub/Old.sol": edit(vault, "Vault", "Old")},
	)
	repo.Git("-C", "sub", "init")
	repo.Git("-C", "sub", "add", ".")
	repo.Git("-C", "sub", "commit", "--message=first")
	repo.Git("init")
	repo.Commit()
	expect(t, run(t, repo, scan.Options{Diff: "HEAD"}), "")
	repo.Write(fixture.Files{"sub/Guard.sol": noLock})
	expect(t, run(t, repo, scan.Options{Diff: "HEAD"}), "A.sol")
}

func TestDiffRunsNothingThatTheRepositoryConfigures(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"A.sol": vault, ".gitattributes": "* filter=x diff=x"})
	repo.Write(fixture.Files{"A.sol": vault + clean})
	for key := range strings.FieldsSeq("core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv diff.external") {
		repo.Git("config", key, "touch ran;")
	}
	index := repo.Read(".git/index")
	expect(t, run(t, repo, scan.Options{Diff: "main"}), "")
	if _, err := os.Stat(repo.Join("ran")); err == nil || repo.Read(".git/index") != index {
		t.Error("a command was run, or the index was written")
	}
}

func TestDiffRescansAProjectThatStopsBeingAWholeSystem(t *testing.T) {
	const token = `pragma solidity ^0.8.20;
contract Token { mapping(address => uint) public balanceOf; uint public totalSupply;
function mint(address to, uint n) external { balanceOf[to] += n; totalSupply += n; }
function transfer(address to, uint n) external { balanceOf[msg.sender] -= n; balanceOf[to] += n; } }`
	// Of the other contracts, one is deleted.
	for others, scanned := range map[int]int{resolve.ManyContracts - 1: 0, resolve.ManyContracts: resolve.ManyContracts, 9: 0} {
		files := fixture.Files{"src/Token.sol": token}
		for i := range others {
			files[fmt.Sprintf("src/C%d.sol", i)] = fmt.Sprintf("contract C%d { uint x; }", i)
		}
		repo := fixture.Repository(t, files)
		before := run(t, repo, scan.Options{})
		repo.Remove("src/C0.sol")
		gained := len(run(t, repo, scan.Options{}).Findings) - len(before.Findings)
		if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != scanned || len(result.Findings) != gained {
			t.Errorf("beside %d: %d files scanned and %d findings, want %d and %d",
				others, result.Scanned, len(result.Findings), scanned, gained)
		}
	}
}

func TestDiffWarnsOfABrokenBodyThatTheChangeRuns(t *testing.T) {
	const caller = `import "base/Base.sol"; contract A is Base { function f() external { g(); } }`
	repo := fixture.Repository(t, fixture.Files{
		"node_modules/base/Base.sol": "contract Base { uint x; function g() internal { x = ; } }", "Other.sol": clean,
	})
	repo.Write(fixture.Files{"A.sol": caller})
	expect(t, run(t, repo, scan.Options{Diff: "main"}), "?node_modules/base/Base.sol")
}
