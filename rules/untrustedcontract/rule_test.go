package untrustedcontract_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/rules/untrustedcontract"
)

func TestCases(t *testing.T) { ruletest.Cases(t, untrustedcontract.Rule) }

// bank is a contract that keeps users' tokens, and whose f takes an address a and an amount n.
func bank(body string) string {
	return ruletest.Contract(`IERC20 token; mapping(address => bool) listed; mapping(address => mapping(address => uint)) held;
		mapping(address => Feed) feeds; Registry registry;
		function list(address a, Feed feed) external onlyOwner { listed[a] = true; feeds[a] = feed; }
		function withdraw(uint n) external { owed[msg.sender] -= n; token.transfer(msg.sender, n); }
		function f(address a, uint n) external { ` + body + ` }`)
}

func TestFacts(t *testing.T) {
	const pull, credit = `IERC20(a).transferFrom(msg.sender, address(this), n);`, `owed[msg.sender] += n;`
	ruletest.Facts(t, untrustedcontract.Rule, []ruletest.FactCase{
		{Name: "a field whose type is missing", Want: "-", Text: ruletest.Contract(`struct Order { Tick tick; }
			function exit(uint n) external { owed[msg.sender] -= n; }
			function f(Order calldata o, uint n) external { owed[msg.sender] += o.tick.scale(n); }`)},
		{Name: "a field that is an interface", Want: "answer-gives-amount", Text: ruletest.Contract(`struct Order { IFeed feed; }
			function exit(uint n) external { owed[msg.sender] -= n; }
			function f(Order calldata o, uint n) external { owed[msg.sender] += o.feed.scale(n); }`)},
		{Name: "any token", Text: bank(pull + credit), Want: "believes.credits told-to-pay no-sign-of-a-guard"},
		{Name: "listed token", Text: bank(`require(listed[a]);` + pull + credit), Want: "-"},
		{Name: "compared token", Text: bank(`require(a == address(token));` + pull + credit), Want: "-"},
		{Name: "token with a feed", Text: bank(pull + `owed[msg.sender] += n * feeds[a].price();`), Want: "-"},
		{Name: "shown to a registry", Text: bank(`registry.admit(a);` + pull + credit), Want: "may-be-vetted -gives-for-nothing"},
		{Name: "nothing backs the credit", Text: bank(pull + credit), Want: "gives-for-nothing"},
		{
			Name: "the answer is also what is paid in", Want: "-",
			Text: bank(`n = Farm(a).earned(); token.transferFrom(msg.sender, address(this), n);` + credit),
		},
		{Name: "books for each token", Text: bank(pull + `held[a][msg.sender] += n;`), Want: "-"},
		{Name: "admin only", Text: bank(`require(msg.sender == owner);` + pull + credit), Want: "-"},
		{Name: "asked for the amount", Text: bank(`token.transfer(msg.sender, Farm(a).earned());`), Want: "answer-gives-amount"},
		{Name: "asked for the token", Text: bank(`IERC20(Bond(a).underlying()).transfer(msg.sender, n);`), Want: "answer-gives-token"},
		{
			Name: "asked for the owner", Text: bank(`require(Farm(a).owner() == msg.sender); token.transfer(msg.sender, n);`),
			Want: "answer-admits-caller",
		},
		{Name: "minter is told the answer", Text: bank(`registry.mintReward(owner, Farm(a).earned());`), Want: "believes.orders"},
		{Name: "told to withdraw", Text: bank(`Farm(a).withdrawFor(msg.sender, n);` + credit), Want: "told-the-amount"},
		{Name: "measured gain", Text: bank(`uint had = token.balanceOf(address(this)); Farm(a).withdrawFor(msg.sender, n);
			owed[msg.sender] += token.balanceOf(address(this)) - had;`), Want: "-"},
		{Name: "callback", Text: bank(`token.transfer(a, n); Farm(a).onLoan(n, msg.data);`), Want: "-"},
		{Name: "permit", Text: bank(`address from = address(uint160(n)); Farm(a).permit(from, address(this), 1, 0, 27, 0, 0);
			token.transferFrom(from, a, 1);`), Want: "believes.pulls verifies-permit"},
	})
}
