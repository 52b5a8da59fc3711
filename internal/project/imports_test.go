package project_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

func TestResolve(t *testing.T) {
	for name, c := range map[string]struct {
		config fixture.Files
		decoys string
		// Each is "importer import target", with "-" for an import that must not be found.
		imports []string
	}{
		"relative": {
			config: fixture.Files{"src/Secret.sol": "-> ../.env", ".env": "KEY=1"},
			decoys: "src/Dir.sol/x",
			imports: []string{
				"src/a/A.sol ../B.sol src/B.sol", `src/a/A.sol ..\B.sol src/B.sol`, "src/a/A.sol ../A/../b.sol src/B.sol",
				"src/B.sol ../.env -", "src/B.sol ./Secret.sol -", "src/B.sol ./Dir.sol -", "src/B.sol " + strings.Repeat("../", 99) + "X.sol -",
			},
		},
		"remappings": {
			config: fixture.Files{
				"remappings.txt": "\ufeff# comment\r\n oz/ = lib/oz5 \r\noz/token/=lib/tokens/\r\nsrc/old/:oz/=lib/oz3/\r\nboth/=lib/txt/\r\nhttps://host/=lib/web/",
				"foundry.toml":   "[profile.default]\nremappings = ['both/=lib/toml/', 'toml/=lib/toml/', 'gone/=lib/gone/']",
			},
			decoys: "lib/toml/B.sol lib/oz5/token/T.sol",
			imports: []string{
				"src/A.sol oz/X.sol lib/oz5/X.sol", "src/A.sol oz/token/T.sol lib/tokens/T.sol", "src/old/A.sol oz/X.sol lib/oz3/X.sol",
				"src/A.sol both/B.sol lib/txt/B.sol", "src/A.sol toml/B.sol lib/toml/B.sol", "src/A.sol https://host/W.sol lib/web/W.sol",
				"src/A.sol src/old/A.sol src/old/A.sol", "src/A.sol gone/G.sol -",
			},
		},
		"Foundry's automatic remappings": {
			config: fixture.Files{
				"foundry.toml": "", "remappings.txt": "pinned/=lib/pinned-root/",
				"lib/oz/remappings.txt": "@oz/contracts/=contracts/", "lib/a/remappings.txt": "pinned/=lib/pinned/\nown/=src/",
				"lib/v3/package.json": `{"name": "@uni/v3-core"}`, "lib/a/lib/loop": "-> ../..", "lib/b/lib": "-> ..",
			},
			decoys: "lib/a/lib/pinned/P.sol lib/a/lib/solmate/src/S.sol src/Same.sol",
			imports: []string{
				"src/A.sol solmate/S.sol lib/solmate/src/S.sol", "src/A.sol solmate/src/S.sol lib/solmate/src/S.sol",
				"src/A.sol ds-test/test.sol lib/std/lib/ds-test/src/test.sol", "src/A.sol @oz/contracts/O.sol lib/oz/contracts/O.sol",
				"src/A.sol @uni/v3-core/contracts/U.sol lib/v3/contracts/U.sol", "lib/a/src/A.sol pinned/P.sol lib/pinned-root/P.sol",
				"lib/a/src/A.sol own/B.sol lib/a/src/B.sol", "lib/a/src/A.sol src/Same.sol lib/a/src/Same.sol", "src/A.sol absent/X.sol -",
			},
		},
		"Hardhat 3": {
			config: fixture.Files{
				"app/hardhat.config.ts":               "",
				"app/remappings.txt":                  "pay/=node_modules/hoisted/src/\nutil/=contracts/util/\nplain/=contracts/util/",
				"node_modules/forge-std/package.json": `{"name": "forge-std"}`, "app/node_modules/own/remappings.txt": "util/=src/",
				"node_modules/@o/x/package.json": `{"exports": {"./*.sol": "./src/*.sol", "./old/*": {"import": "./no", "default": ["./v1/*"]},
					"./token": "./src/Token.sol", "./dir/": "./v1/", "./Out.sol": "./../../plain/U.sol"}}`,
			},
			decoys: "node_modules/@o/x/A.sol node_modules/@o/x/src/old/B.sol",
			imports: []string{
				"app/contracts/C.sol @o/x/A.sol node_modules/@o/x/src/A.sol",
				"app/contracts/C.sol @o/x/old/B.sol node_modules/@o/x/v1/B.sol",
				"app/contracts/C.sol @o/x/token node_modules/@o/x/src/Token.sol",
				"app/contracts/C.sol @o/x/dir/B.sol node_modules/@o/x/v1/B.sol",
				"app/contracts/C.sol @o/x/Out.sol -", "app/contracts/C.sol forge-std/Test.sol node_modules/forge-std/src/Test.sol",
				"app/contracts/C.sol pay/P.sol node_modules/hoisted/src/P.sol", "app/contracts/C.sol util/U.sol app/contracts/util/U.sol",
				"app/node_modules/own/All.sol util/U.sol app/node_modules/own/src/U.sol",
				"app/node_modules/own/All.sol plain/U.sol node_modules/plain/U.sol",
			},
		},
		"Remix": {
			config: fixture.Files{"node_modules/@o/x/package.json": `{"version": "4.9.6"}`},
			imports: []string{
				"contracts/C.sol @o/x@4.9.3/A.sol node_modules/@o/x/A.sol", "contracts/C.sol @o/x@v4/A.sol node_modules/@o/x/A.sol",
				"contracts/C.sol @o/x@5.0.0/A.sol -",
			},
		},
		"pnpm": {
			config: fixture.Files{"app/node_modules/a": "-> ../../node_modules/.pnpm/a@1/node_modules/a", "node_modules/.pnpm/a@1/node_modules/b": "-> ../../b@2/node_modules/b"},
			decoys: "node_modules/b/B.sol",
			imports: []string{
				"app/contracts/C.sol a/A.sol node_modules/.pnpm/a@1/node_modules/a/A.sol", "app/contracts/C.sol b/B.sol node_modules/b/B.sol",
				"node_modules/.pnpm/a@1/node_modules/a/A.sol b/B.sol node_modules/.pnpm/b@2/node_modules/b/B.sol",
			},
		},
		"a monorepo with nothing installed": {
			config: fixture.Files{"package.json": "{}", "pkg/app/package.json": `{"name": "app"}`, "pkg/base/package.json": `{"name": "@org/core"}`},
			imports: []string{
				"pkg/app/contracts/A.sol @org/core/contracts/B.sol pkg/base/contracts/B.sol", "pkg/app/contracts/A.sol app/contracts/C.sol pkg/app/contracts/C.sol",
				"pkg/app/contracts/A.sol @org/other/contracts/B.sol -", "pkg/app/contracts/A.sol @org/bare/contracts/D.sol pkg/bare/contracts/D.sol",
			},
		},
		"Brownie": {
			config:  fixture.Files{"brownie-config.yaml": "compiler:\n  solc:\n    remappings:\n      - \"@oz=OZ/oz@4.0.0\"\n"},
			imports: []string{"contracts/A.sol @oz/contracts/O.sol home/.brownie/packages/OZ/oz@4.0.0/contracts/O.sol"},
		},
		"saved from a block explorer": {
			decoys: "fork/src/ERC20.sol",
			imports: []string{
				"tree/contracts/A.sol @oz/contracts/O.sol tree/@oz/contracts/O.sol", "tree/contracts/A.sol @contracts/B.sol tree/contracts/B.sol",
				"flat/A.sol @oz/token/ERC20.sol flat/ERC20.sol", "flat/ERC20.sol ../utils/Context.sol flat/Context.sol",
				"flat/ERC20.sol @oz/token/ERC20.sol -", "fork/src/A.sol @oz/token/ERC20.sol -",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := tree(t, c.config, c.decoys)
			t.Setenv("HOME", folder.Join("home"))
			for _, line := range c.imports {
				fields := strings.Fields(line)
				folder.Write(fixture.Files{fields[0]: "", fields[2]: ""})
			}
			w := open(t, project.Options{Dir: folder.Path})
			for _, line := range c.imports {
				fields := strings.Fields(line)
				if got, err := w.Resolve(fields[0], fields[1]); got != strings.TrimPrefix(fields[2], "-") || (got == "") != (err != nil) {
					t.Errorf("%s: got %q, %v", line, got, err)
				}
			}
			if w.Problems() != nil {
				t.Error(w.Problems())
			}
		})
	}
}

