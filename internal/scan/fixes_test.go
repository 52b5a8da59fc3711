package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// titles gives that of each finding's fix, or "none".
func titles(result *scan.Result) string {
	var all []string
	for _, found := range result.Findings {
		if len(found.Fixes) == 0 {
			all = append(all, "none")
		} else {
			all = append(all, found.Fixes[0].Title)
		}
	}
	return strings.Join(all, "; ")
}

func mend(t *testing.T, folder fixture.Folder, options scan.Options) []scan.Mended {
	t.Helper()
	options.Dir = folder.Path
	mended, err := scan.Mend(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return mended
}

func TestADraftThatKeepsTheFindingIsNotOffered(t *testing.T) {
	// The write cannot move, and this nonReentrant locks nothing.
	idle := edit(vault, "        balances[msg.sender] = 0;", "        if (amount > 0) { balances[msg.sender] = 0; }",
		"    function deposit", "    bool busy;\n    modifier nonReentrant() { require(!busy); _; }\n    function deposit")
	sound := edit(idle, "_; }", "busy = true; _; busy = false; }")
	result := run(t, fixture.New(t, fixture.Files{"Idle.sol": idle, "Sound.sol": sound}), scan.Options{Fixes: scan.AllFixes})
	if got := titles(result); got != "none; Add nonReentrant to withdraw" || len(result.Findings[0].Drafts) == 0 {
		t.Errorf("got %s", got)
	}
}

func TestChecksOfAFileThatIsCostlyToAnalyseCountForMore(t *testing.T) {
	rounds := "    uint mixed;\n    function mix(uint a) external { require(msg.sender == address(1)); unchecked { " +
		strings.Repeat("a=a*a/a;mixed+=a;", 1000) + "} }\n"
	files := fixture.Files{}
	for i := range 10 { // as many as the budget allows if they are plain
		files[fmt.Sprintf("A%d.sol", i)] = edit(vault, "    function deposit", rounds+"    function deposit")
	}
	result := run(t, fixture.New(t, files), scan.Options{Fixes: scan.EditorFixes})
	if len(result.Findings) != len(files) || result.FixesUntried == 0 {
		t.Errorf("of %d findings, %d were not tried", len(result.Findings), result.FixesUntried)
	}
}

func TestChecksStopAtTheBudgetAndSkipWhatIsNotShown(t *testing.T) {
	files := fixture.Files{}
	for i := range 12 {
		files[fmt.Sprintf("a/A%02d.sol", i)] = suppressed(vault, "stip-ci-disable-next-line reentrancy -- known")
		files[fmt.Sprintf("b/B%02d.sol", i)] = vault
	}
	folder := fixture.New(t, files)
	result := run(t, folder, scan.Options{Fixes: scan.EditorFixes})
	if got := titles(result); strings.Count(got, "Update") != 10 || !strings.HasSuffix(got, "none; none") || result.FixesUntried != 2 {
		t.Errorf("got %s, with %d untried", got, result.FixesUntried)
	}
	if got := titles(run(t, folder, scan.Options{})); strings.Contains(got, "Update") {
		t.Errorf("with no budget, got %s", got)
	}
}

func TestMendMakesSeveralFixesInOneFunction(t *testing.T) {
	careless := edit(vault, "(bool ok, ) = ", "", "        require(ok);\n", "")
	heir := "pragma solidity ^0.8.20;\nimport \"./A.sol\";\ncontract Heir is Vault {}\n"
	folder := fixture.New(t, fixture.Files{"A.sol": careless, "Heir.sol": heir})
	mended := mend(t, folder, scan.Options{})
	want := edit(fixture.MendedVault, "bool ok", "bool success", "require(ok)", `require(success, "payment failed")`)
	if got := folder.Read("A.sol"); got != want || len(mended) != 1 || len(mended[0].Fixed) != 2 {
		t.Errorf("got %+v and\n%s", mended, got)
	}
}

func TestARemovedGuardIsPutBack(t *testing.T) {
	const market = `pragma solidity ^0.8.20;
contract Market {
    address owner = msg.sender;
    uint256 public fee;
    string public motto;
    modifier only(address who) { require(msg.sender == who); _; }
    function setMotto(string calldata next) external only(owner) {
        motto = next;
    }
    function setFee(uint256 next) external {
        require(msg.sender == owner, "not the owner");
        fee = next;
    }
    function buy() external payable { require(msg.value >= fee); }
}
`
	opened := edit(market, " only(owner)", "", "        require(msg.sender == owner, \"not the owner\");\n", "")
	folder := fixture.Repository(t, fixture.Files{"A.sol": market})
	options := scan.Options{Diff: "main", Fixes: scan.AllFixes}

	folder.Write(fixture.Files{"A.sol": edit(opened, "address owner", "address boss")})
	if got := titles(run(t, folder, options)); got != "none; none" {
		t.Errorf("with no owner left, got %s", got)
	}
	folder.Write(fixture.Files{"A.sol": opened})
	if mended := mend(t, folder, options); folder.Read("A.sol") != market {
		t.Errorf("got %+v and\n%s", mended, folder.Read("A.sol"))
	}
}
