package guardremoved_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
	"github.com/stip-ci/stip-ci/solparser"
)

const market = `pragma solidity ^0.8.20;
abstract contract Owned {
    address owner = msg.sender;
    modifier onlyOwner() virtual { require(msg.sender == owner); _; }
    function setOwner(address next) external onlyOwner { owner = next; }
    function setTreasury(address next) public virtual onlyOwner { treasury = next; }
    address treasury;
}
contract Market is Owned, Absent {
    uint256 fee; bool ready; address keeper = msg.sender; IBridge bridge; address remote;
    mapping(uint256 => address) holder; mapping(address => uint256) balance;
    modifier onlyRemoteAdmin() { require(bridge.sender() == remote); _; }
    modifier whenReady() { require(ready); _; }
    function setFee(uint256 next) external onlyOwner { fee = next; }
    function setKeeper(address next) external { if (msg.sender != keeper) revert(); keeper = next; }
    function start(uint256 first) external { require(!ready, "once"); ready = true; fee = first; }
    function mint(uint256 id) external payable whenReady { holder[id] = msg.sender; balance[msg.sender] += msg.value; }
    function burn(uint256 id) external { require(holder[id] == msg.sender); delete holder[id]; }
    function leave() external { require(balance[msg.sender] > 0); balance[msg.sender] = 0; }
    function relay(uint256 next) external onlyRemoteAdmin { fee = next + 1; }
    function upgrade(address next) external onlyOwner { Utils.upgradeTo(next); }
    function peek() external view onlyOwner returns (uint256) { return fee; }
    function _authorizeUpgrade(address) internal override onlyOwner {}
    function setUp() external initializer { _setUp(); }
    function _setUp() internal onlyInitializing { fee = 5; }
    mapping(address => bool) member;
    function _demand(address who) private view { if (!member[who]) revert(); }
    modifier members() { _demand(msg.sender); _; }
    function admit(address who) external members { if (!member[who]) member[who] = true; }
    modifier onlyCouncil() { if (fee > 0) require(msg.sender == keeper); _; }
    function tune(address next) external onlyCouncil { treasury = next; }
    // more
}
interface IBridge { function sender() external view returns (address); }`

func inventory(t *testing.T, text string) []guardremoved.EntryPoint {
	t.Helper()
	tree := solparser.Parse(text)
	if len(tree.Errors) > 0 {
		t.Fatal(tree.Errors[0])
	}
	return guardremoved.Inventory(resolve.NewProgram(), &project.Source{Path: "A.sol", Tree: tree})
}

// compare edits the market by pairs of texts.
func compare(t *testing.T, edits ...string) ([]finding.Finding, []guardremoved.Exposure) {
	t.Helper()
	edited := market
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(edited, edits[i]) {
			t.Fatalf("nothing to edit: %s", edits[i])
		}
		edited = strings.ReplaceAll(edited, edits[i], edits[i+1])
	}
	return guardremoved.Compare(inventory(t, market), inventory(t, edited), finding.Warning)
}

