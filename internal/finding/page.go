package finding

import (
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
)

// Help gives the rule's page below its title, as Markdown that also reads well as plain text.
func (r Rule) Help() string {
	if r.Taught {
		return escape.Block("text", escape.Lines(r.Title+"\n\n"+r.What))
	}
	var page strings.Builder
	fmt.Fprintf(&page, "%s\n\n%s\n", r.What, r.Rest)
	fmt.Fprintf(&page, "To accept one finding, write `// stip-ci-disable-next-line %s -- reason` above its line or its function.", r.ID)
	var checks []string
	for _, alias := range r.Aliases {
		checks = append(checks, fmt.Sprintf("%s's `%s`", alias.Scanner, alias.Check))
	}
	if len(checks) > 0 {
		fmt.Fprintf(&page, " Ignore comments for these checks count too: %s.", strings.Join(checks, ", "))
	}
	return page.String() + "\n"
}

// Page gives the whole of the rule's page, as a section of a Markdown document.
func (r Rule) Page() string {
	facts := []string{"Level: " + r.Level.String()}
	if r.SWC != 0 {
		facts = append(facts, fmt.Sprintf("SWC-%d", r.SWC))
	}
	for _, cwe := range r.CWE {
		facts = append(facts, fmt.Sprintf("CWE-%d", cwe))
	}
	title := r.Title + ". "
	if r.Taught {
		title = "Taught by the weights file. "
	}
	return fmt.Sprintf("## %s\n\n%s%s.\n\n%s", escape.Line(r.ID), title, strings.Join(facts, ", "), r.Help())
}
