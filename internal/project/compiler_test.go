package project_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

// compilers gives the ranges for contracts/A.sol, with ";" between tools.
func compilers(t *testing.T, config fixture.Files) string {
	t.Helper()
	sources, err := project.Load(project.Options{Dir: tree(t, config, "contracts/A.sol").Path})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(sources[0].Compilers, ";")
}

func TestHardhatsCompiler(t *testing.T) {
	for _, c := range []struct{ config, want string }{
		{`module.exports = { solidity: "0.6.12" }`, "0.6.12"},
		{`export default { vyper: { version: "0.3.7" }, solidity: { version: '0.7.6' } }`, "0.7.6"},
		{`export default { zksolc: { version: "0.8.1" }, vyper: "0.4.0" }`, ""},
		{`export default { solidity: { compilers: [{ version: '0.8.4' }, { version: "0.7.6" }] } }`, "0.8.4 || 0.7.6"},
		{`export default { solidity: { compilers: [{ version: '0.8.4' }, { version: chosen }] } }`, ""},
		{`export default defineConfig({ solidity: ["0.7.6", "0.8.1"] })`, "0.7.6 || 0.8.1"},
		{"const V = `0.7.6`\nconst solidity = { version: V } as const\nmodule.exports = { solidity }", "0.7.6"},
		{`const base = { solidity: "0.7.6" }; const c: Config<A, B> = { ...base }; export default c;`, "0.7.6"},
		{`const V = { old: "0.7.6" }; const re = /"[{]/; export = { "solidity": V.old } satisfies C`, "0.7.6"},
		{"/*\nmodule.exports = { solidity: '0.8.1' }\n*/ module.exports = { solidity: '0.7.6' }", "0.7.6"},
		{"export default { url: `${a}/${{ b }.b}`, solidity: '0.7.6' }", "0.7.6"},
		{`export default async () => { return { solidity: "0.7.6" } }`, "0.7.6"},
		{`module.exports = merge(base, { solidity: "0.7.6" })`, "0.7.6"},
		{`module.exports = {}; module.exports.solidity = "0.7.6"`, "0.7.6"},
		{`module.exports = { solc: { version: "0.5.17" } }`, "0.5.17"},
		{`export default { solidity: process.env.SOLC ?? "0.8.20" }`, ""},
		{`export default { solidity: old ? "0.7.6" : "0.8.20" }`, ""},
		{`let v = "0.8.20"; if (old) { v = "0.7.6" }; export default { solidity: v }`, ""},
		{`const c = { solidity: "0.8.20" }; if (old) c.solidity = "0.7.6"; export default c`, ""},
		{`import base from "./base"; export default { ...base }`, ""},
		{
			`export default { solidity: { profiles: { default: { version: "0.8.1" }, production: { version: "0.7.6" } } } }`,
			"0.8.1;0.7.6",
		},
		{
			`export default { solidity: { compilers: [{ version: "0.8.1" }], overrides: { "contracts/A.sol": { version: "0.6.2" } } } }`,
			"0.6.2",
		},
		{
			`export default { solidity: { compilers: [{ version: "0.8.1" }], overrides: { "contracts/B.sol": { version: "0.6.2" } } } }`,
			"0.8.1",
		},
	} {
		if got := compilers(t, fixture.Files{"hardhat.config.ts": c.config}); got != c.want {
			t.Errorf("%s: got %q, want %q", c.config, got, c.want)
		}
	}
}

func TestOtherToolsCompilers(t *testing.T) {
	const profile = "[profile.default]\n"
	for _, c := range []struct{ file, text, want string }{
		{"foundry.toml", "", "*"},
		{"foundry.toml", profile + "solc-version = '0.7.6'", "0.7.6"},
		{"foundry.toml", profile + "solc = 'solc:0.7.6'\nsolc_version = '0.8.1'", "0.7.6"},
		{"foundry.toml", profile + "solc = '/opt/solc-v0.7.6+commit.7338295f'", "0.7.6"},
		{"foundry.toml", profile + "solc = './solc'", ""},
		{"foundry.toml", profile + "compilation_restrictions = [{ paths = 'contracts/**', version = '<0.8.0' }]", "<0.8.0"},
		{"truffle-config.js", "module.exports = { networks: { live: { version: '0.8.1' } } }", "0.5.16"},
		{"truffle-config.js", "module.exports = { compilers: { solc: { version: '>=0.6 <0.8' } } }", ">=0.6 <0.8"},
		{"truffle-config.js", "module.exports = { compilers: { solc: { version: 'pragma' } } }", "*"},
		{"truffle-config.js", "module.exports = { compilers: { solc: { version: 'native' } } }", ""},
		{"truffle-config.js", "module.exports = require('../shared')", ""},
		{"brownie-config.yaml", "compiler:\n  vyper:\n    version: 0.3.7\n  solc:\n    version: 0.6.12\n", "0.6.12"},
		{"brownie-config.yaml", "compiler:\n  vyper:\n    version: 0.4.0\n", "*"},
		{"brownie-config.yaml", "compiler:\n  solc:\n    version: ${SOLC}\n", ""},
		{"remappings.txt", "", ""},
	} {
		if got := compilers(t, fixture.Files{c.file: c.text}); got != c.want {
			t.Errorf("%s with %q: got %q, want %q", c.file, c.text, got, c.want)
		}
	}
	both := fixture.Files{"foundry.toml": "", "hardhat.config.js": "module.exports = { solidity: chosen }"}
	if got := compilers(t, both); got != "" {
		t.Errorf("forge's automatic choice stands in for Hardhat's unknown one: %q", got)
	}
	nested := fixture.Files{"foundry.toml": profile + "solc = '0.7.6'", "contracts/remappings.txt": ""}
	if got := compilers(t, nested); got != "0.7.6" {
		t.Errorf("a nested remappings.txt hides the version: %q", got)
	}
}
