package action_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/action"
)

func TestCommittingASuggestionMendsTheFile(t *testing.T) {
	hub := newHub(t)
	// The comment would end a fence of three backticks.
	hostile := strings.NewReplacer("        require(ok);\n", "        require(ok); /*\n```\n@someone */\n")
	hub.Commit("work", files{"src/New.sol": hostile.Replace(flawed("New"))})
	run(t, hub.PullRequest("work"), action.Failed)
	comment := hub.LineComments[0]
	_, suggested, _ := strings.Cut(comment.GetBody(), "\n````suggestion\n")
	suggested, _, closed := strings.Cut(suggested, "````\n")
	if !closed || comment.GetStartLine() == 0 {
		t.Fatalf("the comment is %v", comment)
	}
	lines := strings.SplitAfter(hostile.Replace(flawed("New")), "\n")
	committed := strings.Join(slices.Replace(lines, comment.GetStartLine()-1, comment.GetLine(), suggested), "")
	if committed != hostile.Replace(safe("New")) {
		t.Errorf("the file becomes\n%s", committed)
	}
}

func TestAFixThatNoSuggestionCanHoldIsADiff(t *testing.T) {
	const call = "        (bool ok, ) = msg.sender.call{value: amount}(\"\");\n"
	long := strings.Replace(flawed("New"), "        require(ok);\n", "        require(ok);\n\n\n\n\n", 1)
	for name, c := range map[string]struct{ before, after string }{
		"it leaves the hunk":     {strings.Replace(long, call, "        bool ok = true;\n", 1), long},
		"its lines end in CRLF":  {"", strings.ReplaceAll(flawed("New"), "\n", "\r\n")},
		"it has a control in it": {"", strings.Replace(flawed("New"), "require(ok);", "require(ok); // \x1b[2J", 1)},
	} {
		t.Run(name, func(t *testing.T) {
			hub := newHub(t)
			hub.Commit(trunk, files{"src/New.sol": c.before, "README": name})
			hub.Commit("work", files{"src/New.sol": c.after})
			run(t, hub.PullRequest("work"), action.Failed)
			has(t, hub.LineComments[0].GetBody(), "```diff\n+ balances[msg.sender] = 0;\n")
			lacks(t, hub.LineComments[0].GetBody(), "suggestion", "\x1b")
		})
	}
}
