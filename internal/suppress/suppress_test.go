package suppress_test

import (
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/suppress"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/solparser"
)

func find(text string) ([]suppress.Comment, []finding.Problem) {
	return suppress.Find(&project.Source{Path: "A.sol", Tree: solparser.Parse(text)}, rules.Descriptions())
}

func at(line int) finding.Location {
	return finding.Location{Path: "A.sol", Line: line, EndLine: line}
}

// A reentrancy at a call of yes is silenced, and one at a call of no is not.
const covered = `contract A {
    function statements() external {
        // stip-ci-disable-next-line reentrancy -- trusted
        yes();
        no();
        /* stip-ci-disable-next-line delegatecall, reentrancy */

        // solhint-disable-next-line avoid-low-level-calls
        (bool ok, ) =
            yes();
        // stip-ci-disable-next-line delegatecall
        no();
        // stip-ci-disable-next-line reentrancy
        if (yes() ||
            yes()) {
            no();
        } else for (;;) {
            // stip-ci-disable-next-line reentrancy
            x =
                yes();
        }
        // stip-ci-disable-next-line reentrancy
        assembly {
            yes()
        }
        string memory s = "// stip-ci-disable-next-line reentrancy";
        no();
        // stip-ci has nothing to say here
        no();
        //` + "\u00a0\u200bstip\u2011ci-disable-next-line\u00a0reentrancy \u2014 pasted from a chat" + `
        yes();
    }

    /**
     * stip-ci-disable-next-line reentrancy -- the whole
     * function
     */
    /// @notice between the two
    function whole() external {
        yes();
    }

    function slither() external {
        //slither-disable-next-line arbitrary-send-eth,reentrancy-eth
        yes();
        // slither-disable-next-line reentrancy-events
        no();
        // slither-disable-start all
        yes();
        // slither-disable-end all
        no();
    }

    // solhint-disable-next-line reentrancy
    function solhint() external {
        no();
        yes(); // solhint-disable-line avoid-low-level-calls, reentrancy
        yes();
        // solhint-disable-previous-line reentrancy
        // solhint-disable-next-line
        no();
        /* solhint-disable reentrancy */
        yes();
        /* solhint-enable reentrancy */
        no();
        // solhint-disable-next-line reentrancy-eth
        no();
    }

    function forge() external {
        // forge-lint: disable-next-line(unsafe-typecast, reentrancy-eth)
        yes();
        yes(); /// forge-lint: disable-line(reentrancy-no-eth)
        // forge-lint: disable-next-line(reentrancy-eth
        no();
        // forge-lint: disable-next-item(reentrancy-eth)
        if (a) {
            yes();
        }
        // forge-lint: disable-start(reentrancy-eth)
        yes();
        // forge-lint: disable-end(reentrancy-eth)
        // forge-lint: disable-next-line
        no();
    }

    function aderyn() external {
        // aderyn-ignore-next-line(reentrancy-state-change)
        yes();
        yes(); // aderyn-fp
        no(); // aderyn-ignore(centralization-risk)
    }
}

// forge-lint: disable-next-item(reentrancy-eth)
contract B {
    function f() external {
        yes();
    }
}`

func TestWhatACommentCovers(t *testing.T) {
	for _, text := range []string{covered, strings.ReplaceAll(covered, "\n", "\r\n")} {
		comments, problems := find(text)
		if problems != nil || comments[0].Reason != "trusted" {
			t.Errorf("got the reason %q and problems %v", comments[0].Reason, problems)
		}
		set := suppress.NewSet(map[string][]suppress.Comment{"A.sol": comments})
		for i, line := range strings.Split(text, "\n") {
			want := strings.Contains(line, "yes()")
			if (want || strings.Contains(line, "no()")) && set.Silences(&finding.Finding{Rule: "reentrancy", Location: at(i + 1)}) != want {
				t.Errorf("line %d: silenced is not %v", i+1, want)
			}
		}
	}
}

func setOf(text string) *suppress.Set {
	comments, _ := find(text)
	return suppress.NewSet(map[string][]suppress.Comment{"A.sol": comments})
}

