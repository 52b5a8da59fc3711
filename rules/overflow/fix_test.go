package overflow_test

import (
	"testing"

	"github.com/stip-ci/stip-ci/internal/fix/fixtest"
	"github.com/stip-ci/stip-ci/rules/overflow"
)

func frame(version, members string) string {
	return "pragma solidity ^" + version + `;
library SafeMath { function add(uint256 a, uint256 b) internal pure returns (uint256 c) { c = a + b; require(c >= a); } }
contract Token {
    mapping(address => uint256) owed;
    uint256 total;
    uint128 small;
    function next() internal returns (address) { total = 0; return msg.sender; }
    ` + members + `
    function change(address who, uint256 x, uint256 y, int256 z) public {
        %s
    }
}`
}

func TestFixUsesACheckedHelper(t *testing.T) {
	fixtest.Check(t, overflow.Rule, frame("0.6.0", "using SafeMath for uint256;"), map[string]string{
		"attached":            `«owed[who] += x→owed[who] = owed[who].add(x)»;`,
		"in parentheses":      `total = «(x / 2) + (y)→(x / 2).add(y)»;`,
		"beside a constant":   `total = «5 + x→SafeMath.add(5, x)»;`,
		"the inner sum first": `require(«x + y→x.add(y)» + total < 25); owed[who] = x;`,
		"a key that acts":     `owed[next()] += x;`,
	})
	const safeSub = "function safeSub(uint a, uint b) internal pure returns (uint) { require(b <= a); return a - b; }"
	fixtest.Check(t, overflow.Rule, frame("0.6.0", safeSub), map[string]string{"inherited": `«total -= x→total = safeSub(total, x)»;`})
	const clamping = "function sub(uint a, uint b) internal pure returns (uint) { return b > a ? 0 : a - b; }"
	fixtest.Check(t, overflow.Rule, frame("0.6.0", clamping), map[string]string{
		"not one that clamps": "«→require(total >= x, \"underflow\");\n        »total -= x;",
	})
}

func TestFixAddsABound(t *testing.T) {
	fixtest.Check(t, overflow.Rule, frame("0.4.24", ""), map[string]string{
		"a difference":                "«→require(owed[who] >= (x / 2));\n        »// Debit.\n        owed[who] -= x / 2;",
		"a product":                   "«→require(x == 0 || (x * y) / x == y);\n        »total = x * y;",
		"a lone arm":                  `if (y > 0) «→{ require(total >= x); »total -= x;«→ }»`,
		"one that may be skipped":     `total = y > 0 ? y * x : 0;`,
		"one after an effect":         `owed[next()] = total - x;`,
		"one that picks an arm":       `if (x - y > 0) total = 1; else total = 2;`,
		"one that is tested next":     `uint256 gap = x - y; if (x > y) total = gap;`,
		"one of the wrong record":     `require(y > 0 && owed[msg.sender] >= x); owed[who] -= x;`,
		"one that should be a credit": `owed[msg.sender] -= x; owed[who] -= x;`,
		"one behind a reversed test":  `if (owed[who] >= x) return; owed[who] -= x;`,
		"one behind a reversed flag":  `bool enough = owed[who] <= x; if (enough) { owed[who] -= x; }`,
		"a running total":             `uint256 feeGrowth = total; total = feeGrowth - x;`,
		"a loop's condition":          `while (total < x * y) total = 5;`,
	})
	fixtest.Check(t, overflow.Rule, frame("0.8.20", ""), map[string]string{
		"an unchecked sum":     `unchecked { «→require(total + x >= total, "overflow"); »total += x; }`,
		"a narrowing cast":     "«→require(x <= type(uint128).max, \"out of range\");\n        »small = uint128(x);",
		"a change of sign":     "«→require(z >= 0, \"out of range\");\n        »total = uint256(z);",
		"a wrap that is meant": `unchecked { total += x; } // overflow is desired`,
		"a helper's result": "«→require(half(x) <= type(uint128).max, \"out of range\");\n        »small = uint128(half(x));" +
			` } function half(uint256 x) internal pure returns (uint256) { return x / 2;`,
		"a sign that is tested next": `uint256 size = uint256(z); if (z > 0) total = size;`,
		"a sign that was tested":     `if (z > 0) small = 1; total = uint256(z);`,
		"unpacking a word":           `small = uint128(x); total = x >> 128;`,
		"a payment in too few bits":  `total = uint32(msg.value);`,
	})
}

func TestFixUsesSafeCast(t *testing.T) {
	const safeCast = `
library SafeCast { function toUint128(uint256 v) internal pure returns (uint128) { require(v < 2**128); return uint128(v); } }`
	fixtest.Check(t, overflow.Rule, frame("0.8.20", "")+safeCast, map[string]string{
		"at hand": `small = «uint128→SafeCast.toUint128»(x);`,
	})
}
