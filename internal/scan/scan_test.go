package scan_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

const (
	vault  = fixture.Vault
	clean  = fixture.Clean
	broken = "contract Broken { function f() external { x = ; } }\n"
)

// edit replaces pairs of texts, each of which must be there.
func edit(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic("nothing to edit: " + pairs[i])
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

func suppressed(text, comment string) string {
	return edit(text, "        (bool ok", "        // "+comment+"\n        (bool ok")
}

func run(t *testing.T, folder fixture.Folder, options scan.Options) *scan.Result {
	t.Helper()
	options.Dir = folder.Path
	result, err := scan.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// summary lists the files of the findings, then those of the errors after "!" and of the warnings after "?".
func summary(result *scan.Result) string {
	var parts []string
	for _, found := range result.Findings {
		parts = append(parts, found.Location.Path)
	}
	for _, problem := range result.Problems {
		parts = append(parts, map[finding.Level]string{finding.Error: "!", finding.Warning: "?"}[problem.Level]+problem.Location.Path)
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, result *scan.Result, want string) {
	t.Helper()
	if got := summary(result); got != want {
		t.Errorf("got %q, want %q; the problems are %+v", got, want, result.Problems)
	}
}

func TestRun(t *testing.T) {
	payer := edit(vault, "withdraw() external", "pay() private")
	payer = edit(payer, "    function pay", "    modifier paying() { _; pay(); }\n    function pay")
	const heir = `import "./Base.sol"; contract Heir is Vault { function exit() external paying {} }`

	for name, c := range map[string]struct {
		files   fixture.Files
		options scan.Options
		want    string
	}{
		"dependencies and tests": {files: fixture.Files{"foundry.toml": "", "src/A.sol": `import "x/X.sol";`, "lib/x/X.sol": vault,
			"test/T.sol": vault + broken}},
		"a failing file":   {files: fixture.Files{"A.sol": vault + broken, "B.sol": vault}, want: "A.sol B.sol !A.sol"},
		"a missing import": {files: fixture.Files{"A.sol": `import "x/X.sol";` + vault}, want: "A.sol ?A.sol"},
		"a broken dependency": {files: fixture.Files{"A.sol": `import "x/X.sol";`, "node_modules/x/X.sol": "contract {"},
			want: "?A.sol"},
		"a missing path": {fixture.Files{"A.sol": vault}, scan.Options{Paths: []string{"A.sol", "typo"}}, "A.sol !typo"},
		"no Solidity":    {files: fixture.Files{"A.t.sol": vault}, want: "!."},
		"a suppression":  {files: fixture.Files{"A.sol": suppressed(vault, "stip-ci-disable-next-line reentrancy -- known")}},
		"a suppression above one of two overloads": {want: "A.sol",
			files: fixture.Files{"A.sol": edit(vault, "function withdraw() external",
				"// stip-ci-disable-next-line reentrancy\nfunction exit() external { pay(); }\n"+
					"function exit(uint) external { pay(); }\nfunction pay() private")}},
		"Slither's suppression": {files: fixture.Files{"A.sol": suppressed(vault, "slither-disable-next-line reentrancy-eth,weak-prng")}},
		"an unused suppression": {files: fixture.Files{"A.sol": suppressed(vault, "stip-ci-disable-next-line delegatecall")},
			want: "A.sol ?A.sol"},
		"a rule that is off": {files: fixture.Files{
			"stip-ci.toml": "rules.reentrancy.level = 'off'", "A.sol": vault,
			"B.sol": suppressed(vault, "stip-ci-disable-next-line reentrancy")}},
		"paths and exclusions": {want: "src/A.sol", files: fixture.Files{
			"stip-ci.toml": "\ufeffpaths = ['src']\r\nexclude = ['mocks']", "src/A.sol": vault, "src/mocks/M.sol": vault + broken,
			"other/O.sol": vault}},
		"one rule": {fixture.Files{"A.sol": vault}, scan.Options{Rules: []string{"reentrancy"}}, "A.sol"},
		"another rule": {fixture.Files{"A.sol": vault, "B.sol": suppressed(vault, "stip-ci-disable-next-line reentrancy")},
			scan.Options{Rules: []string{"delegatecall"}}, ""},
		"exclusions of both kinds": {want: "src/A.sol", options: scan.Options{Exclude: []string{"./src/old/", "*Mock.sol"}},
			files: fixture.Files{
				"stip-ci.toml": "exclude = ['x']", "src/A.sol": vault, "src/old/B.sol": broken, "src/AMock.sol": vault, "x/C.sol": vault}},
		"a compiler that was guessed": {want: "?A.sol", files: fixture.Files{"A.sol": `pragma solidity >=0.5.0 <0.9.0;
			contract A { mapping(address => uint256) public b; function burn(uint256 v) external { b[msg.sender] -= v; } }`}},
		"a named file that is excluded": {fixture.Files{"stip-ci.toml": "exclude = ['A.sol']", "A.sol": vault},
			scan.Options{Paths: []string{"A.sol"}}, "A.sol"},
		"a hook with nothing left": {files: fixture.Files{"stip-ci.toml": "exclude = ['A.sol']", "A.sol": vault, "B.t.sol": vault},
			options: scan.Options{Paths: []string{"A.sol", "B.t.sol"}, PreCommit: true}},
		"a hook and an inherited flaw": {files: fixture.Files{"A.sol": vault, "B.sol": `import "./A.sol"; contract B is Vault {}`},
			options: scan.Options{Paths: []string{"B.sol"}, PreCommit: true}},
		"a hook and a flaw that only an heir reaches": {files: fixture.Files{"Base.sol": payer, "Heir.sol": heir},
			options: scan.Options{Paths: []string{"Base.sol"}, PreCommit: true}, want: "Base.sol"},
		"a hook and a suppression that only an heir needs": {options: scan.Options{Paths: []string{"Base.sol"}, PreCommit: true},
			files: fixture.Files{"Base.sol": suppressed(payer, "stip-ci-disable-next-line reentrancy"), "Heir.sol": heir}},
		"a hook and the faults of an importer": {files: fixture.Files{"A.sol": clean, "B.sol": `import "./A.sol";` + vault + broken},
			options: scan.Options{Paths: []string{"A.sol"}, PreCommit: true}},
		"a broken body in an import": {fixture.Files{"A.sol": `import "./B.sol";`, "B.sol": broken},
			scan.Options{Paths: []string{"A.sol"}}, "?A.sol"},
		"a broken body two imports away": {fixture.Files{"A.sol": `import "./B.sol";`, "B.sol": `import "./C.sol";`, "C.sol": broken},
			scan.Options{Paths: []string{"A.sol"}}, "?C.sol"},
		"each contract that is refused": {files: fixture.Files{"A.sol": "contract A is B {} contract B is A {}"}, want: "!A.sol !A.sol"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, run(t, fixture.New(t, c.files), c.options), c.want) })
	}
}

func TestBadOptionsNameTheCause(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": vault, "stip-ci.toml": "rules.delegatecall.level = 'off'"})
	for want, options := range map[string]scan.Options{
		`did you mean "integer-overflow"?`: {Rules: []string{"overflow"}},
		`unknown rule ""`:                  {Rules: []string{""}},
		"turned off in stip-ci.toml":       {Rules: []string{"delegatecall"}},
		"needs --diff":                     {Rules: []string{"guard-removed"}},
		"not a valid pattern":              {Exclude: []string{"[a"}},
	} {
		options.Dir = folder.Path
		if _, err := scan.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := run(t, fixture.New(t, fixture.Files{"A.sol": vault}), scan.Options{}).Findings[0]
	if want.Location.Line != fixture.VaultLine || want.Rule != "reentrancy" || want.Level != finding.Error {
		t.Fatalf("got %+v", want)
	}
	for name, text := range map[string]string{
		"crlf.sol": edit(vault, "\n", "\r\n"), "doubled cr.sol": edit(vault, "\n", "\r\r\n"), "cr.sol": edit(vault, "\n", "\r"),
		"bom.sol":    "\ufeff" + vault,
		"latin1.sol": edit(vault, "Vault {", "Vault { // caf\xe9"), "合约 (1)/NO-NEWLINE.SOL": strings.TrimSpace(vault),
	} {
		result := run(t, fixture.New(t, fixture.Files{name: text}), scan.Options{})
		if expect(t, result, name); len(result.Findings) == 1 {
			got := result.Findings[0]
			got.Location.Path = "A.sol"
			if got.Location != want.Location || got.Fingerprint != want.Fingerprint {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestHiddenFindingsAreCounted(t *testing.T) {
	for level, want := range map[string][2]int{"note": {1, 0}, "warning": {0, 1}} {
		folder := fixture.New(t, fixture.Files{"stip-ci.toml": "rules.reentrancy.level = '" + level + "'", "A.sol": vault})
		if result := run(
			t,
			folder,
			scan.Options{Level: finding.Error},
		); result.Findings != nil ||
			[2]int{result.NotesHidden, result.WarningsHidden} != want {
			t.Errorf("%s: got %+v", level, result)
		}
	}
}

func TestBaseline(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"B.sol": vault})
	stored, err := run(t, folder, scan.Options{}).Baseline()
	if err != nil {
		t.Fatal(err)
	}
	folder.Write(
		fixture.Files{"stip-ci.toml": "baseline = 'known.json'", "known.json": string(stored), "B.sol": "\n\n" + vault, "A.sol": vault},
	)
	expect(t, run(t, folder, scan.Options{}), "A.sol")
	expect(t, run(t, folder, scan.Options{Paths: []string{"A.sol"}, PreCommit: true}), "A.sol")
	expect(t, run(t, folder, scan.Options{NoBaseline: true}), "A.sol B.sol")
	folder.Remove("B.sol")
	if result := run(t, folder, scan.Options{}); result.Findings != nil || result.Known != 1 || !result.Filtered {
		t.Errorf("after a rename: got %+v", result)
	}
}

func TestSettingsCannotReachOutOfTheRepository(t *testing.T) {
	for _, files := range []fixture.Files{
		{"repo/stip-ci.toml": "baseline = '../private'"},
		{"repo/stip-ci.toml": "weights = '.git/HEAD'"},
		{"repo/stip-ci.toml": "baseline = 'link'", "repo/link": "-> ../private"},
		{"repo/stip-ci.toml": "-> ../private"},
	} {
		folder := fixture.New(t, fixture.Files{"private": "secret = 1", "repo/.git/HEAD": "", "repo/A.sol": clean})
		folder.Write(files)
		if _, err := scan.Run(
			t.Context(),
			scan.Options{Dir: folder.Join("repo")},
		); err == nil ||
			!strings.Contains(err.Error(), "leads out of") {
			t.Errorf("%v gives %v", files, err)
		}
	}
}

// There are more files here than one batch holds, and all inherit from one of them.
func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	files := fixture.Files{"Vault.sol": vault}
	for i := range 1000 {
		files[fmt.Sprintf("%d/%d.sol", i%7, i)] = fmt.Sprintf(`import "../Vault.sol"; contract V%d is Vault {}`, i)
	}
	folder := fixture.New(t, files)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var last [2]int
	want := run(t, folder, scan.Options{Progress: func(done, total int) { last = [2]int{done, total} }})
	runtime.GOMAXPROCS(8)
	if expect(t, want, "Vault.sol"); last != [2]int{1001, 1001} || !reflect.DeepEqual(run(t, folder, scan.Options{}), want) {
		t.Errorf("the results differ, or progress ended at %v", last)
	}
}

func TestAnInterruptedScanHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	folder := fixture.New(t, fixture.Files{"A.sol": clean, "B.sol": clean})
	if result, err := scan.Run(
		ctx,
		scan.Options{Dir: folder.Path, Progress: func(int, int) { cancel() }},
	); result != nil ||
		!errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", result, err)
	}
}

// describe leaves out the rules' pages.
func describe(result *scan.Result) string {
	brief := *result
	brief.Rules = nil
	return fmt.Sprintf("%+v", brief)
}
