package scan_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

const (
	pays       = `(bool ok, ) = to.call{value: amount}(""); require(ok);`
	payMethod  = "function pay(address to, uint256 amount)"
	paysOrNot  = "<<|" + pays + ">>"
	silencesIt = "\n// stip-ci-disable-next-line reentrancy -- fine\n"
)

// books has a suppressed flaw that only booksUser shows.
const (
	books = "library Books { struct S { mapping(address => uint256) owed; } function other() internal { BODY }\n" +
		"function settle(S storage s) internal { address to = msg.sender; uint256 amount = s.owed[to];" + silencesIt + pays +
		" s.owed[to] = 0; } }\ncontract Beside {}"
	booksUser = `import "./Books.sol"; contract User { Books.S s; function withdraw() external { Books.settle(s); }
		function deposit() external payable { s.owed[msg.sender] += msg.value; } }`
)

// payer is a vault that pays with a statement of its own choosing, and clears the balance afterwards.
func payer(head, payment string) string {
	return edit(vault, "contract Vault {", head, `(bool ok, ) = msg.sender.call{value: amount}("");`, payment, "require(ok);", "")
}

// linked has a group of files for each way in which an edit of one file brings a finding to another.
// Each `<<safe|flawed>>` is such an edit.
var linked = fixture.Files{
	"Send.sol": "library Send { " + payMethod + " internal { " + paysOrNot + " } }",
	"Wrap.sol": `import "./Send.sol"; library Wrap { function give(address to, uint256 amount) internal { Send.pay(to, amount); }
		function twice(uint256 n) internal pure returns (uint256) { return 2 * n; } }`,
	"ByLibrary.sol": payer(`import "./Wrap.sol"; contract ByLibrary { using Wrap for address;`, "msg.sender.give(amount);"),
	"Doubler.sol":   `import "./Wrap.sol"; contract Doubler { function f(uint256 n) external pure { Wrap.twice(n); } }`,

	"Books.sol": edit(books, "BODY", "", silencesIt, "<<"+silencesIt+"|>>"),
	"User.sol":  booksUser,

	"Free.sol":   payMethod + " { " + paysOrNot + " }",
	"ByFree.sol": payer(`import {pay as give} from "./Free.sol"; contract ByFree {`, "give(msg.sender, amount);"),

	"Guard.sol":   edit(lock, "require(!entered);", "<<require(!entered);|>>"),
	"Renamer.sol": `import {Guard as Lock} from "./Guard.sol";`,
	"Middle.sol":  `import "./Renamer.sol"; abstract contract Middle is Lock {}`,
	"Heir.sol":    edit(vault, "contract Vault", `import "./Middle.sol"; contract Heir is Middle`, "external", "external guarded"),

	"ITreasury.sol": "interface ITreasury { " + payMethod + " external; }",
	"Treasury.sol":  `import "./ITreasury.sol"; contract Treasury is ITreasury { ` + payMethod + " external { " + paysOrNot + " } }",
	"Direct.sol":    payer(`import "./ITreasury.sol"; contract Direct { ITreasury immutable treasury;`, "treasury.pay(msg.sender, amount);"),
	"IRegistry.sol": `import "./ITreasury.sol"; interface IRegistry { function chest() external view returns (ITreasury); }`,
	"ByGetter.sol": payer(`import "./IRegistry.sol"; contract ByGetter { IRegistry immutable registry;`,
		"registry.chest().pay(msg.sender, amount);"),
	"Types.sol":   `import "./ITreasury.sol"; library Types { struct Parties { ITreasury bank; } }`,
	"ByField.sol": payer(`import "./Types.sol"; contract ByField { Types.Parties parties;`, "parties.bank.pay(msg.sender, amount);"),

	"IRelay.sol": "interface IRelay { function forward(address to, uint256 amount) external; function ping() external; }",
	"Steps.sol": `import "./IRelay.sol"; abstract contract Steps is IRelay { function ping() external {}
		function forward(address to, uint256 amount) external { step(to, amount); } function step(address, uint256) internal virtual; }`,
	"Relay.sol": `import "./Steps.sol"; import "./ITreasury.sol"; contract Relay is Steps { ITreasury immutable treasury;
		function step(address to, uint256 amount) internal override { treasury.pay(to, amount); } }`,
	"ByRelay.sol": payer(`import "./IRelay.sol"; contract ByRelay { IRelay immutable relay;`, "relay.forward(msg.sender, amount);"),
	"Pinger.sol":  `import "./IRelay.sol"; contract Pinger { IRelay relay; function f() external { relay.ping(); } }`,

	"Store.sol": `library Store { struct S { address owner; address target; }
		function get() internal pure returns (S storage s) { bytes32 at = keccak256("store"); assembly { s.slot := at } } }`,
	"Setter.sol": `import "./Store.sol"; contract Setter {
		function set(address target) external { <<require(msg.sender == Store.get().owner);|>> Store.get().target = target; } }`,
	"Runner.sol": `import "./Store.sol"; contract Runner {
		fallback() external { (bool ok, ) = Store.get().target.delegatecall(msg.data); require(ok); } }`,
}

