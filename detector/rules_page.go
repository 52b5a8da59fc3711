package detector

import (
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
)

// Taught reports whether the rule comes from a weights file, whose words are not ours to trust.
func (r Rule) Taught() bool {
	_, builtIn := FindRule(Rules(), r.ID)
	return !builtIn
}

// Help gives the rule's page below its title, as Markdown that also reads well as plain text.
func (r Rule) Help() string {
	if r.Taught() {
		return escape.Block("text", escape.Lines(r.Title+"\n\n"+r.What))
	}
	var page strings.Builder
	fmt.Fprintf(&page, "%s\n\n%s\n\n%s\n", r.What, r.Why, escape.Block("solidity", r.Bad))
	fmt.Fprintf(&page, "**Fix.** %s\n\n%s\n", r.Fix, escape.Block("solidity", r.Good))
	if r.Notes != "" {
		fmt.Fprintf(&page, "**Only a note.** %s\n\n", r.Notes)
	}
	fmt.Fprintf(&page, "**Not reported.**\n\n- %s\n\n", strings.Join(r.Silent, "\n- "))
	fmt.Fprintf(&page, "To accept one finding, write `// stip-ci-disable-next-line %s -- reason` above its line or its function.", r.ID)
	if len(r.Slither) > 0 {
		fmt.Fprintf(&page, " Slither's disable comments for `%s` count too.", strings.Join(r.Slither, "`, `"))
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
	if r.Taught() {
		title = "Taught by the weights file. "
	}
	return fmt.Sprintf("## %s\n\n%s%s.\n\n%s", escape.Line(r.ID), title, strings.Join(facts, ", "), r.Help())
}
