package finetune

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
)

// What retraining may lose before its weights count as clearly worse. One check may be a close call, or one that the team
// means to change. Pseudo-samples include many odd inputs, of which a harmless run may move a few.
const (
	checkSlack        = 1
	probeSlackDivisor = 10
)

// Report compares the weights before and after.
type Report struct {
	Comparisons []Comparison
	// Withheld lists the dismissals that were not learned. The first comparison is then that of the labels.
	Withheld []Withheld
	// Changes lists the verdicts that change among so many Sites of the team's code.
	Changes []Change
	Sites   int

	patterns []*pattern // that the corrections spread to
}

// summary is the part of the report that names nothing of the team's code.
func (r Report) summary() string {
	var text strings.Builder
	fmt.Fprintf(&text, "| %-40s |     of | before |  after |\n|%s|-------:|-------:|-------:|\n", "Right verdicts", strings.Repeat("-", 42))
	for _, c := range r.Comparisons {
		fmt.Fprintf(&text, "| %-40s | %6d | %6d | %6d |\n", c.Name, c.Total, c.Before, c.After)
	}
	if len(r.patterns) > 0 {
		text.WriteString("\nThe corrections spread to:\n\n")
	}
	for _, p := range r.patterns {
		fmt.Fprintf(&text, "- %v\n", p)
	}
	return text.String()
}

// String gives the report as Markdown.
func (r Report) String() string {
	var raised, lowered, hidden, withheld, wrong []string
	for _, change := range r.Changes {
		switch {
		case change.Hidden:
			hidden = append(hidden, change.String())
		case change.After < change.Before:
			lowered = append(lowered, change.String())
		default:
			raised = append(raised, change.String())
		}
	}
	for _, w := range r.Withheld {
		twin := fmt.Sprintf("the finding at %s:%d, which no label dismisses", w.Twin.Path, w.Twin.Line)
		if w.Twin.Set == checkSet {
			twin = "a plain flaw"
		}
		withheld = append(withheld, fmt.Sprintf("%s:%d looks like %s", w.Dismissal.Path, w.Dismissal.Line, twin))
	}
	for _, c := range r.Comparisons {
		wrong = append(wrong, c.Wrong...)
	}
	counts := fmt.Sprintf("\nPlaces in your code that these rules look at: %d. Verdicts that change: %d.\n", r.Sites, len(r.Changes))
	return r.summary() + counts +
		section("Raised:", raised) + section("Lowered:", lowered) +
		section("Hidden, although no label dismisses them and no pattern covers them:", hidden) +
		section("Left out, since the model cannot tell each from another finding. Suppress these instead:", withheld) +
		section("Wrong with the new weights:", wrong)
}

// section sets lines as code, so that the names in them stay text. It is empty if there are none.
func section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s\n\n", title)
	for _, line := range lines {
		fmt.Fprintf(&text, "    %s\n", escape.Line(line))
	}
	return text.String()
}

// Refusal says why the new weights are clearly worse, or is nil.
func (r Report) Refusal() error {
	if withheld := len(r.Withheld); withheld > 0 && 2*withheld > r.Comparisons[0].Total-r.Comparisons[0].Before {
		return errors.New("most of the corrections would hide plain flaws or findings that no label dismisses. " +
			"Weights that learned them would be clearly worse, so none were written")
	}
	if slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Hidden }) {
		return errors.New("the new weights would hide findings that no label dismisses, so none were written. " +
			"Label those findings too, or suppress the dismissed ones in place of retraining")
	}
	for _, c := range r.Comparisons {
		if c.After < c.Before-c.Slack {
			return fmt.Errorf("the new weights are clearly worse, so none were written. %s: %d right, down from %d. "+
				"Look for labels that call a real flaw safe or safe code a flaw; to quieten a whole rule, use stip-ci.toml",
				c.Name, c.After, c.Before)
		}
	}
	return nil
}