func TestChanges(t *testing.T) {
	const setFee = "onlyOwner { fee = next;"
	for name, c := range map[string]struct {
		edits []string
		// want is the level and function of the one finding, and guard is in its message.
		want, guard string
	}{
		"a modifier dropped":       {[]string{setFee, "{ fee = next;"}, "warning setFee", "`onlyOwner`"},
		"an inline check dropped":  {[]string{"if (msg.sender != keeper) revert();", ""}, "warning setKeeper", "msg.sender != keeper"},
		"a check inverted":         {[]string{"msg.sender != keeper", "msg.sender == keeper"}, "warning setKeeper", "msg.sender != keeper"},
		"a check made conditional": {[]string{"msg.sender != keeper", "ready && msg.sender != keeper"}, "warning setKeeper", "keeper"},
		"a modifier emptied":       {[]string{"require(msg.sender == owner);", ""}, "warning onlyOwner", "`onlyOwner`"},
		"a modifier overridden":    {[]string{"// more", "modifier onlyOwner() override { _; }"}, "warning onlyOwner", "`onlyOwner`"},
		"an open override": {
			[]string{"// more", "function setTreasury(address next) public override { treasury = next; }"}, "warning setTreasury",
			"`onlyOwner`"},
		"the owner's setter opened": {[]string{"onlyOwner { owner", "{ owner"}, "warning setOwner", "`onlyOwner`"},
		"renamed as well": {[]string{"setFee(uint256 next) external onlyOwner", "newFee(uint256 next) external"},
			"warning newFee", ""},
		"another parameter as well": {[]string{"next) external " + setFee, "next, bool) external { fee = 2 * next;"},
			"warning setFee", ""},
		"its contract renamed too":  {[]string{"Market", "Shop", setFee, "{ fee = next;"}, "warning setFee", ""},
		"replaced by a state check": {[]string{setFee, "whenReady { fee = next;"}, "warning setFee", "`onlyOwner`"},
		"replaced by a balance": {[]string{setFee, "{ require(balance[msg.sender] > 0); fee = next;"}, "warning setFee",
			"`onlyOwner`"},
		"replaced by unread code":    {[]string{setFee, "council { fee = next;"}, "note setFee", "`onlyOwner`"},
		"a holder's check dropped":   {[]string{"require(holder[id] == msg.sender);", ""}, "warning burn", "holder[id]"},
		"a guard known by name only": {[]string{"external onlyRemoteAdmin", "external"}, "warning relay", "`onlyRemoteAdmin`"},
		"a missing library's call":   {[]string{"onlyOwner { Utils", "{ Utils"}, "warning upgrade", "`onlyOwner`"},
		"a missing base's hook":      {[]string{"override onlyOwner {}", "override {}"}, "warning _authorizeUpgrade", "`onlyOwner`"},
		"an initialiser's check": {[]string{`require(!ready, "once");`, ""}, "warning start",
			"one run by `require(!ready"},
		"an initialiser's write":        {[]string{"ready = true;", ""}, "warning start", "require(!ready"},
		"an initializer with helpers":   {[]string{"external initializer", "external"}, "warning setUp", "`initializer`"},
		"a check that the body repeats": {[]string{"external members", "external"}, "warning admit", "`members`"},
		"a guard that waits for set-up": {[]string{"external onlyCouncil", "external"}, "warning tune", "`onlyCouncil`"},
		"in a mock":                     {[]string{"Market is Owned", "MockMarket is Owned", setFee, "{ fee = next;"}, "note setFee", ""},

		"a modifier renamed":        {edits: []string{"onlyOwner", "byBoss"}},
		"a modifier inlined":        {edits: []string{setFee, "{ require(owner == msg.sender); fee = next;"}},
		"a named guard inlined":     {edits: []string{"onlyRemoteAdmin { fee", "{ require(remote == bridge.sender()); fee"}},
		"another role":              {edits: []string{setFee, "{ require(msg.sender == keeper); fee = next;"}},
		"a holder for the owner":    {edits: []string{setFee, "{ require(holder[next] == msg.sender); fee = next;"}},
		"the owner for a once flag": {edits: []string{`external { require(!ready, "once");`, "external onlyOwner {"}},
		"moved to the heir": {edits: []string{"virtual onlyOwner { treasury", "virtual { treasury",
			"// more", "function setTreasury(address next) public override onlyOwner { super.setTreasury(next); }"}},
		"a balance check dropped":  {edits: []string{"require(balance[msg.sender] > 0);", ""}},
		"a state modifier dropped": {edits: []string{"payable whenReady", "payable"}},
		"a reinitializer":          {edits: []string{"external initializer", "external reinitializer(2)"}},
		"a view opened":            {edits: []string{"view onlyOwner", "view"}},
		"a function disabled":      {edits: []string{setFee, "{ revert();"}},
		"a function deleted":       {edits: []string{"function setFee(uint256 next) external " + setFee + " }", ""}},
		"a way to reset the flag":  {edits: []string{"// more", "function stop() external onlyOwner { ready = false; }"}},
	} {
		t.Run(name, func(t *testing.T) {
			findings, _ := compare(t, c.edits...)
			var got []string
			for _, found := range findings {
				got = append(got, fmt.Sprint(found.Level, " ", found.Function))
				if !strings.Contains(found.Message, c.guard) {
					t.Errorf("%q does not name %s", found.Message, c.guard)
				}
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatAnOpenSetterExposesIsListed(t *testing.T) {
	_, exposures := compare(t, "onlyOwner { owner", "{ owner")
	isFee := func(e guardremoved.Exposure) bool {
		return e.Entry == "Market.setFee" && strings.Contains(e.Text, "a change elsewhere")
	}
	if !slices.ContainsFunc(exposures, isFee) {
		t.Errorf("got %+v", exposures)
	}
}

func TestExposuresPutTheGravestFirst(t *testing.T) {
	_, exposures := compare(t, "if (msg.sender != keeper) revert();", "", "// more", `
		function sweep() external onlyOwner { fee = 0; }
		function tip() external payable { balance[owner] += msg.value; }
		function look() external view returns (uint256) { return fee; }`)
	var got []string
	for _, exposure := range exposures {
		got = append(got, exposure.Entry+": "+exposure.Text)
	}
	want := "Market.setKeeper: It was guarded by `msg.sender != keeper`, and now anyone can call it.\n" +
		"Market.tip: It is new, and anyone can call it.\n" +
		"Market.sweep: It is new, and `onlyOwner` guards it."
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