var choice = regexp.MustCompile(`(?s)<<(.*?)\|(.*?)>>`)

// chosen gives the linked files, with the flawed edit made in some of them.
func chosen(flawed map[string]bool) fixture.Files {
	files := fixture.Files{}
	for name, text := range linked {
		files[name] = choice.ReplaceAllString(text, map[bool]string{false: "$1", true: "$2"}[flawed[name]])
	}
	return files
}

func places(result *scan.Result) (found []string) {
	for _, f := range result.Findings {
		found = append(found, fmt.Sprintf("%s %s:%d", f.Rule, f.Location.Path, f.Location.Line))
	}
	return found
}

func TestADiffReportsWhatTwoFullScansDifferBy(t *testing.T) {
	editable := slices.DeleteFunc(slices.Sorted(maps.Keys(linked)), func(name string) bool { return !choice.MatchString(linked[name]) })
	rules := []string{"reentrancy", "delegatecall", "access-control"}
	random, brought := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for round := range 3 * len(editable) {
		// Each edit is first made alone, and then among others that may be made or undone.
		before, after := map[string]bool{}, map[string]bool{editable[round%len(editable)]: true}
		if round >= len(editable) {
			for _, name := range editable {
				before[name], after[name] = random.IntN(2) == 0, random.IntN(2) == 0
			}
		}
		repo := fixture.Repository(t, chosen(before))
		recorded, err := run(t, repo, scan.Options{Rules: rules}).Baseline()
		if err != nil {
			t.Fatal(err)
		}
		repo.Write(chosen(after))
		repo.Write(fixture.Files{"old.json": string(recorded)})
		whole := run(t, repo, scan.Options{Rules: rules, Baseline: "old.json"})
		want := places(whole)
		for _, everything := range []bool{false, true} {
			if got := places(run(t, repo, scan.Options{Rules: rules, Diff: "main", Everything: everything})); !slices.Equal(got, want) {
				t.Errorf("from %v to %v: got %v, want %v", before, after, got, want)
			}
		}
		for _, found := range whole.Findings {
			brought[strings.TrimSuffix(found.Location.Path, ".sol")] = true
		}
	}
	for name := range strings.FieldsSeq("ByLibrary Books ByFree Heir Direct ByGetter ByField ByRelay Runner") {
		if !brought[name] {
			t.Errorf("no edit brought a finding to %s; they did to %v", name, brought)
		}
	}
}

func TestADiffLeavesOutWhatCannotRunOrCallTheEditedCode(t *testing.T) {
	for edited, want := range map[string]string{
		"Send.sol":     "ByLibrary Send Wrap",
		"Guard.sol":    "Guard Heir Middle",
		"Treasury.sol": "ByField ByGetter ByRelay Direct ITreasury Relay Treasury",
	} {
		repo := fixture.Repository(t, chosen(map[string]bool{edited: true}))
		repo.Write(chosen(nil))
		if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != len(strings.Fields(want)) {
			t.Errorf("an edit of %s scans %d files, want %s", edited, result.Scanned, want)
		}
	}
}

