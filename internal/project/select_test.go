package project_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

func open(t *testing.T, options project.Options) *project.Workspace {
	t.Helper()
	w, err := project.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// tree makes a folder from its configuration and a list of empty files.
func tree(t *testing.T, config fixture.Files, names string) fixture.Folder {
	folder := fixture.New(t, config)
	for name := range strings.FieldsSeq(names) {
		folder.Write(fixture.Files{name: ""})
	}
	return folder
}

func TestSelect(t *testing.T) {
	for name, c := range map[string]struct {
		config             fixture.Files
		paths              string
		own, skipped, rest string
	}{
		"Foundry's defaults": {
			config:  fixture.Files{"foundry.toml": ""},
			own:     "src/A.sol src/lib/B.sol src/test/C.sol src/UPPER.SOL src/Dir.sol/D.sol extra/E.sol",
			skipped: "test/Helper.sol script/Deploy.sol src/A.t.sol src/A.s.sol",
			rest:    "lib/x/src/X.sol out/A.sol/A.json cache/F.sol .git/G.sol src/.hidden/H.sol src/._A.sol node_modules/y/Y.sol",
		},
		"Foundry, configured": {
			config:  fixture.Files{"foundry.toml": "\ufeff[profile.default]\r\nsrc = 'lib'\r\ntest = 'lib/spec'\r\nlibs = ['vendor']\r\n[dependencies]\r\nx = '1'\r\n"},
			own:     "lib/A.sol lib/part/src/B.sol test/C.sol",
			skipped: "lib/spec/D.sol",
			rest:    "vendor/x/X.sol dependencies/x-1/X.sol",
		},
		"tests among the sources": {
			config: fixture.Files{"foundry.toml": "[profile.default]\ntest = 'src'\nlibs = ['.']"},
			own:    "src/A.sol", skipped: "src/A.t.sol",
		},
		"Hardhat": {
			config:  fixture.Files{"hardhat.config.ts": "export default {\n  // sources: 'old',\n  paths: { sources: \"./scripts\", tests: './spec' },\n}"},
			own:     "scripts/A.sol scripts/test/B.sol",
			skipped: "spec/C.sol",
			rest:    "artifacts/D.sol cache/E.sol",
		},
		"Hardhat 3": {
			config: fixture.Files{"hardhat.config.ts": `const root = path.join(__dirname, "spec")
				export default defineConfig({
					external: { contracts: [{ artifacts: "packages" }], cache: "contracts/cache" },
					paths: { sources: { solidity: ["contracts", "scripts/onchain"] },
						tests: { mocha: "js", solidity: root }, artifacts: "built" },
				})`},
			own:     "contracts/cache/A.sol scripts/onchain/B.sol packages/core/C.sol js/D.sol",
			skipped: "spec/E.sol scripts/F.sol scripts/other/G.sol",
			rest:    "built/H.sol",
		},
		"Soldeer": {config: fixture.Files{"foundry.toml": "", "soldeer.toml": ""}, own: "src/A.sol", rest: "dependencies/x-1/X.sol"},
		"Truffle": {
			config: fixture.Files{"truffle-config.js": "module.exports = { test_directory: 'checks' }"},
			own:    "contracts/A.sol", skipped: "checks/B.sol", rest: "build/C.sol installed_contracts/x/D.sol",
		},
		"Brownie": {
			config: fixture.Files{"brownie-config.yaml": "project_structure:\n  tests: checks # moved\n"},
			own:    "contracts/A.sol interfaces/I.sol", skipped: "checks/B.sol", rest: "build/C.sol",
		},
		"a monorepo": {
			config:  fixture.Files{"a/foundry.toml": "", "b/hardhat.config.js": ""},
			own:     "a/src/A.sol b/contracts/B.sol b/lib/Mine.sol",
			skipped: "a/test/T.sol b/test/T.sol",
			rest:    "a/lib/x/X.sol",
		},
		"names alone":             {own: "lib/Math.sol lib/tokens/Token.sol test/Mine.sol out/A.sol"},
		"a layout with no config": {own: "src/A.sol src/lib/B.sol", skipped: "test/T.sol", rest: "lib/x/src/X.sol"},
		"named files and folders": {
			config: fixture.Files{"foundry.toml": ""},
			paths:  "lib/x test/A.t.sol notes.txt test/A.t.sol",
			own:    "lib/x/src/X.sol test/A.t.sol notes.txt", skipped: "lib/x/test/T.sol", rest: "src/A.sol",
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := tree(t, c.config, c.own+" "+c.skipped+" "+c.rest)
			w := open(t, project.Options{Dir: folder.Path, Paths: strings.Fields(c.paths)})
			got := w.Select(project.Scope{})
			want := slices.Sorted(strings.FieldsSeq(c.own))
			if !slices.Equal(got.Files, want) || got.Skipped != len(strings.Fields(c.skipped)) || w.Problems() != nil {
				t.Errorf("got %+v with problems %v, want %v and %q skipped", got, w.Problems(), want, c.skipped)
			}
		})
	}
}

