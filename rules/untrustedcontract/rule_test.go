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
		{Name: "a treasury pays", Text: bank(pull + `Treasury(owner).transfer(address(token), msg.sender, n);`), Want: "believes.orders"},
		{
			Name: "a record that its own test seems to close", Want: "believes.credits",
			Text: bank(`require(feeds[a] != Feed(address(0))); feeds[a] = Feed(a);` + pull + credit +
				`} function join(address a) external { feeds[a] = Feed(a);`),
		},
		{Name: "listed token", Text: bank(`require(listed[a]);` + pull + credit), Want: "-"},
		{Name: "compared token", Text: bank(`require(a == address(token));` + pull + credit), Want: "-"},
		{Name: "token with a feed", Text: bank(pull + `owed[msg.sender] += n * feeds[a].price();`), Want: "-"},
		{Name: "shown to a registry", Text: bank(`registry.admit(a);` + pull + credit), Want: "may-be-vetted -gives-for-nothing"},
		{Name: "nothing backs the credit", Text: bank(pull + credit), Want: "gives-for-nothing"},
		{
			Name: "the answer is also what is paid in", Want: "-",
			Text: bank(`n = Farm(a).earned(); token.transferFrom(msg.sender, address(this), n);` + credit),
		},
		{
			Name: "a cut of the caller's own sum", Want: "answer-only-splits -gives-for-nothing",
			Text: bank(`uint cut = Farm(a).fee(); owed[msg.sender] -= n; token.transfer(a, cut); token.transfer(msg.sender, n - cut);`),
		},
		{
			Name: "a fee on top", Want: "gives-for-nothing",
			Text: bank(`uint fee = Farm(a).fee(); owed[msg.sender] -= n; token.transfer(a, fee);`),
		},
		{
			Name: "the answer is pulled from the one who gives it", Want: "-gives-for-nothing",
			Text: bank(`n = Farm(a).release(); token.transferFrom(a, address(this), n);` + credit),
		},
		{
			Name: "ether for a share of the answer", Want: "answer-gives-amount",
			Text: bank(`n = Farm(a).quote(); require(msg.value >= n / 100); payable(msg.sender).transfer(n);`),
		},
		{Name: "shown to a missing library", Text: bank(`Lists.mustHold(a);` + pull + credit), Want: "may-be-vetted -gives-for-nothing"},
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

func TestOtherWaysToBelieve(t *testing.T) {
	const pay = `token.transfer(msg.sender, n);`
	ruletest.Facts(t, untrustedcontract.Rule, []ruletest.FactCase{
		{Name: "a price", Text: bank(`require(msg.value >= n * Feed(a).price());` + pay), Want: "answer-gives-price"},
		{Name: "a limit", Text: bank(`require(n <= Farm(a).collateral());` + pay), Want: "answer-gives-limit gives-for-nothing"},
		{Name: "a limit on the caller's own funds", Text: bank(`require(n <= Farm(a).collateral()); owed[msg.sender] -= n;` + pay), Want: "-"},
		{Name: "a holding", Text: bank(`require(IERC20(a).balanceOf(msg.sender) > 0);` + pay), Want: "answer-lets-it-happen"},
		{Name: "its own factory", Text: bank(`require(Farm(a).factory() == owner);` + pay), Want: "answer-lets-it-happen gives-for-nothing"},
		{
			Name: "less what was paid", Want: "answer-gives-amount address-is-recorded gives-for-nothing",
			Text: bank(`n = Farm(a).earned() - held[a][msg.sender]; held[a][msg.sender] += n;` + pay),
		},
		{
			Name: "books for a contract that names its token", Want: "answer-gives-token",
			Text: bank(`held[a][msg.sender] -= n; IERC20(Bond(a).underlying()).transfer(msg.sender, n);`),
		},
		{
			Name: "books for the token that it names", Want: "-",
			Text: bank(`address t = Bond(a).underlying(); held[t][msg.sender] -= n; IERC20(t).transfer(msg.sender, n);`),
		},
		{Name: "a gain that is checked", Want: "-", Text: bank(`uint had = token.balanceOf(address(this)); n = Farm(a).redeem();
			require(token.balanceOf(address(this)) >= had + n); owed[msg.sender] += n;`)},
		{
			Name: "nothing for a fake", Want: "-",
			Text: bank(`IERC20(a).transferFrom(msg.sender, address(this), n); owed[msg.sender] += a == address(token) ? n : 0;`),
		},
		{
			Name: "an order that the contract pays for", Want: "believes.orders order-is-paid-for -gives-for-nothing",
			Text: bank(`token.approve(address(registry), n); registry.stakeFor(msg.sender, Farm(a).earned());`),
		},
	})
}