// FuzzConfig gives every kind of configuration the same text. No text may lead an import to a file that is not Solidity.
func FuzzConfig(f *testing.F) {
	f.Add("[profile.default]\nsrc = 'src'\nlibs = ['lib']\nremappings = ['src/:x/=lib/x/']\nsolc = '0.7.6'", "x/X.sol")
	f.Add("x/X.sol=.env\n", "x/X.sol")
	f.Add(`{"name": "x"} solidity: "0.8.1", version: '0.7', paths: {sources: "."}`, "../lib/x/X.sol")
	f.Add("remappings:\n  - '@x=lib/x'\nversion: 0.6.12", "@x/X.sol")
	f.Add("const a = [...b, `${c}`], d = /[/]/; export default f({ ...a, paths: { root: a.b }, [d]: () => ({}) })", "x/X.sol")
	f.Add(`{"name": "x", "exports": {"./*": [{"default": "./*"}]}}`, "x/X.sol")
	f.Add("#", "x/X.sol")
	root := fixture.New(f, nil)
	f.Fuzz(func(t *testing.T, config, importPath string) {
		files := project.NewOverlay(nil)
		for _, name := range strings.Fields("remappings.txt foundry.toml hardhat.config.js truffle.js brownie-config.yaml lib/x/package.json") {
			files.Set(root.Join(name), config)
		}
		for _, name := range strings.Fields("src/A.sol lib/x/X.sol .env") {
			files.Set(root.Join(name), "")
		}
		w := open(t, project.Options{Dir: root.Path, FS: files})
		w.Select(project.Scope{})
		if got, err := w.Resolve("src/A.sol", importPath); err == nil && got != "src/A.sol" && got != "lib/x/X.sol" {
			t.Errorf("%q leads to %q", importPath, got)
		}
	})
}
