package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
)

// binFolder holds the built command and nothing else.
var binFolder string

func TestMain(m *testing.M) {
	var err error
	if binFolder, err = os.MkdirTemp("", "stip-ci"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binFolder) }()
	if out, err := exec.Command("go", "build", "-o", binFolder, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

func command(folder fixture.Folder, args string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(binFolder, "stip-ci"), strings.Fields(args)...)
	cmd.Dir = folder.Path
	return cmd
}

type outcome struct {
	status         int
	stdout, stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stderr = &stderr
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// expect checks the status, and that each stream holds a text, or is empty if none is wanted.
func (got outcome) expect(t *testing.T, want outcome) {
	t.Helper()
	holds := func(stream, text string) bool { return strings.Contains(stream, text) && (text != "" || stream == "") }
	if got.status != want.status || !holds(got.stdout, want.stdout) || !holds(got.stderr, want.stderr) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestCommandLine(t *testing.T) {
	folder := fixture.New(t, fixture.Files{
		"flawed/Vault.sol": fixture.Vault, "clean/Clean.sol": fixture.Clean, "empty/README.md": "", "tests/A.t.sol": fixture.Vault,
		"broken/Broken.sol": "contract {", "broken/Vault.sol": fixture.Vault, "lacking/A.sol": `import "oz/X.sol";`,
		"uninstalled/A.sol": strings.Repeat(`import "oz/X.sol";`, 9),
		"noted/Vault.sol":   fixture.Vault, "noted/stip-ci.toml": "rules.reentrancy.level = 'note'",
		"typo/A.sol": fixture.Clean, "typo/stip-ci.toml": `"exclud\u001b" = []`,
	})
	for args, want := range map[string]outcome{
		"scan clean":                           {0, "No findings in 1 file scanned", ""},
		"scan flawed":                          {1, "flawed/Vault.sol:12:", ""},
		"scan flawed --fail-on never":          {0, "reentrancy", ""},
		"scan flawed --sarif":                  {1, `"ruleId": "reentrancy"`, ""},
		"scan flawed --format github":          {1, "::error file=flawed/Vault.sol,line=12", ""},
		"scan noted":                           {0, "1 note hidden", ""},
		"scan noted --level note":              {0, "reentrancy", ""},
		"scan noted --fail-on note":            {1, "reentrancy", ""},
		"scan lacking":                         {0, "No findings", `import "oz/X.sol" was not found`},
		"scan uninstalled":                     {0, "No findings", "In all, 9 imports"},
		"scan broken --fail-on never":          {2, "broken/Vault.sol:12:", "broken/Broken.sol:1:10"},
		"scan broken --sarif":                  {2, "toolExecutionNotifications", "broken/Broken.sol:1:10"},
		"scan empty --sarif":                   {2, `"executionSuccessful": false`, "no Solidity"},
		"scan tests":                           {2, "1 file skipped", "no Solidity"},
		"scan tests/A.t.sol":                   {1, "reentrancy", ""},
		"scan --pre-commit tests/A.t.sol":      {0, "1 file skipped", ""},
		"scan typo":                            {2, "", `unknown key "exclud\x1b"; did you mean "exclude"?`},
		"scan clean --level high":              {2, "", "note, warning, error"},
		"scan clean --sarif --format json":     {2, "", "contradicts"},
		"scan clean --diff main":               {2, "", "git repository"},
		"scan clean --diff=":                   {2, "", "empty"},
		"scan clean --baseline absent":         {2, "", "baseline absent: no such file"},
		"scan clean --weights typo/A.sol":      {2, "", "weights typo/A.sol"},
		"scan clean --output absent/report":    {2, "", "cannot write absent/report"},
		"baseline broken":                      {2, "", "no baseline was written"},
		"broken":                               {2, "", "did you mean 'stip-ci scan broken'?"},
		"version":                              {2, "", "did you mean 'stip-ci --version'?"},
		"scan --json":                          {2, "", "did you mean --format json?"},
		"scan broken/Vault.sol -o text.sarif":  {1, "", "written as text; add --format sarif"},
		"baseline broken --exclude Broken.sol": {0, "broken/Vault.sol", "Recorded 1 finding from 1 file"},
		"tokens flawed/Vault.sol":              {0, "Vault.withdraw: reentrancy: error (scores:", ""},
		"tokens flawed/Vault.sol --outlines":   {0, "Vault.withdraw\n", ""},
		"tokens clean/Clean.sol":               {0, "Nothing here is scored", ""},
		"tokens broken/Broken.sol":             {2, "Nothing here is scored", "broken/Broken.sol:1:10"},
		"tokens clean":                         {2, "", "is a folder"},
		"--version":                            {0, "stip-ci version ", ""},
		"completion bash":                      {0, "complete", ""},
		"__complete scan --fail-on n":          {0, "never", "Completion ended"},
		"scna":                                 {2, "", "did you mean 'stip-ci scan'?"},
		"scan --output flawed/Vault.sol clean": {2, "", "never overwritten"},
	} {
		t.Run(args, func(t *testing.T) { finish(t, command(folder, args)).expect(t, want) })
	}
}

func TestAMissingPackageIsNamedOnce(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": `import "a/One.sol"; import "a/Two.sol"; import "b/Three.sol";`})
	got := finish(t, command(folder, "scan"))
	got.expect(t, outcome{0, "No findings", "In all, 3 imports are missing"})
	if strings.Contains(got.stderr, "Two.sol") || !strings.Contains(got.stderr, "Three.sol") {
		t.Errorf("got %s", got.stderr)
	}
}
