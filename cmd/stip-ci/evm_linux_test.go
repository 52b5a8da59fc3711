package main

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// solcScript lets forge use npm's build of the compiler.
const solcScript = `#!/bin/sh
case "$*" in *--version*) exec node -p '"Version: " + require("solc").version().split(".Emscripten")[0]';; esac
exec node -e 'process.stdout.write(require("solc").compile(require("fs").readFileSync(0, "utf8")))'
`

// forgeTest runs a Foundry project's tests on forge's EVM, and says of each whether it passed.
func forgeTest(t *testing.T, modules string, folder fixture.Folder) map[string]bool {
	t.Helper()
	cmd := exec.Command(filepath.Join(modules, "@foundry-rs", "forge-linux-"+runtime.GOARCH, "bin", "forge"), "test", "--json")
	cmd.Dir, cmd.Env = folder.Path, []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "NODE_PATH=" + modules}
	got := finish(t, cmd)
	var suites map[string]struct {
		Results map[string]struct{ Status string } `json:"test_results"`
	}
	if err := json.Unmarshal([]byte(got.stdout), &suites); err != nil {
		t.Fatalf("%v: %+v", err, got)
	}
	passed := map[string]bool{}
	for name, result := range suites["test/Vault.t.sol:VaultTest"].Results {
		passed[strings.TrimSuffix(name, "()")] = result.Status == "Success"
	}
	return passed
}

func TestFixStopsADrainOnARealEVM(t *testing.T) {
	modules := os.Getenv("STIP_CI_NODE_MODULES")
	if modules == "" {
		t.Skip("STIP_CI_NODE_MODULES does not name a folder with npm's forge and solc; .ci/tools installs them")
	}
	here := fixture.New(t, nil)
	here.Path = "."
	// It pays straight from its books, so a fix that only moved the write would pay nothing.
	vault := strings.NewReplacer("        uint256 amount = balances[msg.sender];\n", "", "value: amount", "value: balances[msg.sender]").
		Replace(fixture.Vault)
	folder := fixture.New(t, fixture.Files{
		"foundry.toml":  "[profile.default]\noffline = true\nsolc = './solc.sh'\nlibs = []\n",
		"solc.sh":       solcScript,
		"src/Vault.sol": vault, "test/Vault.t.sol": here.Read("testdata/evm/Vault.t.sol"),
	})
	if err := os.Chmod(folder.Join("solc.sh"), 0o755); err != nil {
		t.Fatal(err)
	}
	expect := func(drained bool) {
		t.Helper()
		want := map[string]bool{"testDrainTakesEverything": drained, "testDrainGetsOnlyItsDeposit": !drained, "testHonestWithdrawal": true}
		if got := forgeTest(t, modules, folder); !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v, of\n%s", got, want, folder.Read("src/Vault.sol"))
		}
	}
	expect(true)
	finish(t, command(folder, "scan --fix")).expect(t, outcome{0, "No findings", "Fixed 1 finding in 1 file."})
	expect(false)
}
