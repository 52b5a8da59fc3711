package segment_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
)

func outlineTokens(t *testing.T, members string) (tokens []segment.Token) {
	t.Helper()
	outlines, err := segment.Outlines(resolve.NewProgram(), ruletest.Source(t, ruletest.Contract("mapping(address => bool) listed; "+members)))
	if err != nil {
		t.Fatal(err)
	}
	for _, outline := range outlines {
		tokens = append(tokens, outline.Tokens...)
	}
	return tokens
}

func TestATokenOfAnOutlineHasItsRole(t *testing.T) {
	in := func(body string) string { return "function f(address payable a) external { " + body + " }" }
	// The first name of want is the token's word. It must have the other names, but for those after "-".
	for members, want := range map[string]string{
		in("require(tx.origin == owner);"):                                               "tx.origin equated against-state must-hold admits-few reaches-test",
		in("if (owner != tx.origin) revert();"):                                          "tx.origin equated against-state must-hold admits-few reaches-test",
		in("require(tx.origin != owner);"):                                               "tx.origin must-fail admits-anyone - admits-some",
		in("require(msg.sender == owner); require(tx.origin == msg.sender);"):            "tx.origin against-caller admits-anyone - admits-some",
		in("if (tx.origin == msg.sender || listed[msg.sender]) owed[a] = 0; owner = a;"): "tx.origin admits-anyone - admits-some must-hold",
		in("require(listed[tx.origin] == true);"):                                        "tx.origin looked-up admits-few - equated",
		in("require(!listed[tx.origin]);"):                                               "tx.origin looked-up must-fail - admits-some",
		in("if (!listed[tx.origin]) return; owed[a] = 0;"):                               "tx.origin must-hold admits-few",
		in("if (!listed[tx.origin]) owed[a] = 0;"):                                       "tx.origin must-fail - admits-some",
		in("owner = tx.origin;"):                                                         "tx.origin reaches-storage - reaches-test",
		in("require(tx.origin == owner" + strings.Repeat(" || listed[a]", 6) + ");"):     "tx.origin admits-few",
		in("owed[a] = uint(keccak256(abi.encode(1, 2, 3, 4, 5, tx.origin)));"):           "tx.origin reaches-hash",
		"modifier forHeirs { require(tx.origin == owner); _; }":                          "tx.origin admits-few",
		in(`a.call("");`):                                  "call.low-level returns-failure unused",
		in(`(bool ok, ) = a.call(""); ok;`):                "call.low-level returns-failure unused",
		in(`(bool ok, ) = a.call(""); require(ok);`):       "call.low-level must-hold reaches-test - unused",
		in(`(bool ok, ) = a.call(""); Absent.verify(ok);`): "call.low-level handed-on - unused",
		in("a.send(1);"):                                   "call.stipend returns-failure unused",
		in("a.transfer(1);"):                               "call.stipend - returns-failure",
		in("address s = ecrecover(0, 27, 0, 0); require(s != address(0) && s == a);"): "ecrecover against-zero against-input",
		in("owed[a] = owed[a] / 3 * 2;"):                                              "/ multiplied",
	} {
		wanted, unwanted, _ := strings.Cut(want, " - ")
		tokens := outlineTokens(t, members)
		at := slices.IndexFunc(tokens, func(token segment.Token) bool { return token.Word.String() == strings.Fields(want)[0] })
		if at < 0 {
			t.Errorf("%s: no such token as in %q", members, want)
			continue
		}
		names := ruletest.Names(tokens[at])
		has := func(name string) bool { return slices.Contains(names, name) }
		if len(slices.DeleteFunc(strings.Fields(wanted), has)) > 0 || slices.ContainsFunc(strings.Fields(unwanted), has) {
			t.Errorf("%s: got %v, want %s", members, names, want)
		}
	}
}

func TestAnOutlineGrowsLinearlyWithValuesThatShareTheirParts(t *testing.T) {
	size := func(statements int) int {
		return len(outlineTokens(t, "function f(bool c) public { "+strings.Repeat("c = c && c || !c;", statements)+" require(c); }"))
	}
	if small, large := size(200), size(400); small < 200 || large > small*21/10 {
		t.Errorf("%d tokens for 200 statements, and %d for 400", small, large)
	}
}

func TestAskingForAWordLosesNoOutlineThatHoldsIt(t *testing.T) {
	source := ruletest.Source(t, ruletest.Contract(`
		function a(address payable to) external { require(tx.origin == owner); to.transfer(owed[to] / 2 + block.number); }
		function b(address to, uint n) external { for (uint i; i < n; i++) to.call(abi.encode(i, msg.sig)); emit Done(this); }
		function c(bytes32 h) external returns (address) { owner = ecrecover(h, 27, 0, 0); assembly { sstore(caller(), create(0, 0, 0)) } }`))
	holding := func(word segment.Word, asked ...segment.Word) (count, all int) {
		rule := &segment.Rule{EveryFunction: true, Slice: func(p *segment.Pass) {
			if len(asked) > 0 && !p.MayOutline(asked[0]) {
				return
			}
			p.Outline()
			all++
			if slices.ContainsFunc(p.Tokens, func(token segment.Token) bool { return token.Word == word }) {
				count++
			}
		}}
		if _, err := segment.Cut(resolve.NewProgram(), source, segment.Options{Rules: []*segment.Rule{rule}}); err != nil {
			t.Fatal(err)
		}
		return count, all
	}
	for number, name := range segment.Words() {
		word := segment.Word(number)
		want, _ := holding(word)
		if got, all := holding(word, word); got != want || (name == "tx.origin" || name == "call.stipend") && all != 1 {
			t.Errorf("%s: %d of %d outlines hold it, want %d", name, got, all, want)
		}
	}
}

func TestAnOutlineAroundAWordKeepsItsStatementAndItsNeighbours(t *testing.T) {
	source := ruletest.Source(t, ruletest.Contract(`function f(address to, uint n) external {
		to.call(""); owed[to] = n + 1; owed[owner] = n * n + n / 3 + n % 5 + block.number; owner = to; emit Done(n); }`))
	const reach = 2
	var whole, around []segment.Token
	word := segment.OpWords[flow.Mod]
	rule := &segment.Rule{EveryFunction: true, Slice: func(p *segment.Pass) {
		if p.Trace.Entry.Decl.Name == "f" {
			p.Outline()
			whole = slices.Clone(p.Tokens)
			p.OutlineAround([]segment.Word{word}, reach)
			around = slices.Clone(p.Tokens)
		}
	}}
	if _, err := segment.Cut(resolve.NewProgram(), source, segment.Options{Rules: []*segment.Rule{rule}}); err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(whole, func(token segment.Token) bool { return token.Word == word })
	statement := at
	for !whole[statement].Word.StartsStatement() {
		statement--
	}
	if want := slices.Concat(whole[statement:statement+1], whole[at-reach:at+reach+1]); !slices.Equal(around, want) {
		t.Errorf("got %v, want %v", around, want)
	}
}
