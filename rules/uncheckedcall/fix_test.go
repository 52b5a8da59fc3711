package uncheckedcall_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix/fixtest"
	"github.com/stip-ci/stip-ci/rules/uncheckedcall"
)

func frame(version, libraries, using string) string {
	return "pragma solidity ^" + version + `;
interface IERC20 { function transfer(address to, uint256 sum) external returns (bool); }
` + libraries + `
contract Payer {
    ` + using + `
    IERC20 token;
    address[] queue;
    address payable leader;
    mapping(address => uint256) owed;
    function lead() external payable { leader = payable(msg.sender); owed[msg.sender] += msg.value; }
    function pay(uint256 sum, address payable[] memory all) public {
        owed[msg.sender] -= sum;
        %s
    }
}`
}

func TestFixRequiresTheResult(t *testing.T) {
	fixtest.Check(t, uncheckedcall.Rule, frame("0.8.20", "", ""), map[string]string{
		"of send":    `«→require(»payable(msg.sender).send(sum)«→, "payment failed")»;`,
		"of a token": `«→require(»token.transfer(msg.sender, sum)«→, "transfer failed")»;`,
		"of all the tokens": `«→require(»token.transfer(leader, 1)«→, "transfer failed")»;
            «→require(»token.transfer(msg.sender, sum)«→, "transfer failed")»;`,
		"of a low-level call": `«→(bool success, ) = »msg.sender.call{value: sum}(""); // pay` +
			"«→\n        require(success, \"payment failed\");»",
		"under a free name": `bool success; «→(bool succeeded, ) = »msg.sender.call{value: sum}("");` +
			`«→ require(succeeded, "payment failed");»`,
		"that is declared": `(bool ok, ) = msg.sender.call{value: sum}("");` + "«→\n        require(ok, \"payment failed\");»",

		"not where another user could refuse":  `leader.send(sum);`,
		"not where it is meant":                `payable(msg.sender).send(sum); // Unchecked on purpose.`,
		"not for a refund of gas":              `payable(msg.sender).send(tx.gasprice * (sum - gasleft()));`,
		"not to someone whom the caller names": `payable(address(uint160(sum))).send(sum);`,
		"not for more than there is":           `payable(msg.sender).send(address(this).balance + sum);`,
		"not to the contract itself":           `payable(address(this)).send(sum);`,
		"not to a fixed party":                 `payable(address(1)).send(sum);`,
		"not where the result is waved away":   `(bool ok, ) = msg.sender.call{value: sum}(""); (ok);`,
		"not of a token in a loop":             `for (uint256 i; i < all.length; i++) { token.transfer(queue[i], sum); }`,
		"of a token to the caller's own list": `for (uint256 i; i < all.length; i++) {
			«→require(»token.transfer(all[i], sum)«→, "transfer failed")»; }`,
		"not in a helper for any payee": `give(payable(msg.sender), sum); }
			function give(address payable to, uint256 sum) internal { to.send(sum);`,
		"not in a helper that a loop also calls": `give(msg.sender, sum); }
			function payAll() external { for (uint256 i; i < queue.length; i++) give(queue[i], 1); }
			function give(address to, uint256 sum) internal { token.transfer(to, sum);`,
		"not in a loop": `for (uint256 i; i < all.length; i++) { all[i].send(sum); }`,
	})
	fixtest.Check(t, uncheckedcall.Rule, frame("0.4.24", "", ""), map[string]string{
		"before 0.5":     `«→require(»msg.sender.call.value(sum)()«→)»;`,
		"before an else": `if (sum == 0) throw; if (sum > 1) «→{ if (!(»msg.sender.send(sum)«→)) throw»;«→ }» else leader = 0;`,
		"with throw":     `if (sum == 0) throw; «→if (!(»msg.sender.send(sum)«→)) throw»;`,
	})
}

func TestFixSparesATokenThatAlwaysGivesFalse(t *testing.T) {
	const coin = `contract Coin { uint256 moved; function transfer(address, uint256 sum) external returns (bool) { moved += sum; } }`
	fixtest.Check(t, uncheckedcall.Rule, frame("0.8.20", coin, "Coin coin = new Coin();"), map[string]string{
		"by forgetting to return": `coin.transfer(msg.sender, sum);`,
	})
}

func TestFixUsesTheSafeWrapper(t *testing.T) {
	const body = ` { require(IERC20(token).transfer(to, sum)); } }`
	const safeERC20 = `library SafeERC20 { function safeTransfer(IERC20 token, address to, uint256 sum) internal` + body
	const helper = `library TransferHelper { function safeTransfer(address token, address to, uint256 sum) internal` + body
	const ownToken = `interface ICoin { function transfer(address to, uint256 sum) external returns (bool); }`
	const using = "using SafeERC20 for IERC20;"
	for _, c := range []struct{ name, libraries, using, code string }{
		{"attached", safeERC20, using, `token.«transfer→safeTransfer»(msg.sender, sum);`},
		{"attached with no source", "", using, `token.«transfer→safeTransfer»(msg.sender, sum);`},
		{
			"not with no source, on a type that it cannot take", ownToken, "using SafeERC20 for ICoin; ICoin coin;",
			`«→require(»coin.transfer(msg.sender, sum)«→, "transfer failed")»;`,
		},
		{"not where the author avoids it", safeERC20, using, `if (sum > 9) token.transfer(msg.sender, 9); else token.safeTransfer(msg.sender, sum);`},
		{"not attached", safeERC20, "", `«token.transfer(→SafeERC20.safeTransfer(token, »msg.sender, sum);`},
		{"that takes an address", helper, "", `«token.transfer(→TransferHelper.safeTransfer(address(token), »msg.sender, sum);`},
	} {
		fixtest.Check(t, uncheckedcall.Rule, frame("0.8.20", c.libraries, c.using), map[string]string{c.name: c.code})
	}
}
