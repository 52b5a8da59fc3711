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
        // see stip-ci-disable-next-line reentrancy
        no();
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

func TestACommentOnOneEntryPointLeavesTheOthers(t *testing.T) {
	set := suppress.NewSet(map[string][]suppress.Comment{"A.sol": {{Rules: []string{"reentrancy"}, First: 1, Last: 2}}})
	through := func(line int) finding.Flow { return finding.Flow{Steps: []finding.Step{{Location: at(line)}}} }
	if !set.Silences(&finding.Finding{Rule: "reentrancy", Location: at(9), Flows: []finding.Flow{through(1), through(2)}}) {
		t.Error("a finding stays although every way to it is covered")
	}
	if set.Silences(&finding.Finding{Rule: "reentrancy", Location: at(9), Flows: []finding.Flow{through(1), through(5)}}) {
		t.Error("a finding is silenced although one way to it is open")
	}
}

func TestMalformedCommentsArePointedOut(t *testing.T) {
	for comment, want := range map[string]string{
		"stip-ci-disable-next-line":                                             "names no rule",
		"stip-ci-disable-next-line -- why":                                      "names no rule",
		"stip-ci-disable-next-line reentrency":                                  `did you mean "reentrancy"?`,
		strings.Repeat("slither-disable-start all\n//", suppress.MaxComments+1): "over the limit",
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
			if len(comment.Rules) == 0 || comment.First < comment.Location.Line || comment.Last < comment.First {
				t.Errorf("got %+v", comment)
			}
		}
	})
}
