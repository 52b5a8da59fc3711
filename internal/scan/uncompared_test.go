package scan_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

func TestABumpedDependency(t *testing.T) {
	const installed = "node_modules/@acme/guard/Guard.sol"
	for manifest, text := range map[string]string{
		"package.json": `{"scripts": {"test": "OTHER"}, "dependencies": {"@acme/guard": "VERSION"}}`,
		"package-lock.json": `{"packages": {"node_modules/@acme/guard": {"version": "VERSION"},
			"node_modules/@acme/guard-x": {"version": "OTHER"}}}`,
		"yarn.lock":      "\"@acme/guard@^1\":\n  version \"VERSION\"\n\nleft-pad@^1:\n  version \"OTHER\"\n",
		"pnpm-lock.yaml": "packages:\n  '@acme/guard@VERSION':\n    resolution: {}\n  left-pad@OTHER:\n    resolution: {}\n",
		"soldeer.lock": "[[dependencies]]\nname = \"@acme/guard\"\nversion = \"VERSION\"\n\n" +
			"[[dependencies]]\nname = \"x\"\nversion = \"OTHER\"\n",
	} {
		t.Run(manifest, func(t *testing.T) {
			repo := fixture.Repository(t, fixture.Files{
				".gitignore": "node_modules", manifest: text, installed: lock, "A.sol": guarded("@acme/guard/Guard.sol"), "Old.sol": vault,
			})
			repo.Write(fixture.Files{manifest: edit(text, "OTHER", "2")})
			if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != 0 || result.Changes != nil {
				t.Errorf("a change to something else gives %s", describe(result))
			}
			repo.Write(fixture.Files{manifest: edit(text, "VERSION", "2")})
			for _, want := range []string{"", "?A.sol !" + manifest} {
				result := run(t, repo, scan.Options{Diff: "main"})
				if result.Scanned != 1 || changeList(result) != "dependency:"+manifest || summary(result) != want {
					t.Errorf("got %s", describe(result))
				}
				repo.Remove("node_modules")
			}
			expect(t, run(t, repo, scan.Options{Diff: "main", WithoutDependencies: true}), "?A.sol ?"+manifest)
		})
	}
}

func TestAFlawThatABumpBringsIsNew(t *testing.T) {
	const payer = "contract Payer { function pay(uint256 amount) internal { BODY } }"
	const call = `(bool ok, ) = msg.sender.call{value: amount}("");`
	heir := edit(vault, "contract Vault", `import "pay/Payer.sol"; contract Heir is Payer`, call, "pay(amount);", "require(ok);", "")
	repo := fixture.Repository(t, fixture.Files{
		".gitignore":   "node_modules",
		"package.json": `{"dependencies": {"pay": "1"}}`,
		"A.sol":        heir,
		"Old.sol":      `import "pay/Payer.sol";` + vault,
	})
	repo.Write(
		fixture.Files{
			"package.json":               `{"dependencies": {"pay": "2"}}`,
			"node_modules/pay/Payer.sol": edit(payer, "BODY", call+"require(ok);"),
		},
	)
	expect(t, run(t, repo, scan.Options{Diff: "main"}), "A.sol")
}

func TestSubmodulesThatAreNotCheckedOut(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"foundry.toml": "", "src/A.sol": clean})
	pointAt := func(digit string) {
		listing := ""
		for _, folder := range []string{"docs", "lib/x", "src/core"} {
			listing += "[submodule \"" + folder + "\"]\n\tpath = " + folder + "\n"
			repo.Write(fixture.Files{".gitmodules": listing, folder + "/file": ""})
			repo.Remove(folder + "/file")
			repo.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat(digit, 40)+","+folder)
		}
		repo.Commit()
	}
	pointAt("1")
	expect(t, run(t, repo, scan.Options{}), "?docs ?src/core")
	expect(t, run(t, repo, scan.Options{Diff: "HEAD", Exclude: []string{"docs"}}), "?src/core")
	pointAt("2")
	expect(t, run(t, repo, scan.Options{Diff: "HEAD~1"}), "?docs ?lib/x !src/core")
	repo.Write(fixture.Files{"src/B.sol": `import "x/X.sol";`})
	expect(t, run(t, repo, scan.Options{Diff: "HEAD~1"}), "?docs !lib/x ?src/B.sol !src/core")
}

func TestABumpedSubmoduleWithoutItsOldCommit(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"foundry.toml": "", "src/A.sol": guarded("g/Guard.sol")})
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",lib/g")
	repo.Git("commit", "--message=add")
	repo.Write(fixture.Files{"lib/g/Guard.sol": lock})
	repo.Git("-C", "lib/g", "init")
	repo.Git("-C", "lib/g", "add", ".")
	repo.Git("-C", "lib/g", "commit", "--message=shallow")
	repo.Commit()
	if result := run(t, repo, scan.Options{Diff: "HEAD~1"}); result.Scanned != 1 || changeList(result) != "dependency:lib/g" {
		t.Errorf("got %s", describe(result))
	}
}

func TestASparseCheckout(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"legacy/Old.sol": vault, "far/B.sol": clean, "src/Empty.sol": clean})
	known, _ := run(t, repo, scan.Options{}).Baseline()
	repo.Write(fixture.Files{"src/Copy.sol": vault, "far/B.sol": vault, "far/B.t.sol": vault, "known.json": string(known)})
	repo.Commit()
	repo.Git("sparse-checkout", "set", "src")
	expect(t, run(t, repo, scan.Options{Diff: "HEAD~1"}), "src/Copy.sol !far/B.sol")
	expect(t, run(t, repo, scan.Options{Diff: "HEAD~1", Paths: []string{"src"}}), "src/Copy.sol")
	expect(t, run(t, repo, scan.Options{Baseline: "known.json"}), "src/Copy.sol")
}

func TestAChangeMayDeleteAllThatIsScanned(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"src/A.sol": vault})
	repo.Remove("src")
	expect(t, run(t, repo, scan.Options{Diff: "main"}), "")
	expect(t, run(t, repo, scan.Options{Diff: "main", Paths: []string{"src"}}), "?src")
	expect(t, run(t, repo, scan.Options{Diff: "main", Paths: []string{"typo"}}), "!typo")
}