// through makes a flow with a step on each line.
func through(level finding.Level, lines ...int) finding.Flow {
	flow := finding.Flow{Level: level}
	for _, line := range lines {
		flow.Steps = append(flow.Steps, finding.Step{Location: at(line)})
	}
	return flow
}

func TestWhichWaysACommentCovers(t *testing.T) {
	set := setOf(`contract A {
    // stip-ci-disable-next-line reentrancy
    function covered() external { pay(); }
    function open() external { pay(); }
    function pay() private {
        call();
        // stip-ci-disable-next-line reentrancy
        write();
        // slither-disable-next-line reentrancy-no-eth
        writeAgain();
    }
}`)
	const covered, open, call, write, writeAgain = 3, 4, 6, 8, 10
	for name, c := range map[string]struct {
		flows []finding.Flow
		want  bool
	}{
		"the only entry point": {[]finding.Flow{through(finding.Error, covered, call)}, true},
		"one of two entry points": {[]finding.Flow{through(finding.Error, covered, call),
			through(finding.Error, open, call)}, false},
		"a later step":                      {[]finding.Flow{through(finding.Error, open, call, write)}, false},
		"a step in a covered function":      {[]finding.Flow{through(finding.Error, open, call, covered)}, false},
		"a step that Slither points at too": {[]finding.Flow{through(finding.Error, open, call, writeAgain)}, true},
	} {
		if set.Silences(&finding.Finding{Rule: "reentrancy", Location: at(call), Flows: c.flows}) != c.want {
			t.Errorf("%s: silenced is not %v", name, c.want)
		}
	}
}

func TestACommentForAMildCheckCoversNotesOnly(t *testing.T) {
	for _, comment := range []string{
		"slither-disable-next-line reentrancy-unlimited-gas", "slither-disable-start reentrancy-benign",
		"forge-lint: disable-next-line(reentrancy-events)", "solhint-disable",
	} {
		set := setOf("// " + comment + "\nfunction f() { call(); }")
		for level, want := range map[finding.Level]bool{finding.Note: true, finding.Warning: false, finding.Error: false} {
			if set.Silences(&finding.Finding{Rule: "reentrancy", Level: level, Location: at(2)}) != want {
				t.Errorf("%s: silenced is not %v at level %s", comment, want, level)
			}
		}
	}
}

func TestACommentAboutCastsLeavesOtherArithmetic(t *testing.T) {
	set := setOf("// forge-lint: disable-start(unsafe-typecast)\ncontract A {}")
	overflow := finding.Finding{Rule: "integer-overflow", Level: finding.Warning, Location: at(2)}
	if set.Silences(&overflow) {
		t.Error("a sum is silenced")
	}
	overflow.Subjects = []string{"cast"}
	if !set.Silences(&overflow) {
		t.Error("a cast is not silenced")
	}
}

func TestMalformedCommentsArePointedOut(t *testing.T) {
	for comment, want := range map[string]string{
		"stip-ci-disable-next-line":                                             "names no rule",
		"stip-ci-disable-next-line -- why":                                      "names no rule",
		"stip-ci-disable-next-line reentrency":                                  `did you mean "reentrancy"?`,
		strings.Repeat("slither-disable-start all\n//", suppress.MaxComments+1): "over the limit",
		"stip-ci-disable-next-line overflow":                                    `did you mean "integer-overflow"?`,
		"stip-ci-disable-next-line weak-prng":                                   `did you mean "weak-randomness"?`,
		"stip-ci-disable-next-line gas":                                         "the rules are",
		"STIP-CI: ignore reentrancy":                                            "the form is",
		"@dev stip-ci-disable-next-line reentrancy":                             "with nothing before it",
		"stip-ci-disable-line reentrancy":                                       "the form is",
	} {
		comments, problems := find("// " + comment + "\ncontract A {}")
		if comments != nil || len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s gives %v and %v, want %s", comment, comments, problems, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(covered)
	f.Add("contract A { function f() { try g() {\n// stip-ci-disable-next-line reentrancy\n} catch {} } }// slither-disable-next-line all")
	f.Fuzz(func(t *testing.T, text string) {
		comments, _ := find(text)
		for _, comment := range comments {
			if comment.First < comment.Location.Line-1 || comment.Last < comment.First {
				t.Errorf("got %+v", comment)
			}
		}
	})
}