func TestScreenAgreesWithAFolderScan(t *testing.T) {
	const names = "src/A.sol src/mocks/M.sol src/A.t.sol test/T.sol lib/x/X.sol lib/mine/L.sol other/O.sol README.md"
	folder := tree(t, fixture.Files{"foundry.toml": ""}, names)
	exclude := func(path string) bool { return path == folder.Join("src/mocks") }
	for want, scope := range map[string]project.Scope{
		"other/O.sol src/A.sol":    {Exclude: exclude},
		"lib/mine/L.sol src/A.sol": {Exclude: exclude, Folders: []string{folder.Join("src"), folder.Join("lib/mine")}},
	} {
		whole := open(t, project.Options{Dir: folder.Path}).Select(scope)
		scope.Screen = true
		screened := open(t, project.Options{Dir: folder.Path, Paths: strings.Fields(names)}).Select(scope)
		if strings.Join(whole.Files, " ") != want || !slices.Equal(screened.Files, whole.Files) {
			t.Errorf("the folder gives %v and its files %v, want %s", whole.Files, screened.Files, want)
		}
	}
}

func TestPathsStartAtTheTopOfGit(t *testing.T) {
	folder := tree(t, nil, "repo/.git/HEAD repo/pkg/A.sol loose/B.sol")
	for _, c := range []struct{ dir, path, want string }{
		{"repo/pkg", ".", "pkg/A.sol"},
		{"loose", "../repo", "pkg/A.sol"},
		{".", ".", "loose/B.sol repo/pkg/A.sol"},
		{"loose", folder.Join("loose/B.sol"), "B.sol"},
		{"repo/pkg", "../../loose", "../loose/B.sol"},
	} {
		got := open(t, project.Options{Dir: folder.Join(c.dir), Paths: []string{c.path}}).Select(project.Scope{}).Files
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s in %s gives %v, want %s", c.path, c.dir, got, c.want)
		}
	}
}

func unscanned(w *project.Workspace) string {
	var paths []string
	for _, problem := range w.Problems() {
		if problem.Unscanned {
			paths = append(paths, problem.Path)
		}
	}
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

func TestLinks(t *testing.T) {
	folder := tree(t, fixture.Files{
		"repo/src/Alias.sol":    "-> A.sol",
		"repo/src/loop":         "-> ..",
		"repo/src/shared":       "-> ../shared",
		"repo/shared/back":      "-> ../src",
		"repo/src/oz":           "-> ../node_modules/oz",
		"repo/src/away":         "-> ../../outside",
		"repo/src/Self.sol":     "-> Self.sol",
		"repo/src/Dangling.sol": "-> nowhere",
		"repo/src/Secret.sol":   "-> ../.git/config",
		"repo/src/Outside.sol":  "-> ../../outside/O.sol",
	}, "repo/.git/config repo/src/A.sol repo/shared/S.sol repo/node_modules/oz/Z.sol outside/O.sol")
	w := open(t, project.Options{Dir: folder.Join("repo"), Paths: []string{"src"}})
	if got := strings.Join(w.Select(project.Scope{}).Files, " "); got != "shared/S.sol src/A.sol" {
		t.Errorf("selected %s", got)
	}
	if got := unscanned(w); got != "src/Dangling.sol src/Outside.sol src/Secret.sol src/Self.sol" {
		t.Errorf("refused %s", got)
	}
	w = open(t, project.Options{Dir: folder.Join("repo"), Paths: []string{"src/Secret.sol", "src/Outside.sol"}})
	if got := strings.Join(w.Select(project.Scope{}).Files, " "); got != "../outside/O.sol" || unscanned(w) != "src/Secret.sol" {
		t.Errorf("by name: selected %s with problems %v", got, w.Problems())
	}
}

// locked cannot list folders named "locked". Permissions would not do, since root ignores them.
type locked struct{ project.Disk }

func (l locked) ReadDir(path string) ([]project.Entry, error) {
	if strings.HasSuffix(path, "locked") {
		return nil, fs.ErrPermission
	}
	return l.Disk.ReadDir(path)
}

func TestUnreadablePathsFailOnlyWhereTheyWouldBeScanned(t *testing.T) {
	folder := tree(t, fixture.Files{"foundry.toml": ""}, "src/A.sol src/locked/B.sol test/locked/C.sol lib/locked/D.sol")
	w := open(t, project.Options{Dir: folder.Path, Paths: []string{".", "absent.sol"}, FS: locked{}})
	if got := w.Select(project.Scope{}).Files; !slices.Equal(got, []string{"src/A.sol"}) || unscanned(w) != "absent.sol src/locked" {
		t.Errorf("selected %v with problems %v", got, w.Problems())
	}
}

func TestBrokenConfigurationIsNamedAndDefaultsApply(t *testing.T) {
	folder := tree(t, fixture.Files{"foundry.toml": "[profile.default]\nsrc = = 1", "remappings.txt": "a/=b/\nnonsense"}, "src/A.sol lib/x/X.sol")
	w := open(t, project.Options{Dir: folder.Path})
	if got := w.Select(project.Scope{}).Files; len(got) != 1 || len(w.Problems()) != 2 {
		t.Fatalf("selected %v with problems %v", got, w.Problems())
	}
	for _, problem := range w.Problems() {
		if problem.Line != 2 || problem.Unscanned != (problem.Path == "foundry.toml") {
			t.Errorf("got %+v, want line 2, and a failure only for the file that says what to scan", problem)
		}
	}
}

func TestARemappingPastedWithItsQuotesIsNamed(t *testing.T) {
	folder := tree(t, fixture.Files{"remappings.txt": "a/=b/\n  \"@c/=lib/c/\",\n"}, "src/A.sol")
	w := open(t, project.Options{Dir: folder.Path})
	w.Select(project.Scope{})
	if problems := w.Problems(); len(problems) != 1 || problems[0].Line != 2 || !strings.Contains(problems[0].Message, "quotes") {
		t.Errorf("got %+v", problems)
	}
}