func TestADiffLeavesOutTheCallersOfAnInterfaceWithManyImplementers(t *testing.T) {
	for others, scanned := range map[int]int{3: 3, 5: 2} {
		files := fixture.Files{"ITreasury.sol": linked["ITreasury.sol"], "Direct.sol": linked["Direct.sol"]}
		files["Treasury.sol"] = chosen(nil)["Treasury.sol"]
		for i := range others {
			files[fmt.Sprintf("Other%d.sol", i)] = edit(files["Treasury.sol"], "contract Treasury", fmt.Sprint("contract Other", i))
		}
		repo := fixture.Repository(t, files)
		repo.Write(fixture.Files{"Treasury.sol": chosen(map[string]bool{"Treasury.sol": true})["Treasury.sol"]})
		only := []string{"reentrancy"}
		whole, result := run(t, repo, scan.Options{Rules: only}), run(t, repo, scan.Options{Rules: only, Diff: "main"})
		if result.Scanned != scanned || !slices.Equal(places(result), places(whole)) {
			t.Errorf("beside %d: %d files give %v, want %d and %v", others, result.Scanned, places(result), scanned, places(whole))
		}
	}
}

func TestASuppressionThatOnlyAnUnaffectedFileUsesIsNotCalledUnused(t *testing.T) {
	repo := fixture.Repository(t, fixture.Files{"Books.sol": edit(books, "BODY", ""), "User.sol": booksUser})
	repo.Write(fixture.Files{"Books.sol": edit(books, "BODY", "return;")})
	result := run(t, repo, scan.Options{Diff: "main", Rules: []string{"reentrancy"}})
	if expect(t, result, ""); result.Suppressed != 1 || len(result.Changes) > 0 {
		t.Errorf("got %s", describe(result))
	}
}

func TestAnEditOfVeryManyFunctionsReachesAllThatImportThem(t *testing.T) {
	var functions strings.Builder
	for i := range 300 {
		fmt.Fprintf(&functions, "function f%d() internal { BODY }\n", i)
	}
	library := "library Many {" + functions.String() + "}"
	repo := fixture.Repository(t, fixture.Files{
		"Many.sol": edit(library, "BODY", ""), "Importer.sol": `import "./Many.sol";`, "Apart.sol": clean,
	})
	repo.Write(fixture.Files{"Many.sol": edit(library, "BODY", "return;")})
	if result := run(t, repo, scan.Options{Diff: "main"}); result.Scanned != 2 {
		t.Errorf("%d files were scanned", result.Scanned)
	}
}

func TestADiffFollowsAChainOfCallsAsFarAsTheAnalysisDoes(t *testing.T) {
	const link = `import "./C%[2]d.sol"; contract C%[1]d { C%[2]d immutable next;
		function pay%[1]d(address to, uint256 amount) external { next.pay%[2]d(to, amount); } }`
	files := fixture.Files{"C0.sol": "contract C0 { function pay0(address to, uint256 amount) external { BODY } }"}
	for i := range 6 {
		files[fmt.Sprintf("C%d.sol", i+1)] = fmt.Sprintf(link, i+1, i)
		head := fmt.Sprintf(`import "./C%[1]d.sol"; contract V%[1]d { C%[1]d immutable first;`, i)
		files[fmt.Sprintf("V%d.sol", i)] = payer(head, fmt.Sprintf("first.pay%d(msg.sender, amount);", i))
	}
	last := files["C0.sol"]
	files["C0.sol"] = edit(last, "BODY", "")
	repo, only := fixture.Repository(t, files), []string{"reentrancy"}
	expect(t, run(t, repo, scan.Options{Rules: only}), "")
	repo.Write(fixture.Files{"C0.sol": edit(last, "BODY", pays)})
	whole, result := run(t, repo, scan.Options{Rules: only}), run(t, repo, scan.Options{Rules: only, Diff: "main"})
	if len(whole.Findings) < 2 || !slices.Equal(places(result), places(whole)) || result.Unchanged == 0 {
		t.Errorf("got %v with %d files unchanged, want %v", places(result), result.Unchanged, places(whole))
	}
}