func TestRecordsThatEarn(t *testing.T) {
	farm := func(reward string) string {
		return ruletest.Contract(`IERC20 token; mapping(address => mapping(address => uint)) held; mapping(address => uint) rates;
			function f(address a, uint n) external { IERC20(a).transferFrom(msg.sender, address(this), n); held[a][msg.sender] += n; }
			function harvest(address a) external { ` + reward + ` }`)
	}
	ruletest.Facts(t, untrustedcontract.Rule, []ruletest.FactCase{
		{Name: "any token earns", Text: farm(`token.transfer(msg.sender, held[a][msg.sender]);`), Want: "record-earns-a-fixed-asset"},
		{Name: "at its own rate", Text: farm(`token.transfer(msg.sender, held[a][msg.sender] * rates[a]);`), Want: "-"},
		{Name: "in kind", Text: farm(`IERC20(a).transfer(msg.sender, held[a][msg.sender]);`), Want: "-"},
	})
}

func TestContractsThatAreShownTheAddress(t *testing.T) {
	showing := func(admit string) string {
		return bank(`registry.admit(a); IERC20(a).transferFrom(msg.sender, address(this), n); owed[msg.sender] += n;`) +
			`contract Registry { mapping(address => bool) known; event Seen(address); function admit(address a) external { ` + admit + ` } }`
	}
	ruletest.Facts(t, untrustedcontract.Rule, []ruletest.FactCase{
		{Name: "it demands a listing", Text: showing(`require(known[a]);`), Want: "-"},
		{Name: "it asks nothing", Text: showing(`emit Seen(a);`), Want: "believes.credits -may-be-vetted"},
	})
}

func TestFactsOfOtherCredits(t *testing.T) {
	const pull = `IERC20(a).transferFrom(msg.sender, address(this), n);`
	lender := func(body string) string {
		return bank(body + ` } mapping(address => uint) debt; mapping(address => uint) fee;
			function setFee(address a, uint n) external onlyOwner { fee[a] = n; }
			function borrow(uint n) external { debt[msg.sender] += n; token.transfer(msg.sender, n);`)
	}
	ruletest.Facts(t, untrustedcontract.Rule, []ruletest.FactCase{
		{Name: "a debt is paid off", Text: lender(pull + `debt[msg.sender] -= n;`), Want: "believes.credits gives-for-nothing"},
		{Name: "a balance goes down", Text: lender(pull + `owed[msg.sender] -= n;`), Want: "-"},
		{Name: "a record is set", Text: bank(pull + `owed[msg.sender] = n * 10;`), Want: "believes.credits gives-for-nothing"},
		{Name: "a stake is counted", Want: "believes.credits", Text: bank(pull + `owed[msg.sender]++; }
			function claim() external { token.transfer(msg.sender, owed[msg.sender]);`)},
		{Name: "less a fee", Text: lender(pull + `owed[msg.sender] += n - fee[a];`), Want: "gives-for-nothing -may-be-vetted"},
		{Name: "times a rate", Text: lender(pull + `owed[msg.sender] += n * fee[a];`), Want: "-"},
		{Name: "by its decimals", Text: lender(pull + `owed[msg.sender] += n / 10 ** fee[a];`), Want: "gives-for-nothing"},
		{Name: "ether or a token", Want: "gives-for-nothing",
			Text: bank(`if (a == address(0)) n = msg.value; else ` + pull + `owed[msg.sender] += n;`)},
		{Name: "all that is kept", Want: "answer-gives-token",
			Text: bank(`IERC20 t = IERC20(Farm(a).want()); t.transfer(msg.sender, t.balanceOf(address(this)));`)},
		{Name: "ether for any NFT", Want: "told-to-pay-another-amount", Text: bank(pull + `payable(msg.sender).transfer(1 ether);`)},
		{Name: "proceeds are shared out", Want: "believes.credits answer-gives-amount", Text: bank(`rate += Farm(a).collect(); }
			uint rate; function claim() external { token.transfer(msg.sender, owed[msg.sender] * rate);`)},
		{Name: "a named valuation", Want: "answer-lets-it-happen",
			Text: lender(`require(owed[owner] * Feed(a).price() < debt[owner]); token.transfer(msg.sender, 1e18);`)},
	})
}
